import numpy as np
import pytest

import pytensor as pt
from pytensor import nn

rng = np.random.default_rng(0)


def test_plain_tensors_are_updated_in_place_and_stay_off_the_graph():
    mean, variance = pt.zeros(1), pt.ones(1)
    y = nn.batch_norm(
        pt.Tensor([[1.0], [5.0]], stop_gradient=False), mean, variance, training=True, momentum=0.5, eps=0
    )
    assert (y.tolist(), mean.tolist(), variance.tolist()) == ([[-1], [1]], [1.5], [4.5])
    assert mean.stop_gradient and variance.stop_gradient


def test_a_large_mean_does_not_swamp_the_variance():
    x = rng.normal(1000, 1, (200_000, 3)).astype(np.float32)
    expected = (x - x.mean(0, np.float64)) / x.std(0, np.float64)
    np.testing.assert_allclose(nn.batch_norm(x, None, None, training=True).numpy(), expected, atol=1e-3)


def test_half_floats_do_not_overflow():
    y = nn.BatchNorm(1)(np.float16([[-1000], [1000]]))
    assert (y.dtype, y.tolist()) == (pt.float16, [[-1], [1]])


@pytest.mark.parametrize(
    ("shape", "statistics", "training", "error", "message"),
    [
        ((1, 3), None, True, ValueError, "more than one value"),
        ((3,), None, True, ValueError, "an axis for the batch"),
        ((2, 3), None, False, ValueError, "running_mean and running_var are needed"),
        ((2, 3), np.ones(3), True, TypeError, "must be tensors"),
        ((2, 3), np.ones(4), False, ValueError, r"mean.*\[4\]"),
    ],
)
def test_bad_arguments(shape, statistics, training, error, message):
    with pytest.raises(error, match=message):
        nn.batch_norm(pt.ones(shape), statistics, statistics, training=training)
