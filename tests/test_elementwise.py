"""The element-wise functions, on what their ops alone do not take."""

import math
from fractions import Fraction

import numpy as np
import pytest

import pytensor as pt
from pytensor._functions import _arithmetic, _complex, _elementary, _logic

NAMES = [name for module in (_arithmetic, _complex, _elementary, _logic) for name in module.__all__]
UNIVERSAL = [name for name in NAMES if isinstance(getattr(np, name, None), np.ufunc) and name != "divmod"]


@pytest.mark.parametrize("name", UNIVERSAL)
@pytest.mark.parametrize("form", [pt.asarray, pt.Variable, np.asarray])
def test_each_function_is_numpys(name, form):
    reference = getattr(np, name)
    for dtype in ["int32"] * (name != "reciprocal") + ["float64"] * any("d" in types for types in reference.types):
        arrays = [np.array([-3.5, 0.25, 1, 2, 7.5]).astype(dtype), np.array([2, 1, 1, 3, 4], dtype)][: reference.nin]
        with np.errstate(all="ignore"):
            expected = reference(*arrays)
        actual = getattr(pt, name)(*map(form, arrays)).numpy()
        np.testing.assert_allclose(actual, expected, rtol=1e-14)
        assert actual.dtype == expected.dtype or name == "rint"


def test_python_values_alone_take_the_default_dtypes():
    results = pt.add(1, 2), pt.add(1, 0.5), pt.divide(1, 2), pt.subtract([3], (1,)), pt.exp(0), pt.sqrt([4])
    assert [x.dtype for x in results] == ["int64", "float32", "float32", "int64", "float32", "float32"]
    assert [x.item() for x in results] == [3, 1.5, 0.5, 2, 1, 2]


def test_small_integers_become_float32():
    assert [pt.sin(pt.ones(1, dtype=name)).dtype for name in ("bool", "uint8", "int16")] == ["float32"] * 3


@pytest.mark.parametrize("function", [pt.floor, pt.ceil, pt.trunc, pt.round, pt.abs, pt.real, pt.conj, pt.nan_to_num])
def test_whole_numbers_stay_as_they_are_in_a_new_tensor(function):
    for values in ([2**62 + 1], [True]):
        x = pt.asarray(values)
        function(x).close()
        assert (function(x).dtype, function(x).tolist()) == (x.dtype, values)


@pytest.mark.parametrize("name", ["abs", "real", "imag", "conj", "angle"])
@pytest.mark.parametrize("dtype", ["float32", "complex64", "complex128"])
def test_complex_parts(name, dtype):
    z = np.array([3 - 4j, -2] if "complex" in dtype else [3, -2], dtype)
    np.testing.assert_allclose(getattr(pt, name)(z).numpy(), getattr(np, name)(z), rtol=1e-6, strict=True)


def test_round_to_decimals():
    x = pt.asarray([1.2345, -15, 25, 1e308, np.inf], dtype=pt.float64)
    assert round(x, 2).tolist() == [1.23, -15, 25, 1e308, np.inf]
    assert x[:3].round(-1).tolist() == [0, -20, 20]
    assert pt.round(pt.asarray([15, 25, -26, 2**62 + 1]), -1).tolist() == [20, 20, -30, round(2**62 + 1, -1)]


@pytest.mark.parametrize(
    ("low", "high", "dtype", "expected"),
    [
        (None, None, "uint8", [0, 5, 255]),
        (1, None, "uint8", [1, 5, 255]),
        (None, 4, "uint8", [0, 4, 4]),
        (-1, 300, "uint8", [0, 5, 255]),
        (np.array([-9, 6, 0]), np.int64(999), "uint8", [0, 6, 255]),
        (9, 3, "uint8", [3, 3, 3]),
        (0.5, 9, "float32", [0.5, 5, 9]),
    ],
)
def test_clip(low, high, dtype, expected):
    result = pt.clip(pt.asarray([0, 5, 255], dtype=pt.uint8), low, high)
    assert (result.dtype, result.tolist()) == (dtype, expected)


