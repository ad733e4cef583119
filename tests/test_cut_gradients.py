"""A gradient is right, or there is an error."""

import asyncio
import collections
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pytensor as pt
from pytensor import Variable as V
from pytensor import asarray as T
from pytensor.errors import FailedPreconditionError


@pytest.fixture(scope="module")
def elsewhere():
    with ThreadPoolExecutor(1) as pool:
        yield lambda function, *args: pool.submit(function, *args).result()


def add_in_place(x):
    array = np.zeros(2)
    try:
        array += x
    finally:
        assert not array.any()


DETOURS = [
    np.sin,
    np.sum,
    np.linalg.norm,
    np.fft.fft,
    lambda x: np.add.outer(x, 1),
    np.modf,
    lambda x: np.unique(x, return_counts=True),
    add_in_place,
    lambda x: np.concatenate([np.ones(1), x]),
    lambda x: np.clip(np.ones(2), 0, a_max=x),
    lambda x: np.copyto(np.ones(2), x),
    lambda x: np.add.at(np.ones(2), [0, 1], x),
    lambda x: np.stack(collections.deque([x * 1])),
    lambda x: np.asarray(x * 1),
    lambda x: np.array([x[0], x[1]]),
]


@pytest.mark.parametrize("detour", DETOURS)
def test_numpy_refuses_a_followed_tensor(detour):
    w = V([1.0, 2.0])
    with pytest.raises(FailedPreconditionError, match="detach"):
        detour(w)
    with pytest.raises(FailedPreconditionError, match="detach"):
        pt.value_and_grad(detour)(T([1.0, 2.0]))


def test_the_error_names_our_function():
    with pytest.raises(FailedPreconditionError, match=r"pt\.sum\b"):
        pt.value_and_grad(lambda x: np.sum((x - 3) ** 2))(np.zeros(2))
    with pytest.raises(FailedPreconditionError, match=r"pt\.linalg\.norm"):
        np.linalg.norm(V([1.0]))
    with pytest.raises(FailedPreconditionError, match="custom_gradient"):
        np.i0(V([1.0]))


def test_numpy_takes_what_loses_no_gradient():
    w, x = V([1.0, 2.0]), T([1.0, 2.0])
    y = w * 1
    assert (np.argmax(y), np.shape(y), np.isnan(y).any(), np.allclose(y, w)) == (1, (2,), False, True)
    assert np.zeros_like(y).tolist() == [0, 0]
    assert np.asarray(w).tolist() == [1, 2]
    with pt.no_grad():
        assert np.sum(y) == np.asarray(y).sum() == 3
    with pt.GradientTape() as tape:
        tape.watch(x)
        z = x * 1
        for followed in (w, x, z):
            with pytest.raises(FailedPreconditionError):
                np.asarray(followed)
        with tape.stop_recording():
            assert np.sum(z) == 3
    assert np.sum(z) == np.sum(x) == 3
    assert np.sum(pt.value_and_grad(lambda x: (x * w).sum())(x)[1] * 2) == 6


def test_explicit_ways_out_stay():
    y = V([3.0]) * 1
    for way_out in (pt.Tensor.numpy, pt.Tensor.detach, np.from_dlpack, pt.Tensor, V, lambda y: y.data):
        assert np.asarray(way_out(y)).tolist() == [3]
    assert y.item() == float(y) == y.tolist()[0] == pickle.loads(pickle.dumps(y)).item() == 3
    assert "3." in repr(y)


@pytest.mark.parametrize(
    "carry",
    [
        lambda x: T([x, 1.0])[0],
        lambda x: T([[x], np.ones(1, np.float32)])[0, 0],
        lambda x: T(collections.deque([x]))[0],
        lambda x: pt.array(x, dtype="float64"),
        lambda x: pt.full((2,), x)[0],
        lambda x: pt.linspace(0, 2 * x, 3)[1],
        lambda x: x.copy(),
    ],
)
def test_conversions_carry_the_gradient(carry):
    assert pt.value_and_grad(lambda x: x + carry(x * x))(3.0)[1].item() == 7


