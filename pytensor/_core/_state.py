"""Where and how ops run in the current thread or task."""

from __future__ import annotations

import contextvars
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .. import _bridge
from .._native import ffi, lib
from ._handles import SafeContextHandle, SafeContextOptionsHandle, SafeHandle, SafeTapeHandle

if TYPE_CHECKING:
    from .._tensor import Tensor
    from ._blocks import Block
    from ._scope import Scope

_MODE_SETTINGS = ("context", "device", "tapes", "records", "executor", "cancellation")


class State(_bridge.StateBase):
    """The settings in force. Entering a block makes a changed copy of its ``parent``: see _blocks.py."""

    __slots__ = (
        "__weakref__",
        "cancellation",
        "context",
        "device",
        "executor",
        "hooks",
        "parent",
        "records",
        "scope",
        "tapes",
    )

    context: SafeContextHandle
    device: str
    tapes: tuple[SafeTapeHandle, ...]
    records: bool
    executor: SafeHandle | None  # None leaves it to the context
    cancellation: SafeHandle | None
    scope: Scope | None
    hooks: tuple[Callable[[Tensor], object], ...]
    observer: Callable[[Tensor], object] | None  # tells the scope and the hooks of each new tensor
    parent: State
    block: Block | None  # the one that made it, unless that was left out of turn
    token: contextvars.Token[State] | None  # while its block is open

    def __init__(self, context: SafeContextHandle) -> None:
        self.scope = None
        self.hooks, self.parent = (), self
        self.context, self.device, self.tapes, self.records = context, "", (), True
        self.executor = self.cancellation = None
        self._renew_mode()

    def _renew_mode(self) -> None:
        self._held_mode = _bridge.new_mode(
            self.context._address,
            self.device,
            [tape._address for tape in self.tapes],
            self.records,
            self.executor._address if self.executor else 0,
            self.cancellation._address if self.cancellation else 0,
        )

    def set_observers(self, scope: Scope | None, hooks: tuple[Callable[[Tensor], object], ...]) -> None:
        self.scope, self.hooks = scope, hooks
        observers = hooks if scope is None else (scope._add, *hooks)

        def tell_all(tensor: Tensor) -> None:
            for observer in observers:
                observer(tensor)

        self.observer = tell_all if len(observers) > 1 else observers[0] if observers else None

    @property
    def mode_pointer(self) -> Any:
        return ffi.cast("PT_Mode *", self.mode)

    def take_settings(self, other: State) -> None:
        for name in (*_MODE_SETTINGS, "_held_mode", "scope", "hooks", "observer"):
            setattr(self, name, getattr(other, name))

    def child(self, **mode_changes: Any) -> State:
        child = object.__new__(State)
        child.context, child.device, child.tapes, child.records = self.context, self.device, self.tapes, self.records
        child.executor, child.cancellation, child.hooks = self.executor, self.cancellation, self.hooks
        child.scope, child.observer, child.parent = self.scope, self.observer, self
        if mode_changes:
            for name, value in mode_changes.items():
                setattr(child, name, value)
            child._renew_mode()
        else:
            child._held_mode = self._held_mode
        return child


default_state = State(SafeContextHandle._made_by(lib.TFE_NewContext, SafeContextOptionsHandle()._pointer))
state_variable = contextvars.ContextVar("pytensor", default=default_state)
current_state = state_variable.get
_bridge.register(state_variable=state_variable, current_state=current_state, default_state=default_state)


def observed(tensor: Tensor) -> Tensor:
    """Tells the scope and the hooks of a new tensor."""
    if (observer := current_state().observer) is not None:
        observer(tensor)
    return tensor
