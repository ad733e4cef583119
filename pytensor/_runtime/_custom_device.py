"""Devices that are written in Python."""

from __future__ import annotations

import abc
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .. import _bridge
from .._core._blocks import Change
from .._core._dtypes import as_dtype
from .._core._execute import call_for_tensor, call_for_tensors
from .._core._handles import SafeOpHandle, address_of
from .._core._op import attr_value
from .._core._state import State
from .._core._status import call, fail_callback, text
from .._exchange._conversion import asarray, convert
from .._native import ffi, lib
from .._tensor import Tensor
from .._typing import DTypeLike, TensorLike
from ._context import Context, current_context

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["CustomDevice", "OpCall"]

_NAME_PREFIX = "/job:localhost/replica:0/task:0/device:"
_RELEASE = ffi.cast("void (*)(void *)", _bridge.RELEASE_OBJECT)


def _hold(value: object) -> Any:
    """A reference for the library to keep, until it calls ``_RELEASE``."""
    return ffi.cast("void *", _bridge.hold_object(value))


def _held(reference: Any) -> Any:
    return _bridge.held_object(address_of(reference))


def _borrowed(handle: Any) -> Tensor:
    """A tensor that may outlive the callback that was lent the handle."""
    return call_for_tensor(lib.TFE_TensorHandleCopySharingTensor, handle)


def _handed_over(value: TensorLike) -> Any:
    tensor = asarray(value)
    return call(lib.TFE_TensorHandleCopySharingTensor, tensor._pointer)


class OpCall:
    """An op that a custom device is to run. ``attrs`` and ``run`` work only until ``execute`` returns."""

    def __init__(self, op: Any, output_count: int) -> None:
        self._op = op
        self.name = text(call(lib.TFE_OpGetName, op))
        count = call(lib.TFE_OpGetFlatInputCount, op)
        self.inputs = [_borrowed(call(lib.TFE_OpGetFlatInput, op, index)) for index in range(count)]
        self.output_count = output_count

    @property
    def attrs(self) -> dict[str, Any]:
        """Its attributes, with the defaults and those that the inputs imply."""
        attrs: dict[str, Any] = {}
        attr = ffi.new("PT_Attr *")
        while call(lib.PT_OpGetAttr, self._op, len(attrs), attr):
            attrs[text(attr.name)] = attr_value(attr)
        return attrs

    def run(self, inputs: Iterable[TensorLike], device: str = "") -> list[Tensor]:
        """Runs the same op on other inputs: on the named device, or else with them."""
        context = call(lib.TFE_OpGetContext, self._op)
        count = ffi.new("int *", self.output_count)
        with SafeOpHandle._made_by(lib.TFE_NewOp, context, self.name.encode()) as op:
            lib.TFE_OpAddAttrs(op._pointer, lib.TFE_OpGetAttrs(self._op))
            call(lib.TFE_OpSetDevice, op._pointer, device.encode())
            for tensor in map(asarray, inputs):
                call(lib.TFE_OpAddInput, op._pointer, tensor._pointer)
            return call_for_tensors(lib.TFE_Execute, self.output_count, lambda results: (op._pointer, results, count))


