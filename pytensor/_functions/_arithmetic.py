"""Element-wise arithmetic and rounding. Operands broadcast and promote, and integers wrap."""

from __future__ import annotations

import builtins
import operator
from typing import TYPE_CHECKING

from .._bridge import is_tensor
from .._core._dtypes import DType, float32, float64, floating_of, int16
from .._core._execute import binary, execute, snapshot, unary
from .._core._op import Op, cached_op
from .._exchange import _conversion
from .._typing import TensorLike
from . import _operators
from ._dtype_functions import finfo, integer_limits
from ._logic import where
from ._out import written
from ._promotion import as_tensors, converting, counting_bools, promoted, promoting, to_common, to_floating

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "abs",
    "absolute",
    "add",
    "ceil",
    "clamp",
    "clip",
    "copysign",
    "divide",
    "divmod",
    "floor",
    "floor_divide",
    "fmod",
    "maximum",
    "minimum",
    "mod",
    "multiply",
    "negative",
    "nextafter",
    "positive",
    "pow",
    "power",
    "reciprocal",
    "remainder",
    "rint",
    "round",
    "sign",
    "square",
    "subtract",
    "true_divide",
    "trunc",
]

_UNLESS_WHOLE = promoting(bool=snapshot, signed=snapshot, unsigned=snapshot)
_FLOOR = Op("Floor", adapt=_UNLESS_WHOLE)
_CEIL = Op("Ceil", adapt=_UNLESS_WHOLE)
_TRUNC = Op("Trunc", adapt=_UNLESS_WHOLE)
_ROUND_TO_MULTIPLE = Op("RoundToMultiple")
_EXACT_IN_FLOAT32 = 1e10  # the largest such power of ten
_ROUND = Op("Round", adapt=_UNLESS_WHOLE)
_SIGN = Op("Sign")
_SQUARE = Op("Square", adapt=counting_bools)
_RECIPROCAL = Op("Reciprocal", adapt=to_floating)
_FMOD = Op("Mod", adapt=counting_bools)
_MAXIMUM = Op("Maximum", adapt=to_common)
_MINIMUM = Op("Minimum", adapt=to_common)
_CLIP = Op("ClipByValue", adapt=to_common)
_COPYSIGN = Op("CopySign", adapt=to_floating)


def _adapt_nextafter(op: Op, *operands: TensorLike) -> Tensor:
    """The op takes no 16-bit floats, which step through their bits here."""
    x, y = promoted(*operands, rule=floating_of)
    if x.dtype.itemsize > 2:
        return execute(cached_op(op.name), x, y)
    grows = (x < y) == (x > 0)
    bits = unary(cached_op("Bitcast", type=int16), x) + 2 * grows.astype(int16) - 1
    stepped = unary(cached_op("Bitcast", type=x.dtype), bits)
    moved = where(x == 0, copysign(finfo(x).smallest_subnormal, y), stepped)
    return where((x < y) | (x > y), moved, where(x == y, y, x + y))


_NEXTAFTER = Op("NextAfter", adapt=_adapt_nextafter)


