"""Summaries of samples: ranges, histograms, weighted means and covariances."""

from __future__ import annotations

import math
import operator
from typing import TYPE_CHECKING

from .._core._dtypes import DType, float32, float64, floating_of, promote, real_of
from .._core._execute import execute
from .._core._op import Op
from .._exchange._conversion import asarray
from .._typing import Axes, TensorLike
from ._arithmetic import maximum
from ._creation import linspace
from ._dtype_functions import finfo
from ._elementary import exp2, log2
from ._joining import vstack
from ._logic import where
from ._operators import MULTIPLY
from ._out import written
from ._promotion import agreed, as_tensors, converting, promoted
from ._quantiles import percentile, quantile  # noqa: F401 (the pickles of 0.1.0 look for them here)
from ._range import scale_of, widened
from ._scans import diff
from ._sets import bincount
from ._shapes import moveaxis, normalized_axis, ravel
from ._sorting import searchsorted

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["average", "corrcoef", "cov", "histogram", "ptp"]

_TIMES_UNLESS_ZERO = Op("MulNoNan")


def ptp(x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False, out: Tensor | None = None) -> Tensor:
    """The largest element less the smallest, over ``axis``."""
    x = asarray(x)
    spread: Tensor = x.max(axis, keepdims=keepdims) - x.min(axis, keepdims=keepdims)
    result = spread
    return result if out is None else written(result, out)


def _bin_edges(x: Tensor, bins: TensorLike, limits: tuple[float, float] | None) -> Tensor:
    if (edges := asarray(bins, dtype=float64 if isinstance(bins, list | tuple) else None)).ndim:
        if edges.ndim > 1 or edges.size < 2 or not (edges[:-1] <= edges[1:]).all():
            raise ValueError(f"bins must be a count, or a vector of two or more ascending edges, not {edges}")
        return edges
    if limits is None:
        limits = (float(x.min()), float(x.max())) if x.size else (0, 1)
    low, high = map(float, limits)
    if operator.index(bins) < 1 or not -math.inf < low <= high < math.inf:
        raise ValueError(f"cannot cut the range from {low} to {high} into {bins} bins")
    margin = max(0.5, bins * math.ulp(low)) if low == high else 0
    # Bins that are too narrow for float32 to tell their edges apart are cut in float64.
    for dtype in (float32, float64) if x.dtype is float32 else (float64,):
        edges = linspace(low - margin, high + margin, bins + 1, dtype=dtype)
        if (edges[:-1] < edges[1:]).all():
            return edges
    raise ValueError(f"the range from {low} to {high} is too narrow for {bins} bins")


def _density(counts: Tensor, edges: Tensor) -> Tensor:
    half_widths = diff(edges.astype(float64) / 2)
    if (half_widths == 0).any():
        raise ValueError(f"a bin of no width has no density: the edges are {edges}")
    wide = counts.astype(promote(counts.dtype, float64))
    density: Tensor = wide / wide.sum() / 2 / half_widths
    return density.astype(promote(floating_of(counts.dtype), edges.dtype), copy=False)


def histogram(
    x: TensorLike,
    /,
    bins: TensorLike = 10,
    range: tuple[float, float] | None = None,
    density: bool = False,
    weights: TensorLike = None,
) -> tuple[Tensor, Tensor]:
    """The count, or the total weight, in each bin, and the bins' edges. Only the last bin includes its upper edge.

    ``bins`` is the edges, or a number of equal bins over ``range``, which by default just holds the elements.
    With ``density``, the result integrates to one.
    """
    x = as_tensors(x, *(other for other in (bins, weights) if getattr(other, "ndim", 0)))[0]
    if weights is not None and (weights := as_tensors(weights, widened(x))[0]).shape != x.shape:
        raise ValueError(f"weights must have the shape {x.shape}, not {weights.shape}")
    edges = _bin_edges(x, bins, range)
    x, bounds = promoted(ravel(x), edges)
    # The first and the last place collect what lies outside.
    places = where(x == bounds[-1], len(bounds) - 1, searchsorted(bounds, x, side="right"))
    if weights is None:
        counts = bincount(places, minlength=len(bounds) + 1)[1:-1]
        return (_density(counts, edges) if density else counts), edges
    wide = ravel(widened(weights))
    if density and wide.dtype.is_inexact:  # whose scale is then of no account
        wide = where((places > 0) & (places < len(bounds)), wide, 0)
        wide = wide / scale_of(wide, None)
    totals = bincount(places, wide, minlength=len(bounds) + 1)[1:-1]
    if density:
        return _density(totals, edges), edges
    return (totals.astype(weights.dtype, copy=False) if weights.dtype.is_inexact else totals), edges


