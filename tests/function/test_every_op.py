"""Each op's cases replay for other values, alone and with their gradients."""

import numpy as np
import pytest

import pytensor as pt
from op_cases import all_cases
from op_cases.case import flatten
from replaying import assert_same

# These draw from their context's own generator, so no two runs can be compared.
UNSEEDED = {"Multinomial", "RandomStandardNormal", "RandomUniform", "RandomUniformInt", "TruncatedNormal"}
UNSEEDED |= {"RandomShuffle"}
CASES = [
    case for case in all_cases() if case.op not in ("Empty", "Uninitialized", *UNSEEDED) and "Table" not in case.op
]
# The shapes of their results depend on values, or they make or destroy variables.
EAGER = {"LinSpace", "MaskGather", "Range", "RepeatIndices", "Runs", "StaticRegexReplace", "UniqueV2", "Where"}
EAGER |= {"NonMaxSuppressionV3", "NonMaxSuppressionV4", "NonMaxSuppressionV5", "DestroyResourceOp", "VarHandleOp"}
EAGER |= {"NonMaxSuppression", "NonMaxSuppressionV2"}
EAGER |= {f"Decode{kind}" for kind in ("Bmp", "Gif", "Image", "Jpeg", "Png", "Wav")}
EAGER |= {"Unique", "UniqueWithCounts", "UniqueWithCountsV2", "ParseExample", "ParseExampleV2", "ParseSingleExample"}
EAGER |= {"SparseCross", "SparseBincount", "RaggedBincount", "RaggedTensorToSparse", "RaggedTensorToTensor"}
EAGER |= {"StringSplit", "StringSplitV2", "StringNGrams", "DecodeRaw", "UnicodeDecode", "TensorSummary"}
EAGER |= {"RegexReplace", "RegexFullMatch", "StaticRegexFullMatch"}
# Their rules check the bounds, which are tensors here; and Const takes its value as an attribute.
EAGER |= {"RandomUniformInt", "SampleInteger", "SampleNormal", "SampleTruncatedNormal", "SampleUniform", "Const"}
# Their gradients look at the values.
EAGER_GRADIENTS = {"MatrixDeterminant", "Svd"}


def dtype_for(case):
    tested = case.tested_dtypes()
    return "float32" if "float32" in tested else tested[0]


def is_too_much_to_guard(x):
    return isinstance(x, np.ndarray) and (x.dtype == object or x.nbytes > 16384)


def outcome(function, case, seed):
    """What it gives for these values, and what it leaves in the variables."""
    dtype = dtype_for(case)
    flat = [
        pt.asarray(x) if is_drawn or is_too_much_to_guard(x) else x
        for x, is_drawn in zip(case.draw(dtype, seed=seed), case.drawn(), strict=True)
    ]
    variables = {index: pt.Variable(flat[index], trainable=False) for index in case.resources()}
    flat = [variables[index].handle if index in variables else x for index, x in enumerate(flat)]
    sources = [x for x, is_drawn in zip(flat, case.drawn(), strict=True) if is_drawn and x.dtype.is_inexact]
    results = [y for y in function(sources, case.arguments(flat, dtype)) if y is None or y.dtype.name != "resource"]
    return results + [each for each in variables.values() if pt.raw_ops.VarIsInitializedOp(resource=each.handle)]


def check(body, case, may_stay_eager):
    function = pt.function(body)
    for seed in (0, 0, 1, 2):
        assert_same(outcome(function, case, seed), outcome(body, case, seed))
    assert may_stay_eager or function._replay_count == 2, function.explain()


@pytest.mark.parametrize("case", CASES, ids=str)
def test_op(case):
    op = getattr(pt.raw_ops, case.op)
    check(lambda _, arguments: flatten(op(**arguments)), case, case.op in EAGER)


@pytest.mark.parametrize("case", [case for case in all_cases() if case.op in UNSEEDED], ids=str)
def test_an_unseeded_op_draws_anew(case):
    op = getattr(pt.raw_ops, case.op)
    function = pt.function(lambda _, arguments: [op(**arguments)])
    draws = {outcome(function, case, 0)[0].numpy().tobytes() for _ in range(5)}
    assert (len(draws), function._replay_count) == (5, 0 if case.op in EAGER else 3)


def test_a_table_is_read_and_changed_at_each_call():
    table = pt.raw_ops.AnonymousMutableHashTable(key_dtype="int64", value_dtype="int64")

    @pt.function
    def count(key):
        seen = pt.raw_ops.LookupTableFindV2(table_handle=table, keys=key, default_value=pt.asarray(0)) + 1
        pt.raw_ops.LookupTableInsertV2(table_handle=table, keys=key, values=seen)
        return seen

    assert [count(pt.asarray([key])).item() for key in (7, 7, 8, 7, 8, 7)] == [1, 2, 1, 3, 2, 4]


def has_gradient(case):
    return case.gradient_order and case.record.gradient != {} and dtype_for(case) == "float32" and not case.resources()


@pytest.mark.parametrize("case", list(filter(has_gradient, CASES)), ids=str)
def test_gradient(case):
    op = getattr(pt.raw_ops, case.op)

    def gradients(sources, arguments):
        with pt.GradientTape() as tape:
            tape.watch(sources)
            targets = [pt.sum(abs(y * y)) for y in flatten(op(**arguments)) if y.dtype.is_inexact]
        return tape.gradient(targets, sources)

    check(gradients, case, case.op in EAGER | EAGER_GRADIENTS)
