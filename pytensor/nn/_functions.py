"""Layers as functions."""

from __future__ import annotations

from typing import NoReturn

from .. import random
from .._core._dtypes import floating_of, int64
from .._core._execute import execute, snapshot, unary
from .._core._followed import as_float
from .._core._op import Op, cached_op
from .._exchange._conversion import asarray
from .._functions._creation import ones, zeros
from .._functions._mixed import mixing
from .._functions._operators import MATMUL
from .._functions._promotion import as_floats, as_tensors, promoting
from .._functions._shapes import moveaxis
from .._other_names import unknown_keyword
from .._tensor import Tensor
from .._typing import TensorLike

# The pickles of 0.1.0 look for these here.
from ._activations import gelu, relu, sigmoid, silu, tanh  # noqa: F401

__all__ = [
    "dropout",
    "embedding",
    "layer_norm",
    "linear",
    "log_softmax",
    "softmax",
]


_floating = promoting(floating_of)
_LINEAR = Op("Linear", adapt=mixing(_floating, "MixedLinear", with_bias=True), transpose_weight=True)
_GATHER = Op("GatherV2")
_SOFTMAX, _LOG_SOFTMAX = Op("Softmax", adapt=_floating), Op("LogSoftmax", adapt=_floating)


def linear(x: TensorLike, weight: TensorLike, bias: TensorLike | None = None) -> Tensor:
    """``x @ weight.T + bias`` in one pass, for a ``weight`` of shape (outputs, inputs)."""
    if bias is not None:
        return execute(_LINEAR, x, weight, bias)
    x, weight = as_tensors(x, weight)
    return execute(MATMUL, x, weight.mT)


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


def softmax(x: TensorLike, axis: int = -1, **misnamed: NoReturn) -> Tensor:
    """The exponentials, scaled to add up to one along ``axis``."""
    if misnamed:
        raise unknown_keyword("softmax", misnamed)
    return _along(_SOFTMAX, x, axis)


def log_softmax(x: TensorLike, axis: int = -1, **misnamed: NoReturn) -> Tensor:
    """The logarithm of the softmax, computed without underflow."""
    if misnamed:
        raise unknown_keyword("log_softmax", misnamed)
    return _along(_LOG_SOFTMAX, x, axis)


def dropout(x: TensorLike, p: float = 0.5, training: bool = True) -> Tensor:
    """While ``training``, zeroes each element with probability ``p``, and divides the others by ``1 - p``."""
    return random.dropout(x, p) if training else snapshot(x)
