"""Whole programs in one call, beside `jax.jit`"""

from __future__ import annotations

import functools
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

import pytensor as pt

from .report import Row, best_time

_CALLS_BEFORE_REPLAY = 4
_RATE = 1e-4

# Each takes the library first, and is written in the same words for both.


def _chain(xp: Any, x: Any, y: Any) -> Any:
    a = x * 2.0 + y
    b = xp.tanh(a * a - y * 0.5)
    return (xp.maximum(b * x + 1.0, 0.0) + xp.abs(a) - 3.0) * y


def _oscillators(xp: Any, x: Any, v: Any, steps: int = 40) -> Any:
    for _ in range(steps):
        v = v - 0.01 * (x + 0.1 * v + x * x * x)
        x = x + 0.01 * v
    return x


def _diffusion(xp: Any, u: Any) -> Any:
    centre = u[1:-1, 1:-1]
    return centre + 0.1 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4.0 * centre)


def _distances(xp: Any, a: Any, b: Any) -> Any:
    return xp.sqrt(xp.sum((a[:, None, :] - b[None, :, :]) ** 2, axis=-1))


def _normalised(xp: Any, x: Any) -> Any:
    rsqrt = pt.rsqrt if xp is pt else jax.lax.rsqrt
    centred = x - xp.mean(x, axis=-1, keepdims=True)
    return centred * rsqrt(xp.mean(centred * centred, axis=-1, keepdims=True) + 1e-5)


def _weighted_sum(xp: Any, x: Any, y: Any) -> Any:
    return xp.sum(xp.exp(-0.5 * x * x) * xp.abs(y))


class _Program(NamedTuple):
    work: str
    ours: Callable[..., Any]
    theirs: Callable[..., Any]  # with `state`, it takes that first, and gives the next before its result
    arrays: Sequence[np.ndarray]
    state: Any = None


def _formula(rng: np.random.Generator, work: str, body: Callable[..., Any], *shapes: tuple[int, ...]) -> _Program:
    arrays = [rng.standard_normal(shape, np.float32) for shape in shapes]
    sizes = " and ".join(dict.fromkeys(" x ".join(f"{length:,}" for length in shape) for shape in shapes))
    return _Program(f"{work}, {sizes}", lambda *xs: body(pt, *xs), lambda *xs: body(jnp, *xs), arrays)


def _sgd_step(rng: np.random.Generator, inputs: int, hidden: int, classes: int, batch: int) -> _Program:
    model = pt.nn.Sequential(pt.nn.Linear(inputs, hidden), pt.tanh, pt.nn.Linear(hidden, classes))
    optimizer = pt.optim.SGD(model.parameters(), lr=_RATE)

    def ours(x: pt.Tensor, labels: pt.Tensor) -> pt.Tensor:
        optimizer.zero_grad()
        loss = pt.nn.cross_entropy(model(x), labels)
        loss.backward()
        optimizer.step()
        return loss

    def loss_of(weights: Any, x: Any, labels: Any) -> Any:
        logits = jnp.tanh(x @ weights[0] + weights[1]) @ weights[2] + weights[3]
        return -jnp.take_along_axis(jax.nn.log_softmax(logits), labels[:, None], axis=1).mean()

    def theirs(weights: Any, x: Any, labels: Any) -> Any:
        loss, gradients = jax.value_and_grad(loss_of)(weights, x, labels)
        return [weight - _RATE * gradient for weight, gradient in zip(weights, gradients, strict=True)], loss

    arrays = [rng.standard_normal((batch, inputs), np.float32), rng.integers(0, classes, batch, np.int32)]
    weights = [np.array(weight.numpy().T, order="C") for weight in model.parameters()]
    return _Program(f"SGD step, {inputs}-{hidden}-{classes}, batch {batch}", ours, theirs, arrays, weights)


def _programs(rng: np.random.Generator) -> Iterator[_Program]:
    def near(size: int, step: int = 1) -> int:
        return step * round(size * rng.uniform(0.9, 1.1) / step)

    # An odd length can make the peer's long chains several times slower, which would flatter the mean.
    for size in (near(16), near(2**16, 64), near(2**22, 64)):
        yield _formula(rng, "Chain of 13 ops", _chain, (size,), (size,))
    size = near(8)
    yield _formula(rng, "Integrator of 360 ops", _oscillators, (size,), (size,))
    yield _formula(rng, "Stencil", _diffusion, (near(1024), near(1024)))
    depth = int(rng.integers(3, 65))
    yield _formula(rng, "Pairwise distances", _distances, (near(512), depth), (near(512), depth))
    yield _formula(rng, "Row normalisation", _normalised, (near(2048), int(rng.integers(128, 1025))))
    size = near(2**22, 64)
    yield _formula(rng, "Fused sum", _weighted_sum, (size,), (size,))
    yield _sgd_step(rng, 64, 32, 10, near(32))
    yield _sgd_step(rng, 784, 256, 10, near(128))


