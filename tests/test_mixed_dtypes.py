"""Ops on operands of another dtype give the bits of a cast followed by the op, and never hold the whole cast."""

import itertools
import operator

import numpy as np
import pytest

import pytensor as pt
from fresh_process import run_quietly
from pytensor._core._execute import execute
from pytensor._core._op import Op

LAYOUTS = {
    "dense": lambda x: x,
    "transposed": lambda x: x.transpose(2, 0, 1),
    "strided": lambda x: x[::-1, 1:, ::2],
    "broadcast": lambda x: pt.broadcast_to(x[:, :1], x.shape),
}
CASTS = [
    (pt.uint8, pt.float64),
    (pt.bool, pt.float32),
    (pt.int64, pt.float16),
    (pt.bfloat16, pt.float16),
    (pt.float16, pt.float64),
    (pt.float64, pt.int16),
    (pt.int32, pt.uint8),
    (pt.float32, pt.complex128),
]


def draw(dtype, shape=(3, 67, 131), seed=0):
    values = np.random.default_rng(seed).uniform(0, 3, shape)
    return pt.asarray(values > 1.5 if dtype is pt.bool else values).astype(dtype)


def assert_same(actual, expected):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    assert actual.numpy().tobytes() == expected.numpy().tobytes()


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(("own", "dtype"), CASTS, ids=str)
def test_reductions_and_scans_give_the_bits_of_a_cast(own, dtype, layout):
    x = layout(draw(own))
    cast = x.astype(dtype)
    for function in (pt.sum, pt.prod, pt.cumsum, pt.cumprod, *([pt.mean] if dtype.is_inexact else [])):
        for axis in (None, 0, 1, 2, *([] if "cum" in function.__name__ else [(0, 2)])):
            assert_same(function(x, axis, dtype=dtype), function(cast, axis, dtype=dtype))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_statistics_of_integers_and_truth_of_numbers(layout):
    x = layout(draw(pt.int32))
    for axis in (None, 0, 2, (0, 1)):
        for name in ("mean", "var", "std"):
            np.testing.assert_allclose(getattr(pt, name)(x, axis), getattr(np, name)(x.numpy(), axis), 1e-5)
        for name in ("any", "all", "count_nonzero"):
            np.testing.assert_array_equal(getattr(pt, name)(x, axis), getattr(np, name)(x.numpy(), axis))


@pytest.mark.parametrize("shape", [(9001, 1), (3000, 3), (11, 513), (700, 2, 3), (1, 1)], ids=str)
def test_a_scan_in_parts_gives_the_bits_of_a_whole_one(shape):
    x, terms = draw(pt.float16, shape) / 3, draw(pt.float16, shape, seed=1)
    for axis, reverse in itertools.product((0, 1), (False, True)):
        for exclusive in (False, True):
            op = Op("Cumsum", exclusive=exclusive, reverse=reverse)
            assert_same(execute(op, x, axis), execute(op, x.astype(pt.float32), axis).astype(pt.float16))
        op = Op("LinearRecurrence", reverse=reverse)
        wide = execute(op, x.astype(pt.float32), terms.astype(pt.float32), axis)
        assert_same(execute(op, x, terms, axis), wide.astype(pt.float16))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (pt.uint8, pt.float32),
        (pt.uint8, pt.int8),
        (pt.bool, pt.float16),
        (pt.bfloat16, pt.float16),
        (pt.int64, pt.complex64),
    ],
    ids=str,
)
def test_elementwise_ops_give_the_bits_of_casts(first, second, layout):
    x, dtype = layout(draw(first)), pt.result_type(first, second)
    functions = [pt.add, pt.pow, pt.equal, pt.logical_xor, lambda a, b: pt.where(a == 1, a, b)]
    for y in (layout(draw(second, seed=1)), draw(second, x.shape), draw(second, x.shape[-1:]), draw(second, ())):
        for function in functions:
            assert_same(function(x, y), function(x.astype(dtype), y.astype(dtype)))
    y = draw(second, x.shape)
    for join in (pt.concat, pt.stack):
        assert_same(join([x, y], 1), join([x.astype(dtype), y.astype(dtype)], 1))


