import functools

import numpy as np
import pytest

import pytensor as pt
from pytensor import nn

rng = np.random.default_rng(0)


def with_gradients(function, arrays):
    """The result, and the gradients of its sum of squares."""
    tensors = [pt.Tensor(array, stop_gradient=False) for array in arrays]
    y = function(*tensors)
    (y * y).sum().backward()
    return [y.detach().numpy(), *(tensor.grad.numpy() for tensor in tensors)]


@pytest.mark.parametrize("special", [np.inf, np.nan, 3e38])
def test_special_values_stay_within_their_windows(special):
    x, expected = np.zeros((1, 12, 12, 32), np.float32), np.zeros((1, 12, 12, 32), np.float32)
    x[0, 5, 6, 7], expected[0, 4:7, 5:8] = special, special
    np.testing.assert_array_equal(nn.conv2d(x, pt.ones((3, 3, 32, 32)), padding=1).numpy(), expected)


@pytest.mark.parametrize(
    ("x_shape", "weight_shape", "stride"),
    [
        ((1, 14, 14, 140), (3, 3, 140, 90), 1),
        ((5, 37, 35, 24), (3, 3, 24, 40), 1),
        ((2, 31, 30, 40), (3, 3, 40, 150), 2),
        ((3, 40, 40, 50), (3, 3, 1, 50), 1),
        ((1, 7, 7, 300), (1, 1, 300, 160), 1),
        ((1, 90, 90, 3), (7, 7, 3, 40), 2),
        ((1, 5, 5, 700), (3, 3, 1, 700), 1),
        ((1, 70, 300, 20), (5, 5, 1, 20), 2),
    ],
)
def test_bits_do_not_depend_on_the_threads(x_shape, weight_shape, stride):
    arrays, groups = (
        [rng.normal(size=s).astype(np.float32) for s in (x_shape, weight_shape)],
        x_shape[3] // weight_shape[2],
    )
    before, results = pt.get_num_threads(), []
    try:
        for threads in (1, 2, 7):
            pt.set_num_threads(threads)
            found = with_gradients(lambda x, w: nn.conv2d(x, w, None, stride, 1, groups=groups), arrays)
            results.append([array.tobytes() for array in found])
    finally:
        pt.set_num_threads(before)
    assert results[0] == results[1] == results[2]


def test_an_empty_batch_gives_a_zero_gradient():
    for stride in (1, 2):
        arrays = [np.zeros((0, 5, 5, 2)), np.ones((3, 3, 2, 4))]
        y, x_grad, weight_grad = with_gradients(lambda x, w, s=stride: nn.conv2d(x, w, stride=s), arrays)
        assert (y.size, x_grad.shape) == (0, (0, 5, 5, 2))
        np.testing.assert_array_equal(weight_grad, np.zeros((3, 3, 2, 4)))


@pytest.mark.parametrize("stride", [1, 2])
@pytest.mark.parametrize("groups", [1, 16])
def test_images_or_results_without_pixels(stride, groups):
    weight = np.ones((3, 3, 16 // groups, 16))
    # A window that just fails to fit, and one that sees nothing but padding.
    for x, padding, height in [(np.ones((2, 2, 9, 16)), 0, 0), (np.ones((2, 0, 9, 16)), 2, 2 // stride)]:
        convolve = functools.partial(nn.conv2d, stride=stride, padding=padding, groups=groups)
        y, *gradients = with_gradients(convolve, [x, weight])
        assert [y.shape[1], *(grad.shape for grad in gradients)] == [height, x.shape, weight.shape]
        assert not any(array.any() for array in (y, *gradients))


def test_lists_and_mixed_dtypes_are_promoted():
    y = nn.conv2d(np.full((1, 2, 2, 1), 200, np.uint8), [[[[0.5]]], [[[2.0]]]], (1.0,))
    assert (y.dtype, y.tolist()) == (pt.float32, [[[[501.0], [501.0]]]])


@pytest.mark.parametrize(
    ("x_shape", "weight_shape", "options", "error", "message"),
    [
        ((5, 5, 3), (3, 3, 3, 4), {}, ValueError, r"x must have shape \(batch, height, width, channels\)"),
        ((1, 5, 5, 6), (3, 3, 3, 4), {}, ValueError, r"\(height, width, 6 channels, outputs\)"),
        ((1, 5, 5, 6), (3, 3, 3, 5), {"groups": 2}, ValueError, "does not suit"),
        ((1, 2, 2, 3), (5, 5, 3, 4), {}, ValueError, "does not fit"),
        ((1, 5, 5, 3), (3, 3, 3, 4), {"stride": 0}, ValueError, "strides must be from 1"),
        ((1, 5, 5, 3), (3, 3, 3, 4), {"stride": 1.5}, TypeError, "stride must be an integer or a pair"),
        ((1, 5, 5, 3), (3, 3, 3, 4), {"dilation": (1, 1, 1)}, ValueError, "dilation must be an integer or a pair"),
        ((1, 5, 5, 3), (3, 3, 3, 4), {"padding": "full"}, ValueError, "padding must be 'same'"),
        ((1, 5, 5, 3), (3, 3, 3, 4), {"padding": -1}, ValueError, "paddings must be from 0"),
        ((1, 5, 5, 3), (3, 3, 3, 4), {"bias": [1.0]}, ValueError, "bias"),
    ],
)
def test_bad_arguments(x_shape, weight_shape, options, error, message):
    with pytest.raises(error, match=message):
        nn.conv2d(pt.ones(x_shape), pt.ones(weight_shape), **options)


def test_the_layer_divides_its_channels_into_groups():
    assert [p.shape for p in nn.Conv2d(4, 6, (3, 1), groups=2, bias=False).parameters()] == [(3, 1, 2, 6)]
    with pytest.raises(ValueError, match="groups must divide"):
        nn.Conv2d(4, 5, 3, groups=2)
