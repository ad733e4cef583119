"""A product or a convolution runs the element-wise steps after it on its own tiles, and keeps the eager bits."""

import numpy as np
import pytest

import pytensor as pt
from pytensor import nn

MARK = "then in each tile: "


def drawn(*shape):
    return pt.asarray(np.random.default_rng(shape).normal(size=shape).astype(np.float32))


def bits(results):
    arrays = [x.numpy() for x in (results if isinstance(results, tuple) else (results,))]
    return [(x.shape, np.where(np.isnan(x), np.nan, x).tobytes()) for x in arrays]


def replayed(body, *arguments):
    """The ops in each epilogue."""
    function, expected = pt.function(body), bits(body(*arguments))
    for _ in range(5):
        assert bits(function(*arguments)) == expected
    assert "A plan of" in function.explain()
    return [line.split(MARK)[1].split(" ->")[0] for line in function.explain().splitlines() if MARK in line]


LAYERS = {
    "small product": (pt.matmul, (70, 20), (20, 37)),
    "large product": (pt.matmul, (131, 300), (300, 333)),
    "few rows": (pt.matmul, (3, 300), (300, 1100)),
    "one row": (pt.matmul, (300,), (300, 1100)),
    "one column": (pt.matmul, (30, 50, 40), (40,)),
    "long sums": (pt.matmul, (40, 2100), (2100, 33)),
    "batches": (pt.matmul, (30, 9, 7), (30, 7, 11)),
    "no terms": (pt.matmul, (50, 0), (0, 33)),
    "transposed weight": (lambda x, w: nn.linear(x, w, drawn_bias), (64, 300), (70, 300)),
    "1x1": (nn.conv2d, (1, 7, 7, 300), (1, 1, 300, 203)),
    "few channels": (lambda x, w: nn.conv2d(x, w, stride=2, padding=1), (2, 41, 37, 3), (3, 3, 3, 24)),
    "groups": (lambda x, w: nn.conv2d(x, w, drawn_bias, groups=2), (1, 9, 8, 12), (2, 2, 6, 70)),
    "Winograd": (lambda x, w: nn.conv2d(x, w, padding=1), (2, 13, 15, 20), (3, 3, 20, 70)),
    "narrow Winograd": (lambda x, w: nn.conv2d(x, w, padding=1), (2, 13, 15, 70), (3, 3, 70, 15)),
    "Winograd by columns": (lambda x, w: nn.conv2d(x, w, padding=1), (1, 7, 7, 16), (3, 3, 16, 130)),
    "depthwise": (lambda x, w: nn.conv2d(x, w, drawn_bias, padding=1, groups=70), (2, 11, 13, 70), (3, 3, 1, 70)),
    "long depthwise rows": (lambda x, w: nn.conv2d(x, w, groups=5), (1, 3, 700, 5), (2, 4, 1, 10)),
}
drawn_bias = drawn(70)

