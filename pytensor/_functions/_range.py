"""Keeps the intermediates of a composed function in range, when its result is."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from .._core._dtypes import float32, real_of
from .._typing import Axes
from ._logic import where
from ._reductions import reduce

if TYPE_CHECKING:
    from .._tensor import Tensor


def widened(x: Tensor) -> Tensor:
    """16-bit floats as float32, in which their sums and counts neither overflow nor stall."""
    return x.astype(float32) if x.dtype.kind == "float" and x.dtype.itemsize < 4 else x


def scale_of(x: Tensor, axis: Axes) -> Tensor:
    """Powers of two, with ``axis`` kept, by which to divide a widened tensor before multiplying or adding it."""
    return reduce("ReduceScale", abs(x) if x.dtype.kind == "complex" else x, axis, keepdims=True)


def masked_mean(values: Tensor, present: Tensor, axis: Axes, keepdims: bool) -> Tensor:
    """The sum of the widened values that are present over their number, or NaN if none is."""
    values = where(present, values, 0)
    count = present.sum(axis, keepdims=keepdims).astype(real_of(values.dtype))
    divisor, total = where(count > 0, count, 1), values.sum(axis, keepdims=keepdims)
    # A mean of everything rounds once more, but cannot overflow.
    diluted = values.mean(axis, keepdims=keepdims) * (values.size // max(total.size, 1) / divisor)
    return where(count > 0, where(total.isfinite(), total / divisor, diluted), math.nan)
