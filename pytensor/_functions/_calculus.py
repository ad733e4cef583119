"""Differentiating, integrating, interpolating and filtering sampled functions."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any, Literal

from .._core._dtypes import DType, float32, float64, floating_of, int64, real_of, uint64
from .._core._execute import execute, unary
from .._core._op import Op, cached_op
from .._exchange._conversion import asarray, python_dtype
from .._typing import Axes, TensorLike
from ._creation import arange, zeros, zeros_like
from ._joining import concat
from ._logic import where
from ._promotion import as_floats, as_tensors, common_dtype, promoted, to_floating
from ._range import widened
from ._reductions import reduce
from ._scans import diff
from ._shapes import atleast_1d, broadcast_to, moveaxis, normalized_axes, normalized_axis
from ._sorting import searchsorted

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["convolve", "gradient", "interp", "polyval", "sinc", "trapezoid", "vander"]

_SINC = Op("Sinc", adapt=to_floating)
_STRETCHES = 32


def _steps(spacing: TensorLike, length: int) -> Tensor:
    """In float64, one distance between samples, or else that from each of their coordinates to the next."""
    spacing = asarray(spacing, dtype=float64 if python_dtype(spacing) else None)
    if spacing.shape not in ((), (length,)) or spacing.dtype.kind == "complex":
        raise ValueError(
            f"a spacing must be a real number or {length} coordinates, not {spacing.dtype} of shape {spacing.shape}"
        )
    exact = spacing.astype(float64 if spacing.dtype.is_inexact else int64, copy=False)
    return (diff(exact) if exact.ndim else exact).astype(float64, copy=False)


def _derivative(halves: Tensor, spacing: TensorLike, axis: int, edge_order: int) -> Tensor:
    """From the halves of the samples, whose differences cannot overflow."""
    length = halves.shape[axis]
    if length <= edge_order:
        raise ValueError(f"edge_order {edge_order} needs {edge_order + 1} samples, but axis {axis} has {length}")

    def part(x: Tensor, start: int | None, stop: int | None) -> Tensor:
        return x[(*(slice(None),) * axis, slice(start, stop))]

    steps = _steps(spacing, length).astype(real_of(halves.dtype), copy=False)
    if steps.ndim:
        steps = steps.reshape(-1, *(1,) * (halves.ndim - axis - 1))
        slopes, shares = diff(halves, axis=axis) / steps, steps[:-1] / (steps[:-1] + steps[1:])
        inner = (part(slopes, None, -1) * (1 - shares) + part(slopes, 1, None) * shares) * 2
        first, last = part(slopes, None, 1), part(slopes, -1, None)
    else:
        inner = (part(halves, 2, None) - part(halves, None, -2)) / steps
        first = (part(halves, 1, 2) - part(halves, None, 1)) / steps
        last = (part(halves, -1, None) - part(halves, -2, -1)) / steps
    if edge_order == 2:  # A parabola's mean slope over a step is the mean of its slopes at the two ends.
        first, last = first + (first - part(inner, None, 1) / 2), last + (last - part(inner, -1, None) / 2)
    return concat([first * 2, inner, last * 2], axis)


def gradient(y: TensorLike, /, *spacing: TensorLike, axis: Axes = None, edge_order: Literal[1, 2] = 1) -> Any:
    """The slopes of samples, by finite differences: a tensor for one axis, and a tuple of them for several.

    ``spacing`` is one distance for all axes, or for each a distance or the samples' coordinates. At the ends, the slope
    is that of a line through two samples, or with ``edge_order=2`` of a parabola through three.

    >>> pt.gradient([0.0, 1.0, 4.0, 9.0], edge_order=2).tolist()
    [0.0, 2.0, 4.0, 6.0]
    """
    y = as_floats(y)
    axes = range(y.ndim) if axis is None else normalized_axes(axis, y.ndim)
    if edge_order not in (1, 2):
        raise ValueError(f"edge_order must be 1 or 2, not {edge_order!r}")
    if not spacing or (len(spacing) == 1 and not asarray(spacing[0]).ndim):
        spacing = (spacing or (1.0,)) * len(axes)
    if len(spacing) != len(axes):
        raise TypeError(f"spacing must be one distance, or one argument for each of {len(axes)} axes")
    halves = widened(y) * 0.5
    slopes = tuple(
        _derivative(halves, each, axis, edge_order).astype(y.dtype, copy=False)
        for each, axis in zip(spacing, axes, strict=True)
    )
    return slopes[0] if len(slopes) == 1 else slopes


def _even_integral(y: Tensor, step: float) -> Tensor:
    """Along the last axis of samples, of which the two at the ends count half."""
    dtype = floating_of(y.dtype)
    wide = float32 if dtype.itemsize < 4 else dtype
    inner = reduce("ReduceScaledSum", y[..., 1:-1], -1, False, (("scale", step), ("T", wide)))
    first, last = (y[..., end].astype(wide, copy=False) for end in (0, -1))
    return (inner + (first / 2 + last / 2) * step).astype(dtype, copy=False)


def trapezoid(y: TensorLike, /, x: TensorLike = None, dx: float = 1.0, axis: int = -1) -> Tensor:
    """The integral along ``axis`` of straight lines through samples at ``x``, or else ``dx`` apart."""
    if x is None and type(dx) in (int, float):
        y = asarray(y)
        if y.shape[normalized_axis(axis, y.ndim)] > 1:
            return _even_integral(moveaxis(y, axis, -1), float(dx))
    spacing = dx if x is None else x
    literal = python_dtype(spacing)
    # Python's numbers are subtracted before they are rounded.
    spacing = asarray(spacing, dtype=float64 if literal and literal.kind == "float" else None)
    y = as_floats(y if literal or not spacing.dtype.is_inexact else as_tensors(y, spacing)[0])
    dtype = common_dtype(y, 0j if literal and literal.kind == "complex" else y if literal else spacing)
    y = widened(moveaxis(y, axis, -1).astype(dtype, copy=False))
    if x is None:
        half_widths = spacing / 2
    else:
        x = widened(spacing if spacing.ndim == 1 else moveaxis(spacing, axis, -1))
        half_widths = diff(x / 2) if x.dtype.is_inexact else diff(x.astype(int64, copy=False)) / 2
    # Halves have sums and differences that cannot overflow.
    halves = y / 2
    half_areas: Tensor = (halves[..., 1:] + halves[..., :-1]) * half_widths.astype(y.dtype, copy=False)
    return (half_areas.sum(axis=-1) * 2).astype(dtype, copy=False)


def interp(
    x: TensorLike, /, xp: TensorLike, fp: TensorLike, left: float | None = None, right: float | None = None
) -> Tensor:
    """Straight lines through the values ``fp`` at the ascending points ``xp``, read at ``x``.

    Beyond the ends the result is ``left`` or ``right``, which are by default the first and the last value.
    """
    x, xp, fp = promoted(x, xp, fp, rule=floating_of)
    if xp.ndim != 1 or xp.shape != fp.shape or not xp.size:
        raise ValueError(f"xp and fp must be vectors of one length, and not empty, but are {xp.shape} and {fp.shape}")
    dtype, (x, xp, fp) = x.dtype, map(widened, (x, xp, fp))
    # Halves have differences that cannot overflow. Past the last point, and at any step, the line is level.
    half_runs, half_rises = (diff(half, append=half[-1:]) for half in (xp / 2, fp / 2))
    before = (searchsorted(xp, x, side="right") - 1).clip(0)
    share = (x.clip(xp[0], xp[-1]) / 2 - xp[before] / 2) / where(half_runs == 0, 1, half_runs)[before]
    half_step = where(share == 0, 0, half_rises[before]) * share
    result = where(x < xp[0], fp[0] if left is None else left, fp[before] + half_step + half_step)
    return (result if right is None else where(x > xp[-1], right, result)).astype(dtype, copy=False)


def vander(x: TensorLike, /, N: int | None = None, increasing: bool = False) -> Tensor:
    """The powers of a vector from ``N - 1`` down to 0, as columns. By default, the matrix is square."""
    x = asarray(x)
    count = x.size if N is None else operator.index(N)
    if x.ndim != 1 or count < 0:
        raise ValueError(f"vander needs a vector and an N of zero or more, not shape {x.shape} and {count}")
    powers: Tensor = x[:, None] ** (arange(count) if increasing else arange(count - 1, -1, -1))
    return powers


def _at_least_int64(dtype: DType) -> DType:
    return dtype if dtype.is_inexact or dtype is uint64 else int64


def polyval(coefficients: TensorLike, x: TensorLike, /) -> Tensor:
    """The polynomial with these coefficients, the highest power's first, at ``x``. Integers give 64-bit ones."""
    coefficients, x = promoted(coefficients, x, rule=_at_least_int64)
    points = widened(x)
    result = zeros_like(points)
    for coefficient in widened(coefficients):
        result = result * points + coefficient
    return result.astype(x.dtype, copy=False)


