"""``with`` blocks that change the state.

Generators let blocks end out of turn, or in another thread or task. Such a block is taken out of the states that were
built on it, in place, since only their own thread or task could replace them.
"""

from __future__ import annotations

import contextlib
import sys
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .. import _bridge
from ..errors import Error
from ._state import State, current_state, default_state, state_variable

# The states of the open blocks, in the order of entry.
_open: dict[State, None] = {}
_bridge.register(open_states=_open)
# Those of blocks that ended out of turn. One may still be current somewhere, and so it mirrors its parent.
_abandoned: weakref.WeakSet[State] = weakref.WeakSet()


class Block(_bridge.BlockBase):
    """Applies to what runs in its ``with`` block. It may be open several times at once.

    Its base enters and leaves it, where no interrupt can come between. A subclass adds to that through ``_begin``,
    which runs first and gives the target of ``as``, and ``_end``, which runs last.
    """

    __slots__ = ()

    if sys.version_info >= (3, 14) and not TYPE_CHECKING:

        def __enter__(self) -> Any:
            """After calling C code, this Python runs signal handlers before ``with`` has taken hold. Not so here."""
            [target] = map(_bridge.BlockBase.__enter__, [self])
            return target

    def _applied_to(self, state: State) -> State:
        """A new child of ``state``. It is asked again if an enclosing block ends first."""
        raise NotImplementedError

    def _leave_out_of_turn(self) -> None:
        """For a block whose state is not the current one, or is so only by inheritance."""
        state = _standing(current_state())
        if state.block is self and state in _open:  # what lies above it has ended already
            # This task may have inherited the state from the one that entered the block, or have spent the token.
            with contextlib.suppress(ValueError, RuntimeError):
                state_variable.reset(state.token)  # type: ignore[arg-type]
                state.token = None
                if _open.pop(state, False) is None:
                    return
        own = [state for state in reversed(list(_open)) if state.block is self]
        preferred = [state for state in _lineage(current_state()) if state in own] + own
        # Another thread may be leaving the same block, and whichever removes a state has it.
        left = next((state for state in preferred if _open.pop(state, False) is None), None)
        if left is None:
            return
        left.block = left.token = None
        _abandoned.add(left)
        rebuild_on(left)


class Change(Block, contextlib.ContextDecorator):
    """A ``with`` block whose state is made by a function of the enclosing one."""

    def __init__(self, apply: Callable[[State], State], target: object = None) -> None:
        self._apply, self._target = apply, target

    if TYPE_CHECKING:

        def __enter__(self) -> Any: ...

    def _begin(self) -> Any:
        return self._target

    def _applied_to(self, state: State) -> State:
        return self._apply(state)

    def _recreate_cm(self) -> Change:
        return Change(self._apply)


def _standing(state: State) -> State:
    while state.block is None and state is not default_state:
        state = state.parent
    return state


def _lineage(state: State) -> list[State]:
    states = [state]
    while states[-1] is not default_state:
        states.append(states[-1].parent)
    return states


def rebuild_on(changed: State) -> None:
    """Brings the states that descend from this one up to date, the outermost first."""
    lineages = [lineage for lineage in map(_lineage, [*_open, *_abandoned]) if changed in lineage]
    for state, *_ in sorted(lineages, key=len):
        state.parent = parent = _standing(state.parent)
        # A block that cannot apply any more, as when its device has gone, stays as it was.
        with contextlib.suppress(Error):
            state.take_settings(parent if state.block is None else state.block._applied_to(parent))
