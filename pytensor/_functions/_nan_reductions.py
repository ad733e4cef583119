"""Reductions that skip NaN. Where nothing else is left, a sum gives 0, a product 1, and the others give NaN."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from .._bridge import is_tensor
from .._core._dtypes import as_dtype, real_of
from .._core._followed import as_float
from .._exchange._conversion import asarray, astype
from .._typing import Axes, DTypeLike, TensorLike
from . import _reductions, _statistics
from ._logic import where, without_nan
from ._out import written
from ._promotion import as_floats
from ._range import masked_mean, scale_of, widened

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["nancumprod", "nancumsum", "nanmax", "nanmean", "nanmin", "nanprod", "nanstd", "nansum", "nanvar"]


def _replaced(x: Tensor, value: float) -> Tensor:
    if x.dtype.kind == "float":
        return without_nan(x, value)
    return where(x.isnan(), value, x) if x.dtype.is_inexact else x


def nansum(
    x: TensorLike, /, axis: Axes = None, *, dtype: DTypeLike = None, keepdims: bool = False, out: Tensor | None = None
) -> Tensor:
    """``sum`` of the elements that are not NaN."""
    x = asarray(x)
    if dtype is None and x.dtype.kind == "float":
        return _reductions.reduce("ReduceNanSum", x, axis, keepdims, (), out)
    return _replaced(x, 0).sum(axis, dtype=dtype, keepdims=keepdims, out=out)


def nanprod(
    x: TensorLike, /, axis: Axes = None, *, dtype: DTypeLike = None, keepdims: bool = False, out: Tensor | None = None
) -> Tensor:
    """``prod`` of the elements that are not NaN."""
    result = _replaced(asarray(x), 1).prod(axis, dtype=dtype, keepdims=keepdims)
    return result if out is None else written(result, out)


def nancumsum(
    x: TensorLike, /, axis: int | None = None, *, dtype: DTypeLike = None, out: Tensor | None = None
) -> Tensor:
    """``cumsum``, with NaN as zero."""
    result = _replaced(asarray(x), 0).cumsum(axis, dtype=dtype)
    return result if out is None else written(result, out)


def nancumprod(
    x: TensorLike, /, axis: int | None = None, *, dtype: DTypeLike = None, out: Tensor | None = None
) -> Tensor:
    """``cumprod``, with NaN as one."""
    result = _replaced(asarray(x), 1).cumprod(axis, dtype=dtype)
    return result if out is None else written(result, out)


def _extreme(which: str, x: Tensor, axis: Axes, keepdims: bool, out: Tensor | None) -> Tensor:
    name = f"ReduceNan{which}" if x.dtype.kind == "float" else f"Reduce{which}"
    return _reductions.reduce(name, x, axis, keepdims, (), out)


def nanmax(x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False, out: Tensor | None = None) -> Tensor:
    """``max`` of the elements that are not NaN, or NaN if all are."""
    return _extreme("Max", asarray(x), axis, keepdims, out)


def nanmin(x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False, out: Tensor | None = None) -> Tensor:
    """``min`` of the elements that are not NaN, or NaN if all are."""
    return _extreme("Min", asarray(x), axis, keepdims, out)


def _as_floats(x: TensorLike, dtype: DTypeLike) -> Tensor:
    if dtype is None:
        return as_floats(x)
    if not as_dtype(dtype).is_inexact:
        raise TypeError(f"dtype must be floating or complex, not {as_dtype(dtype)}")
    return astype(x, dtype, copy=False)


def nanmean(
    x: TensorLike, /, axis: Axes = None, *, dtype: DTypeLike = None, keepdims: bool = False, out: Tensor | None = None
) -> Tensor:
    """``mean`` of the elements that are not NaN, or NaN if all are."""
    if is_tensor(x) and not x.dtype.is_inexact:
        return _reductions.mean(x, axis, dtype=dtype, keepdims=keepdims, out=out)
    x = _as_floats(x, dtype)
    if x.dtype.kind == "float":
        return _reductions.reduce("ReduceNanMean", x, axis, keepdims, (), out)
    result = masked_mean(x, ~x.isnan(), axis, keepdims)
    return result if out is None else written(result, out)


def _spread(x: TensorLike, axis: Axes, dtype: DTypeLike, ddof: float, keepdims: bool, root: bool) -> Tensor:
    if dtype is None and is_tensor(x) and not x.dtype.is_inexact:
        return _statistics.spread(x, axis, ddof, keepdims, root)
    x = _as_floats(x, dtype)
    present = ~x.isnan()
    deviations = where(present, widened(x), 0)
    scale = scale_of(deviations, axis)
    deviations = deviations / scale
    count = present.sum(axis, keepdims=True).astype(scale.dtype)
    for _ in range(2):  # the second mean is what rounding the first one left over
        deviations = where(present, deviations - deviations.sum(axis, keepdims=True) / count.clip(1), 0)
    total = (abs(deviations) if x.dtype.kind == "complex" else deviations).square().sum(axis, keepdims=keepdims)
    freedom = count.reshape(total.shape) - as_float(ddof, "ddof")
    variance = where(freedom > 0, total / where(freedom > 0, freedom, 1), math.nan)
    scale = scale.reshape(variance.shape)
    # As for std, the gradient is zero where nothing varies.
    result = where(variance == 0, 0, where(variance == 0, 1, variance).sqrt()) if root else variance * scale
    return (result * scale).astype(real_of(x.dtype), copy=False)


def nanvar(
    x: TensorLike,
    /,
    axis: Axes = None,
    *,
    dtype: DTypeLike = None,
    ddof: float = 0,
    keepdims: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """``var`` of the elements that are not NaN, or NaN if there are no more than ``ddof`` of them."""
    result = _spread(x, axis, dtype, ddof, keepdims, root=False)
    return result if out is None else written(result, out)


def nanstd(
    x: TensorLike,
    /,
    axis: Axes = None,
    *,
    dtype: DTypeLike = None,
    ddof: float = 0,
    keepdims: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """The square root of ``nanvar``."""
    result = _spread(x, axis, dtype, ddof, keepdims, root=True)
    return result if out is None else written(result, out)