def _correlated(signal: Tensor, taps: Tensor, before: int, after: int) -> Tensor:
    reach, taps = taps.size - 1, taps.reshape(-1, 1, 1)

    def one_channel(part: Tensor, *margins: int) -> Tensor:
        op = cached_op("Convolve", padding="EXPLICIT", explicit_paddings=margins)
        return execute(op, part.reshape(1, -1, 1), taps).ravel()

    covered = signal.size - reach
    if covered < max(reach, 8 * _STRETCHES):
        return one_channel(signal, before, after)
    # The op's vectors run across channels, so each of many overlapping stretches of the signal becomes one.
    rows = -(-covered // _STRETCHES)
    places = (arange(rows + reach)[:, None] + arange(_STRETCHES) * rows).clip(max=signal.size - 1)
    stretches = execute(cached_op("Convolve"), signal[places[None]], broadcast_to(taps, (reach + 1, 1, _STRETCHES)))
    head = [one_channel(signal[:reach], before, 0)] if before else []
    tail = [one_channel(signal[covered:], 0, after)] if after else []
    return concat([*head, stretches.T.ravel()[:covered], *tail])


def _convolved(signal: Tensor, taps: Tensor, before: int, after: int) -> Tensor:
    """The products of the reversed taps with each window of the signal, which has that many zeros at its ends."""
    if signal.dtype.kind == "float":
        return _correlated(widened(signal), widened(taps)[::-1], before, after).astype(signal.dtype, copy=False)
    if signal.dtype.kind == "complex":
        by_real, by_imag = (
            _convolved(signal.real, part, before, after) + 1j * _convolved(signal.imag, part, before, after)
            for part in (taps.real, taps.imag)
        )
        return by_real + 1j * by_imag
    # The op takes only floats, which would round large integers.
    reach = taps.size - 1
    full = zeros(signal.size + reach, signal.dtype)
    for shift, tap in enumerate(taps):
        full[shift : shift + signal.size] += signal * tap
    return full[reach - before : signal.size + after]


def convolve(x1: TensorLike, x2: TensorLike, /, mode: Literal["full", "same", "valid"] = "full") -> Tensor:
    """The convolution of two vectors: wherever they overlap, as long as the longer, or where one covers the other.

    >>> pt.convolve([1, 2, 3], [1, 1]).tolist()
    [1, 3, 5, 3]
    """
    x1, x2 = map(atleast_1d, promoted(x1, x2))
    if x1.ndim != 1 or x2.ndim != 1 or not x1.size or not x2.size:
        raise ValueError(f"x1 and x2 must be vectors, and not empty, but have the shapes {x1.shape} and {x2.shape}")
    signal, taps = (x1, x2) if x1.size >= x2.size else (x2, x1)
    reach = taps.size - 1
    margins = {"full": (reach, reach), "same": (reach - reach // 2, reach // 2), "valid": (0, 0)}
    if mode not in tuple(margins):
        raise ValueError(f"mode must be one of {list(margins)}, not {mode!r}")
    return _convolved(signal, taps, *margins[mode])


def sinc(x: TensorLike, /) -> Tensor:
    """``sin(pi * x) / (pi * x)``, which is 1 at 0."""
    return unary(_SINC, x)
