"""NumPy's rarer functions and options give NumPy's results, have gradients, and replay."""

import doctest
import inspect

import numpy as np
import pytest

import pytensor as pt

X = np.random.default_rng(0).normal(size=(5, 4))
POINTS = np.array([0, 0.5, 2, 2.25, 4])
METHODS = (
    "linear lower higher nearest midpoint inverted_cdf averaged_inverted_cdf closest_observation"
    " interpolated_inverted_cdf hazen weibull median_unbiased normal_unbiased"
)


def gaps(xp, x):
    return xp.where(x > 0.8, np.nan, x)


def writing(name, *arguments):
    def call(xp, x):
        target = x * 1
        getattr(xp, name)(target, *(each(x) if callable(each) else each for each in arguments))
        return target

    return call


SMOOTH = {
    "gradient": lambda xp, x: xp.stack(xp.gradient(x)) + xp.stack(xp.gradient(x, 0.1, edge_order=2)),
    "gradient at points": lambda xp, x: xp.stack(xp.gradient(x, POINTS.tolist(), 0.3)),
    "gradient by parabolas": lambda xp, x: xp.gradient(x, xp.cumsum(x[:, 0] ** 2 + 1), axis=0, edge_order=2),
    "gradient of two": lambda xp, x: xp.gradient(x[0, :2]) + xp.gradient(x[1, :2], [1, 3]),
    "convolve": lambda xp, x: xp.convolve(x[0], x[:, 1]),
    "convolve at length": lambda xp, x: xp.convolve(xp.tile(x.ravel(), 15), x[0], "same"),
    "cross": lambda xp, x: xp.cross(x[:, :3], x[0, 1:]).T + xp.cross(x.T[:3], x.T[1:], axis=0),
    "sinc": lambda xp, x: xp.sinc(x * 3) + xp.sinc(x / 20) + xp.sinc(x - x[0]),
    "nanmedian": lambda xp, x: xp.nanmedian(gaps(xp, x), 1, keepdims=True) + xp.nanmedian(gaps(xp, x)),
    "nanquantile": lambda xp, x: xp.nanquantile(gaps(xp, x), [0.2, 1], 0) + xp.nanpercentile(gaps(xp, x), 30),
    "quantile over axes": lambda xp, x: xp.quantile(x.reshape(5, 2, 2), [0.3, 0.6], (2, 0), keepdims=True),
    "nanprod": lambda xp, x: xp.nanprod(gaps(xp, x), 0) + xp.nancumsum(gaps(xp, x), 0) + xp.nancumprod(gaps(xp, x), 1),
    "put_along_axis": writing("put_along_axis", lambda x: x.argsort(1)[:, :2], lambda x: x[:, :1] ** 2, 1),
    "put flat": writing("put_along_axis", lambda x: x[0].argsort() - 2, 7, None),
    "fill_diagonal": writing("fill_diagonal", lambda x: x[4, :3]),
    "windows": lambda xp, x: xp.lib.stride_tricks.sliding_window_view(x, (2, 3, 2), (0, 1, 0)),
    "out": lambda xp, x: xp.sum(xp.multiply(x, x, out=x * 2), axis=0, out=x[0] * 2),
}
CALLS = SMOOTH | {
    "gradient of integers": lambda xp, x: xp.gradient(xp.arange(5) ** 2, xp.asarray([9, 7, 4, 1, 0])),
    "complex": lambda xp, x: xp.gradient(x[0] + 1j * x[1]) + xp.sinc(x[0] + 1j * x[1]),
    "digitize": lambda xp, x: xp.stack(
        [xp.digitize(x.round(), bins, right) for bins in ([-1, 0, 0, 1], [1, 0, -1], [0], []) for right in (0, 1)]
    ),
    "digitize NaN": lambda xp, x: xp.digitize(gaps(xp, x), [0, 1]) + 3 * xp.digitize(gaps(xp, x), [1, 0]),
    "lexsort": lambda xp, x: xp.lexsort((x, x.round(), x > 0), axis=0) + xp.lexsort(x.round()),
    "nothing but NaN": lambda xp, x: xp.nanmedian(x * np.nan, 0) + xp.nanmedian(x[:0], 0),
    "wrapped diagonal": lambda xp, x: writing("fill_diagonal", [1, 2, 3], True)(xp, x.reshape(10, 2)),
    "diagonal of a cube": lambda xp, x: writing("fill_diagonal", 5)(xp, x[:2].reshape(2, 2, 2)),
    "view": lambda xp, x: x.view(xp.int16).view(xp.int64) + x.T.view(xp.int64).T,
    "view as complex": lambda xp, x: x.view(xp.complex128),
    "dtype": lambda xp, x: xp.stack(
        [f(gaps(xp, x).astype(xp.float32), 0, dtype=xp.float64) for f in (xp.nansum, xp.nanmean)]
    ),
    "dtype of a spread": lambda xp, x: (
        xp.stack([f(xp.arange(3), dtype=xp.float32) for f in (xp.nanvar, xp.nanstd)]) > 0.7
    ),
    "asarray casts": lambda xp, x: xp.asarray(x * 3, dtype=xp.int64) + xp.array(X * 3, xp.int8) + xp.asarray(x, bool),
}