@pytest.mark.parametrize("name", ["SampleNormal", "SampleTruncatedNormal", "SampleUniform"])
def test_a_draw_has_a_gradient_for_its_place_and_scale(name):
    def draw(first, second):
        names = ("low", "high") if name == "SampleUniform" else ("mean", "stddev")
        given = dict(zip(names, (T(first), T(second)), strict=True))
        return getattr(pt.raw_ops, name)(shape=T([5]), state=T([1, 2, 3]), **given).sum()

    value, slopes = pt.value_and_grad(draw, (0, 1))(1.0, 4.0)
    differences = [draw(2.0, 4.0) - value, draw(1.0, 5.0) - value]
    assert [x.item() for x in slopes] == pytest.approx([x.item() for x in differences], abs=1e-5)


PLAIN_NUMBERS = {
    "arange": lambda w: pt.arange(0, 2, w),
    "logspace": lambda w: pt.logspace(0, 2, base=w),
    "var": lambda w: pt.var(pt.ones(2), correction=w),
    "nanvar": lambda w: pt.nanvar(pt.ones(2), ddof=w),
    "nan_to_num": lambda w: pt.nan_to_num(pt.ones(2), nan=w),
    "vector_norm": lambda w: pt.linalg.vector_norm(pt.ones(2), ord=w),
    "layer_norm": lambda w: pt.nn.layer_norm(pt.ones(2), eps=w),
    "attention": lambda w: pt.nn.attention(*pt.ones((3, 2, 2)), scale=w),
    "cross_entropy": lambda w: pt.nn.cross_entropy(pt.ones((1, 2)), [0], label_smoothing=w),
    "dropout": lambda w: pt.nn.dropout(pt.ones(2), w),
    "raw attribute": lambda w: pt.raw_ops.LeakyRelu(features=pt.ones(2), alpha=w),
    "clip_by_value": lambda w: pt.optim.clip_by_value(pt.ones(2), w),
    "clip_by_global_norm": lambda w: pt.optim.clip_by_global_norm(pt.ones(2), w),
}


@pytest.mark.parametrize("name", PLAIN_NUMBERS)
def test_an_argument_that_gets_no_gradient_refuses_a_followed_tensor(name):
    with pytest.raises(FailedPreconditionError, match="plain number"):
        PLAIN_NUMBERS[name](V(0.5))
    PLAIN_NUMBERS[name](T(0.5))


def slope_at_3(w):
    x = T(3.0)
    with pt.GradientTape() as tape:
        tape.watch(x)
        u = w * x * x
    return tape.gradient(u, x)


def stored(slope):
    buffer = pt.zeros(2)
    buffer[0] = slope
    return buffer.sum()


def curvature(w):
    return pt.value_and_grad(lambda x: pt.value_and_grad(lambda x: w * x * x)(x)[1])(3.0)[1]


@pytest.mark.parametrize(
    "gradient_of",
    [slope_at_3, curvature, lambda w: stored(slope_at_3(w)), lambda w: pt.value_and_grad(pt.square)(w)[1]],
)
def test_backward_refuses_to_go_through_a_tapes_gradient(gradient_of):
    w = V(2.0)
    with pytest.raises(FailedPreconditionError, match=r"outer GradientTape.*a constant"):
        (gradient_of(w) ** 2 + w).backward()
    assert w.grad is None
    (gradient_of(w).detach() ** 2 + w).backward()
    assert w.grad.item() == 1


def test_a_tapes_gradient_can_be_written_to_and_given_to_a_custom_gradient():
    w = V([1.0, 2.0])
    grad = pt.value_and_grad(lambda x: (x * x).sum())(w)[1]
    grad[1:] *= 2
    w -= 0.5 * grad
    assert w.tolist() == [0, -2]
    doubled = pt.custom_gradient(lambda x: (2 * x, lambda dy: 2 * dy))(grad)
    with pytest.raises(FailedPreconditionError, match="outer GradientTape"):
        (doubled * w).backward()


def test_an_outer_tape_goes_through_it():
    w = V(2.0)
    with pt.GradientTape() as outer:
        loss = slope_at_3(w) ** 2 + w
    assert outer.gradient(loss, w).item() == 145


