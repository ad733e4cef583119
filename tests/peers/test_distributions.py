"""Draws beside SciPy's distributions, by seeded goodness-of-fit tests; and their gradients beside its quantiles'."""

import numpy as np
import pytest

import pytensor as pt

stats = pytest.importorskip("scipy.stats")
COUNT, SIGNIFICANCE = 200_000, 1e-4


@pytest.fixture
def rng():
    return pt.random.default_rng(0)


def assert_fits(draws, distribution):
    """A chi-squared test, on up to 50 bins of about equal chance and two for the tails."""
    edges = np.unique(distribution.ppf([1e-4, *np.linspace(0.02, 0.98, 49), 1 - 1e-4]))
    edges = edges[distribution.sf(edges) > 2e-5]
    counts = np.bincount(np.searchsorted(edges, draws.numpy()), minlength=len(edges) + 1)
    assert stats.chisquare(counts, np.diff([0, *distribution.cdf(edges), 1]) * COUNT).pvalue > SIGNIFICANCE


@pytest.mark.parametrize("shape", [0.02, 0.5, 1, 1.5, 30, 1e9])
def test_gamma(rng, shape):
    assert_fits(rng.gamma(shape, 3, COUNT, dtype="float64"), stats.gamma(shape, scale=3))


@pytest.mark.parametrize(("a", "b"), [(0.02, 0.5), (1, 1), (2, 5), (3000, 0.7)])
def test_beta(rng, a, b):
    assert_fits(rng.beta(a, b, COUNT, dtype="float64"), stats.beta(a, b))


def test_dirichlet(rng):
    alpha = np.array([0.3, 2, 7])
    draws = rng.dirichlet(alpha, COUNT, dtype="float64")
    for i, own in enumerate(alpha):
        assert_fits(draws[:, i], stats.beta(own, alpha.sum() - own))


def test_exponential(rng):
    assert_fits(rng.exponential(2.5, COUNT), stats.expon(scale=2.5))


@pytest.mark.parametrize("lam", [0.01, 1, 9.99, 10, 37.5, 1e4, 1e9])
def test_poisson(rng, lam):
    assert_fits(rng.poisson(lam, COUNT), stats.poisson(lam))


@pytest.mark.parametrize(
    ("n", "p"), [(1, 0.3), (19, 0.5), (20, 0.5), (100, 0.93), (500, 0.8), (10**12, 1e-11), (10**9, 0.4)]
)
def test_binomial(rng, n, p):
    assert_fits(rng.binomial(n, p, COUNT), stats.binom(n, p))


def test_huge_counts_are_normal(rng):
    assert_fits((rng.poisson(1e17, COUNT) - 10**17).astype("float64"), stats.norm(0, 1e17**0.5))
    assert_fits((rng.binomial(2**52, 0.5, COUNT) - 2**51).astype("float64"), stats.norm(0, 2**25))


@pytest.mark.parametrize("shape", [0.05, 0.9, 3, 200, 9999, 10_000, 1e5])
def test_a_gamma_draw_moves_with_its_quantile(rng, shape):
    shapes = pt.full(300, shape, dtype="float64")
    shapes.requires_grad = True
    draws = rng.gamma(shapes)
    draws.sum().backward()
    levels, step = stats.gamma.cdf(draws.detach().numpy(), shape), shape * 1e-6
    expected = (stats.gamma.ppf(levels, shape + step) - stats.gamma.ppf(levels, shape - step)) / (2 * step)
    np.testing.assert_allclose(shapes.grad.numpy(), expected, rtol=1e-6)