def assert_same(actual, expected):
    np.testing.assert_allclose(actual.numpy(), expected, rtol=1e-12, atol=1e-14, strict=True)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_the_result_is_numpys(call):
    assert_same(call(pt, pt.asarray(X)), call(np, X))


@pytest.mark.parametrize("call", SMOOTH.values(), ids=SMOOTH)
def test_the_gradient_is_the_slope_of_numpys(call):
    rng = np.random.default_rng(1)
    weights, step = rng.normal(size=call(np, X).shape), rng.normal(size=X.shape) * 1e-6
    _, gradient = pt.value_and_grad(lambda x: (call(pt, x) * weights).sum())(pt.asarray(X))
    expected = ((call(np, X + step) - call(np, X - step)) * weights).sum() / 2
    assert (gradient.numpy() * step).sum() == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("name", [*SMOOTH, "digitize", "lexsort", "view"])
def test_a_function_replays_it(name):
    call = CALLS[name]
    function = pt.function(lambda x: call(pt, x))
    for scale in (1, 2, -1, -3):
        x = pt.asarray(X * scale)
        assert_same(function(x), call(pt, x).numpy())
    assert function._replay_count, function.explain()


@pytest.mark.parametrize("method", METHODS.split())
def test_each_method_of_quantile(method):
    q = [0, 0.1, 0.125, 0.25, 0.375, 0.5, 0.625, 0.93, 1]
    for x, axis in (X, 0), (X, 1), (X[0, :1], None), (np.array([4, 1, 9, 7]), 0):
        expected = np.quantile(x, q, axis, method=method)
        assert_same(pt.quantile(x, q, axis, method=method), expected)


@pytest.mark.parametrize("dtype", ["float64", "complex128", "int64", "bool"])
@pytest.mark.parametrize("mode", ["full", "same", "valid"])
def test_each_mode_of_convolve(mode, dtype):
    real, imag = np.random.default_rng(0).integers(-3, 4, (2, 333))
    values = real + (1j * imag if dtype == "complex128" else 0)
    for m, n in (1, 1), (7, 1), (7, 2), (3, 7), (4, 7), (4, 4), (300, 1), (2, 300), (333, 14):
        a, b = values[:m].astype(dtype), values[-n:].astype(dtype)
        assert_same(pt.convolve(a, b, mode), np.convolve(a, b, mode))


def test_an_infinite_tap_spoils_only_what_it_reaches():
    a, b = np.array([1.0, 2, 3]), np.array([np.inf, 1])
    assert_same(pt.convolve(a, b), np.convolve(a, b))


def test_a_view_of_another_dtype_shares_the_memory():
    x = pt.zeros((2, 2))
    x.T.view(pt.int32)[0, 1] = 0x3F800000
    x.view(pt.uint16)[0, 3] = 0x4000
    x.view(pt.int64)[...] |= 0x40400000 * pt.asarray([[1], [0]])
    assert x.tolist() == [[3, 2], [1, 0]]


WITH_OUT = [
    name for name in dir(pt) if inspect.isfunction(f := getattr(pt, name)) and "out" in inspect.signature(f).parameters
]


@pytest.mark.parametrize("name", WITH_OUT)
def test_out_receives_the_result(name):
    function, x = getattr(pt, name), pt.asarray([[1, 0], [1, 1]])
    needed = sum(
        p.default is p.empty and p.kind < p.VAR_POSITIONAL for p in inspect.signature(function).parameters.values()
    )
    arguments = ("ij->j", x) if name == "einsum" else (x[0],) if "cumulative" in name else (x, x + 1, x)[:needed]
    arguments = (x, x) if name == "take" or "quantile" in name else arguments
    expected = function(*arguments)
    out = pt.full(expected.shape, 7, pt.float64)
    assert function(*arguments, out=out) is out
    assert_same(out, expected.numpy().astype(float))


