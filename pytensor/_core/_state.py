"""Where and how ops run in the current thread or task."""

from __future__ import annotations

import contextvars
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .. import _bridge
from .._native import ffi, lib
from ._handles import SafeContextHandle, SafeContextOptionsHandle, SafeHandle, SafeTapeHandle, address_of
from ._status import call_for_handle

if TYPE_CHECKING:
    from .._tensor import Tensor
    from ._blocks import Block
    from ._scope import Scope

_MODE_SETTINGS = ("context", "device", "tapes", "records", "executor", "cancellation")


class State(_bridge.StateBase):
    """The settings in force. Entering a block makes a changed copy of its ``parent``: see _blocks.py."""

    __slots__ = (
        "__weakref__",
        "_held_mode",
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
    mode: int  # the PT_Mode that says the above to the C library
    scope: Scope | None
    hooks: tuple[Callable[[Tensor], object], ...]
    observer: Callable[[Tensor], object] | None  # tells the scope and the hooks of each new tensor
    parent: State
    block: Block | None  # the one that made it, unless that was left out of turn
    token: contextvars.Token[State] | None  # while its block is open

    def __init__(self, context: SafeContextHandle) -> None:
        self.scope = None
        self.hooks, self.parent = (), self
        self.set_mode(context=context, device="", tapes=(), records=True, executor=None, cancellation=None)

    def set_mode(self, **changes: Any) -> None:
        """Changes the settings that the C library reads. A refusal leaves them as they were."""
        new = {name: changes[name] if name in changes else getattr(self, name) for name in _MODE_SETTINGS}
        tapes = [tape._pointer for tape in new["tapes"]]
        settings = new["context"]._pointer, new["device"].encode(), tapes, len(tapes), new["records"]
        held = call_for_handle(lib.PT_NewMode, lib.PT_DeleteMode, *settings)
        if new["executor"] or new["cancellation"]:
            schedule = [new[name]._pointer if new[name] else ffi.NULL for name in ("executor", "cancellation")]
            held = call_for_handle(lib.PT_NewScheduledMode, lib.PT_DeleteMode, held, *schedule)
        for name, value in changes.items():
            setattr(self, name, value)
        self.mode, self._held_mode = address_of(held), held

    def set_observers(self, scope: Scope | None, hooks: tuple[Callable[[Tensor], object], ...]) -> None:
        self.scope, self.hooks = scope, hooks
        observers = hooks if scope is None else (scope._add, *hooks)

        def tell_all(tensor: Tensor) -> None:
            for observer in observers:
                observer(tensor)

        self.observer = tell_all if len(observers) > 1 else observers[0] if observers else None

    @property
    def mode_pointer(self) -> Any:
        return self._held_mode

    def take_settings(self, other: State) -> None:
        for name in (*_MODE_SETTINGS, "mode", "_held_mode", "scope", "hooks", "observer"):
            setattr(self, name, getattr(other, name))

    def child(self, **mode_changes: Any) -> State:
        child = object.__new__(State)
        child.context, child.device, child.tapes, child.records = self.context, self.device, self.tapes, self.records
        child.executor, child.cancellation, child.hooks = self.executor, self.cancellation, self.hooks
        child.mode, child._held_mode = self.mode, self._held_mode
        child.scope, child.observer, child.parent = self.scope, self.observer, self
        if mode_changes:
            child.set_mode(**mode_changes)
        return child


default_state = State(SafeContextHandle._made_by(lib.TFE_NewContext, SafeContextOptionsHandle()._pointer))
state_variable = contextvars.ContextVar("pytensor", default=default_state)
current_state = state_variable.get
_bridge.register(state_variable=state_variable, current_state=current_state)


def observed(tensor: Tensor) -> Tensor:
    """Tells the scope and the hooks of a new tensor."""
    if (observer := current_state().observer) is not None:
        observer(tensor)
    return tensor