def add(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 + x2``.

    >>> total = pt.zeros(2)
    >>> pt.add([1, 2], 0.5, out=total).tolist()
    [1.5, 2.5]
    """
    result = binary(_operators.ADD, x1, x2)
    return result if out is None else written(result, out)


def subtract(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 - x2``."""
    result = binary(_operators.SUBTRACT, x1, x2)
    return result if out is None else written(result, out)


def multiply(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 * x2``."""
    result = binary(_operators.MULTIPLY, x1, x2)
    return result if out is None else written(result, out)


def divide(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 / x2``. Integers become floats."""
    result = binary(_operators.DIVIDE, x1, x2)
    return result if out is None else written(result, out)


def floor_divide(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 // x2``. An integer divisor of 0 raises ``ZeroDivisionError``."""
    result = binary(_operators.FLOOR_DIVIDE, x1, x2)
    return result if out is None else written(result, out)


def remainder(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 % x2``, which has the sign of ``x2``."""
    result = binary(_operators.REMAINDER, x1, x2)
    return result if out is None else written(result, out)


def fmod(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """What division toward zero leaves over, which has the sign of ``x1``."""
    result = binary(_FMOD, x1, x2)
    return result if out is None else written(result, out)


def divmod(x1: TensorLike, x2: TensorLike, /) -> tuple[Tensor, Tensor]:
    """``(x1 // x2, x1 % x2)``."""
    return floor_divide(x1, x2), remainder(x1, x2)


def pow(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 ** x2``. Integers refuse a negative power."""
    result = binary(_operators.POW, x1, x2)
    return result if out is None else written(result, out)


def maximum(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The larger of each pair, or NaN if either is."""
    result = binary(_MAXIMUM, x1, x2)
    return result if out is None else written(result, out)


def minimum(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The smaller of each pair, or NaN if either is."""
    result = binary(_MINIMUM, x1, x2)
    return result if out is None else written(result, out)


def copysign(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The magnitude of ``x1`` with the sign of ``x2``."""
    result = binary(_COPYSIGN, x1, x2)
    return result if out is None else written(result, out)


def nextafter(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The float next to ``x1`` in the direction of ``x2``."""
    result = binary(_NEXTAFTER, x1, x2)
    return result if out is None else written(result, out)


def negative(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``-x``."""
    result = unary(_operators.NEGATIVE, x)
    return result if out is None else written(result, out)


def positive(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``+x``: a copy."""
    result = unary(_operators.POSITIVE, x)
    return result if out is None else written(result, out)


def abs(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The magnitude, which is real for complex numbers."""
    result = unary(_operators.ABS, x)
    return result if out is None else written(result, out)


def sign(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x`` divided by its magnitude, or 0."""
    result = unary(_SIGN, x)
    return result if out is None else written(result, out)


def square(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x * x``."""
    result = unary(_SQUARE, x)
    return result if out is None else written(result, out)


def reciprocal(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``1 / x``. Integers become floats."""
    result = unary(_RECIPROCAL, x)
    return result if out is None else written(result, out)


def floor(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The largest whole number that is not above ``x``, in its dtype."""
    result = unary(_FLOOR, x)
    return result if out is None else written(result, out)


def ceil(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The smallest whole number that is not below ``x``, in its dtype."""
    result = unary(_CEIL, x)
    return result if out is None else written(result, out)


def trunc(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x`` without its fraction."""
    result = unary(_TRUNC, x)
    return result if out is None else written(result, out)


def round(x: TensorLike, /, decimals: int = 0, out: Tensor | None = None) -> Tensor:
    """Rounds to ``decimals`` places, and to the even neighbour at a tie."""
    if out is not None:
        return written(round(x, decimals), out)
    if decimals == 0:
        return unary(_ROUND, x)
    x, decimals = _conversion.asarray(x), operator.index(decimals)
    if builtins.abs(decimals) > 308:  # where the scale would overflow
        raise ValueError(f"decimals must be from -308 to 308, not {decimals}")
    if x.dtype.kind == "complex":
        return execute(cached_op("Complex", Tout=x.dtype), round(x.real, decimals), round(x.imag, decimals))
    if x.dtype.kind == "float":
        scale = 10.0 ** builtins.abs(decimals)
        op = converting(_ROUND_TO_MULTIPLE, float32 if x.dtype is float32 and scale <= _EXACT_IN_FLOAT32 else float64)
        return execute(op, x, *((1.0, scale) if decimals > 0 else (scale, 1.0))).astype(x.dtype, copy=False)
    if decimals > 0:
        return positive(x)
    unit = 10**-decimals
    units, rest = divmod(x, unit)
    return multiply(units + (rest + (units & 1) > unit // 2), unit)


def _bound_for(dtype: DType, bound: TensorLike) -> TensorLike:
    """A bound in ``dtype``, if it is of that kind. One beyond an integer dtype's range moves to the end of it."""
    if bound is None or type(bound) is float:
        return bound
    if type(bound) is int:
        return sorted((integer_limits(dtype).min, bound, integer_limits(dtype).max))[1] if dtype.is_integer else bound
    if _conversion.python_dtype(bound):
        return bound
    bound = _conversion.asarray(bound)
    if bound.dtype is not dtype and bound.dtype.is_integer and dtype.is_integer:
        bound = clip(bound, integer_limits(dtype).min, integer_limits(dtype).max)
    elif bound.dtype.kind != dtype.kind:
        return bound
    return bound.astype(dtype, copy=False)


def clip(x: TensorLike, /, min: TensorLike = None, max: TensorLike = None, out: Tensor | None = None) -> Tensor:
    """``x``, raised to ``min`` and then lowered to ``max``. It keeps its dtype, unless a bound is of a higher kind.

    >>> pt.clip([-2, 1, 9], 0, 5).tolist()
    [0, 1, 5]
    """
    if out is not None:
        return written(clip(x, min, max), out)
    if not is_tensor(x):
        x = as_tensors(x, *(bound for bound in (min, max) if bound is not None))[0]
    if type(min) is not float or type(max) is not float:
        dtype = x.dtype
        min, max = _bound_for(dtype, min), _bound_for(dtype, max)
    if min is None:
        return positive(x) if max is None else minimum(x, max)
    return maximum(x, min) if max is None else execute(_CLIP, x, min, max)


# The names that NumPy or PyTorch gives them.
absolute = abs
clamp = clip
mod = remainder
power = pow
rint = round
true_divide = divide