def test_clip_keeps_a_float_dtype():
    assert pt.ones(2).clip(np.zeros(2), np.float64(2)).dtype == pt.float32


def test_where_promotes_its_choices_and_takes_any_condition():
    for condition in ([True, False], (2, 0), pt.asarray([0.5, 0]), np.array([True, False])):
        assert pt.where(condition, 1, 0.5).tolist() == [1, 0.5]
        assert pt.where(condition, pt.asarray([1, 2]), 0.5).tolist() == [1, 0.5]
    assert pt.where(True, pt.ones(1, dtype=pt.int8), pt.ones(1, dtype=pt.uint8)).dtype == pt.int16


@pytest.mark.parametrize("options", [{}, {"equal_nan": True}, {"rtol": 0.1, "atol": 0}])
def test_isclose(options):
    x, y = np.meshgrid(*[[0, 1e-9, 1, 1 + 1e-6, 1.105, np.inf, -np.inf, np.nan]] * 2)
    np.testing.assert_array_equal(pt.isclose(x, y, **options).numpy(), np.isclose(x, y, **options))
    assert pt.allclose(x, x, **options) is np.allclose(x, x, **options)


def test_nan_to_num():
    for x in (np.array([1, np.nan, np.inf, -np.inf], np.float16), np.array([complex(np.nan, np.inf), 1j])):
        for options in ({}, {"nan": 7, "posinf": 8, "neginf": 9}):
            np.testing.assert_array_equal(pt.nan_to_num(x, **options).numpy(), np.nan_to_num(x, **options), strict=True)


def test_the_gradient_of_nan_to_num_passes_only_what_was_kept():
    _, gradient = pt.value_and_grad(lambda x: pt.nan_to_num(x).sum())(pt.asarray([1, np.nan, np.inf, -np.inf]))
    assert gradient.tolist() == [1, 0, 0, 0]


def test_divmod():
    assert [x.tolist() for x in divmod(pt.asarray([-9, 9]), pt.asarray([4, -4]))] == [[-3, -3], [3, -3]]
    assert [x.tolist() for x in divmod(7, pt.asarray([2, -2]))] == [[3, -4], [1, -1]]


@pytest.mark.parametrize(
    ("function", "point", "expected"),
    [
        (pt.pow, (0, 2), (0, 0)),
        (pt.pow, (0, 1), (1, 0)),
        (pt.pow, (0, 0), (0, 0)),
        (pt.pow, (0, 0.5), (np.inf, 0)),
        (pt.hypot, (0, 0), (0, 0)),
        (pt.atan2, (0, 0), (0, 0)),
        (pt.logaddexp, (-np.inf, -np.inf), (0.5, 0.5)),
        (pt.logaddexp, (-np.inf, 1), (0, 1)),
        (pt.maximum, (1, 1), (1, 0)),
        (pt.minimum, (1, 1), (1, 0)),
        (pt.clip, (1, 1, 1), (1, 0, 0)),
        (pt.abs, (0,), (0,)),
        (pt.angle, (-1,), (0,)),
        (pt.sinc, (0,), (0,)),
        (lambda x: pt.round(x, 2), (1.234,), (0,)),
        (pt.exp2, (-np.inf,), (0,)),
        (pt.sqrt, (0,), (np.inf,)),
        (pt.rsqrt, (0,), (-np.inf,)),
        (pt.log, (0,), (np.inf,)),
        (pt.log1p, (-1,), (np.inf,)),
        (pt.asin, (1,), (np.inf,)),
        (pt.acos, (-1,), (-np.inf,)),
        (pt.acosh, (1,), (np.inf,)),
        (pt.atanh, (1,), (np.inf,)),
        *((f, (x,), (0,)) for f in (pt.tanh, pt.sigmoid, pt.erf, pt.atan, pt.asinh) for x in (np.inf, -np.inf)),
        *(
            (lambda x, op=op: getattr(pt.raw_ops, op)(features=x), (x,), (slope,))
            for op in ("Relu", "Elu", "Softplus", "Silu", "Gelu", "GeluTanh")
            for x, slope in ((np.inf, 1), (1e30, 1), (-1e30, 0), (-np.inf, 0))
        ),
    ],
)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_gradients_at_the_edge_of_the_domain(function, point, expected, dtype):
    sources = [pt.Variable(value, dtype=dtype) for value in point]
    with pt.GradientTape() as tape:
        result = function(*sources)
    assert tuple(grad.item() for grad in tape.gradient(result, sources)) == expected


