"""Writes in place."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._core import _execute
from .._core._op import Op
from .._functions._operators import update_atomically
from .._functions._shapes import broadcast_to
from .._tensor import Tensor
from ._collectives import compact
from ._overrides import overrides
from ._tensor import DistTensor, piece_of, whole


def write(target: DistTensor, change: Callable[[Tensor], object]) -> None:
    """Lets ``change`` write to the whole tensor, and keeps this process's piece of the outcome."""

    def keep(changed: Tensor) -> None:
        _execute.assign(target._local, piece_of(changed, target._layout))

    if origin := target._origin:

        def through_view(base: Tensor) -> None:
            change(view := origin.view(base))
            keep(view)

        write(origin.base, through_view)
    elif target._layout.is_replicated:
        change(target._local)
    else:
        change(gathered := compact(whole(target)))
        keep(gathered)


@overrides(update_atomically)
def _update_atomically(op: Op, target: Tensor, other: Any) -> bool:
    """It would gather the target, where computing and then assigning works on the pieces."""
    return False


@overrides(_execute.assign)
def _assign(target: Tensor, value: Tensor) -> None:
    if not isinstance(target, DistTensor):
        _execute.assign(target, whole(value))
    elif target._origin:
        gathered = whole(value)
        write(target, lambda view: _execute.assign(view, gathered))
    else:
        value = value if value.shape == target.shape else broadcast_to(value, target.shape)
        _execute.assign(target._local, piece_of(value, target._layout))
