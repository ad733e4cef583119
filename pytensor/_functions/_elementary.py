"""Roots, exponentials, logarithms, and circular and hyperbolic functions. Integers become floats."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from .._core._execute import binary, unary
from .._core._op import Op
from .._typing import TensorLike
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


def sqrt(x: TensorLike, /) -> Tensor:
    """The square root."""
    return unary(_SQRT, x)


def rsqrt(x: TensorLike, /) -> Tensor:
    """``1 / sqrt(x)``."""
    return unary(_RSQRT, x)


def exp(x: TensorLike, /) -> Tensor:
    """e to the power ``x``."""
    return unary(_EXP, x)


def expm1(x: TensorLike, /) -> Tensor:
    """``exp(x) - 1``, accurate near 0."""
    return unary(_EXPM1, x)


def log(x: TensorLike, /) -> Tensor:
    """The natural logarithm."""
    return unary(_LOG, x)


def log1p(x: TensorLike, /) -> Tensor:
    """``log(1 + x)``, accurate near 0."""
    return unary(_LOG1P, x)


def log2(x: TensorLike, /) -> Tensor:
    """The logarithm to base 2."""
    return unary(_LOG2, x)


def log10(x: TensorLike, /) -> Tensor:
    """The logarithm to base 10."""
    return unary(_LOG10, x)


def sigmoid(x: TensorLike, /) -> Tensor:
    """``1 / (1 + exp(-x))``."""
    return unary(_SIGMOID, x)


def erf(x: TensorLike, /) -> Tensor:
    """The error function."""
    return unary(_ERF, x)


def sin(x: TensorLike, /) -> Tensor:
    """The sine of an angle in radians."""
    return unary(_SIN, x)


def cos(x: TensorLike, /) -> Tensor:
    """The cosine of an angle in radians."""
    return unary(_COS, x)


def tan(x: TensorLike, /) -> Tensor:
    """The tangent of an angle in radians."""
    return unary(_TAN, x)


def asin(x: TensorLike, /) -> Tensor:
    """The inverse sine, from -pi/2 to pi/2."""
    return unary(_ASIN, x)


def acos(x: TensorLike, /) -> Tensor:
    """The inverse cosine, from 0 to pi."""
    return unary(_ACOS, x)


def atan(x: TensorLike, /) -> Tensor:
    """The inverse tangent, from -pi/2 to pi/2."""
    return unary(_ATAN, x)


def sinh(x: TensorLike, /) -> Tensor:
    """The hyperbolic sine."""
    return unary(_SINH, x)


def cosh(x: TensorLike, /) -> Tensor:
    """The hyperbolic cosine."""
    return unary(_COSH, x)


def tanh(x: TensorLike, /) -> Tensor:
    """The hyperbolic tangent."""
    return unary(_TANH, x)


def asinh(x: TensorLike, /) -> Tensor:
    """The inverse hyperbolic sine."""
    return unary(_ASINH, x)


def acosh(x: TensorLike, /) -> Tensor:
    """The inverse hyperbolic cosine."""
    return unary(_ACOSH, x)


def atanh(x: TensorLike, /) -> Tensor:
    """The inverse hyperbolic tangent."""
    return unary(_ATANH, x)


def atan2(x1: TensorLike, x2: TensorLike, /) -> Tensor:
    """The angle of the point ``(x2, x1)``, from -pi to pi."""
    return binary(_ATAN2, x1, x2)


def hypot(x1: TensorLike, x2: TensorLike, /) -> Tensor:
    """``sqrt(x1**2 + x2**2)``, without overflow or underflow on the way."""
    return binary(_HYPOT, x1, x2)


def logaddexp(x1: TensorLike, x2: TensorLike, /) -> Tensor:
    """``log(exp(x1) + exp(x2))``, without overflow or underflow on the way."""
    return binary(_LOGADDEXP, x1, x2)


def exp2(x: TensorLike, /) -> Tensor:
    """``2 ** x``."""
    return 2.0 ** as_floats(x)


def radians(x: TensorLike, /) -> Tensor:
    """Angles in degrees, as radians."""
    return as_floats(x) * (math.pi / 180)


def degrees(x: TensorLike, /) -> Tensor:
    """Angles in radians, as degrees."""
    return as_floats(x) * (180 / math.pi)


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
