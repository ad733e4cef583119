"""Convolution, against PyTorch."""

import numpy as np
import pytest
import torch
from torch.nn import functional

import pytensor as pt
from pytensor import nn

rng = np.random.default_rng(0)


def last(array):
    return np.moveaxis(array, 1, -1)


def with_gradients(library, function, arrays):
    """The result, and the gradients of its sum of squares."""
    if library is torch:
        tensors = [torch.tensor(array, requires_grad=True) for array in arrays]
    else:
        tensors = [pt.Tensor(array, stop_gradient=False) for array in arrays]
    y = function(*tensors)
    (y * y).sum().backward()
    return [y.detach().numpy(), *(tensor.grad.numpy() for tensor in tensors)]


@pytest.mark.parametrize(
    ("weight_shape", "options"),
    [
        ((5, 6, 3, 3), {}),
        ((5, 6, 3, 2), {"stride": (2, 3), "padding": (1, 2)}),
        ((5, 6, 3, 3), {"padding": "same", "dilation": 2}),
        ((4, 3, 2, 3), {"groups": 2, "stride": np.int64(2), "padding": [2, 0]}),
        ((6, 1, 3, 3), {"groups": 6, "padding": 1}),
        ((12, 1, 3, 3), {"groups": 6, "padding": "valid"}),
    ],
)
def test_both_layouts_agree_with_torch(weight_shape, options):
    x, weight, bias = arrays = [rng.normal(size=shape) for shape in [(2, 6, 9, 10), weight_shape, weight_shape[:1]]]
    expected = with_gradients(torch, lambda *t: functional.conv2d(*t, **options), arrays)
    found = with_gradients(pt, lambda *t: nn.conv2d(*t, **options, channels_first=True), arrays)
    for actual, reference in zip(found, expected, strict=True):
        np.testing.assert_allclose(actual, reference, rtol=1e-10, atol=1e-10)
    native = nn.conv2d(last(x), weight.transpose(2, 3, 1, 0), bias, **options)
    np.testing.assert_allclose(native.numpy(), last(expected[0]), atol=1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_random_geometries_agree_with_torch(seed):
    rng = np.random.default_rng(seed)
    for _ in range(40):
        taps, stride, dilation = (tuple(rng.integers(1, high, 2).tolist()) for high in (5, 5, 4))
        if rng.random() < 0.4:
            taps, stride, dilation = (3, 3), (1, 1), (1, 1)
        pads, groups = rng.integers(0, 4, (2, 2)).tolist(), int(rng.choice([1, 1, 2, 9]))
        inputs, outputs = rng.choice([1, 1, 3, 8, 17, 35] if groups > 1 else [1, 5, 16, 17, 35, 131], 2)
        size = [
            max(1, (t - 1) * d + 1 - sum(p)) + rng.integers(9) for t, d, p in zip(taps, dilation, pads, strict=True)
        ]
        shapes = (rng.integers(1, 4), inputs * groups, *size), (outputs * groups, inputs, *taps)
        arrays = [rng.integers(-2, 3, shape).astype(np.float64) for shape in shapes]
        options = {"stride": stride, "dilation": dilation, "groups": groups}

        def theirs(x, w, pads=pads, options=options):
            return functional.conv2d(functional.pad(x, pads[1] + pads[0]), w, **options)

        def ours(x, w, pads=pads, options=options):
            return nn.conv2d(x, w, padding=pads, channels_first=True, **options)

        # Small integers are summed exactly, even in float32.
        found = with_gradients(pt, ours, [array.astype(np.float32) for array in arrays])
        for actual, expected in zip(found, with_gradients(torch, theirs, arrays), strict=True):
            np.testing.assert_array_equal(actual, expected, f"{shapes} {pads} {options}")


def test_the_layer_loads_the_state_of_torch():
    theirs, ours = (
        torch.nn.Conv2d(4, 6, (3, 2), 2, 1, groups=2),
        nn.Conv2d(4, 6, (3, 2), 2, 1, groups=2, channels_first=True),
    )
    ours.load_state_dict({name: value.numpy() for name, value in theirs.state_dict().items()})
    x = torch.randn(2, 4, 7, 7)
    np.testing.assert_allclose(ours(x.numpy()).numpy(), theirs(x).detach().numpy(), atol=1e-5)
