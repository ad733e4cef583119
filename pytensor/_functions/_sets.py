"""Distinct elements, membership and counts. Results are sorted, and each NaN is distinct."""

from __future__ import annotations

import functools
import math
import operator
from typing import TYPE_CHECKING, Any, NamedTuple

from .._core import _dtypes
from .._core._execute import execute, execute_many
from .._core._op import Op
from .._exchange import _conversion
from .._typing import TensorLike
from . import _creation, _joining, _promotion, _reductions, _shapes, _sorting

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "UniqueAllResult",
    "UniqueCountsResult",
    "UniqueInverseResult",
    "bincount",
    "isin",
    "unique",
    "unique_all",
    "unique_counts",
    "unique_inverse",
    "unique_values",
]

_RUNS, _REPEAT, _BINCOUNT = Op("Runs"), Op("RepeatIndices"), Op("DenseBincount", Tidx=_dtypes.int64)
_GATHER, _SCATTER = Op("IndexGather"), Op("IndexScatter")
_IS_IN, _MASK_GATHER = Op("IsIn"), Op("MaskGather")
# Comparing many elements with each of a few candidates is faster than looking them up.
_MANY_ELEMENTS, _FEW_CANDIDATE_BYTES, _FEW_COMPLEX_CANDIDATES = 16384, 32, 32
# A table of comparisons holds about this many at most.
_TABLE_SIZE = 2**24


class UniqueAllResult(NamedTuple):
    values: Tensor
    indices: Tensor
    inverse_indices: Tensor
    counts: Tensor


class UniqueCountsResult(NamedTuple):
    values: Tensor
    counts: Tensor


class UniqueInverseResult(NamedTuple):
    values: Tensor
    inverse_indices: Tensor


def _slice_order(x: Tensor) -> Tensor:
    """The order that sorts the slices along the first axis, their earlier elements counting most."""
    rows = _shapes.reshape(x, (len(x), math.prod(x.shape[1:])))
    order = _creation.arange(len(x), device=x.device)
    for column in reversed(range(rows.shape[1])):
        order = order[_sorting.argsort(rows[order, column])]
    return order


def _runs(ordered: Tensor, equal_nan: bool) -> list[Tensor]:
    """Where each run of equal elements starts, and its length."""
    starts, counts = execute_many(_RUNS, 2, ordered)
    if equal_nan and ordered.dtype.kind == "float" and len(ordered) and math.isnan(ordered[-1]):
        nans = int(ordered.isnan().sum())
        starts, counts = (part[: len(part) - nans + 1] for part in (starts, counts))
        counts[-1] = nans
    return [starts, counts]


def _without_repeats(ordered: Tensor, equal_nan: bool) -> Tensor:
    earlier, later = ordered[:-1], ordered[1:]
    is_new = later != earlier
    if equal_nan and ordered.dtype.kind == "float":
        is_new &= earlier == earlier
    return _joining.concat([ordered[:1], execute(_MASK_GATHER, later, is_new)])


def unique_values(x: TensorLike, /) -> Tensor:
    """The distinct elements, in ascending order. Each NaN is distinct."""
    values: Tensor = unique(x, equal_nan=False)
    return values


def unique_counts(x: TensorLike, /) -> UniqueCountsResult:
    """The distinct elements, and how often each occurs."""
    return UniqueCountsResult(*unique(x, return_counts=True, equal_nan=False))


def unique_inverse(x: TensorLike, /) -> UniqueInverseResult:
    """The distinct elements, and the indices into them that give ``x`` back."""
    return UniqueInverseResult(*unique(x, return_inverse=True, equal_nan=False))


def unique_all(x: TensorLike, /) -> UniqueAllResult:
    """The distinct elements, where each first occurs in the flattened ``x``, the inverse indices and the counts."""
    return UniqueAllResult(*unique(x, return_index=True, return_inverse=True, return_counts=True, equal_nan=False))


