"""What the generated ``raw_ops`` run on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._core._dtypes import BY_NAME
from .._core._execute import execute_many
from .._core._op import Op, cached_op
from .._exchange._conversion import asarray, convert, python_dtype
from .._tensor import Tensor

# Of an input or output: its dtype or the attribute that gives it, and the attribute that gives a list's length.
Argument = tuple[str, str | None]


def _converted(arguments: Sequence[Argument], groups: list[list[Any]]) -> list[Tensor]:
    """Python values take the dtype that the op, or a tensor beside them, calls for."""
    dtypes = dict(BY_NAME)
    for (type_name, count), group in zip(arguments, groups, strict=True):
        group[:] = [x if python_dtype(x) else asarray(x) for x in group]
        given = [x.dtype for x in group if isinstance(x, Tensor) and type_name != count]
        if given and type_name not in BY_NAME:
            dtypes[type_name] = given[0]
    return [
        x if isinstance(x, Tensor) else convert(x, dtype=dtypes.get(type_name))
        for (type_name, _), group in zip(arguments, groups, strict=True)
        for x in group
    ]


def _length(count: Any) -> int:
    """Of an output that is a list, from its attribute: a number, or a list of dtypes."""
    return len(count) if isinstance(count, Sequence) else max(int(count), 0)


def run_raw(
    op_name: str,
    inputs: Sequence[Argument],
    outputs: Sequence[Argument],
    values: Sequence[Any],
    attrs: dict[str, Any],
    name: str | None,
) -> Any:
    groups = [list(value) if count else [value] for (_, count), value in zip(inputs, values, strict=True)]
    operands = [x for group in groups for x in group]
    if not all(isinstance(x, Tensor) for x in operands):
        operands = _converted(inputs, groups)
    listed = [(arg, len(group)) for arg, group in zip(inputs, groups, strict=True) if arg[1]]
    if len({count for (_, count), _ in listed}) > 1:  # the flat operands do not show where each list ends
        attrs = attrs | {count: length for (type_name, count), length in listed if count and count != type_name}
    try:
        op = cached_op(op_name, **attrs)
    except TypeError:  # an attribute is not hashable, or is wrong
        op = Op(op_name, **attrs)

    lengths = attrs | {count: len(group) for (_, count), group in zip(inputs, groups, strict=True) if count}
    counts = [_length(lengths[count]) if count else 1 for _, count in outputs]
    flat = execute_many(op, sum(counts), *operands)
    if name is not None:
        for index, tensor in enumerate(flat):
            tensor.name = f"{name}:{index}"
    remaining = iter(flat)
    results = [
        [next(remaining) for _ in range(length)] if count else next(remaining)
        for (_, count), length in zip(outputs, counts, strict=True)
    ]
    return None if not results else results[0] if len(results) == 1 else tuple(results)
