"""Element-wise comparisons, tests, logic, bit operations and selection."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, overload

from .._bridge import is_tensor
from .._core import _dtypes
from .._core._execute import binary, execute, snapshot, unary
from .._core._followed import as_float
from .._core._op import Op, cached_op
from .._exchange import _conversion
from .._typing import TensorLike
from . import _gathering, _operators
from ._dtype_functions import finfo
from ._out import written
from ._promotion import agreed, converting, in_common, promoted, to_floating

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "allclose",
    "array_equal",
    "bitwise_and",
    "bitwise_invert",
    "bitwise_left_shift",
    "bitwise_not",
    "bitwise_or",
    "bitwise_right_shift",
    "bitwise_xor",
    "equal",
    "greater",
    "greater_equal",
    "invert",
    "isclose",
    "isfinite",
    "isinf",
    "isnan",
    "left_shift",
    "less",
    "less_equal",
    "logical_and",
    "logical_not",
    "logical_or",
    "logical_xor",
    "nan_to_num",
    "not_equal",
    "right_shift",
    "signbit",
    "where",
]


def _truth(x: TensorLike) -> Tensor:
    return _conversion.astype(_conversion.asarray(x), _dtypes.bool, copy=False)


def _by_truth(bitwise: str) -> Callable[..., Tensor]:
    """An ``Op.adapt`` that runs this op on the operands as bools."""
    op = Op(bitwise, T=_dtypes.bool)
    return lambda _, *operands: execute(op, *map(_conversion.asarray, operands))


def _settled_for_integers(constant: str) -> Callable[..., Tensor]:
    """An ``Op.adapt`` for a test that all integers answer alike, with the bools that this op gives."""
    answer = Op(constant, T=_dtypes.bool)
    return lambda op, x: execute(answer, x) if is_tensor(x) and x.dtype.is_integer else to_floating(op, x)


def _sign_bit_otherwise(op: Op, x: TensorLike) -> Tensor:
    return binary(_operators.LESS, x, 0) if is_tensor(x) and x.dtype.is_integer else to_floating(op, x)


def _promote_choices(op: Op, condition: TensorLike, *choices: TensorLike) -> Tensor:
    op, tensors = in_common(op, choices)
    return execute(op, _truth(condition), *tensors)


_AND = Op("LogicalAnd", adapt=_by_truth("BitwiseAnd"))
_OR = Op("LogicalOr", adapt=_by_truth("BitwiseOr"))
_XOR = Op("LogicalXor", adapt=_by_truth("BitwiseXor"))
_NOT = Op("LogicalNot", adapt=_by_truth("Invert"))
_ISNAN = Op("IsNan", adapt=_settled_for_integers("ZerosLike"))
_ISINF = Op("IsInf", adapt=_settled_for_integers("ZerosLike"))
_ISFINITE = Op("IsFinite", adapt=_settled_for_integers("OnesLike"))
_SIGNBIT = Op("SignBit", adapt=_sign_bit_otherwise)
_SELECT = Op("SelectV2", adapt=_promote_choices)
_NAN_TO_NUM = Op("NanToNum")


def equal(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 == x2``."""
    result = binary(_operators.EQUAL, x1, x2)
    return result if out is None else written(result, out)


