"""Scopes, which close the tensors made in them."""

from __future__ import annotations

import contextvars
from typing import TYPE_CHECKING, Any, TypeVar

from .. import _bridge
from . import _closings
from ._blocks import Block
from ._handles import SafeEagerTensorHandle
from ._nest import flatten
from ._state import State, current_state

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["Scope", "scope"]

Kept = TypeVar("Kept")

_LEAST_SWEEP = 1024
# A token resets only in the thread or task that made it, which tells a scope's own from those that it spawns.
_probe: contextvars.ContextVar[None] = contextvars.ContextVar("pytensor scope owner")


class Scope(Block):
    """Closes each tensor that this thread or task makes in the ``with`` block, except those given to ``keep``."""

    def __init__(self) -> None:
        # Handles rather than objects: they keep nothing alive, and deleting a stale one does nothing.
        self._handles: set[int] = set()
        self._sweep_at = _LEAST_SWEEP
        self._token: contextvars.Token[None] | None = None
        self._enclosing: Scope | None = None

    def _begin(self) -> Self:
        if self._token is not None:
            raise RuntimeError("this scope is already open")
        self._token = _probe.set(None)
        return self

    def _applied_to(self, state: State) -> State:
        child, self._enclosing = state.child(), state.scope
        child.set_observers(self, state.hooks)
        return child

    def _end(self) -> None:
        self._token = self._enclosing = None
        if _closings.watchers:
            for handle in list(self._handles):
                _closings.note_closing(handle)
        while self._handles:
            _bridge.delete_tensor(self._handles.pop())

    def _add(self, tensor: SafeEagerTensorHandle) -> None:
        try:
            _probe.reset(self._token)  # type: ignore[arg-type]
        except (ValueError, RuntimeError, TypeError):
            return
        self._token = _probe.set(None)
        self._handles.add(tensor._handle)
        if len(self._handles) > self._sweep_at:
            self._handles = set(filter(_bridge.is_live, list(self._handles)))
            self._sweep_at = max(_LEAST_SWEEP, 2 * len(self._handles))

    def keep(self, value: Kept) -> Kept:
        """Hands a tensor, or each one in nested lists, tuples and dicts, to the enclosing scope, and returns it."""
        for tensor in _tensors_in(value):
            if tensor._handle in self._handles:
                self._handles.discard(tensor._handle)
                if self._enclosing is not None:
                    self._enclosing._add(tensor)
        return value


def _tensors_in(value: Any) -> list[SafeEagerTensorHandle]:
    return [leaf for leaf in flatten(value) if isinstance(leaf, SafeEagerTensorHandle)]


def scope() -> Scope:
    """A ``with`` block that closes each tensor made inside it, except those given to its ``keep``."""
    return Scope()


def unscoped(value: Kept) -> Kept:
    """Takes new tensors out of the current scope, for state that must outlive it."""
    owner = current_state().scope
    if owner is not None:
        owner._handles.difference_update(tensor._handle for tensor in _tensors_in(value))
    return value
