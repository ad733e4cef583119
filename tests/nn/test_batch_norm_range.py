"""Batch normalisation of constant, very large and very small inputs, and in 16 bits."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pytensor as pt
from pytensor import nn

SCALES = {"float16": (1e-3, 1e3), "bfloat16": (1e-30, 1e30), "float32": (1e-30, 1e30), "float64": (1e-250, 1e250)}
EXTREMES = [(dtype, scale) for dtype, both in SCALES.items() for scale in both]


def wide(x):
    return pt.astype(x, pt.float64).numpy()


@pytest.mark.parametrize(("dtype", "value"), [*EXTREMES, ("float32", 1000.1), ("float32", 3e38), ("float64", 1e308)])
def test_a_constant_channel_becomes_zero(dtype, value):
    x, layer = pt.full((768, 3), value, dtype=dtype), nn.BatchNorm(3, momentum=1, dtype=dtype)
    assert_array_equal(wide(layer(x)), 0)
    assert_array_equal([wide(layer.running_mean), wide(layer.running_var)], [wide(x[0]), [0, 0, 0]])


@pytest.mark.parametrize(("dtype", "scale"), EXTREMES)
def test_the_result_and_the_gradients_at_any_scale(dtype, scale):
    rng, scales = np.random.default_rng(0), np.array([scale, 1])
    x, weight = pt.Variable(rng.normal(1, 1, (50, 2)) * scales, dtype=dtype), pt.Variable([2, 3], dtype=dtype)
    grad = pt.asarray(rng.normal(size=x.shape), dtype=dtype)
    y = nn.batch_norm(x, None, None, weight, training=True, eps=0)
    y.backward(grad)

    plain, g, tolerance = wide(x) / scales, wide(grad), 40 * pt.finfo(dtype).eps
    unit = (plain - plain.mean(0)) / plain.std(0)
    expected = (g - g.mean(0) - unit * (g * unit).mean(0)) * [2, 3] / plain.std(0)
    assert_allclose(wide(y), unit * [2, 3], atol=tolerance)
    assert_allclose(wide(weight.grad), (g * unit).sum(0), atol=tolerance)
    assert_allclose(wide(x.grad) * scales, expected, atol=tolerance)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_a_16_bit_layer_learns_its_statistics(dtype):
    layer, x = nn.BatchNorm(1, momentum=0.02, dtype=dtype), pt.asarray([[-256], [768]], dtype=dtype)
    for _ in range(500):
        layer(x)
    assert_allclose([layer.running_mean.item(), layer.running_var.item()], [256, 2 * 512**2], rtol=1e-4)
    assert_allclose(wide(layer.eval()(x)), [[-(0.5**0.5)], [0.5**0.5]], rtol=pt.finfo(dtype).eps)
