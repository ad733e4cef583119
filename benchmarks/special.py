"""Special functions on a million elements, beside the better of torch and SciPy"""

from __future__ import annotations

import functools
import importlib
from collections.abc import Iterator

import numpy as np

import pytensor as pt

from .report import Row, best_time

COUNT = 1_000_000
POSITIVE, SIGNED, UNIT = (0.1, 30.0), (-5.0, 5.0), (0.001, 0.999)
# Each function's arguments: the range of an array's elements, or an integer.
ARGUMENTS: dict[str, list[tuple[float, float] | int]] = {
    "gammaln": [POSITIVE],
    "digamma": [POSITIVE],
    "polygamma": [1, POSITIVE],
    "betaln": [POSITIVE, POSITIVE],
    "erf": [SIGNED],
    "erfc": [SIGNED],
    "erfinv": [UNIT],
    "ndtr": [SIGNED],
    "log_ndtr": [SIGNED],
    "ndtri": [UNIT],
    "i0": [(-20.0, 20.0)],
    "i1": [(-20.0, 20.0)],
    "expit": [SIGNED],
    "logit": [UNIT],
    "xlogy": [POSITIVE, POSITIVE],
}


def measure(seed: int) -> Iterator[Row]:
    torch, scipy_special = importlib.import_module("torch"), importlib.import_module("scipy.special")
    libraries = {
        "pytensor": (pt.special, pt.asarray),
        "torch": (torch.special, torch.tensor),
        "SciPy": (scipy_special, np.asarray),
    }
    rng = np.random.default_rng(seed)
    for dtype in ("float32", "float64"):
        for name, ranges in ARGUMENTS.items():
            arguments = [x if isinstance(x, int) else rng.uniform(*x, COUNT).astype(dtype) for x in ranges]
            calls = {
                library: functools.partial(
                    getattr(module, name), *(x if isinstance(x, int) else convert(x) for x in arguments)
                )
                for library, (module, convert) in libraries.items()
                if hasattr(module, name)
            }
            np.testing.assert_allclose(calls["pytensor"]().numpy(), calls["SciPy"](), rtol=1e-4, atol=1e-5)
            times = {library: best_time(call, seconds=0.1, rounds=3) for library, call in calls.items()}
            ours, best = times.pop("pytensor"), min(times, key=times.__getitem__)
            yield Row(f"{name}, {dtype}", ours, best, times[best], 1.5, group="Special functions")
