"""The cost of a call from Python: small ops beside NumPy"""

from __future__ import annotations

import timeit
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

import pytensor as pt

from .report import Row

SMALL_OPS = {
    "operators": "a + b; a / b; a > b; -a; a + row; xp.exp(a)",
    "scalars": "a * 2.5; 1 - a; a ** 2; counts + 1",
    "slices": "a[1:3]; a[:, 1:]; a[::2, None]",
    "reductions": "a.sum(); a.sum(axis=0); a.mean(); a.max(); xp.argmax(a, axis=1)",
    "products": "a @ c; a @ row; xp.dot(row, row)",
    "conversion": "xp.asarray(numbers); xp.asarray(nested); xp.array(host)",
}
# NumPy answers these with a scalar or a header, in the time that it takes to allocate one object.
OTHERS = "row[1]; a[1]; a[1, 2]; a.T; a.reshape(-1); xp.asarray(2.5); row[1] = 2.5; b *= 1"
ITERATION_LIMIT = 2e-3


def _names(library: ModuleType, seed: int) -> dict[str, Any]:
    rng = np.random.default_rng(seed)
    n, m = rng.integers(3, 9, 2)
    shapes = {"a": (n, m), "b": (n, m), "c": (m, n), "row": (m,), "long": (10_000,)}
    arrays = {name: rng.random(shape, np.float32) + 0.5 for name, shape in shapes.items()}
    plain = {"xp": library, "host": arrays["row"], "numbers": arrays["row"].tolist(), "nested": arrays["a"].tolist()}
    return plain | {name: library.array(array) for name, array in (arrays | {"counts": np.arange(m)}).items()}


def _times(statement: str, seed: int) -> tuple[float, float]:
    """Ours and NumPy's. They take turns, and no function call dilutes what is timed."""
    spaces = [_names(library, seed) for library in (pt, np)]
    timers = [
        timeit.Timer(statement, f"{', '.join(names)} = space.values()", globals={"space": names}) for names in spaces
    ]
    calls = max(1, int(2e-3 / (timers[0].timeit(10) / 10)))
    rounds = [[timer.timeit(calls) / calls for timer in timers] for _ in range(25)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    return ours, theirs


def measure(seed: int) -> Iterator[Row]:
    for statements in SMALL_OPS.values():
        for statement in statements.split("; "):
            ours, theirs = _times(statement, seed)
            yield Row(f"`{statement}`", ours, "numpy", theirs, 1.5, group="Small ops")
            if theirs / ours < 0.6:
                yield Row(f"`{statement}`", ours, "numpy", theirs, 0.6, group="Small ops under 0.6x")
    for statement in OTHERS.split("; "):
        ours, theirs = _times(statement, seed)
        yield Row(f"`{statement}`", ours, "numpy", theirs)
    ours, _ = _times("for element in long: pass", seed)
    yield Row("Iterating over a vector of 10,000", ours, "the limit", ITERATION_LIMIT, 1)
