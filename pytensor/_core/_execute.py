"""Runs ops: one C call each.

An operand is a tensor or a literal: an int, a float, or a tuple of ints. A literal takes the dtype that the op or the
operands beside it call for. The extension module tries the operands as they are, and else calls `_fallbacks.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .. import _bridge
from .._bridge import binary as binary
from .._bridge import execute as execute
from .._bridge import execute_many as execute_many
from .._bridge import unary as unary
from .._typing import TensorLike
from . import _handles
from ._op import Op
from ._overrides import overridable
from ._state import observed

if TYPE_CHECKING:
    from .._tensor import Tensor

SNAPSHOT = Op("Snapshot")


def call_for_tensor(function: Callable[..., Any], *arguments: object) -> Tensor:
    """``call`` for a C function that returns a new tensor handle."""
    return observed(_handles.call_for_tensor(function, *arguments))


def call_for_tensors(function: Callable[..., Any], count: int, arguments: Callable[[Any], Sequence[Any]]) -> list[Any]:
    """``call`` for a C function that puts new handles in an array, which ``arguments`` is given. NULL becomes None."""
    return [x if x is None else observed(x) for x in _handles.call_for_tensors(function, count, arguments)]


def snapshot(x: TensorLike) -> Tensor:
    """The current value as a new tensor, which later writes leave alone. Nothing is copied until one is made."""
    return unary(SNAPSHOT, x)


@overridable
def assign(target: Tensor, value: Tensor) -> None:
    """Writes ``value``, which has the target's dtype and broadcasts to its shape, in place."""
    _bridge.assign(target, value)
