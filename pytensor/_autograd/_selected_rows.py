"""Sparse gradients."""

from __future__ import annotations

import operator
from typing import Any

from .. import _bridge
from .._core._dtypes import int64
from .._core._execute import assign, call_for_tensor, call_for_tensors, execute, snapshot
from .._core._op import Op
from .._core._state import current_state
from .._exchange._conversion import asarray, convert
from .._functions._creation import arange
from .._functions._sorting import argsort, searchsorted
from .._native import lib
from .._tensor import Tensor
from .._typing import TensorLike

__all__ = ["SelectedRows"]

_SEGMENT_SUM = Op("UnsortedSegmentSum")


def summed_repeats(rows: Tensor, values: Tensor) -> Tensor:
    """Values that mean the same, in which the first entry of each row has its total, and its repeats have zero."""
    order = argsort(rows)
    firsts = order[searchsorted(rows[order], rows)]
    return execute(_SEGMENT_SUM, values, firsts, rows.size)


class SelectedRows(Tensor):
    """A table of ``height`` rows that is zero but for ``rows``, which hold ``values``. Repeated rows are added up.

    A gather of few rows from a large table has such a gradient. It stands for the dense table wherever a tensor is
    accepted. Optimizers, clipping, ``*=`` and ``/=`` by a scalar keep it sparse; other writes and views make it dense.
    """

    def __init__(self, rows: TensorLike, values: TensorLike, height: int) -> None:
        rows, values = convert(rows, dtype=int64), asarray(values)
        parts = rows._pointer, values._pointer, operator.index(height)
        self._take_handle(call_for_tensor(lib.PT_NewSelectedRows, current_state().mode_pointer, *parts))

    def _parts(self, *, merged: bool = True) -> list[Tensor]:
        """The rows and their values, or nothing once it is dense. Unless merged, no shape depends on the rows."""
        function = lib.PT_SelectedRows if merged else lib.PT_UnmergedRows
        parts = call_for_tensors(function, 2, lambda handles: (self._pointer, handles, handles + 1))
        return [] if parts[0] is None else parts

    @property
    def rows(self) -> Tensor:
        """The rows that have values, in ascending order and without repeats."""
        parts = self._parts()
        return parts[0] if parts else arange(self.height)

    @property
    def values(self) -> Tensor:
        """One slice for each of ``rows``. Writing to it changes this tensor."""
        parts = self._parts()
        return parts[1] if parts else self[...]

    @property
    def height(self) -> int:
        """The number of rows of the whole table."""
        return self.shape[0]

    def to_dense(self) -> Tensor:
        """The whole table, as a new tensor."""
        return snapshot(self)

    def _scaled(self, scale: Any) -> Tensor:
        """What an in-place scaling must change: the values alone, if the other rows would stay zero."""
        if not isinstance(scale, int | float):
            factor = asarray(scale)
            scale = factor.item() if not factor.ndim and factor.stop_gradient else 0
        parts = self._parts(merged=False) if 0 < abs(scale) < float("inf") else []
        if not parts:
            return self
        rows, values = parts
        assign(values, summed_repeats(rows, values))
        return values

    def __imul__(self, other: Any, /) -> SelectedRows:
        Tensor.__imul__(self._scaled(other), other)
        return self

    def __itruediv__(self, other: Any, /) -> SelectedRows:
        Tensor.__itruediv__(self._scaled(other), other)
        return self

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return SelectedRows, (self.rows, self.values.copy(), self.height)

    def __copy__(self) -> SelectedRows:
        return SelectedRows(self.rows, self.values, self.height)

    def __deepcopy__(self, memo: Any) -> SelectedRows:
        return self.__copy__()

    def __repr__(self) -> str:
        if self.closed:
            return "SelectedRows(closed)"
        return f"SelectedRows(rows={self.rows!r}, values={self.values!r}, height={self.height})"


_bridge.register(sparse_class=SelectedRows)