def unique(
    x: TensorLike,
    /,
    *,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    equal_nan: bool = True,
) -> Any:
    """The distinct elements, or slices along ``axis``, in a tuple with any chosen parts of ``unique_all``.

    With ``equal_nan``, as in NumPy, the real elements that are NaN count as one.

    >>> pt.unique([3, 1, 3]).tolist()
    [1, 3]
    """
    x = _conversion.asarray(x)
    if axis is None and not (return_index or return_inverse):
        ordered = _sorting.sort(x, None)
        if not return_counts:
            return _without_repeats(ordered, equal_nan)
        starts, counts = _runs(ordered, equal_nan)
        return execute(_GATHER, ordered, starts), counts
    slices = _shapes.reshape(x, -1) if axis is None else _shapes.moveaxis(x, axis, 0)
    order = _sorting.argsort(slices) if axis is None else _slice_order(slices)
    starts, counts = _runs(execute(_GATHER, slices, order), equal_nan and slices.ndim == 1)
    firsts = execute(_GATHER, order, starts)
    values = execute(_GATHER, slices, firsts)
    results = [values if axis is None else _shapes.moveaxis(values, 0, axis)]
    if return_index:
        results.append(firsts)
    if return_inverse:
        inverse = execute(_SCATTER, order, order, execute(_REPEAT, counts))
        results.append(_shapes.reshape(inverse, x.shape) if axis is None else inverse)
    if return_counts:
        results.append(counts)
    return tuple(results) if len(results) > 1 else results[0]


def _found_by_comparing(x: Tensor, candidates: Tensor) -> Tensor:
    column, rows = _shapes.reshape(candidates, (candidates.size, 1)), _TABLE_SIZE // (x.size or 1) + 1
    row = _shapes.reshape(x, -1)
    parts = (_reductions.any(column[i : i + rows] == row, 0) for i in range(0, candidates.size or 1, rows))
    return _shapes.reshape(functools.reduce(operator.or_, parts), x.shape)


def _found_by_parts(x: Tensor, candidates: Tensor) -> Tensor:
    """A complex number is known by the ranks of its parts among those of the candidates."""
    reals, imags = _sorting.sort(candidates.real), _sorting.sort(candidates.imag)
    codes = [
        _sorting.searchsorted(reals, z.real) * (len(imags) + 1) + _sorting.searchsorted(imags, z.imag)
        for z in (x, candidates)
    ]
    found: Tensor = isin(*codes) & isin(x.real, reals) & isin(x.imag, imags)
    return found


def isin(x1: TensorLike, x2: TensorLike, /, *, invert: bool = False) -> Tensor:
    """Whether each element of ``x1`` equals some element of ``x2`` or, with ``invert``, none."""
    dtype, (x1, x2) = _promotion.agreed((x1, x2), None)
    if dtype.kind == "complex":
        search = _found_by_comparing if x2.size <= _FEW_COMPLEX_CANDIDATES else _found_by_parts
        found = search(*_promotion.promoted(x1, _shapes.reshape(x2, -1)))
    elif dtype.kind == "string" or (x1.size > _MANY_ELEMENTS and x2.size * dtype.itemsize <= _FEW_CANDIDATE_BYTES):
        found = _found_by_comparing(x1, x2)
    else:
        found = execute(_promotion.converting(_IS_IN, dtype), x1, x2)
    return ~found if invert else found


def bincount(x: TensorLike, /, weights: TensorLike = None, *, minlength: int = 0) -> Tensor:
    """How often each number from zero up occurs in the vector ``x``, or the sum of its ``weights``."""
    x = _conversion.asarray(x)
    if x.ndim != 1 or minlength < 0:
        raise ValueError(
            f"bincount needs a vector and a minlength of zero or more, not shape {x.shape} and {minlength}"
        )
    if x.dtype.is_inexact and len(x):
        raise TypeError(f"bincount counts integers, not {x.dtype}")
    size = max(operator.index(minlength), max(int(_reductions.max(x)), 0) + 1 if len(x) else 0)
    if weights is None:
        return execute(_BINCOUNT, x, size, ())
    weights = _conversion.asarray(weights)
    if weights.shape != x.shape:
        raise ValueError(f"bincount: weights have shape {weights.shape}, but x has shape {x.shape}")
    return execute(_promotion.converting(_BINCOUNT, _reductions.total_dtype(weights.dtype)), x, size, weights)
