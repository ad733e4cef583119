"""What runs an op when the extension module cannot read one of its operands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .. import _bridge
from .._bridge import is_tensor
from .._core._execute import execute, execute_many
from .._core._op import Op
from .._core._overrides import overridable
from .._exchange._conversion import asarray
from ._promotion import to_floating

if TYPE_CHECKING:
    from .._tensor import Tensor


def _converted(operands: Sequence[Any]) -> list[Any]:
    """Makes tensors of the operands that the C call cannot read."""

    def is_readable(x: Any) -> bool:
        if type(x) is int or type(x) is tuple:
            return all(type(i) is int and -(2**63) <= i < 2**63 for i in (x if type(x) is tuple else (x,)))
        return type(x) is float or is_tensor(x)

    return [x if is_readable(x) else asarray(x) for x in operands]


def execute_converted(op: Op, *operands: Any) -> Tensor:
    return op.adapt(op, *operands) if op.adapt else execute(op, *_converted(operands))


execute_otherwise = overridable(execute_converted)


@overridable
def execute_many_otherwise(op: Op, result_count: int, *operands: Any) -> list[Tensor]:
    return execute_many(op, result_count, *_converted(operands))


def _unary_otherwise(op: Op, x: Any) -> Tensor:
    # A Python int becomes the default float, where an int64 tensor would become float64.
    return op.adapt(op, x) if op.adapt is to_floating else execute(op, asarray(x))


_bridge.register(
    execute_otherwise=execute_otherwise, unary_otherwise=_unary_otherwise, execute_many_otherwise=execute_many_otherwise
)
