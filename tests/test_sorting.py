import numpy as np
import pytest
from numpy.testing import assert_array_equal

import pytensor as pt
from op_cases.case import NUMERIC, numpy_dtype, widen
from op_cases.sorting import order

REAL = [name for name in NUMERIC if not name.startswith("complex")]


def check(array):
    """Compares bits, so that the order of zeros and of NaNs counts."""
    x = pt.asarray(array)
    for descending, mode in ((False, "smallest"), (True, "largest")):
        with np.errstate(invalid="ignore"):
            expected = order(widen(array), descending=descending)
        assert_array_equal(x.argsort(descending=descending).numpy(), expected)
        assert pt.sort(x, descending=descending).numpy().tobytes() == array[expected].tobytes()
        for k in {min(1, len(array)), min(9, len(array)), len(array) // 3}:
            values, indices = x.top_k(k, mode=mode)
            assert_array_equal(indices.numpy(), expected[:k])
            assert values.numpy().tobytes() == array[expected[:k]].tobytes()


@pytest.mark.parametrize("dtype", ["int32", "float64"])
def test_every_short_length(dtype):
    rng = np.random.default_rng(0)
    for length in range(270):
        check(rng.integers(-100, 100, length).astype(dtype))


@pytest.mark.parametrize("dtype", REAL)
@pytest.mark.parametrize("length", [5, 1000, 70001])
def test_random_bits(dtype, length):
    rng = np.random.default_rng(length)
    bits = rng.integers(0, 2 if dtype == "bool" else 256, length * numpy_dtype(dtype).itemsize, np.uint8)
    check(bits.view(numpy_dtype(dtype)))


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
def test_zeros_and_nans_keep_their_order_and_bits(dtype):
    values = np.array([0.0, -0.0, np.nan, -np.nan, np.inf, -np.inf, 1, -1]).astype(numpy_dtype(dtype))
    check(np.random.default_rng(0).choice(values, 500))


@pytest.mark.parametrize("dtype", ["int64", "uint64", "float64"])
def test_keys_that_differ_only_in_their_last_bits(dtype):
    rng = np.random.default_rng(0)
    bits = rng.choice(np.array([5, 2**62, 2**63 + 2**61], np.uint64), 3000) + rng.integers(0, 5000, 3000, np.uint64)
    check(bits.view(dtype))


@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_patterns(dtype):
    ramp, limits = np.arange(40000), np.iinfo(dtype)
    extremes = np.where(ramp % 3, limits.max, limits.min)
    for pattern in (ramp, -ramp, ramp * 0, ramp % 16, abs(ramp - 20000), ramp % 312 == 156, extremes):
        check(pattern.astype(dtype))


@pytest.mark.parametrize("dtype", ["int8", "float32", "int64", "float64"])
@pytest.mark.parametrize("length", [1, 2, 5, 8, 12, 13, 20, 21, 200])
def test_many_rows(dtype, length):
    array = np.random.default_rng(0).integers(-4, 5, (611, length)).astype(dtype)
    expected = order(array, descending=True)
    assert_array_equal(pt.sort(array).numpy(), np.sort(array))
    assert_array_equal(pt.argsort(array, descending=True).numpy(), expected)
    values, indices = pt.top_k(array, min(length, 3))
    assert_array_equal(indices.numpy(), expected[:, :3])
    assert_array_equal(values.numpy(), np.take_along_axis(array, expected[:, :3], 1))


def test_axes_and_empty_tensors():
    array = np.random.default_rng(0).normal(size=(4, 5, 6))
    for axis in (None, 0, np.int64(1), -1):
        assert_array_equal(pt.sort(array, axis).numpy(), np.sort(array, axis))
    assert pt.argsort(pt.zeros((3, 0))).shape == pt.top_k(pt.zeros((3, 2)), 0).values.shape == (3, 0)


def test_complex_numbers_sort_by_real_part_first():
    assert pt.sort([2 + 0j, 1 + 5j, 1 - 1j]).tolist() == [1 - 1j, 1 + 5j, 2]


def test_errors():
    with pytest.raises(ValueError, match=r"k must be from 0 to 2 .* not 3"):
        pt.top_k([1, 2], 3)
    with pytest.raises(ValueError, match="mode must be"):
        pt.top_k([1, 2], 1, mode="biggest")
    with pytest.raises(TypeError, match="string"):
        pt.sort(["b", "a"])
    with pytest.raises(ValueError, match="side"):
        pt.searchsorted([1, 2], 1, side="middle")
    with pytest.raises(ValueError, match="may differ only in their last dimension"):
        pt.searchsorted(pt.zeros((2, 3)), pt.zeros((3, 3)))


@pytest.mark.parametrize("side", ["left", "right"])
def test_searchsorted(side):
    values = np.array([-np.inf, -1, -0.0, 0.0, 0.0, 2, np.inf, np.nan, np.nan])
    for length in range(len(values) + 1):
        found = pt.searchsorted(values[:length], np.tile(values, 5), side=side)
        assert_array_equal(found.numpy(), np.searchsorted(values[:length], np.tile(values, 5), side))
    assert pt.searchsorted([3, 1, 2], 2.5, side=side, sorter=[1, 2, 0]).item() == 2
    assert pt.searchsorted(pt.asarray([1, 5], dtype=pt.uint8), pt.asarray([-1, 300]), side=side).tolist() == [0, 2]


def test_the_method_sorts_in_place_as_numpys_does():
    array = np.array([[3, 1, 2], [0, 9, -4]])
    x = pt.asarray(array)
    assert x[1].sort() is None
    x.sort(0)
    array[1].sort()
    array.sort(0)
    assert x.tolist() == array.tolist()
