"""If an op's answer fits the dtype, it comes out finite, and as accurate as rounding the inputs allows."""

import math
import re

import numpy as np
import pytest

from extremes import DEGENERATE, FLOATS, NEAR_THE_LIMIT, extreme_inputs, find_error
from generator import registry
from op_cases import RECORDS, all_cases
from systems import HAS_LONG_DOUBLE

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

FAMILY = {op.name: family for family, ops in registry.load_families().items() for op in ops if op.name in RECORDS}
MOST_ELEMENTS = 2000
COMPLEX = ("complex64", "complex128")
# What a gradient op is handed by the backward pass: the gradient so far, and what the forward op gave.
HANDED_ON = re.compile(r"grad|backprop|^d?y$|^output|^reserve")
# A normalisation ends in a plain product and sum with the first two. The last is what keeps a divisor in range.
ORDINARY = ("scale", "offset", "epsilon")


def is_gradient(op):
    return "Grad" in op or "Backprop" in op


def is_factorisation(op):
    return FAMILY[op] == "linalg" and op != "VectorLength"


def is_plain(op):
    """Whether the op is by definition a sum of products, which it adds in the range of its dtype's accumulator."""
    return bool(
        FAMILY[op] in ("scans", "products", "convolution", "fourier", "optimizers", "tensorflow.optimizers")
        or is_factorisation(op)
        or op.endswith(("Sum", "Prod", "Products", "AddN", "Bincount", "Scatter", "BlendChannels"))
        or op.startswith("Dilat")  # a convolution by max and +
        or re.fullmatch(r"MeanCrossEntropy|FusedBatchNorm.*", op)  # sums of other ops' results
        or re.fullmatch(
            r"BatchMatMulV3|I?RFFT.D|ReciprocalGrad|ScaleAndTranslate|SegmentMean|ResourceScatter(Add|Sub)", op
        )
    )


def left_out(op, plain):
    """The extremes at which a plain accumulator promises nothing."""
    many_factors, differences = op.lower().endswith("prod"), is_factorisation(op) or op == "AttentionGrad"
    many_factors |= FAMILY[op] == "tensorflow.optimizers"  # TensorFlow's formulas, whose state holds squares
    rounded_scores = FAMILY[op] == "attention"  # which come from a matrix product, and then are exponents
    return (
        NEAR_THE_LIMIT * plain
        + ("very large",) * many_factors
        + DEGENERATE * differences
        + ("far from zero",) * rounded_scores
    )


def swept_inputs(case):
    """The positions of the inputs to make extreme, and whether the op is plain in them. A fixed number is an option."""
    drawn = [i for i, draw in case.draws().items() if draw.low != draw.high and draw.dtype in (None, *FLOATS)]
    names = [arg.name for arg in case.flat_arguments()]
    own = [i for i in drawn if names[i] not in ORDINARY and not (is_gradient(case.op) and HANDED_ON.search(names[i]))]
    return (own, is_plain(case.op)) if own else (drawn, True)


def choose_cases():
    """For each op, its small cases, or else its smallest, in each real float dtype or else each complex one."""

    def size(case):
        return sum(math.prod(draw.shape) for draw in case.draws().values())

    chosen = {}
    for case in sorted(all_cases(), key=size):
        if case.op in FAMILY and swept_inputs(case)[0] and (size(case) <= MOST_ELEMENTS or not chosen.get(case.op)):
            tested = case.tested_dtypes()
            dtypes = [dtype for dtype in tested if dtype in FLOATS] or [dtype for dtype in tested if dtype in COMPLEX]
            chosen.setdefault(case.op, []).extend((case, dtype) for dtype in dtypes)
    return {op: runs for op, runs in chosen.items() if runs}


CASES = choose_cases()


def exact_outputs(case, inputs, dtype):
    """64-bit floats are checked against long doubles, unless the reference calls LAPACK, which lacks them."""
    if dtype in ("float64", "complex128"):
        longer = [x * np.longdouble(1) if getattr(x, "dtype", None) == dtype else x for x in inputs]
        try:
            return case.expected(longer)
        except TypeError:
            pass
    return case.expected(inputs)


def errors_of(case, dtype):
    canonical = case.canonical or (lambda *outputs: outputs)
    positions, plain = swept_inputs(case)
    has_products = plain or is_gradient(case.op) or FAMILY[case.op] == "attention"

    def reference(inputs):
        return canonical(*exact_outputs(case, inputs, dtype))

    for name, inputs in extreme_inputs(case.draw(dtype), positions, dtype, left_out(case.op, plain)):
        outputs = canonical(*(output.numpy() for output in case.run(inputs, dtype)))
        if error := find_error(outputs, reference, inputs, dtype, case.slack, has_products):
            yield f"{dtype}, {name}: {case}: {error}"


@pytest.mark.parametrize("op", sorted(CASES))
def test_op(op):
    # With no wider type, the reference itself would overflow.
    runs = [(case, dtype) for case, dtype in CASES[op] if HAS_LONG_DOUBLE or dtype not in ("float64", "complex128")]
    assert [error for case, dtype in runs for error in errors_of(case, dtype)] == []


def takes_floats(record):
    allowed = {attr.name: attr.allowed for attr in record.attrs if attr.kind == "type"}
    return any({*FLOATS, *COMPLEX} & set(allowed.get(arg.type, [arg.type])) for arg in record.inputs)


def test_every_op_that_computes_with_floats_is_swept():
    """The rest make text, only store or move floats, or have only parameters, of a range or a distribution."""
    families = [
        "random",
        *(f"tensorflow.{name}" for name in ("checkpoints", "codecs", "features", "files", "lists", "tables", "text")),
    ]
    others = r"(Ragged)?Range|Progression|Ragged(Gather|TensorTo.*)|SparseFillEmptyRows"
    unswept = [op for op in FAMILY if op not in CASES and takes_floats(RECORDS[op])]
    assert [op for op in unswept if FAMILY[op] not in families and not re.fullmatch(others, op)] == []
