"""Products, and the forms of ``diagonal``, ``trace`` and ``outer`` that the Array API gives this namespace."""

from __future__ import annotations

import operator

from .._exchange._conversion import asarray
from .._functions import _products
from .._functions._creation import eye
from .._functions._products import cross
from .._functions._promotion import as_tensors
from .._functions._shapes import broadcast_to
from .._tensor import Tensor
from .._typing import DTypeLike, TensorLike
from ..errors import InvalidArgumentError
from ._solvers import inv

__all__ = ["cross", "diagonal", "matrix_power", "outer", "trace"]


def diagonal(x: TensorLike, /, *, offset: int = 0) -> Tensor:
    """A view of a diagonal of each matrix. A positive ``offset`` is above the main one."""
    return _products.diagonal(x, offset, -2, -1)


def trace(x: TensorLike, /, *, offset: int = 0, dtype: DTypeLike = None) -> Tensor:
    """The sum of a diagonal of each matrix, with the dtype that ``sum`` would give."""
    return _products.trace(x, offset, -2, -1, dtype)


def outer(x1: TensorLike, x2: TensorLike, /) -> Tensor:
    """The outer product of two vectors."""
    x1, x2 = as_tensors(x1, x2)
    if x1.ndim != 1 or x2.ndim != 1:
        raise InvalidArgumentError(f"outer: x1 and x2 must be vectors, but have the shapes {x1.shape} and {x2.shape}")
    return x1[:, None] * x2  # type: ignore[no-any-return]


def matrix_power(x: TensorLike, n: int, /) -> Tensor:
    """Each square matrix to an integer power, by repeated squaring. A negative power inverts it first."""
    base, n = asarray(x), operator.index(n)
    shape = base.shape
    if len(shape) < 2 or shape[-1] != shape[-2]:
        raise InvalidArgumentError(f"matrix_power: x must hold square matrices, but has shape {shape}")
    if n == 0:
        return broadcast_to(eye(shape[-1], dtype=base.dtype, device=base.device), shape).copy()
    if n == 1:
        return base.copy()
    result = base = inv(base) if n < 0 else base
    for bit in f"{abs(n):b}"[1:]:
        result = result @ result @ base if bit == "1" else result @ result
    return result
