"""Layers that hold their parameters. Names, shapes and initial distributions are PyTorch's."""

from __future__ import annotations

from .. import random
from .._core._arguments import probability
from .._functions._creation import ones, zeros
from .._tensor import Tensor
from .._typing import DTypeLike, TensorLike
from .._variable import Variable
from ._functions import dropout, embedding, layer_norm, linear
from ._module import Module

__all__ = ["Dropout", "Embedding", "LayerNorm", "Linear"]


def uniform_parameter(shape: tuple[int, ...], fan_in: int, dtype: DTypeLike) -> Variable:
    """A variable drawn uniformly from within ``1 / sqrt(fan_in)`` of zero."""
    bound = max(fan_in, 1) ** -0.5
    return Variable(random.uniform(-bound, bound, shape, dtype=dtype))


class Linear(Module):
    """``x @ weight.T + bias``."""

    def __init__(self, in_features: int, out_features: int, bias: bool = True, *, dtype: DTypeLike = None) -> None:
        self.weight = uniform_parameter((out_features, in_features), in_features, dtype)
        self.bias = uniform_parameter((out_features,), in_features, dtype) if bias else None

    def forward(self, x: TensorLike) -> Tensor:
        """Maps the last axis of ``x`` from ``in_features`` to ``out_features``."""
        return linear(x, self.weight, self.bias)


class Embedding(Module):
    """A table with one vector for each index."""

    def __init__(self, num_embeddings: int, embedding_dim: int, *, dtype: DTypeLike = None) -> None:
        self.weight = Variable(random.normal(0.0, 1.0, (num_embeddings, embedding_dim), dtype=dtype))

    def forward(self, indices: TensorLike) -> Tensor:
        """The vectors of ``indices``, along a new last axis."""
        return embedding(indices, self.weight)


class LayerNorm(Module):
    """Layer normalisation of a last axis of length ``size``."""

    def __init__(self, size: int, eps: float = 1e-5, *, dtype: DTypeLike = None) -> None:
        self.weight, self.bias = Variable(ones(size, dtype=dtype)), Variable(zeros(size, dtype=dtype))
        self.eps = eps

    def forward(self, x: TensorLike) -> Tensor:
        """Normalises, scales and shifts ``x``."""
        return layer_norm(x, self.weight, self.bias, self.eps)


class Dropout(Module):
    """``dropout`` while the module is training, and nothing otherwise."""

    def __init__(self, p: float = 0.5) -> None:
        self.p = probability("p", p)

    def forward(self, x: TensorLike) -> Tensor:
        """Zeroes each element with probability ``p``, and scales the others up to match."""
        return dropout(x, self.p, self.training)