def not_equal(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 != x2``."""
    result = binary(_operators.NOT_EQUAL, x1, x2)
    return result if out is None else written(result, out)


def less(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 < x2``."""
    result = binary(_operators.LESS, x1, x2)
    return result if out is None else written(result, out)


def less_equal(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 <= x2``."""
    result = binary(_operators.LESS_EQUAL, x1, x2)
    return result if out is None else written(result, out)


def greater(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 > x2``."""
    result = binary(_operators.GREATER, x1, x2)
    return result if out is None else written(result, out)


def greater_equal(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 >= x2``."""
    result = binary(_operators.GREATER_EQUAL, x1, x2)
    return result if out is None else written(result, out)


def bitwise_and(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 & x2``."""
    result = binary(_operators.BITWISE_AND, x1, x2)
    return result if out is None else written(result, out)


def bitwise_or(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 | x2``."""
    result = binary(_operators.BITWISE_OR, x1, x2)
    return result if out is None else written(result, out)


def bitwise_xor(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 ^ x2``."""
    result = binary(_operators.BITWISE_XOR, x1, x2)
    return result if out is None else written(result, out)


def bitwise_left_shift(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 << x2``. A count that is negative, or the width or more, shifts every bit out."""
    result = binary(_operators.LEFT_SHIFT, x1, x2)
    return result if out is None else written(result, out)


def bitwise_right_shift(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 >> x2``, keeping the sign. A count out of range shifts every bit out."""
    result = binary(_operators.RIGHT_SHIFT, x1, x2)
    return result if out is None else written(result, out)


def bitwise_invert(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``~x``."""
    result = unary(_operators.INVERT, x)
    return result if out is None else written(result, out)


def logical_and(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """Whether both are non-zero."""
    result = binary(_AND, x1, x2)
    return result if out is None else written(result, out)


def logical_or(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """Whether either is non-zero."""
    result = binary(_OR, x1, x2)
    return result if out is None else written(result, out)


def logical_xor(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """Whether exactly one is non-zero."""
    result = binary(_XOR, x1, x2)
    return result if out is None else written(result, out)


def logical_not(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """Whether ``x`` is zero."""
    result = unary(_NOT, x)
    return result if out is None else written(result, out)


def isnan(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """Whether ``x``, or either of its parts, is NaN."""
    result = unary(_ISNAN, x)
    return result if out is None else written(result, out)


def isinf(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """Whether ``x``, or either of its parts, is infinite."""
    result = unary(_ISINF, x)
    return result if out is None else written(result, out)


def isfinite(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """Whether ``x`` is neither infinite nor NaN."""
    result = unary(_ISFINITE, x)
    return result if out is None else written(result, out)


def signbit(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """Whether the sign bit is set, as it is for -0."""
    result = unary(_SIGNBIT, x)
    return result if out is None else written(result, out)


@overload
def where(condition: TensorLike, /) -> tuple[Tensor, ...]: ...
@overload
def where(condition: TensorLike, x1: TensorLike, x2: TensorLike, /) -> Tensor: ...
def where(condition: TensorLike, x1: TensorLike = None, x2: TensorLike = None, /) -> Tensor | tuple[Tensor, ...]:
    """``x1`` where ``condition`` is true, and ``x2`` elsewhere. All three broadcast. Alone, ``nonzero(condition)``.

    >>> pt.where([True, False], [1, 2], 0).tolist()
    [1, 0]
    """
    if x1 is None or x2 is None:
        if x1 is not x2:
            raise TypeError("where takes both x1 and x2, or neither")
        return _gathering.nonzero(condition)
    if is_tensor(x1) or is_tensor(x2):
        return execute(_SELECT, condition, x1, x2)
    return _promote_choices(_SELECT, condition, x1, x2)


def isclose(
    x1: TensorLike, x2: TensorLike, /, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> Tensor:
    """Whether ``abs(x1 - x2) <= atol + rtol * abs(x2)``. An infinity is close only to itself."""
    dtype, (x1, x2) = agreed((x1, x2), _dtypes.floating_of)
    if dtype.kind == "complex":  # whose magnitude is an op that does not convert
        x1, x2 = promoted(x1, x2)

    def converted(op: Op, *operands: Tensor) -> Tensor:
        return execute(op if x1.dtype is x2.dtype is dtype else converting(op, dtype), *operands)

    is_near = abs(converted(_operators.SUBTRACT, x1, x2)) <= atol + rtol * converted(_operators.ABS, x2)
    close: Tensor = is_near & converted(_ISFINITE, x2) | converted(_operators.EQUAL, x1, x2)
    return close | isnan(x1) & isnan(x2) if equal_nan else close


def allclose(
    x1: TensorLike, x2: TensorLike, /, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    """Whether ``isclose`` holds for every element."""
    return bool(isclose(x1, x2, rtol, atol, equal_nan).all())


def array_equal(x1: TensorLike, x2: TensorLike, /, equal_nan: bool = False) -> bool:
    """Whether the shapes and all the elements are equal. With ``equal_nan``, NaN equals NaN."""
    op, (x1, x2) = in_common(_operators.EQUAL, (x1, x2))
    if x1.shape != x2.shape:
        return False
    same = execute(op, x1, x2)
    return bool((same | (x1 != x1) & (x2 != x2) if equal_nan else same).all())


def without_nan(x: Tensor, value: float, limit: float = math.inf) -> Tensor:
    """Real floats, with ``value`` for NaN and no magnitude above ``limit``."""
    return execute(_NAN_TO_NUM, x, value, limit)


def nan_to_num(
    x: TensorLike, /, *, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None
) -> Tensor:
    """Replaces NaN and the infinities, the latter by default with the largest finite numbers."""
    x = _conversion.asarray(x)
    if x.dtype.kind == "complex":
        parts = (nan_to_num(part, nan=nan, posinf=posinf, neginf=neginf) for part in (x.real, x.imag))
        return execute(cached_op("Complex", Tout=x.dtype), *parts)
    if x.dtype.kind != "float":
        return snapshot(x)
    result = without_nan(x, as_float(nan, "nan"), finfo(x.dtype).max)
    if posinf is not None:
        result = where(x == float("inf"), as_float(posinf, "posinf"), result)
    return result if neginf is None else where(x == -float("inf"), as_float(neginf, "neginf"), result)


# The names that NumPy or PyTorch gives them.
bitwise_not = bitwise_invert
invert = bitwise_invert
left_shift = bitwise_left_shift
right_shift = bitwise_right_shift
