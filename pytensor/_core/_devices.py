"""Choosing the device on which ops run, and moving tensors between devices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._native import ffi, lib
from . import _execute, _op
from ._blocks import Change
from ._state import State, current_state
from ._status import call, text

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["device"]

_FIRST_CPU = "/job:localhost/replica:0/task:0/device:CPU:0"


def device(name: str | None) -> Change:
    """A ``with`` block whose ops run, and whose tensors are made, on the named device.

    A name is TensorFlow's, from ``"CPU:1"`` to the full one, or Paddle's, such as ``"cpu"``. The empty name places each
    op with its first input, as outside any block. None changes nothing.
    """
    if not isinstance(name, str | None):
        raise TypeError(f"a device is named by a string, not by {name!r}")
    if name and "\0" in name:
        raise ValueError(f"there is no device {name!r}")
    return Change(State.child if name is None else lambda state: state.child(device=name))


def current_device() -> str:
    """The name of the device on which an op with no tensor among its operands runs."""
    return current_state().device or _FIRST_CPU


def to_device(self: Tensor, name: str, /, *, stream: None = None) -> Tensor:
    """A copy on the named device, which gradients flow through. On its own device, the two share memory."""
    if stream is not None:
        raise ValueError(f"devices have no streams, so stream must be None, not {stream!r}")
    with device(name):
        return _execute.unary(_op.cached_op("DeviceCopy"), self)


def backing_device(self: Tensor) -> str:
    """The full name of the device whose memory holds it. ``device`` is where its op ran."""
    return text(call(lib.TFE_TensorHandleBackingDeviceName, self._pointer))


def short_name(tensor: Tensor) -> str:
    return tensor.device.rpartition("device:")[2]


def summary(tensor: Tensor) -> str | None:
    """What to print in place of the elements of a tensor that is packed, or that its custom device describes."""
    if is_packed(tensor):
        return "<packed>"
    buffer = ffi.gc(call(lib.PT_TensorHandleSummary, tensor._pointer), lib.TF_DeleteBuffer)
    return str(ffi.buffer(buffer.data, buffer.length), errors="replace") if buffer else None


def is_packed(self: Tensor) -> bool:
    """Whether it came from ``packed``."""
    return self.device.endswith("device:COMPOSITE:0")
