"""Per-sample gradients and Hessians, beside `torch.func` and `jax.jit`"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import torch

import pytensor as pt

from .report import Row, best_time

# Each takes the library and its transforms, and is written in the same words for all three.
Program = Callable[[Any, Any], Callable[..., Any]]


def _per_sample_gradients(xp: Any, transforms: Any) -> Callable[..., Any]:
    def loss(parameters: tuple[Any, ...], x: Any, y: Any) -> Any:
        w1, b1, w2, b2 = parameters
        return ((xp.tanh(x @ w1 + b1) @ w2 + b2 - y) ** 2).mean()

    mapped = transforms.vmap(transforms.grad(loss), (None, 0, 0))
    return lambda x, y, *parameters: mapped(parameters, x, y)


def _hessian(xp: Any, transforms: Any) -> Callable[..., Any]:
    def energy(x: Any, coupling: Any) -> Any:
        return (100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2).sum() + xp.tanh(coupling @ x).sum()

    hessian = transforms.hessian(energy)
    return lambda *arguments: (hessian(*arguments),)


def _rows(work: str, program: Program, arrays: list[Any]) -> Iterator[Row]:
    eager, by_torch, by_jax = program(pt, pt), program(torch, torch.func), jax.jit(program(jnp, jax))
    replayed = pt.function(eager)
    ours, torchs, jaxs = (list(map(convert, arrays)) for convert in (pt.asarray, torch.tensor, jnp.asarray))
    for _ in range(4):
        for found, expected in zip(replayed(*ours), by_torch(*torchs), strict=True):
            np.testing.assert_allclose(found.numpy(), expected.numpy(), rtol=1e-3, atol=1e-3)

    torch_time, replay_time = best_time(lambda: by_torch(*torchs)), best_time(lambda: replayed(*ours))
    yield Row(work, best_time(lambda: eager(*ours)), "torch.func", torch_time, 2)
    yield Row(f"{work}, in pt.function", replay_time, "torch.func", torch_time, 2)
    jax_time = best_time(lambda: [result.block_until_ready() for result in by_jax(*jaxs)])
    yield Row(f"{work}, in pt.function", replay_time, "jax.jit", jax_time)


def measure(seed: int) -> Iterator[Row]:
    rng = np.random.default_rng(seed)

    def draw(*shapes: tuple[int, ...]) -> list[Any]:
        return [0.3 * rng.standard_normal(shape, np.float32) for shape in shapes]

    for inputs, hidden, outputs in ((16, 32, 4), (64, 64, 10)):
        arrays = draw((512, inputs), (512, outputs), (inputs, hidden), (hidden,), (hidden, outputs), (outputs,))
        yield from _rows(f"Gradients of 512 samples, {inputs}-{hidden}-{outputs}", _per_sample_gradients, arrays)
    yield from _rows("Hessian of 100 variables", _hessian, draw((100,), (100, 100)))