def test_a_gradient_that_is_a_constant_can_be_used():
    w = V(2.0)
    (slope_at_3(T(2.0)) * w).backward()
    (pt.value_and_grad(lambda x: x * x + w)(3.0)[1] * w).backward()
    assert w.grad.item() == 18

    moved = 1 - slope_at_3(w)
    assert moved.stop_gradient
    moved.requires_grad = True
    (moved * moved).backward()
    assert moved.grad.item() == -22


def test_a_running_mean_of_gradients_keeps_no_history():
    w, mean = V(2.0), T(0.0)
    for _ in range(3):
        mean = 0.9 * mean + slope_at_3(w) ** 2
    assert mean.is_leaf


def test_a_tape_follows_its_values_into_other_threads(elsewhere):
    assert pt.value_and_grad(lambda x: x + elsewhere(lambda: x * x))(3.0)[1].item() == 7
    assert pt.value_and_grad(lambda x: elsewhere(pt.square, 2 * x))(3.0)[1].item() == 24
    assert pt.value_and_grad(lambda x: elsewhere(pt.value_and_grad(lambda x: x**3), x)[1])(3.0)[1].item() == 18
    with pytest.raises(FailedPreconditionError, match=r"pt\.sin"):
        pt.value_and_grad(lambda x: elsewhere(np.sin, x))(3.0)

    w = V(3.0)
    with pt.GradientTape() as tape:
        y = w + elsewhere(lambda: w * w) + elsewhere(pt.no_grad(lambda: w * w))
    assert tape.gradient(y, w).item() == 7


def test_a_tape_follows_its_values_into_a_task_that_was_already_running():
    async def main():
        work = asyncio.get_running_loop().create_future()

        async def square():
            return (await work) ** 2

        worker, x = asyncio.create_task(square()), T(3.0)
        with pt.GradientTape() as tape:
            tape.watch(x)
            work.set_result(x)
            y = x + await worker
        return tape.gradient(y, x).item()

    assert asyncio.run(main()) == 7


@pytest.mark.parametrize("trainable", [True, False])
def test_other_threads_can_use_a_watched_variable(elsewhere, trainable):
    w = V(3.0, trainable=trainable)
    with pt.GradientTape() as tape:
        tape.watch(w)
        y = w * w
        assert elsewhere(lambda: ((w * 2).item(), np.asarray(w).item())) == (6, 3)
        elsewhere(w.assign_add, 1)
    assert tape.gradient(y, w).item() == 6


def test_many_threads_watch_one_tensor():
    x, count = T(3.0), 20
    barrier = threading.Barrier(count)

    def slope(factor):
        with pt.GradientTape() as tape:
            tape.watch(x)
            barrier.wait()
            y = x * x * factor
            barrier.wait()
        return tape.gradient(y, x).item()

    with ThreadPoolExecutor(count) as pool:
        assert list(pool.map(slope, range(count))) == [6 * factor for factor in range(count)]


def test_a_tape_inside_no_grad_is_hidden_from_the_outer_one():
    w = V(3.0)
    with pt.GradientTape() as outer:
        with pt.no_grad(), pt.GradientTape() as inner:
            square = w * w
        y = square * w
    assert (outer.gradient(y, w).item(), inner.gradient(square, w).item()) == (9, 6)


def test_a_module_keeps_its_variables():
    module = pt.nn.Linear(2, 2)
    module.scales = [V(1.0)]
    for name, value in [("weight", pt.zeros((2, 2))), ("weight", np.zeros((2, 2))), ("scales", [T(1.0)])]:
        with pytest.raises(TypeError, match=rf"{name}.*assign\(\)"):
            setattr(module, name, value)
    module.weight *= 2
    module.weight, module.bias = V(pt.zeros((2, 2))), None
    assert list(module.state_dict()) == ["weight", "scales.0"]


def test_a_module_refuses_a_plain_leaf():
    module = pt.nn.Linear(2, 2)
    module.cached, module.closed, module.unset = module.weight * 2, T(1.0), pt.Tensor()
    module.closed.close()
    assert len(module.parameters()) == 2
    module.extra = {"scale": pt.Tensor(1.0, stop_gradient=False)}
    for listing in (module.parameters, module.state_dict):
        with pytest.raises(TypeError, match=r"extra\.scale.*pt\.Variable"):
            listing()
