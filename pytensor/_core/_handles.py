"""Safe handles: Python objects that each stand for one native object, and free it exactly once."""

from __future__ import annotations

import contextlib
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from .. import _bridge
from .._native import ffi, lib
from ..errors import ClosedError
from . import _closings
from ._status import call, call_for_handle, writing_result

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = [
    "SafeContextHandle",
    "SafeContextOptionsHandle",
    "SafeDeviceListHandle",
    "SafeEagerTensorHandle",
    "SafeHandle",
    "SafeOpHandle",
    "SafeStatusHandle",
    "SafeTapeHandle",
    "SafeTensorHandle",
]

_INTEGER = ffi.typeof("uintptr_t")


def address_of(handle: Any) -> int:
    """A raw handle as an integer. It may be one already, or a pointer from cffi or ctypes."""
    if isinstance(handle, ffi.CData):
        return int(ffi.cast(_INTEGER, handle))
    return operator.index(getattr(handle, "value", handle) or 0)


class SafeHandle:
    """Owns or borrows one native object.

    An owned object is freed by ``close()``, at the end of a ``with`` block, or with the last reference, whichever comes
    first. Using it afterwards raises ``errors.ClosedError``.
    """

    _C_TYPE: ClassVar[str]
    _DELETE: ClassVar[Callable[[Any], None]]
    # What frees an owned object when it is collected, so a call or a lease keeps the object by holding it.
    _held: Any = None
    _ticket: int  # the same as an integer

    def __init__(self, handle: Any, *, owns: bool = True) -> None:
        """Adopts a raw handle: an integer, or a pointer from cffi or ctypes."""
        if not hasattr(self, "_C_TYPE"):
            raise TypeError(f"{type(self).__name__} is abstract: use the class for the kind of handle")
        address = address_of(handle)
        if not address:
            raise ValueError(f"{type(self).__name__} cannot hold NULL")
        if not self._could_be(address):
            raise ValueError(f"{address:#x} is not a {self._C_TYPE}")
        pointer = ffi.cast(self._C_TYPE, address)
        self._held = ffi.gc(pointer, type(self)._DELETE) if owns else pointer
        self._ticket = address

    @classmethod
    def _made_by(cls, function: Callable[..., Any], *arguments: object) -> Self:
        """The owner of what a function of the C API returns."""
        owner = object.__new__(cls)
        owner._make(function, *arguments)
        return owner

    def _make(self, function: Callable[..., Any], *arguments: object) -> None:
        self._held = call_for_handle(function, type(self)._DELETE, *arguments)
        self._ticket = int(ffi.cast(_INTEGER, self._held))

    @staticmethod
    def _could_be(address: int) -> bool:
        """The C library checks the rest at each use."""
        return 0 < address < 2**64

    @classmethod
    def from_handle(cls, handle: Any, owns: bool = True) -> Self:
        """Adopts a raw handle that other C code made. Unless it ``owns`` the handle, it never frees it."""
        adopter = object.__new__(cls)
        SafeHandle.__init__(adopter, handle, owns=owns)
        return adopter

    @property
    def _pointer(self) -> Any:
        """What to pass to the C API."""
        held = self._held
        if held is None:
            raise self._closed_error()
        return held

    @property
    def _address(self) -> int:
        """What to pass to the extension module."""
        if self._held is None:
            raise self._closed_error()
        return self._ticket

    def _closed_error(self) -> ClosedError:
        return ClosedError(f"the {type(self).__name__} has been closed")

    @property
    def closed(self) -> bool:
        """Whether it has been closed."""
        return self._held is None

    def close(self) -> None:
        """Frees the native object, once any lease has ended. Closing again does nothing."""
        self._held = None

    @contextlib.contextmanager
    def lease(self) -> Iterator[int]:
        """Gives the raw handle as an integer, which stays valid in the block even if this is closed meanwhile."""
        _kept = self._held
        yield self._address

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")


def call_for_tensors(function: Callable[..., Any], count: int, arguments: Callable[[Any], Sequence[Any]]) -> list[Any]:
    """``call`` for a C function that puts new handles in an array, which ``arguments`` is given. NULL becomes None.

    No scope or hook is told of these tensors.
    """
    handles = ffi.new("TFE_TensorHandle *[]", count)
    address = address_of(handles)
    try:
        call(function, *arguments(handles))
    finally:
        tensors = _bridge.adopt(address, count)
    return tensors


