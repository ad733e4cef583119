"""New tensors from dense memory and from flat runs of Python scalars, and which dtypes these may become."""

from __future__ import annotations

import functools
import reprlib
import struct
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _bridge
from .._core import _devices, _dtypes, _execute, _op
from .._core._caches import op_cache
from .._core._dtypes import DType
from .._core._handles import address_of
from .._core._state import current_state
from .._native import ffi

if TYPE_CHECKING:
    from .._tensor import Tensor

# Quantized elements are held, and converted, as these integers.
STORED_AS = {
    _dtypes.qint8: _dtypes.int8,
    _dtypes.quint8: _dtypes.uint8,
    _dtypes.qint16: _dtypes.int16,
    _dtypes.quint16: _dtypes.uint16,
    _dtypes.qint32: _dtypes.int32,
}
_FORMATS = {dtype: dtype.dtype.char for dtype in _dtypes.BY_NAME.values() if dtype.is_integer or dtype in STORED_AS}
_FORMATS |= {_dtypes.bool: "?", _dtypes.float32: "f", _dtypes.float64: "d"}
_BECOMES = {
    "bool": ("bool", "signed", "unsigned", "float", "complex"),
    "signed": ("signed", "unsigned", "float", "complex"),
    "unsigned": ("signed", "unsigned", "float", "complex"),
    "float": ("float", "complex"),
    "complex": ("complex",),
}


@functools.cache
def converts(source: DType, target: DType) -> bool:
    """Whether asking for ``target`` at creation is enough, with no explicit cast."""
    return source is target or STORED_AS.get(target, target).kind in _BECOMES.get(source.kind, ())


def refusal(value: Any, dtype: DType | None) -> TypeError:
    wanted = "a tensor" if dtype is None else dtype
    return TypeError(f"cannot convert {reprlib.repr(value)}, of type {type(value).__name__}, to {wanted}")


@functools.cache
def limits(dtype: DType) -> range:
    bounds = np.iinfo(dtype.dtype)
    return range(bounds.min, bounds.max + 1)


def check_fit(least: int, greatest: int, dtype: DType) -> None:
    for value in (int(least), int(greatest)):
        if value not in limits(dtype):
            shown = value if value.bit_length() <= 256 else f"an integer of {value.bit_length()} bits"
            raise OverflowError(f"{shown} does not fit {dtype}") from None


@op_cache()
def cast_op(dtype: DType) -> _op.Op:
    return _op.Op("IsNonzero" if dtype.kind == "bool" else "Cast", DstT=dtype)


def view_of(op: _op.Op, tensor: Tensor, *operands: Any) -> Tensor:
    """Runs a view op where the memory is. On the current device, if that is another, it would copy."""
    if not current_state().device:
        return _execute.execute(op, tensor, *operands)
    with _devices.device(""):
        return _execute.execute(op, tensor, *operands)


def reinterpreted(tensor: Tensor, dtype: DType) -> Tensor:
    return view_of(_op.cached_op("Bitcast", view=True, type=dtype), tensor)


def from_memory(dtype: DType, shape: tuple[int, ...], data: Any, size: int) -> Tensor:
    """Copies ``size`` bytes of dense elements, from ``bytes`` or a pointer. NULL gives zeros."""
    return _bridge.from_memory(dtype.code, tuple(shape), data if type(data) is bytes else address_of(data), size)


def from_strings(strings: Sequence[str | bytes], shape: tuple[int, ...]) -> Tensor:
    return _bridge.from_strings(tuple(shape), tuple(strings))


@functools.lru_cache(maxsize=512)
def _packer(dtype: DType, count: int) -> Any:
    return struct.Struct(f"{count}{_FORMATS[dtype]}").pack if dtype in _FORMATS else None


def from_numbers(numbers: Sequence[Any], shape: tuple[int, ...], dtype: DType) -> Tensor:
    """For Python numbers of kinds that convert to ``dtype``."""
    pack = _packer(dtype, len(numbers))
    if pack is not None:
        try:
            data = pack(*numbers)
        except (struct.error, OverflowError):
            if not dtype.is_inexact:
                check_fit(min(numbers), max(numbers), dtype)
        else:
            return from_memory(dtype, shape, data, len(data))
    elif not dtype.is_inexact:
        raise refusal(numbers, dtype)
    wide = _dtypes.complex128 if dtype.kind == "complex" else _dtypes.float64
    array = np.array(numbers, wide.dtype)
    exact = from_memory(wide, shape, ffi.from_buffer(array), array.nbytes)
    return exact if dtype is wide else _execute.unary(cast_op(dtype), exact)
