"""Activations, with PyTorch's names and defaults."""

from __future__ import annotations

from typing import NoReturn

from .._core._execute import unary
from .._core._followed import as_float
from .._core._op import Op, cached_op
from .._functions._arithmetic import clip
from .._functions._joining import split
from .._functions._logic import where
from .._functions._promotion import as_floats, to_floating
from .._functions._range import widened
from .._other_names import unknown_keyword
from .._tensor import Tensor
from .._typing import TensorLike

__all__ = [
    "elu",
    "gelu",
    "glu",
    "hardsigmoid",
    "hardswish",
    "hardtanh",
    "leaky_relu",
    "logsigmoid",
    "mish",
    "relu",
    "relu6",
    "selu",
    "sigmoid",
    "silu",
    "softplus",
    "softsign",
    "tanh",
]

_RELU, _RELU6 = Op("Relu"), Op("Relu6")
_ELU, _SELU, _SILU, _SIGMOID, _SOFTPLUS, _SOFTSIGN, _TANH = (
    Op(name, adapt=to_floating) for name in ("Elu", "Selu", "Silu", "Sigmoid", "Softplus", "Softsign", "Tanh")
)
_GELU = {"none": Op("Gelu", adapt=to_floating), "tanh": Op("GeluTanh", adapt=to_floating)}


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


def relu6(x: TensorLike) -> Tensor:
    """``min(max(x, 0), 6)``."""
    return unary(_RELU6, x)


def leaky_relu(x: TensorLike, negative_slope: float = 0.01) -> Tensor:
    """``x`` above zero, and ``negative_slope * x`` below."""
    return unary(cached_op("LeakyRelu", adapt=to_floating, alpha=as_float(negative_slope, "negative_slope")), x)


def elu(x: TensorLike, alpha: float = 1.0) -> Tensor:
    """``x`` above zero, and ``alpha * (exp(x) - 1)`` below."""
    y, alpha = unary(_ELU, x), as_float(alpha, "alpha")
    return y if alpha == 1 else where(y > 0, y, alpha * y)


def selu(x: TensorLike) -> Tensor:
    """``elu``, scaled so that it keeps a mean of zero and a variance of one."""
    return unary(_SELU, x)


def softplus(x: TensorLike, beta: float = 1.0) -> Tensor:
    """``log(1 + exp(beta * x)) / beta``, without overflow in the exponential."""
    if (beta := as_float(beta, "beta")) == 1:
        return unary(_SOFTPLUS, x)
    if beta == 0:
        raise ValueError("beta must not be zero")
    x = as_floats(x)
    return (unary(_SOFTPLUS, widened(x) * beta) / beta).astype(x.dtype, copy=False)


def softsign(x: TensorLike) -> Tensor:
    """``x / (1 + |x|)``."""
    return unary(_SOFTSIGN, x)


def logsigmoid(x: TensorLike) -> Tensor:
    """The logarithm of the sigmoid, computed without underflow."""
    return -softplus(-as_floats(x))


def mish(x: TensorLike) -> Tensor:
    """``x * tanh(softplus(x))``."""
    values = as_floats(x)
    return values * tanh(softplus(values))


def hardtanh(x: TensorLike, min_val: float = -1.0, max_val: float = 1.0) -> Tensor:
    """``clip(x, min_val, max_val)``."""
    low, high = as_float(min_val, "min_val"), as_float(max_val, "max_val")
    if not low <= high:
        raise ValueError(f"min_val must not exceed max_val, but they are {min_val} and {max_val}")
    return clip(x, low, high)


def hardsigmoid(x: TensorLike) -> Tensor:
    """``relu6(x + 3) / 6``."""
    return relu6(as_floats(x) + 3) / 6


def hardswish(x: TensorLike) -> Tensor:
    """``x * hardsigmoid(x)``."""
    values = as_floats(x)
    return values * hardsigmoid(values)


def glu(x: TensorLike, axis: int = -1, **misnamed: NoReturn) -> Tensor:
    """The first half of ``axis``, times the sigmoid of the second half."""
    if misnamed:
        raise unknown_keyword("glu", misnamed)
    values, gates = split(x, 2, axis)
    return values * sigmoid(gates)
