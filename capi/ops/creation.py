"""Ops that make tensors from a few numbers."""

from .spec import BOOL, CONSTANT, DATA, FLOAT, INDEX, INTEGER, NUMBER, REAL, DTypes, Op, int_attr, type_attr


def constant(name: str, allowed: DTypes, kernel: str, doc: str) -> Op:
    signature, attrs = "shape: int64 -> output: dtype", [type_attr("dtype", allowed)]
    return Op(name, signature, attrs, doc=doc, rule="given_shape_rule", kernel=kernel, gradient=CONSTANT)


IS_OFF = "OneHot(indices, depth, 1, 0, axis) == 0"
STEP_GRADIENT = "grad * Cast(Range(0, Size(grad), 1), grad.dtype)"

OPS = [
    constant("Zeros", DATA, "zeros_kernel", "Zeros, or empty strings."),
    constant("Ones", NUMBER | BOOL, "ones_kernel", "Ones."),
    constant("Uninitialized", DATA, "uninitialized_kernel", "A tensor whose elements are whatever its memory held."),
    Op(
        "Eye",
        "shape: int64, offset: int64 -> output: dtype",
        [type_attr("dtype", NUMBER | BOOL)],
        doc="A matrix of zeros with ones on a diagonal, which is above the main one for a positive `offset`.",
        rule="eye_rule",
        kernel="eye_kernel",
        gradient=CONSTANT,
    ),
    Op(
        "OneHot",
        "indices: TI, depth: int32, on_value: T, off_value: T -> output: T",
        [int_attr("axis", -1), type_attr("T", DATA), type_attr("TI", INTEGER, "int64")],
        doc="Adds an `axis` of size `depth`, along which the element at each index is `on_value` and the others are "
        "`off_value`. An index outside [0, depth) switches none on.",
        rule="one_hot_rule",
        kernel="one_hot_kernel",
        gradient={"on_value": f"SelectV2({IS_OFF}, 0, grad)", "off_value": f"SelectV2({IS_OFF}, grad, 0)"},
    ),
    Op(
        "Progression",
        "start: T, step: T, count: int64 -> output: dtype",
        [type_attr("T", frozenset({"int64", "float64"})), type_attr("dtype", REAL)],
        doc="The `count` numbers `start + i * step`. Integers wrap, and floats are rounded once, from float64.",
        rule="progression_rule",
        kernel="progression_kernel",
        gradient={"start": "grad", "step": STEP_GRADIENT},
    ),
    Op(
        "LinSpace",
        "start: T, stop: T, num: Tidx -> output: T",
        [type_attr("T", FLOAT), type_attr("Tidx", INDEX, "int32")],
        doc="`num` evenly spaced numbers, of which the first is `start` and the last is `stop`.",
        rule="lin_space_rule",
        kernel="lin_space_kernel",
        gradient={"start": "grad * LinSpace(1, 0, num)", "stop": "grad * LinSpace(0, 1, num)"},
    ),
    Op(
        "Fill",
        "dims: index_type, value: T -> output: T",
        [type_attr("T", DATA), type_attr("index_type", INDEX, "int32")],
        doc="A tensor of shape `dims`, each of whose elements is the scalar `value`.",
        rule="fill_rule",
        kernel="fill_kernel",
        gradient={"value": "grad"},
    ),
    Op(
        "Range",
        "start: Tidx, limit: Tidx, delta: Tidx -> output: Tidx",
        [type_attr("Tidx", REAL - {"uint64"}, "int32")],
        doc="The numbers from `start` in steps of `delta`, up to but not including `limit`.",
        rule="range_rule",
        kernel="progression_kernel",
        gradient={"start": "grad", "delta": STEP_GRADIENT},
    ),
    Op(
        "ZerosLike",
        "x: T -> y: T",
        [type_attr("T", DATA)],
        doc="Zeros, or empty strings, in the shape and dtype of `x`.",
        rule="same_shape_rule",
        kernel="zeros_kernel",
        gradient=CONSTANT,
        strided=True,
        converts=True,
    ),
    Op(
        "OnesLike",
        "x: T -> y: T",
        [type_attr("T", NUMBER | BOOL)],
        doc="Ones in the shape and dtype of `x`.",
        rule="same_shape_rule",
        kernel="ones_kernel",
        gradient=CONSTANT,
        strided=True,
        converts=True,
    ),
]