def call_for_tensor(function: Callable[..., Any], *arguments: object) -> Any:
    """``call_for_tensors`` for a C function that returns the handle."""
    return call_for_tensors(writing_result(function)[0], 1, lambda result: (result, *arguments))[0]


class SafeEagerTensorHandle(SafeHandle, _bridge.TensorHandle):
    """A ``TFE_TensorHandle*``."""

    # Its base holds the handle. A call needs no lease of it, since the C library checks each use.
    _C_TYPE = "TFE_TensorHandle *"

    def __init__(self, handle: Any, *, owns: bool = True) -> None:
        """Adopts a raw ``TFE_TensorHandle*``: an integer, or a pointer from cffi or ctypes."""
        address = address_of(handle)
        call(lib.TFE_TensorHandleDeviceName, ffi.cast(self._C_TYPE, address))
        self._hold(address, owns)

    @classmethod
    def from_handle(cls, handle: Any, owns: bool = True) -> Self:
        """Adopts a raw ``TFE_TensorHandle*`` that other C code made. Unless it ``owns`` it, it never frees it."""
        adopter = object.__new__(cls)
        SafeEagerTensorHandle.__init__(adopter, handle, owns=owns)
        return adopter

    @property
    def _pointer(self) -> Any:
        return ffi.cast(self._C_TYPE, self._handle)

    @property
    def closed(self) -> bool:
        """Whether it has been closed."""
        return not _bridge.is_live(self._handle)

    def close(self) -> None:
        """Frees the tensor. Views, leases and recorded graphs keep what they need. Closing again does nothing."""
        if _closings.watchers:
            _closings.note_closing(self._handle)
        self._release_handle()

    @contextlib.contextmanager
    def lease(self) -> Iterator[int]:
        """Gives a raw ``TFE_TensorHandle*`` as an integer, valid in the block even if this is closed meanwhile."""
        with call_for_tensor(lib.TFE_TensorHandleCopySharingTensor, self._pointer) as leased:
            yield leased._handle


class SafeTensorHandle(SafeHandle):
    """A ``TF_Tensor*``: a tensor in host memory. ``asarray`` converts one."""

    _C_TYPE = "TF_Tensor *"
    _DELETE = lib.TF_DeleteTensor


class _NewUnlessGiven(SafeHandle):
    _NEW: ClassVar[Callable[[], Any]]

    def __init__(self, handle: Any = None, *, owns: bool = True) -> None:
        if handle is None:
            self._make(type(self)._NEW)
        else:
            super().__init__(handle, owns=owns)


class SafeStatusHandle(_NewUnlessGiven):
    """A ``TF_Status*``: a new one, unless a handle is given."""

    _C_TYPE = "TF_Status *"
    _NEW, _DELETE = lib.TF_NewStatus, lib.TF_DeleteStatus

    @staticmethod
    def _could_be(address: int) -> bool:
        """A status is the one handle that is a real address, so nothing else checks it."""
        return 2**16 <= address < 2**57 and address % 8 == 0

    def check(self) -> None:
        """Raises the failure that it holds, if any."""
        status = self._pointer
        _bridge.check_status(address_of(status))


class SafeOpHandle(SafeHandle):
    """A ``TFE_Op*``."""

    _C_TYPE = "TFE_Op *"
    _DELETE = lib.TFE_DeleteOp


class SafeContextOptionsHandle(_NewUnlessGiven):
    """A ``TFE_ContextOptions*``: a new one, unless a handle is given."""

    _C_TYPE = "TFE_ContextOptions *"
    _NEW, _DELETE = lib.TFE_NewContextOptions, lib.TFE_DeleteContextOptions


class SafeContextHandle(SafeHandle):
    """A ``TFE_Context*``."""

    _C_TYPE = "TFE_Context *"
    _DELETE = lib.TFE_DeleteContext


class SafeDeviceListHandle(SafeHandle):
    """A ``TF_DeviceList*``."""

    _C_TYPE = "TF_DeviceList *"
    _DELETE = lib.TF_DeleteDeviceList


class SafeTapeHandle(SafeHandle):
    """A ``PT_Tape*``."""

    _C_TYPE = "PT_Tape *"
    _DELETE = lib.PT_DeleteTape