def test_out_may_overlap_an_operand_or_be_a_variable():
    x, v = pt.arange(4), pt.Variable([0.0, 0.0])
    pt.add(x[:-1], x[1:], x[1:])
    assert x.tolist() == [0, 1, 3, 5] and pt.sqrt([4.0, 9.0], out=v).tolist() == [2, 3]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("pt.add(x, 1, out=np.ones(3))", TypeError, "out must be a tensor"),
        ("pt.sum(x, out=x)", ValueError, "out has the shape"),
        ("pt.exp(x, out=whole)", TypeError, "an out of int64"),
        ("pt.sum(x, out=x[0])", TypeError, "copy"),
        ("pt.gradient(x, [1, 2])", ValueError, "spacing"),
        ("pt.gradient(x, 1, 2)", TypeError, "spacing"),
        ("pt.gradient(x, edge_order=3)", ValueError, "edge_order"),
        ("pt.gradient(x[:1])", ValueError, "needs 2 samples"),
        ("pt.convolve(x, x, 'all')", ValueError, "mode"),
        ("pt.convolve(x, [])", ValueError, "not empty"),
        ("pt.digitize(x, [0, 2, 1])", ValueError, "bins"),
        ("pt.digitize(x, pt.asarray([0, 2, 1]))", ValueError, "bins"),
        ("pt.lexsort([x, x[1:]])", ValueError, "keys"),
        ("pt.quantile(x, 0.5, method='best')", ValueError, "method"),
        ("pt.nanmean(x, dtype=int)", TypeError, "dtype"),
        ("pt.put_along_axis(x, [[0]], 1, 0)", ValueError, "indices"),
        ("pt.fill_diagonal(np.eye(2), 1)", TypeError, "must be a tensor"),
        ("pt.fill_diagonal(x, 1)", ValueError, "matrix"),
        ("pt.sliding_window_view(x, 4)", ValueError, "window_shape"),
        ("x.view(pt.float64)", ValueError, "does not divide"),
        ("pt.asarray([1.5], dtype=int)", TypeError, "cannot convert 1.5"),
        ("pt.asarray(x * 1j, dtype=int)", TypeError, "astype"),
        ("pt.asarray(x, dtype=int, copy=False)", ValueError, "copy"),
        ("whole.__setitem__(..., x)", TypeError, "astype"),
        ("whole.__setitem__([0, 1, 2], x.numpy())", TypeError, "astype"),
        ("pt.Variable(whole).assign(x)", TypeError, "astype"),
        ("pt.Tensor(x, dtype=int)", TypeError, "astype"),
        ("pt.index_add(whole, whole, x)", TypeError, "astype"),
        ("pt.repeat(whole, x)", TypeError, "astype"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        eval(call, globals(), {"x": pt.ones(3), "whole": pt.arange(3)})


def test_windows_import_from_where_numpy_keeps_them():
    from pytensor.lib.stride_tricks import sliding_window_view

    assert sliding_window_view is pt.lib.stride_tricks.sliding_window_view is pt.sliding_window_view


def test_completion_shows_no_internals():
    assert dir(pt.fft) == sorted(pt.fft.__all__) and dir(pt.random) == sorted(pt.random.__all__)
    assert dir(pt.special) == sorted(pt.special.__all__)
    x = pt.ones(1)
    assert "float" not in dir(x) and "sum" in dir(x) and not hasattr(x, "float")
    x.dim = 3
    assert x.dim == 3 and "dim" in dir(x)


DOCUMENTED = {
    value.__name__: value
    for value in [*vars(pt).values(), *vars(pt.Tensor).values()]
    if (inspect.isfunction(value) or inspect.isbuiltin(value)) and ">>> " in (value.__doc__ or "")
}


@pytest.mark.parametrize("name", DOCUMENTED)
def test_the_example_in_a_docstring(name):
    example = doctest.DocTestParser().get_doctest(DOCUMENTED[name].__doc__, {"pt": pt}, name, None, 0)
    assert not doctest.DocTestRunner().run(example).failed
