"""Reading and writing at positions that tensors give."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .._bridge import is_tensor
from .._core import _dtypes
from .._core._caches import op_cache
from .._core._execute import execute, execute_many, unary
from .._core._op import Op, cached_op
from .._exchange import _conversion
from .._typing import TensorLike
from ..errors import AxisError
from ._out import written
from ._promotion import as_tensors
from ._shapes import reshape

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["argwhere", "flatnonzero", "index_add", "nonzero", "shape_slice", "take", "take_along_axis"]

_WHERE = Op("Where")


@op_cache()
def gather_op(axis: int, along: bool = False) -> Op:
    return Op("IndexGather", axis=axis, along=along)


def as_indices(indices: TensorLike) -> Tensor:
    """Converts indices. An empty list has no integers to tell its dtype by."""
    tensor = _conversion.asarray(indices)
    if tensor is not indices and isinstance(indices, (list, tuple, range)) and not tensor.size:
        return _conversion.astype(tensor, _dtypes.int64)
    return tensor


def _along(x: TensorLike, axis: int | None) -> tuple[Tensor, int]:
    return (reshape(x, -1), 0) if axis is None else (_conversion.asarray(x), operator.index(axis))


def take(x: TensorLike, indices: TensorLike, /, axis: int | None = None, out: Tensor | None = None) -> Tensor:
    """The slices along ``axis`` that ``indices`` name, or without an axis, the elements of the flattened ``x``.

    >>> pt.take([[1, 2], [3, 4]], [1], axis=1).tolist()
    [[2], [4]]
    """
    x, axis = _along(x, axis)
    result = execute(gather_op(axis), x, as_indices(indices))
    return result if out is None else written(result, out)


def take_along_axis(x: TensorLike, indices: TensorLike, /, axis: int | None = -1) -> Tensor:
    """For each position on the other axes, along which ``indices`` broadcast with ``x``, the elements they name.

    >>> pt.take_along_axis([[1, 2], [3, 4]], [[1], [0]]).tolist()
    [[2], [3]]
    """
    x, axis = _along(x, axis)
    return execute(gather_op(axis, True), x, as_indices(indices))


def index_add(x: TensorLike, indices: TensorLike, values: TensorLike, /, *, axis: int = 0) -> Tensor:
    """A copy of ``x`` with ``values`` added to the slices that ``take`` would read. Repeated indices all count."""
    if not is_tensor(x):
        x = as_tensors(x, values)[0]
    op = cached_op("IndexScatter", axis=axis, accumulate=True)
    return execute(op, x, as_indices(indices), _conversion.convert(values, dtype=x.dtype))


def argwhere(x: TensorLike, /) -> Tensor:
    """The coordinates of the elements that are not zero, one row each, in row-major order."""
    return unary(_WHERE, x)


def flatnonzero(x: TensorLike, /) -> Tensor:
    """The indices of the elements of the flattened ``x`` that are not zero."""
    return nonzero(reshape(x, -1))[0]


def nonzero(x: TensorLike, /) -> tuple[Tensor, ...]:
    """For each axis, the coordinates on it of the elements that are not zero, in row-major order."""
    x = _conversion.asarray(x)
    if not (rank := x.ndim):
        raise ValueError("a 0-d tensor has no coordinates: give it an axis first")
    return tuple(execute_many(cached_op("Unpack", view=True, num=rank, axis=1), rank, unary(_WHERE, x)))


def shape_slice(tensors: Iterable[TensorLike], /, axis: int) -> Tensor:
    """The size of each tensor along ``axis``, as an int64 vector."""
    axis, sizes = operator.index(axis), []
    for position, tensor in enumerate(tensors):
        shape = _conversion.asarray(tensor).shape
        if not -len(shape) <= axis < len(shape):
            raise AxisError(f"tensors[{position}] has shape {list(shape)}, which lacks axis {axis}")
        sizes.append(shape[axis])
    return _conversion.asarray(sizes, dtype=_dtypes.int64)
