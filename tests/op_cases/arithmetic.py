import numpy as np

from .case import NUMERIC, Case, Draw
from .elementwise_forms import LARGE, SHAPE, binary, off_zero, unary, with_zeros

INTEGERS = [name for name in NUMERIC if "int" in name]
FLOATS = [name for name in NUMERIC if "float" in name]
INEXACT = [*FLOATS, "complex64", "complex128"]
WIDE, DIVISOR = (-100, 100), (-9, 9, off_zero)


def truncated_quotient(x, y):
    return (x - np.fmod(x, y)) // y if x.dtype.kind in "iu" else x / y


def narrowed_nextafter(x, y):
    return np.nextafter(x.astype(np.float32), y.astype(np.float32))


def layouts(x_shape, y_shape, label):
    dtypes = ["int8", "float16", "float32", "float64"]
    return Case("Sub", [Draw(x_shape), Draw(y_shape)], np.subtract, dtypes=dtypes, label=label, gradient_order=1)


def round_to_multiple(x, numerator, denominator):
    rounded = np.round(np.float64(x) * denominator / numerator) * numerator / denominator
    return np.where(np.isfinite(rounded), rounded, x)


CASES = [
    binary("AddV2", np.add, WIDE, WIDE),
    Case("Add", [Draw((3, 1, 5)), Draw((4, 5))], np.add, large=[Draw(LARGE), Draw(LARGE[1:])]),
    binary("Sub", np.subtract, WIDE, WIDE),
    *(layouts((n,), (n,), f"length-{n}") for n in (0, 1, 7, 8, 9, 1025, 16384, 16385, 70001)),
    *(layouts((n,), (), f"scalar-right-{n}") for n in (5, 1025, 70001)),
    *(layouts((), (n,), f"scalar-left-{n}") for n in (5, 1025, 70001)),
    layouts((), (), "scalars"),
    layouts((0, 3), (3,), "empty-broadcast"),
    layouts((131, 517), (131, 517), "matrices"),
    layouts((131, 517), (517,), "row"),
    layouts((131, 517), (131, 1), "column"),
    layouts((13, 1), (5003,), "outer"),
    layouts((9001, 3), (3,), "narrow-row"),
    layouts((9001, 1), (9001, 3), "narrow-column"),
    layouts((5, 33, 7, 67), (33, 1, 1), "channels"),
    binary("Mul", np.multiply, WIDE, WIDE),
    binary("RealDiv", np.divide, y=DIVISOR),
    binary("Div", truncated_quotient, WIDE, DIVISOR),
    binary("FloorDiv", np.floor_divide, WIDE, DIVISOR),
    Case("FloorDiv", [Draw(SHAPE, *WIDE), Draw((), 3, 9)], np.floor_divide, label="scalar"),
    binary("FloorMod", np.remainder, WIDE, DIVISOR),
    binary("Mod", np.fmod, WIDE, DIVISOR),
    binary("DivNoNan", np.divide, y=DIVISOR),
    binary("DivNoNan", lambda x, y: np.where(y == 0, 0, x / y), y=(-2, 2, with_zeros), label="zeros", gradient_order=0),
    binary("MulNoNan", np.multiply),
    binary("Pow", np.power, (0.2, 3), (-2, 2), dtypes=INEXACT),
    binary("Pow", np.power, (-5, 5), (0, 9), dtypes=INTEGERS, label="integers"),
    *(
        Case("Pow", [Draw(SHAPE, -2, 2, off_zero), power], np.power, dtypes=INEXACT, label=f"to-{power}")
        for power in (-2, -1, 0, 1, 2, 3, 4, 5)
    ),
    *(
        Case("Pow", [Draw(SHAPE, 0.2, 3), power], np.power, dtypes=FLOATS, label=f"to-{power}")
        for power in (-0.5, 0.5, 1.5)
    ),
    binary("SquaredDifference", lambda x, y: ((x - y) * np.conj(x - y)).real),
    binary("Maximum", np.maximum),
    binary("Minimum", np.minimum),
    Case(
        "ClipByValue",
        [Draw(SHAPE, -9, 9), Draw((), -4, 1), Draw((), 2, 5)],
        np.clip,
        large=[Draw(LARGE), Draw((), -1, 0), Draw((), 0, 1)],
    ),
    Case("ClipByValue", [Draw(SHAPE, -9, 9), Draw(SHAPE, -5, 5), Draw(SHAPE, -5, 5)], np.clip, label="crossing"),
    Case(
        "NanToNum",
        [Draw(SHAPE, -9, 9), Draw((), -4, 1), Draw((), 2, 5)],
        lambda x, nan, limit: np.where(np.isnan(x), nan, np.clip(x, -limit, limit)),
        large=[Draw(LARGE), Draw((), -1, 0), Draw((), 0, 1)],
    ),
    Case(
        "RoundToMultiple",
        [Draw(SHAPE, -9, 9), Draw((), 1, 2), Draw((), 3, 5)],
        round_to_multiple,
        large=[Draw(LARGE), Draw((), 1, 2), Draw((), 3, 5)],
    ),
    binary("CopySign", np.copysign),
    binary("NextAfter", narrowed_nextafter, dtypes=["float32"], gradient_order=0),
    binary("NextAfter", np.nextafter, dtypes=["float64"], label="float64"),
    unary("Neg", np.negative),
    unary("Abs", np.abs),
    unary("Sign", np.sign),
    unary("Square", np.square, *WIDE),
    unary("Reciprocal", np.reciprocal, then=off_zero),
    unary("Floor", np.floor, -9, 9),
    unary("Ceil", np.ceil, -9, 9),
    unary("Trunc", np.trunc, -9, 9),
    unary("Round", np.round, -9, 9),
    unary("Round", np.round, -9, 9, lambda x: np.round(2 * x) / 2, dtypes=FLOATS, label="ties"),
    Case("AddN", [[Draw(SHAPE)] * 3], sum, slack=2, large=[[Draw(LARGE)] * 3]),
    Case("AddN", [[Draw(SHAPE)]], sum, label="one"),
    Case("BiasAdd", [Draw((2, 3, 4, 5)), Draw((5,))], np.add, large=[Draw((32, 28, 28, 64)), Draw((64,))]),
    Case(
        "BiasAdd",
        [Draw((2, 3, 4, 5)), Draw((3,))],
        lambda x, bias: x + bias[:, None, None],
        {"data_format": "NCHW"},
        label="NCHW",
    ),
    Case("BiasAddGrad", [Draw((2, 3, 4, 5))], lambda x: x.sum((0, 1, 2)), large=[Draw((32, 28, 28, 64))]),
    Case("BiasAddGrad", [Draw((2, 3, 4, 5))], lambda x: x.sum((0, 2, 3)), {"data_format": "NCHW"}, label="NCHW"),
]
