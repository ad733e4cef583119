import numpy as np
import pytest
from numpy.testing import assert_array_equal

import pytensor as pt

ARRAY = np.random.default_rng(0).integers(0, 3, (6, 20, 2))
ARRAYS = {
    "ints": ARRAY,
    "bools": ARRAY > 0,
    "complex": ARRAY + 1j * ARRAY[::-1],
    "nans": np.array([np.nan, 0.0, 2, -0.0, np.nan, 2]),
    "empty": np.zeros((0, 2)),
    "scalar": np.array(4),
}


def assert_all_equal(tensors, arrays):
    for tensor, array in zip(tensors, arrays, strict=True):
        assert_array_equal(tensor.numpy(), array, strict=True)


@pytest.mark.parametrize("array", ARRAYS.values(), ids=ARRAYS)
def test_unique_elements(array):
    expected = np.unique_all(array)
    assert_all_equal(pt.unique_all(array), expected)
    assert_all_equal(pt.unique_counts(array), (expected.values, expected.counts))
    assert_all_equal(pt.unique_inverse(array), (expected.values, expected.inverse_indices))
    assert_all_equal((pt.unique_values(array), pt.unique(array, equal_nan=False)), [expected.values] * 2)


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_unique_slices(axis):
    options = {"axis": axis, "return_index": True, "return_inverse": True, "return_counts": True}
    assert_all_equal(pt.unique(ARRAY[:2], **options), np.unique(ARRAY[:2], **options))


@pytest.mark.parametrize("values", [[np.nan, 2, 1, np.nan, 2, np.nan], [np.nan], [np.nan] * 2, [1.0], []])
def test_unique_counts_nan_once_as_numpys_does(values):
    array, parts = np.array(values), {"return_index": True, "return_inverse": True}
    for options in ({}, parts):
        assert_all_equal(
            pt.unique(array, return_counts=True, **options), np.unique(array, return_counts=True, **options)
        )


def test_the_raw_op_keeps_first_appearances():
    no_axis = np.array([], np.int64)
    values, ids = pt.raw_ops.UniqueV2(x=pt.asarray([b"b", b"", b"a" * 40, b"b", b"a" * 40]), axis=no_axis)
    assert (values.tolist(), ids.tolist()) == ([b"b", b"", b"a" * 40], [0, 1, 2, 0, 2])
    assert pt.raw_ops.UniqueV2(x=ARRAYS["nans"], axis=no_axis)[1].tolist() == [0, 1, 2, 1, 3, 2]


@pytest.mark.parametrize(
    "candidates", [[], 3, [[1, 5]], np.arange(0, 40, 3), np.array([np.nan, *range(20)])], ids=range(5)
)
@pytest.mark.parametrize("copies", [1, 1000])
def test_isin(candidates, copies):
    values = np.tile([[-1, 0, 3], [5, 99, np.nan]], copies)
    assert_array_equal(pt.isin(values, candidates).numpy(), np.isin(values, candidates))
    assert_array_equal(pt.isin(values, candidates, invert=True).numpy(), np.isin(values, candidates, invert=True))


def test_bincount():
    assert_array_equal(pt.bincount(ARRAY.ravel().astype(np.uint8)).numpy(), np.bincount(ARRAY.ravel()), strict=True)
    assert pt.bincount([2, 0, 2], [0.5, 1.0, 2.0], minlength=4).tolist() == [1, 0, 2.5, 0]
    assert pt.bincount([], minlength=2).tolist() == [0, 0]
    for numbers in ([1, -3], [-3]):
        with pytest.raises(ValueError, match="must not be negative, but has -3"):
            pt.bincount(numbers)
    with pytest.raises(TypeError, match="counts integers"):
        pt.bincount([0.5])
    with pytest.raises(ValueError, match="weights have shape"):
        pt.bincount([1, 2], [1.0])


def test_isin_searches_among_many_complex_numbers():
    rng, parts = np.random.default_rng(0), [-0.0, 0.0, np.nan, np.inf, *range(1, 12)]
    x, candidates = (rng.choice(parts, (count, 2)).view(complex)[:, 0] for count in (900, 60))
    np.testing.assert_array_equal(pt.isin(x, candidates), (x[:, None] == candidates).any(1))


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint16", "int32", "int64", "uint64", "float16", "float64"])
@pytest.mark.parametrize("count", [0, 1, 9, 700, 40000])
def test_isin_over_every_bit_pattern(dtype, count):
    rng, size = np.random.default_rng(count), np.dtype(dtype).itemsize
    pool = rng.integers(0, 2 if dtype == "bool" else 256, 50000 * size, "uint8").view(dtype)
    x, candidates = rng.choice(pool, 20000), pool[:count]
    with np.errstate(invalid="ignore"):
        assert_array_equal(pt.isin(x, candidates), np.isin(x, candidates))


def test_isin_compares_numbers_and_not_their_bits():
    x = pt.asarray([0.0, -0.0, np.nan, -np.inf, 1.5])
    assert pt.isin(x, [-0.0, np.nan, -np.inf]).tolist() == [True, True, False, True, False]
    assert not pt.isin(x, [np.nan, np.nan]).any()
    assert pt.isin(np.int64([-(2**63), 0, 2**63 - 1]), np.int64([2**63 - 1, -(2**63)])).tolist() == [True, False, True]
    assert pt.isin(np.uint8([1, 2, 255]), np.float32([2, 1.5, -1])).tolist() == [False, True, False]
    assert pt.vmap(pt.isin)(pt.arange(6).reshape(2, 3), pt.asarray([[1], [1]])).sum(1).tolist() == [1, 0]


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int16", "uint64"])
def test_bincount_over_many_tiles(dtype):
    x, weights = np.random.default_rng(0).integers(0, 99, (2, 3000))
    x, signed = x.astype(dtype), x.astype(dtype).astype("int64")
    assert_array_equal(pt.bincount(x), np.bincount(signed))
    assert_array_equal(pt.bincount(x, weights.astype("int8")), np.bincount(signed, weights))
    signed[2000] = -5
    with pytest.raises(ValueError, match="has -5"):
        pt.bincount(signed)
