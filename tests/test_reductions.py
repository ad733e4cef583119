import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pytensor as pt
from op_cases.case import numpy_dtype

FLOATS = ["float16", "bfloat16", "float32", "float64"]
RNG = np.random.default_rng(0)


def gradient(function, values):
    x = pt.asarray(values, dtype=pt.float64)
    with pt.GradientTape() as tape:
        tape.watch(x)
        total = function(x).sum()
    return tape.gradient(total, x).tolist()


@pytest.mark.parametrize(
    "name", ["sum", "prod", "mean", "max", "min", "all", "any", "var", "std", "median", "count_nonzero"]
)
@pytest.mark.parametrize("axis", [None, 0, -1, (), (2, 0), np.int64(1)], ids=str)
@pytest.mark.parametrize("keepdims", [False, True])
def test_axes(name, axis, keepdims):
    array = RNG.integers(-2, 3, (3, 4, 5)).astype(np.float64)
    expected = np.asarray(getattr(np, name)(array, axis, keepdims=keepdims))
    assert_allclose(getattr(pt, name)(array, axis, keepdims=keepdims).numpy(), expected, atol=1e-14, strict=True)


def test_ordinary_forms():
    x = pt.Variable([[1.0, 2.0], [3.0, 4.0]])
    assert x.sum([0, np.int32(1)]).item() == x.sum(np.array([1, 0])).item() == pt.sum([[1, 2], [3, 4]]).item() == 10
    assert x.max(pt.asarray(1)).tolist() == [2, 4]
    assert (pt.sum(3).item(), pt.argmax(3.0).item(), pt.all(0.5).item(), pt.median(2).item()) == (3, 0, True, 2)
    assert x.T.argmin().item() == 0
    assert x.T[::-1].argmax(keepdims=True).tolist() == [[1]]


@pytest.mark.parametrize(
    ("dtype", "total", "mean"),
    [
        ("bool", "int64", "float32"),
        ("int8", "int64", "float32"),
        ("uint16", "uint64", "float32"),
        ("int32", "int64", "float64"),
        ("float16", "float16", "float16"),
        ("complex64", "complex64", "complex64"),
    ],
)
def test_result_dtypes(dtype, total, mean):
    x = pt.ones(300, dtype=dtype)
    assert (x.sum().dtype, x.prod().dtype, x.cumsum().dtype, x.mean().dtype) == (total, total, total, mean)
    assert (x.sum().item(), x.prod().item(), x.mean().item(), x.var().item(), x.all().item()) == (300, 1, 1, 0, True)


def test_a_chosen_dtype_applies_before_the_sum():
    assert pt.sum(pt.asarray([0.5, 1.5]), dtype=pt.int32).item() == 1
    assert pt.sum(pt.ones(300, dtype=pt.int8), dtype=pt.int8).item() == 44
    assert pt.sum(pt.ones(70000, dtype=pt.float16), dtype=pt.float32).item() == 70000
    assert pt.sum(pt.asarray([2.0**24, 1.0]), dtype=pt.float64).item() == 2**24 + 1


def test_empty_axes():
    x = pt.zeros((2, 0))
    assert [getattr(x, name)(1).tolist()[1] for name in ("sum", "prod", "any", "logsumexp")] == [0, 1, False, -np.inf]
    assert x.all(1).numpy().view(np.uint8).tolist() == [1, 1]
    assert np.isnan([x.mean().item(), x.var().item(), x.median().item(), pt.var([1.0], correction=1).item()]).all()
    assert x.max(0).shape == x.argmax(0).shape == x.var(0).shape == (0,)
    assert pt.raw_ops.Max(input=x, reduction_indices=1).tolist() == [-np.inf] * 2
    for name in ("max", "min", "argmax", "argmin"):
        with pytest.raises(ValueError, match=r"axis 1 of shape \[2, 0\] is empty"):
            getattr(x, name)()


def test_errors():
    x = pt.ones((2, 3))
    with pytest.raises((ValueError, IndexError), match="axis 2"):
        x.sum(2)
    with pytest.raises(ValueError, match="appears twice"):
        x.mean((1, -1))
    with pytest.raises(TypeError):
        x.sum(1.0)
    with pytest.raises(TypeError, match="floating or complex, not int32"):
        x.mean(dtype=pt.int32)
    with pytest.raises(ValueError, match="one axis"):
        x.argmax((0, 1))
    with pytest.raises(TypeError, match="complex64"):
        pt.max([1j])
    with pytest.raises(TypeError, match="string"):
        pt.sum(["a"])
    with pytest.raises(ValueError, match="int16 cannot index"):
        pt.raw_ops.ArgMax(input=pt.ones(40000), dimension=0, output_type=pt.int16)


def test_long_sums_do_not_stall():
    ones = pt.ones((2**25, 2))
    assert ones.sum(0).tolist() == [2**25] * 2
    assert ones.mean(0).tolist() == [1, 1]
    assert pt.broadcast_to(1.0, (2**25, 33)).sum(0).tolist() == [2**25] * 33
    assert ones[:, 0].cumsum()[-1].item() == 2**25


