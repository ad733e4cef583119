import copy
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pytensor as pt
from systems import posix_only

N = 100_003
DRAWS = {
    "uniform": lambda rng: rng.uniform(shape=N),
    "normal": lambda rng: rng.normal(shape=N, dtype=pt.float64),
    "truncated": lambda rng: rng.truncated_normal(shape=N, dtype=pt.float16),
    "integers": lambda rng: rng.integers(2**40, shape=N),
    "bernoulli": lambda rng: rng.bernoulli(0.3, N),
    "categorical": lambda rng: rng.categorical(pt.zeros((N, 3))),
    "permutation": lambda rng: rng.permutation(N),
    "dropout": lambda rng: rng.dropout(pt.ones(N)),
}


def philox(key, stream, position):
    (a, b, c, d, k0, k1) = (word >> shift & 2**32 - 1 for word in (position, stream, key) for shift in (0, 32))
    for _ in range(10):
        first, second = a * 0xD2511F53, c * 0xCD9E8D57
        a, b, c, d = second >> 32 ^ b ^ k0, second % 2**32, first >> 32 ^ d ^ k1, first % 2**32
        k0, k1 = (k0 + 0x9E3779B9) % 2**32, (k1 + 0xBB67AE85) % 2**32
    return [a, b, c, d]


def test_the_words_are_those_of_philox():
    assert philox(0, 0, 0) == [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]  # the published test vector
    key, stream, position = -12345678901234, 2**40 + 5, 2**32 - 7
    words = np.ravel([philox(key, stream, position + i) for i in range(301)])
    drawn = pt.raw_ops.SampleUniform(shape=[1203], state=[key, stream, position], low=np.float32(0), high=np.float32(1))
    assert_array_equal(drawn.numpy(), words[:-1] % 2**23 / 2**23)


@pytest.mark.parametrize("name", DRAWS)
def test_a_seed_gives_the_same_bits_on_any_number_of_threads(name):
    draw, rng = DRAWS[name], pt.random.default_rng(1)
    first = draw(rng).numpy()
    assert (draw(rng).numpy() != first).any()
    assert (draw(pt.random.default_rng(2)).numpy() != first).any()
    try:
        for threads in (1, 3):
            pt.set_num_threads(threads)
            pt.random.seed(np.int64(1))
            assert_array_equal(draw(pt.random).numpy(), first)
    finally:
        pt.set_num_threads(0)


def test_seeded_ops_continue_a_sequence_until_the_caches_are_cleared():
    def draw(seed):
        return pt.raw_ops.RandomUniform(shape=[4], dtype=pt.float32, seed=seed, seed2=2 * seed).tolist()

    pt.clear_caches()
    first, second, unseeded = draw(1), draw(1), draw(0)
    assert second == [word % 2**23 / 2**23 for word in philox(1, 2, 4 * 256)]
    pt.clear_caches()
    assert draw(1) == first and draw(0) != unseeded


def test_copies_continue_and_children_differ():
    rng = pt.random.default_rng(5)
    rng.normal()
    twins = [copy.copy(rng), pickle.loads(pickle.dumps(rng)), rng]
    assert len({each.integers(2**60).item() for each in twins}) == 1
    others = [*rng.spawn(3), *rng.spawn(1), rng, pt.random.default_rng(), pt.random.default_rng()]
    assert len({each.integers(2**60).item() for each in others}) == 7


def test_threads_share_out_one_sequence():
    shared, alone = pt.random.default_rng(0), pt.random.default_rng(0)
    with ThreadPoolExecutor(4) as pool:
        drawn = list(pool.map(lambda _: shared.integers(2**60).item(), range(1000)))
    assert sorted(drawn) == sorted(alone.integers(2**60).item() for _ in range(1000))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_normal_moments_and_independence(dtype):
    x = pt.random.default_rng(0).normal(shape=10**6, dtype=dtype).numpy().astype(float)
    found = [x.mean(), x.var(), (x**3).mean() / 4, (x**4).mean() / 10, (x[1:] * x[:-1]).mean()]
    assert_allclose(found, [0, 1, 0, 0.3, 0], atol=0.005)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
def test_uniform_never_rounds_up_to_high(dtype):
    step = float(pt.finfo(dtype).eps)
    rng = pt.random.default_rng(0)
    assert set(rng.uniform(1, 1 + 2 * step, 999, dtype=dtype).tolist()) == {1, 1 + step}
    assert set(rng.uniform(-1 - 2 * step, -1, 999, dtype=dtype).tolist()) == {-1 - 2 * step, -1 - step}
    assert set(rng.uniform(min(1 - step / 8, 1 - 2**-53), 1, 9, dtype=dtype).tolist()) == {1 - step / 2}


def test_integers_cover_wide_ranges_evenly():
    rng = pt.random.default_rng(0)
    assert set(rng.integers(-128, 128, 9999, dtype=pt.int8).tolist()) == set(range(-128, 128))
    assert set(rng.integers(2**64 - 2, 2**64 - 1, 99, dtype=pt.uint64, endpoint=True).tolist()) == {
        2**64 - 2,
        2**64 - 1,
    }
    assert (rng.integers(-(2**63), 2**63, N).numpy() < 0).mean() == pytest.approx(1 / 2, abs=0.01)
    assert (rng.integers(3 * 2**62, shape=N, dtype=pt.uint64).numpy() % 3 == 0).mean() == pytest.approx(1 / 3, abs=0.01)


