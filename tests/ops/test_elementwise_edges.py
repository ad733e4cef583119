"""Element-wise ops where the arithmetic is awkward: special values, the ends of ranges, and every length."""

import math
from fractions import Fraction

import numpy as np
import pytest

import pytensor as pt
from op_cases import all_cases
from op_cases.case import NUMERIC, numpy_dtype

INTEGERS = [name for name in NUMERIC if "int" in name]
FLOATS = [name for name in NUMERIC if "float" in name]
LOOPED = {
    str(case) if case.op == "Cast" else case.op: case
    for case in reversed(all_cases())
    if case.record.kernel in ("elementwise_kernel", "equality_kernel", "power_kernel", "cast_kernel")
}


def specials(name):
    dtype = numpy_dtype(name)
    if name == "bool":
        return np.array([False, True])
    if name in INTEGERS:
        low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
        return np.array([x for x in (low, low + 1, -7, -1, 0, 1, 2, 7, 64, high - 1, high) if x >= low], dtype)
    limits = pt.finfo(name)
    sizes = [0, limits.smallest_subnormal, limits.smallest_normal, 0.3, 1, 2.5, 3, 88.5, 3e4, limits.max, np.inf]
    reals = np.array([*sizes, *(-float(size) for size in sizes), np.nan])
    if name in FLOATS:
        return reals.astype(dtype)
    return np.array([complex(real, imag) for real in reals[::2] for imag in reals[[0, 3, 11, 17, 21, 22]]], dtype)


def combinations(*columns):
    return [grid.ravel() for grid in np.meshgrid(*columns)]


def assert_identical(actual, expected):
    """Equal, down to the sign of a zero. Any NaN stands for another."""
    actual, expected = np.ascontiguousarray(actual), np.ascontiguousarray(expected)
    assert actual.dtype == expected.dtype
    if actual.dtype.kind == "c":
        actual, expected = actual.view(actual.real.dtype), expected.view(actual.real.dtype)
    if actual.dtype.name in FLOATS:
        with np.errstate(invalid="ignore"):
            actual, expected = actual.astype(np.float64), expected.astype(np.float64)
        np.testing.assert_array_equal(np.signbit(actual)[actual == 0], np.signbit(expected)[actual == 0])
    np.testing.assert_array_equal(actual, expected)


@pytest.mark.parametrize("name", LOOPED)
def test_one_answer_at_every_length(name):
    case = LOOPED[name]
    allowed = next((attr.allowed for attr in case.record.attrs if attr.name in ("T", "SrcT")), {"bool"})
    for dtype in allowed & set(NUMERIC):
        columns = [specials("bool" if arg.type == "bool" else dtype) for arg in case.record.inputs]
        if dtype in INTEGERS and name in ("Div", "FloorDiv", "Mod", "FloorMod", "Pow"):
            columns[1] = columns[1][columns[1] > 0 if name == "Pow" else columns[1] != 0]
        rows = combinations(*columns)
        picks = np.resize(np.random.default_rng(0).permutation(len(rows[0])), 320)
        tensors = [pt.asarray(row[picks]) for row in rows]
        whole = case.run(tensors, dtype)[0].numpy()
        # One element takes the scalar tail, and the other lengths take each narrower vector and a tail.
        for length, count in ((1, min(len(rows[0]), 64)), (7, 8), (31, 4), (127, 2)):
            pieces = [[x[i * length : (i + 1) * length] for x in tensors] for i in range(count)]
            joined = pt.concat([case.run(piece, dtype)[0] for piece in pieces])
            assert_identical(joined.numpy(), whole[: length * count])


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize(
    "name", ["add", "subtract", "multiply", "divide", "remainder", "fmod", "copysign", "nextafter", "less", "equal"]
)
def test_exact_ops_on_special_values(name, dtype):
    x, y = combinations(specials(dtype), specials(dtype))
    with np.errstate(all="ignore"):
        expected = np.where(x == y, y, np.nextafter(x, y)) if name == "nextafter" else getattr(np, name)(x, y)
    assert_identical(getattr(pt, name)(x, y).numpy(), expected)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_powers_of_special_values(dtype):
    x, exponents = specials(dtype), [*specials(dtype).tolist(), -2.0, -0.5, 0.5, 2.0, 4.0]
    for exponent in exponents:
        with np.errstate(all="ignore"):
            expected = np.power(x.astype(np.longdouble), np.full(len(x), exponent, np.longdouble)).astype(dtype)
        for actual in (pt.pow(x, exponent).numpy(), pt.pow(x, np.full_like(x, exponent)).numpy()):
            np.testing.assert_allclose(actual, expected, rtol=3 * pt.finfo(dtype).eps)
            np.testing.assert_array_equal(np.signbit(actual)[actual == 0], np.signbit(expected)[actual == 0])


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("function", [pt.maximum, pt.minimum])
def test_nan_wins_at_each_position(function, dtype):
    holed = pt.asarray(np.where(np.eye(37), np.nan, 1).astype(numpy_dtype(dtype)))
    for result in (function(holed, 2), function(2, holed), function(holed, pt.zeros_like(holed)), holed.clip(0, 3)):
        np.testing.assert_array_equal(pt.isnan(result).numpy(), np.eye(37))


