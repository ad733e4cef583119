"""A seed gives the bits that it gave in version 0.1.0. What is stored must never change.

Run as a program, this prints the digests of the installed version. Floats round differently where multiplying and
adding are not fused, so there are two sets, made with and without ``PYTENSOR_ISA=baseline``.
"""

import hashlib
import json
import platform
import sys
from pathlib import Path

import numpy as np
import pytest

import pytensor as pt
from c_programs import run
from pytensor import nn, raw_ops

FLOATS = ["float16", "bfloat16", "float32", "float64"]
INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
# Within a vector, past a chunk, and enough to share among threads.
SHAPES = [(), (0,), (1,), (7,), (3, 171), (20_001,)]
SEEDS = [0, 1, -5, 2**70 + 3]
STATE = [-(2**62) - 9, 12, 2**32 - 2]  # the counter carries into its second word


def ramp(shape, dtype):
    """Small multiples of a quarter, which every float holds exactly."""
    return pt.asarray((np.arange(np.prod(shape, dtype=int)) % 13 / 4 + 0.25).reshape(shape), dtype=dtype)


def uniform_between_tensors(g, shape, dtype, low, high):
    """0.1.0 could round up to ``high``, and those draws alone have changed: to the number below it."""
    x = g.uniform(pt.asarray(low, dtype=dtype), pt.asarray(high, dtype=dtype), shape).numpy()
    below = (np.array([high], x.dtype).view(f"u{x.itemsize}") - 1).view(x.dtype)[0]
    return np.where(x > below, below, x)


def shuffled(g, x, axis):
    g.shuffle(x, axis)
    return x


def dropout_gradient(g, shape, dtype):
    x = pt.Tensor(ramp(shape, dtype), stop_gradient=False)
    g.dropout(x, 0.3).sum().backward()
    return x.grad


def logits(dtype):
    return ramp((3, 11), dtype) - 2


def weights(count):
    return [index % 4 for index in range(count)]


