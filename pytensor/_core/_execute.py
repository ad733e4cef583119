"""Runs ops: one C call each.

An operand is a tensor or a literal: an int, a float, or a tuple of ints. A literal takes the dtype that the op or the
operands beside it call for. The extension module tries the operands as they are, and comes here if it cannot read one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .. import _bridge, _tensor
from .._bridge import binary as binary
from .._bridge import execute as execute
from .._bridge import execute_many as execute_many
from .._bridge import unary as unary
from .._exchange import _conversion
from . import _handles, _promotion
from ._state import observed

if TYPE_CHECKING:
    from .._tensor import Tensor
    from ._op import Op

# Once it is imported, distributed/_dispatch.py. The C calls cannot read a DistTensor, so its ops are never tried.
distributed: Any = None


def call_for_tensor(function: Callable[..., Any], *arguments: object) -> Tensor:
    """``call`` for a C function that returns a new tensor handle."""
    return observed(_handles.call_for_tensor(function, *arguments))


def call_for_tensors(function: Callable[..., Any], count: int, arguments: Callable[[Any], Sequence[Any]]) -> list[Any]:
    """``call`` for a C function that puts new handles in an array, which ``arguments`` is given. NULL becomes None."""
    return [x if x is None else observed(x) for x in _handles.call_for_tensors(function, count, arguments)]


def _converted(operands: Sequence[Any]) -> list[Any]:
    """Makes tensors of the operands that the C call cannot read."""

    def is_readable(x: Any) -> bool:
        if type(x) is int or type(x) is tuple:
            return all(type(i) is int and -(2**63) <= i < 2**63 for i in (x if type(x) is tuple else (x,)))
        return type(x) is float or isinstance(x, _tensor.Tensor)

    return [x if is_readable(x) else _conversion.asarray(x) for x in operands]


def execute_otherwise(op: Op, *operands: Any) -> Tensor:
    if distributed and (result := distributed.run(op, operands)) is not None:
        return result  # type: ignore[no-any-return]
    return op.adapt(op, *operands) if op.adapt else execute(op, *_converted(operands))


def _unary_otherwise(op: Op, x: Any) -> Tensor:
    # A Python int becomes the default float, where an int64 tensor would become float64.
    return op.adapt(op, x) if op.adapt is _promotion.to_floating else execute(op, _conversion.asarray(x))


def _execute_many_otherwise(op: Op, result_count: int, *operands: Any) -> list[Tensor]:
    if distributed and distributed.involves(operands):
        return distributed.run_many(op, result_count, operands)  # type: ignore[no-any-return]
    return execute_many(op, result_count, *_converted(operands))


def assign(target: Tensor, value: Tensor) -> None:
    """Writes ``value``, which has the target's dtype and broadcasts to its shape, in place."""
    if target._is_proxy or value._is_proxy:
        return distributed.assign(target, value)  # type: ignore[no-any-return]
    _bridge.assign(target, value)


_bridge.register(
    execute_otherwise=execute_otherwise,
    unary_otherwise=_unary_otherwise,
    execute_many_otherwise=_execute_many_otherwise,
)
