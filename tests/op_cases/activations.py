import numpy as np

from .case import Case, Draw
from .elementwise_forms import LARGE, SHAPE, binary, unary
from .functions import erf

SELU_SCALE, SELU_ALPHA = 1.0507009873554804934, 1.6732632423543772848
WIDE = (-8, 8)


def elu(x, alpha=1):
    return np.where(x < 0, alpha * np.expm1(x), x)


def softplus(x):
    return np.log(1 + np.exp(x))


def silu(x):
    return x / (1 + np.exp(-x))


def gelu(x):
    return x * (1 + erf(x / np.sqrt(2))) / 2


def gelu_tanh(x):
    return x * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3))) / 2


def gelu_grad(grad, x):
    return grad * ((1 + erf(x / np.sqrt(2))) / 2 + x * np.exp(-x * x / 2) / np.sqrt(2 * np.pi))


def through(function):
    """The gradient of an analytic function, by a complex step, which is exact to rounding."""
    return lambda grad, x: grad * function(x + 1e-30j).imag * 1e30


def leaky(grad, x, alpha):
    return np.where(x > 0, grad, alpha * grad)


CASES = [
    unary("Relu", lambda x: np.maximum(x, 0)),
    binary("ReluGrad", lambda grad, x: np.where(x > 0, grad, 0)),
    unary("Relu6", lambda x: np.clip(x, 0, 6), *WIDE),
    binary("Relu6Grad", lambda grad, x: np.where((x > 0) & (x < 6), grad, 0), y=WIDE),
    unary("Elu", elu),
    binary("EluGrad", lambda grad, y: grad * np.minimum(y + 1, 1), y=(-1, 1)),
    unary("Selu", lambda x: SELU_SCALE * elu(x, SELU_ALPHA)),
    binary("SeluGrad", lambda grad, y: grad * np.where(y < 0, y + SELU_SCALE * SELU_ALPHA, SELU_SCALE), y=(-1, 1)),
    unary("Softplus", softplus, *WIDE),
    binary("SoftplusGrad", lambda grad, x: grad / (1 + np.exp(-x)), y=WIDE),
    unary("Softsign", lambda x: x / (1 + abs(x))),
    binary("SoftsignGrad", lambda grad, x: grad / (1 + abs(x)) ** 2),
    unary("Silu", silu, *WIDE),
    binary("SiluGrad", through(silu)),
    unary("Gelu", gelu, -4, 4),
    binary("GeluGrad", gelu_grad),
    unary("GeluTanh", gelu_tanh, -4, 4),
    binary("GeluTanhGrad", through(gelu_tanh)),
    binary("Prelu", lambda x, alpha: leaky(x, x, alpha)),
    Case("PreluGrad", [Draw(SHAPE), Draw(SHAPE), Draw(SHAPE[1:])], leaky, large=[Draw(LARGE), Draw(LARGE), Draw(())]),
    unary("LeakyRelu", lambda x: leaky(x, x, 0.25), attrs={"alpha": 0.25}),
    unary("LeakyRelu", lambda x: leaky(x, x, 0.2), dtypes=["float32"], label="default", gradient_order=0),
    binary("LeakyReluGrad", lambda grad, x: leaky(grad, x, 0.25), attrs={"alpha": 0.25}),
]
