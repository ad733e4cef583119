"""``vmap``."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from typing import Any

from .._core._batches import Batch, new_batch
from .._core._execute import snapshot
from .._core._nest import flatten, rebuild
from .._core._status import check_callable
from .._functions._shapes import moveaxis
from .._tensor import Tensor
from ._arguments import as_tensor, is_integer

__all__ = ["vmap"]


def _axis_of_each_leaf(axes: Any, structure: Any, name: str) -> list[int | None]:
    """An axis that stands in the place of a container goes for all that it holds."""
    if axes is None or is_integer(axes):
        return [axes] * len(flatten(structure))
    if isinstance(axes, Mapping) and isinstance(structure, Mapping) and axes.keys() == structure.keys():
        pairs = [(axes[key], part) for key, part in structure.items()]
    elif isinstance(axes, list | tuple) and isinstance(structure, list | tuple) and len(axes) == len(structure):
        pairs = list(zip(axes, structure, strict=True))
    else:
        raise ValueError(f"{name} has {axes!r} in the place of {_described(structure)}")
    return [axis for inner, part in pairs for axis in _axis_of_each_leaf(inner, part, name)]


def _described(structure: Any) -> str:
    if isinstance(structure, Mapping):
        return f"a mapping with the keys {list(structure)}"
    return f"a sequence of length {len(structure)}" if isinstance(structure, list | tuple) else "one value"


def _stack_of(argument: Any, axis: int) -> Tensor:
    x = as_tensor(argument, "an argument that in_axes maps over")
    if not -x.ndim <= axis < x.ndim:
        raise ValueError(f"in_axes has {axis} for an argument of shape {x.shape}; None leaves an argument whole")
    return moveaxis(snapshot(x), axis, 0) if axis else x


def _common_size(stacks: list[Tensor], axis_size: int | None) -> int:
    sizes = [stack.shape[0] for stack in stacks]
    if axis_size is not None and any(size != axis_size for size in sizes):
        raise ValueError(f"axis_size is {axis_size}, but the axes that in_axes names have the sizes {sizes}")
    if len(set(sizes)) > 1:
        raise ValueError(f"the axes that in_axes names must have one size, and not {sizes}")
    if axis_size is None and not sizes:
        raise ValueError("in_axes maps over no argument, so vmap needs axis_size")
    return sizes[0] if axis_size is None else axis_size


def _gathered(batch: Batch, result: Any, axis: int | None) -> Any:
    if axis is None and isinstance(result, Tensor) and batch.includes(result):
        raise ValueError("out_axes has None for a result that depends on a mapped argument")
    if axis is None or result is None:
        return result
    stack = batch.leave(as_tensor(result, "a result of the function that vmap maps"))
    if not -stack.ndim <= axis < stack.ndim:
        raise ValueError(f"out_axes has {axis} for a result of shape {stack.shape[1:]}")
    return snapshot(moveaxis(stack, 0, axis) if axis else stack)


def vmap(
    fun: Callable[..., Any], in_axes: Any = 0, out_axes: Any = 0, *, axis_size: int | None = None
) -> Callable[..., Any]:
    """Makes a function that applies ``fun`` to each example of a batch. The body runs once, for all of them.

    ``in_axes`` gives the axis of the examples in each positional argument, or None for one that they share. It is one
    axis, or containers of them like the arguments'. Keyword arguments are mapped over their first axis. ``out_axes``
    likewise says where the axis goes in each result.

    >>> pt.vmap(pt.vecdot, in_axes=(0, None))(pt.asarray([[1, 2], [3, 4]]), pt.asarray([1, 10])).tolist()
    [21, 43]
    """
    check_callable(fun, "what vmap maps")
    for name, axes in (("in_axes", in_axes), ("out_axes", out_axes)):
        if not all(axis is None or is_integer(axis) for axis in flatten(axes)):
            raise TypeError(f"{name} must be an int or None, or lists, tuples and dicts of them, not {axes!r}")
    if axis_size is not None and not (is_integer(axis_size) and axis_size >= 0):
        raise ValueError(f"axis_size must be an int that is not negative, not {axis_size!r}")

    @functools.wraps(fun, updated=())
    def mapped(*args: Any, **kwargs: Any) -> Any:
        leaves = flatten((args, kwargs))
        axes = _axis_of_each_leaf((in_axes, 0), (args, kwargs), "in_axes")
        stacks = {
            i: _stack_of(leaves[i], axis) for i, axis in enumerate(axes) if axis is not None and leaves[i] is not None
        }
        batch = new_batch(_common_size(list(stacks.values()), axis_size))
        examples = (batch.enter(stacks[i]) if i in stacks else leaf for i, leaf in enumerate(leaves))
        positional, keywords = rebuild((args, kwargs), examples)
        results = fun(*positional, **keywords)
        pairs = zip(flatten(results), _axis_of_each_leaf(out_axes, results, "out_axes"), strict=True)
        return rebuild(results, (_gathered(batch, result, axis) for result, axis in pairs))

    return mapped
