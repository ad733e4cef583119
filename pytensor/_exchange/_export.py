"""The ways out of a tensor: Python values, NumPy arrays, buffers and DLPack."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .._bridge import export_capsule, lend_array, read_flat, read_item, read_lists
from .._core import _devices, _dtypes
from .._core._execute import snapshot
from .._core._followed import cut_gradient, is_followed
from .._core._overrides import overridable
from .._native import lib
from ..errors import DTypeError, Error
from . import _elements

if TYPE_CHECKING:
    from .._tensor import Tensor

_from_dlpack = np.from_dlpack
_SNAPSHOT = lib.PT_LEND_SNAPSHOT
_DLPACK_CPU = (1, 0)
# Of the buffer protocol's flags. The layout's bits say whether the consumer takes strides, and which order it needs.
_WRITABLE_BUFFER, _LAYOUT_BITS, _ANY_STRIDES = 0x01, 0xF8, 0x18


def _string_array(tensor: Tensor) -> np.ndarray[Any, Any]:
    flat = read_flat(tensor)
    strings = np.fromiter(flat, object, len(flat))
    strings.flags.writeable = False
    return strings.reshape(tensor.shape)


def _lent_otherwise(tensor: Tensor, lending: int) -> np.ndarray[Any, Any]:
    """For the dtypes that NumPy does not import."""
    dtype = tensor.dtype
    if dtype is _dtypes.string:
        return _string_array(tensor)
    if dtype is _dtypes.resource or dtype is _dtypes.variant:
        raise DTypeError(f"a {dtype} tensor has no elements to read")
    bits = _elements.reinterpreted(tensor, _elements.STORED_AS.get(dtype, _dtypes.uint16))
    return _lent_array(bits, lending).view(dtype.dtype)


def _lent_array(tensor: Tensor, lending: int) -> np.ndarray[Any, Any]:
    array = lend_array(tensor, lending, _from_dlpack)
    return _lent_otherwise(tensor, lending) if array is None else array


def numpy(self: Tensor) -> np.ndarray[Any, Any]:
    """The values as a read-only NumPy array. It is made without a copy, and later writes and ``close()`` spare it."""
    array = lend_array(self, _SNAPSHOT, _from_dlpack)
    return _lent_otherwise(self, _SNAPSHOT) if array is None else array


def to_numpy(self: Tensor) -> np.ndarray[Any, Any]:
    """``numpy()``, under the name that matplotlib and others look for."""
    return self.numpy()


@overridable
def uncopied_array(tensor: Tensor) -> np.ndarray[Any, Any]:
    """``numpy`` for use at once. It copies not even memory that is shared with the outside."""
    return _lent_array(tensor, lib.PT_LEND_READ_ONLY)


def check_implicit_conversion(tensor: Tensor) -> None:
    """For the protocols through which other libraries take the elements without being asked to."""
    if is_followed(tensor, leaves=False):
        raise cut_gradient("converting to a NumPy array or a buffer", "compute with pytensor's functions")


def _shares_snapshots(tensor: Tensor) -> bool:
    """Whether ``numpy`` gives the tensor's own memory. It cannot for strings, or where an outsider may write."""
    if tensor.dtype is _dtypes.string:
        return False
    return tensor.size == 0 or np.may_share_memory(numpy(tensor), uncopied_array(tensor))


def array(self: Tensor, dtype: Any = None, copy: bool | None = None) -> np.ndarray[Any, Any]:
    check_implicit_conversion(self)
    if copy is False and not _shares_snapshots(self):
        raise ValueError(
            "a tensor of strings, or one whose memory another library can write to, cannot become an array without a "
            "copy: share memory through np.from_dlpack"
        )
    if dtype is None and not copy:
        return numpy(self)
    return np.array(uncopied_array(self) if copy else numpy(self), dtype=dtype, copy=copy)


def data(self: Tensor) -> memoryview:
    """A read-only snapshot of the elements, in row-major order, for whatever takes the buffer protocol."""
    return _memory(self, "C")