@pytest.mark.parametrize("dtype", FLOATS[:2])
def test_16_bit_floats_accumulate_widely(dtype):
    assert pt.ones(70000, dtype=dtype).mean().item() == 1
    assert pt.ones((70000, 3), dtype=dtype).mean(0).tolist() == [1] * 3
    assert pt.asarray([-200, 200] * 35000, dtype=dtype).std().item() == 200
    assert pt.ones(4096, dtype=dtype).cumsum()[-1].item() == 4096


def test_variance_about_a_large_mean():
    assert pt.var(pt.asarray([1e6 - 1, 1e6 + 1] * 500)).item() == 1
    array = RNG.normal(size=50) + 1j * RNG.normal(size=50)
    assert_allclose([pt.var(array).item(), pt.std(array).item()], [array.var(), array.std()])


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("length", [1, 3, 8, 15, 64, 67, 141, 300])
def test_nan_at_each_position(dtype, length):
    array = RNG.normal(size=(length, length))
    np.fill_diagonal(array, np.nan)
    x = pt.asarray(array.astype(numpy_dtype(dtype)))
    for axis in (0, 1):
        for name in ("max", "min", "median"):
            assert pt.isnan(getattr(x, name)(axis)).numpy().all()
        assert x.argmax(axis).tolist() == x.argmin(axis).tolist() == list(range(length))


def test_the_first_extreme_wins_across_blocks():
    array = np.zeros((20000, 40), np.float32)
    array[[9000, 15000], 3] = 1
    array[[12000, 19000], 5] = np.nan
    assert_array_equal(pt.argmax(array, 0).numpy(), array.argmax(0))
    assert_array_equal(pt.argmax(array.T.copy(), 1).numpy(), array.argmax(0))
    assert pt.argmax(array).item() == 12000 * 40 + 5


@pytest.mark.parametrize("dtype", ["int8", "int16", "int64", "float32", "complex64"])
def test_rows_of_megabytes(dtype):
    array = RNG.integers(-100, 101, (2, 2**21 + 4099)).astype(dtype)
    assert_array_equal(pt.sum(array, 1).numpy(), array.sum(1, np.complex128))
    if dtype != "complex64":
        array[:, [1500000, 2**21 + 4098]] = 120
        assert pt.argmax(array, 1).tolist() == [pt.argmax(array).item()] * 2 == [1500000] * 2
        assert pt.min(array).item() == -100


def test_rounding_error_stays_small():
    assert_allclose(pt.full(2**22, 0.1).sum().item(), float(np.float32(0.1)) * 2**22, rtol=1e-6)


def test_more_than_2_to_the_31_elements():
    # Pages that are only read all share one page of zeros, so this takes little memory.
    array = np.zeros(2**31 + 5, np.uint8)
    array[-1] = 7
    x = pt.asarray(array, copy=False)
    assert (x.max().item(), x.argmax().item(), x.sum().item()) == (7, 2**31 + 4, 7)


def test_logsumexp_at_infinities():
    rows = [[-np.inf, -np.inf], [np.inf, 0], [1000, 1000], [-np.inf, 2], [np.nan, 0]]
    assert_allclose(pt.logsumexp(rows, 1).numpy(), [-np.inf, np.inf, 1000 + np.log(2), 2, np.nan], rtol=1e-6)


def test_gradients_at_ties_and_zeros():
    assert gradient(pt.max, [1, 3, 3]) == [0, 0.5, 0.5]
    assert gradient(lambda x: x.prod(1), [[2, 0, 5], [0, 3, 0]]) == [[0, 10, 0], [0, 0, 0]]
    assert gradient(pt.prod, [[2, 0], [3, 4]]) == [[0, 24], [0, 0]]
    assert gradient(pt.cumprod, [2, 0, 5]) == [1, 12, 0]
    assert gradient(pt.std, [4, 4]) == [0, 0]
    assert gradient(pt.median, [5, 1, 2, 9]) == [0.5, 0, 0.5, 0]


def test_the_same_bits_at_any_thread_count():
    x = pt.asarray(RNG.normal(size=(700, 900)).astype(np.float32))

    def results():
        layer_norm = pt.raw_ops.LayerNormGrad(x=x, scale=x[0], dy=x)
        functions = (pt.sum, pt.var, pt.logsumexp, pt.cumsum, pt.argsort)
        others = (function(x, axis) for function, axis in itertools.product(functions, (None, 0, 1)))
        return [y.numpy().tobytes() for y in (pt.raw_ops.Softmax(logits=x), *layer_norm, *others)]

    try:
        pt.set_num_threads(1)
        alone = results()
        pt.set_num_threads(5)
        assert results() == alone
    finally:
        pt.set_num_threads(0)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", ["nanmax", "nanmin", "nanmean"])
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("axis", [None, 0, 1])
def test_reductions_that_skip_nan(name, dtype, axis):
    x = RNG.uniform(1, 9, (300, 70)).astype(dtype)
    x[RNG.random(x.shape) < 0.3] = x[5] = x[:, 6] = x[7] = x[8] = np.nan
    x[7, 0], x[8, 1] = -np.inf, np.inf
    for part in (x, x[9:].T, x[5:6]):
        expected = getattr(np, name)(part.astype("float64"), axis, keepdims=True)
        result = getattr(pt, name)(pt.from_dlpack(part), axis, keepdims=True)
        assert result.dtype == dtype
        assert_allclose(result.numpy(), expected, 8 * np.finfo(dtype).eps)