@pytest.mark.parametrize("layout", list(LAYOUTS.values())[:3], ids=list(LAYOUTS)[:3])
@pytest.mark.parametrize(
    ("own", "other"), [("float32", "uint8"), ("float32", "float64"), ("float16", "float32"), ("int8", "int64")]
)
@pytest.mark.parametrize("write", [operator.iadd, operator.ipow, lambda y, x: y.__setitem__(..., x)])
def test_writes_convert_the_operand_and_the_result(write, own, other, layout):
    def written(run):
        base = draw(own)
        run(layout(base), x)
        return base

    y = layout(draw(own))
    x = draw(other, y.shape, seed=1)
    wide = pt.result_type(y, x)
    result = y.astype(wide)
    write(result, x.astype(wide))
    expected = written(lambda target, _: target.__setitem__(..., result.astype(own)))
    assert_same(written(write), expected)
    replayed = pt.function(write)
    for _ in range(4):
        assert_same(written(replayed), expected)


def test_a_snapshot_keeps_its_values_through_a_narrowing_write():
    y = pt.ones(5, pt.float32)
    before = y.copy()
    y *= pt.full(5, 0.1, pt.float64)
    assert y.dtype is pt.float32
    assert (y.tolist(), before.tolist()) == ([float(np.float32(0.1))] * 5, [1] * 5)


def test_gradients_read_the_converted_operands():
    x, half = draw(pt.uint8, (4, 5)) + 1, draw(pt.float16, (4, 5))

    def loss(w, x, half):
        return (x**w * half + pt.maximum(w, x)).sum() + pt.concat([w, x[0]]).prod()

    w = draw(pt.float32, (5,))
    cast = x.astype(pt.float32), half.astype(pt.float32)
    assert_same(pt.grad(loss)(w, x, half), pt.grad(loss)(w, *cast))
    assert_same(pt.hessian(loss)(w, x, half), pt.hessian(loss)(w, *cast))
    assert pt.grad(loss, argnums=2)(w, x, half).dtype is pt.float16


def test_functions_vmap_and_queues_give_eager_bits():
    def work(x, y):
        return (x * y).sum(0) + x.sum(0, dtype=pt.float32) + x.T.mean() + x.cumsum(0, dtype=pt.float32)[-1] + x.var(0)

    x, y = draw(pt.uint8), draw(pt.float32)
    expected, replayed = work(x[0], y[0]), pt.function(work)
    for _ in range(4):
        assert_same(replayed(x[0], y[0]), expected)
    np.testing.assert_allclose(pt.vmap(work)(x, y)[0], expected, 1e-5)
    with pt.Executor():
        queued = work(x[0], y[0])
    assert_same(queued, expected)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(("own", "dtype"), [cast for cast in CASTS if cast[1] is not pt.int16], ids=str)
def test_scatters_give_the_bits_of_a_cast(own, dtype, layout):
    y = layout(draw(own))
    rng = np.random.default_rng(1)
    picks = [rng.integers(0, size, size) for size in y.shape]
    scattered = rng.integers(0, y.size, y.shape)
    cases = [(y.shape, (slice(None),) * axis + (picks[axis],), value) for axis in range(3) for value in (y, y[:1, :1])]
    for shape, key, value in [*cases, (y.size, scattered, y), (y.shape, np.unravel_index(scattered, y.shape), y)]:
        actual, expected = pt.zeros(shape, dtype), np.zeros(shape, dtype.name)
        actual[key], expected[key] = value, value.astype(dtype).numpy()
        assert_same(actual, pt.asarray(expected))


def test_gradients_pass_a_scatter_that_converts():
    def total(x):
        y = x * 2
        y[[0, 2]] = pt.asarray([5, 7], pt.uint8)
        return (y * y).sum()

    assert pt.grad(total)(pt.asarray([1.0, 2.0, 3.0])).tolist() == [0, 16, 0]


@pytest.mark.parametrize(("own", "dtype"), [cast for cast in CASTS if cast[1].is_inexact], ids=str)
def test_a_variable_adds_the_bits_of_a_cast(own, dtype):
    start, delta, other = draw(dtype), draw(own, seed=1), draw(own, (131,), seed=2)
    variable = pt.Variable(start).assign_add(delta).assign_sub(other)
    assert_same(variable.read_value(), start + delta.astype(dtype) - other.astype(dtype))