def _seconds(function: Callable[[], object]) -> float:
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def _best_times(*functions: Callable[[], object]) -> list[float]:
    """They take turns, so that all meet the same changes in the machine's load."""
    turns = [[best_time(function, seconds=0.04, rounds=8) for function in functions] for _ in range(5)]
    return [min(times) for times in zip(*turns, strict=True)]


def _jax_call(program: _Program) -> tuple[Callable[[], Any], float]:
    """A call that waits for its result, and the time that it took to compile. It updates any state in place."""
    arrays = [jnp.asarray(array) for array in program.arrays]
    state = jax.tree.map(jnp.array, program.state)
    compiled = jax.jit(program.theirs, donate_argnums=() if state is None else 0)
    compiling = _seconds(lambda: compiled.lower(*([] if state is None else [state]), *arrays).compile())

    def step() -> Any:
        nonlocal state
        state, result = compiled(state, *arrays)
        return result.block_until_ready()

    return (lambda: compiled(*arrays).block_until_ready()) if state is None else step, compiling


def _time_to_plan(body: Callable[..., Any], tensors: Sequence[pt.Tensor]) -> float:
    """What the calls that record and plan cost, beyond as many eager runs."""

    def first_calls(function: Callable[..., Any]) -> float:
        return _seconds(lambda: [function(*tensors).shape for _ in range(_CALLS_BEFORE_REPLAY)])

    planned, eager = zip(*((first_calls(pt.function(body)), first_calls(body)) for _ in range(5)), strict=True)
    return float(min(planned) - min(eager))


def _whole_programs(rng: np.random.Generator) -> Iterator[Row]:
    planning, compiling = [], []
    for program in _programs(rng):
        tensors = [pt.asarray(array) for array in program.arrays]
        ours, (theirs, compile_time) = functools.partial(pt.function(program.ours), *tensors), _jax_call(program)
        for _ in range(2 * _CALLS_BEFORE_REPLAY):
            np.testing.assert_allclose(ours().numpy(), theirs(), rtol=1e-3, atol=1e-4)
        our_time, their_time = _best_times(ours, theirs)
        yield Row(program.work, our_time, "jax.jit", their_time, 2, group="Whole programs")
        planning.append(_time_to_plan(program.ours, tensors))
        compiling.append(compile_time)
    # A large program's replay can save more than its planning costs.
    costliest = max(range(len(planning)), key=lambda i: planning[i] / compiling[i])
    yield Row("Recording and planning, at its worst", planning[costliest], "compiling", compiling[costliest], 20)


def _least_call() -> Row:
    ours, theirs = pt.function(lambda x: x + 1.0), jax.jit(lambda x: x + 1.0)
    x, peer_x = pt.ones(1), jnp.ones(1)
    our_time, their_time = _best_times(lambda: ours(x), lambda: theirs(peer_x).block_until_ready())
    return Row("A call that does almost nothing", our_time, "jax.jit", their_time, 4)


def _staying_eager(rng: np.random.Generator) -> Row:
    def body(x: pt.Tensor, y: pt.Tensor) -> pt.Tensor:
        z: pt.Tensor = _chain(pt, x, y)
        return z if z.sum().item() > 0 else -z

    tensors = [pt.asarray(rng.standard_normal(16, np.float32)) for _ in range(2)]
    wrapped, plain = _best_times(functools.partial(pt.function(body), *tensors), functools.partial(body, *tensors))
    return Row("A function that has to stay eager", wrapped, "its body", plain, 0.87)


def _growth() -> Row:
    tensors = [pt.zeros(8), pt.ones(8) / 8]
    tenth, whole = (
        statistics.median(
            _time_to_plan(lambda x, v, steps=ops // 9: _oscillators(pt, x, v, steps), tensors) for _ in range(3)
        )
        for ops in (10_000, 100_000)
    )
    return Row("Recording and planning 100,000 ops", whole, "ten of 10,000", 10 * tenth, 0.8)


def _resident_bytes(field: str) -> int:
    with open("/proc/self/status", encoding="ascii") as status:
        return 1024 * int(status.read().partition(f"{field}:")[2].split()[0])


def _peak_memory(rng: np.random.Generator) -> Row:
    tensors = [pt.asarray(rng.standard_normal(2**22, np.float32)) for _ in range(2)]
    function = pt.function(lambda x, y: _chain(pt, x, y))
    for _ in range(2 * _CALLS_BEFORE_REPLAY):
        function(*tensors)
    pt.trim_memory()
    before = _resident_bytes("VmRSS")
    with open("/proc/self/clear_refs", "w", encoding="ascii") as reset_peak:
        reset_peak.write("5")
    size = function(*tensors).nbytes
    grown = _resident_bytes("VmHWM") - before
    return Row("Peak memory of a large chain, beyond its inputs", grown, "its result and 1 MB", size + 10**6, 1, "B")


def measure(seed: int) -> Iterator[Row]:
    rng = np.random.default_rng(seed)
    pt.random.seed(seed)
    yield from _whole_programs(rng)
    yield _least_call()
    yield _staying_eager(rng)
    yield _growth()
    yield _peak_memory(rng)
