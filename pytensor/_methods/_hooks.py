"""Hooks: functions that see, and may replace, a tensor's gradient."""

from __future__ import annotations

import functools
import gc
import weakref
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .. import _bridge
from .._core._blocks import Change
from .._core._status import call, check_callable
from .._exchange import _conversion
from .._native import lib

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["HookHandle"]


class GradientFunction(_bridge.GradientFunctionBase):
    """What a pass calls for a hook or a custom gradient: see bindings/python/callbacks.c.

    Its ops are recorded only if the pass's own are.
    """

    def __init__(self, apply: Callable[[list[Any]], list[Any]]) -> None:
        self.apply = apply  # None once the library has no more use for it
        if _bridge.collect_chains not in gc.callbacks:
            gc.callbacks.append(_bridge.collect_chains)

    def __call__(self, grads: list[Any], recorded: bool) -> list[Any]:
        if recorded:
            return self.apply(grads)
        with Change(lambda state: state.child(records=False)):
            return self.apply(grads)


def keep_with(tensor: Tensor, holder: object) -> None:
    """Makes the tensor hold a gradient function, so that the collector can free one that refers back to it."""
    vars(tensor).setdefault("_hooks", set()).add(holder)


def _apply(hooks: Sequence[Callable[[Tensor], Any]], grads: list[Any]) -> list[Any]:
    """``hooks`` holds one hook, or none once that has been removed."""
    for hook in hooks:
        if (result := hook(grads[0])) is not None:
            return [_conversion.asarray(result, dtype=grads[0].dtype)]
    return [None]


class HookHandle:
    """What ``Tensor.register_hook`` returns. As a ``with`` block, it removes the hook at the end."""

    def __init__(self, tensor: Tensor, hook: Callable[[Tensor], Any]) -> None:
        check_callable(hook, "a hook")
        # The tensor keeps the hook. The graph, which a leaf never leaves, keeps only a result's.
        self._hook: list[Callable[[Tensor], Any]] = [hook]
        self._tensor = weakref.ref(tensor)
        if tensor.is_leaf:
            find = weakref.ref(self)
            self._function = GradientFunction(lambda grads: _apply(getattr(find(), "_hook", ()), grads))
        else:
            self._function = GradientFunction(functools.partial(_apply, self._hook))
        self._number = _bridge.add_hook(tensor, self._function)
        keep_with(tensor, self)

    def remove(self) -> None:
        """Stops the hook from running. Removing it again does nothing."""
        self._hook.clear()
        tensor = self._tensor()
        if tensor is not None and not tensor.closed:
            vars(tensor).get("_hooks", set()).discard(self)
            call(lib.PT_RemoveGradientHook, tensor._pointer, self._number)

    def __enter__(self) -> None:
        return None

    def __exit__(self, *exception: object) -> None:
        self.remove()


def register_hook(self: Tensor, hook: Callable[[Tensor], Any]) -> HookHandle:
    """Calls ``hook(gradient)`` in each pass, once this tensor's gradient is complete. What it returns, unless that is
    None, replaces the gradient.
    """
    return HookHandle(self, hook)
