import math
from statistics import NormalDist

import numpy as np

from .case import Case, Draw
from .elementwise_forms import binary, unary

POSITIVE, UNIT = (0.1, 9), (-0.9, 0.9)
erf = np.vectorize(math.erf, otypes=[float])
erfc = np.vectorize(math.erfc, otypes=[float])
STEPS = np.arange(2000)


@np.vectorize(otypes=[float])
def lgamma(x):
    try:
        return math.lgamma(x)
    except (OverflowError, ValueError):
        return math.inf


def digamma(x):
    far = x + len(STEPS)
    return np.log(far) - 1 / (2 * far) - 1 / (12 * far**2) - (1 / (x[..., None] + STEPS)).sum(-1)


def polygamma(order, x):
    far = x + len(STEPS)
    rest = (far / order + 0.5 + (order + 1) / (12 * far)) / far ** (order + 1)
    terms = (x[..., None] + STEPS) ** -(order[..., None] + 1)
    return (-1) ** (order + 1) * np.vectorize(math.gamma)(order + 1) * (terms.sum(-1) + rest)


@np.vectorize(otypes=[float])
def ndtri(p):
    return NormalDist().inv_cdf(p) if 0 < p < 1 else {0: -math.inf, 1: math.inf}.get(p, math.nan)


def erfinv(x):
    series = x * math.sqrt(math.pi) / 2 * (1 + math.pi / 12 * x**2 + 7 * math.pi**2 / 480 * x**4)
    return np.where(abs(x) < 3e-3, series, -np.sign(x) * ndtri((1 - abs(x)) / 2) / math.sqrt(2))


def erfcx(x):
    fraction = x
    for k in range(60, 0, -1):
        fraction = x + k / 2 / fraction
    return np.where(x > 3, 1 / (fraction * math.sqrt(math.pi)), np.exp(x * x) * erfc(x))


def bessel_i(order, x):
    k = STEPS[1:500]
    return (x / 2) ** order * (1 + np.cumprod((x[..., None] / 2) ** 2 / (k * (k + order)), axis=-1).sum(-1))


def sinc(x):
    """NumPy's, but for the whole numbers in its argument, whose products with pi it would round."""
    whole = np.round(x.real)
    return np.sinc(x - whole) * np.where(whole == 0, 1, (1 - whole % 2 * 2) * (x - whole) / np.where(x == 0, 1, x))


CASES = [
    unary("Sqrt", np.sqrt, *POSITIVE),
    binary("SqrtGrad", lambda y, dy: dy / (2 * np.conj(y)), POSITIVE),
    unary("Rsqrt", lambda x: 1 / np.sqrt(x), *POSITIVE),
    binary("RsqrtGrad", lambda y, dy: -dy * np.conj(y) ** 3 / 2, POSITIVE),
    unary("Tanh", np.tanh, -1.3, 1.3),
    binary("TanhGrad", lambda y, dy: dy * (1 - y**2), UNIT),
    unary("Sigmoid", lambda x: 1 / (1 + np.exp(-x))),
    binary("SigmoidGrad", lambda y, dy: dy * y * (1 - y), UNIT),
    unary("Exp", np.exp),
    unary("Exp2", np.exp2),
    unary("Sinc", sinc, -2.5, 2.5),
    unary("Expm1", np.expm1),
    unary("Log", np.log, *POSITIVE),
    unary("Log1p", np.log1p, -0.9, 2),
    unary("Log2", np.log2, *POSITIVE),
    unary("Log10", np.log10, *POSITIVE),
    unary("Erf", erf, -4, 4),
    unary("Erfc", erfc, -4, 4),
    unary("Erfcx", erfcx, -1.5, 30),
    unary("Erfinv", erfinv, *UNIT),
    unary("Ndtri", ndtri, 0.05, 0.95),
    unary("Logit", lambda p: np.log(p / (1 - p)), 0.05, 0.95),
    unary("BesselI0", lambda x: bessel_i(0, x), -4, 4),
    unary("BesselI1", lambda x: bessel_i(1, x), -4, 4),
    unary("Lgamma", lgamma, 0.1, 14),
    unary("Digamma", digamma, 0.1, 14),
    Case("Polygamma", [np.array([1.0, 2, 5]), Draw((4, 3), 0.5, 14)], polygamma, dtypes=["float64"]),
    unary("Sin", np.sin, -5, 5),
    unary("Cos", np.cos, -5, 5),
    unary("Tan", np.tan, -1.3, 1.3),
    unary("Asin", np.arcsin, *UNIT),
    unary("Acos", np.arccos, *UNIT),
    unary("Atan", np.arctan, -3, 3),
    unary("Sinh", np.sinh),
    unary("Cosh", np.cosh),
    unary("Asinh", np.arcsinh),
    unary("Acosh", np.arccosh, 1.1, 9),
    unary("Atanh", np.arctanh, *UNIT),
    binary("Atan2", np.arctan2),
    binary("Hypot", np.hypot),
    binary("Xlogy", lambda x, y: x * np.log(y), POSITIVE, POSITIVE),
    binary("LogAddExp", np.logaddexp),
]
