"""Copies that repeat, drop, shift, pad or mask a tensor's elements."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from .._core import _dtypes
from .._core._execute import execute, unary
from .._core._op import Op
from .._exchange import _conversion
from .._other_names import unknown_keyword
from .._typing import Axes, ShapeLike, TensorLike
from . import _creation, _gathering
from ._promotion import as_tensors
from ._shapes import as_ints, as_offset, broadcast_to, moveaxis, normalized_axis, reshape, with_rank

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["delete", "diag", "pad", "repeat", "roll", "sliding_window_view", "tile", "tril", "triu"]

_TILE, _ROLL, _BAND, _PAD = Op("Tile"), Op("Roll"), Op("Band"), Op("PadV2")
_RESHAPE_COPY, _REPEAT_INDICES = Op("ReshapeCopy"), Op("RepeatIndices")
_DIAGONAL, _DIAGONAL_UPDATE = Op("Diagonal", view=True), Op("DiagonalUpdate")
_FARTHEST = 2**63 - 1


def tile(x: TensorLike, repetitions: ShapeLike, /) -> Tensor:
    """Repeats the whole of ``x`` along each axis. The shorter of its shape and ``repetitions`` gets leading ones.

    >>> pt.tile([1, 2], 2).tolist()
    [1, 2, 1, 2]
    """
    x, repetitions = _conversion.asarray(x), as_ints(repetitions)
    missing = len(repetitions) - x.ndim
    return execute(_TILE, with_rank(x, len(repetitions)) if missing > 0 else x, (1,) * -missing + repetitions)


def repeat(x: TensorLike, repeats: TensorLike, /, axis: int | None = None) -> Tensor:
    """Repeats each slice along ``axis``, or each element of the flattened ``x``: all as often, or each by its count.

    >>> pt.repeat([1, 2], 2).tolist()
    [1, 1, 2, 2]
    """
    x = reshape(x, -1) if axis is None else _conversion.asarray(x)
    shape = x.shape
    axis = normalized_axis(axis or 0, len(shape))
    if type(repeats) is not int:
        counts = _conversion.convert(_gathering.as_indices(repeats), dtype=_dtypes.int64)
        if counts.shape == (shape[axis],) != (1,):
            return execute(_gathering.gather_op(axis), x, unary(_REPEAT_INDICES, counts))
        if counts.shape not in ((), (1,)):
            raise ValueError(f"repeats has shape {list(counts.shape)}, but axis {axis} has size {shape[axis]}")
        repeats = counts.item()
    if repeats < 0:
        raise ValueError(f"repeats must be at least 0, not {repeats}")
    outer, inner = shape[: axis + 1], shape[axis + 1 :]
    spread = broadcast_to(reshape(x, (*outer, 1, *inner)), (*outer, repeats, *inner))
    return execute(_RESHAPE_COPY, spread, (*shape[:axis], shape[axis] * repeats, *inner))


def delete(x: TensorLike, /, which: Any, axis: int | None = None) -> Tensor:
    """A copy without the slices along ``axis``, or the flattened elements, that an index, a slice or a mask names."""
    x = reshape(x, -1) if axis is None else _conversion.asarray(x)
    axis = normalized_axis(0 if axis is None else axis, x.ndim)
    kept = _creation.ones(x.shape[axis], _dtypes.bool)
    kept[which if isinstance(which, slice) else _gathering.as_indices(which)] = False
    return _gathering.take(x, _gathering.flatnonzero(kept), axis)


def roll(x: TensorLike, /, shift: ShapeLike, axis: Axes = None, **misnamed: NoReturn) -> Tensor:
    """Moves elements along each axis, or through the flattened ``x``. Those that leave one end return at the other."""
    if misnamed:
        raise unknown_keyword("roll", misnamed)
    x, shifts = _conversion.asarray(x), as_ints(shift)
    if axis is None:
        return reshape(execute(_ROLL, reshape(x, -1), sum(shifts) % max(x.size, 1), 0), x.shape)
    axes = as_ints(axis)
    if len(shifts) == 1:
        shifts *= len(axes)
    return execute(_ROLL, x, shifts, axes * len(shifts) if len(axes) == 1 else axes)


def sliding_window_view(x: TensorLike, /, window_shape: ShapeLike, axis: Axes = None) -> Tensor:
    """Every window along ``axis``, or along all axes, with a new last axis for each. Unlike NumPy's, it is a copy.

    >>> pt.sliding_window_view([1, 2, 3], 2).tolist()
    [[1, 2], [2, 3]]
    """
    result, sizes = _conversion.asarray(x), as_ints(window_shape)
    axes = range(result.ndim) if axis is None else [normalized_axis(each, result.ndim) for each in as_ints(axis)]
    if len(sizes) != len(axes):
        raise ValueError(f"window_shape {sizes} must have a size for each of {len(axes)} axes")
    for size, axis in zip(sizes, axes, strict=True):
        if not 0 <= size <= result.shape[axis]:
            raise ValueError(f"window_shape has the size {size} for axis {axis}, whose length is {result.shape[axis]}")
        starts = _creation.arange(result.shape[axis] - size + 1)
        result = moveaxis(_gathering.take(result, starts[:, None] + _creation.arange(size), axis), axis + 1, -1)
    return result


def tril(x: TensorLike, /, k: int = 0) -> Tensor:
    """Zeroes each matrix above diagonal ``k``, which is above the main one if positive."""
    return execute(_BAND, _conversion.asarray(x), -_FARTHEST, as_offset(k))


def triu(x: TensorLike, /, k: int = 0) -> Tensor:
    """Zeroes each matrix below diagonal ``k``, which is above the main one if positive."""
    return execute(_BAND, _conversion.asarray(x), as_offset(k), _FARTHEST)


def diag(x: TensorLike, /, k: int = 0) -> Tensor:
    """A view of diagonal ``k`` of a matrix, or a matrix of zeros with a vector on that diagonal."""
    x, k = _conversion.asarray(x), as_offset(k)
    if x.ndim == 2:
        return execute(_DIAGONAL, x, k)
    if x.ndim != 1:
        raise ValueError(f"diag takes a vector or a matrix, not shape {list(x.shape)}")
    zeros = broadcast_to(_creation.zeros((), dtype=x.dtype, device=x.device), (x.size + abs(k),) * 2)
    return execute(_DIAGONAL_UPDATE, zeros, k, x)


# For each mode, the index that a position outside an axis of length n takes its element from.
_SOURCES: dict[str, Callable[[int, int], int]] = {
    "edge": lambda i, n: 0 if i < 0 else n - 1,
    "wrap": lambda i, n: i % n,
    "reflect": lambda i, n: n - 1 - abs(i % max(2 * n - 2, 1) - (n - 1)),
    "symmetric": lambda i, n: min(i % (2 * n), ~i % (2 * n)),
}


def _pairs(values: Tensor, rank: int, name: str) -> Tensor:
    """One value for each end of each axis."""
    try:
        return broadcast_to(values, (rank, 2))
    except ValueError:
        raise ValueError(f"{name} has shape {list(values.shape)}, which does not broadcast to [{rank}, 2]") from None


def pad(
    x: TensorLike,
    /,
    pad_width: Any,
    mode: Literal["constant", "edge", "reflect", "symmetric", "wrap"] = "constant",
    *,
    constant_values: TensorLike = None,
) -> Tensor:
    """Extends each axis at both ends, as NumPy's ``pad`` does.

    ``pad_width``, and ``constant_values`` (zero by default), are one number, one ``(before, after)`` pair, or a pair
    for each axis. ``symmetric`` mirrors the edge element too, and ``reflect`` does not.

    >>> pt.pad([1, 2], (1, 2)).tolist()
    [0, 1, 2, 0, 0]
    """
    if mode != "constant" and (mode not in _SOURCES or constant_values is not None):
        raise ValueError(f"mode must be 'constant', or without constant_values one of {list(_SOURCES)}, not {mode!r}")
    given = constant_values is not None
    x = as_tensors(x, constant_values)[0] if given else _conversion.asarray(x)
    widths = _pairs(_conversion.convert(pad_width, dtype=_dtypes.int64), x.ndim, "pad_width")
    constants = _conversion.convert(constant_values, dtype=x.dtype) if given else _creation.zeros((), dtype=x.dtype)
    result = execute(_PAD, x, widths, _creation.zeros((), dtype=x.dtype) if constants.ndim else constants)
    if mode == "constant" and not constants.ndim:
        return result
    constants = _pairs(constants, x.ndim, "constant_values")
    for axis, (length, (before, after)) in enumerate(zip(x.shape, widths.tolist(), strict=True)):
        for end, positions in enumerate((range(-before, 0), range(length, length + after))):
            if not positions:
                continue
            margin = (slice(None),) * axis + (slice(before + positions.start, before + positions.stop),)
            if mode == "constant":
                result[margin] = constants[axis, end]
            elif length:
                sources = tuple(before + _SOURCES[mode](i, length) for i in positions)
                result[margin] = execute(_gathering.gather_op(axis), result, sources)
            else:
                raise ValueError(f"cannot pad the empty axis {axis} of {list(x.shape)} in mode {mode!r}")
    return result
