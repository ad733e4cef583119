"""The losses, against PyTorch."""

import numpy as np
import pytest
import torch

import pytensor as pt
from pytensor import nn

CLASSES = np.array([[0, 3, 1], [1, 2, 1]])


CHANCES = np.random.default_rng(1).dirichlet(np.ones(4), size=(2, 3))


@pytest.mark.parametrize("reduction", ["mean", "sum", "none"])
@pytest.mark.parametrize("smoothing", [0, 0.1])
@pytest.mark.parametrize(
    ("labels", "options"),
    [
        (CLASSES, {}),
        (CHANCES, {}),
        (CLASSES, {"ignore_index": 1}),
        (CLASSES.astype(np.uint8), {"ignore_index": -100}),
        (np.where(CLASSES == 1, -100, CLASSES), {"ignore_index": -100}),
    ],
)
def test_cross_entropy_agrees_with_torch(labels, options, smoothing, reduction):
    array = np.random.default_rng(0).normal(size=(2, 3, 4))
    x, peer = pt.Variable(array), torch.tensor(array, requires_grad=True)
    options = options | {"label_smoothing": smoothing, "reduction": reduction}
    theirs = torch.tensor(labels).movedim(-1, 1) if labels is CHANCES else torch.tensor(labels).long()
    loss = nn.cross_entropy(x, labels, **options)
    expected = torch.nn.functional.cross_entropy(peer.movedim(-1, 1), theirs, **options)
    for each in (loss, expected):
        (each**2).sum().backward()
    np.testing.assert_allclose(loss.numpy(), expected.detach().numpy(), strict=True)
    np.testing.assert_allclose(x.grad.numpy(), peer.grad.numpy())
