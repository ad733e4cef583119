"""What a suite reports, and how it is timed."""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

_SCALES: dict[str, list[tuple[float, str]]] = {
    "s": [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")],
    "B": [(2**20, "MiB"), (2**10, "KiB")],
}


class Row(NamedTuple):
    """One piece of work, beside its best peer."""

    work: str
    ours: float
    peer: str
    theirs: float
    target: float | None = None  # the ratio that is aimed for
    unit: str = "s"  # or "B"
    group: str = ""  # the rows of a group meet their target together, by their geometric mean
    cap: float = math.inf  # in that mean, a greater ratio counts as this

    @property
    def ratio(self) -> float:
        """How many times better ours is."""
        return self.theirs / self.ours


def best_time(function: Callable[[], object], *, seconds: float = 0.3, rounds: int = 7) -> float:
    """The time of one call: the best of several rounds, which together take about ``seconds``."""
    calls, best = 1, math.inf
    function()
    while rounds:
        start = time.perf_counter()
        for _ in range(calls):
            function()
        elapsed = time.perf_counter() - start
        if elapsed < seconds / 16:
            calls = max(2 * calls, int(calls * seconds / 8 / elapsed))
        else:
            best, rounds = min(best, elapsed / calls), rounds - 1
    return best


def amount(value: float, unit: str) -> str:
    scales = _SCALES[unit]
    scale, name = next((pair for pair in scales if value >= pair[0]), scales[-1])
    return f"{value / scale:.{3 if value / scale < 999.5 else 4}g} {name}"


def _verdict(ratio: float, target: float | None) -> str:
    return "" if target is None else f"{target:g}x{'' if ratio >= target else ', missed'}"


def table(rows: Iterable[Row]) -> str:
    """Markdown, with the worst ratio first, and then each group's geometric mean."""
    lines = ["| Work | pytensor | Peer | Ratio | Target |", "|---|--:|--:|--:|--:|"]
    groups: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: row.ratio):
        groups.setdefault(row.group, []).append(row)
        times = f"{amount(row.ours, row.unit)} | {row.peer} {amount(row.theirs, row.unit)}"
        lines.append(f"| {row.work} | {times} | {row.ratio:.2f}x | {_verdict(row.ratio, row.target)} |")

    groups.pop("", None)
    if groups:
        lines += ["", "| Class | Cases | Worst | Geometric mean | Target |", "|---|--:|--:|--:|--:|"]
    for name, members in sorted(groups.items()):
        worst, mean = members[0], statistics.geometric_mean(min(row.ratio, row.cap) for row in members)
        lines.append(f"| {name} | {len(members)} | {worst.ratio:.2f}x | {mean:.2f}x | {_verdict(mean, worst.target)} |")
    return "\n".join(lines)
