"""A function packs a weight once, keeps the eager bits, and sees each later change."""

import gc

import numpy as np
import pytest

import pytensor as pt
from pytensor import nn

PACKS = "packing its weight once"


def drawn(*shape, dtype="float32"):
    return pt.asarray(np.random.default_rng(shape).normal(size=shape).astype(dtype))


def assert_replays(function, body, x, calls=6):
    with pt.no_grad():
        expected = body(x).numpy().tobytes()
        for _ in range(calls):
            assert function(x).numpy().tobytes() == expected


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(
    ("apply", "x_shape", "weight_shape", "bias_size"),
    [
        (lambda x, w, b: x @ w, (2, 50, 300), (300, 333), 1),
        (lambda x, w, b: x @ w[3:, 5:], (100, 297), (300, 333), 1),
        (nn.linear, (64, 300), (70, 300), 70),
        (lambda x, w, b: nn.linear(x, w), (64, 300), (70, 300), 1),
        (nn.conv2d, (1, 9, 9, 64), (3, 3, 64, 64), 64),
        (lambda x, w, b: nn.conv2d(x, w, b, padding=1), (2, 19, 17, 120), (3, 3, 120, 125), 125),
    ],
)
def test_bits_are_the_eager_ones(apply, x_shape, weight_shape, bias_size, dtype):
    weight, bias = drawn(*weight_shape, dtype=dtype), drawn(bias_size, dtype=dtype)

    def body(x):
        return apply(x, weight, bias)

    function = pt.function(body)
    assert_replays(function, body, drawn(*x_shape, dtype=dtype))
    assert PACKS in function.explain()


def write_one_element(weight):
    weight[5, 7] += 1


def write_through_dlpack(weight):
    np.from_dlpack(weight)[5, 7] += 1


@pytest.mark.parametrize(
    ("make", "change"),
    [
        (pt.asarray, write_one_element),
        (pt.asarray, write_through_dlpack),
        (pt.Variable, lambda weight: weight.assign(weight * 2)),
        (pt.Variable, lambda weight: weight.assign_add(drawn(130, 150))),
    ],
)
def test_a_change_is_seen(make, change):
    weight, x = make(drawn(130, 150)), drawn(100, 130)

    def body(x):
        return x @ weight

    function = pt.function(body)
    for _ in range(3):
        assert_replays(function, body, x, calls=12)
        before = body(x).numpy().tobytes()
        change(weight)
        assert body(x).numpy().tobytes() != before
    assert PACKS in function.explain()


def test_a_write_by_an_outsider_is_seen():
    weight, x = drawn(130, 150), drawn(100, 130)
    outside = np.from_dlpack(weight)

    def body(x):
        return x @ weight

    function = pt.function(body)
    for _ in range(3):
        assert_replays(function, body, x)
        outside += 1


def test_arguments_and_weights_that_it_writes_are_not_packed():
    weight, x = drawn(130, 150), drawn(100, 130)

    @pt.function
    def writes(x):
        weight[0] += 1
        return x @ weight

    given = pt.function(lambda x, w: x @ w)
    for _ in range(5):
        writes(x), given(x, weight)
    for function in (writes, given):
        assert "A plan of" in function.explain()
        assert PACKS not in function.explain()


def test_steps_with_one_weight_share_its_panels():
    weight, x = drawn(256, 256) / 16, drawn(100, 256)

    def body(x):
        for _ in range(20):
            x = pt.tanh(x @ weight)
        return x @ weight.T @ weight[:, :128] @ weight[128:]

    function = pt.function(body)
    assert_replays(function, body, x)
    gc.collect()
    pt.trim_memory()
    del function
    gc.collect()
    assert weight.nbytes <= pt.memory().cached_bytes < 8 * weight.nbytes


def test_all_functions_together_keep_128_mib_at_most():
    """Panels hold on to all of the buffer that they were made from, and are charged for it."""
    x = drawn(100, 130)

    def packing():
        weight = pt.zeros((12_000, 1_000), dtype=pt.float32)

        def body(x):
            return x @ weight[:130, :150]

        function = pt.function(body)
        assert_replays(function, body, x)
        return function, body, weight

    def is_held(weight):
        before = pt.memory().live_bytes
        weight[0, 0] += 1
        return pt.memory().live_bytes - before >= weight.nbytes

    gc.collect()
    first, second, (function, body, weight) = packing(), packing(), packing()
    assert not is_held(weight)
    assert is_held(second[-1])
    del first
    gc.collect()
    assert_replays(function, body, x, calls=20)
    assert is_held(weight)
