"""The plain layers and attention, against PyTorch."""

import numpy as np
import pytest
import torch

import pytensor as pt
from pytensor import nn

FUNCTIONS = {
    "linear": lambda f, x: f.linear(x, x[0], x[1, :, 0]),
    "linear without bias": lambda f, x: f.linear(x, x[0]),
    "softmax": lambda f, x: f.softmax(x, 0),
    "log_softmax": lambda f, x: f.log_softmax(x, -1),
    "gelu": lambda f, x: f.gelu(x) + 2 * f.gelu(x, approximate="tanh"),
    "activations": lambda f, x: f.relu(x) + 2 * f.silu(x) + 3 * f.sigmoid(x) + 4 * f.tanh(x),
    "cross_entropy": lambda f, x: f.cross_entropy(x[0], x[1].argmax(axis=-1)),
    "soft cross_entropy": lambda f, x: f.cross_entropy(x[0], f.softmax(x[1], -1)),
    "mse_loss": lambda f, x: f.mse_loss(x[0], x[1]),
    "attention": lambda f, x: (getattr(f, "attention", None) or f.scaled_dot_product_attention)(x, x * x, x, x[0] > 0),
}


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_values_and_gradients_agree_with_torch(function):
    array = np.random.default_rng(0).normal(size=(2, 5, 5))
    x, peer = pt.Variable(array), torch.tensor(array, requires_grad=True)
    y, expected = function(nn, x), function(torch.nn.functional, peer)
    (y * y).sum().backward(), (expected * expected).sum().backward()
    np.testing.assert_allclose(y.numpy(), expected.detach().numpy(), atol=1e-12)
    np.testing.assert_allclose(x.grad.numpy(), peer.grad.numpy(), atol=1e-11)


def test_a_torch_state_dict_loads():
    ours, theirs = (
        part.Sequential(part.Embedding(7, 4), part.LayerNorm(4), part.Dropout(), part.Linear(4, 3)).eval()
        for part in (nn, torch.nn)
    )
    ours.load_state_dict({name: value.numpy() for name, value in theirs.state_dict().items()})
    np.testing.assert_allclose(ours([[1, 6]]).numpy(), theirs(torch.tensor([[1, 6]])).detach(), atol=1e-5)
