"""Training steps, optimizers and attention"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch

import pytensor as pt

from .report import Row, best_time


def _row(work: str, ours: Callable[[], object], theirs: Callable[[], object], target: float | None = None) -> Row:
    return Row(work, best_time(ours), "torch", best_time(theirs), target)


def _training_step(
    rng: np.random.Generator, sizes: tuple[int, int, int], batch: int, target: float, by_hand: float
) -> Iterator[Row]:
    inputs, hidden, classes = sizes
    features, labels = rng.standard_normal((batch, inputs), np.float32), rng.integers(0, classes, batch)

    model = pt.nn.Sequential(pt.nn.Linear(inputs, hidden), pt.tanh, pt.nn.Linear(hidden, classes))
    optimizer = pt.optim.SGD(model.parameters(), lr=1e-4)
    x, y = pt.asarray(features), pt.asarray(labels)

    def with_backward() -> None:
        optimizer.zero_grad()
        pt.nn.cross_entropy(model(x), y).backward()
        optimizer.step()

    def with_tape() -> None:
        with pt.GradientTape() as tape:
            loss = pt.nn.cross_entropy(model(x), y)
        optimizer.step(tape.gradient(loss, optimizer.parameters))

    def with_assign_sub() -> None:
        with pt.GradientTape() as tape:
            loss = pt.nn.cross_entropy(model(x), y)
        for parameter, gradient in zip(parameters, tape.gradient(loss, parameters), strict=True):
            parameter.assign_sub(1e-4 * gradient)

    parameters = list(model.parameters())
    peer = torch.nn.Sequential(torch.nn.Linear(inputs, hidden), torch.nn.Tanh(), torch.nn.Linear(hidden, classes))
    peer_optimizer = torch.optim.SGD(peer.parameters(), lr=1e-4)
    peer_x, peer_y = torch.from_numpy(features), torch.from_numpy(labels)

    def with_torch() -> None:
        peer_optimizer.zero_grad()
        loss: Any = torch.nn.functional.cross_entropy(peer(peer_x), peer_y)
        loss.backward()
        peer_optimizer.step()

    work = f"SGD step, {inputs}-{hidden}-{classes}, batch {batch}"
    yield _row(f"{work}, backward()", with_backward, with_torch, target)
    yield _row(f"{work}, tape", with_tape, with_torch, target)
    yield _row(f"{work}, tape and assign_sub", with_assign_sub, with_torch, by_hand)


def _adamw(rng: np.random.Generator, count: int, size: int) -> Row:
    arrays = [rng.standard_normal(size, np.float32) for _ in range(count)]
    ours, theirs = [pt.Variable(array) for array in arrays], [torch.tensor(array) for array in arrays]
    for variable, tensor, array in zip(ours, theirs, arrays, strict=True):
        variable.grad, tensor.grad = array, torch.tensor(array)
    work = f"AdamW on {count} tensors of {size:,}, beside the fused one"
    return _row(work, pt.optim.AdamW(ours).step, torch.optim.AdamW(theirs, fused=True).step)


def _attention(rng: np.random.Generator, batch: int, queries: int, keys: int, depth: int, *, train: bool) -> Row:
    """Twelve heads, as views of what a projection gives, under a padding mask."""
    arrays = [rng.standard_normal((batch, rows, 12, depth), np.float32) for rows in (queries, keys, keys)]
    sees = np.arange(keys) < rng.integers(keys // 2 + 1, keys + 1, (batch, 1, 1, 1))
    ours = [pt.permute_dims(pt.asarray(array), (0, 2, 1, 3)) for array in arrays]
    theirs = [torch.tensor(array).transpose(1, 2).requires_grad_(train) for array in arrays]
    (q, k, v), (peer_q, peer_k, peer_v) = ours, theirs
    masks = (None, None) if queries == 1 else (pt.asarray(sees), torch.from_numpy(sees))
    forward = functools.partial(pt.nn.attention, q, k, v, masks[0])
    peer = functools.partial(torch.nn.functional.scaled_dot_product_attention, peer_q, peer_k, peer_v, masks[1])
    work = f"Attention, {batch} x 12 heads of {depth}, {queries} on {keys} positions"
    if not train:
        return _row(work, forward, peer)

    def with_tape() -> None:
        with pt.GradientTape() as tape:
            tape.watch(ours)
            total = forward().sum()
        tape.gradient(total, ours)

    return _row(f"{work}, and its gradient", with_tape, lambda: torch.autograd.grad(peer().sum(), theirs))


def measure(seed: int) -> Iterator[Row]:
    """Each piece of work beside eager PyTorch."""
    rng = np.random.default_rng(seed)
    yield from _training_step(rng, (64, 32, 10), 32, 5, 8)
    yield from _training_step(rng, (784, 256, 10), 128, 1.5, 1.5)
    yield _adamw(rng, 50, 1000)
    yield _adamw(rng, 8, 1_000_000)
    for keys in (50, 1000):
        yield _attention(rng, 1, 1, keys, 64, train=False)
    for batch, tokens in ((1, 12), (1, 128), (32, 12), (32, 128)):
        yield _attention(rng, batch, tokens, tokens, 32, train=False)
    yield _attention(rng, 8, 128, 128, 64, train=True)
