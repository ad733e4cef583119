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


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("SGD", {"momentum": 0.9, "nesterov": True}),
        ("AdamW", {"betas": (0.5, 0.7), "weight_decay": 0.0}),
        ("RMSprop", {"alpha": 0.8, "eps": 0.1}),
        ("RMSprop", {"centered": True, "momentum": 0.7, "weight_decay": 0.2}),
    ],
)
@pytest.mark.parametrize("kind", [pt.Variable, leaf])
def test_groups_agree_with_torch(name, own, kind):
    ours, theirs = list(map(kind, draws(0))), list(map(torch.tensor, draws(0)))
    optimizer, peer = (
        getattr(module, name)([{"params": xs[:1]}, {"params": xs[1:], "lr": 0.03, **own}], lr=0.01)
        for module, xs in [(pt.optim, ours), (torch.optim, theirs)]
    )
    for step in range(1, 6):
        for index, (x, y, grad) in enumerate(zip(ours, theirs, draws(step), strict=True)):
            x.grad, y.grad = (None, None) if index == step else (grad, torch.tensor(grad))
        for each in optimizer, peer:
            each.step()
            each.param_groups[0]["lr"] *= 0.5
    assert_all_close(ours, theirs)


@pytest.mark.parametrize(
    ("name", "peer_name", "arguments"),
    [
        ("Schedule", "LambdaLR", None),
        ("CosineSchedule", "CosineAnnealingLR", (9, 0.01)),
        ("StepSchedule", "StepLR", (2, 0.3)),
    ],
)
def test_schedules_agree_with_torch(name, peer_name, arguments):
    optimizer, peer = (
        module.SGD([{"params": [make(0.0)], "lr": lr} for lr in (0.1, 2.0)])
        for module, make in [(pt.optim, pt.Variable), (torch.optim, torch.tensor)]
    )
    schedule, theirs = getattr(pt.optim, name)(optimizer, *arguments or (), warmup_steps=3), torch.optim.lr_scheduler
    phases = [
        theirs.LinearLR(peer, 1 / 4, total_iters=3),
        getattr(theirs, peer_name)(peer, *arguments or [lambda _: 1]),
    ]
    expected = theirs.SequentialLR(peer, phases, [3])
    for _ in range(13):
        assert [group["lr"] for group in optimizer.param_groups] == pytest.approx(expected.get_last_lr(), rel=1e-12)
        peer.step(), expected.step(), schedule.step()
