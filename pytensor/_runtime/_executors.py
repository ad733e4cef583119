"""When ops run: executors, and cancelling what they have queued."""

from __future__ import annotations

import operator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from .._core._blocks import Block, Change
from .._core._handles import SafeHandle
from .._core._state import State
from .._core._status import call
from .._native import lib

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["CancellationManager", "Executor"]


class Setting(Block, SafeHandle):
    """A safe handle that applies to the ops in its ``with`` block, whose end closes it."""

    def _end(self) -> None:
        self.close()

    def use(self) -> AbstractContextManager[Self]:
        """A ``with`` block to which it applies, and which leaves it open."""
        return Change(self._applied_to, self)


class Executor(Setting):
    """Runs ops in order: on a thread of its own if it is ``asynchronous``, and otherwise at once.

    An op waits while ``limit`` kernels are queued; zero stands for the default. What is queued still runs after
    ``close()``.
    """

    _C_TYPE = "TFE_Executor *"
    _DELETE = lib.TFE_DeleteExecutor

    def __init__(self, *, asynchronous: bool = True, limit: int = 0) -> None:
        if operator.index(limit) < 0:
            raise ValueError(f"the limit of a queue cannot be {limit}")
        self._make(lib.TFE_NewExecutor, bool(asynchronous), False, limit)

    def _applied_to(self, state: State) -> State:
        return state.child(executor=self)

    @property
    def asynchronous(self) -> bool:
        """Whether it queues kernels."""
        return bool(lib.TFE_ExecutorIsAsync(self._pointer))

    def wait(self) -> None:
        """Waits for the ops queued so far, and raises the first failure since ``clear_error()``."""
        call(lib.TFE_ExecutorWaitForAllPendingNodes, self._pointer)

    def clear_error(self) -> None:
        """Forgets that failure. The results that depend on it go on raising it."""
        lib.TFE_ExecutorClearError(self._pointer)


class CancellationManager(Setting):
    """After ``cancel()``, the ops of its blocks that have not started fail with ``errors.CancelledError``."""

    _C_TYPE = "TFE_CancellationManager *"
    _DELETE = lib.TFE_DeleteCancellationManager

    def __init__(self) -> None:
        self._make(lib.TFE_NewCancellationManager)

    def _applied_to(self, state: State) -> State:
        return state.child(cancellation=self)

    def cancel(self) -> None:
        """Cancels it for good. Any thread may call this."""
        lib.TFE_CancellationManagerStartCancel(self._pointer)

    @property
    def cancelled(self) -> bool:
        """Whether ``cancel()`` has been called."""
        return bool(lib.TFE_CancellationManagerIsCancelled(self._pointer))