def _at_most_one(weights: Tensor, axis: int | None, dtype: DType) -> Tensor:
    """The weights in ``dtype``, scaled exactly, so that the largest is from a half to 1 unless it is subnormal."""
    if not weights.size:
        return weights.astype(dtype)
    sizes = abs(weights.detach()) if weights.dtype.kind == "complex" else weights.detach()
    highest, lowest = (extreme(axis, keepdims=True).astype(real_of(dtype)) for extreme in (sizes.max, sizes.min))
    largest = maximum(highest, -lowest).clip(finfo(dtype).smallest_normal)
    return execute(converting(MULTIPLY, dtype), weights, exp2(-log2(largest).ceil()))


def average(x: TensorLike, /, axis: int | None = None, weights: TensorLike = None) -> Tensor:
    """The mean, weighted by ``weights``, which have the shape of ``x`` or are a vector along ``axis``.

    An element whose weight is zero has no effect, even if it is infinite or NaN.
    """
    if weights is None:
        return asarray(x).mean(axis)
    dtype, (x, weights) = agreed((x, weights), floating_of)
    if weights.shape != x.shape:
        if axis is None or weights.shape != (x.shape[normalized_axis(axis, x.ndim)],):
            raise ValueError(f"weights of shape {weights.shape} suit neither the shape {x.shape} nor axis {axis}")
        x, axis = moveaxis(x, axis, -1), -1
    shares = _at_most_one(weights, axis, promote(dtype, float32))
    terms = execute(converting(_TIMES_UNLESS_ZERO, shares.dtype), x, shares)
    total = terms.sum(axis)
    # Means round once more than sums, but cannot overflow.
    fits = total.isfinite()
    result = where(fits, total, terms.mean(axis)) / where(fits, shares.sum(axis), shares.mean(axis))
    return result.astype(dtype, copy=False)


def _variables(x: TensorLike, y: TensorLike, rowvar: bool) -> Tensor:
    """A matrix with a row for each variable."""
    parts = promoted(x, *(() if y is None else (y,)), rule=floating_of)
    for part in parts:
        if part.ndim not in (1, 2):
            raise ValueError(f"the variables must be a vector or a matrix, not of shape {part.shape}")
    return vstack([part if rowvar else part.T for part in parts])


def _scatter(variables: Tensor) -> tuple[Tensor, Tensor]:
    """The sums of products of deviations, each variable's being in units of its scale; and a column of the scales."""
    x = widened(variables)
    scale = scale_of(x, -1)
    x = x / scale
    x = x - x[:, :1]  # so that equal samples cancel exactly
    x = x - x.mean(axis=-1, keepdims=True)
    return x @ x.T.conj(), scale


def _as_result(matrix: Tensor, variables: Tensor) -> Tensor:
    return (matrix.squeeze() if matrix.size == 1 else matrix).astype(variables.dtype, copy=False)


def cov(x: TensorLike, y: TensorLike = None, /, *, rowvar: bool = True, ddof: int = 1) -> Tensor:
    """The covariances of variables, which are the rows of ``x`` and ``y``, or without ``rowvar``, their columns."""
    variables = _variables(x, y, rowvar)
    sums, scale = _scatter(variables)
    return _as_result(sums / max(variables.shape[-1] - ddof, 0) * scale * scale.T, variables)


def corrcoef(x: TensorLike, y: TensorLike = None, /, *, rowvar: bool = True) -> Tensor:
    """The correlations of the variables that ``cov`` takes."""
    variables = _variables(x, y, rowvar)
    sums, _ = _scatter(variables)
    lengths = sums.diagonal().real.sqrt()
    result: Tensor = sums / (lengths * lengths[:, None])
    return _as_result(result if result.dtype.kind == "complex" else result.clip(-1, 1), variables)
