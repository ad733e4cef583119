"""Group norm where sums of squares would fail, in both layouts."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pytensor as pt
from pytensor import nn

LAYOUTS = pytest.mark.parametrize("channels_first", [False, True])
DTYPES = pytest.mark.parametrize("dtype", ["float32", "float64"])


def results(x, channels_first, eps=0.0):
    """Of two groups, for an x of (images, 4, pixels): y, and the gradients of x and of the weight."""
    weight, dy = np.arange(1, 5, dtype=x.dtype), np.cos(np.arange(x.size)).reshape(x.shape).astype(x.dtype)

    def normalize(x, weight):
        y = nn.group_norm(x if channels_first else x.mT, 2, weight, eps=eps, channels_first=channels_first)
        return y if channels_first else y.mT

    y, pull_back = pt.vjp(normalize, x, weight)
    return [each.numpy() for each in (y, *pull_back(dy))]


def small_integers(dtype, pixels=50):
    return np.random.default_rng(0).integers(-7, 8, (2, 4, pixels)).astype(dtype)


@LAYOUTS
@DTYPES
@pytest.mark.parametrize("part_of_range", [-0.97, -0.6, -0.3, 0.45, 0.6, 0.97])
def test_the_size_of_a_group_does_not_matter(channels_first, dtype, part_of_range):
    x, sizes = small_integers(dtype), np.ones((2, 4, 1), dtype)
    sizes[0, 2:] = 2.0 ** round(part_of_range * np.finfo(dtype).maxexp)
    y, dx, dweight = results(x * sizes, channels_first)
    for actual, expected in zip((y, dx * sizes, dweight), results(x, channels_first), strict=True):
        assert_allclose(actual, expected, atol=200 * np.finfo(dtype).eps)


@LAYOUTS
@DTYPES
@pytest.mark.parametrize("pixels", [3, 20000])
def test_the_mean_of_a_group_does_not_matter(channels_first, dtype, pixels):
    x, eps = small_integers(dtype, pixels), np.finfo(dtype).eps
    for actual, expected in zip(results(x + 1 / eps, channels_first), results(x, channels_first), strict=True):
        assert_allclose(actual, expected, atol=100 * eps * abs(expected).max())


@LAYOUTS
@DTYPES
@pytest.mark.parametrize("value", [0, 0.1, -1234.567, 3e38])
def test_a_constant_group_gives_zeros(channels_first, dtype, value):
    y, dx, dweight = results(np.full((1, 4, 999), value, dtype), channels_first, 1e-5)
    assert not y.any() and not dweight.any() and np.isfinite(dx).all()


@LAYOUTS
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_bad_element_spoils_its_own_group_only(channels_first, value):
    x = small_integers("float32")
    expected = results(x, channels_first)[0].copy()
    x[1, 0, 7], expected[1, :2] = value, np.nan
    assert_array_equal(results(x, channels_first)[0], expected)


@LAYOUTS
@pytest.mark.parametrize("shape", [(0, 4, 3), (2, 4, 0)])
def test_empty_images(channels_first, shape):
    y, dx, dweight = results(np.ones(shape, "float32"), channels_first)
    assert y.shape == dx.shape == shape and dweight.tolist() == [0] * 4
