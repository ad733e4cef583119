"""Element-wise roots, exponentials, logarithms, and circular and hyperbolic functions."""

from .elementwise_forms import binary, elementwise, unary
from .spec import FLOAT, INEXACT, Op, type_attr


def with_fused_gradient(name: str, doc: str, curvature: str, *, conjugates: bool = False) -> list[Op]:
    """An op whose derivative is a function of its result ``y``, and the op that multiplies ``dy`` by that derivative.

    ``curvature`` is the derivative of that function. Whether the second op ``conjugates`` follows TensorFlow.
    """
    fused, conj = f"{name}Grad", "Conj" if conjugates else ""
    return [
        unary(name, INEXACT, doc, f"{fused}(y, grad)", holomorphic=not conjugates),
        elementwise(
            fused,
            "y: T, dy: T -> z: T",
            [type_attr("T", INEXACT)],
            f"The gradient of `{name}`, from its result `y` and that result's gradient `dy`.",
            {"y": f"dy * {conj}(grad * ({curvature}))", "dy": f"{fused}({conj}(y), grad)"},
            holomorphic=not conjugates,
        ),
    ]


# Near zero, where the closed form would divide by it, this is the Taylor series.
BESSEL_I1_GRADIENT = (
    "grad * SelectV2(Abs(x) < 0.03, 0.5 + Square(x) * (0.1875 + Square(x) * (5 + Square(x) * 7 / 48) / 384), "
    "BesselI0(x) - SelectV2(IsInf(y), 0, y / x))"
)

OPS = [
    *with_fused_gradient("Sqrt", "The square root.", "-0.5 / Square(y)", conjugates=True),
    *with_fused_gradient("Rsqrt", "The reciprocal of the square root.", "-1.5 * Square(y)", conjugates=True),
    *with_fused_gradient("Tanh", "The hyperbolic tangent.", "-2 * y"),
    *with_fused_gradient("Sigmoid", "`1 / (1 + exp(-x))`.", "1 - 2 * y"),
    unary("Exp", INEXACT, "e to the power `x`.", "grad * y"),
    unary("Exp2", INEXACT, "2 to the power `x`.", "grad * (y * 0.6931471805599453)"),
    unary("Expm1", INEXACT, "`exp(x) - 1`, accurate near 0.", "grad * Exp(x)"),
    unary("Log", INEXACT, "The natural logarithm.", "grad / x"),
    unary("Log1p", INEXACT, "`log(1 + x)`, accurate near 0.", "grad / (1 + x)"),
    unary("Log2", INEXACT, "The logarithm to base 2.", "grad / (x * 0.6931471805599453)"),
    unary("Log10", INEXACT, "The logarithm to base 10.", "grad / (x * 2.302585092994046)"),
    unary("Erf", FLOAT, "The error function.", "grad * 1.1283791670955126 * Exp(-Square(x))"),
    unary("Erfc", FLOAT, "`1 - erf(x)`, accurate for large `x`.", "grad * -1.1283791670955126 * Exp(-Square(x))"),
    unary(
        "Erfcx",
        FLOAT,
        "`exp(x * x) * erfc(x)`, without overflow or underflow on the way.",
        "grad * (2 * x * y - 1.1283791670955126)",
    ),
    unary("Erfinv", FLOAT, "The inverse of `Erf`.", "grad * 0.886226925452758 * Exp(Square(y))"),
    unary(
        "Ndtri",
        FLOAT,
        "The standard normal distribution's quantile.",
        "grad * 2.5066282746310007 * Exp(0.5 * Square(y))",
    ),
    unary("Logit", FLOAT, "`log(x / (1 - x))`, the inverse of `Sigmoid`.", "grad / (x * (1 - x))"),
    unary("BesselI0", FLOAT, "The modified Bessel function of the first kind and order 0.", "grad * BesselI1(x)"),
    unary("BesselI1", FLOAT, "The modified Bessel function of the first kind and order 1.", BESSEL_I1_GRADIENT),
    unary("Lgamma", FLOAT, "The logarithm of the gamma function's absolute value.", "grad * Digamma(x)"),
    unary("Digamma", FLOAT, "The derivative of `Lgamma`.", "grad * Polygamma(1, x)"),
    elementwise(
        "Polygamma",
        "a: T, x: T -> z: T",
        [type_attr("T", FLOAT)],
        "The `a`-th derivative of `Digamma`, or NaN unless `a` is a whole number.",
        {"x": "grad * Polygamma(a + 1, x)"},
    ),
    unary("Sin", INEXACT, "The sine, of an angle in radians.", "grad * Cos(x)"),
    unary("Cos", INEXACT, "The cosine, of an angle in radians.", "-grad * Sin(x)"),
    unary("Tan", INEXACT, "The tangent, of an angle in radians.", "grad * (1 + Square(y))"),
    unary("Sinc", INEXACT, "`sin(pi * x) / (pi * x)`, which is 1 at 0.", "sinc_gradient(x, grad)"),
    unary("Asin", INEXACT, "The inverse sine.", "grad * Rsqrt((1 - x) * (1 + x))"),
    unary("Acos", INEXACT, "The inverse cosine.", "-grad * Rsqrt((1 - x) * (1 + x))"),
    unary("Atan", INEXACT, "The inverse tangent.", "grad / (1 + Square(x))"),
    unary("Sinh", INEXACT, "The hyperbolic sine.", "grad * Cosh(x)"),
    unary("Cosh", INEXACT, "The hyperbolic cosine.", "grad * Sinh(x)"),
    unary("Asinh", INEXACT, "The inverse hyperbolic sine.", "grad / Cosh(y)"),
    unary("Acosh", INEXACT, "The inverse hyperbolic cosine.", "grad / Sinh(y)"),
    unary("Atanh", INEXACT, "The inverse hyperbolic tangent.", "grad / ((1 - x) * (1 + x))"),
    elementwise(
        "Atan2",
        "y: T, x: T -> z: T",
        [type_attr("T", FLOAT)],
        "The angle of the point `(x, y)`, from -pi to pi.",
        {
            "y": "DivNoNan(grad, Hypot(x, y)) * DivNoNan(x, Hypot(x, y))",
            "x": "DivNoNan(grad, Hypot(x, y)) * DivNoNan(-y, Hypot(x, y))",
        },
    ),
    binary(
        "Hypot",
        FLOAT,
        "`sqrt(x * x + y * y)`, without overflow or underflow on the way.",
        {"x": "grad * DivNoNan(x, z)", "y": "grad * DivNoNan(y, z)"},
    ),
    binary("Xlogy", FLOAT, "`x * log(y)`, or 0 where `x` is 0.", {"x": "grad * Log(y)", "y": "grad * DivNoNan(x, y)"}),
    binary(
        "LogAddExp",
        FLOAT,
        "`log(exp(x) + exp(y))`, without overflow or underflow on the way.",
        {
            "x": "grad * Sigmoid(SelectV2(IsInf(x) & (x == y), 0, x - y))",
            "y": "grad * Sigmoid(SelectV2(IsInf(x) & (x == y), 0, y - x))",
        },
    ),
]