ENDINGS = {
    "bias": lambda y, bias, other: y + bias,
    "scaled first": lambda y, bias, other: nn.relu6(other + (y * 3 + bias)),
    "all in registers": lambda y, bias, other: nn.relu6(other + (y * bias + bias)),
    "residual before bias": lambda y, bias, other: nn.relu(y + other) + bias,
    "swish": lambda y, bias, other: (z := y + bias) * pt.sigmoid(z),
    "rare values": lambda y, bias, other: nn.silu(y * 50),
    "mask": lambda y, bias, other: pt.where(y > other, y, bias),
    "reshaped": lambda y, bias, other: nn.relu(pt.reshape(y + bias, (-1,))),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("layer", LAYERS)
def test_bits_are_the_eager_ones(layer, ending):
    apply, x_shape, weight_shape = LAYERS[layer]
    x, weight, end = drawn(*x_shape), drawn(*weight_shape), ENDINGS[ending]
    shape = apply(x, weight).shape
    bias, other = drawn(shape[-1]), drawn(*shape) * 2
    assert len(replayed(lambda x, other: end(apply(x, weight), bias, other), x, other)) == 1


@pytest.mark.parametrize("layer", LAYERS)
def test_operands_may_have_any_strides(layer):
    apply, x_shape, weight_shape = LAYERS[layer]
    x, weight = drawn(*x_shape), drawn(*weight_shape)
    for operands in [(drawn(*x_shape[::-1]).T, weight), (x, weight[..., ::-1])]:
        assert replayed(lambda x, weight: nn.relu(apply(x, weight)), *operands) == ["Relu"]


@pytest.mark.parametrize("rectifier", [nn.relu, nn.relu6])
@pytest.mark.parametrize("layer", LAYERS)
def test_extreme_values_are_rectified_as_in_eager_code(layer, rectifier):
    apply, x_shape, weight_shape = LAYERS[layer]
    # The products underflow to zeros of either sign.
    x, weight = drawn(*x_shape) * 1e-30, drawn(*weight_shape) * 1e-30
    extremes = np.array([np.nan, np.inf, -np.inf, -0.0, 6, 7, -1], np.float32)
    other = pt.asarray(np.resize(extremes, apply(x, weight).shape))
    assert len(replayed(lambda x, other: rectifier(apply(x, weight) + other), x, other)) == 1


@pytest.mark.parametrize(
    ("end", "taken"),
    [
        (lambda y: (y, nn.relu(y)), []),
        (lambda y: (z := y + 1, nn.relu(z)), ["AddV2"]),
        (lambda y: (z := nn.relu(y)) - z.max(), ["Relu"]),
        (lambda y: y + y.T, []),
        (lambda y: y + y[::-1], []),
        (lambda y: y[:, :, None] * pt.ones(3), []),
        (lambda y: nn.relu(y) > 1, ["Relu"]),
        (lambda y: y + y, ["AddV2"]),
    ],
)
def test_only_the_last_result_may_be_needed_elsewhere(end, taken):
    weight = drawn(20, 64)
    assert replayed(lambda x: end(x @ weight), drawn(64, 20)) == taken


def test_a_residual_may_be_computed_after_the_product():
    first, second = drawn(20, 64), drawn(21, 64)
    assert replayed(lambda x, y: nn.relu(x @ first + y @ second), drawn(50, 20), drawn(50, 21)) == ["AddV2, Relu"]


def test_a_product_is_not_moved_past_a_write():
    weight = drawn(20, 64)

    def body(x):
        y = x @ weight
        weight[...] = -weight
        z = nn.relu(y)
        weight[...] = -weight
        return z

    assert replayed(body, drawn(50, 20)) == []


BETWEEN = {
    "nothing": lambda y, bias, other: y,
    "registers": ENDINGS["all in registers"],
    "swish and residual": lambda y, bias, other: nn.silu(y * bias) + other,
}


@pytest.mark.parametrize("ending", BETWEEN)
@pytest.mark.parametrize(
    ("x_shape", "weight_shape", "taps", "stride", "padding"),
    [
        ((1, 47, 90, 8), (1, 1, 8, 100), 3, 1, 1),
        ((3, 40, 37, 3), (3, 3, 3, 24), 3, 2, [(0, 1), (0, 1)]),
        ((5, 21, 20, 4), (1, 1, 2, 40), 5, 2, 0),
        ((2, 30, 31, 5), (2, 2, 5, 33), 5, 1, 4),
    ],
)
def test_a_depthwise_convolution_takes_its_rows_as_they_are_made(x_shape, weight_shape, taps, stride, padding, ending):
    channels, end = weight_shape[-1], BETWEEN[ending]
    x, weight, filter, bias = drawn(*x_shape), drawn(*weight_shape), drawn(taps, taps, 1, channels), drawn(channels)

    def expand(x):
        return nn.conv2d(x, weight, padding=weight_shape[0] // 2, groups=x_shape[-1] // weight_shape[2])

    def spread(y):
        return nn.conv2d(y, filter, bias if stride > 1 else None, stride, padding, groups=channels)

    first, second = expand(x), spread(expand(x))
    before = pt.get_num_threads()
    try:
        for threads in (1, 3):
            pt.set_num_threads(threads)
            [ops] = replayed(lambda x, a, b: end(spread(end(expand(x), bias, a)), bias, b), x, first, second)
            assert "Convolve" in ops
    finally:
        pt.set_num_threads(before)


def test_a_result_that_is_needed_elsewhere_is_made_whole():
    weight, filter = drawn(1, 1, 8, 64), drawn(3, 3, 1, 64)

    def body(x):
        y = nn.conv2d(x, weight)
        return y, nn.conv2d(y, filter, groups=64)

    assert replayed(body, drawn(1, 40, 40, 8)) == []
