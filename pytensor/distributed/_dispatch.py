"""Runs the ops that have a distributed operand."""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from typing import Any

from .._core._execute import execute, execute_many
from .._core._op import Op
from .._functions import _fallbacks
from .._tensor import Tensor
from ._composites import COMPOSITES, across_shards, dropout
from ._overrides import overrides
from ._placements import whole_layout
from ._plans import ShapeOf, common_mesh, plan_for
from ._tensor import DistTensor, Origin, whole, wrap
from ._writes import write

_ANY_FLOAT = 0.5  # no plan depends on a float's value


def _literal(x: Any) -> Any:
    """An int or a tuple of ints as the C call reads it, and None for anything else."""
    try:
        items = tuple(map(operator.index, x)) if type(x) is tuple else (x,) if type(x) is int else None
    except TypeError:
        return None
    if items is None or not all(-(2**63) <= item < 2**63 for item in items):
        return None
    return items if type(x) is tuple else x


@overrides(_fallbacks.execute_otherwise)
def _execute(op: Op, *operands: Any) -> Tensor:
    result = _run(op, operands)
    return _fallbacks.execute_converted(op, *operands) if result is None else result


def _run(op: Op, operands: Sequence[Any]) -> Tensor | None:
    """None, if some operands have yet to be converted."""
    described: list[Any] = []
    pieces, sums_wait = list(operands), True
    for position, x in enumerate(operands):
        if isinstance(x, DistTensor):
            pieces[position] = x._local
            described.append(x._layout)
            # Such pieces would not survive being converted.
            if x._layout.is_partial and (not x.dtype.is_inexact or "T" in op.attrs):
                sums_wait = False
        elif isinstance(x, Tensor):
            described.append(ShapeOf(x.shape))
        elif (literal := _ANY_FLOAT if type(x) is float else _literal(x)) is not None:
            described.append(literal)
        else:
            return None

    first = operands[0]
    if op.name in COMPOSITES and (composed := across_shards(op, first)) is not None:
        return composed
    if op.name == "Dropout" and isinstance(first, DistTensor):
        return dropout(op, *operands)
    plan = plan_for(op, sums_wait, *described)
    if plan is None:
        return _on_gathered(op, None, operands)[0]
    for position, move in plan.moves:
        pieces[position] = move(pieces[position])
    result = wrap(plan.kernel(*pieces) if plan.kernel else execute(op, *pieces), plan.result)
    if op.view and (plan.moves or first._origin):
        result._origin = Origin(first, functools.partial(_view, op, None, 0, operands[1:]))
    return result


@overrides(_fallbacks.execute_many_otherwise)
def _execute_many(op: Op, count: int, *operands: Any) -> list[Tensor]:
    if count == 1 and (result := _run(op, operands)) is not None:
        return [result]
    if op.in_place and isinstance(operands[0], DistTensor):
        rest = [_apart(x) for x in operands[1:]]
        write(operands[0], lambda target: execute_many(op, 0, target, *rest))
        return []
    return _on_gathered(op, count, operands)


def _apart(x: Any) -> Any:
    return x.full() if isinstance(x, DistTensor) else x


def _plainly(op: Op, count: int | None, operands: Sequence[Any]) -> list[Tensor]:
    return [execute(op, *operands)] if count is None else execute_many(op, count, *operands)


def _view(op: Op, count: int | None, index: int, rest: Sequence[Any], base: Tensor) -> Tensor:
    return _plainly(op, count, [base, *map(whole, rest)])[index]


def _on_gathered(op: Op, count: int | None, operands: Sequence[Any]) -> list[Tensor]:
    """Every process runs the whole op, and so holds the whole of each result."""
    gathered = list(map(whole, operands))
    if count == 0:
        return _plainly(op, count, gathered)
    mesh, first = common_mesh(op, [x._layout for x in operands if isinstance(x, DistTensor)]), operands[0]
    if op.name.startswith("Sample"):  # the processes' generators may differ
        mesh._members.agree(f"draw {op.name}")
        gathered[1] = mesh._members.share(gathered[1])[0]
    results = [wrap(y, whole_layout(mesh, y.shape)) for y in _plainly(op, count, gathered)]
    if op.view and isinstance(first, DistTensor) and (first._origin or not first._layout.is_replicated):
        for index, result in enumerate(results):
            result._origin = Origin(first, functools.partial(_view, op, count, index, operands[1:]))
    return list(results)
