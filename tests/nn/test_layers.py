"""Modules, the plain layers and attention."""

import copy

import numpy as np
import pytest

import pytensor as pt
from pytensor import nn
from replaying import check


class Tied(nn.Module):
    def __init__(self):
        self.blocks = [{"linear": nn.Linear(2, 2, bias=False)}, nn.Dropout()]
        self.weight, self.count, self.itself = self.blocks[0]["linear"].weight, pt.Variable(0), self


def test_modules_find_their_state():
    model = Tied()
    state, twin = model.state_dict(), copy.deepcopy(model)
    assert list(state) == ["blocks.0.linear.weight", "weight", "count"]
    assert [name for name, _ in model.named_parameters()] == ["blocks.0.linear.weight"]
    model.weight.assign(pt.zeros((2, 2)))
    with pytest.raises(ValueError, match=r"count has shape \(\)"):
        model.load_state_dict(state | {"count": [1]})
    assert not model.weight.numpy().any()
    model.load_state_dict({"weight": state["weight"]}, strict=False)
    assert model.weight.tolist() == twin.weight.tolist()
    assert state["weight"].stop_gradient


def test_dropout_follows_the_mode():
    model, x = nn.Sequential(nn.Dropout(0.5)), pt.ones(1000)
    assert set(model(x).tolist()) == {0, 2}
    assert set(model.eval()(x).tolist()) == {1}


def test_plain_python_and_numpy_operands():
    assert nn.linear([1, 2], np.ones((1, 2), np.float32), [0.5]).tolist() == [3.5]
    assert nn.layer_norm([1, 3], eps=0).tolist() == [-1, 1]
    assert nn.cross_entropy([[0, 0]], [1]).item() == nn.cross_entropy([0.0, 0.0], 1).item() == pytest.approx(np.log(2))
    assert nn.embedding(1, [[1.0], [2.0]]).tolist() == [2]
    assert nn.embedding((1, 0), pt.asarray([[1.0], [2.0]])).tolist() == [[2], [1]]
    assert nn.embedding([], pt.ones((3, 2))).shape == (0, 2)
    assert (nn.relu([-1, 2]).tolist(), nn.mse_loss((1, 2), 3).item()) == ([0, 2], 2.5)
    with pytest.raises(ValueError, match=r"\(2, 1\) and \(2,\)"):
        nn.mse_loss(pt.ones((2, 1)), pt.ones(2))
    with pytest.raises(IndexError, match=r"labels\[0\] is 2"):
        nn.cross_entropy([[0.0, 0.0]], [2])


def test_attention_over_a_cache_equals_the_causal_whole():
    q, k, v = pt.permute_dims(pt.random.default_rng(0).normal(shape=(3, 2, 40, 3, 16)), (0, 1, 3, 2, 4))
    steps = [nn.attention(q[:, :, t : t + 1], k[:, :, : t + 1], v[:, :, : t + 1], causal=True) for t in range(40)]
    np.testing.assert_allclose(pt.concat(steps, axis=2), nn.attention(q, k, v, causal=True), atol=2e-6)


@pytest.mark.parametrize("queries", [1, 20])
def test_attention_masks_dtypes_and_special_values(queries):
    q, k, v = np.ones((queries, 2), np.float16), np.array([[1, 1], [np.nan, 0]], np.float16), np.eye(2, dtype="f2")
    result = nn.attention(q, k, v, [1, 0])
    assert (result.dtype, result.tolist()) == (pt.float16, [[1, 0]] * queries)
    assert nn.attention(q, v, v, [-np.inf, -np.inf]).tolist() == [[0, 0]] * queries
    assert np.isnan(nn.attention(q, k, v).numpy()).all()
    assert nn.attention(q, v * [1e30, 1], v, scale=1e3).tolist() == [[1, 0]] * queries
    with pytest.raises(ValueError, match=r"mask of shape \[3\]"):
        nn.attention(q, k, v, [True] * 3)


