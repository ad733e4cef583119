"""Questions about dtypes: their limits, their kinds, and what they promote to."""

from __future__ import annotations

import functools
from typing import NamedTuple

from .._bridge import is_tensor
from .._core import _dtypes
from .._core._dtypes import DType, as_dtype
from .._typing import DTypeLike, TensorLike
from ._promotion import combine

__all__ = ["FloatLimits", "IntegerLimits", "can_cast", "finfo", "iinfo", "isdtype", "promote_types", "result_type"]

_KINDS = {
    "bool": {"bool"},
    "signed integer": {"signed"},
    "unsigned integer": {"unsigned"},
    "integral": {"signed", "unsigned"},
    "real floating": {"float"},
    "complex floating": {"complex"},
    "numeric": {"signed", "unsigned", "float", "complex"},
}
_SCALARS = frozenset({bool, int, float, complex})
_FRACTION_BITS = {_dtypes.float16: 10, _dtypes.bfloat16: 7, _dtypes.float32: 23, _dtypes.float64: 52}


class FloatLimits(NamedTuple):
    """What ``finfo`` returns."""

    bits: int
    eps: float
    max: float
    min: float
    smallest_normal: float
    smallest_subnormal: float
    dtype: DType

    @property
    def tiny(self) -> float:
        """Another name for ``smallest_normal``."""
        return self.smallest_normal


class IntegerLimits(NamedTuple):
    """What ``iinfo`` returns."""

    bits: int
    max: int
    min: int
    dtype: DType


def _dtype_of(value: DTypeLike | TensorLike) -> DType:
    if is_tensor(value):
        return value.dtype
    is_array = hasattr(value, "ndim") and not isinstance(value, type)
    return as_dtype(getattr(value, "dtype", value) if is_array else value)


@functools.cache
def _float_limits(dtype: DType) -> FloatLimits:
    if dtype.kind != "float":
        raise TypeError(f"finfo needs a floating dtype, not {dtype}")
    bits, fraction_bits = 8 * dtype.itemsize, _FRACTION_BITS[dtype]
    eps, top_exponent = 2.0**-fraction_bits, 2 ** (bits - fraction_bits - 2) - 1
    largest, smallest = (2 - eps) * 2.0**top_exponent, 2.0 ** (1 - top_exponent)
    return FloatLimits(bits, eps, largest, -largest, smallest, smallest * eps, dtype)


@functools.cache
def integer_limits(dtype: DType) -> IntegerLimits:
    if not dtype.is_integer:
        raise TypeError(f"iinfo needs an integer dtype, not {dtype}")
    bits = 8 * dtype.itemsize
    lowest = -(1 << bits - 1) if dtype.kind == "signed" else 0
    return IntegerLimits(bits, lowest + (1 << bits) - 1, lowest, dtype)


def finfo(type: DTypeLike | TensorLike, /) -> FloatLimits:
    """The limits of a floating dtype, or of the parts of a complex one."""
    return _float_limits(_dtypes.real_of(_dtype_of(type)))


def iinfo(type: DTypeLike | TensorLike, /) -> IntegerLimits:
    """The limits of an integer dtype."""
    return integer_limits(_dtype_of(type))


def isdtype(dtype: DTypeLike, kind: DTypeLike | tuple[DTypeLike, ...]) -> bool:
    """Whether ``dtype`` is a given dtype, is of a kind such as ``"integral"``, or matches any of a tuple of those."""
    if isinstance(kind, tuple):
        return any(isdtype(dtype, one) for one in kind)
    if not isinstance(kind, str):
        return as_dtype(dtype) is as_dtype(kind)
    if kind not in _KINDS:
        raise ValueError(f"kind must be a dtype or one of {', '.join(map(repr, _KINDS))}, not {kind!r}")
    return as_dtype(dtype).kind in _KINDS[kind]


def promote_types(first: DTypeLike, second: DTypeLike, /) -> DType:
    """The dtype in which tensors of two dtypes combine."""
    return _dtypes.promote(as_dtype(first), as_dtype(second))


def result_type(*arrays_and_dtypes: DTypeLike | TensorLike) -> DType:
    """The dtype in which tensors, dtypes and Python scalars combine."""
    if not arrays_and_dtypes:
        raise ValueError("result_type needs at least one tensor, dtype or scalar")
    firm, weak = [], []
    for x in arrays_and_dtypes:
        if type(x) in _SCALARS:
            weak.append(_dtypes.DEFAULTS[type(x)])
        else:
            firm.append(_dtype_of(x))
    return combine(firm, weak)


def can_cast(from_: DTypeLike | TensorLike, to: DTypeLike, /) -> bool:
    """Whether promotion turns one dtype into another, as it does when they meet in an operator."""
    source, target = _dtype_of(from_), as_dtype(to)
    try:
        return _dtypes.promote(source, target) is target
    except TypeError:
        return False
