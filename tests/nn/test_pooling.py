import numpy as np
import pytest

import pytensor as pt
from pytensor import nn


@pytest.mark.parametrize("channels", [1, 8, 37])
def test_nan_is_the_maximum_at_every_position(channels):
    x = np.full((4, 2, 2, channels), np.inf, np.float32)
    x.reshape(4, 4, channels)[range(4), range(4)] = np.nan
    tensor = pt.Tensor(x, stop_gradient=False)
    y = nn.MaxPool2d(2)(tensor)
    y.sum().backward()
    assert np.isnan(y.numpy()).all()
    np.testing.assert_array_equal(tensor.grad.numpy(), np.isnan(x))


def test_same_padding_does_not_count():
    assert nn.avg_pool2d(pt.ones((1, 3, 3, 1)), 2, padding="same").tolist() == [[[[1.0]] * 2] * 2]
    with pytest.raises(ValueError, match="count_include_pad"):
        nn.avg_pool2d(pt.ones((1, 3, 3, 1)), 2, padding="same", count_include_pad=True)


def test_integers():
    x = np.uint8([[[[250], [255]], [[253], [252]]]])
    assert (nn.max_pool2d(x, 2).dtype, nn.max_pool2d(x, 2).item()) == (pt.uint8, 255)
    assert nn.avg_pool2d(x, 2).item() == nn.global_avg_pool2d(x).item() == 252.5


def test_global_average():
    x = np.random.default_rng(0).normal(size=(2, 3, 4, 5))
    np.testing.assert_allclose(nn.global_avg_pool2d(x).numpy(), x.mean((1, 2)))
    np.testing.assert_allclose(nn.global_avg_pool2d(x, channels_first=True).numpy(), x.mean((2, 3)))


def test_a_window_of_nothing_but_padding_is_refused():
    with pytest.raises(ValueError, match="nothing of an input"):
        nn.max_pool2d(pt.ones((1, 4, 4, 1)), 2, padding=2)
