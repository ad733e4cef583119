"""The values for ``Tensor(...)``."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core import _devices, _op
from .._core._dtypes import DEFAULTS, as_dtype
from .._core._overrides import overridable
from .._exchange import _casting, _conversion, _elements, _export
from .._native import ffi
from .._typing import DTypeLike, ShapeLike, TensorLike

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
    tensor = _conversion.convert(value, dtype=dtype, device=device, copy=not share)
    if type(value) not in DEFAULTS and (type(value) is not np.ndarray or value.dtype.hasobject):
        tensor = _elements.view_of(_op.cached_op("StopGradient", view=share), tensor)
    if shape is None or (dims := _as_shape(shape)) == tensor.shape:
        return tensor
    if share and not _export.uncopied_array(tensor).flags.c_contiguous:
        _casting.check_may_copy(False, f"strided memory of shape {tensor.shape} as {dims}")
    repeats = not tensor.ndim and not share and -1 not in dims
    return _elements.view_of(_op.cached_op("BroadcastTo" if repeats else "Reshape", view=share), tensor, dims)


def zeroed(dtype: DTypeLike, device: str | None, shape: ShapeLike) -> Tensor:
    with _devices.device(device):
        return _elements.from_memory(
            as_dtype(DEFAULTS[float] if dtype is None else dtype), _as_shape(shape), ffi.NULL, 0
        )


def sharded(value: Tensor, mesh: Any, placements: Any, share: bool) -> Tensor:
    """A mesh is no tensor, but it has the overrides of the tensors that lie on it."""
    if mesh is None or placements is None or share:
        raise ValueError("a distributed tensor needs both process_mesh and placements, and cannot be zero_copy")
    if not hasattr(mesh, "_overrides"):
        raise TypeError(f"process_mesh must be a ProcessMesh, not {mesh!r}")
    return mesh._overrides[sharded](value, mesh, placements)  # type: ignore[no-any-return]


@overridable
def initialise(tensor: Tensor, fresh: Tensor, stop_gradient: bool) -> None:
    """Gives a tensor that is being constructed the value of one that nothing else has seen."""
    tensor._become(fresh)
    if not stop_gradient:
        tensor.stop_gradient = False
