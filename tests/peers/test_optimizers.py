"""The optimizers and clipping, against PyTorch."""

import numpy as np
import pytest
import torch

import pytensor as pt
from optim.test_optimizers import SETTINGS, draws, leaf


def assert_all_close(ours, theirs):
    for x, y in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(x.numpy(), y.detach().numpy(), rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize(("name", "options"), SETTINGS)
@pytest.mark.parametrize("kind", [pt.Variable, leaf])
@pytest.mark.parametrize("accumulated", [True, False])
def test_steps_agree_with_torch(name, options, kind, accumulated):
    ours, theirs = list(map(kind, draws(0))), list(map(torch.tensor, draws(0)))
    optimizer, peer = getattr(pt.optim, name)(ours, **options), getattr(torch.optim, name)(theirs, **options)
    for step in range(1, 6):
        optimizer.lr = peer.param_groups[0]["lr"] = 0.1 / step
        grads = [None if index == step else grad for index, grad in enumerate(draws(step))]
        for x, y, grad in zip(ours, theirs, grads, strict=True):
            x.grad, y.grad = grad if accumulated else None, None if grad is None else torch.tensor(grad)
        optimizer.step(None if accumulated else grads), peer.step()
    assert_all_close(ours, theirs)


@pytest.mark.parametrize("limit", [0.5, 100])
@pytest.mark.parametrize("by", ["norm", "value"])
def test_clipping_agrees_with_torch(by, limit):
    grads = [*map(pt.asarray, draws(1)[:2]), pt.SelectedRows([3, 1, 3], [0.25, -2.0, 0.5], 5)]
    ours, theirs = [pt.Variable(grad) for grad in grads], [torch.tensor(grad.numpy()) for grad in grads]
    for x, y, grad in zip(ours, theirs, grads, strict=True):
        x.grad, y.grad = grad, y.clone()
    norm = getattr(pt.optim, f"clip_grad_{by}_")([*ours, pt.Variable(0.0)], limit)
    expected = getattr(torch.nn.utils, f"clip_grad_{by}_")(theirs, limit)
    if by == "norm":
        copies, again = pt.optim.clip_by_global_norm([*grads, None], limit)
        assert_all_close([norm, again], [expected] * 2)
    else:
        copies = pt.optim.clip_by_value([*grads, None], limit)
    assert copies.pop() is None
    for clipped in (copies, [x.grad for x in ours]):
        assert isinstance(clipped[2], pt.SelectedRows)
        assert_all_close(clipped, [y.grad for y in theirs])