@pytest.mark.parametrize("own", [pt.bool, pt.uint8, pt.int64, pt.float16], ids=str)
@pytest.mark.parametrize("dtype", [pt.float32, pt.float64, pt.complex64], ids=str)
def test_isclose_and_average_give_the_bits_of_a_cast(own, dtype):
    x, y = draw(own), draw(dtype, seed=1)
    assert_same(pt.isclose(x, y, rtol=0.3), pt.isclose(x.astype(dtype), y, rtol=0.3))
    assert_same(pt.isclose(y, x, rtol=0.3), pt.isclose(y, x.astype(dtype), rtol=0.3))
    assert_same(pt.average(x, 1, y), pt.average(x.astype(dtype), 1, y))


@pytest.mark.parametrize("wrap", [lambda f: f, pt.function, pt.vmap], ids=["eager", "function", "vmap"])
@pytest.mark.parametrize("name", ["isnan", "isinf", "isfinite"])
def test_all_integers_are_finite(name, wrap):
    x, test = draw(pt.int32, (3, 5)).T, wrap(lambda x: getattr(pt, name)(x))
    for _ in range(3):
        assert_same(test(x), pt.full(x.shape, name == "isfinite"))


def test_nansum_passes_over_nan_in_values_and_gradients():
    x = np.random.default_rng(0).normal(size=(70, 300))
    x[x > 1] = np.nan
    x[0, 0] = np.inf
    for axis in (None, 0, 1):
        np.testing.assert_allclose(pt.nansum(pt.asarray(x).T, axis), np.nansum(x.T, axis), 1e-9)
    np.testing.assert_array_equal(pt.grad(pt.nansum)(pt.asarray(x)), ~np.isnan(x))


# By the bytes of their results for each element of x, since a process's peak only grows.
WORK = {
    0: [
        "x.sum(dtype=pt.float64)",
        "x.T.sum(0, dtype=pt.float32)",
        "x[:, ::2].prod(dtype=pt.int32)",
        "x.mean()",
        "x.var(1)",
        "h.std()",
        "x.any()",
        "pt.count_nonzero(y)",
        "pt.nansum(y)",
        "pt.nanmean(x)",
        "pt.nanmean(h)",
        "pt.nanmax(y)",
        "pt.logsumexp(x)",
        "pt.logsumexp(h, 1)",
        "pt.trapezoid(x)",
        "pt.bincount(x.ravel())",
        "pt.bincount(x.ravel(), h.ravel())",
        "y += x",
        "y[:, 1:] += x[:, 1:]",
        "h *= y",
        "x <<= 1",
        "y[...] = x",
        "y.T[::2] = h.T[::2]",
        "y[pt.arange(1024)] = x",
        "v.assign_add(x)",
        "v -= h",
    ],
    1: [
        "pt.cumsum(x, dtype=pt.uint8)",
        "x < y",
        "x > 0.5",
        "pt.logical_and(x, y)",
        "pt.array_equal(x, y)",
        "pt.isnan(x)",
        "pt.signbit(x)",
        "pt.isin(x, y[0])",
        "pt.median(x, 1)",
    ],
    2: ["h.cumsum(0)", "pt.exp(h, out=y)"],
    4: ["y.round(2)", "x * y", "x / 255", "pt.sqrt(x)", "pt.where(mask, x, y)", "pt.clip(x, h, y)", "x * w"],
    8: ["x.cumsum()", "pt.average(x, weights=x)", "pt.concat([x, y])"],
}


def test_no_cast_is_in_memory_as_a_whole():
    run_quietly(f"""
        import pytensor as pt
        x, h, y, mask = (pt.ones((1024, 1024), dtype) for dtype in (pt.uint8, pt.float16, pt.float32, pt.bool))
        w, v = pt.Variable(pt.ones(1024)), pt.Variable(pt.ones((1024, 1024)))
        start = pt.memory().live_bytes
        for allowed, lines in {WORK}.items():
            for line in lines:
                exec(line)
                taken = (pt.memory().peak_bytes - start) / x.size
                assert allowed <= taken < allowed + 0.1, (line, taken)
    """)
