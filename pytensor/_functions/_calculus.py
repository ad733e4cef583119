"""Integrating, interpolating and fitting sampled functions."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING

from .._core._dtypes import DType, float64, floating_of, int64, uint64
from .._exchange._conversion import asarray, python_dtype
from .._typing import TensorLike
from ._creation import arange, zeros_like
from ._logic import where
from ._promotion import as_floats, as_tensors, common_dtype, promoted
from ._range import widened
from ._scans import diff
from ._shapes import moveaxis
from ._sorting import searchsorted

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["interp", "polyval", "trapezoid", "vander"]


def trapezoid(y: TensorLike, /, x: TensorLike = None, dx: float = 1.0, axis: int = -1) -> Tensor:
    """The integral along ``axis`` of straight lines through samples at ``x``, or else ``dx`` apart."""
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