def test_permutations_and_choices():
    rng = pt.random.default_rng(0)
    orders = Counter(tuple(rng.permutation([4, 5, 6]).tolist()) for _ in range(1800))
    assert len(orders) == 6 and all(240 < count < 360 for count in orders.values())
    assert_allclose(np.bincount(rng.choice(3, N, p=[1, 0, 3]).numpy()) / N, [0.25, 0, 0.75], atol=0.01)
    pairs = Counter(tuple(rng.choice(3, 2, replace=False, p=[1, 0, 3]).tolist()) for _ in range(400))
    assert set(pairs) == {(0, 2), (2, 0)} and 65 < pairs[0, 2] < 135
    assert sorted(rng.choice([[1, 2, 3]], 3, replace=False, axis=1)[0].tolist()) == [1, 2, 3]
    assert rng.categorical([[-np.inf, 0, -np.inf], [0, -np.inf, -np.inf]], 50).tolist() == [[1] * 50, [0] * 50]


def test_tensor_parameters_and_gradients():
    rng, mean = pt.random.default_rng(0), pt.Tensor([0.0, 100.0], dtype=pt.float64, stop_gradient=False)
    sample = rng.normal(mean, 0.01, (5, 2))
    sample.sum().backward()
    assert (sample.dtype, pt.round(sample).tolist(), mean.grad.tolist()) == (pt.float64, [[0, 100]] * 5, [5, 5])
    assert rng.bernoulli([0, 1], dtype=pt.int8).tolist() == [0, 1]
    assert rng.bernoulli(1, 99).all() and not rng.bernoulli(0, 99).any()
    x = pt.Tensor(np.ones(99), stop_gradient=False)
    dropped = rng.dropout(x, 0.5)
    dropped.sum().backward()
    assert x.grad.tolist() == dropped.tolist() and set(dropped.tolist()) == {0, 2}
    assert rng.dropout(x, 0).all() and not rng.dropout(x, 1).any()


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("uniform(1, 0)", ValueError),
        ("uniform(dtype='int8')", TypeError),
        ("normal(0, -1)", ValueError),
        ("normal([0, 0], 1, 3)", ValueError),
        ("integers(0)", ValueError),
        ("integers(300, dtype='uint8')", OverflowError),
        ("bernoulli(1.5)", ValueError),
        ("categorical([0, np.nan])", ValueError),
        ("categorical([-np.inf])", ValueError),
        ("choice(2, 3, replace=False)", ValueError),
        ("choice(2, p=[1, -1])", ValueError),
        ("seed(0.5)", TypeError),
    ],
)
def test_refusals(call, error):
    with pytest.raises(error):
        eval(f"pt.random.{call}")


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
def test_uniform_between_tensors_never_reaches_high(dtype):
    step, largest = float(pt.finfo(dtype).eps), float(pt.finfo(dtype).max)
    rng, low, high = pt.random.default_rng(0), pt.Variable(1, dtype=dtype), pt.Variable(1 + 2 * step, dtype=dtype)
    for bounds in (low, high), (low, 1 + 2 * step), (1, high):
        assert set(rng.uniform(*bounds, 999).tolist()) == {1, 1 + step}
    assert set(rng.uniform(high, low, 999).tolist()) == {1 + step, 1 + 2 * step}
    assert rng.uniform(low, low).item() == 1
    spread = np.array(rng.uniform(pt.asarray(-largest, dtype=dtype), largest, 999).tolist()) / largest
    assert -1 <= spread.min() < -0.9 and 0.9 < spread.max() < 1


def test_uniform_between_tensors_has_gradients():
    low, high = pt.Variable(1000.0), pt.Variable(1001.0)
    drawn = pt.random.default_rng(0).uniform(low, high, 10**6)
    drawn.mean().backward()
    assert drawn.max().item() < 1001
    assert_allclose([low.grad.item(), high.grad.item()], 0.5, atol=0.002)


@pytest.mark.parametrize("name", ["uniform", "normal", "truncated_normal", "bernoulli", "random", "standard_normal"])
def test_shape_is_a_keyword(name):
    assert getattr(pt.random, name)(shape=(2, 3)).shape == (2, 3)


def test_the_state_is_one_variable_that_the_draws_advance():
    rng = pt.random.default_rng(0)
    resource = rng._variable.handle
    rng.seed(3)
    state = pt.raw_ops.NextRandomState(generator=resource)
    assert rng.state == (state[0].item(), 1)
    rng.state = rng.state[0], 0
    replayed = pt.raw_ops.SamplePermutation(count=99, state=pt.raw_ops.NextRandomState(generator=resource))
    assert replayed.tolist() == pt.random.default_rng(3).permutation(99).tolist()
    with pytest.raises(ValueError, match="two int64 numbers, not a float32"):
        pt.raw_ops.NextRandomState(generator=pt.Variable([0.0, 0.0]).handle)


def test_a_generator_outlives_the_blocks_that_it_was_made_in():
    with pt.Context(cpu_devices=2):
        with pt.scope(), pt.device("CPU:1"):
            rng = pt.random.default_rng(0)
            assert rng.normal().device.endswith("CPU:1")
        assert rng.normal().device.endswith("CPU:0")
    assert rng.normal().shape == () and rng.state[1] == 3


FORKING = """
import os, pytensor as pt
draws = [lambda: pt.random.integers(2**60), lambda: pt.raw_ops.RandomUniform(shape=[1], dtype=pt.float64)]
for seed in None, 5:
    pt.random.seed(seed)
    for _ in range(3):
        if not os.fork():
            print(*(draw().item() for draw in draws), flush=True)
            os._exit(0)
        os.wait()
"""


@posix_only
def test_forked_workers_differ_unless_they_are_seeded():
    output = subprocess.run([sys.executable, "-c", FORKING], check=True, capture_output=True, text=True).stdout
    default, raw = zip(*map(str.split, output.splitlines()), strict=True)
    assert (len(set(default[:3])), len(set(raw))) == (3, 6)
    assert set(default[3:]) == {str(pt.random.default_rng(5).integers(2**60).item())}
