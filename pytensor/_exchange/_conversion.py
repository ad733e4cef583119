"""The ways into a tensor."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from .. import _bridge
from .._bridge import is_tensor
from .._core import _devices, _dtypes, _execute
from .._core._dtypes import DEFAULTS, DType, as_dtype
from .._typing import DTypeLike, TensorLike
from . import _elements, _foreign, _sequences
from ._casting import check_may_copy, from_tensor, placed

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["array", "asarray", "astype", "from_dlpack"]

Converter = TypeVar("Converter", bound=Callable[..., Any])

# By the kind that is asked for, the kinds that only a cast turns into it.
_CAST_FROM = {"bool": ("signed", "unsigned", "float"), "signed": ("float",), "unsigned": ("float",)}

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
    if kind in DEFAULTS or is_tensor(value):
        return DEFAULTS.get(kind)
    return _sequences.default_dtype(
        _sequences.flatten(value, asarray)[2] if isinstance(value, list | tuple) else {kind}
    )


def _is_array_of_numbers(value: Any) -> bool:
    """Whether a value has a dtype of its own, other than NumPy's for objects."""
    return hasattr(value, "dtype") and getattr(value.dtype, "kind", None) != "O"


@_tried_in_c("obj, /, dtype=None, *, device=None, copy=None")
def asarray(
    obj: TensorLike, /, dtype: DTypeLike = None, *, device: str | None = None, copy: bool | None = None
) -> Tensor:
    """Converts a Python scalar, a nested sequence, or any library's array to a tensor.

    A tensor is returned as it is, and other memory is copied. ``copy=True`` always gives an independent tensor, and
    ``copy=False`` shares the memory or raises ``ValueError``. ``dtype`` casts a tensor or an array as
    ``astype`` does, but Python's floats refuse to be integers, and complex numbers to be real, with ``TypeError``. An
    integer that does not fit raises ``OverflowError``.

    >>> pt.asarray([[1, 2], [3, 4]]).shape
    (2, 2)
    >>> pt.asarray(pt.asarray([1.9, -1.9]), dtype=pt.int64).tolist()
    [1, -1]
    """
    if dtype is not None and (dtype := as_dtype(dtype)).kind in _CAST_FROM and _is_array_of_numbers(obj):
        obj = convert(obj, None, device=device, copy=copy)
        if obj.dtype.kind in _CAST_FROM[dtype.kind]:
            check_may_copy(copy, f"{obj.dtype} as {dtype}")
            return astype(obj, dtype)
    return convert(obj, dtype, device=device, copy=copy)


def convert(
    obj: TensorLike, /, dtype: DTypeLike = None, *, device: str | None = None, copy: bool | None = None
) -> Tensor:
    """``asarray`` for a conversion that the user did not spell out, which must lose no kind of value."""
    if device is not None:
        return _on_device(obj, dtype, device, copy)
    if dtype is not None and type(dtype) is not DType:
        dtype = as_dtype(dtype)
    if is_tensor(obj):
        return from_tensor(obj, dtype, copy)
    tensor = None if copy is False else _bridge.try_to_convert(obj, dtype.code if dtype else 0)
    return _from_anything(obj, dtype, copy) if tensor is None else tensor


def _on_device(obj: TensorLike, dtype: DTypeLike, device: str, copy: bool | None) -> Tensor:
    if is_tensor(obj) and device == obj.device and dtype is None and not copy:
        return obj
    with _devices.device(device):
        source = placed(obj, device, copy) if is_tensor(obj) else obj
        return placed(convert(source, dtype=dtype, copy=copy), device, copy)


def _from_objects(array: np.ndarray[Any, Any], dtype: DType | None) -> Tensor:
    shape, leaves, kinds = _sequences.flatten(array.ravel().tolist(), asarray)
    if not leaves and dtype is None:
        dtype = _dtypes.string
    try:
        return _sequences.from_leaves(array.shape + shape[1:], leaves, kinds, dtype, convert)
    except RecursionError:
        raise ValueError("the object array contains itself, or is nested too deep") from None


def _from_array(array: np.ndarray[Any, Any], dtype: DType | None, copy: bool | None) -> Tensor:
    if type(array) is not np.ndarray:
        if hasattr(array, "mask") and np.ma.is_masked(array):
            raise ValueError("a tensor has no mask: choose values for the masked entries with .filled()")
        array = np.asarray(array)
    if array.dtype.kind in "OSUT":
        check_may_copy(copy, f"an array of {array.dtype}")
        return _from_objects(array, dtype)
    return _foreign.from_array(array, dtype, copy)


def _from_object(source: Any, dtype: DType | None, copy: bool | None) -> Tensor:
    """For anything but a tensor, a NumPy value, a Python scalar, a list, a tuple or a range."""
    shared = _foreign.shared_tensor(source, copy)
    if shared is None:
        try:
            array = _foreign.exposed_array(source, copy)
        except TypeError:  # as from PyTorch, for bfloat16
            if not hasattr(source, "__dlpack__"):
                raise
            shared = _foreign.borrow_dlpack(source)
        else:
            if array is not None:
                return _from_array(array, dtype, copy)
            if not isinstance(source, Sequence):
                raise _elements.refusal(source, dtype)
            return convert(list(source), dtype=dtype, copy=copy)
    return from_tensor(shared, dtype, False) if copy is False else _foreign.copy_of(shared, dtype)


def _from_anything(obj: TensorLike, dtype: DType | None, copy: bool | None) -> Tensor:
    if isinstance(obj, np.ndarray):
        return _from_array(obj, dtype, copy)
    if not isinstance(obj, (list, tuple, range, np.generic, int, float, complex, str, bytes)):
        return _from_object(obj, dtype, copy)
    check_may_copy(copy, f"a {type(obj).__name__}")
    if isinstance(obj, (list, tuple)):
        return _sequences.from_leaves(*_sequences.flatten(obj, asarray), dtype, convert)
    if isinstance(obj, range):
        return _sequences.from_range(obj, dtype, convert)
    if isinstance(obj, np.generic) and not isinstance(obj, (str, bytes)):
        return convert(np.asarray(obj), dtype=dtype)
    return _sequences.from_leaves((), (obj,), {type(obj)}, dtype, convert)


@_tried_in_c("value, /, dtype=None, *, device=None")
def array(value: TensorLike, /, dtype: DTypeLike = None, *, device: str | None = None) -> Tensor:
    """``asarray`` with ``copy=True``: always an independent tensor."""
    return asarray(value, dtype=dtype, device=device, copy=True)


def astype(x: Tensor, dtype: DTypeLike, /, *, copy: bool = True, device: str | None = None) -> Tensor:
    """Casts the elements. Floats round toward zero and saturate as integers, where NaN gives 0.

    >>> pt.asarray([1.9, -1.9]).astype(pt.int32).tolist()
    [1, -1]
    """
    if type(dtype) is not DType:
        dtype = as_dtype(dtype)
    if copy and device is None and dtype.kind not in ("string", "storage") and is_tensor(x):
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
