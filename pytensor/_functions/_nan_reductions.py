"""Reductions that skip NaN. Where nothing else is left, a sum gives zero and the others give NaN."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from .._core._dtypes import real_of
from .._core._followed import as_float
from .._exchange._conversion import asarray
from .._typing import Axes, TensorLike
from . import _reductions
from ._logic import where, without_nan
from ._promotion import as_floats
from ._range import masked_mean, scale_of, widened

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["nanmax", "nanmean", "nanmin", "nanstd", "nansum", "nanvar"]


def _replaced(x: Tensor, value: float) -> Tensor:
    if x.dtype.kind == "float":
        return without_nan(x, value)
    return where(x.isnan(), value, x) if x.dtype.is_inexact else x


def nansum(x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False) -> Tensor:
    """``sum`` of the elements that are not NaN."""
    return _replaced(asarray(x), 0).sum(axis, keepdims=keepdims)


def _extreme(reduction: Callable[..., Tensor], loser: float, x: Tensor, axis: Axes, keepdims: bool) -> Tensor:
    result = reduction(_replaced(x, loser), axis, keepdims=keepdims)
    return where(x.isnan().all(axis, keepdims=keepdims), math.nan, result) if x.dtype.is_inexact else result


def nanmax(x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False) -> Tensor:
    """``max`` of the elements that are not NaN, or NaN if all are."""
    return _extreme(_reductions.max, -math.inf, asarray(x), axis, keepdims)


def nanmin(x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False) -> Tensor:
    """``min`` of the elements that are not NaN, or NaN if all are."""
    return _extreme(_reductions.min, math.inf, asarray(x), axis, keepdims)


def nanmean(x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False) -> Tensor:
    """``mean`` of the elements that are not NaN, or NaN if all are."""
    x = as_floats(x)
    return masked_mean(widened(x), ~x.isnan(), axis, keepdims).astype(x.dtype, copy=False)


def _spread(x: TensorLike, axis: Axes, ddof: float, keepdims: bool, root: bool) -> Tensor:
    x = as_floats(x)
    present = ~x.isnan()
    deviations = where(present, widened(x), 0)
    scale = scale_of(deviations, axis)
    deviations = deviations / scale
    for _ in range(2):  # the second mean is what rounding the first one left over
        deviations = where(present, deviations - masked_mean(deviations, present, axis, True), 0)
    variance = masked_mean(abs(deviations).square(), present, axis, keepdims, as_float(ddof, "ddof"))
    scale = scale.reshape(variance.shape)
    # As for std, the gradient is zero where nothing varies.
    result = where(variance == 0, 0, where(variance == 0, 1, variance).sqrt()) if root else variance * scale
    return (result * scale).astype(real_of(x.dtype), copy=False)


def nanvar(x: TensorLike, /, axis: Axes = None, *, ddof: float = 0, keepdims: bool = False) -> Tensor:
    """``var`` of the elements that are not NaN, or NaN if there are no more than ``ddof`` of them."""
    return _spread(x, axis, ddof, keepdims, root=False)


def nanstd(x: TensorLike, /, axis: Axes = None, *, ddof: float = 0, keepdims: bool = False) -> Tensor:
    """The square root of ``nanvar``."""
    return _spread(x, axis, ddof, keepdims, root=True)
