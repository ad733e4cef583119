"""Tensors from other libraries' memory: NumPy, the buffer protocol, DLPack and raw C handles."""

from __future__ import annotations

import contextlib
import reprlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _bridge
from .._core import _dtypes, _execute
from .._core._dtypes import DType
from .._core._handles import SafeEagerTensorHandle, SafeTensorHandle
from .._core._state import current_state
from .._native import ffi, lib
from ..errors import InvalidArgumentError
from . import _conversion, _elements, _sequences

if TYPE_CHECKING:
    from .._tensor import Tensor

DLPACK_VERSION = (1, 0)
_DLPACK_HOST = (1, 0)  # kDLCPU, and its only device
# From here on, borrowing an array and letting the library rearrange or cast it beats copying it twice.
LARGE_BYTES = 16384


class _CannotShareError(BufferError, ValueError):
    """The standard names both of these for memory that ``copy=False`` cannot have."""


class _CapsuleProducer:
    """For NumPy, which takes no bare capsule."""

    def __init__(self, capsule: Any) -> None:
        self._capsule = capsule

    def __dlpack__(self, **options: Any) -> Any:
        return self._capsule


def _capsule_of(source: Any, copy: bool | None, to_host: bool) -> Any:
    if not hasattr(source, "__dlpack__"):
        return source
    try:
        return source.__dlpack__(max_version=DLPACK_VERSION, dl_device=_DLPACK_HOST if to_host else None, copy=copy)
    except TypeError:  # the protocol's way to find an older producer
        return source.__dlpack__()
    except RuntimeError:  # TensorFlow knows these options, but neither moves nor copies
        return source.__dlpack__(max_version=DLPACK_VERSION, copy=False if copy is False else None)


def borrow_dlpack(source: Any, copy: bool | None = None, *, to_host: bool = False) -> Tensor:
    """For a capsule, or an object that has ``__dlpack__``. With ``to_host``, it is asked to move from another device.

    Memory that is not aligned for its elements is copied, unless ``copy`` is False.
    """
    capsule = _capsule_of(source, copy, to_host)
    if (tensor := _import_if_aligned(source, capsule)) is not None:
        return tensor
    if copy is False:
        raise _CannotShareError("cannot borrow memory that is not aligned for its elements: allow a copy")
    # The producer is asked first, since NumPy has no bfloat16.
    if capsule is not source and (tensor := _import_if_aligned(source, _capsule_of(source, True, to_host))) is not None:
        return tensor
    return from_array(np.from_dlpack(_CapsuleProducer(capsule)), None, None)


def _import_if_aligned(source: Any, capsule: Any) -> Tensor | None:
    try:
        return _import_capsule(source, capsule)
    except InvalidArgumentError as error:
        if "not aligned" in str(error):
            return None
        raise


def _import_capsule(source: Any, capsule: Any) -> Tensor:
    result = _bridge.import_capsule(capsule)
    if result is None:
        if type(capsule).__name__ == "PyCapsule":
            raise TypeError("this is not an unused DLPack capsule: each can be imported once")
        if capsule is not source:
            raise TypeError(f"the __dlpack__ of a {type(source).__name__} gave {reprlib.repr(capsule)}, not a capsule")
        raise AttributeError(f"a {type(source).__name__} has no __dlpack__: convert it with asarray")
    return result


def _borrow_array(array: np.ndarray[Any, Any], dtype: DType) -> Tensor:
    if dtype is not _dtypes.bfloat16 and dtype not in _elements.STORED_AS:
        return borrow_dlpack(array)
    bits = borrow_dlpack(array.view(f"u{array.itemsize}"))  # NumPy exports neither of them
    return _elements.reinterpreted(bits, dtype)


def _can_borrow(array: np.ndarray[Any, Any]) -> bool:
    steps = (stride for stride, size in zip(array.strides, array.shape, strict=True) if size > 1)
    return array.dtype.isnative and array.flags.aligned and not any(step % array.itemsize for step in steps)


def _copy_of(borrowed: Tensor, dtype: DType | None) -> Tensor:
    device = current_state().device
    return _conversion.from_tensor(_conversion.placed(borrowed, device) if device else borrowed, dtype, True)


