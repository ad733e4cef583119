"""Watching tensors as they are made and closed."""

from __future__ import annotations

import collections
import contextlib
import contextvars
import os
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from .._core._blocks import Change
from .._core._handles import close_watchers
from .._core._state import State
from .._core._status import check_callable, closed_at
from .._native import lib
from . import _generator_state  # noqa: F401 (what the library holds for good is there before any count of leaks)

if TYPE_CHECKING:
    from typing_extensions import Self

    from .._tensor import Tensor

__all__ = ["LeakTracker", "on_tensor_created", "track_leaks"]

_OUR_FILES = (os.path.dirname(os.path.dirname(__file__)) + os.sep, contextlib.__file__)
_LEAST_SWEEP = 1024
_CLOSINGS_KEPT = 100_000
_in_hook = contextvars.ContextVar("pytensor in a hook", default=False)


@contextlib.contextmanager
def on_tensor_created(hook: Callable[[Tensor], object], /) -> Iterator[None]:
    """A ``with`` block that calls ``hook`` with each tensor made in it, but for those that a hook itself makes."""

    def guarded(tensor: Tensor) -> None:
        if _in_hook.get():
            return
        token = _in_hook.set(True)
        try:
            hook(tensor)
        finally:
            _in_hook.reset(token)

    def observed(state: State) -> State:
        child = state.child()
        child.set_observers(state.scope, (*state.hooks, guarded))
        return child

    check_callable(hook, "a hook")
    with Change(observed):
        yield


def _users_line() -> str:
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(_OUR_FILES):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


def _note_closing(handle: int) -> None:
    if lib.is_live(handle):
        if len(closed_at) >= _CLOSINGS_KEPT:
            for oldest in list(closed_at)[: _CLOSINGS_KEPT // 2]:
                closed_at.pop(oldest, None)
        closed_at[handle] = _users_line()


class LeakTracker:
    """Notes which line makes each tensor in its ``with`` block. Meanwhile a ClosedError says which line closed one."""

    def __init__(self) -> None:
        self._made_at: dict[int, str] = {}  # by handle, so that it keeps nothing alive
        self._sweep_at = _LEAST_SWEEP
        self._blocks = contextlib.ExitStack()

    def __enter__(self) -> Self:
        self._blocks.enter_context(on_tensor_created(self._note))
        close_watchers.append(_note_closing)
        return self

    def __exit__(self, *exception: object) -> None:
        self._blocks.close()
        close_watchers.remove(_note_closing)
        if not close_watchers:
            closed_at.clear()

    def _note(self, tensor: Tensor) -> None:
        self._made_at[tensor._handle] = _users_line()
        if len(self._made_at) > self._sweep_at:
            self._sweep()

    def _sweep(self) -> None:
        for handle in list(self._made_at):
            if not lib.is_live(handle):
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
