"""Collectives on plain tensors. MPI reads and writes the tensors' own memory. Nothing here is differentiated."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence

from .._core import _dtypes
from .._core._dtypes import DType
from .._core._execute import call_for_tensor, execute
from .._core._op import Op
from .._core._status import call_for_handle
from .._functions._shapes import swapaxes
from .._native import ffi, lib
from .._tensor import Tensor
from ._group import Group

_INDEX, _RESHAPE_COPY, _SUM = Op("BasicIndex", view=True), Op("ReshapeCopy"), Op("Sum")
_END = 2**62


def memory_of(x: Tensor) -> memoryview:
    """The bytes of the elements in row-major order: the tensor's own, unless it is strided."""
    data = ffi.new("const void **")
    snapshot = call_for_handle(lib.PT_TensorHandleSnapshot, lib.TFE_DeleteTensorHandle, x._pointer, data)
    start = ffi.gc(ffi.cast("char *", data[0]), lambda _: snapshot)  # which keeps it
    return memoryview(ffi.buffer(start, x.nbytes))


def _received(shape: tuple[int, ...], dtype: DType, fill: Callable[[memoryview], None]) -> Tensor:
    """A new tensor, whose bytes ``fill`` writes."""
    size = math.prod(shape) * dtype.itemsize
    host = call_for_handle(lib.TF_AllocateTensor, lib.TF_DeleteTensor, dtype.code, shape, len(shape), size)
    fill(memoryview(ffi.buffer(lib.TF_TensorData(host), size)))
    return call_for_tensor(lib.TFE_NewTensorHandle, host)


def compact(x: Tensor) -> Tensor:
    """A dense copy, which does not keep the rest of a view's source alive."""
    return execute(_RESHAPE_COPY, x, x.shape)


def run_of(x: Tensor, axis: int, start: int, length: int) -> Tensor:
    """A view of a part of an axis."""
    return execute(_INDEX, x, (0, _END, 1) * axis + (start, start + length, 1))


def _spans(lengths: Sequence[int]) -> Iterator[tuple[int, int]]:
    return itertools.pairwise(itertools.accumulate(lengths, initial=0))


def cut(x: Tensor, axis: int, lengths: Sequence[int]) -> list[Tensor]:
    return [run_of(x, axis, start, stop - start) for start, stop in _spans(lengths)]


def exchange(group: Group, blocks: Sequence[Tensor], axis: int, lengths: Sequence[int]) -> Tensor:
    """Sends each member its block, or the only one. Joins those that arrive, which have ``lengths``, along ``axis``."""
    if axis:
        return swapaxes(exchange(group, [swapaxes(block, 0, axis) for block in blocks], 0, lengths), 0, axis)
    outgoing, own = list(map(memory_of, blocks)), blocks[group.index % len(blocks)]

    def fill(memory: memoryview) -> None:
        row = len(memory) // max(sum(lengths), 1)
        incoming = [memory[row * start : row * stop] for start, stop in _spans(lengths)]
        group.exchange(outgoing * (group.size // len(blocks)), incoming)

    return _received((sum(lengths), *own.shape[1:]), own.dtype, fill)


def all_reduce(group: Group, x: Tensor) -> Tensor:
    """The sum of the members' tensors."""
    dtype = x.dtype
    if dtype.kind == "float" and dtype.itemsize == 2:  # which MPI need not be able to add
        return all_reduce(group, x.astype(_dtypes.float32)).astype(dtype)
    return _received(x.shape, dtype, lambda total: group.add_up(memory_of(x), total, dtype.dtype.char))


def reduce_scatter(group: Group, x: Tensor, axis: int, lengths: Sequence[int]) -> Tensor:
    """This member's shard of the sum of the members' tensors."""
    addends = exchange(group, cut(x[None], axis + 1, lengths), 0, [1] * group.size)
    return addends.any(axis=0) if x.dtype is _dtypes.bool else execute(_SUM, addends, 0)


def recut(group: Group, x: Tensor, axis: int, old: Sequence[int], new: Sequence[int]) -> Tensor:
    """Moves the boundaries between the shards of an axis."""

    def overlaps(own: Sequence[int], others: Sequence[int]) -> list[int]:
        low, high = sum(own[: group.index]), sum(own[: group.index + 1])
        return [max(min(stop, high) - max(start, low), 0) for start, stop in _spans(others)]

    return exchange(group, cut(x, axis, overlaps(old, new)), axis, overlaps(new, old))
