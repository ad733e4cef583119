"""Products of factors with two dtypes, such as bfloat16 weights and float32 activations."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .._bridge import is_tensor
from .._core._dtypes import bfloat16, float16, float32
from .._core._execute import execute
from .._core._op import Op, cached_op
from .._exchange._conversion import astype

if TYPE_CHECKING:
    from .._tensor import Tensor

_NARROW = frozenset({float16, bfloat16, float32})


def is_narrow(x: Any) -> bool:
    """Whether this is a tensor of floats that float32 holds."""
    return is_tensor(x) and x.dtype in _NARROW


def are_mixed(x: Any, y: Any) -> bool:
    """Whether these are such tensors, of two dtypes."""
    return is_narrow(x) and is_narrow(y) and x.dtype is not y.dtype


def mixing(otherwise: Callable[..., Tensor], name: str, *, with_bias: bool = False) -> Callable[..., Tensor]:
    """An ``Op.adapt`` that gives mixed factors to the op ``name``, which widens them without a copy."""

    @functools.lru_cache(maxsize=1024)
    def mixed(op: Op) -> Op:
        return cached_op(name, **op.attrs)

    def adapt(op: Op, *operands: Any) -> Tensor:
        if len(operands) == 2 and are_mixed(*operands):
            return execute(mixed(op), *operands)
        if with_bias and all(map(is_narrow, operands)):
            x, weight, bias = operands
            return execute(mixed(op), x, weight, astype(bias, float32, copy=False))
        return otherwise(op, *operands)

    return adapt
