"""The optimizers. Their arithmetic is compared with PyTorch's in peers/."""

import copy
import pickle

import numpy as np
import pytest

import pytensor as pt
from fresh_process import run_quietly
from instruments import unsanitized

SETTINGS = [
    ("SGD", {}),
    ("SGD", {"weight_decay": 0.1}),
    ("SGD", {"momentum": 0.9, "weight_decay": 0.1}),
    ("SGD", {"momentum": 0.9, "nesterov": True}),
    ("Adam", {"weight_decay": 0.1, "eps": 1e-2}),
    ("AdamW", {"betas": (0.5, 0.9)}),
]


def draws(seed):
    rng = np.random.default_rng(seed)
    return [rng.normal(size=(5, 3)), rng.normal(size=40).astype(np.float32), rng.normal(size=4) * (1 + 2j)]


def leaf(value):
    return pt.Tensor(value, stop_gradient=False)


@pytest.mark.parametrize(("name", "options"), SETTINGS)
@pytest.mark.parametrize("accumulated", [True, False])
def test_a_sparse_gradient_steps_as_a_dense_one_without_becoming_one(name, options, accumulated):
    rng = np.random.default_rng(0)
    start = rng.normal(size=(20_000, 9)).astype(np.float32)
    sparse, dense, lazy = tables = [pt.Variable(start) for _ in range(3)]
    optimizers = [getattr(pt.optim, name)(x, 0.1, lazy=x is lazy, **options) for x in tables]
    rows = np.array([0, 19_999, 7, 7, *rng.integers(0, 20_000, 50)])
    for _ in range(3):
        grad = pt.SelectedRows(rows, rng.normal(size=(len(rows), 9)).astype(np.float32), len(start))
        for x, optimizer in zip(tables, optimizers, strict=True):
            x.grad = grad.to_dense() if x is dense else grad
            optimizer.step(None if accumulated else x.grad)
    assert isinstance(sparse.grad, pt.SelectedRows)
    np.testing.assert_array_equal(sparse, dense)
    start[rows] = dense.numpy()[rows]
    np.testing.assert_array_equal(lazy, start)


def test_a_step_leaves_snapshots_and_recorded_graphs_alone():
    w = pt.Variable([4.0])
    y, snapshot, array = w * w, w.read_value(), w.numpy()
    pt.optim.SGD({"w": w}, 1).step({"w": w})
    y.backward()
    assert (w.item(), w.grad.item(), snapshot.item(), array.item()) == (0, 8, 4, 4)


def test_state_survives_scopes_and_files(tmp_path):
    first = [pt.Variable(array) for array in draws(0)[:2]]
    with pt.scope():
        optimizer = pt.optim.Adam(iter(first), lr=0.3)
        optimizer.step(draws(1)[:2])
        pt.save(tmp_path / "state", optimizer.state_dict())
    second = [pt.Variable(x) for x in first]
    resumed = pt.optim.Adam(second)
    resumed.load_state_dict(pt.load(tmp_path / "state"))
    optimizer.step(draws(2)[:2]), resumed.step(draws(2)[:2])
    assert (resumed.lr, [x.tolist() for x in second]) == (0.3, [x.tolist() for x in first])
    with pytest.raises(ValueError, match="exp_avg"):
        pt.optim.SGD(second).load_state_dict(optimizer.state_dict())


def test_bad_input_changes_nothing():
    a, b = pt.Variable([1.0]), pt.Variable([1.0, 2.0])
    optimizer = pt.optim.SGD([a, b], 1)
    with pytest.raises(ValueError, match=r"\[1\] does not fit.*\[2\]"):
        optimizer.step([pt.ones(1), pt.ones(1)])
    with pytest.raises(ValueError, match="2 items"):
        optimizer.step([pt.ones(1)])
    assert a.item() == 1
    for parameters, lr, message in (([], 1, "at least one"), ([a, a], 1, "once"), ([a * 2], 1, "op"), ([a], -1, "lr")):
        with pytest.raises(ValueError, match=message):
            pt.optim.SGD(parameters, lr)


@unsanitized
@pytest.mark.parametrize("face", ["backward", "tape"])
def test_memory_is_flat_over_ten_thousand_steps(face):
    """In a process of its own, where what other tests left cannot become resident meanwhile."""
    run_quietly(f"""
        import psutil, pytensor as pt
        model = pt.nn.Sequential(pt.nn.Embedding(600, 4), pt.nn.Dropout(0.1), pt.nn.LayerNorm(4), pt.nn.Linear(4, 3))
        optimizer, x, y = pt.optim.AdamW(model.parameters()), pt.asarray([1, 50, 599]), pt.asarray([0, 1, 2])

        def train(steps):
            for _ in range(steps):
                if {face == "tape"}:
                    with pt.GradientTape() as tape:
                        loss = pt.nn.cross_entropy(model(x), y)
                    optimizer.step(tape.gradient(loss, optimizer.parameters))
                else:
                    optimizer.zero_grad()
                    pt.nn.cross_entropy(model(x), y).backward()
                    optimizer.step()
            return pt.memory().live_handles, pt.memory().live_bytes, psutil.Process().memory_info().rss

        (handles, live, resident), later = train(500), train(10_000)
        assert later[0] <= handles
        assert later[1] <= live
        assert later[2] - resident < 512 << 10
        assert model.eval()(x).argmax(axis=-1).tolist() == [0, 1, 2]
    """)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize("make", [pt.Variable, leaf])
def test_a_copy_goes_on_alike_and_apart(make, duplicate):
    optimizer = pt.optim.AdamW([make([1.0, 2.0])], lr=0.1)
    optimizer.step([pt.asarray([1.0, -3.0])])
    twin, before = duplicate(optimizer), optimizer.parameters[0].tolist()
    twin.step([pt.ones(2)])
    assert optimizer.parameters[0].tolist() == before
    optimizer.step([pt.ones(2)])
    assert optimizer.parameters[0].tolist() == twin.parameters[0].tolist() != before


def test_the_usual_mistakes_get_advice():
    model = pt.nn.Linear(2, 2)
    for mistake in (model, model.parameters, model.named_parameters()):
        with pytest.raises(TypeError, match=r"pass model.parameters\(\)"):
            pt.optim.SGD(mistake)
    with pytest.raises(ValueError, match="no setting 'betas'"):
        pt.optim.SGD([{"params": model.parameters(), "betas": (0.1, 0.2)}])
    with pytest.raises(ValueError, match='needs the key "params"'):
        pt.optim.SGD([{"params": model.parameters()}, {"lr": 0.1}])
