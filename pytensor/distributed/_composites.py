"""Ops that read across shards, written with ops that have placement rules, so that only small results travel."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from .._core import _dtypes
from .._core._execute import execute
from .._core._op import Op, cached_op
from .._functions._creation import ones
from .._functions._logic import where
from .._functions._range import masked_mean, scale_of
from .._tensor import Tensor
from ._moves import may_be_followed, with_gradient
from ._placements import Replicate, Shard, layout_of
from ._rules import reduced_axes
from ._tensor import DistTensor, piece_of, wrap

Axes = tuple[int, ...]


def _in_two_stages(op: Op, x: DistTensor, axes: Axes) -> Any:
    """Reduces each shard, and then the shards' results."""
    layout = x._layout.of_gradient
    piece = execute(cached_op(op.name, adapt=op.adapt, **op.attrs | {"keep_dims": True}), piece_of(x, layout))
    shape = tuple(layout.parts(axis) if axis in axes else size for axis, size in enumerate(x.shape))
    results = wrap(piece, layout_of(layout.mesh, layout.placements, shape))
    cuts = set(map(Shard, axes))
    return execute(op, results.reshard([Replicate() if each in cuts else each for each in layout.placements]))


def _extreme(op: Op, x: DistTensor, axes: Axes) -> Tensor:
    """Ties share the gradient evenly, wherever they lie."""
    result: DistTensor = _in_two_stages(op, x.detach(), axes)  # type: ignore[arg-type]
    if not may_be_followed(x):
        return result
    is_tied = x == result.reshape([1 if axis in axes else size for axis, size in enumerate(x.shape)])
    share = 1 / is_tied.sum(axes, dtype=_dtypes.float64, keepdims=True).clip(1)
    mean = (where(is_tied, x, 0) * share.astype(x.dtype)).sum(axes, keepdims=op.attrs["keep_dims"])
    return wrap(with_gradient(piece_of(mean, result._layout), lambda _: result._local, lambda g: g), result._layout)


def _softmax(op: Op, x: Tensor, axes: Axes) -> Tensor:
    shifted = x - x.detach().max(axes, keepdims=True)
    powers = shifted.exp()
    total = powers.sum(axes, keepdims=True)
    return powers / total if op.name == "Softmax" else shifted - total.log()


def _log_sum_exp(op: Op, x: Tensor, axes: Axes) -> Tensor:
    peak = x.detach().max(axes, keepdims=True)
    peak = where(peak.isfinite(), peak, 0)
    result = (x - peak).exp().sum(axes, keepdims=True).log() + peak
    return result if op.attrs["keep_dims"] else result.squeeze(axes)


def _scale(op: Op, x: Tensor, axes: Axes) -> Tensor:
    """Always with the axes kept."""
    return scale_of(abs(x.detach()).max(axes, keepdims=True), ())


def _variance(op: Op, x: Tensor, axes: Axes) -> Tensor:
    count = math.prod(x.shape[axis] for axis in axes) - op.attrs["correction"]
    scale = _scale(op, x, axes)
    x = x / scale
    for _ in range(2):  # the second mean is what rounding the first one left over
        x = x - x.mean(axes, keepdims=True)
    result = x.square().sum(axes, keepdims=True) / max(count, 0.0)
    is_flat = result == 0  # where the root has no derivative, and the gradient is taken to be zero
    result = (where(is_flat, 0, where(is_flat, 1, result).sqrt()) if op.attrs["root"] else result * scale) * scale
    return result if op.attrs["keep_dims"] else result.squeeze(axes)


def _in_floats(composite: Callable[[Op, Tensor, Axes], Tensor]) -> Callable[[Op, DistTensor, Axes], Tensor | None]:
    def run(op: Op, x: DistTensor, axes: Axes) -> Tensor | None:
        if x.dtype.kind != "float":
            return None
        wide = x.astype(_dtypes.float32) if x.dtype.itemsize < 4 else x
        return composite(op, wide, axes).astype(x.dtype, copy=False)

    return run


COMPOSITES: dict[str, Callable[[Op, DistTensor, Axes], Tensor | None]] = {
    **dict.fromkeys(("ReduceProd", "ReduceAll", "ReduceAny"), _in_two_stages),
    **dict.fromkeys(("ReduceMax", "ReduceMin", "ReduceNanMax", "ReduceNanMin"), _extreme),
    **dict.fromkeys(("Softmax", "LogSoftmax"), _in_floats(_softmax)),
    "ReduceLogSumExp": _in_floats(_log_sum_exp),
    "ReduceNanMean": _in_floats(lambda op, x, axes: masked_mean(x, ~x.isnan(), axes, op.attrs["keep_dims"])),
    "ReduceScale": _in_floats(_scale),
    "ReduceVariance": _in_floats(_variance),
}


def across_shards(op: Op, x: DistTensor) -> Tensor | None:
    """The result of one of ``COMPOSITES``, if it reads along a sharded axis, none of whose shards is empty."""
    axes = reduced_axes(op, x.ndim, (-1,)) or ()
    is_cut = any(Shard(axis) in x._layout.placements for axis in axes)
    if not is_cut or any(x.shape[axis] < x._layout.parts(axis) for axis in axes):
        return None
    return COMPOSITES[op.name](op, x, tuple(axes))


def dropout(op: Op, x: DistTensor, state: tuple[int, ...], rate: float) -> Tensor:
    """Each process draws the whole mask from the lowest rank's generator, so the result is that of one process."""
    members = x.process_mesh._members
    members.agree(f"drop out of {x._layout}")
    scales = execute(op, ones(x.shape, dtype=x.dtype), members.share(state)[0], rate)
    own = x._layout.of_gradient
    scales = wrap(piece_of(scales, own), own)
    return where(scales == 0, 0, x) * scales
