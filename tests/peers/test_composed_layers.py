"""The layers that are composed of several ops, against PyTorch."""

import numpy as np
import pytest
import torch

import pytensor as pt
from nn.layer_cases import FUNCTIONS, HAVE_CHANNELS, LAYERS, draws, results_of
from pytensor import nn

F = torch.nn.functional


def assert_agree(ours, theirs, arrays, parameters=(), tolerance=1e-10):
    """In their results, and in the gradients of their inputs and of the pairs of ``parameters``."""
    inputs, peers = list(map(pt.Variable, arrays)), [torch.tensor(array, requires_grad=True) for array in arrays]
    results = list(zip(results_of(ours(*inputs)), results_of(theirs(*peers)), strict=True))
    weights = draws([y.shape for y, _ in results])
    sum((y * weight).sum() for (y, _), weight in zip(results, weights, strict=True)).backward()
    sum((y * torch.tensor(weight)).sum() for (_, y), weight in zip(results, weights, strict=True)).backward()
    gradients = [(x.grad, peer.grad) for x, peer in [*zip(inputs, peers, strict=True), *parameters]]
    for actual, expected in results + gradients:
        np.testing.assert_allclose(actual.numpy(), expected.detach().numpy(), 0, tolerance, strict=True)


@pytest.mark.parametrize("case", LAYERS.values(), ids=LAYERS)
def test_layers_load_the_weights_and_agree(case):
    name, arguments, options, shapes, call = case
    layout = {"channels_first": True} if name in HAVE_CHANNELS else {}
    ours = getattr(nn, name)(*arguments, **options, **layout, dtype=pt.float64)
    theirs = getattr(torch.nn, name)(*arguments, **options, dtype=torch.float64)
    for parameter in theirs.parameters():
        torch.nn.init.normal_(parameter, std=0.5)
    assert list(ours.state_dict()) == list(theirs.state_dict())
    ours.load_state_dict({name: value.numpy() for name, value in theirs.state_dict().items()})
    parameters = zip(ours.parameters(), theirs.parameters(), strict=True)
    assert_agree(lambda *xs: call(ours, *xs), lambda *xs: call(theirs, *xs), draws(shapes), parameters)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_agree(name):
    tolerance = 1e-7 if name == "hardsigmoid" else 1e-10  # whose slope PyTorch rounds to float32
    function = FUNCTIONS[name]
    assert_agree(lambda x: function(nn, x), lambda x: function(F, x), draws([(2, 4, 6)]), tolerance=tolerance)


@pytest.mark.parametrize("mask", [(3, 5), (2, 1, 3, 5), (6, 3, 5)])
def test_grouped_queries_agree(mask):
    assert_agree(
        lambda *xs: nn.attention(*xs, enable_gqa=True),
        lambda *xs: F.scaled_dot_product_attention(*xs, enable_gqa=True),
        draws([(2, 6, 3, 4), (2, 2, 5, 4), (2, 2, 5, 7), mask]),
    )


@pytest.mark.parametrize("target", [{"size": 9}, {"size": 1}, {"scale_factor": 2}, {"scale_factor": 0.7}])
@pytest.mark.parametrize(
    ("mode", "rank", "corners"),
    [("nearest", 1, False), ("nearest", 2, False), ("nearest-exact", 3, False)]
    + [(*kind, way) for kind in [("linear", 1), ("bilinear", 2), ("bicubic", 2), ("trilinear", 3)] for way in (0, 1)],
)
def test_interpolation_agrees(mode, rank, corners, target):
    options = target | {"mode": mode} | ({"align_corners": True} if corners else {})
    assert_agree(
        lambda x: nn.interpolate(x, **options, channels_first=True),
        lambda x: F.interpolate(x, **options),
        draws([(2, 3, *(7, 5, 4)[:rank])]),
    )
