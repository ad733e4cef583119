"""Views of a tensor's elements under another shape or order."""

from __future__ import annotations

import functools
import itertools
import math
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from .. import _bridge
from .._bridge import is_tensor
from .._core._caches import op_cache
from .._core._dtypes import as_dtype
from .._core._execute import execute, unary
from .._core._op import Op, cached_op
from .._exchange import _conversion
from .._native import lib
from .._other_names import unknown_keyword
from .._typing import Axes, DTypeLike, ShapeLike, TensorLike, typed_property
from ..errors import AxisError, InvalidArgumentError
from ._promotion import as_tensors

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "atleast_1d",
    "atleast_2d",
    "broadcast_arrays",
    "broadcast_shapes",
    "broadcast_to",
    "expand_dims",
    "flatten",
    "flip",
    "fliplr",
    "flipud",
    "matrix_transpose",
    "moveaxis",
    "permute_dims",
    "ravel",
    "reshape",
    "rot90",
    "squeeze",
    "swapaxes",
    "transpose",
]

_index = operator.index
_RESHAPE, _TRANSPOSE = Op("Reshape", view=True), Op("Transpose", view=True)
_RESHAPE_VIEW, _REVERSE = Op("ReshapeView", view=True), Op("ReverseV2", view=True)
_EXPAND_DIMS, _BROADCAST_TO = Op("ExpandDims", view=True), Op("BroadcastTo", view=True)
REVERSE_AXES: Op = Op("ReverseAxes", view=True)
SWAP_LAST_AXES: Op = Op("ReverseAxes", view=True, last_two=True)
_IN_ORDER = [tuple(range(rank)) for rank in range(lib.PT_MAX_RANK + 1)]


def as_ints(values: Any) -> tuple[int, ...]:
    """One integer, or a sequence of them, as a literal."""
    if type(values) is tuple:
        for value in values:
            if type(value) is not int:
                break
        else:
            return values
    elif type(values) is int:
        return (values,)
    if isinstance(values, Sequence) or getattr(values, "ndim", 0) > 0:
        return tuple(map(_index, values))
    return (_index(values),)


def as_offset(offset: int) -> int:
    """An index or a diagonal's number, as a literal. One too large for that is outside every tensor either way."""
    return max(-(2**62), min(_index(offset), 2**62))


def normalized_axis(axis: int, rank: int) -> int:
    """An axis in [-rank, rank), counted from the front."""
    axis = _index(axis)
    if not -rank <= axis < rank:
        raise AxisError(f"axis {axis} is out of range for rank {rank}")
    return axis % rank


def normalized_axes(axes: Any, rank: int) -> list[int]:
    """One axis or several different ones, counted from the front."""
    listed = [normalized_axis(axis, rank) for axis in as_ints(axes)]
    if len(set(listed)) < len(listed):
        raise InvalidArgumentError(f"expected different axes, but {axes} names an axis twice")
    return listed


def reshape(x: TensorLike, /, shape: ShapeLike, *, copy: bool | None = None) -> Tensor:
    """The elements in row-major order under another shape, in which one dimension may be -1.

    It is a view where the layout allows one. ``copy=True`` always copies, and ``copy=False`` raises rather than copy.

    >>> pt.reshape(pt.arange(6), (2, -1)).tolist()
    [[0, 1, 2], [3, 4, 5]]
    """
    if copy or not is_tensor(x):
        x = _conversion.asarray(x, copy=copy)
    return execute(_RESHAPE_VIEW if copy is False else _RESHAPE, x, shape if type(shape) is tuple else as_ints(shape))


def _reshape_otherwise(self: Tensor, shape: tuple[Any, ...], /, *, copy: bool | None = None) -> Tensor:
    return reshape(self, shape[0] if len(shape) == 1 else shape, copy=copy)


