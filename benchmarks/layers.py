"""Layers that are composed of several ops, forward and backward, each library in its own process"""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from .report import Row, best_time


class Case(NamedTuple):
    work: str
    layer: str  # the class's name, in both libraries
    arguments: tuple[int, ...]
    shape: tuple[int, ...]
    target: float
    channels_first: bool = True  # of images; PyTorch gets the others in its channels-last format


CASES = [
    Case("LSTM, batch 1, 500 steps, 32 hidden", "LSTM", (32, 32), (500, 1, 32), 2),
    Case("LSTM, batch 32, 400 steps, 128 hidden", "LSTM", (128, 128), (400, 32, 128), 1.2),
    Case("Group norm, 8x64x64x64, 8 groups", "GroupNorm", (8, 64), (8, 64, 64, 64), 1.5),
    Case("Group norm, the same with channels last", "GroupNorm", (8, 64), (8, 64, 64, 64), 1.5, False),
]


def _output(result: Any) -> Any:
    return result[0] if isinstance(result, tuple) else result


def _time(function: Callable[[], object]) -> float:
    for _ in range(4):  # by then, a function replays
        function()
    return best_time(function)


def _time_pytensor(case: Case, array: np.ndarray, weights: np.ndarray) -> list[float]:
    import pytensor as pt

    options = {"channels_first": case.channels_first} if case.layer == "GroupNorm" else {}
    layer, x, dy = getattr(pt.nn, case.layer)(*case.arguments, **options), pt.Variable(array), pt.asarray(weights)

    def step() -> Any:
        layer.zero_grad()
        x.clear_grad()
        y = _output(layer(x))
        y.backward(dy)
        return y.detach()  # or a replay would not compute it

    return [_time(step), _time(pt.function(step))]


def _time_torch(case: Case, array: np.ndarray, weights: np.ndarray) -> list[float]:
    import torch

    layer = getattr(torch.nn, case.layer)(*case.arguments)
    x, dy = (torch.tensor(each if case.channels_first else each.transpose(0, 3, 1, 2)) for each in (array, weights))
    x.requires_grad_()

    def step() -> None:
        layer.zero_grad()
        x.grad = None
        _output(layer(x)).backward(dy)

    return [_time(step)]


def _times_in_a_process(library: str, seed: int) -> Any:
    command = [sys.executable, "-m", __name__, library, str(seed)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def measure(seed: int) -> Iterator[Row]:
    times = (_times_in_a_process(library, seed) for library in ("pytensor", "torch"))
    for case, (eager, replayed), (theirs,) in zip(CASES, *times, strict=True):
        yield Row(f"{case.work}, eager", eager, "torch", theirs)
        yield Row(f"{case.work}, pt.function", replayed, "torch", theirs, case.target)


if __name__ == "__main__":
    timer, rng = _time_torch if sys.argv[1] == "torch" else _time_pytensor, np.random.default_rng(int(sys.argv[2]))
    print(json.dumps([timer(case, *rng.standard_normal((2, *case.shape), np.float32)) for case in CASES]))
