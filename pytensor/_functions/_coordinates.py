"""Tensors of indices, to index other tensors with."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._core._dtypes import bool as boolean
from .._core._dtypes import int64
from .._exchange._conversion import asarray, convert
from .._native import lib
from .._typing import ShapeLike, TensorLike
from ._creation import ones
from ._gathering import as_indices
from ._rearranging import tril, triu
from ._shapes import as_ints

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["ravel_multi_index", "tril_indices", "triu_indices", "unravel_index"]


def _checked_shape(shape: ShapeLike) -> tuple[int, ...]:
    dims = as_ints(shape)
    if not dims or min(dims) < 1 or math.prod(dims) > lib.PT_MAX_ELEMENTS:
        raise ValueError(f"the shape must have an axis, and from 1 to 2**56 elements, but is {dims}")
    return dims


def _below(limit: int, indices: TensorLike) -> Tensor:
    checked = convert(as_indices(indices), dtype=int64)
    if (outside := checked[(checked < 0) | (checked >= limit)]).size:
        raise ValueError(f"index {outside[0].item()} is not in [0, {limit})")
    return checked


def unravel_index(indices: TensorLike, /, shape: ShapeLike) -> tuple[Tensor, ...]:
    """For each axis of ``shape``, the coordinates on it of these row-major positions."""
    dims = _checked_shape(shape)
    positions = _below(math.prod(dims), indices)
    return tuple(positions // math.prod(dims[axis + 1 :]) % size for axis, size in enumerate(dims))


def ravel_multi_index(coordinates: Sequence[TensorLike], /, shape: ShapeLike) -> Tensor:
    """The row-major positions in ``shape`` of coordinates, which are given axis by axis."""
    dims = _checked_shape(shape)
    if len(coordinates) != len(dims):
        raise ValueError(f"the shape {dims} needs {len(dims)} sets of coordinates, not {len(coordinates)}")
    positions = asarray(0)
    for size, indices in zip(dims, coordinates, strict=True):
        positions = positions * size + _below(size, indices)
    return positions


def tril_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Tensor, ...]:
    """The rows and the columns of what ``tril`` keeps of an ``n`` by ``m`` matrix, which is square by default."""
    return tril(ones((n, n if m is None else m), boolean), k).nonzero()


def triu_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Tensor, ...]:
    """The rows and the columns of what ``triu`` keeps of an ``n`` by ``m`` matrix, which is square by default."""
    return triu(ones((n, n if m is None else m), boolean), k).nonzero()