def view(self: Tensor, /, dtype: DTypeLike = None, *dimensions: NoReturn) -> Tensor:
    """The same bytes as elements of ``dtype``. Gradients do not follow a change of dtype.

    If its elements have another size, the last axis changes in length, and a tensor that is not dense is copied.

    >>> pt.asarray([1.0]).view(pt.int32).tolist()
    [1065353216]
    """
    if dimensions or isinstance(dtype, int | tuple | list):
        raise TypeError("view takes a dtype, as in NumPy: for another shape, use reshape")
    if dtype is None or (dtype := as_dtype(dtype)) is self.dtype:
        return self[...]
    op, shape = cached_op("Bitcast", view=True, type=dtype), self.shape
    if dtype.itemsize == self.itemsize or not (dtype.itemsize and self.itemsize):
        return unary(op, self)
    if not shape or shape[-1] * self.itemsize % dtype.itemsize:
        raise ValueError(
            f"the last axis of {self.dtype} of shape {shape} does not divide into elements of dtype {dtype}"
        )
    shape = (*shape[:-1], shape[-1] * self.itemsize // dtype.itemsize)
    grouped = reshape(self, (*shape, dtype.itemsize // self.itemsize)) if dtype.itemsize > self.itemsize else self
    return reshape(unary(op, grouped), shape)


def ravel(x: TensorLike, /) -> Tensor:
    """The elements in row-major order, as a vector: a view where the layout allows one."""
    return execute(_RESHAPE, _conversion.asarray(x), (-1,))


def flatten(x: TensorLike, /, start_axis: int = 0, end_axis: int = -1) -> Tensor:
    """A copy in which the axes from ``start_axis`` to ``end_axis``, by default all, have become one."""
    x = _conversion.asarray(x, copy=True)
    shape = x.shape or (1,)
    start, stop = normalized_axis(start_axis, len(shape)), normalized_axis(end_axis, len(shape)) + 1
    if start >= stop:
        raise ValueError(f"start_axis {start_axis} comes after end_axis {end_axis}")
    return execute(_RESHAPE, x, (*shape[:start], math.prod(shape[start:stop]), *shape[stop:]))


def flip(x: TensorLike, /, axis: Axes = None, **misnamed: NoReturn) -> Tensor:
    """A view with the order of the elements reversed along ``axis``, or along every axis."""
    if misnamed:
        raise unknown_keyword("flip", misnamed)
    x = _conversion.asarray(x)
    return execute(_REVERSE, x, _IN_ORDER[x.ndim] if axis is None else as_ints(axis))


def flipud(x: TensorLike, /) -> Tensor:
    """``flip`` along the first axis."""
    return flip(x, 0)


def fliplr(x: TensorLike, /) -> Tensor:
    """``flip`` along the second axis."""
    return flip(x, 1)


def rot90(x: TensorLike, /, k: int = 1, axes: Sequence[int] = (0, 1)) -> Tensor:
    """A view after ``k`` quarter turns, each from the first of two ``axes`` toward the second."""
    x, turns = _conversion.asarray(x), _index(k) % 4
    plane = normalized_axes(axes, x.ndim)
    if len(plane) != 2:
        raise ValueError(f"rot90 needs two different axes, not {axes}")
    flipped = flip(x, ([], plane[1:], plane, plane[:1])[turns])
    return swapaxes(flipped, *plane) if turns % 2 else flipped


def permute_dims(x: TensorLike, /, axes: Sequence[int]) -> Tensor:
    """A view whose axis ``i`` is axis ``axes[i]`` of ``x``."""
    return execute(_TRANSPOSE, _conversion.asarray(x), axes if type(axes) is tuple else as_ints(axes))


def transpose(x: TensorLike, /, axes: Sequence[int] | None = None) -> Tensor:
    """``permute_dims``, by default into the reverse order.

    >>> pt.transpose(pt.ones((2, 3, 4)), (2, 0, 1)).shape
    (4, 2, 3)
    """
    return unary(REVERSE_AXES, x) if axes is None else permute_dims(x, axes)


def _transpose_otherwise(self: Tensor, axes: tuple[Any, ...], /) -> Tensor:
    return transpose(self, axes) if len(axes) > 1 else transpose(self, *axes)


def view_property(op: Op, doc: str | None) -> typed_property[Tensor]:
    """A property that runs an op, with no Python function between."""
    return typed_property(functools.partial(unary, op), doc=doc)


@functools.lru_cache(maxsize=256)
def _swapped(rank: int, axis1: int, axis2: int) -> tuple[int, ...]:
    order = list(range(rank))
    first, second = normalized_axis(axis1, rank), normalized_axis(axis2, rank)
    order[first], order[second] = second, first
    return tuple(order)


def swapaxes(x: TensorLike, /, axis1: int, axis2: int) -> Tensor:
    """A view in which two axes have changed places."""
    x = _conversion.asarray(x)
    return execute(_TRANSPOSE, x, _swapped(x.ndim, _index(axis1), _index(axis2)))


def matrix_transpose(x: TensorLike, /) -> Tensor:
    """A view in which the last two axes have changed places."""
    return unary(SWAP_LAST_AXES, x)


def moveaxis(x: TensorLike, source: ShapeLike, destination: ShapeLike, /) -> Tensor:
    """A view in which the axes ``source`` stand at ``destination``, and the others keep their order."""
    x = _conversion.asarray(x)
    rank = x.ndim
    sources, places = normalized_axes(source, rank), normalized_axes(destination, rank)
    if len(sources) != len(places):
        raise ValueError(f"source {source} and destination {destination} must each name as many axes")
    order = [axis for axis in range(rank) if axis not in sources]
    for place, axis in sorted(zip(places, sources, strict=True)):
        order.insert(place, axis)
    return execute(_TRANSPOSE, x, tuple(order))


def expand_dims(x: TensorLike, /, axis: ShapeLike = 0) -> Tensor:
    """A view with dimensions of size one inserted, which become the axes ``axis`` of the result.

    >>> pt.expand_dims(pt.ones(3), -1).shape
    (3, 1)
    """
    result = _conversion.asarray(x)
    if type(axis) is int:
        return execute(_EXPAND_DIMS, result, axis)
    axes = as_ints(axis)
    shape = list(result.shape)
    for place in sorted(normalized_axes(axes, result.ndim + len(axes))):
        shape.insert(place, 1)
    return execute(_RESHAPE, result, tuple(shape))


@op_cache(256)
def _squeeze_op(axes: tuple[int, ...]) -> Op:
    return Op("Squeeze", view=True, squeeze_dims=axes)


def squeeze(x: TensorLike, /, axis: Axes = None, **misnamed: NoReturn) -> Tensor:
    """A view without the dimensions ``axis``, which have size one; by default, without any of that size.

    >>> pt.squeeze(pt.ones((1, 3, 1)), 0).shape
    (3, 1)
    """
    if misnamed:
        raise unknown_keyword("squeeze", misnamed)
    axes = () if axis is None else as_ints(axis)
    if axis is not None and not axes:
        return expand_dims(x, ())
    return unary(_squeeze_op(axes), x)


def with_rank(x: Tensor, rank: int) -> Tensor:
    """A view with leading dimensions of size one, if it needs any to have that rank."""
    return execute(_RESHAPE, x, (1,) * (rank - x.ndim) + x.shape)


def atleast_1d(x: TensorLike, /) -> Tensor:
    """A view in which a scalar has become a vector."""
    return with_rank(_conversion.asarray(x), 1)


def atleast_2d(x: TensorLike, /) -> Tensor:
    """A view in which a scalar or a vector has become a row."""
    return with_rank(_conversion.asarray(x), 2)


def broadcast_to(x: TensorLike, /, shape: ShapeLike) -> Tensor:
    """A read-only view that repeats ``x`` along new leading dimensions and those of size one.

    >>> pt.broadcast_to([1, 2], (2, 2)).tolist()
    [[1, 2], [1, 2]]
    """
    return execute(_BROADCAST_TO, _conversion.asarray(x), as_ints(shape))


def broadcast_shapes(*shapes: ShapeLike) -> tuple[int, ...]:
    """The shape to which these shapes broadcast."""
    result = []
    for dims in itertools.zip_longest(*(as_ints(shape)[::-1] for shape in shapes), fillvalue=1):
        sizes = set(dims) - {1}
        if len(sizes) > 1 or min(dims) < 0:
            raise ValueError(f"the shapes {', '.join(map(str, shapes))} do not broadcast together")
        result.append(max(sizes, default=1))
    return tuple(reversed(result))


def broadcast_arrays(*arrays: TensorLike) -> tuple[Tensor, ...]:
    """Views of the tensors, broadcast to one shape."""
    tensors = as_tensors(*arrays)
    shape = broadcast_shapes(*(x.shape for x in tensors))
    return tuple(execute(_BROADCAST_TO, x, shape) for x in tensors)


_bridge.register(reshape=_RESHAPE, reshape_otherwise=_reshape_otherwise)
_bridge.register(transpose=_TRANSPOSE, transpose_otherwise=_transpose_otherwise)
