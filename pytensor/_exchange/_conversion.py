"""The ways into a tensor."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from .. import _bridge, _tensor
from .._core import _dtypes, _execute, _op
from .._core._dtypes import DEFAULTS, DType, as_dtype
from .._runtime import _devices
from .._typing import DTypeLike, TensorLike
from . import _elements, _export, _foreign, _sequences

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["array", "asarray", "astype", "from_dlpack"]

Converter = TypeVar("Converter", bound=Callable[..., Any])

_bridge.register(dtype_class=DType, default_dtypes=DEFAULTS, array_class=np.ndarray)


def _tried_in_c(parameters: str) -> Callable[[Converter], Converter]:
    """Puts the extension module before a function, since calling that takes longer than converting a small value."""

    def decorate(function: Any) -> Any:
        name = function.__name__
        _bridge.register(**{name: function})
        return _bridge.new_converter(name, f"{name}({parameters})\n--\n\n{function.__doc__}", "pytensor")

    return decorate


def python_dtype(value: Any) -> DType | None:
    """The default dtype of a Python scalar or a nested sequence of them; None for whatever has a dtype of its own."""
    kind = type(value)
    if kind is _tensor.Tensor or kind in DEFAULTS:
        return DEFAULTS.get(kind)
    return _sequences.default_dtype(_sequences.flatten(value)[2] if isinstance(value, list | tuple) else {kind})


def check_may_copy(copy: bool | None, what: str) -> None:
    if copy is False:
        raise ValueError(f"cannot make a tensor from {what} without a copy")


def placed(tensor: Tensor, device: str, copy: bool | None = None) -> Tensor:
    """What a ``device=`` option does."""
    if device == tensor.device:
        return tensor
    moved = tensor.to_device(device)
    if moved.device == tensor.device:
        return tensor
    check_may_copy(copy, f"memory on another device than {device}")
    return moved


def from_tensor(tensor: Tensor, dtype: DType | None, copy: bool | None) -> Tensor:
    if dtype is None or dtype is (own := tensor.dtype):
        return _execute.unary(_op.cached_op("Snapshot"), tensor) if copy else tensor
    if copy is False:
        check_may_copy(copy, f"{own} as {dtype}")
    return _converted(tensor, own, dtype)


def _converted(tensor: Tensor, own: DType, dtype: DType) -> Tensor:
    if not _elements.converts(own, dtype):
        raise TypeError(f"cannot convert {own} elements to {dtype}: cast them with astype")
    stored = _elements.STORED_AS.get(dtype, dtype)
    if own.is_integer and stored.is_integer:
        given, allowed = _elements.limits(own), _elements.limits(stored)
        if (given.start < allowed.start or given.stop > allowed.stop) and tensor.size:
            values = _export.glance(tensor)
            _elements.check_fit(values.min(), values.max(), dtype)
    result = _execute.unary(_elements.cast_op(stored), tensor)
    return result if stored is dtype else _elements.reinterpreted(result, dtype)


@_tried_in_c("obj, /, dtype=None, *, device=None, copy=None")
def asarray(
    obj: TensorLike, /, dtype: DTypeLike = None, *, device: str | None = None, copy: bool | None = None
) -> Tensor:
    """Converts a Python scalar, a nested sequence, or any library's array to a tensor.

    A tensor is returned as it is, and other memory is copied. ``copy=True`` always gives an independent tensor, and
    ``copy=False`` shares the memory or raises ``ValueError``. ``dtype`` converts only where no kind of value is lost:
    an integer that does not fit raises ``OverflowError``, and a float asked to be an integer raises ``TypeError``.
    """
    if device is not None:
        return _on_device(obj, dtype, device, copy)
    if dtype is not None and type(dtype) is not DType:
        dtype = as_dtype(dtype)
    if isinstance(obj, _tensor.Tensor):
        return from_tensor(obj, dtype, copy)
    tensor = None if copy is False else _bridge.try_to_convert(obj, dtype.code if dtype else 0)
    return _from_anything(obj, dtype, copy) if tensor is None else tensor


def _on_device(obj: TensorLike, dtype: DTypeLike, device: str, copy: bool | None) -> Tensor:
    if isinstance(obj, _tensor.Tensor) and device == obj.device and dtype is None and not copy:
        return obj
    with _devices.device(device):
        source = placed(obj, device, copy) if isinstance(obj, _tensor.Tensor) else obj
        return placed(asarray(source, dtype=dtype, copy=copy), device, copy)


def _from_anything(obj: TensorLike, dtype: DType | None, copy: bool | None) -> Tensor:
    if isinstance(obj, np.ndarray):
        return _foreign.from_array(obj, dtype, copy)
    if not isinstance(obj, (list, tuple, range, np.generic, int, float, complex, str, bytes)):
        return _foreign.from_object(obj, dtype, copy)
    check_may_copy(copy, f"a {type(obj).__name__}")
    if isinstance(obj, (list, tuple)):
        return _sequences.from_leaves(*_sequences.flatten(obj), dtype)
    if isinstance(obj, range):
        return _sequences.from_range(obj, dtype)
    if isinstance(obj, np.generic) and not isinstance(obj, (str, bytes)):
        return asarray(np.asarray(obj), dtype=dtype)
    return _sequences.from_leaves((), (obj,), {type(obj)}, dtype)


@_tried_in_c("value, /, dtype=None, *, device=None")
def array(value: TensorLike, /, dtype: DTypeLike = None, *, device: str | None = None) -> Tensor:
    """``asarray`` with ``copy=True``: always an independent tensor."""
    return asarray(value, dtype=dtype, device=device, copy=True)


def astype(x: Tensor, dtype: DTypeLike, /, *, copy: bool = True, device: str | None = None) -> Tensor:
    """Casts the elements. Floats round toward zero and saturate as integers, where NaN gives 0."""
    if type(dtype) is not DType:
        dtype = as_dtype(dtype)
    if copy and device is None and dtype.kind not in ("string", "storage") and isinstance(x, _tensor.Tensor):
        return _execute.unary(_elements.cast_op(dtype), x)
    # A Python float must not pass through the default dtype on its way to a wider one.
    literal = python_dtype(x)
    exact = literal and {"float": _dtypes.float64, "complex": _dtypes.complex128}.get(literal.kind)
    x = asarray(x, dtype=exact, device=device)
    return asarray(x, copy=copy or None) if x.dtype is dtype else _execute.unary(_elements.cast_op(dtype), x)


def from_dlpack(x: Any, /, *, device: str | None = None, copy: bool | None = None) -> Tensor:
    """A tensor that shares the memory of another library's array, or of a DLPack capsule, and keeps it alive.

    Each side sees the other's writes. ``copy=True`` gives an independent tensor instead, as does memory that is
    not aligned for its elements, unless ``copy`` is False.
    """
    tensor = _foreign.borrow_dlpack(x, copy, to_host=device is not None)
    return tensor if device is None and not copy else asarray(tensor, device=device, copy=copy)
