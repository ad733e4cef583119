"""Tensors from other libraries' memory: NumPy, the buffer protocol, DLPack and raw C handles."""

from __future__ import annotations

import contextlib
import reprlib
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _bridge
from .._core import _dtypes, _execute
from .._core._dtypes import DType
from .._core._handles import SafeEagerTensorHandle, SafeTensorHandle
from .._core._state import current_state
from .._native import ffi, lib
from ..errors import InvalidArgumentError
from . import _elements
from ._casting import check_may_copy, from_tensor, placed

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


def copy_of(borrowed: Tensor, dtype: DType | None) -> Tensor:
    device = current_state().device
    return from_tensor(placed(borrowed, device) if device else borrowed, dtype, True)


def from_array(array: np.ndarray[Any, Any], dtype: DType | None, copy: bool | None) -> Tensor:
    """For a plain array of numbers."""
    own = _dtypes.from_numpy(array.dtype)
    if dtype is None or _elements.STORED_AS.get(dtype) is own:
        own = dtype = dtype or own
    if copy is False:
        if dtype is not own:
            check_may_copy(copy, f"{own} as {dtype}")
        if not _can_borrow(array):
            check_may_copy(copy, "an array that is unaligned or byte-swapped")
        return _borrow_array(array, own)
    # A recording may have a tensor that stands for the array, and cannot follow one that borrows its memory.
    if lib.PT_IsRecording() and (whole := _bridge.try_to_convert(array, own.code)) is not None:
        return whole if dtype is own else from_tensor(whole, dtype, None)
    if own is _dtypes.bool:  # NumPy lets any nonzero byte stand for True, and the kernels expect 1
        octets = array.view(np.uint8)
        stored = from_array(octets, None, True) if lib.PT_IsRecording() else _borrow_array(octets, _dtypes.uint8)
        truths = _execute.unary(_elements.cast_op(own), stored)
        return from_tensor(truths, dtype, None)
    if array.nbytes >= LARGE_BYTES and (dtype is not own or not array.flags.c_contiguous) and _can_borrow(array):
        return copy_of(_borrow_array(array, own), dtype)
    dense = np.asarray(array, own.dtype, order="C")
    tensor = _elements.from_memory(own, dense.shape, ffi.from_buffer(dense), dense.nbytes)
    return tensor if dtype is own else from_tensor(tensor, dtype, None)


def shared_tensor(source: Any, copy: bool | None) -> Tensor | None:
    """A tensor over the memory of a C handle or a DLPack producer."""
    if isinstance(source, SafeTensorHandle):
        return _execute.call_for_tensor(lib.TFE_NewTensorHandle, source._pointer)
    if isinstance(source, SafeEagerTensorHandle):
        return _execute.call_for_tensor(lib.TFE_TensorHandleCopySharingTensor, source._pointer)
    # __array__ covers more dtypes and layouts than DLPack, but it may copy.
    if hasattr(source, "__dlpack__") and (copy is False or not hasattr(source, "__array__")):
        return borrow_dlpack(source, False if copy is False else None)
    return None


def exposed_array(source: Any, copy: bool | None) -> np.ndarray[Any, Any] | None:
    if not isinstance(source, type) and (hasattr(source, "__array__") or hasattr(source, "__array_interface__")):
        array: np.ndarray[Any, Any] = np.array(source, copy=False if copy is False else None, subok=True)
        return array
    with contextlib.suppress(TypeError):
        return np.asarray(memoryview(source))
    return None
