"""Tensors as text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from .._core import _batches, _devices, _dtypes, _op
from .._exchange import _elements, _export

if TYPE_CHECKING:
    from .._tensor import Tensor


def _edges(tensor: Tensor, count: int) -> Tensor:
    """Keeps ``count`` entries at both ends of each axis, and one between them for NumPy to leave out."""
    shape = tensor.shape
    axis = next((axis for axis, size in enumerate(shape) if size > 2 * count + 1), None)
    if axis is None:
        return tensor

    def part(start: int, length: int) -> Tensor:
        begin = tuple(start if i == axis else 0 for i in range(len(shape)))
        sizes = (*shape[:axis], length, *shape[axis + 1 :])
        return _edges(_elements.view_of(_op.cached_op("Slice", view=True), tensor, begin, sizes), count)

    return _elements.view_of(_op.cached_op("ConcatV2"), part(0, count + 1), part(shape[axis] - count, count), axis)


def _shown(tensor: Tensor) -> tuple[np.ndarray[Any, Any], int]:
    """The values to print, and the size above which NumPy is to abridge them."""
    options = np.get_printoptions()
    threshold = options["threshold"]
    if tensor.dtype not in (_dtypes.string, _dtypes.bfloat16):
        return _export.uncopied_array(tensor), threshold
    # These must be converted first: strings to objects, and bfloat16 to a type that NumPy aligns in columns.
    if tensor.size > threshold:
        tensor, threshold = _edges(tensor, options["edgeitems"]), 0
    values = _export.uncopied_array(tensor)
    return values.astype(np.float32) if tensor.dtype is _dtypes.bfloat16 else values, threshold


def representation(self: Tensor) -> str:
    name = type(self).__name__
    if self.closed:
        return f"<{'closed' if self.is_initialized else 'uninitialised'} {name}>"
    if self.dtype in (_dtypes.resource, _dtypes.variant):
        return f"<{name} of {self.dtype}, shape={self.shape}>"
    if (batch := _batches.innermost_batch(self)).level:
        return f"<{name} for each of {batch.size} examples, shape={self.shape}, dtype={self.dtype}>"
    summary = _devices.summary(self)
    if summary is not None:
        return f"{name}({summary}, shape={self.shape}, dtype={self.dtype}, device={_devices.short_name(self)!r})"
    values, threshold = _shown(self)
    parts = [np.array2string(values, separator=", ", prefix=f"{name}(", threshold=threshold)]
    if values.size > threshold or (not values.size and values.ndim != 1):
        parts.append(f"shape={self.shape}")
    parts.append(f"dtype={self.dtype}")
    if not self.device.endswith("CPU:0"):
        parts.append(f"device={_devices.short_name(self)!r}")
    if not self.stop_gradient:
        parts.append("stop_gradient=False")
    return f"{name}({', '.join(parts)})"


def formatted(self: Tensor, spec: str, /) -> str:
    if self.closed or self.is_packed or self.dtype.kind == "storage" or (self.ndim and not spec):
        return format(str(self), spec)
    if not spec and _batches.innermost_batch(self).level:
        return str(self)
    if self.size != 1:
        raise TypeError(f"the format {spec!r} is for one element, and this tensor has shape {self.shape}")
    return format(self.item(), spec) if spec else str(_export.uncopied_array(self)[()])
