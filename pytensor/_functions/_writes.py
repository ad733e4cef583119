"""Functions that write into a tensor that they are given."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._bridge import is_tensor
from .._core._dtypes import int64
from .._exchange._conversion import convert
from .._typing import TensorLike
from ._creation import arange
from ._gathering import as_indices
from ._shapes import normalized_axis

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["fill_diagonal", "put_along_axis"]


def _check_target(x: object) -> None:
    if not is_tensor(x):
        raise TypeError(f"x is written in place, so it must be a tensor, not {type(x).__name__}")


def put_along_axis(x: Tensor, indices: TensorLike, values: TensorLike, /, axis: int | None) -> None:
    """Writes ``values``, which are broadcast, to the elements that ``take_along_axis`` would read.

    >>> x = pt.zeros((2, 2), pt.int64)
    >>> pt.put_along_axis(x, [[1], [0]], 7, axis=1)
    >>> x.tolist()
    [[0, 7], [7, 0]]
    """
    _check_target(x)
    if axis is None:
        flat = x.flatten()
        put_along_axis(flat, indices, values, 0)
        x[...] = flat.reshape(x.shape)
        return
    axis, indices = normalized_axis(axis, x.ndim), as_indices(indices)
    if indices.ndim != x.ndim or not indices.dtype.is_integer:
        raise ValueError(f"indices must be integers of rank {x.ndim}, not {indices.dtype} of shape {indices.shape}")
    key = [arange(size).reshape((size,) + (1,) * (x.ndim - 1 - i)) for i, size in enumerate(x.shape)]
    key[axis] = convert(indices, int64)
    x[tuple(key)] = values


def fill_diagonal(x: Tensor, /, val: TensorLike, wrap: bool = False) -> None:
    """Writes the elements of ``val``, over and over, where all indices are equal.

    With ``wrap``, the diagonal of a tall matrix skips a row and starts again.
    """
    _check_target(x)
    if x.ndim < 2 or (x.ndim > 2 and len(set(x.shape)) > 1):
        raise ValueError(f"x must be a matrix, or have more axes that are all of one size, not the shape {x.shape}")
    if wrap and x.ndim == 2 and x.size:
        key: tuple[Tensor, ...] = divmod(arange(0, x.size, x.shape[1] + 1), x.shape[1])
    else:
        key = (arange(min(x.shape)),) * x.ndim
    values, count = convert(val, x.dtype).ravel(), key[0].size
    if values.size:
        x[key] = values[arange(count) % values.size] if 1 < values.size < count else values[:count]
