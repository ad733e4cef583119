"""Where a function's value is well known, it is the float nearest to that value, on every instruction set."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest

import pytensor as pt

PI, INF = math.pi, math.inf
QUARTERS = np.arange(-64, 65) * (PI / 2)
# Each function's arguments, and its values at them.
LANDMARKS = {
    "sin": ([0, *QUARTERS[1::2]], [0, *np.sin(QUARTERS[1::2])]),
    "cos": (QUARTERS[::2], np.cos(QUARTERS[::2])),
    "tan": ([0], [0]),
    "asin": ([-1, 0, 1], [-PI / 2, 0, PI / 2]),
    "acos": ([-1, 0, 1], [PI, PI / 2, 0]),
    "atan": ([-INF, -1, 0, 1, INF], [-PI / 2, -PI / 4, 0, PI / 4, PI / 2]),
    "exp": ([-INF, 0, 1, math.log(2)], [0, 1, math.e, 2]),
    "exp2": (range(-100, 100), [2.0**n for n in range(-100, 100)]),
    "expm1": ([-INF, -50, 0], [-1, -1, 0]),
    "log": ([0, 1, 2, 10, math.e], [-INF, 0, math.log(2), math.log(10), 1]),
    "log1p": ([-1, 0, 1], [-INF, 0, math.log(2)]),
    "log2": ([2.0**n for n in range(-149, 128)], range(-149, 128)),
    "log10": ([float(f"1e{n}") for n in range(-37, 39)], range(-37, 39)),
    "sqrt": ([n * n for n in range(100)], range(100)),
    "rsqrt": ([4.0**n for n in range(-9, 9)], [0.5**n for n in range(-9, 9)]),
    "sinh": ([0], [0]),
    "cosh": ([0], [1]),
    "tanh": ([-INF, -30, -20, 0, 20, 30, INF], [-1, -1, -1, 0, 1, 1, 1]),
    "asinh": ([0], [0]),
    "acosh": ([1], [0]),
    "atanh": ([-1, 0, 1], [-INF, 0, INF]),
    "sigmoid": ([-INF, -800, 0, 40, 800, INF], [0, 0, 0.5, 1, 1, 1]),
    "erf": ([-INF, -6, 0, 6, INF], [-1, -1, 0, 1, 1]),
    "degrees": ([PI / 4, PI / 2, PI, 2 * PI], [45, 90, 180, 360]),
    "radians": ([45, 90, 180, 360], [PI / 4, PI / 2, PI, 2 * PI]),
}
LANDMARKS_OF_TWO = {
    "atan2": ([0, 1, 1, 1, 0, -1], [1, 1, 0, -1, -1, -1], np.array([0, 1, 2, 3, 4, -3]) * (PI / 4)),
    "hypot": ([3, 5, 8], [4, 12, 15], [5, 13, 17]),
    "pow": ([2, 10, 10, 9, 7, 1], [10, 5, -1, 0.5, 0, 1e30], [1024, 1e5, 0.1, 3, 1, 1]),
    "logaddexp": ([0, -INF], [0, 3], [math.log(2), 3]),
}


def misses():
    for dtype in ("float32", "float64"):
        for name, (*arguments, values) in (LANDMARKS | LANDMARKS_OF_TWO).items():
            arrays = [np.array(argument, dtype) for argument in arguments]
            actual = getattr(pt, name)(*map(pt.asarray, arrays)).numpy()
            for i in np.flatnonzero(actual != np.array(values, dtype)):
                yield f"{dtype} {name}({arrays[0][i]!s}) is {actual[i]!s}"


@pytest.mark.parametrize("instruction_set", ["baseline", "avx2", "avx512"])
def test_landmarks(instruction_set):
    environment = os.environ | {"PYTENSOR_ISA": instruction_set}
    done = subprocess.run([sys.executable, __file__], env=environment, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == []


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_sines_and_cosines_near_a_peak_do_not_pass_it(dtype):
    offsets = np.linspace(-20, 20, 100_001) * math.sqrt(np.finfo(dtype).eps)
    assert pt.sin(pt.asarray((PI / 2 + offsets).astype(dtype))).max() == 1
    assert pt.cos(pt.asarray((PI + offsets).astype(dtype))).min() == -1


if __name__ == "__main__":
    for miss in misses():
        print(miss)