def wrapped(values, dtype):
    return np.array([value % 2**64 for value in values], np.uint64).astype(dtype)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_integer_division_is_pythons_and_wraps(dtype):
    rng, limits = np.random.default_rng(0), np.iinfo(dtype)
    drawn = rng.integers(limits.min, limits.max, 80, dtype) >> rng.integers(0, limits.bits, 80, dtype)
    values = np.concatenate([specials(dtype), drawn])
    x, y = combinations(values, values[values != 0])
    pairs = list(zip(x.tolist(), y.tolist(), strict=True))
    truncated = [int(Fraction(a, b)) for a, b in pairs]
    assert_identical(pt.floor_divide(x, y).numpy(), wrapped([a // b for a, b in pairs], dtype))
    assert_identical(pt.remainder(x, y).numpy(), wrapped([a % b for a, b in pairs], dtype))
    assert_identical(pt.raw_ops.Div(x=x, y=y).numpy(), wrapped(truncated, dtype))
    assert_identical(pt.fmod(x, y).numpy(), x - wrapped(truncated, dtype) * y)


@pytest.mark.parametrize("dtype", INTEGERS)
@pytest.mark.parametrize("function", [pt.floor_divide, pt.remainder, pt.fmod])
def test_a_zero_divisor_is_found_anywhere(function, dtype):
    for length, place in ((1, 0), (67, 5), (67, 66), (200_000, 150_001)):
        divisor = np.ones(length, dtype)
        divisor[place] = 0
        with pytest.raises(ZeroDivisionError):
            function(7, divisor)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_integer_powers_wrap(dtype):
    x = specials(dtype)
    for exponent in (0, 1, 2, 3, 4, 5, int(np.iinfo(dtype).max)):
        assert_identical(pt.pow(x, exponent).numpy(), wrapped([pow(a, exponent, 2**64) for a in x.tolist()], dtype))


def test_integers_have_no_negative_powers():
    with pytest.raises(ValueError, match="negative"):
        pt.asarray([2, 3]) ** -1


@pytest.mark.parametrize("dtype", INTEGERS)
def test_a_shift_out_of_range_empties(dtype):
    bits = np.iinfo(dtype).bits
    x, y = combinations(specials(dtype), np.concatenate([specials(dtype), np.arange(bits + 2, dtype=dtype)]))
    pairs = [(a, b if 0 <= b < bits else bits) for a, b in zip(x.tolist(), y.tolist(), strict=True)]
    assert_identical(pt.left_shift(x, y).numpy(), wrapped([a << b for a, b in pairs], dtype))
    assert_identical(pt.right_shift(x, y).numpy(), wrapped([a >> b for a, b in pairs], dtype))


@pytest.mark.parametrize("source", [*FLOATS, "complex64", "complex128"])
@pytest.mark.parametrize("target", INTEGERS)
def test_casts_to_integers_saturate(source, target):
    low, high = np.iinfo(target).min, np.iinfo(target).max
    sizes = [2.0**bits + step for bits in (0, 7, 8, 15, 16, 31, 32, 51, 52, 63, 64) for step in (-1.5, -1, -0.5, 0, 1)]
    with np.errstate(over="ignore"):
        x = np.array([np.nan, *(sign * size for size in (*sizes, 1e20, np.inf) for sign in (1, -1))])
        x = x.astype(numpy_dtype(source))
    expected = [0 if math.isnan(a) else int(min(max(a, low), high)) for a in x.real.astype(np.float64).tolist()]
    assert pt.asarray(x).astype(target).tolist() == expected


@pytest.mark.parametrize(("target", "digits"), [("bfloat16", 8), ("float32", 24), ("float64", 53)])
@pytest.mark.parametrize("source", ["int32", "uint32", "int64", "uint64"])
def test_integers_round_once(source, target, digits):
    limits = np.iinfo(source)
    near_ties = [
        sign * (2**top + odd * 2 ** (top - digits) + step)
        for top in range(digits, 64)
        for odd in (1, 3)
        for step in (-1, 0, 1)
        for sign in (1, -1)
    ]
    values = [x for x in (0, 1, -1, 2**51, -(2**51), *near_ties) if limits.min <= x <= limits.max]
    units = [2 ** max(abs(x).bit_length() - digits, 0) for x in values]
    expected = [round(Fraction(x, unit)) * unit for x, unit in zip(values, units, strict=True)]
    assert pt.asarray(np.array(values, source)).astype(target).astype(pt.float64).tolist() == expected


@pytest.mark.parametrize("half", ["float16", "bfloat16"])
def test_every_16_bit_float_and_every_tie_between_two(half):
    every = np.arange(2**16, dtype=np.uint16).view(numpy_dtype(half))
    with np.errstate(all="ignore"):
        wide = every.astype(np.float32)
        ties = wide[:-1] / 2 + wide[1:] / 2
        x = np.concatenate([wide, ties, np.nextafter(ties, 0), np.nextafter(ties, np.inf), specials("float32")])
        x[-1:].view(np.uint32)[:] = 0x7FFFFFFF  # a NaN that rounding would carry out of
        expected = x.astype(every.dtype)
    assert_identical(pt.asarray(every).astype(pt.float32).numpy(), wide)
    assert_identical(pt.asarray(x).astype(half).numpy(), expected)


@pytest.mark.parametrize("dtype", ["complex64", "complex128"])
def test_complex_division_and_magnitude_survive_extremes(dtype):
    limits = pt.finfo(dtype)
    scales = np.array([limits.tiny * 8, limits.tiny**0.5, 1e-15, 1, 1e14, limits.max**0.5, limits.max / 8])
    x, y = ((scales * z).astype(dtype) for z in (3 + 4j, 1 - 2j))
    np.testing.assert_allclose(pt.abs(x).numpy(), 5 * scales, rtol=3 * limits.eps)
    np.testing.assert_allclose(pt.divide(x, y).numpy(), -1 + 2j, rtol=4 * limits.eps)


def test_results_too_large_for_the_caches():
    x = np.arange(3 * 2**20 + 5 * 1021, dtype=np.int64)
    np.testing.assert_array_equal((pt.asarray(x) + 1).numpy(), x + 1)
    rows, columns = np.arange(25_013).astype(np.int8)[:, None], np.arange(1021).astype(np.int8)
    assert np.array_equal(pt.add(rows, columns).numpy(), rows + columns)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_division_by_one_number(dtype):
    info, rng = np.iinfo(dtype), np.random.default_rng(0)
    anywhere = rng.integers(info.min, info.max, 999, dtype, endpoint=True) >> rng.integers(0, info.bits, 999, dtype)
    divisors = {*range(2, 128), info.max, info.max - 1, *(abs(y) for y in anywhere[:99].tolist())}
    for y in sorted(y for y in divisors if 0 < y <= info.max):
        multiples = anywhere // y * y
        x = np.concatenate([anywhere, multiples, multiples - 1, np.array([info.min, info.max], dtype)])
        assert_identical((pt.asarray(x) // y).numpy(), x // y)
        assert_identical((pt.asarray(x) % y).numpy(), x % y)


@pytest.mark.parametrize("dtype", ["int8", "uint8"])
def test_every_shift_of_a_byte(dtype):
    x, y = np.indices((256, 256)).astype(dtype)
    assert_identical(pt.left_shift(x, y).numpy(), x << y)
    assert_identical(pt.right_shift(x, y).numpy(), x >> y)