@pytest.mark.parametrize(("exponent", "expected"), [(0, 0), (1, 0), (2, 2), (3, 0)])
def test_second_derivative_of_a_power_at_zero(exponent, expected):
    x = pt.Variable(0.0)
    with pt.GradientTape() as outer:
        with pt.GradientTape() as inner:
            y = x**exponent
        slope = inner.gradient(y, x)
    assert outer.gradient(slope, x).item() == expected


def test_gradients_come_back_through_promotion():
    x = pt.Variable([1.0, 2], dtype=pt.float16)
    with pt.GradientTape() as tape:
        y = abs(x * pt.asarray([3 + 4j, 1j], dtype=pt.complex128))
    grad = tape.gradient(y, x)
    assert (grad.dtype, grad.tolist()) == (pt.float16, [5, 1])


@pytest.mark.parametrize("dtype", [pt.complex64, pt.complex128])
def test_complex_tanh_at_infinity(dtype):
    result = pt.tanh(pt.asarray([complex(np.inf, 2), complex(np.inf, -2), complex(-np.inf, 2)], dtype=dtype)).numpy()
    assert result.tolist() == [1, 1, -1] and np.signbit(result.imag).tolist() == [False, True, False]


@pytest.mark.parametrize("dtype", [pt.complex64, pt.complex128])
def test_complex_expm1_of_a_negative_zero_is_positive(dtype):
    result = pt.expm1(pt.asarray([complex(-0.0, 0.0), complex(-0.0, -0.0)], dtype=dtype))
    assert pt.signbit(result.real).tolist() == [False, False]
    assert pt.signbit(result.imag).tolist() == [False, True]


def ulps(result, exact):
    """The errors of the parts of a result, in units of the last place of its magnitude."""
    result = result.numpy()
    return np.abs(result - exact) / np.spacing(np.abs(exact).astype(result.real.dtype))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_exp2_and_powers_over_the_whole_range(dtype):
    info = np.finfo(dtype)
    whole = np.arange(info.minexp - info.nmant, info.maxexp)
    x = np.random.default_rng(0).uniform(whole[0], whole[-1], 100000).astype(dtype)
    for function in (pt.exp2, lambda x: pt.pow(2.0, x)):
        assert function(whole.astype(dtype)).tolist() == np.ldexp(1.0, whole).tolist()
        assert ulps(function(x), np.exp2(x.astype(np.longdouble))).max() <= 1
        edges = np.array([-np.inf, -1e30, -0.0, info.maxexp, 1e30, np.inf, np.nan], dtype)
        np.testing.assert_array_equal(function(edges), [0, 0, 1, np.inf, np.inf, np.inf, np.nan])


def test_exp2_of_whole_complex_numbers_is_exact():
    assert pt.exp2([10 + 0j, -3 + 0j]).tolist() == [1024, 0.125]


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_the_angle_of_a_real_number_follows_its_sign_bit(dtype):
    x = np.array([0.0, -0.0, 2, -2, np.inf, -np.inf, np.nan, -np.nan], dtype)
    np.testing.assert_array_equal(pt.angle(x).numpy(), np.angle(x), strict=True)


