"""Quantiles, by each of NumPy's methods."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from .._bridge import is_tensor
from .._core._dtypes import float64, int64
from .._exchange._conversion import asarray
from .._typing import Axes, TensorLike
from ._creation import full
from ._gathering import take_along_axis
from ._logic import where
from ._out import written
from ._products import moved_last
from ._promotion import as_floats
from ._range import widened
from ._shapes import moveaxis, normalized_axes
from ._sorting import sort

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["nanmedian", "nanpercentile", "nanquantile", "percentile", "quantile"]

# Where the fraction q lies among n sorted elements, counted from zero.
Place = Callable[["Tensor", "Tensor"], "Tensor"]


def _plotting_position(alpha: float, beta: float) -> Place:
    """Element k of n, counted from one, is at the fraction (k - alpha) / (n + 1 - alpha - beta)."""
    return lambda q, n: q * (n + (1 - alpha - beta)) + (alpha - 1)


def _linear(q: Tensor, n: Tensor) -> Tensor:
    return q * (n - 1)


_CHOOSING: dict[str, Place] = {
    "lower": lambda q, n: _linear(q, n).floor(),
    "higher": lambda q, n: _linear(q, n).ceil(),
    "nearest": lambda q, n: _linear(q, n).round(),
    "inverted_cdf": lambda q, n: (q * n).ceil() - 1,
    "closest_observation": lambda q, n: (q * n).round() - 1,
}
_METHODS: dict[str, Place] = {
    "linear": _linear,
    "midpoint": lambda q, n: (_linear(q, n).floor() + _linear(q, n).ceil()) / 2,
    "averaged_inverted_cdf": lambda q, n: ((q * n).floor() + (q * n).ceil() - 1) / 2,
    "interpolated_inverted_cdf": _plotting_position(0, 1),
    "hazen": _plotting_position(1 / 2, 1 / 2),
    "weibull": _plotting_position(0, 0),
    "median_unbiased": _plotting_position(1 / 3, 1 / 3),
    "normal_unbiased": _plotting_position(3 / 8, 3 / 8),
    **_CHOOSING,
}


def _fractions(q: TensorLike, whole: int) -> Tensor:
    parts = asarray(q, dtype=float64)
    given = parts if is_tensor(q) else np.asarray(q)  # checking these reads no tensor, so a function can replay
    if not ((given >= 0) & (given <= whole)).all():
        raise ValueError(f"q must be in [0, {whole}], but is {parts.tolist()}")
    return parts / whole


def _read_between(ordered: Tensor, place: Tensor) -> Tensor:
    low, high = (widened(take_along_axis(ordered, index.astype(int64))) for index in (place.floor(), place.ceil()))
    fraction = place % 1
    between = low * (1 - fraction).astype(low.dtype) + high * fraction.astype(low.dtype)
    return where(low == high, low, between).astype(ordered.dtype, copy=False)


def _quantiles(x: TensorLike, q: Tensor, axis: Axes, method: str, keepdims: bool, skip_nan: bool) -> Tensor:
    if method not in tuple(_METHODS):
        raise ValueError(f"method must be one of {', '.join(_METHODS)}, not {method!r}")
    x = asarray(x) if method in _CHOOSING else as_floats(x)
    axes = range(x.ndim) if axis is None else normalized_axes(axis, x.ndim)
    shape = [1 if i in axes else size for i, size in enumerate(x.shape) if keepdims or i not in axes]
    length = math.prod(x.shape[i] for i in axes)
    if not length:
        if skip_nan:
            return full((*q.shape, *shape), math.nan, as_floats(x).dtype)
        raise ValueError(f"there is no quantile of no elements: the shape is {x.shape}")
    ordered = sort(moved_last(x, *axes).reshape(math.prod(shape), length))  # which puts NaN last
    has_nan = x.dtype.is_inexact
    count = (~ordered.isnan()).sum(-1, keepdims=True).clip(1) if skip_nan and has_nan else asarray([[length]])
    place = _METHODS[method](q.reshape(1, q.size), count).clip(0, count - 1)
    result = take_along_axis(ordered, place.astype(int64)) if method in _CHOOSING else _read_between(ordered, place)
    if has_nan and not skip_nan:
        result = where(ordered[:, -1:].isnan(), math.nan, result)
    return moveaxis(result, -1, 0).reshape((*q.shape, *shape))


def quantile(
    x: TensorLike,
    /,
    q: TensorLike,
    axis: Axes = None,
    *,
    method: str = "linear",
    keepdims: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """The values below which the fractions ``q`` of the elements lie. The result is NaN where any element is.

    The axes of ``q`` come first. ``method`` is one of NumPy's: by default, a straight line joins neighbouring elements.
    Those that choose an element, such as ``"lower"`` and ``"nearest"``, keep the dtype.

    >>> pt.quantile([1, 2, 3, 4], [0.5, 1]).tolist()
    [2.5, 4.0]
    """
    result = _quantiles(x, _fractions(q, 1), axis, method, keepdims, skip_nan=False)
    return result if out is None else written(result, out)


def percentile(
    x: TensorLike,
    /,
    q: TensorLike,
    axis: Axes = None,
    *,
    method: str = "linear",
    keepdims: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """``quantile``, with ``q`` from 0 to 100."""
    result = _quantiles(x, _fractions(q, 100), axis, method, keepdims, skip_nan=False)
    return result if out is None else written(result, out)


def nanquantile(
    x: TensorLike,
    /,
    q: TensorLike,
    axis: Axes = None,
    *,
    method: str = "linear",
    keepdims: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """``quantile`` of the elements that are not NaN, or NaN if all are."""
    result = _quantiles(x, _fractions(q, 1), axis, method, keepdims, skip_nan=True)
    return result if out is None else written(result, out)


def nanpercentile(
    x: TensorLike,
    /,
    q: TensorLike,
    axis: Axes = None,
    *,
    method: str = "linear",
    keepdims: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """``nanquantile``, with ``q`` from 0 to 100."""
    result = _quantiles(x, _fractions(q, 100), axis, method, keepdims, skip_nan=True)
    return result if out is None else written(result, out)


def nanmedian(x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False, out: Tensor | None = None) -> Tensor:
    """``median`` of the elements that are not NaN, or NaN if all are."""
    result = nanquantile(x, 0.5, axis, keepdims=keepdims)
    return result if out is None else written(result, out)
