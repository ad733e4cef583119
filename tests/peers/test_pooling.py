"""Pooling, against PyTorch."""

import numpy as np
import pytest
import torch
from torch.nn import functional

import pytensor as pt
from pytensor import nn

GEOMETRIES = [(2,), (3, 2, 1), ((2, 3), (1, 2), (1, 0)), ([3, 3], 1, [1, 1])]


@pytest.mark.parametrize("geometry", GEOMETRIES)
@pytest.mark.parametrize(
    ("name", "options"), [("max_pool2d", {}), ("avg_pool2d", {}), ("avg_pool2d", {"count_include_pad": False})]
)
def test_both_layouts_agree_with_torch(name, options, geometry):
    x = np.random.default_rng(0).integers(-3, 0, (2, 11, 7, 8)).astype(np.float64)  # with many ties
    theirs, ours = torch.tensor(x, requires_grad=True), pt.Tensor(x, stop_gradient=False)
    expected = getattr(functional, name)(theirs, *geometry, **options)
    found = getattr(nn, name)(ours, *geometry, **options, channels_first=True)
    for y in (expected, found):
        (y * y).sum().backward()
    np.testing.assert_allclose(ours.grad.numpy(), theirs.grad.numpy())
    np.testing.assert_allclose(found.numpy(), expected.detach().numpy())
    native = getattr(nn, name)(np.moveaxis(x, 1, -1), *geometry, **options)
    np.testing.assert_allclose(np.moveaxis(native.numpy(), -1, 1), expected.detach().numpy())