@pytest.mark.parametrize("causal", [False, True])
@pytest.mark.parametrize("queries", [3, 7])
@pytest.mark.parametrize("mask", [None, [True, False, True, True, False], [0.5, -np.inf, 0, 1, 2], [0] * 5])
def test_attention_drops_weights(mask, queries, causal):
    rng = np.random.default_rng(0)
    q, k, v = pt.Variable(rng.normal(size=(40, queries, 4))), rng.normal(size=(40, 5, 4)), np.eye(5)
    weights = nn.attention(q, k, v, mask, causal)
    pt.random.seed(0)
    dropped = nn.attention(q, k, v, mask, causal, dropout=0.25)
    pt.random.seed(0)
    expected = nn.dropout(weights, 0.25)
    np.testing.assert_allclose(dropped.numpy(), expected.numpy(), atol=1e-12)
    grads = []
    for result in (dropped, expected):
        (result**2).sum().backward()
        grads.append(q.grad.numpy())
        q.clear_grad()
    np.testing.assert_allclose(*grads, atol=1e-12, equal_nan=False)


def test_a_module_lists_and_prints_its_parts():
    shared = nn.Linear(2, 3, bias=False)
    model = nn.Sequential(shared, nn.relu, nn.Sequential(shared))
    assert model.modules() == [model, shared, model[2]]
    assert repr(model[2]) == "Sequential\n  0: Linear\n  0.weight: float32[3, 2]"


def test_saving_the_wrong_thing_says_what_to_save(tmp_path):
    model = nn.Linear(2, 3)
    with pytest.raises(TypeError, match=r"cannot save 'model': pass the state_dict\(\) of the Linear"):
        pt.save(tmp_path / "file", {"model": model})
    with pytest.raises(TypeError, match="the path first"):
        pt.save(model.state_dict(), tmp_path / "file")


def test_dropout_refuses_bad_arguments_at_once():
    with pytest.raises(ValueError, match="not 10"):
        nn.Dropout(10)
    with pytest.raises(ValueError, match=r"\[2, 3, 3\]"):
        nn.attention(*[pt.ones((3, 4))] * 3, pt.ones((2, 3, 3)), dropout=0.5)


def test_a_module_prints_its_settings():
    model = nn.Sequential(nn.MaxPool2d((2, 3)), nn.relu, nn.Dropout(0.25)).eval()
    lines = ["0: MaxPool2d(kernel_size=(2, 3), padding=0, channels_first=False)", "1: relu", "2: Dropout(p=0.25)"]
    assert repr(model) == "\n  ".join(["Sequential", *lines])


def test_a_lenient_load_says_what_did_not_match():
    result = nn.Linear(1, 1).load_state_dict({"weight": [[1.0]], "other": 0}, strict=False)
    assert (result.missing_keys, result.unexpected_keys) == (["bias"], ["other"])


def test_astype_gives_a_copy_with_the_same_ties():
    model = Tied()
    model.norm, model.table, model.frozen = nn.BatchNorm(2), pt.ones(2), pt.Variable(1.0, trainable=False)
    model.norm.running_var.assign([1e6, 1.0001])
    half = model.astype("float16")
    assert half.weight is half.blocks[0]["linear"].weight and half.itself is half
    assert half.weight.tolist() == model.weight.astype(pt.float16).tolist() and model.weight.dtype is pt.float32
    assert [x.dtype for x in (half.table, half.frozen, half.count)] == [pt.float16, pt.float16, model.count.dtype]
    assert half.norm.running_var.tolist() == model.norm.running_var.tolist()
    assert list(dict(half.named_parameters())) == list(dict(model.named_parameters()))
    before = half.weight.numpy()
    half.weight.sum().backward()
    pt.optim.SGD(half.parameters(), lr=1).step()
    assert half.weight.tolist() == (before - 1).tolist() and model.weight.grad is None
    with pytest.raises(TypeError, match="dtype must"):
        model.astype(pt.int32)


def test_forward_hooks_see_and_replace_also_in_a_replay():
    model, seen = nn.Sequential(nn.relu), []
    with model.register_forward_hook(lambda *call: seen.append(call)):
        y = model(3)
    assert model(4) == 4 and seen == [(model, (3,), y)]

    run = pt.function(lambda x: model(x))

    def replayed_value():
        check(run, pt.ones(()))
        return run(pt.ones(())).item()

    assert replayed_value() == 1
    after = model.register_forward_hook(lambda module, args, y: y * 10 + args[0])
    assert replayed_value() == 11
    model.register_forward_pre_hook(lambda module, args: args[0] + 1)
    assert replayed_value() == 22
    twin = copy.deepcopy(model)
    after.remove(), after.remove()
    assert replayed_value() == 2 and twin(1) == 22
    with pytest.raises(TypeError, match="a hook"):
        model.register_forward_hook(None)
