"""Optimizers' steps and clipping, in which each process works on its own pieces."""

from __future__ import annotations

from .._core._dtypes import float64
from .._core._execute import assign
from .._tensor import Tensor
from .._typing import TensorLike
from ..optim import _clipping, _optimizers
from ._overrides import overrides
from ._tensor import DistTensor, piece_of, whole


@overrides(_optimizers.gradient_operands)
def _gradient_operands(gradient: TensorLike, parameter: Tensor) -> list[Tensor]:
    if not isinstance(parameter, DistTensor):
        return _optimizers.gradient_operands(whole(gradient), parameter)
    return _optimizers.gradient_operands(piece_of(gradient, parameter._layout, parameter.dtype), parameter._local)


@overrides(_clipping.with_same_norm)
def _norm(x: Tensor) -> Tensor:
    """A scalar, so that the shards need not travel."""
    return abs(x).astype(float64).square().sum().sqrt()


@overrides(_clipping.rescaled)
def _rescaled(x: Tensor, factor: Tensor) -> Tensor:
    return x * factor.astype(x.dtype)


@overrides(_clipping.rescale)
def _rescale(x: Tensor, factor: Tensor) -> None:
    assign(x, _rescaled(x, factor))
