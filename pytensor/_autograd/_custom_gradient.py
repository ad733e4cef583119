"""Functions that say how they are differentiated."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from .. import _bridge
from .._core._batches import Batch, innermost_batch
from .._core._blocks import Change
from .._core._execute import snapshot
from .._core._nest import flatten, flatten_like, rebuild
from .._core._overrides import overridable
from .._core._state import State
from .._core._status import check_callable
from .._exchange._conversion import asarray
from .._methods._hooks import GradientFunction, keep_with
from .._tensor import Tensor
from ._tape import no_grad

__all__ = ["custom_gradient"]


def _has_gradient(value: Any) -> bool:
    return isinstance(value, Tensor) and value.dtype.is_inexact


def _unobserved(state: State) -> State:
    child = state.child()
    child.set_observers(None, ())
    return child


def _gradients_by_leaf(name: str, arguments: tuple[Any, ...], returned: Any) -> list[Any]:
    """Matches what the gradient function returned with the leaves of the arguments, or of the first few."""
    nested = isinstance(arguments[0], list | tuple)
    if not isinstance(returned, list | tuple) or (nested and len(arguments) == 1):
        returned = [returned]
    if len(returned) > len(arguments) or any(map(_has_gradient, flatten(arguments[len(returned) :]))):
        raise ValueError(f"{name} takes {len(arguments)} positional arguments, but its gradient gave {len(returned)}")
    return flatten_like(arguments, [*returned, *[None] * (len(arguments) - len(returned))])


def _record_stacks(
    batch: Batch, inputs: list[Tensor], outputs: list[Tensor], apply: Callable[[list[Any]], list[Any]]
) -> list[Tensor]:
    """The same for a pass outside a vmap, which follows the stacks of all its examples."""
    mapped = list(map(batch.includes, inputs))

    def apply_to_stacks(grads: list[Any]) -> list[Any]:
        if any(innermost_batch(grad).level > batch.level for grad in grads):
            raise NotImplementedError("a batched backward pass cannot go through a custom gradient within vmap")
        stacks = [x if x is None else batch.leave(x) for x in apply(list(map(batch.enter, grads)))]
        return [x if x is None or is_mapped else x.sum(axis=0) for x, is_mapped in zip(stacks, mapped, strict=True)]

    whole = [batch.leave(x) if is_mapped else x for x, is_mapped in zip(inputs, mapped, strict=True)]
    stacks = record(whole, list(map(batch.leave, outputs)), apply_to_stacks)
    with no_grad():
        return list(map(batch.enter, stacks))


@overridable
def record(inputs: list[Tensor], outputs: list[Tensor], apply: Callable[[list[Any]], list[Any]]) -> list[Tensor]:
    """The outputs, which were computed from the inputs, as tensors that ``apply`` differentiates."""
    batch = max(map(innermost_batch, inputs + outputs), default=None)
    if batch and batch.level:
        _bridge.custom_gradient(inputs, outputs, GradientFunction(apply))  # for its check that the inputs suffice
        outputs = _record_stacks(batch, inputs, outputs, apply)
    function = GradientFunction(apply)
    results = _bridge.custom_gradient(inputs, outputs, function)
    for tensor in results:
        keep_with(tensor, function)
    return results


def custom_gradient(function: Callable[..., tuple[Any, Callable[..., Any]]]) -> Callable[..., Any]:
    """Decorates a function that returns its result and a gradient function. The decorated one returns the result.

    The gradient function takes a gradient for each tensor of the result, and returns one, or None, for each positional
    argument. Arguments and results may be nested. Whatever needs a gradient must be a positional argument.
    """

    check_callable(function, "what custom_gradient decorates")

    @functools.wraps(function)
    def decorated(*args: Any, **kwargs: Any) -> Any:
        # The gradient function keeps the arguments and the intermediates, so these are safe from scopes and writes.
        with Change(_unobserved):
            leaves = [snapshot(x) if isinstance(x, Tensor) else x for x in flatten(args)]
            arguments = rebuild(args, iter(leaves))
            inputs = list(filter(_has_gradient, leaves))
            # The function may write to what it is given, which makes that a new value.
            pair = function(*rebuild(args, (snapshot(x) if _has_gradient(x) else x for x in leaves)), **kwargs)
            if not isinstance(pair, tuple) or len(pair) != 2 or not callable(pair[1]):
                raise TypeError(f"{name} must return its result and a gradient function")
            (result, gradient), outputs = pair, [asarray(y) for y in flatten(pair[0])]

        def apply(grads: list[Any]) -> list[Any]:
            pairs = zip(_gradients_by_leaf(name, arguments, gradient(*grads)), leaves, strict=True)
            return [
                grad if grad is None or isinstance(grad, Tensor) else asarray(grad, dtype=x.dtype)
                for grad, x in pairs
                if _has_gradient(x)
            ]

        return rebuild(result, iter(record(inputs, outputs, apply)))

    name = getattr(function, "__name__", "the function")
    return decorated
