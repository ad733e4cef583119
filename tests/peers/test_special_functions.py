"""Erfc and the gamma functions beside SciPy's, over their whole range."""

import math

import numpy as np
import pytest

from pytensor import raw_ops

special = pytest.importorskip("scipy.special")
LANDMARKS = [0, 0.5, 1, 1.5, 2, 2.5, 10.5, 1e-30, 1e30, np.inf, np.nan]


def sample(dtype):
    rng = np.random.default_rng(0)
    return np.concatenate([LANDMARKS, rng.uniform(0, 12, 20_000), 2 ** rng.uniform(-40, 40, 20_000)]).astype(dtype)


def assert_near(actual, expected, epsilons, floor=0):
    """Errors are relative to the expected value, or to `floor` near a root."""
    limits = np.finfo(actual.dtype.name)
    tolerance = epsilons * float(limits.eps)
    np.testing.assert_allclose(actual.numpy(), expected, rtol=tolerance, atol=max(tolerance * floor, limits.tiny))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_erfc(dtype):
    x = np.concatenate([sample(dtype), -sample(dtype)])
    assert_near(raw_ops.Erfc(x=x), np.vectorize(math.erfc)(x), 4)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_lgamma_and_digamma(dtype):
    x = sample(dtype)
    assert_near(raw_ops.Lgamma(x=x), special.gammaln(x.astype(float)), 6, floor=dtype == "float64")
    assert_near(raw_ops.Digamma(x=x), special.digamma(x.astype(float)), 4, floor=1)


@pytest.mark.parametrize("order", [1, 2, 7, 40])
def test_polygamma(order):
    x = np.linspace(0.1, 200, 999)
    assert_near(raw_ops.Polygamma(a=np.float64(order), x=x), special.polygamma(order, x), 64)


def test_negative_arguments():
    x = np.arange(-20, 0) + np.array([[0.125], [0.75]])
    assert_near(raw_ops.Lgamma(x=x), special.gammaln(x), 16, floor=1)
    assert_near(raw_ops.Digamma(x=x), special.digamma(x), 16, floor=1)
    for order in (1, 2):
        assert_near(raw_ops.Polygamma(a=np.float64(order), x=x), special.polygamma(order, x), 64)