def test_sinc_reduces_its_argument_exactly():
    x = np.concatenate([np.linspace(-3, 3, 1001), 1e6 + np.arange(64) / 8, [1e-44]]).astype("float32")
    x = x[x % 1 != 0]
    wide = x.astype("float64")
    angle = np.pi * np.fmod(wide, 2)
    assert ulps(pt.sinc(x), np.sin(angle) / np.pi / wide).max() < 4
    slopes = (np.cos(angle) - np.sin(angle) / np.pi / wide) / wide
    error = np.abs(pt.grad(lambda x: pt.sinc(x).sum())(pt.asarray(x[:-1])).numpy() - slopes[:-1])
    assert (error * np.maximum(abs(wide[:-1]), 1)).max() < 1e-5
    np.testing.assert_array_equal(pt.sinc([0, -0.0, 1, -7, 3e38, np.inf, np.nan]), [1, 1, 0, 0, 0, np.nan, np.nan])
    assert pt.grad(pt.grad(pt.sinc))(pt.asarray(0.0)).item() == pytest.approx(-(np.pi**2) / 3)


@pytest.mark.parametrize("dtype", ["complex64", "complex128"])
@pytest.mark.parametrize(
    ("function", "exact"), [(pt.reciprocal, lambda z: 1 / z), (pt.sign, lambda z: z / abs(z)), (pt.log1p, np.log1p)]
)
def test_complex_functions_at_every_magnitude(function, exact, dtype):
    rng, info = np.random.default_rng(0), np.finfo(dtype)
    exponents = np.concatenate([rng.uniform(-2, 2, 3000), rng.uniform(info.minexp + 2, info.maxexp - 4, 3000)])
    z = (np.exp2(exponents) * np.exp(1j * rng.uniform(-np.pi, np.pi, 6000))).astype(dtype)
    expected = exact(z.astype(np.clongdouble))
    if function is pt.log1p:  # NumPy's own adds 1 first, and on some systems a long double is only a double
        is_small = abs(z) < 8
        squares = [(1 + Fraction(each.real)) ** 2 + Fraction(each.imag) ** 2 for each in z[is_small].tolist()]
        expected.real[is_small] = [
            (math.log1p(square - 1) if square > 0.5 else math.log(square)) / 2 for square in squares
        ]
    assert ulps(function(z), expected).max() < 4
    replayed = pt.function(lambda z: function(z * 1) * 1)
    assert all(pt.array_equal(replayed(pt.asarray(z)), function(z)) for _ in range(5))


def test_complex_functions_at_their_poles():
    z = pt.asarray([0j, complex(np.inf, 1), -1 + 0j, complex(-3, -0.0)])
    assert pt.sign(z)[0].item() == 0
    assert pt.isinf(pt.reciprocal(z)[0])
    assert pt.reciprocal(z)[1].item() == 0
    np.testing.assert_allclose(pt.log1p(z), [0, np.inf, -np.inf, complex(np.log(2), -np.pi)], 1e-6)


@pytest.mark.parametrize("dtype", ["uint8", "float16", "float32", "int64", "complex128"])
def test_broadcasting_along_rows_of_every_width(dtype):
    whole = (np.arange(37 * 900) % 11).reshape(37, 900).astype(dtype)
    for width in [*range(1, 70), 127, 128, 129, 191, 192, 511, 512, 513, 768, 899]:
        column, rows = whole[::-1, 5:6], whole[:, :width]
        np.testing.assert_array_equal(pt.from_dlpack(rows) * pt.from_dlpack(column), rows * column)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "complex64"])
@pytest.mark.parametrize("decimals", [-11, -2, 1, 3, 10, 11, 22])
def test_rounding_to_decimals_works_in_double_precision(dtype, decimals):
    rng = np.random.default_rng(0)
    with np.errstate(all="ignore"):
        x = (rng.normal(size=999) * 10.0 ** rng.integers(-13, 14, 999) * (1 - 2j if "x" in dtype else 1)).astype(dtype)
        expected = np.round(x.astype(np.promote_types(dtype, float)), decimals).astype(dtype)
    np.testing.assert_array_equal(pt.round(x, decimals).numpy(), expected, strict=True)