# Each takes a generator, a shape and a dtype.
OF_FLOATS = {
    "uniform": lambda g, s, d: g.uniform(shape=s, dtype=d),
    "uniform between numbers": lambda g, s, d: g.uniform(-0.3, 1000.1, size=s, dtype=d),
    "uniform between tensors": lambda g, s, d: uniform_between_tensors(g, s, d, -0.3, 2.5),
    "uniform between close tensors": lambda g, s, d: uniform_between_tensors(g, s, d, 1000, 1008),
    "random": lambda g, s, d: g.random(s, d),
    "standard_normal": lambda g, s, d: g.standard_normal(s, d),
    "normal": lambda g, s, d: g.normal(0.1, 3.3, s, dtype=d),
    "normal of tensors": lambda g, s, d: g.normal(ramp(s, d), 0.7),
    "truncated_normal": lambda g, s, d: g.truncated_normal(0.1, 3.3, s, dtype=d),
    "truncated_normal of tensors": lambda g, s, d: g.truncated_normal(0.1, ramp(s, d)),
    "bernoulli": lambda g, s, d: g.bernoulli(0.3, s, dtype=d),
    "bernoulli of tensors": lambda g, s, d: g.bernoulli(ramp(s, d) / 4),
    "categorical": lambda g, s, d: g.categorical(logits(d), s[-1] if s else None),
    "dropout": lambda g, s, d: g.dropout(ramp(s, d), 0.3),
    "dropout of a view": lambda g, s, d: g.dropout(ramp((*s, 2), d).mT if s else ramp(s, d)),
    "dropout's gradient": dropout_gradient,
    "SampleUniform": lambda g, s, d: sample(raw_ops.SampleUniform, s, d, low=-1, high=3.3),
    "SampleNormal": lambda g, s, d: sample(raw_ops.SampleNormal, s, d, mean=-1, stddev=3.3),
    "SampleTruncatedNormal": lambda g, s, d: sample(raw_ops.SampleTruncatedNormal, s, d, mean=-1, stddev=3.3),
    "SampleCategorical": lambda g, s, d: raw_ops.SampleCategorical(logits=logits(d), state=STATE, num_samples=sum(s)),
    "Dropout": lambda g, s, d: raw_ops.Dropout(x=ramp(s, d), state=STATE, rate=0.9),
    "RandomUniform": lambda g, s, d: raw_ops.RandomUniform(shape=dims(s), dtype=d, seed=7, seed2=-3),
    "RandomStandardNormal": lambda g, s, d: raw_ops.RandomStandardNormal(shape=dims(s), dtype=d, seed=7),
    "TruncatedNormal": lambda g, s, d: raw_ops.TruncatedNormal(shape=dims(s), dtype=d, seed2=7),
    "Multinomial": lambda g, s, d: raw_ops.Multinomial(logits=logits(d), num_samples=sum(s), seed=7, seed2=1),
}
OF_INTEGERS = {
    "integers": lambda g, s, d: g.integers(3, 100, s, dtype=d),
    "integers of any size": lambda g, s, d: g.integers(np.iinfo(d).min, np.iinfo(d).max, s, dtype=d, endpoint=True),
    "integers below a bound": lambda g, s, d: g.integers(np.iinfo(d).max // 3, size=s, dtype=d),
    "SampleInteger": lambda g, s, d: sample(raw_ops.SampleInteger, s, d, low=2, high=77),
}
OF_INDICES = {
    "RandomUniformInt": lambda g, s, d: raw_ops.RandomUniformInt(
        shape=dims(s), minval=pt.asarray(-4, dtype=d), maxval=pt.asarray(10**9, dtype=d), seed=7, seed2=2
    ),
}
OF_NO_DTYPE = {
    "defaults": lambda g, s, _: [g.uniform(), g.normal(), g.truncated_normal(), g.bernoulli(), g.integers(9, shape=s)],
    "lists": lambda g, s, _: [g.uniform([0.1, 0.2], 9), g.normal([0.1, 0.2], [[1], [3]]), g.bernoulli([0.1, 0.7] * 9)],
    "permutation": lambda g, s, _: [g.permutation(sum(s)), g.permutation(ramp((2, sum(s)), "float32"), axis=1)],
    "shuffle": lambda g, s, _: [shuffled(g, pt.arange(sum(s)), 0), shuffled(g, pt.arange(18).reshape(2, 9), -1)],
    "choice": lambda g, s, _: [g.choice(50, s), g.choice(pt.arange(18).reshape(2, 9), s, axis=1)],
    "choice without replacement": lambda g, s, _: g.choice(21_000, s, replace=False),
    "weighted choice": lambda g, s, _: g.choice(50, s, p=weights(50)),
    "weighted choice without replacement": lambda g, s, _: g.choice(900, min(sum(s), 600), False, weights(900)),
    "SampleBernoulli": lambda g, s, _: raw_ops.SampleBernoulli(shape=dims(s), state=STATE, probability=0.3),
    "SamplePermutation": lambda g, s, _: raw_ops.SamplePermutation(count=sum(s), state=STATE),
}


def dims(shape):
    return pt.asarray(shape, dtype=pt.int64)


def sample(op, shape, dtype, **parameters):
    return op(shape=dims(shape), state=STATE, **{name: pt.asarray(x, dtype=dtype) for name, x in parameters.items()})


def in_sequence(draw, dtype):
    """Each generator, the module's included, draws every shape in turn."""
    for g in pt.random.Generator(3), pt.random.default_rng(-8), pt.random:
        pt.random.seed(2**65)
        for shape in SHAPES:
            drawn = draw(g, shape, dtype)
            yield from drawn if isinstance(drawn, list) else [drawn]
        yield getattr(g, "default_generator", g).state


def generators():
    for seed in SEEDS:
        g = pt.random.Generator(seed)
        yield from (g.state, g.next_state(), g.integers(2**62))
        for child in g.spawn(2):
            yield from (child.state, child.integers(2**62), child.spawn(1)[0].state)
        g.state = seed % 2**63, 2**40
        yield from (g.integers(2**62), g.state)


def layers(dtype):
    pt.random.seed(11)
    for layer in [
        nn.Linear(5, 3, dtype=dtype),
        nn.Linear(130, 70, bias=False, dtype=dtype),
        nn.Embedding(9, 4, dtype=dtype),
        nn.LayerNorm(3, dtype=dtype),
        nn.BatchNorm(3, dtype=dtype),
        nn.Conv2d(4, 6, (3, 2), groups=2, dtype=dtype),
        nn.Conv2d(3, 2, 3, bias=False, channels_first=True, dtype=dtype),
    ]:
        yield from layer.parameters()
    x = ramp((2, 6, 6), dtype)
    yield from (nn.Dropout(0.2)(x), nn.Dropout().eval()(x), nn.dropout(x), nn.dropout(x, 0), nn.dropout(x, 1))
    for causal in False, True:  # which weights are dropped
        yield nn.attention(x / 8, x, pt.eye(6, dtype=dtype), causal=causal, dropout=0.4) != 0
    yield pt.random.default_generator.state


TABLES = [(OF_FLOATS, FLOATS), (OF_INTEGERS, INTEGERS), (OF_INDICES, ["int32", "int64"]), (OF_NO_DTYPE, [None])]
CASES = {
    f"{name}, {dtype}" if dtype else name: (in_sequence, draw, dtype)
    for table, dtypes in TABLES
    for name, draw in table.items()
    for dtype in dtypes
}
CASES |= {f"layers, {dtype}": (layers, dtype) for dtype in FLOATS} | {"generators": (generators,)}


def digest_of(make, *arguments):
    pt.clear_caches()  # which restarts the sequences of TensorFlow's ops
    digest = hashlib.sha256()
    for value in make(*arguments):
        array = np.asarray(value.numpy() if isinstance(value, pt.Tensor) else value)
        digest.update(f"{array.dtype} {array.shape}".encode() + array.tobytes())
    return digest.hexdigest()[:12]


def stored(instruction_set):
    is_fused = instruction_set != "baseline" or platform.machine() == "aarch64"
    return json.loads((Path(__file__).parent / f"stored/0.1.0/draws_{'' if is_fused else 'un'}fused.json").read_text())


@pytest.mark.parametrize("name", CASES)
def test_draws_repeat(name):
    assert digest_of(*CASES[name]) == stored(pt.instruction_set())[name]


@pytest.mark.only_if(pt.instruction_set() != "baseline")
@pytest.mark.parametrize("narrower", ["baseline", "avx2"])
def test_draws_repeat_on_other_instruction_sets(narrower):
    assert json.loads(run(sys.executable, __file__, environment={"PYTENSOR_ISA": narrower})) == stored(narrower)


if __name__ == "__main__":
    print(json.dumps({name: digest_of(*case) for name, case in CASES.items()}, indent=0))
