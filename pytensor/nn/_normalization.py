"""Normalisation by the root mean square, and within groups of channels."""

from __future__ import annotations

import math

from .._core._arguments import integer
from .._core._dtypes import floating_of
from .._core._execute import execute
from .._core._followed import as_float
from .._core._op import cached_op
from .._functions._creation import ones, zeros
from .._functions._dtype_functions import finfo
from .._functions._promotion import promoted
from .._functions._range import scale_of, widened
from .._functions._reductions import reduce
from .._tensor import Tensor
from .._typing import DTypeLike, TensorLike
from .._variable import Variable
from ._module import Module

__all__ = ["GroupNorm", "RMSNorm", "group_norm", "rms_norm"]


def _operands(x: TensorLike, **vectors: TensorLike | None) -> tuple[Tensor, dict[str, Tensor]]:
    """``x`` and those of the vectors that are given, as real floats of one dtype."""
    given = {name: vector for name, vector in vectors.items() if vector is not None}
    x, *tensors = promoted(x, *given.values(), rule=floating_of)
    if x.dtype.kind != "float":
        raise TypeError(f"x must be real, not {x.dtype}")
    return x, dict(zip(given, tensors, strict=True))


def _check_lengths(vectors: dict[str, Tensor], length: int) -> None:
    for name, vector in vectors.items():
        if vector.shape != (length,):
            raise ValueError(f"x has {length} channels, so {name} must have shape ({length},), not {vector.shape}")


def rms_norm(x: TensorLike, weight: TensorLike | None = None, eps: float | None = None) -> Tensor:
    """``x / sqrt(mean(x ** 2) + eps) * weight`` along the last axis.

    16-bit floats are computed in float32, and ``eps`` defaults to the precision of the dtype that it computes in.
    """
    x, vectors = _operands(x, weight=weight)
    if x.ndim == 0:
        raise ValueError("x must have at least one axis")
    _check_lengths(vectors, x.shape[-1])
    y = widened(x)
    eps = finfo(y.dtype).eps if eps is None else as_float(eps, "eps")
    if not eps >= 0:
        raise ValueError(f"eps must not be negative, but is {eps}")
    # The result does not depend on the scale, which keeps the squares in range.
    scale = scale_of(y.detach(), -1).clip(1 if eps else 0)
    y = y / scale
    y = y * (reduce("ReduceMeanSquare", y, -1, keepdims=True) + eps / scale / scale).rsqrt()
    return (y * widened(vectors["weight"]) if vectors else y).astype(x.dtype, copy=False)


def group_norm(
    x: TensorLike,
    num_groups: int,
    weight: TensorLike | None = None,
    bias: TensorLike | None = None,
    eps: float = 1e-5,
    *,
    channels_first: bool = False,
) -> Tensor:
    """Normalises each sample within each group of channels, then scales and shifts each channel.

    The channels are the last axis of ``x``, or with ``channels_first`` the second, as in PyTorch.
    """
    x, vectors = _operands(x, weight=weight, bias=bias)
    if x.ndim < 2:
        raise ValueError(f"x must have an axis for the batch and one for the channels, but has shape {x.shape}")
    channels = x.shape[1 if channels_first else -1]
    if channels % integer("num_groups", num_groups):
        raise ValueError(
            f"channels_first is {channels_first}, so num_groups must divide {channels}, but is {num_groups}"
        )
    _check_lengths(vectors, channels)
    groups, pixels = (num_groups, channels // num_groups), math.prod(x.shape[2:] if channels_first else x.shape[1:-1])
    scale = vectors["weight"].reshape(groups) if "weight" in vectors else ones(groups, dtype=x.dtype)
    offset = vectors["bias"].reshape(groups) if "bias" in vectors else zeros(groups, dtype=x.dtype)
    grouped = x.reshape(len(x), *groups, pixels) if channels_first else x.reshape(len(x), pixels, *groups)
    op = cached_op("GroupNorm", epsilon=as_float(eps, "eps"), channels_first=bool(channels_first))
    return execute(op, grouped, scale, offset).reshape(x.shape)


class RMSNorm(Module):
    """``rms_norm`` of a last axis of length ``size``."""

    def __init__(self, size: int, eps: float | None = None, *, dtype: DTypeLike = None) -> None:
        self.weight, self.eps = Variable(ones(integer("size", size), dtype=dtype)), eps

    def forward(self, x: TensorLike) -> Tensor:
        """Normalises and scales ``x``."""
        return rms_norm(x, self.weight, self.eps)


class GroupNorm(Module):
    """``group_norm`` of inputs of any rank. Channels are last, unless ``channels_first`` is set."""

    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        eps: float = 1e-5,
        affine: bool = True,
        *,
        channels_first: bool = False,
        dtype: DTypeLike = None,
    ) -> None:
        if integer("num_channels", num_channels) % integer("num_groups", num_groups):
            raise ValueError(f"num_groups must divide {num_channels} channels, but is {num_groups}")
        self.weight = Variable(ones(num_channels, dtype=dtype)) if affine else None
        self.bias = Variable(zeros(num_channels, dtype=dtype)) if affine else None
        self.num_groups, self.eps, self.channels_first = num_groups, eps, channels_first

    def forward(self, x: TensorLike) -> Tensor:
        """Normalises, scales and shifts ``x``."""
        return group_norm(x, self.num_groups, self.weight, self.bias, self.eps, channels_first=self.channels_first)
