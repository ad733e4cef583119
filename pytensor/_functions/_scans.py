"""Running sums and products, and differences."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, NoReturn

from .._core._dtypes import as_dtype
from .._core._execute import execute
from .._core._op import Op
from .._exchange import _conversion
from .._other_names import unknown_keyword
from .._typing import DTypeLike, TensorLike
from . import _creation, _joining, _promotion, _shapes
from ._out import written
from ._reductions import total_dtype

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["cumprod", "cumsum", "cumulative_prod", "cumulative_sum", "diff"]

_CUMSUM, _CUMPROD = Op("Cumsum"), Op("Cumprod")


def _scan(op: Op, x: TensorLike, axis: int | None, dtype: DTypeLike) -> Tensor:
    x = _conversion.asarray(x)
    own = x.dtype
    if (dtype := total_dtype(own) if dtype is None else as_dtype(dtype)) is not own:
        op = _promotion.converting(op, dtype)
    if axis is None:
        return execute(op, x if x.ndim == 1 else _shapes.reshape(x, -1), 0)
    return execute(op, x, operator.index(axis))


def _one_slice(x: Tensor, axis: int) -> list[int]:
    shape = list(x.shape)
    shape[axis] = 1
    return shape


def _cumulative(op: Op, x: TensorLike, axis: int | None, dtype: DTypeLike, initial: int | None) -> Tensor:
    x = _conversion.asarray(x)
    if axis is None and x.ndim > 1:
        raise ValueError(f"{op.name}: axis must be given for a tensor of shape {x.shape}")
    totals = _scan(op, x, axis, dtype)
    if initial is None:
        return totals
    first = _creation.full(_one_slice(totals, axis or 0), initial, dtype=totals.dtype, device=totals.device)
    return _joining.concat([first, totals], axis=axis or 0)


def cumulative_sum(
    x: TensorLike,
    /,
    axis: int | None = None,
    *,
    dtype: DTypeLike = None,
    include_initial: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """The running sum along ``axis``, which only a vector may omit. ``include_initial`` puts a zero first."""
    result = _cumulative(_CUMSUM, x, axis, dtype, 0 if include_initial else None)
    return result if out is None else written(result, out)


def cumulative_prod(
    x: TensorLike,
    /,
    axis: int | None = None,
    *,
    dtype: DTypeLike = None,
    include_initial: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """The running product along ``axis``, which only a vector may omit. ``include_initial`` puts a one first."""
    result = _cumulative(_CUMPROD, x, axis, dtype, 1 if include_initial else None)
    return result if out is None else written(result, out)


def cumsum(
    x: TensorLike,
    /,
    axis: int | None = None,
    *,
    dtype: DTypeLike = None,
    out: Tensor | None = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The running sum along ``axis``, or of the flattened tensor, with the dtype that ``sum`` would give.

    >>> pt.cumsum([1, 2, 3]).tolist()
    [1, 3, 6]
    """
    if misnamed:
        raise unknown_keyword("cumsum", misnamed)
    result = _scan(_CUMSUM, x, axis, dtype)
    return result if out is None else written(result, out)


def cumprod(
    x: TensorLike,
    /,
    axis: int | None = None,
    *,
    dtype: DTypeLike = None,
    out: Tensor | None = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The running product along ``axis``, or of the flattened tensor, with the dtype that ``prod`` would give."""
    if misnamed:
        raise unknown_keyword("cumprod", misnamed)
    result = _scan(_CUMPROD, x, axis, dtype)
    return result if out is None else written(result, out)


def diff(
    x: TensorLike,
    /,
    n: int = 1,
    axis: int = -1,
    *,
    prepend: TensorLike = None,
    append: TensorLike = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The differences of neighbours along ``axis``, taken ``n`` times, once ``prepend`` and ``append`` are joined on.

    Bools give whether neighbours differ.
    """
    if misnamed:
        raise unknown_keyword("diff", misnamed)
    ends = [end for end in (prepend, append) if end is not None]
    x = _promotion.as_tensors(x, *ends)[0]
    axis = _shapes.normalized_axis(axis, x.ndim)
    if operator.index(n) < 0:
        raise ValueError(f"diff: n must be zero or more, not {n}")
    if ends:
        parts = _promotion.promoted(*(part for part in (prepend, x, append) if part is not None))
        x = _joining.concat([p if p.ndim else _shapes.broadcast_to(p, _one_slice(x, axis)) for p in parts], axis=axis)
    leading = (slice(None),) * axis
    result: Tensor = x if n else x.copy()
    for _ in range(min(n, x.shape[axis] or 1)):
        later, earlier = result[(*leading, slice(1, None))], result[(*leading, slice(-1))]
        result = later != earlier if result.dtype.kind == "bool" else later - earlier
    return result