def _from_objects(array: np.ndarray[Any, Any], dtype: DType | None) -> Tensor:
    shape, leaves, kinds = _sequences.flatten(array.ravel().tolist())
    if not leaves and dtype is None:
        dtype = _dtypes.string
    try:
        return _sequences.from_leaves(array.shape + shape[1:], leaves, kinds, dtype)
    except RecursionError:
        raise ValueError("the object array contains itself, or is nested too deep") from None


def from_array(array: np.ndarray[Any, Any], dtype: DType | None, copy: bool | None) -> Tensor:
    if type(array) is not np.ndarray:
        if hasattr(array, "mask") and np.ma.is_masked(array):
            raise ValueError("a tensor has no mask: choose values for the masked entries with .filled()")
        array = np.asarray(array)
    if array.dtype.kind in "OSUT":
        _conversion.check_may_copy(copy, f"an array of {array.dtype}")
        return _from_objects(array, dtype)
    own = _dtypes.from_numpy(array.dtype)
    if dtype is None or _elements.STORED_AS.get(dtype) is own:
        own = dtype = dtype or own
    if copy is False:
        if dtype is not own:
            _conversion.check_may_copy(copy, f"{own} as {dtype}")
        if not _can_borrow(array):
            _conversion.check_may_copy(copy, "an array that is unaligned or byte-swapped")
        return _borrow_array(array, own)
    if own is _dtypes.bool:  # NumPy lets any nonzero byte stand for True, and the kernels expect 1
        truths = _conversion.astype(
            _borrow_array(array.view(np.uint8), _dtypes.uint8), own, device=current_state().device or None
        )
        return _conversion.from_tensor(truths, dtype, None)
    if array.nbytes >= LARGE_BYTES and (dtype is not own or not array.flags.c_contiguous) and _can_borrow(array):
        return _copy_of(_borrow_array(array, own), dtype)
    dense = np.asarray(array, own.dtype, order="C")
    tensor = _elements.from_memory(own, dense.shape, ffi.from_buffer(dense), dense.nbytes)
    return tensor if dtype is own else _conversion.from_tensor(tensor, dtype, None)


def _shared_tensor(source: Any, copy: bool | None) -> Tensor | None:
    """A tensor over the memory of a C handle or a DLPack producer."""
    if isinstance(source, SafeTensorHandle):
        return _execute.call_for_tensor(lib.TFE_NewTensorHandle, source._pointer)
    if isinstance(source, SafeEagerTensorHandle):
        return _execute.call_for_tensor(lib.TFE_TensorHandleCopySharingTensor, source._pointer)
    # __array__ covers more dtypes and layouts than DLPack, but it may copy.
    if hasattr(source, "__dlpack__") and (copy is False or not hasattr(source, "__array__")):
        return borrow_dlpack(source, False if copy is False else None)
    return None


def _exposed_array(source: Any, copy: bool | None) -> np.ndarray[Any, Any] | None:
    if not isinstance(source, type) and (hasattr(source, "__array__") or hasattr(source, "__array_interface__")):
        array: np.ndarray[Any, Any] = np.array(source, copy=False if copy is False else None, subok=True)
        return array
    with contextlib.suppress(TypeError):
        return np.asarray(memoryview(source))
    return None


def from_object(source: Any, dtype: DType | None, copy: bool | None) -> Tensor:
    """For anything but a tensor, a NumPy value, a Python scalar, a list, a tuple or a range."""
    shared = _shared_tensor(source, copy)
    if shared is None:
        try:
            array = _exposed_array(source, copy)
        except TypeError:  # as from PyTorch, for bfloat16
            if not hasattr(source, "__dlpack__"):
                raise
            shared = borrow_dlpack(source)
        else:
            if array is not None:
                return from_array(array, dtype, copy)
            if not isinstance(source, Sequence):
                raise _elements.refusal(source, dtype)
            return _conversion.asarray(list(source), dtype=dtype, copy=copy)
    return _conversion.from_tensor(shared, dtype, False) if copy is False else _copy_of(shared, dtype)
