"""Ten times the work, and Python threads side by side"""

from __future__ import annotations

import functools
import os
import statistics
import sys
import threading
import time
import timeit
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import pytensor as pt

from .report import Row, best_time

ROWS, COLUMNS = 16_000, 1000
CALLS = 100_000
SMALL_OPS = ["a + b", "a * 2.0", "a @ b", "a[1]", "pt.exp(a)", "a.sum()", "pt.zeros(3)", "pt.asarray([1.0, 2.0])"]
WORKS: dict[str, Callable[[pt.Tensor], object]] = {
    "exp": pt.exp,
    "sum over rows": lambda a: a.sum(axis=0),
    "softmax": pt.nn.softmax,
    "sort": pt.sort,
    "transposed copy": lambda a: a.T.reshape(-1),
    "gradient of a mean of tanh": pt.value_and_grad(lambda a: pt.tanh(a).mean()),
}


def _growth() -> Iterator[Row]:
    small, large = pt.random.random((ROWS, COLUMNS)), pt.random.random((10 * ROWS, COLUMNS))
    for name, work in WORKS.items():
        tenth, whole = (best_time(functools.partial(work, a), rounds=3) for a in (small, large))
        yield Row(f"{name}, 160M elements", whole, "ten of 16M", 10 * tenth)


def _overlap() -> Row:
    a = pt.random.random((700, 700))

    def work(_: int) -> None:
        for _ in range(10):
            a @ a

    with ThreadPoolExecutor(2) as pool:
        together = best_time(lambda: list(pool.map(work, range(2))), rounds=3)
    return Row("Products on two Python threads", together, "in turn", 2 * best_time(lambda: work(0), rounds=3))


def _beside_a_busy_thread() -> Row:
    """An op that gave up the GIL would wait milliseconds to have it back. With a fair share, it takes twice as long."""
    a, done = pt.ones(4), threading.Event()

    def spin() -> None:
        while not done.is_set():
            pass

    def typical() -> float:
        return statistics.median(timeit.repeat(lambda: a + a, number=100_000)) / 100_000

    alone, busy = typical(), threading.Thread(target=spin)
    busy.start()
    try:
        return Row("`a + a` beside a busy Python thread", typical(), "twice its time alone", 2 * alone)
    finally:
        done.set()
        busy.join()


def _small_ops() -> Iterator[Row]:
    """Each thread has its own tensors and CPU: the system is slow to part two threads that start together."""
    cpus = sorted(os.sched_getaffinity(0))[:2]

    def work(statement: str, cpu: int) -> None:
        os.sched_setaffinity(0, {cpu})
        timeit.timeit(statement, "import pytensor as pt; a, b = pt.ones((4, 4)), pt.ones((4, 4))", number=CALLS)

    def elapsed(statement: str, count: int) -> float:
        with ThreadPoolExecutor(count) as pool:
            start = time.perf_counter()
            list(pool.map(work, [statement] * count, cpus))
            return (time.perf_counter() - start) / CALLS

    for statement in SMALL_OPS if len(cpus) == 2 else ():
        one, two = (min(elapsed(statement, count) for _ in range(5)) for count in (1, 2))
        yield Row(f"`{statement}` on two threads with no GIL", two, "in turn", 2 * one, target=1.7)


def measure(seed: int) -> Iterator[Row]:
    pt.random.seed(seed)
    yield from _growth()
    if getattr(sys, "_is_gil_enabled", lambda: True)():
        yield _beside_a_busy_thread()
    else:
        yield from _small_ops()
    pt.set_num_threads(1)
    try:
        yield _overlap()
    finally:
        pt.set_num_threads(0)
