"""Sorting, and searching what is sorted. Equal elements keep their order, and NaN is above every number."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple, NoReturn

import numpy as np

from .._bridge import is_tensor
from .._core._caches import op_cache
from .._core._execute import binary, execute, execute_many, unary
from .._core._op import Op, cached_op
from .._exchange import _conversion
from .._other_names import unknown_keyword
from .._typing import TensorLike
from . import _complex, _shapes
from ._logic import where
from ._promotion import as_tensors, promoting

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["TopKResult", "argsort", "digitize", "lexsort", "searchsorted", "sort", "top_k"]

_promote = promoting()
_KINDS = ("stable", "mergesort", "quicksort", "heapsort")  # NumPy's. A stable sort keeps the promise of each.


class TopKResult(NamedTuple):
    values: Tensor
    indices: Tensor


def _take_along(x: Tensor, indices: Tensor, axis: int) -> Tensor:
    return execute(cached_op("IndexGather", axis=axis, along=True), x, indices)


def _sort_by_parts(op: Op, x: Tensor) -> Tensor:
    """Orders complex numbers by their real parts, and then by their imaginary ones."""
    order, axis = cached_op("ArgSort", **op.attrs), op.attrs["axis"]
    if x.dtype.kind != "complex":
        return unary(cached_op(op.name, **op.attrs), x)
    by_imag = unary(order, _complex.imag(x))
    indices = _take_along(by_imag, unary(order, _take_along(_complex.real(x), by_imag, axis)), axis)
    return indices if op.name == "ArgSort" else _take_along(x, indices, axis)


@op_cache(256)
def _ordering(name: str, axis: int, descending: bool) -> Op:
    return Op(name, adapt=_sort_by_parts, axis=axis, descending=descending)


def _run(name: str, x: TensorLike, axis: int | None, descending: bool, kind: str | None) -> Tensor:
    if kind is not None and kind not in _KINDS:
        raise ValueError(f"kind must be one of {_KINDS}, not {kind!r}")
    if axis is None:
        x, axis = _shapes.reshape(x, -1), 0
    return unary(_ordering(name, operator.index(axis), bool(descending)), x)


def sort(
    x: TensorLike,
    /,
    axis: int | None = -1,
    *,
    descending: bool = False,
    stable: bool = True,
    kind: str | None = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The elements in order along ``axis``, or flattened. NaN is the largest, and the sort is always stable.

    >>> pt.sort([2, 3, 1], descending=True).tolist()
    [3, 2, 1]
    """
    if misnamed:
        raise unknown_keyword("sort", misnamed)
    return _run("Sort", x, axis, descending, kind)


def sort_in_place(
    self: Tensor, /, axis: int = -1, *, descending: bool = False, stable: bool = True, kind: str | None = None
) -> None:
    """Sorts along ``axis`` in place, as NumPy's method does. ``pt.sort`` gives a new tensor."""
    self[...] = sort(self, operator.index(axis), descending=descending, kind=kind)


def argsort(
    x: TensorLike,
    /,
    axis: int | None = -1,
    *,
    descending: bool = False,
    stable: bool = True,
    kind: str | None = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The indices that sort the elements along ``axis``, or flattened. The sort is always stable.

    >>> pt.argsort([2, 3, 1]).tolist()
    [2, 0, 1]
    """
    if misnamed:
        raise unknown_keyword("argsort", misnamed)
    return _run("ArgSort", x, axis, descending, kind)


def lexsort(keys: Iterable[TensorLike], /, axis: int = -1) -> Tensor:
    """The indices that sort by the last of ``keys``, and at a tie by the one before it, and so on.

    >>> pt.lexsort([[9, 8, 7], [1, 0, 1]]).tolist()
    [1, 2, 0]
    """
    tensors, axis = [_conversion.asarray(key) for key in keys], operator.index(axis)
    if len(shapes := {key.shape for key in tensors}) != 1:
        raise ValueError(f"keys must be one or more tensors of one shape, but have the shapes {sorted(shapes)}")
    order = argsort(tensors[0], axis)
    for key in tensors[1:]:
        order = _take_along(order, argsort(_take_along(key, order, axis), axis), axis)
    return order


def top_k(
    x: TensorLike, k: int, /, *, axis: int = -1, mode: Literal["largest", "smallest"] = "largest", **misnamed: NoReturn
) -> TopKResult:
    """The ``k`` largest or smallest elements along ``axis``, the most extreme first, and their indices.

    >>> pt.top_k([2, 9, 4], 2).indices.tolist()
    [1, 2]
    """
    if misnamed:
        raise unknown_keyword("top_k", misnamed)
    if mode not in ("largest", "smallest"):
        raise ValueError(f"top_k: mode must be 'largest' or 'smallest', not {mode!r}")
    op = _ordering("PartialSort", operator.index(axis), mode == "largest")
    return TopKResult(*execute_many(op, 2, _conversion.asarray(x), operator.index(k)))


def searchsorted(
    x1: TensorLike, x2: TensorLike, /, *, side: Literal["left", "right"] = "left", sorter: TensorLike = None
) -> Tensor:
    """Where each of ``x2`` would go in the ascending ``x1``, on that ``side`` of equal elements.

    ``sorter`` has the indices that sort ``x1``. If ``x1`` has several rows, each is searched for its row of ``x2``.
    """
    if not is_tensor(x1):
        x1 = as_tensors(x1, x2)[0]
    if sorter is not None:
        x1 = _take_along(x1, _conversion.asarray(sorter), -1)
    return binary(cached_op("SearchSorted", adapt=_promote, side=side), x1, x2)


def digitize(x: TensorLike, /, bins: TensorLike, right: bool = False) -> Tensor:
    """For each element, the number of its bin, between edges that ascend or descend. Bin 0 lies before the first edge.

    A bin includes its lower edge, or with ``right`` its upper one.

    >>> pt.digitize([0.5, 1.0, 7.0], [1, 5]).tolist()
    [0, 1, 2]
    """
    x, edges = as_tensors(x, bins)
    given = bins if is_tensor(bins) else np.asarray(bins)  # checking these reads no tensor, so a function can replay
    if edges.ndim != 1 or not ((given[:-1] <= given[1:]).all() or (given[:-1] >= given[1:]).all()):
        raise ValueError(f"bins must be a vector of edges that ascend or descend, not {edges}")
    descends = (edges[:1] > edges[-1:]).any()
    places = searchsorted(where(descends, edges[::-1], edges), x, side="left" if right else "right")
    return where(descends, edges.size - places, places)
