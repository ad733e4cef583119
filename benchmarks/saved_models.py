"""Keras exports in float32, beside the best of LiteRT, OpenVINO and ONNX Runtime, and beside libtensorflow"""

from __future__ import annotations

import argparse
import json
import math
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

import pytensor as pt
from c_programs import ROOT, compile_program, pytensor_library, run, tensorflow_library

from .exports.catalog import CATALOG, EXPECTED, INPUT
from .exports.runtimes import RUNTIMES
from .report import Row, table

MOST_COUNTED = 4
# libtensorflow takes seconds to load a large model, so it runs only these.
BESIDE_LIBTENSORFLOW = ("dense", "small_cnn", "lstm", "block", "mobilenet_v2")


class _Measured(NamedTuple):
    seconds: float
    resident_bytes: int


class _MeasuredInC(NamedTuple):
    loading_seconds: float
    seconds: float
    peak_bytes: float
    first_element: float


def _module(name: str, *arguments: object) -> str:
    paths = {"PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
    return str(run(sys.executable, "-m", f"benchmarks.exports.{name}", *arguments, environment=paths, timeout=3600))


def _in_python(runtime: str, folder: Path) -> _Measured:
    """A peer runs on one thread, half of them or all, whichever is best. We run as we do by default."""
    most = pt.get_num_threads()
    counts = {most} if runtime == "pytensor" else {1, max(most // 2, 1), most}
    return min(_Measured(*json.loads(_module("runtimes", runtime, folder, count))) for count in counts)


def _in_c(program: Path, folder: Path) -> _MeasuredInC:
    signature = pt.saved_model.load(folder).signatures["serving_default"]
    nodes = [spec.name.removesuffix(":0") for spec in (*signature.inputs.values(), *signature.outputs.values())]
    return _MeasuredInC(*map(float, run(program, folder, *nodes, *np.load(folder / INPUT).shape).split()))


def _beside_runtimes(title: str, folder: Path, in_c: _MeasuredInC) -> Iterator[Row]:
    peers = {runtime: _in_python(runtime, folder) for runtime in RUNTIMES}
    ours, best = peers.pop("pytensor"), min(peers, key=peers.__getitem__)
    for way, seconds in {"Python": ours.seconds, "C": in_c.seconds}.items():
        group = f"Running a SavedModel from {way}"
        yield Row(f"{title}: from {way}", seconds, best, peers[best].seconds, 1.5, group=group, cap=MOST_COUNTED)
    lite = peers["LiteRT"].resident_bytes
    yield Row(f"{title}: resident memory", ours.resident_bytes, "LiteRT", lite, 1, "B", "Memory, beside LiteRT")


def _beside_libtensorflow(title: str, ours: _MeasuredInC, theirs: _MeasuredInC) -> Iterator[Row]:
    if not math.isclose(ours.first_element, theirs.first_element, rel_tol=1e-3, abs_tol=1e-5):
        raise ArithmeticError(f"{title} gives {ours.first_element}, where libtensorflow gives {theirs.first_element}")
    peer = "libtensorflow"
    yield Row(f"{title}: load and first run", ours[0], peer, theirs[0], 10, group=f"Loading, beside {peer}")
    yield Row(f"{title}: a run", ours[1], peer, theirs[1], 4, group=f"Running, beside {peer}")
    yield Row(f"{title}: peak memory", ours[2], peer, theirs[2], 4, "B", f"Memory, beside {peer}")


def measure(seed: int, names: Iterable[str] = CATALOG, cache: Path | None = None) -> Iterator[Row]:
    cache = cache or ROOT / "build" / "exports" / str(seed)
    if missing := [name for name in names if not (cache / name / EXPECTED).exists()]:
        _module("convert", cache, seed, *missing)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(__file__).parent / "c" / "saved_model.c"
        ours, theirs = (
            compile_program([source], Path(folder, each.name), each)
            for each in (pytensor_library(), tensorflow_library())
        )
        for name in names:
            title, batch = CATALOG[name]
            title += f", batch {batch}" * (batch > 1)
            in_c = _in_c(ours, cache / name)
            yield from _beside_runtimes(title, cache / name, in_c)
            if name in BESIDE_LIBTENSORFLOW:
                yield from _beside_libtensorflow(title, in_c, _in_c(theirs, cache / name))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.saved_models", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="MODEL", help=f"by default, all of: {', '.join(CATALOG)}")
    parser.add_argument("--seed", type=int, default=0, help="draws other weights")
    parser.add_argument("--cache", type=Path, help="where the exports are kept; by default, build/exports/SEED")
    options = parser.parse_args()
    if unknown := set(options.names) - set(CATALOG):
        parser.error(f"there is no model {', '.join(unknown)}")
    print(table(measure(options.seed, options.names or CATALOG, options.cache)))
