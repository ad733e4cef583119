"""Layers and activations as functions."""

from __future__ import annotations

from .. import random
from .._core._dtypes import floating_of, int64
from .._core._execute import execute, snapshot, unary
from .._core._followed import as_float
from .._core._op import Op, cached_op
from .._exchange._conversion import asarray
from .._functions._creation import ones, zeros
from .._functions._promotion import as_floats, as_tensors, promoting
from .._functions._shapes import moveaxis
from .._tensor import Tensor
from .._typing import TensorLike

__all__ = [
    "dropout",
    "embedding",
    "gelu",
    "layer_norm",
    "linear",
    "log_softmax",
    "relu",
    "sigmoid",
    "silu",
    "softmax",
    "tanh",
]


_floating = promoting(floating_of)
_LINEAR, _PRODUCT = Op("Linear", adapt=_floating, transpose_weight=True), Op("MatrixProduct", adapt=promoting())
_GATHER = Op("GatherV2")
_RELU, _SILU = Op("Relu"), Op("Silu", adapt=_floating)
_SIGMOID, _TANH = Op("Sigmoid", adapt=_floating), Op("Tanh", adapt=_floating)
_GELU = {"none": Op("Gelu", adapt=_floating), "tanh": Op("GeluTanh", adapt=_floating)}
_SOFTMAX, _LOG_SOFTMAX = Op("Softmax", adapt=_floating), Op("LogSoftmax", adapt=_floating)


def linear(x: TensorLike, weight: TensorLike, bias: TensorLike | None = None) -> Tensor:
    """``x @ weight.T + bias`` in one pass, for a ``weight`` of shape (outputs, inputs)."""
    if bias is not None:
        return execute(_LINEAR, x, weight, bias)
    x, weight = as_tensors(x, weight)
    return execute(_PRODUCT, x, weight.mT)


def embedding(indices: TensorLike, weight: TensorLike) -> Tensor:
    """The rows of ``weight`` that ``indices`` name. A negative index is an error."""
    return execute(_GATHER, weight, asarray(indices, dtype=int64) if type(indices) is list else indices, 0)


def layer_norm(
    x: TensorLike, weight: TensorLike | None = None, bias: TensorLike | None = None, eps: float = 1e-5
) -> Tensor:
    """Normalises the last axis to mean 0 and variance 1, then scales it by ``weight`` and shifts it by ``bias``."""
    if weight is None or bias is None:
        x = as_floats(as_tensors(x, *(vector for vector in (weight, bias) if vector is not None))[0])
        weight = ones(x.shape[-1:], dtype=x.dtype) if weight is None else weight
        bias = zeros(x.shape[-1:], dtype=x.dtype) if bias is None else bias
    return execute(cached_op("LayerNorm", adapt=_floating, epsilon=as_float(eps, "eps")), x, weight, bias)


def _along(op: Op, x: TensorLike, axis: int) -> Tensor:
    return unary(op, x) if axis == -1 else moveaxis(unary(op, moveaxis(x, axis, -1)), -1, axis)


def softmax(x: TensorLike, axis: int = -1) -> Tensor:
    """The exponentials, scaled to add up to one along ``axis``."""
    return _along(_SOFTMAX, x, axis)


def log_softmax(x: TensorLike, axis: int = -1) -> Tensor:
    """The logarithm of the softmax, computed without underflow."""
    return _along(_LOG_SOFTMAX, x, axis)


def relu(x: TensorLike) -> Tensor:
    """``max(x, 0)``."""
    return unary(_RELU, x)


def gelu(x: TensorLike, approximate: str = "none") -> Tensor:
    """``x`` times the normal distribution function of ``x``: exact for "none", or approximated by "tanh"."""
    if approximate not in _GELU:
        raise ValueError(f"approximate must be 'none' or 'tanh', not {approximate!r}")
    return unary(_GELU[approximate], x)


def silu(x: TensorLike) -> Tensor:
    """``x * sigmoid(x)``."""
    return unary(_SILU, x)


def sigmoid(x: TensorLike) -> Tensor:
    """``1 / (1 + exp(-x))``."""
    return unary(_SIGMOID, x)


def tanh(x: TensorLike) -> Tensor:
    """The hyperbolic tangent."""
    return unary(_TANH, x)


def dropout(x: TensorLike, p: float = 0.5, training: bool = True) -> Tensor:
    """While ``training``, zeroes each element with probability ``p``, and divides the others by ``1 - p``."""
    return random.dropout(x, p) if training else snapshot(x)
