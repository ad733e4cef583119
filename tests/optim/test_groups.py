"""Parameter groups, schedules and RMSprop. Their arithmetic is compared with PyTorch's in tests/peers."""

import pickle

import numpy as np
import pytest

import pytensor as pt
from pytensor import nn, optim
from replaying import assert_same, normal

SCHEDULES = [
    lambda optimizer: optim.Schedule(optimizer, warmup_steps=6),
    lambda optimizer: optim.CosineSchedule(optimizer, 4, 1e-3, warmup_steps=2),
    lambda optimizer: optim.StepSchedule(optimizer, 2, 0.5),
]
OPTIMIZERS = [
    lambda first, rest: optim.SGD([{"params": first, "lr": 0.02, "momentum": 0.9}, {"params": rest}], 0.1),
    lambda first, rest: optim.AdamW([{"params": iter(first), "betas": (0.5, 0.6)}, {"params": rest, "lr": 0.1}]),
    lambda first, rest: optim.RMSprop([{"params": first, "centered": True}, {"params": rest}], momentum=0.5),
]


def training(make_optimizer, make_schedule):
    pt.random.seed(0)
    model = nn.Sequential(nn.Linear(3, 4), nn.tanh, nn.Linear(4, 1))
    optimizer = make_optimizer(model[0].parameters(), model[2].parameters())
    return model, optimizer, make_schedule(optimizer)


def train(model, optimizer, schedule, x):
    optimizer.zero_grad()
    nn.huber_loss(model(x), 1).backward()
    optimizer.step()
    schedule.step()


def states(parts):
    return [part.state_dict() for part in parts]


@pytest.mark.parametrize("recipe", list(zip(OPTIMIZERS, SCHEDULES, strict=True)))
def test_training_replays_and_resumes(recipe):
    eager, recorded, x, step = training(*recipe), training(*recipe), normal(5, 3), pt.function(train)
    for _ in range(3):
        train(*eager, x)
    unpickled, loaded = pickle.loads(pickle.dumps(eager)), training(*recipe)
    for part, state in zip(loaded, states(eager), strict=True):
        part.load_state_dict(state)
    for _ in range(5):
        for parts in eager, unpickled, loaded:
            train(*parts, x)
    for _ in range(8):
        step(*recorded, x)
    assert step._replay_count >= 5, step.explain()
    for parts in recorded, unpickled, loaded:
        assert_same(states(parts), states(eager))


def test_a_replay_sees_the_settings_of_a_group():
    a, b = pt.Variable(0.0), pt.Variable(0.0)
    optimizer = optim.SGD([{"params": a}, {"params": b, "lr": 2}], lr=1)
    step = pt.function(lambda gradient: optimizer.step([gradient, gradient]))
    for _ in range(4):
        step(pt.ones(()))
    optimizer.param_groups[0]["lr"] = 10
    step(pt.ones(()))
    assert (a.item(), b.item(), step._replay_count) == (-14, -10, 3)
    optimizer.param_groups[1]["weight_decay"] = 1
    step(pt.ones(()))
    assert (a.item(), b.item()) == (-24, 8)


def test_settings_are_read_set_and_printed():
    a, b, c = (pt.Variable(0.0) for _ in range(3))
    optimizer = optim.SGD([{"params": [a, b], "momentum": 0.5}, {"params": []}, {"params": c}], lr=0.25)
    assert optimizer.lr == 0.25 and [group["momentum"] for group in optimizer.param_groups] == [0.5, 0, 0]
    assert repr(optimizer).splitlines()[:2] == [
        "SGD",
        "  2 parameters: lr=0.25, weight_decay=0.0, momentum=0.5, nesterov=False, lazy=False",
    ]
    with pytest.raises(ValueError, match=r"param_groups\[i\]\['momentum'\]"):
        _ = optimizer.momentum
    optimizer.momentum = 0
    optimizer.step([{"params": [4, None]}, {"params": []}, {"params": 8}])
    assert (a.item(), b.item(), c.item(), optimizer.momentum) == (-1, 0, -2, 0)
    optimizer.load_state_dict(optim.SGD([a, b, c], lr=3).state_dict())
    assert optimizer.lr == 3
    assert repr(optim.StepSchedule(optimizer, 2)) == "StepSchedule(step_size=2, gamma=0.1, warmup_steps=0)"


def test_nested_parameters_may_be_named_params():
    assert len(optim.SGD([{"params": pt.Variable(0.0), "bias": pt.Variable(0.0)}]).parameters) == 2


def test_a_cosine_stays_at_its_end():
    optimizer = optim.SGD([pt.Variable(0.0)], lr=1)
    schedule, rates = optim.CosineSchedule(optimizer, 2, 0.2, warmup_steps=1), []
    for _ in range(6):
        rates.append(optimizer.lr)
        schedule.step()
    assert rates == pytest.approx([0.5, 1, 0.6, 0.2, 0.2, 0.2])


def test_rmsprop_with_sparse_16_bit_and_wrong_gradients():
    sparse, dense, half = (pt.Variable(pt.ones((3, 1), dtype=dtype)) for dtype in ("float32", "float32", "float16"))
    optimizer = optim.RMSprop([sparse, dense, half], lr=1e-5)
    gradient = pt.SelectedRows([1], [[1e-4]], 3)
    for _ in range(50):
        optimizer.step([gradient, gradient.numpy(), gradient])
    assert sparse.tolist() == dense.tolist() and half[1] < 1
    np.testing.assert_allclose(half.numpy(), dense.numpy(), atol=3e-4)
    before = optimizer.state_dict()
    with pytest.raises(ValueError, match="parameter 1"):
        optimizer.step([gradient, [1.0], None])
    assert_same(optimizer.state_dict(), before)


@pytest.mark.parametrize(
    ("culprit", "call"),
    [
        ("alpha", lambda x: optim.RMSprop([x], alpha=1.5)),
        ("lr", lambda x: optim.SGD([{"params": x, "lr": -1}])),
        ("more than once", lambda x: optim.SGD([{"params": x}, {"params": x}])),
        ("optimizer", lambda x: optim.Schedule(x)),
        ("warmup_steps", lambda x: optim.Schedule(optim.SGD([x]), warmup_steps=0.1)),
        ("decay_steps", lambda x: optim.CosineSchedule(optim.SGD([x]), 0)),
        ("gamma", lambda x: optim.StepSchedule(optim.SGD([x]), 1, None)),
    ],
)
def test_a_wrong_argument_is_named(culprit, call):
    with pytest.raises((TypeError, ValueError), match=culprit):
        call(pt.Variable(0.0))