class CustomDevice(abc.ABC):
    """A device whose tensors each wrap a Python value.

    Its methods run on the calling thread, outside any device block, tape or scope. The call that ran one raises what it
    raises. Gradients are recorded around them, and run on the device too.
    """

    name = ""  # in full, once it is registered

    def register(self, name: str, context: Context | None = None) -> Self:
        """Adds it, under a name such as ``"LOG:0"``, to the context (by default the current one), which keeps it."""
        if self.name:
            raise ValueError(f"this device is already registered, as {self.name}")
        full_name = name if name.startswith("/") else _NAME_PREFIX + name
        pointer, encoded = (current_context() if context is None else context)._pointer, full_name.encode()
        call(lib.TFE_RegisterCustomDevice, pointer, _CALLBACKS[0], encoded, _hold(self))
        # A bare ticket, since an owner would keep the context that keeps the device.
        self.name, self._context = full_name, ffi.cast("TFE_Context *", address_of(pointer))
        return self

    def wrap(self, value: Any, dtype: DTypeLike) -> Tensor:
        """A tensor on this device that holds ``value``."""
        if not self.name:
            raise ValueError("this device is not registered")
        where = self._context, self.name.encode(), as_dtype(dtype).code
        return call_for_tensor(lib.TFE_NewCustomDeviceTensorHandle, *where, _hold((self, value)), _METHODS[0])

    def holds(self, tensor: Tensor) -> bool:
        """Whether the tensor is on this device."""
        return _contents(tensor)[0] is self

    def unwrap(self, tensor: Tensor) -> Any:
        """The value that a tensor on this device holds."""
        if not self.holds(tensor):
            raise ValueError(f"the tensor is on {tensor.device}, and not on this device")
        return _contents(tensor)[1]

    @abc.abstractmethod
    def copy_to_device(self, tensor: Tensor) -> Tensor:
        """A tensor on this device with the elements of one on a CPU."""

    @abc.abstractmethod
    def copy_from_device(self, value: Any) -> TensorLike:
        """The elements of a wrapped value."""

    @abc.abstractmethod
    def execute(self, op: OpCall) -> Sequence[TensorLike]:
        """The outputs, on any device, of an op that is placed on this device or has an input here."""

    @abc.abstractmethod
    def shape(self, value: Any) -> Sequence[int | None]:
        """The shape of a wrapped value, with None for a size that is not known. It is asked for only when needed."""

    def summarize(self, value: Any) -> str | None:
        """What ``repr`` shows of a wrapped value. With None, it shows the elements."""
        return None

    def pack(self, tensors: list[Tensor]) -> Tensor:
        """What ``packed`` gives for tensors on this device."""
        raise NotImplementedError(f"{self.name} cannot pack tensors")


def _contents(tensor: Tensor) -> tuple[Any, Any]:
    """The Python device and value of a tensor on a custom device. One that C code wrapped has neither."""
    data = call(lib.PT_CustomTensorData, tensor._pointer, _RELEASE)
    return _held(data) if data else (None, None)


def _plain(state: State) -> State:
    child = state.child(device="", tapes=(), records=False)
    child.set_observers(None, ())
    return child


def _plain_state() -> Change:
    return Change(_plain)


_callback: Callable[[Callable[..., Any]], Callable[..., Any]] = ffi.def_extern(onerror=fail_callback)


@_callback
def device_copy_to(context: Any, tensor: Any, status: Any, device: Any) -> Any:
    with _plain_state():
        return _handed_over(_held(device).copy_to_device(_borrowed(tensor)))


@_callback
def device_copy_from(context: Any, tensor: Any, target: Any, status: Any, device: Any) -> Any:
    with _plain_state():
        owner, value = _contents(source := _borrowed(tensor))
        return _handed_over(convert(owner.copy_from_device(value), dtype=source.dtype))


@_callback
def device_execute(op: Any, count: Any, outputs: Any, status: Any, device: Any) -> None:
    with _plain_state():
        results = _held(device).execute(OpCall(op, count[0]))
        if not isinstance(results, list | tuple) or len(results) != count[0]:
            raise TypeError(f"execute must give a list or tuple of {count[0]} outputs, not {results!r}")
        for index, result in enumerate(results):
            outputs[index] = _handed_over(result)


@_callback
def device_pack(context: Any, tensors: Any, count: int, status: Any, device: Any) -> Any:
    with _plain_state():
        return _handed_over(_held(device).pack([_borrowed(tensors[index]) for index in range(count)]))


def _ask(method: str, data: Any) -> Any:
    device, value = _held(data)
    with _plain_state():
        return getattr(device, method)(value)


@_callback
def device_num_dims(data: Any, status: Any) -> int:
    return len(_ask("shape", data))


@_callback
def device_dim(data: Any, index: int, status: Any) -> int:
    size = _ask("shape", data)[index]
    if size is not None and not 0 <= operator.index(size) < 2**63:
        raise ValueError(f"a size cannot be {size}")
    return -1 if size is None else operator.index(size)


@_callback
def device_summarize(data: Any, status: Any) -> Any:
    summary = _ask("summarize", data)
    if summary is None:
        return ffi.NULL
    encoded = summary.encode(errors="replace")
    return lib.TF_NewBufferFromString(ffi.from_buffer(encoded), len(encoded))


_VERSION = lib.TFE_CUSTOM_DEVICE_VERSION
_CALLBACKS = ffi.new(
    "TFE_CustomDevice *",
    (_VERSION, lib.device_copy_to, lib.device_copy_from, lib.device_execute, _RELEASE, lib.device_pack),
)
_METHODS = ffi.new(
    "TFE_CustomDeviceTensorHandle *", (_VERSION, lib.device_num_dims, lib.device_dim, _RELEASE, lib.device_summarize)
)