def buffer(self: Tensor, flags: int, /) -> memoryview:
    if flags & _WRITABLE_BUFFER:
        raise BufferError("a tensor's buffer is read-only: share it for writing through DLPack")
    check_implicit_conversion(self)
    # NumPy prefers this to __array__, and must get no copy.
    return _memory(self, "K" if flags & _LAYOUT_BITS == _ANY_STRIDES else "C")


def _memory(tensor: Tensor, order: Literal["C", "K"]) -> memoryview:
    if tensor.dtype in (_dtypes.string, _dtypes.bfloat16):
        raise BufferError(f"the buffer protocol has no format for {tensor.dtype} elements: use numpy()")
    return np.asarray(numpy(tensor), order=order).data.toreadonly()


def item(self: Tensor) -> Any:
    """The only element, as a Python value."""
    value = read_item(self)
    if value is not None:
        return value
    if self.size != 1:
        raise ValueError(f"only a tensor of one element is a Python scalar, and this one has shape {self.shape}")
    return uncopied_array(self).item()


def tolist(self: Tensor) -> Any:
    """The elements as nested lists of Python values."""
    values = read_lists(self)
    # Made dense first, a huge broadcast is refused at once.
    return np.asarray(uncopied_array(self), order="C").tolist() if values is None else values


def _number(tensor: Tensor) -> Any:
    value = item(tensor)
    if type(value) is bytes:
        raise TypeError("a string tensor is not a number")
    return value


def to_bool(self: Tensor) -> bool:
    value = read_item(self)
    return value if type(value) is bool else bool(item(self))


def to_int(self: Tensor) -> int:
    value = read_item(self)
    return value if type(value) is int else int(_number(self))


def to_float(self: Tensor) -> float:
    value = read_item(self)
    return value if type(value) is float else float(_number(self))


def to_complex(self: Tensor) -> complex:
    return complex(_number(self))


def to_index(self: Tensor) -> int:
    if self.ndim or not self.dtype.is_integer:
        raise TypeError(f"only a 0-d integer tensor is an index, not one of {self.dtype} and shape {self.shape}")
    return int(item(self))


def _is_unsafe_to_share(tensor: Tensor) -> bool:
    """PyTorch writes to memory that is flagged as read-only, and aborts the process on negative strides."""
    info = tensor._info()
    if info.read_only:
        return _devices.short_name(tensor).startswith("CPU:")  # a custom device has no memory to share
    return any(stride < 0 for stride in info.strides[0 : info.num_dims])


def dlpack(
    self: Tensor,
    /,
    *,
    stream: Any = None,
    max_version: tuple[int, int] | None = None,
    dl_device: tuple[int, int] | None = None,
    copy: bool | None = None,
) -> Any:
    """A DLPack capsule over the tensor's own memory, so that each side sees the other's writes.

    A variable gives a copy. So do a read-only tensor and a reversed view, unless ``copy`` is False. With ``copy=True``
    the elements are dense and aligned to 64 bytes, as TensorFlow requires.
    """
    if stream not in (None, -1):
        raise ValueError(f"memory on the CPU has no stream, but stream is {stream!r}")
    if dl_device is not None and tuple(dl_device) != _DLPACK_CPU:
        raise BufferError(f"cannot export to DLPack device {dl_device}")
    versioned = max_version is not None and tuple(max_version) >= (1,)
    if copy is False and (self._is_variable or (not versioned and self._info().read_only)):
        raise BufferError("a variable, or a read-only tensor before DLPack 1.0, cannot be exported without a copy")
    if copy is None and _is_unsafe_to_share(self):
        copy = True
    lending = None if not versioned else lib.PT_LEND_COPY if copy else lib.PT_LEND_SHARED
    source = snapshot(self) if copy and not versioned else self
    try:
        return export_capsule(source, lending)
    except Error as error:
        if source.dtype.kind in ("string", "storage"):
            raise BufferError(str(error)) from None
        raise


def dlpack_device(self: Tensor, /) -> tuple[int, int]:
    return _DLPACK_CPU
