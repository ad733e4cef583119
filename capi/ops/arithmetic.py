"""Element-wise arithmetic and rounding. Operands broadcast, and integers wrap."""

from .elementwise_forms import binary, elementwise, unary
from .spec import BOOL, FLOAT, INEXACT, NUMBER, REAL, STRING, Op, int_attr, string_attr, type_attr

QUOTIENT_GRADIENT = {"x": "grad / y", "y": "-(grad / y) * z"}
DATA_FORMAT = string_attr("data_format", "NHWC", ["NHWC", "NCHW"])

OPS = [
    binary(
        "AddV2",
        NUMBER | STRING,
        "`x + y`. Strings are joined.",
        {"x": "grad", "y": "grad"},
        aliases=["Add"],
        variant="add",
        overwrites=NUMBER,
        holomorphic=False,
    ),
    binary("Sub", NUMBER, "`x - y`.", {"x": "grad", "y": "-grad"}, overwrites=NUMBER, holomorphic=False),
    binary("Mul", NUMBER, "`x * y`.", {"x": "grad * y", "y": "grad * x"}, overwrites=NUMBER),
    binary(
        "RealDiv",
        INEXACT,
        "`x / y`, for floats and complex numbers.",
        QUOTIENT_GRADIENT,
        variant="div",
        overwrites=FLOAT,
    ),
    binary("Div", NUMBER, "`x / y`. Integers round toward zero, and refuse a zero divisor.", QUOTIENT_GRADIENT),
    binary("FloorDiv", REAL, "`x / y`, rounded down. Integers refuse a zero divisor."),
    binary(
        "FloorMod",
        REAL,
        "What `FloorDiv` leaves over, which has the sign of `y`.",
        {"x": "grad", "y": "-grad * FloorDiv(x, y)"},
    ),
    binary(
        "Mod",
        REAL,
        "What division toward zero leaves over, which has the sign of `x`.",
        {"x": "grad", "y": "grad * Round((z - x) / y)"},
        aliases=["TruncateMod"],
    ),
    binary(
        "DivNoNan",
        INEXACT,
        "`x / y`, or 0 where `y` is 0.",
        {"x": "DivNoNan(grad, y)", "y": "-DivNoNan(grad, y) * z"},
    ),
    binary(
        "MulNoNan",
        INEXACT,
        "`x * y`, or 0 where `y` is 0, even if `x` is infinite or NaN.",
        {"x": "MulNoNan(grad, y)", "y": "MulNoNan(x, grad)"},
    ),
    binary(
        "Pow",
        NUMBER,
        "`x` to the power `y`. Integers refuse a negative power.",
        {"x": "MulNoNan(MulNoNan(x ** (y - 1), y), grad)", "y": "grad * z * Log(SelectV2(x == 0, 1, x))"},
        kernel="power_kernel",
    ),
    binary(
        "SquaredDifference",
        NUMBER,
        "The squared magnitude of `x - y`.",
        {"x": "(grad + Conj(grad)) * (x - y)", "y": "(grad + Conj(grad)) * (y - x)"},
        holomorphic=False,
    ),
    binary(
        "Maximum",
        REAL | BOOL,
        "The larger of `x` and `y`, or NaN if either is. At a tie, `x` takes the gradient.",
        {"x": "SelectV2(x >= y, grad, 0)", "y": "SelectV2(x >= y, 0, grad)"},
    ),
    binary(
        "Minimum",
        REAL | BOOL,
        "The smaller of `x` and `y`, or NaN if either is. At a tie, `x` takes the gradient.",
        {"x": "SelectV2(x <= y, grad, 0)", "y": "SelectV2(x <= y, 0, grad)"},
    ),
    elementwise(
        "ClipByValue",
        "t: T, clip_value_min: T, clip_value_max: T -> output: T",
        [type_attr("T", REAL)],
        "`t`, raised to `clip_value_min` and then lowered to `clip_value_max`.",
        {
            "t": "SelectV2(t == output, grad, 0)",
            "clip_value_min": "SelectV2((t < output) & (clip_value_min == output), grad, 0)",
            "clip_value_max": "SelectV2((t > output) | ((t < output) & (clip_value_min > output)), grad, 0)",
        },
        variant="clip",
    ),
    elementwise(
        "NanToNum",
        "x: T, nan: T, limit: T -> output: T",
        [type_attr("T", FLOAT)],
        "`nan` where `x` is NaN, and elsewhere `x` with its magnitude lowered to `limit`.",
        {
            "x": "SelectV2(Abs(x) <= limit, grad, 0)",
            "nan": "SelectV2(IsNan(x), grad, 0)",
            "limit": "SelectV2(Abs(x) > limit, grad * Sign(x), 0)",
        },
    ),
    binary("CopySign", FLOAT, "The magnitude of `x` with the sign of `y`.", {"x": "grad * Sign(x) * Sign(z)"}),
    elementwise(
        "NextAfter",
        "x1: T, x2: T -> output: T",
        [type_attr("T", frozenset({"float32", "float64"}), "float32")],
        "The float next to `x1` in the direction of `x2`.",
        {"x1": "grad"},
    ),
    unary("Neg", NUMBER, "`-x`.", "-grad", holomorphic=False),
    unary("Abs", REAL, "The magnitude of a real number.", "grad * Sign(x)"),
    unary("Sign", NUMBER, "`x` divided by its magnitude, or 0.", "sign_gradient(x, y, grad)", holomorphic=False),
    unary("Square", NUMBER, "`x * x`.", "grad * (x + x)"),
    unary("Reciprocal", INEXACT, "`1 / x`.", "-grad * Square(y)", aliases=["Inv"]),
    unary("Floor", FLOAT, "The largest integer that is not above `x`."),
    unary("Ceil", FLOAT, "The smallest integer that is not below `x`."),
    unary("Trunc", FLOAT, "`x` without its fraction."),
    unary("Round", NUMBER, "The nearest integer, and the even one at a tie.", aliases=["Rint"]),
    Op(
        "AddN",
        "inputs: N * T -> sum: T",
        [int_attr("N", minimum=1), type_attr("T", NUMBER)],
        doc="The sum of tensors of one shape.",
        compose="add_n_compose",
    ),
    Op(
        "BiasAdd",
        "value: T, bias: T -> output: T",
        [type_attr("T", NUMBER), DATA_FORMAT],
        doc="Adds the vector `bias` along the channel axis: the last for NHWC, and the second for NCHW.",
        compose="bias_add_compose",
    ),
    Op(
        "BiasAddGrad",
        "out_backprop: T -> output: T",
        [type_attr("T", NUMBER), DATA_FORMAT],
        doc="The gradient of `BiasAdd` for its bias: the sum over every axis but the channels.",
        compose="bias_add_grad_compose",
    ),
]
