"""The special functions beside SciPy's, over their whole range."""

import math

import numpy as np
import pytest

import pytensor as pt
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


def signed(dtype):
    return np.concatenate([sample(dtype), -sample(dtype)])


def chances(dtype):
    rng, least = np.random.default_rng(0), np.finfo(dtype).smallest_subnormal
    tails = 2 ** np.concatenate([rng.uniform(np.log2(least), 0, 2000), rng.uniform(-50, 0, 2000)])
    parts = [LANDMARKS, [least, -0.0, -least, -1], rng.random(20_000), tails, 1 - tails, 0.5 + tails / 2]
    return np.concatenate(parts).astype(dtype)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("name", ["ndtri", "logit", "erfinv"])
def test_inverses(name, dtype):
    x = np.concatenate([chances(dtype), -chances(dtype)])
    expected = getattr(special, name)(x.astype(float))
    assert_near(getattr(pt.special, name)(x), expected, 8)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("name", ["i0", "i1"])
def test_bessel_functions(name, dtype):
    x = signed(dtype)
    x = x[~(abs(x) > np.log(np.finfo(dtype).max))]
    assert_near(getattr(pt.special, name)(x), getattr(special, name)(x.astype(float)), 12)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(("name", "steep_side"), [("erfcx", -1), ("ndtr", -1), ("log_ndtr", 1)])
def test_normal_tails(name, steep_side, dtype):
    """On one side each varies as exp(x * x), which magnifies the rounding of x."""
    x = signed(dtype)
    with np.errstate(over="ignore"):
        expected = getattr(special, name)(x.astype(float)).astype(dtype)
    for part, epsilons in [(~(x * steep_side > 1), 8), (abs(x) < 4, 40), (..., 2000 if dtype == "float64" else 200)]:
        assert_near(getattr(pt.special, name)(x[part]), expected[part], epsilons)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_trigamma(dtype):
    x = sample(dtype)[8:]
    assert_near(pt.special.polygamma(1, x), special.polygamma(1, x.astype(float)), 6)


def test_betaln_at_poles_and_negative_arguments():
    x = np.array([-12, -3, -2.5, -1, -0.25, 0, 0.5, 1, 2, 3, 11, 40.5, np.nan])
    a, b = x[:, None], x[:-1]
    expected = np.where(np.isnan(a), np.nan, special.betaln(a, b))
    assert_near(pt.special.betaln(a, b), expected, 256, floor=1)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_betaln_is_accurate_for_large_arguments(dtype):
    """SciPy's loses digits there, so the reference is mpmath's."""
    mpmath = pytest.importorskip("mpmath")
    a, b = (2 ** np.random.default_rng(0).uniform(-10, 50, (2, 500))).astype(dtype)
    with mpmath.workdps(50):
        expected = [float(mpmath.log(mpmath.beta(x, y))) for x, y in zip(a.tolist(), b.tolist(), strict=True)]
    assert_near(pt.special.betaln(a, b), expected, 48, floor=1)


def gradient(function, x):
    return pt.value_and_grad(lambda x: function(x).sum())(pt.asarray(x))[1]


WIDE, POSITIVE, UNIT = [-30, -13, -1, -0.02, 0, 1e-9, 0.5, 4, 20], [1e-3, 0.7, 3, 10, 80], [1e-30, 1e-4, 0.3, 0.5, 0.99]
DERIVATIVES = {
    "gammaln": (POSITIVE, special.digamma),
    "digamma": (POSITIVE, lambda x: special.polygamma(1, x)),
    "erfc": (WIDE, lambda x: -2 / np.sqrt(np.pi) * np.exp(-x * x)),
    "erfinv": (UNIT, lambda x: np.sqrt(np.pi) / 2 * np.exp(special.erfinv(x) ** 2)),
    "ndtr": (WIDE, lambda x: np.exp(-x * x / 2) / np.sqrt(2 * np.pi)),
    "log_ndtr": ([-1e9, -1e3, *WIDE], lambda x: np.sqrt(2 / np.pi) / special.erfcx(-x / np.sqrt(2))),
    "ndtri": (UNIT, lambda p: np.sqrt(2 * np.pi) * np.exp(special.ndtri(p) ** 2 / 2)),
    "i0": (WIDE, special.i1),
    "i1": (WIDE, lambda x: special.ivp(1, x)),
    "logit": (UNIT, lambda p: 1 / p + 1 / (1 - p)),
}


@pytest.mark.parametrize("name", DERIVATIVES)
def test_gradients(name):
    points, derivative = DERIVATIVES[name]
    x = np.array(points, float)
    assert_near(gradient(getattr(pt.special, name), x), derivative(x), 1000)


@pytest.mark.parametrize("b", POSITIVE)
def test_two_orders_of_betalns_gradient(b):
    def slope(a):
        return gradient(lambda a: pt.special.betaln(a, b), a)

    a = np.array(POSITIVE)
    np.testing.assert_allclose(slope(a).numpy(), special.digamma(a) - special.digamma(a + b), rtol=1e-9)
    expected = special.polygamma(1, a) - special.polygamma(1, a + b)
    np.testing.assert_allclose(gradient(slope, a).numpy(), expected, rtol=1e-9)


@pytest.mark.parametrize("dtype", ["float32", "float64", "complex64", "complex128"])
def test_expm(dtype):
    linalg, rng = pytest.importorskip("scipy.linalg"), np.random.default_rng(0)
    real, imaginary, weights = rng.normal(size=(3, 4, 9, 9))
    x = ((real + 1j * imaginary if "complex" in dtype else real) * [[[1e-3]], [[0.4]], [[1]], [[8]]]).astype(dtype)
    exact = x.astype(np.promote_types(dtype, float))
    slopes = [linalg.expm_frechet(each.conj().T, weight)[1] for each, weight in zip(exact, weights, strict=True)]
    pairs = [(pt.linalg.expm(x), linalg.expm(exact)), (gradient(lambda x: pt.linalg.expm(x).real * weights, x), slopes)]
    for actual, expected in pairs:
        errors = np.linalg.norm(actual.numpy() - expected, axis=(1, 2)) / np.linalg.norm(expected, axis=(1, 2))
        assert errors.max() < 200 * np.finfo(dtype).eps
