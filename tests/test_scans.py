import numpy as np
import pytest
from numpy.testing import assert_array_equal

import pytensor as pt

ARRAY = np.random.default_rng(0).integers(-3, 4, (3, 4, 5))


@pytest.mark.parametrize("name", ["cumulative_sum", "cumulative_prod"])
@pytest.mark.parametrize("axis", [0, -2, np.int32(2)])
@pytest.mark.parametrize("include_initial", [False, True])
@pytest.mark.parametrize("array", [ARRAY.astype(np.int8), ARRAY > 0, ARRAY[:, :0]], ids=["int8", "bool", "empty"])
def test_cumulative(name, axis, include_initial, array):
    options = {"axis": axis, "include_initial": include_initial}
    assert_array_equal(getattr(pt, name)(array, **options).numpy(), getattr(np, name)(array, **options), strict=True)


def test_only_the_short_names_flatten():
    assert_array_equal(pt.cumsum(ARRAY.T).numpy(), ARRAY.T.cumsum())
    assert pt.cumprod([1, 2, 3], dtype=pt.float32).tolist() == [1, 2, 6]
    with pytest.raises(ValueError, match="axis must be given"):
        pt.cumulative_sum(ARRAY)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_sums_of_weights_never_decrease(dtype):
    rng = np.random.default_rng(1)
    weights = (rng.random(50000) ** 40 * (rng.random(50000) < 0.7)).astype(dtype)
    steps = np.diff(pt.cumsum(weights).numpy())
    assert (steps >= 0).all()
    assert (steps[weights[1:] == 0] == 0).all()


def test_special_values_reach_only_later_sums():
    for position in range(11):
        array = np.full(11, -0.0)
        array[position] = np.inf
        assert pt.cumsum(array).numpy().tobytes() == array.cumsum().tobytes()


@pytest.mark.parametrize(
    "options",
    [{}, {"axis": 0, "n": 2}, {"n": 0}, {"n": 7}, {"prepend": 1}, {"axis": 1, "prepend": ARRAY, "append": 0}],
    ids=range(6),
)
def test_diff(options):
    assert_array_equal(pt.diff(ARRAY, **options).numpy(), np.diff(ARRAY, **options), strict=True)


def test_diff_of_bools_and_bad_orders():
    assert pt.diff([True, True, False]).tolist() == [False, True]
    with pytest.raises(ValueError, match="n must be zero or more, not -1"):
        pt.diff(ARRAY, n=-1)


def test_diff_stops_when_nothing_is_left():
    assert pt.diff(pt.ones((2, 3)), n=2**62).shape == (2, 0)


@pytest.mark.parametrize("dtype", ["complex64", "complex128"])
def test_a_running_complex_product_meets_infinity_as_multiplication_does(dtype):
    x = pt.asarray([complex(np.inf, np.inf), 1, 2j], dtype=dtype)
    assert_array_equal(pt.cumprod(x), pt.stack([x[0], x[0] * x[1], x[0] * x[1] * x[2]]))


@pytest.mark.parametrize("dtype", ["float16", "float32", "int64"])
@pytest.mark.parametrize("columns", [2, 3, 4, 67])
def test_long_sums_down_a_few_columns(columns, dtype):
    x = np.random.default_rng(0).integers(-1, 2, (2, 3000, columns))
    assert_array_equal(pt.cumsum(x.astype(dtype), 1), np.cumsum(x, 1))
