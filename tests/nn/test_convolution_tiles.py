"""Convolutions at the edges of their strips, panels, bands and tiles. Small integers are summed exactly."""

import numpy as np
import pytest

import pytensor as pt

rng = np.random.default_rng(0)


def assert_convolves(x_shape, weight_shape, dtype, stride=1, padding=0, dilation=1):
    x, weight, bias = (rng.integers(-3, 4, shape).astype(dtype) for shape in (x_shape, weight_shape, weight_shape[-1:]))
    padded = np.pad(x, [(0, 0), (padding, padding), (padding, padding), (0, 0)])
    reach = [(taps - 1) * dilation + 1 for taps in weight_shape[:2]]
    windows = np.lib.stride_tricks.sliding_window_view(padded, reach, (1, 2))
    windows = windows[:, ::stride, ::stride, :, ::dilation, ::dilation]
    if weight_shape[2] < x_shape[-1]:
        expected = np.einsum("byxchw,hwc->byxc", windows, weight[:, :, 0])
    else:
        expected = np.tensordot(windows, weight, [(4, 5, 3), (0, 1, 2)])
    options = {"strides": [stride] * 2, "dilations": [dilation] * 2, "explicit_paddings": [padding] * 4}
    found = pt.raw_ops.ConvolveWithBias(input=x, filter=weight, bias=bias, padding="EXPLICIT", **options)
    np.testing.assert_array_equal(found.numpy(), expected + bias, f"{x_shape} {weight_shape}", strict=True)


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32"])
@pytest.mark.parametrize("outputs", [1, 8, 17, 32, 47, 64, 80, 131])
def test_every_count_of_rows(outputs, dtype):
    for rows in range(1, 34):
        assert_convolves((1, 1, rows, 260), (1, 1, 260, outputs), dtype)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("outputs", [256, 512, 1024, 3072])
def test_filters_whose_rows_crowd_the_cache(outputs, dtype):
    for inputs in (64, 65, 300):
        assert_convolves((1, 7, 7, inputs), (1, 1, inputs, outputs), dtype)
    assert_convolves((2, 5, 5, 24), (3, 3, 24, outputs), dtype, stride=2, padding=1)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("outputs", [1, 3, 16, 17, 40, 70])
def test_winograd_edges(outputs, dtype):
    for shape in [(8, 4, 4, 16), (2, 7, 9, 17), (1, 21, 30, 70)]:
        for padding in (0, 1, 5):
            assert_convolves(shape, (3, 3, shape[-1], outputs), dtype, padding=padding)


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32"])
@pytest.mark.parametrize(
    ("taps", "stride", "dilation"), [(3, 1, 1), (3, 2, 1), (5, 1, 1), (5, 2, 1), (7, 1, 1), (4, 3, 1), (3, 1, 2)]
)
def test_depthwise_edges(taps, stride, dilation, dtype):
    for height, width, channels in [(1, 1, 3), (7, 7, 400), (3, 8, 16), (19, 9, 17), (2, 17, 33), (9, 33, 48)]:
        for padding in (taps // 2 * dilation, taps * dilation + 1):
            assert_convolves((2, height, width, channels), (taps, taps, 1, channels), dtype, stride, padding, dilation)


@pytest.mark.parametrize(("taps", "stride", "padding"), [(3, 2, 1), (5, 1, 2), (2, 3, 0), (3, 1, 40)])
@pytest.mark.parametrize(("channels", "inputs"), [(3, 3), (70, 1)])
def test_input_gradients_across_bands_and_overlapping_rows(channels, inputs, taps, stride, padding):
    """The gradient is the transpose of the forward pass, so each tap spreads its share over the padded image."""
    shape, outputs = (2, 75, 41, channels), 70
    weight = rng.integers(-3, 4, (taps, taps, inputs, outputs)).astype(np.float32)
    height, width = ((side + 2 * padding - taps) // stride + 1 for side in shape[1:3])
    grad = rng.integers(-3, 4, (2, height, width, outputs)).astype(np.float32)
    grad[0, height // 2, width // 2, 0] = np.nan
    padded = np.pad(np.zeros(shape, np.float32), [(0, 0), (padding, padding), (padding, padding), (0, 0)])
    for y, x in np.ndindex(taps, taps):
        share = grad @ weight[y, x].T if inputs > 1 else grad * weight[y, x, 0]
        padded[:, y::stride, x::stride][:, :height, :width] += share
    options = {"strides": [stride] * 2, "padding": "EXPLICIT", "explicit_paddings": [padding] * 4}
    found = pt.raw_ops.ConvolveInputGrad(input_sizes=shape, filter=weight, out_backprop=grad, **options)
    np.testing.assert_array_equal(found.numpy(), padded[:, padding:, padding:][:, :75, :41])
