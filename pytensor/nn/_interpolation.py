"""Resizing of sequences, images and volumes, one axis at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core._arguments import integer
from .._core._followed import as_float
from .._exchange._conversion import asarray
from .._functions._gathering import take
from .._functions._promotion import as_floats
from .._functions._range import widened
from .._functions._shapes import moveaxis
from .._tensor import Tensor
from .._typing import TensorLike

__all__ = ["interpolate"]

_NEAREST = {"nearest": 0.0, "nearest-exact": 0.5}  # the point within each new pixel that picks the old one
_SPATIAL_AXES = {"linear": 1, "bilinear": 2, "trilinear": 3, "bicubic": 2}
_MOST_PIXELS = 2**31 - 1  # along one axis
_SHARPNESS = -0.75  # of the cubic kernel, as in PyTorch and OpenCV


def _for_each_axis(name: str, value: Any, count: int) -> list[Any]:
    values = list(value) if isinstance(value, Sequence) or getattr(value, "shape", None) else [value] * count
    if len(values) != count:
        raise ValueError(f"{name} must be one number, or one for each of the {count} spatial axes, not {value!r}")
    return values


def _sizes_and_steps(old: Sequence[int], size: Any, scale_factor: Any) -> list[tuple[int, float]]:
    """For each axis: its new size, and the width of a new pixel in old ones."""
    if (size is None) == (scale_factor is None):
        raise ValueError("give either size or scale_factor")
    if size is not None:
        sizes = [integer("size", each, most=_MOST_PIXELS) for each in _for_each_axis("size", size, len(old))]
        return [(new, length / new) for length, new in zip(old, sizes, strict=True)]
    factors = [as_float(each, "scale_factor") for each in _for_each_axis("scale_factor", scale_factor, len(old))]
    if not all(1 <= length * factor <= _MOST_PIXELS for length, factor in zip(old, factors, strict=True)):
        raise ValueError(f"scale_factor must make from 1 to {_MOST_PIXELS} pixels of {tuple(old)}, not {scale_factor}")
    return [(int(length * factor), 1 / factor) for length, factor in zip(old, factors, strict=True)]


def _cubic(distance: NDArray[Any]) -> NDArray[Any]:
    near = ((_SHARPNESS + 2) * distance - (_SHARPNESS + 3)) * distance**2 + 1
    far = _SHARPNESS * (distance - 1) * (distance - 2) ** 2
    return np.asarray(np.where(distance <= 1, near, far))


def _pixels(x: Tensor, axis: int, positions: NDArray[Any]) -> Tensor:
    """The edges extend outward."""
    return take(x, np.clip(np.floor(positions).astype(np.int64), 0, x.shape[axis] - 1), axis)


def _blended(x: Tensor, axis: int, positions: NDArray[Any], is_cubic: bool) -> Tensor:
    positions = positions if is_cubic else np.maximum(positions, 0)
    terms = []
    for offset in (-1, 0, 1, 2) if is_cubic else (0, 1):
        taps = np.floor(positions) + offset
        distance = abs(positions - taps).reshape(-1, *[1] * (x.ndim - axis - 1))
        terms.append(_pixels(x, axis, taps) * asarray(_cubic(distance) if is_cubic else 1 - distance, dtype=x.dtype))
    return sum(terms[1:], terms[0])


def interpolate(
    x: TensorLike,
    size: int | Sequence[int] | None = None,
    scale_factor: float | Sequence[float] | None = None,
    mode: str = "nearest",
    align_corners: bool = False,
    *,
    channels_first: bool = False,
) -> Tensor:
    """Resizes the spatial axes to ``size``, or by ``scale_factor``, as PyTorch does without antialiasing.

    ``x`` is (batch, spatial axes..., channels), or with ``channels_first`` (batch, channels, spatial axes...). ``mode``
    is "nearest", "nearest-exact", "linear", "bilinear", "trilinear" or "bicubic". With ``align_corners``, the centres
    of the corner pixels stay in place, rather than their outer edges.
    """
    if mode not in _NEAREST and mode not in _SPATIAL_AXES:
        raise ValueError(f"mode must be one of {[*_NEAREST, *_SPATIAL_AXES]}, not {mode!r}")
    if align_corners and mode in _NEAREST:
        raise ValueError(f"align_corners has no meaning for the mode {mode!r}")
    x = asarray(x) if mode in _NEAREST else as_floats(x)
    if x.ndim < 3 or x.ndim - 2 != _SPATIAL_AXES.get(mode, x.ndim - 2):
        count = _SPATIAL_AXES.get(mode, "some")
        raise ValueError(f"mode {mode!r} needs x with a batch, channels and {count} spatial axes, not {x.shape}")
    y = moveaxis(x, 1, -1) if channels_first else x
    if 0 in y.shape[1:-1]:
        raise ValueError(f"x has no pixels to resize: its shape is {x.shape}")
    for axis, (new, step) in enumerate(_sizes_and_steps(y.shape[1:-1], size, scale_factor), 1):
        if mode in _NEAREST:
            # Where float32 can count the pixels, a point on a border falls as it does in PyTorch.
            real: Any = np.float32 if max(new, y.shape[axis]) <= 2**23 else np.float64
            y = _pixels(y, axis, (np.arange(new, dtype=real) + real(_NEAREST[mode])) * real(step))
        else:
            centres = np.linspace(0, y.shape[axis] - 1, new) if align_corners else (np.arange(new) + 0.5) * step - 0.5
            y = _blended(widened(y), axis, centres, mode == "bicubic")
    y = y.astype(x.dtype, copy=False)
    return moveaxis(y, -1, 1) if channels_first else y
