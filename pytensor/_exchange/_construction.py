"""The values for ``Tensor(...)``."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core import _op
from .._core._dtypes import DEFAULTS, as_dtype
from .._native import ffi
from .._runtime import _devices
from .._typing import DTypeLike, ShapeLike, TensorLike
from . import _conversion, _elements, _export

if TYPE_CHECKING:
    from .._tensor import Tensor


def _as_shape(shape: Any) -> tuple[int, ...]:
    return tuple(map(operator.index, shape if np.ndim(shape) else [shape]))


def new_leaf(
    value: TensorLike,
    dtype: DTypeLike = None,
    device: str | None = None,
    shape: ShapeLike | None = None,
    share: bool = False,
) -> Tensor:
    """A new object, through which no gradient reaches ``value``."""
    tensor = _conversion.asarray(value, dtype=dtype, device=device, copy=not share)
    if type(value) not in DEFAULTS and (type(value) is not np.ndarray or value.dtype.hasobject):
        tensor = _elements.view_of(_op.cached_op("StopGradient", view=share), tensor)
    if shape is None or (dims := _as_shape(shape)) == tensor.shape:
        return tensor
    if share and not _export.glance(tensor).flags.c_contiguous:
        _conversion.check_may_copy(False, f"strided memory of shape {tensor.shape} as {dims}")
    repeats = not tensor.ndim and not share and -1 not in dims
    return _elements.view_of(_op.cached_op("BroadcastTo" if repeats else "Reshape", view=share), tensor, dims)


def zeroed(dtype: DTypeLike, device: str | None, shape: ShapeLike) -> Tensor:
    with _devices.device(device):
        return _elements.from_memory(
            as_dtype(DEFAULTS[float] if dtype is None else dtype), _as_shape(shape), ffi.NULL, 0
        )


def sharded(value: Tensor, mesh: Any, placements: Any, share: bool) -> Tensor:
    from ..distributed import shard_tensor

    if mesh is None or placements is None or share:
        raise ValueError("a distributed tensor needs both process_mesh and placements, and cannot be zero_copy")
    return shard_tensor(value, mesh, placements)
