"""Batched tensors. Each stands for any one row of a stack, and ops on it run for all the rows at once."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, NamedTuple

from .._native import ffi, lib
from ._execute import call_for_tensor
from ._state import current_state
from ._status import call

if TYPE_CHECKING:
    from .._tensor import Tensor

_levels = itertools.count(1)


class Batch(NamedTuple):
    """A batch that begins within another has a higher level. Level zero is no batch."""

    level: int
    size: int

    def enter(self, stack: Tensor) -> Tensor:
        return call_for_tensor(lib.PT_EnterBatch, current_state().mode_pointer, stack._pointer, self.level)

    def leave(self, tensor: Tensor) -> Tensor:
        """The stack. A tensor that is the same for every example is repeated."""
        return call_for_tensor(lib.PT_LeaveBatch, current_state().mode_pointer, tensor._pointer, self.level, self.size)

    def includes(self, tensor: Tensor) -> bool:
        return innermost_batch(tensor).level == self.level


def new_batch(size: int) -> Batch:
    return Batch(next(_levels), size)


def innermost_batch(tensor: Tensor) -> Batch:
    size = ffi.new("int64_t *")
    return Batch(call(lib.PT_BatchLevel, tensor._pointer, size), size[0])
