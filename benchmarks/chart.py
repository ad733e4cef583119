"""Draws the first table of docs/performance.md: ``python -m benchmarks.chart``."""

from __future__ import annotations

import itertools
from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure

PAGE = Path(__file__).parent.parent / "docs" / "performance.md"


def main() -> None:
    lines = itertools.dropwhile(lambda line: not line.startswith("|-"), PAGE.read_text(encoding="utf-8").splitlines())
    rows = [line.strip("| ").split(" | ") for line in itertools.takewhile(bool, lines)][1:]
    labels, ratios = [f"{row[0]} ({row[1]})" for row in rows], [float(row[2].removesuffix("x")) for row in rows]
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "pytensor"})
    figure = Figure(figsize=(9, 0.3 * len(rows) + 0.8), layout="constrained")
    axes = figure.subplots()
    axes.bar_label(axes.barh(labels, [ratio - 1 for ratio in ratios], left=1), [row[2] for row in rows], padding=3)
    axes.set(xscale="log", xlim=(0.45, 50), xlabel="Times as fast as the peer")
    axes.set_xticks([1, 2, 5, 10, 20], ["1", "2", "5", "10", "20"])
    axes.minorticks_off()
    axes.axvline(1, color="black", linewidth=0.8)
    axes.invert_yaxis()
    figure.savefig(PAGE.with_suffix(".svg"), metadata={"Date": None})


if __name__ == "__main__":
    main()
