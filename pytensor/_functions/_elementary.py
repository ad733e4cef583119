"""Roots, exponentials, logarithms, and circular and hyperbolic functions. Integers become floats."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from .._core._execute import binary, unary
from .._core._op import Op
from .._typing import TensorLike
from ._out import written
from ._promotion import as_floats, to_floating

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "acos",
    "acosh",
    "arccos",
    "arccosh",
    "arcsin",
    "arcsinh",
    "arctan",
    "arctan2",
    "arctanh",
    "asin",
    "asinh",
    "atan",
    "atan2",
    "atanh",
    "cos",
    "cosh",
    "deg2rad",
    "degrees",
    "erf",
    "exp",
    "exp2",
    "expm1",
    "hypot",
    "log",
    "log1p",
    "log2",
    "log10",
    "logaddexp",
    "rad2deg",
    "radians",
    "rsqrt",
    "sigmoid",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
]

_SQRT = Op("Sqrt", adapt=to_floating)
_RSQRT = Op("Rsqrt", adapt=to_floating)
_EXP = Op("Exp", adapt=to_floating)
_EXP2 = Op("Exp2", adapt=to_floating)
_EXPM1 = Op("Expm1", adapt=to_floating)
_LOG = Op("Log", adapt=to_floating)
_LOG1P = Op("Log1p", adapt=to_floating)
_LOG2 = Op("Log2", adapt=to_floating)
_LOG10 = Op("Log10", adapt=to_floating)
_SIGMOID = Op("Sigmoid", adapt=to_floating)
_ERF = Op("Erf", adapt=to_floating)
_SIN = Op("Sin", adapt=to_floating)
_COS = Op("Cos", adapt=to_floating)
_TAN = Op("Tan", adapt=to_floating)
_ASIN = Op("Asin", adapt=to_floating)
_ACOS = Op("Acos", adapt=to_floating)
_ATAN = Op("Atan", adapt=to_floating)
_SINH = Op("Sinh", adapt=to_floating)
_COSH = Op("Cosh", adapt=to_floating)
_TANH = Op("Tanh", adapt=to_floating)
_ASINH = Op("Asinh", adapt=to_floating)
_ACOSH = Op("Acosh", adapt=to_floating)
_ATANH = Op("Atanh", adapt=to_floating)
_ATAN2 = Op("Atan2", adapt=to_floating)
_HYPOT = Op("Hypot", adapt=to_floating)
_LOGADDEXP = Op("LogAddExp", adapt=to_floating)


def sqrt(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The square root."""
    result = unary(_SQRT, x)
    return result if out is None else written(result, out)


def rsqrt(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``1 / sqrt(x)``."""
    result = unary(_RSQRT, x)
    return result if out is None else written(result, out)


def exp(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """e to the power ``x``."""
    result = unary(_EXP, x)
    return result if out is None else written(result, out)


def expm1(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``exp(x) - 1``, accurate near 0."""
    result = unary(_EXPM1, x)
    return result if out is None else written(result, out)


def log(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The natural logarithm."""
    result = unary(_LOG, x)
    return result if out is None else written(result, out)


def log1p(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``log(1 + x)``, accurate near 0."""
    result = unary(_LOG1P, x)
    return result if out is None else written(result, out)


def log2(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The logarithm to base 2."""
    result = unary(_LOG2, x)
    return result if out is None else written(result, out)


def log10(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The logarithm to base 10."""
    result = unary(_LOG10, x)
    return result if out is None else written(result, out)


def sigmoid(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``1 / (1 + exp(-x))``."""
    result = unary(_SIGMOID, x)
    return result if out is None else written(result, out)


def erf(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The error function."""
    result = unary(_ERF, x)
    return result if out is None else written(result, out)


def sin(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The sine of an angle in radians."""
    result = unary(_SIN, x)
    return result if out is None else written(result, out)


def cos(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The cosine of an angle in radians."""
    result = unary(_COS, x)
    return result if out is None else written(result, out)


def tan(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The tangent of an angle in radians."""
    result = unary(_TAN, x)
    return result if out is None else written(result, out)


def asin(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The inverse sine, from -pi/2 to pi/2."""
    result = unary(_ASIN, x)
    return result if out is None else written(result, out)


def acos(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The inverse cosine, from 0 to pi."""
    result = unary(_ACOS, x)
    return result if out is None else written(result, out)


def atan(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The inverse tangent, from -pi/2 to pi/2."""
    result = unary(_ATAN, x)
    return result if out is None else written(result, out)


def sinh(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The hyperbolic sine."""
    result = unary(_SINH, x)
    return result if out is None else written(result, out)


def cosh(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The hyperbolic cosine."""
    result = unary(_COSH, x)
    return result if out is None else written(result, out)


def tanh(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The hyperbolic tangent."""
    result = unary(_TANH, x)
    return result if out is None else written(result, out)


def asinh(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The inverse hyperbolic sine."""
    result = unary(_ASINH, x)
    return result if out is None else written(result, out)


def acosh(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The inverse hyperbolic cosine."""
    result = unary(_ACOSH, x)
    return result if out is None else written(result, out)


def atanh(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The inverse hyperbolic tangent."""
    result = unary(_ATANH, x)
    return result if out is None else written(result, out)


def atan2(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The angle of the point ``(x2, x1)``, from -pi to pi."""
    result = binary(_ATAN2, x1, x2)
    return result if out is None else written(result, out)


def hypot(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``sqrt(x1**2 + x2**2)``, without overflow or underflow on the way."""
    result = binary(_HYPOT, x1, x2)
    return result if out is None else written(result, out)


def logaddexp(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``log(exp(x1) + exp(x2))``, without overflow or underflow on the way."""
    result = binary(_LOGADDEXP, x1, x2)
    return result if out is None else written(result, out)


def exp2(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``2 ** x``."""
    result = unary(_EXP2, x)
    return result if out is None else written(result, out)


def radians(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """Angles in degrees, as radians."""
    result = as_floats(x) * (math.pi / 180)
    return result if out is None else written(result, out)


def degrees(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """Angles in radians, as degrees."""
    result = as_floats(x) * (180 / math.pi)
    return result if out is None else written(result, out)


# The names that NumPy or PyTorch gives them.
arcsin = asin
arccos = acos
arctan = atan
arctan2 = atan2
arcsinh = asinh
arccosh = acosh
arctanh = atanh
deg2rad = radians
rad2deg = degrees
