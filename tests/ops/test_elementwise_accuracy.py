"""The vector functions' errors in units in the last place, on samples. benchmarks/c/ulp.c tries every float32."""

import math

import numpy as np
import pytest

import pytensor as pt

FUNCTIONS = {
    **{name: getattr(np, name) for name in ("exp", "expm1", "log", "log1p", "log2", "log10", "sqrt")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{name: getattr(np, name) for name in ("asin", "acos", "atan", "asinh", "acosh", "atanh")},
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sigmoid": lambda x: np.exp(np.minimum(x, 0)) / (1 + np.exp(-abs(x))),
    "erf": np.vectorize(math.erf),
}
WIDER = {"float32": np.float64, "float64": np.longdouble}


def sample(dtype, seed=0):
    """Any bit patterns, and as many values of everyday sizes."""
    rng = np.random.default_rng(seed)
    patterns = np.frombuffer(rng.bytes(20_000 * np.dtype(dtype).itemsize), dtype)
    return np.concatenate([patterns, (rng.normal(size=20_000) * 2 ** rng.uniform(-4, 8, 20_000)).astype(dtype)])


def assert_within(ulps, function, reference, *arrays):
    actual = function(*map(pt.asarray, arrays)).numpy()
    with np.errstate(all="ignore"):
        exact = reference(*(array.astype(WIDER[array.dtype.name]) for array in arrays))
        rounded = exact.astype(actual.dtype)
        finite = np.isfinite(rounded)
        errors = abs(actual - exact)[finite] / np.spacing(abs(rounded[finite]))
    np.testing.assert_array_equal(actual[~finite], rounded[~finite])
    assert errors.max() <= ulps


@pytest.mark.parametrize("dtype", WIDER)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_of_one_argument(name, dtype):
    assert_within(3, getattr(pt, name), FUNCTIONS[name], sample(dtype))


@pytest.mark.parametrize("start", [2**12, 110_000])
def test_tangents_of_adjacent_large_angles(start):
    angles = (np.float32(start).view(np.uint32) + np.arange(2**23, dtype=np.uint32)).view(np.float32)
    assert_within(3, pt.tan, np.tan, angles)


@pytest.mark.parametrize("dtype", WIDER)
@pytest.mark.parametrize(("name", "ulps"), [("pow", 1), ("atan2", 3), ("hypot", 2), ("fmod", 0), ("remainder", 0.5)])
def test_functions_of_two_arguments(name, ulps, dtype):
    assert_within(ulps, getattr(pt, name), getattr(np, name), sample(dtype), sample(dtype, seed=1))


@pytest.mark.parametrize("dtype", WIDER)
@pytest.mark.parametrize("exponent", [-3, -2, -1, -0.5, 0.5, 2, 3, 4, 7])
def test_fixed_powers(exponent, dtype):
    assert_within(3, lambda x: x**exponent, lambda x: np.power(x, exponent), sample(dtype))


def test_gelu_keeps_its_digits_in_the_negative_tail():
    reference = np.vectorize(lambda x: x * math.erfc(-x / math.sqrt(2)) / 2)
    x = np.linspace(-15, 15, 30_001, dtype=np.float32)
    assert_within(8, lambda x: pt.raw_ops.Gelu(features=x), reference, x)


@pytest.mark.parametrize("dtype", WIDER)
def test_powers_from_one_end_of_the_range_to_the_other(dtype):
    rng, info = np.random.default_rng(0), np.finfo(dtype)
    x = (1 + rng.uniform(-0.5, 1, 50_000) * 10 ** rng.uniform(-3, 0, 50_000)).astype(dtype)
    x = x[x != 1]
    y = rng.uniform(np.log(info.smallest_subnormal) - 2, np.log(info.max) + 2, len(x)) / np.log(x)
    assert_within(1, pt.pow, np.power, x, y.astype(dtype))


@pytest.mark.parametrize("dtype", WIDER)
def test_powers_that_the_dtype_holds_are_exact(dtype):
    limit = 2 ** (np.finfo(dtype).nmant + 1)
    cases = [(x, y, x**y) for x in range(-300, 4096) for y in range(54) if abs(x**y) <= limit]
    cases += [(x * x, 1.5, x**3) for x in range(256)] + [(2, y, 2.0**y) for y in range(-149, 128)]
    x, y, expected = np.array(cases, dtype).T
    np.testing.assert_array_equal(pt.pow(x, y).numpy(), expected)
