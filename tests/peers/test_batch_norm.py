"""Batch normalisation, against PyTorch."""

import numpy as np
import pytest
import torch

import pytensor as pt
from pytensor import nn

rng = np.random.default_rng(0)


@pytest.mark.parametrize("channels_first", [False, True])
@pytest.mark.parametrize(("layer", "shape"), [(torch.nn.BatchNorm1d, (9, 5)), (torch.nn.BatchNorm2d, (3, 5, 4, 6))])
def test_training_and_inference_agree_with_torch(layer, shape, channels_first):
    theirs = layer(5, momentum=0.3, dtype=torch.float64)
    for parameter in theirs.parameters():
        torch.nn.init.normal_(parameter)
    ours = nn.BatchNorm(5, momentum=0.3, channels_first=channels_first, dtype=pt.float64)
    ours.load_state_dict({name: value.numpy() for name, value in theirs.state_dict().items()})

    def laid_out(array):
        return array if channels_first else np.moveaxis(array, 1, -1)

    for training in (True, True, False):
        x = rng.normal(3, 2, shape)
        their_x, our_x = torch.tensor(x, requires_grad=True), pt.Tensor(laid_out(x), stop_gradient=False)
        expected, found = theirs.train(training)(their_x), ours.train(training)(our_x)
        for y in (expected, found):
            (y**3).sum().backward()
        np.testing.assert_allclose(found.numpy(), laid_out(expected.detach().numpy()), atol=1e-12)
        np.testing.assert_allclose(our_x.grad.numpy(), laid_out(their_x.grad.numpy()), atol=1e-10)
        for mine, reference in zip(ours.parameters(), theirs.parameters(), strict=True):
            np.testing.assert_allclose(mine.grad.numpy(), reference.grad.numpy())
        for name, value in theirs.state_dict().items():
            np.testing.assert_allclose(ours.state_dict()[name].numpy(), value.numpy())
