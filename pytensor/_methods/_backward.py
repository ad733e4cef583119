"""Gradients that accumulate on tensors, as in Paddle and PyTorch."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import _bridge
from .._core import _execute, _op
from .._core._status import call
from .._exchange import _conversion
from .._native import ffi, lib
from .._typing import TensorLike

if TYPE_CHECKING:
    from .._tensor import Tensor


def get_stop_gradient(self: Tensor) -> bool:
    """Unless this is set, ``backward()`` and tapes follow the tensor."""
    return not self._is_followed


def set_stop_gradient(self: Tensor, stop: bool) -> None:
    call(lib.PT_SetStopGradient, self._pointer, bool(stop))


def get_requires_grad(self: Tensor) -> bool:
    """The opposite of ``stop_gradient``."""
    return not self.stop_gradient


def set_requires_grad(self: Tensor, required: bool) -> None:
    self.stop_gradient = not required


def get_grad(self: Tensor) -> Tensor | None:
    """What ``backward()`` has accumulated, or None. Writing to it changes the gradient."""
    return _bridge.grad_of(self)


def set_grad(self: Tensor, grad: TensorLike | None) -> None:
    value = None if grad is None else _conversion.asarray(grad, dtype=self.dtype)
    call(lib.PT_SetGrad, self._pointer, ffi.NULL if value is None else value._pointer)


def backward(
    self: Tensor, gradient: TensorLike | None = None, retain_graph: bool = False, create_graph: bool = False
) -> None:
    """Adds to the ``grad`` of each tensor that this one depends on and whose ``stop_gradient`` was turned off.

    ``gradient`` weights this tensor's elements, and defaults to ones. The pass frees the graph as it goes, unless
    ``retain_graph`` is set. With ``create_graph`` the gradients can be differentiated in turn.
    """
    weight = None if gradient is None else _conversion.asarray(gradient, dtype=self.dtype)
    _bridge.backward(self, weight, retain_graph, create_graph)


def clear_grad(self: Tensor) -> None:
    """Drops the accumulated gradient."""
    clear_grads([self])


def clear_grads(tensors: list[Any]) -> None:
    _bridge.clear_grads(tensors)


def is_leaf(self: Tensor) -> bool:
    """Whether no recorded op made it."""
    return bool(self._info().is_leaf)


def detach(self: Tensor) -> Tensor:
    """A view of the same elements, which no gradient follows. That of a variable is a read-only snapshot."""
    return _execute.unary(_op.cached_op("StopGradient", view=True), self)
