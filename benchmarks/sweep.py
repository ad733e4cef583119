"""Every function that NumPy also has, and some expressions, over dtypes and sizes, beside NumPy and torch"""

from __future__ import annotations

import functools
import inspect
import itertools
import os
import re
import timeit
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

import pytensor as pt

from .report import Row

SHAPES = {"tiny": (4, 6), "64K": (256, 256), "narrow": (2184, 30), "2M": (1024, 2048)}
DTYPES = ("float32", "float64", "int32", "uint8", "complex64")
SLOW_SECONDS = 1e-3
# A function is called in the first of these ways that both we and NumPy take.
CALLS = ("(a)", "(a, b)", "(a, 2)", "(v)", "(v, few)", "(mask, a, b)", "(a, picks, 1)")
JOINS = re.compile("concat|stack|block")
EXPRESSIONS = (
    "a * 2.5; a // 7; a % 7; a ** b; a << 3; a >> 3; a * mask; a + row; a.T + a.T; a.T.copy(); a.sum(0); a.sum(1); "
    "a.max(0); a.argmax(1); a.var(0); a.cumsum(0); a.sum(dtype=xp.float64); a[mask]; a[:, picks]; a[picks]; "
    "a[mask] = chosen; a[mask] = 1; xp.where(mask, a, b); xp.clip(a, 2, 5); xp.isin(a, few); xp.pad(a, 2); "
    "xp.searchsorted(few, v); xp.quantile(a, 0.3); xp.repeat(a, 2, 1); xp.flip(a, 1).copy(); "
    "a * column; a[:, 1:] * b[:, 1:]; a[:, 1:] += 1; xp.round(a, decimals=2); a[picks, 0]"
)
# Products have suites of their own. The rest make no use of an array, or take far longer than its size suggests.
LEFT_OUT = re.compile("dot|mul$|outer|inner|kron|einsum|convolve|corr|cov|grid|vander|diagflat|poly|print|save|load")
OTHER_MEANINGS = {("torch", "xp.equal(a, b)")}


@functools.cache
def _arrays(shape: tuple[int, int], dtype: str, seed: int) -> dict[str, Any]:
    rng = np.random.default_rng(seed)
    a, b = (rng.uniform(1, high, shape).astype(dtype) for high in (100, 4))
    mask, picks = rng.random(shape) < 0.5, rng.integers(0, min(shape), shape[0])
    named = {"a": a, "b": b, "v": a.ravel(), "row": b[0], "column": b[:, :1], "few": np.sort(b.ravel()[:20])}
    return named | {"mask": mask, "picks": picks, "chosen": a[mask]}


def _space(library: Any, arrays: dict[str, Any]) -> dict[str, Any]:
    return {"xp": library} | {name: library.asarray(array.copy()) for name, array in arrays.items()}


def _time(statement: str, space: dict[str, Any]) -> float | None:
    """None if the library refuses."""
    timer = timeit.Timer(statement, globals=space)
    try:
        first = timer.timeit(1)
    except Exception:
        return None
    calls = int(2e-4 / first) + 1
    return min(timer.repeat(2 if first > 2e-3 else 5, calls)) / calls


def _statements(seed: int) -> Iterator[str]:
    yield from EXPRESSIONS.split("; ")
    samples = [_arrays(SHAPES["tiny"], dtype, seed) for dtype in ("float32", "int32")]
    functions = {getattr(pt, name): name for name in dir(pt) if name in np.__all__ and not LEFT_OUT.search(name)}
    for name in sorted(name for function, name in functions.items() if inspect.isfunction(function)):
        for statement in [f"xp.{name}{call}" for call in (["([a, b])"] if JOINS.search(name) else CALLS)]:
            if any(all(_time(statement, _space(xp, arrays)) for xp in (pt, np)) for arrays in samples):
                yield statement
                break


def _times(library: Any, statements: list[str], seed: int) -> Iterator[tuple[str, float]]:
    """A statement drops out once the library refuses it, or would take long at the next size."""
    comparable = [each for each in statements if (library.__name__, each) not in OTHER_MEANINGS]
    for statement, dtype in itertools.product(comparable, DTYPES):
        for size, shape in SHAPES.items():
            work = f"`{statement}`, {dtype}, {size}"
            if not re.search(os.environ.get("PYTENSOR_BENCH_MATCH", ""), work):
                continue
            arrays = _arrays(shape, dtype, seed)
            used = {name: array for name, array in arrays.items() if re.search(rf"\b{name}\b", statement)}
            if time := _time(statement, _space(library, used)):
                yield work, time
            if not time or time > SLOW_SECONDS:
                break


def measure(seed: int) -> Iterator[Row]:
    """PYTENSOR_BENCH_MATCH, a regular expression, chooses the work, and PYTENSOR_BENCH_PEERS, a list, the peers."""
    peers = os.environ.get("PYTENSOR_BENCH_PEERS", "numpy,torch").split(",")
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        statements = list(_statements(seed))
        # One library at a time, since the idle threads of another would spin.
        ours = dict(_times(pt, statements, seed))
        theirs = {name: dict(_times(__import__(name), statements, seed)) for name in peers}
    for work, time in ours.items():
        if times := {name: each[work] for name, each in theirs.items() if work in each}:
            best = min(times, key=times.__getitem__)
            yield Row(work, time, best, times[best], group=work.partition("`, ")[2])
