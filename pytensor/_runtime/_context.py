"""Contexts: the devices, executors, caches and named variables that ops run with."""

from __future__ import annotations

import operator
from typing import Literal

from .._core._blocks import rebuild_on
from .._core._handles import SafeContextHandle, SafeContextOptionsHandle, SafeDeviceListHandle
from .._core._state import State, current_state, default_state
from .._core._status import call, text
from .._native import lib
from ._executors import Executor, Setting

__all__ = ["Context", "clear_caches", "current_context", "devices", "reset_default_context"]

Policy = Literal["explicit", "warn", "silent", "silent_for_int32"]

_POLICIES: dict[Policy, int] = {
    "explicit": lib.TFE_DEVICE_PLACEMENT_EXPLICIT,
    "warn": lib.TFE_DEVICE_PLACEMENT_WARN,
    "silent": lib.TFE_DEVICE_PLACEMENT_SILENT,
    "silent_for_int32": lib.TFE_DEVICE_PLACEMENT_SILENT_FOR_INT32,
}


class Context(Setting, SafeContextHandle):
    """Ops in its ``with`` block run in it, and the end of the block closes it. Its tensors stay valid.

    ``policy`` says what an op does with an input on another device. ``threads`` caps the threads of one op, and
    ``memory_limit`` the bytes of the tensors made in the context; zero means no cap.
    """

    def __init__(
        self,
        *,
        asynchronous: bool = False,
        cpu_devices: int = 1,
        policy: Policy = "silent",
        threads: int = 0,
        memory_limit: int = 0,
    ) -> None:
        if policy not in _POLICIES:
            raise ValueError(f"policy must be one of {', '.join(map(repr, _POLICIES))}, not {policy!r}")
        with SafeContextOptionsHandle() as handle:
            options = handle._pointer
            lib.TFE_ContextOptionsSetAsync(options, bool(asynchronous))
            lib.TFE_ContextOptionsSetDevicePlacementPolicy(options, _POLICIES[policy])
            call(lib.PT_ContextOptionsSetCounts, options, operator.index(cpu_devices), operator.index(threads))
            call(lib.PT_ContextOptionsSetMemoryLimit, options, operator.index(memory_limit))
            self._make(lib.TFE_NewContext, options)

    def _applied_to(self, state: State) -> State:
        return state.child(context=self, device="", executor=None)

    def close(self) -> None:
        """Frees the context. Its tensors and variables stay valid. Closing the default context resets it."""
        if self is default_state.context:
            reset_default_context()
        super().close()

    @property
    def policy(self) -> Policy:
        """What an op does with an input on another device."""
        code = lib.TFE_ContextGetDevicePlacementPolicy(self._pointer)
        return next(name for name, value in _POLICIES.items() if value == code)

    @property
    def executor(self) -> Executor:
        """The executor of this thread's ops, outside any ``with`` block of another."""
        return Executor._made_by(lib.TFE_ContextGetExecutorForThread, self._pointer)

    def wait(self) -> None:
        """Waits for the ops queued on its executor, and raises the first failure since the last wait."""
        call(lib.TFE_ContextAsyncWait, self._pointer)

    def devices(self) -> list[str]:
        """The full names of its devices."""
        with SafeDeviceListHandle._made_by(lib.TFE_ContextListDevices, self._pointer) as listing:
            count = lib.TF_DeviceListCount(listing._pointer)
            return [text(call(lib.TF_DeviceListName, listing._pointer, index)) for index in range(count)]

    def clear_caches(self) -> None:
        """Empties its cache of scalars, and restarts its seeded random ops."""
        lib.TFE_ContextClearCaches(self._pointer)


def current_context() -> Context:
    """The context in which this thread or task runs its ops."""
    return current_state().context  # type: ignore[return-value]


def reset_default_context(context: Context | None = None) -> None:
    """Makes ``context``, or else a new one, the default for every thread. Existing tensors stay valid."""
    if not isinstance(context, Context | None):
        raise TypeError(f"the default context must be a Context, not {context!r}")
    default_state.take_settings(default_state.child(context=Context() if context is None else context))
    rebuild_on(default_state)


def devices() -> list[str]:
    """The full names of the current context's devices."""
    return current_context().devices()


def clear_caches() -> None:
    """Empties the current context's cache of scalars."""
    current_context().clear_caches()


reset_default_context()
