"""Watching tensors as they are made and closed."""

from __future__ import annotations

import collections
import contextlib
import contextvars
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from .._bridge import is_live
from .._core._blocks import Block, Change
from .._core._closings import start_watching, stop_watching, users_line
from .._core._state import State
from .._core._status import check_callable
from . import _generator_state  # noqa: F401 (what the library holds for good is there before any count of leaks)

if TYPE_CHECKING:
    from typing_extensions import Self

    from .._tensor import Tensor

__all__ = ["LeakTracker", "on_tensor_created", "track_leaks"]

_LEAST_SWEEP = 1024
_in_hook = contextvars.ContextVar("pytensor in a hook", default=False)


def on_tensor_created(hook: Callable[[Tensor], object], /) -> contextlib.AbstractContextManager[None]:
    """A ``with`` block that calls ``hook`` with each tensor made in it, but for those that a hook itself makes."""

    check_callable(hook, "a hook")
    return Change(functools.partial(_observed_by, hook))


def _observed_by(hook: Callable[[Tensor], object], state: State) -> State:
    def guarded(tensor: Tensor) -> None:
        if _in_hook.get():
            return
        token = _in_hook.set(True)
        try:
            hook(tensor)
        finally:
            _in_hook.reset(token)

    child = state.child()
    child.set_observers(state.scope, (*state.hooks, guarded))
    return child


class LeakTracker(Block):
    """Notes which line makes each tensor in its ``with`` block. Meanwhile a ClosedError says which line closed one."""

    def __init__(self) -> None:
        self._made_at: dict[int, str] = {}  # by handle, so that it keeps nothing alive
        self._sweep_at = _LEAST_SWEEP

    def _begin(self) -> Self:
        start_watching(self)
        return self

    def _applied_to(self, state: State) -> State:
        return _observed_by(self._note, state)

    def _end(self) -> None:
        stop_watching(self)

    def _note(self, tensor: Tensor) -> None:
        self._made_at[tensor._handle] = users_line()
        if len(self._made_at) > self._sweep_at:
            self._sweep()

    def _sweep(self) -> None:
        for handle in list(self._made_at):
            if not is_live(handle):
                self._made_at.pop(handle, None)
        self._sweep_at = max(_LEAST_SWEEP, 2 * len(self._made_at))

    def open_tensors(self) -> dict[str, int]:
        """How many of the block's tensors are open now, by the ``file:line`` that made them, the most first."""
        self._sweep()
        return dict(collections.Counter(list(self._made_at.values())).most_common())

    def __str__(self) -> str:
        lines = [f"{count} open, made at {place}" for place, count in self.open_tensors().items()]
        return "\n".join(lines) or "no tensors are open"


def track_leaks() -> LeakTracker:
    """A ``with`` block that can say which lines made the tensors that are still open."""
    return LeakTracker()