@pytest.mark.parametrize(
    ("function", "slopes"),
    [(pt.nanmax, [0, 0.5, 0, 0.5]), (pt.nanmin, [0, 0, 1, 0]), (pt.nanmean, [0, 1 / 3, 1 / 3, 1 / 3])],
)
def test_nan_gets_no_gradient_and_passes_none_on(function, slopes):
    x = pt.asarray([[np.nan, 4, 1, 4], [np.nan] * 4])
    assert_allclose(pt.grad(lambda x: pt.nansum(function(abs(x).sqrt() ** 2, 1)))(x), [slopes, [0] * 4], 1e-6)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_sums_that_overflow_on_the_way(dtype):
    top = np.finfo(dtype).max
    x = np.array([[top, np.nan, top / 2, top], [1, 2, np.nan, 6]], dtype)
    assert_allclose(pt.nanmean(x, 1), [top / 6 * 5, 3], 1e-6)
    assert all(pt.nanmean(np.array([np.nan, *[top] * count], dtype)).item() <= top for count in range(2, 40))
    y = np.array([np.full(1001, top), np.arange(1001)], dtype)
    assert_allclose(pt.trapezoid(y, dx=1e-4), [top / 10, 50], 1e-6)
    assert pt.trapezoid(y).tolist() == [np.inf, 500000]
    assert_allclose(pt.trapezoid(y[0] + 1j * y[1], dx=1e-4).reshape(1).view(dtype), [top / 10, 50], 1e-6)


def test_trapezoid_of_evenly_spaced_samples():
    assert [pt.trapezoid(pt.arange(count)).item() for count in (0, 1, 2, 3, 50)] == [0, 0, 0.5, 2, 1200.5]
    assert pt.trapezoid(pt.full((3000, 1), 60000, pt.float16), dx=2.0**-12, axis=0).tolist() == [43936]
    assert pt.grad(lambda y: pt.trapezoid(y, dx=3))(pt.ones(4)).tolist() == [1.5, 3, 3, 1.5]


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int32", "int64"])
def test_the_median_of_integers_is_that_of_their_floats(dtype):
    x = pt.asarray(RNG.integers(-(2**62), 2**62, (7, 10)) * RNG.integers(0, 2, (7, 10))).astype(dtype)
    for axis in (None, 0, 1):
        result = pt.median(x, axis)
        assert_array_equal(result, pt.median(x.astype(result.dtype), axis), strict=True)


@pytest.mark.parametrize("width", [5, 33, 200])
def test_light_passes_after_a_shared_product_give_the_same_bits(width):
    x, weight = (
        pt.asarray(RNG.normal(size=shape).astype(np.float32)) for shape in [(9001 // width, 300), (300, width)]
    )
    passes = [
        pt.nn.softmax,
        pt.nn.log_softmax,
        pt.nn.layer_norm,
        pt.tanh,
        lambda y: y * y[0],
        lambda y: pt.concat([y, y[:, 1:]], axis=1),
        lambda y: pt.reshape(y[:, 1:], -1),
        lambda y: pt.nn.max_pool2d(y[None, :, :, None], 2),
        pt.function(lambda y: pt.exp(y - y.max(axis=1, keepdims=True)) + 1),
    ]
    results = []
    try:
        for threads in (1, 2, 3):
            pt.set_num_threads(threads)
            results.append([each(x @ weight).numpy().tobytes() for each in passes for _ in range(5)])
    finally:
        pt.set_num_threads(0)
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize("dtype", ["complex64", "complex128"])
@pytest.mark.parametrize("length", [127, 128, 191, 5000])
def test_products_of_long_complex_rows(dtype, length):
    turns = RNG.integers(0, 4, (3, length))
    units = np.array([1, 1j, -1, -1j], dtype)
    assert_array_equal(pt.prod(units[turns], 1), units[turns.sum(1) % 4])
    assert pt.prod(np.tile(np.array([2.0**90, 2.0**-90], dtype), length)).item() == 1


@pytest.mark.parametrize("dtype", [*FLOATS, "int8"])
@pytest.mark.parametrize("shape", [(5, 3), (300, 41), (2, 300000)], ids=str)
def test_logsumexp_gives_the_same_bits_whatever_watches(dtype, shape):
    x = pt.asarray(RNG.normal(size=shape) * 40).astype(dtype)
    for axis in (None, 0, 1):

        def total(x, axis=axis):
            return pt.logsumexp(x, axis)

        replayed, expected = pt.function(total), total(x).numpy().tobytes()
        assert all(replayed(x).numpy().tobytes() == expected for _ in range(5))
        assert dtype == "int8" or total(pt.Variable(x)).numpy().tobytes() == expected
