"""Special functions, with SciPy's names and values. They broadcast, and have gradients. Integers become floats."""

from __future__ import annotations

import math

from ._core import _dtypes
from ._core._dtypes import DType
from ._core._execute import binary, unary
from ._core._op import Op
from ._exchange._conversion import astype
from ._functions._arithmetic import floor
from ._functions._elementary import erf, log, log1p, sigmoid
from ._functions._logic import isnan, where
from ._functions._promotion import promoted, to_floating
from ._tensor import Tensor
from ._typing import TensorLike
from .errors import DTypeError

__all__ = [
    "betaln",
    "digamma",
    "erf",
    "erfc",
    "erfcx",
    "erfinv",
    "expit",
    "gammaln",
    "i0",
    "i1",
    "log_ndtr",
    "logit",
    "ndtr",
    "ndtri",
    "polygamma",
    "xlogy",
]

_LGAMMA = Op("Lgamma", adapt=to_floating)
_DIGAMMA = Op("Digamma", adapt=to_floating)
_POLYGAMMA = Op("Polygamma", adapt=to_floating)
_ERFC = Op("Erfc", adapt=to_floating)
_ERFCX = Op("Erfcx", adapt=to_floating)
_ERFINV = Op("Erfinv", adapt=to_floating)
_NDTRI = Op("Ndtri", adapt=to_floating)
_I0 = Op("BesselI0", adapt=to_floating)
_I1 = Op("BesselI1", adapt=to_floating)
_LOGIT = Op("Logit", adapt=to_floating)
_XLOGY = Op("Xlogy", adapt=to_floating)

_ROOT_HALF = math.sqrt(0.5)
# The terms of Stirling's series for gammaln, in odd powers of 1 / x, and the x from which they are enough.
_STIRLING_TERMS, _STIRLING_START = (1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156), 10


def _reals(**arguments: TensorLike) -> tuple[DType, list[Tensor]]:
    """The dtype of a result of several steps, and the arguments in the one to take those steps in."""
    tensors = promoted(*arguments.values(), rule=_dtypes.floating_of)
    dtype = tensors[0].dtype
    if dtype.kind != "float":
        raise DTypeError(f"{' and '.join(arguments)} must be real, not {dtype.name}")
    return dtype, [astype(x, _dtypes.float32) if dtype.itemsize == 2 else x for x in tensors]


def gammaln(x: TensorLike, /) -> Tensor:
    """The logarithm of the gamma function's absolute value."""
    return unary(_LGAMMA, x)


def digamma(x: TensorLike, /) -> Tensor:
    """The derivative of ``gammaln``."""
    return unary(_DIGAMMA, x)


def polygamma(n: TensorLike, x: TensorLike) -> Tensor:
    """The ``n``-th derivative of ``digamma``. It is NaN where a tensor ``n`` is not a whole number, or is negative."""
    if isinstance(n, int | float):
        if not (n >= 0 and n % 1 == 0):
            raise ValueError(f"n must be a whole number of at least 0, not {n}")
        if n == 0:
            return digamma(x)
    return binary(_POLYGAMMA, n, x)


def _stirling_rest(x: Tensor) -> Tensor:
    """``gammaln(x) - (x - 1/2) log(x) + x - log(2 pi) / 2``."""
    *terms, last = _STIRLING_TERMS if x.dtype is _dtypes.float64 else _STIRLING_TERMS[:3]
    inverse = 1 / x
    square = inverse * inverse
    total = square * last
    for term in terms[:0:-1]:
        total = (total + term) * square
    return (total + terms[0]) * inverse


def betaln(a: TensorLike, b: TensorLike, /) -> Tensor:
    """The logarithm of the beta function's absolute value, accurate for large arguments too."""
    dtype, (a, b) = _reals(a=a, b=b)
    ordered = a < b
    low, high = where(ordered, a, b), where(ordered, b, a)
    total = low + high
    # A pole of gamma(low) cancels with one of gamma(total), and leaves the function of a reflected argument.
    at_pole = (low <= 0) & (low == floor(low))
    cancels = at_pole & (high > 0) & (total <= 0) & (high == floor(high))
    low, total = where(cancels, 1 - total, low), where(cancels, 1 - low, total)
    # gammaln(high) - gammaln(total), whose large terms cancel on paper in Stirling's series.
    far = low * (1 - log(total)) - (high - 0.5) * log1p(low / high) + (_stirling_rest(high) - _stirling_rest(total))
    is_far = (high >= _STIRLING_START) & (total >= _STIRLING_START)
    result = gammaln(low) + where(is_far, far, gammaln(high) - gammaln(total))
    result = where(high == math.inf, low.detach() * -math.inf, result)
    return astype(where(at_pole & ~cancels & ~isnan(high), math.inf, result), dtype, copy=False)


def erfc(x: TensorLike, /) -> Tensor:
    """``1 - erf(x)``, accurate for large ``x``."""
    return unary(_ERFC, x)


def erfcx(x: TensorLike, /) -> Tensor:
    """``exp(x * x) * erfc(x)``, without overflow or underflow on the way."""
    return unary(_ERFCX, x)


def erfinv(y: TensorLike, /) -> Tensor:
    """The inverse of ``erf``."""
    return unary(_ERFINV, y)


def ndtr(x: TensorLike, /) -> Tensor:
    """The chance that a standard normal variable is below ``x``."""
    dtype, (x,) = _reals(x=x)
    return astype(erfc(x * -_ROOT_HALF) * 0.5, dtype, copy=False)


def log_ndtr(x: TensorLike, /) -> Tensor:
    """``log(ndtr(x))``, accurate in both tails."""
    dtype, (x,) = _reals(x=x)
    left = log(erfcx(x * -_ROOT_HALF) * 0.5) - x * 0.5 * x
    right = log1p(erfc(x * _ROOT_HALF) * -0.5)
    return astype(where(x < 0, left, right), dtype, copy=False)


def ndtri(p: TensorLike, /) -> Tensor:
    """The inverse of ``ndtr``: the standard normal distribution's quantile."""
    return unary(_NDTRI, p)


def i0(x: TensorLike, /) -> Tensor:
    """The modified Bessel function of the first kind and order 0."""
    return unary(_I0, x)


def i1(x: TensorLike, /) -> Tensor:
    """The modified Bessel function of the first kind and order 1."""
    return unary(_I1, x)


def expit(x: TensorLike, /) -> Tensor:
    """``1 / (1 + exp(-x))``, which is ``sigmoid``."""
    return sigmoid(x)


def logit(p: TensorLike, /) -> Tensor:
    """``log(p / (1 - p))``, the inverse of ``expit``."""
    return unary(_LOGIT, p)


def xlogy(x: TensorLike, y: TensorLike, /) -> Tensor:
    """``x * log(y)``, or 0 where ``x`` is 0 and ``y`` is not NaN."""
    x, y = promoted(x, y, rule=_dtypes.floating_of)
    return where(isnan(y), y, binary(_XLOGY, x, y))


def __dir__() -> list[str]:
    return __all__
