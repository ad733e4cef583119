"""Index keys that hold arrays, brought into the form that the gather and scatter ops take."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

import numpy as np

from .._bridge import is_tensor
from .._core import _dtypes
from .._exchange import _conversion
from .._functions import _creation, _gathering
from .._functions._shapes import as_offset, permute_dims, reshape

if TYPE_CHECKING:
    from .._tensor import Tensor

_WHOLE = slice(None)


def converted_item(item: Any) -> Any:
    """An item of a key as an int, a slice, None, an ellipsis, or a tensor of integers or booleans."""
    if is_tensor(item):
        array = item
    elif type(item) is slice or type(item) is int or item is None or item is Ellipsis:
        return item
    elif isinstance(item, np.integer):  # which a newer NumPy gives a __dlpack__
        return int(item)
    elif isinstance(item, bool | np.bool_) or hasattr(item, "__len__") or hasattr(item, "__dlpack__"):
        array = _gathering.as_indices(item)
    elif hasattr(item, "__index__"):
        return operator.index(item)
    else:
        raise IndexError(f"an index is an integer, a slice, ..., None, or an array, not {item!r}")
    if array.dtype.kind not in ("signed", "unsigned", "bool"):
        raise IndexError(f"an array that indexes holds integers or booleans, not {array.dtype}")
    return array


def _axes_taken(item: Any) -> int:
    if item is None or item is Ellipsis:
        return 0
    return item.ndim if is_tensor(item) and item.dtype is _dtypes.bool else 1


def _is_pick(term: Any) -> bool:
    return term is not None and type(term) is not slice


class ArrayKey:
    """A key in which each of the ``terms`` is None, or else a slice, an int or integer array for one axis of ``x``.

    The ints and arrays are the picks. They broadcast together, and their shape takes their place in the result if
    they are ``adjacent`` in the key, and otherwise comes first.
    """

    def __init__(self, x: Tensor, items: list[Any]) -> None:
        shape, counts = x.shape, list(map(_axes_taken, items))
        spare = len(shape) - sum(counts)
        if spare < 0:
            raise IndexError(f"{sum(counts)} indices are too many for shape {list(shape)}")
        if sum(item is Ellipsis for item in items) > 1:
            raise IndexError("an index can have only one ellipsis")
        places = [i for i, item in enumerate(items) if item is not Ellipsis and _is_pick(item)]
        self.adjacent = places[-1] - places[0] < len(places)
        self.terms: list[Any] = []
        axis = 0
        for item, count in zip(items, counts, strict=True):
            if item is Ellipsis:
                count = spare
                self.terms += [_WHOLE] * spare
            elif not is_tensor(item) or item.dtype is not _dtypes.bool:
                self.terms.append(item)
            else:
                if not count:  # a lone boolean masks a new axis
                    x, item, count = x[(_WHOLE,) * axis + (None,)], item[None], 1
                    shape = x.shape
                if any(size not in (0, shape[axis + i]) for i, size in enumerate(item.shape)):
                    raise IndexError(f"a mask of shape {list(item.shape)} does not match {list(shape)} at axis {axis}")
                self.terms += _gathering.nonzero(item)
            axis += count
        self.x = x
        if len({term.dtype for term in self.terms if is_tensor(term)}) > 1:
            self._widen()

    def _widen(self) -> None:
        for i, term in enumerate(self.terms):
            if is_tensor(term) and term.dtype is not _dtypes.int64:
                try:
                    self.terms[i] = _conversion.convert(term, dtype=_dtypes.int64)
                except OverflowError as error:
                    raise IndexError(f"an index is out of range: {error}") from None

    def for_reading(self) -> tuple[Tensor, int, list[Tensor]]:
        """A view of ``x``, and the first of its axes that the arrays index, and those arrays."""
        arrays, indexed, basic, rank = [], [], [], 0
        for term in self.terms:
            if is_tensor(term):
                arrays.append(term)
                indexed.append(rank)
                term = _WHOLE
            basic.append(term)
            rank += type(term) is not int
        view = self.x if basic.count(_WHOLE) == len(basic) else self.x[tuple(basic)]
        if self.adjacent:
            return view, indexed[0], arrays
        return permute_dims(view, (*indexed, *(i for i in range(view.ndim) if i not in indexed))), 0, arrays

    def for_writing(self) -> tuple[int, list[Tensor]]:
        """The first indexed axis of ``x`` itself, and an array for each from there on, which stands in for a slice too.

        A write that needs no view is one op, so it can be recorded, and is atomic on a variable.
        """
        terms, first = self.terms[:], 0
        while type(terms[-1]) is slice and terms[-1] == _WHOLE:
            terms.pop()
        while self.adjacent and type(terms[first]) is slice and terms[first] == _WHOLE:
            first += 1
        del terms[:first]
        if all(is_tensor(term) for term in terms):
            return first, terms
        # The arrays all get the rank of the part of the result that they cover.
        picks_rank = max(term.ndim for term in terms if is_tensor(term))
        kept = sum(not _is_pick(term) for term in terms)
        before = next(i for i, term in enumerate(terms) if _is_pick(term)) if self.adjacent else 0
        arrays: list[Tensor] = []
        shape, passed = self.x.shape, 0
        for term in terms:
            if _is_pick(term):
                array, after = term if type(term) is not int else as_offset(term), kept - before
            else:
                passed += 1
                if term is None:
                    continue
                array = _creation.arange(*term.indices(shape[first + len(arrays)]))
                after = kept - passed + picks_rank * (passed <= before)
            array = _conversion.convert(array, dtype=_dtypes.int64)
            arrays.append(reshape(array, (1,) * (picks_rank + kept - array.ndim - after) + array.shape + (1,) * after))
        return first, arrays
