"""Tensors that stand for one on each of several devices."""

from __future__ import annotations

from collections.abc import Iterable

from .._core._execute import call_for_tensor
from .._core._state import current_state
from .._exchange._conversion import asarray
from .._native import ffi, lib
from .._tensor import Tensor

__all__ = ["packed"]


def packed(tensors: Iterable[Tensor], /) -> Tensor:
    """One tensor that stands for several of one dtype and shape, each on a device of its own.

    An op that is given it uses the one on the device where it runs. Variables stay live; other values are snapshots.
    """
    state, components = current_state(), list(map(asarray, tensors))
    handles, count = [tensor._pointer for tensor in components], ffi.new("int *", len(components))
    return call_for_tensor(lib.TFE_CreatePackedTensorHandle, state.context._pointer, handles, count)
