"""Python's operators: promotion, foreign operands, in-place forms and the layout of results."""

import itertools
import operator
import re
import sys

import numpy as np
import pytest

import pytensor as pt

STANDARD = ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32"], ["float32", "float64", "complex64"]
IN_PLACE = [operator.iadd, operator.isub, operator.imul, operator.itruediv, operator.ifloordiv, operator.ipow]


def ones(dtype):
    return pt.ones(2, dtype=dtype)


def test_promotion_within_a_kind_is_numpys():
    for first, second in (pair for names in STANDARD for pair in itertools.product(names, repeat=2)):
        total = ones(first) + ones(second)
        assert (total.dtype, total.tolist()) == (np.result_type(first, second), [2, 2])


@pytest.mark.parametrize(
    ("dtype", "other", "expected"),
    [
        ("int64", "float16", "float16"),
        ("float16", "bfloat16", "float32"),
        ("bool", "uint8", "uint8"),
        ("int32", "complex64", "complex64"),
        ("int8", 1, "int8"),
        ("int8", True, "int8"),
        ("bool", 1, "int64"),
        ("int16", 0.5, "float32"),
        ("int32", 0.5, "float64"),
        ("bfloat16", 0.5, "bfloat16"),
        ("float32", 2**70, "float32"),
        ("float32", 1j, "complex64"),
        ("float64", 1j, "complex128"),
        ("float32", np.float64(1), "float64"),
        ("float32", np.ones(2), "float64"),
        ("int8", [1, 2], "int8"),
        ("float16", (1, 2), "float16"),
        ("int8", (0.5, 2), "float32"),
    ],
)
def test_promotion_across_kinds_and_with_python_values(dtype, other, expected):
    x, y = ones(dtype), ones(other) if isinstance(other, str) else other
    assert [result.dtype for result in (x * y, y * x, pt.multiply(x, y), pt.multiply(y, x))] == [expected] * 4


def test_no_integer_holds_both_int64_and_uint64():
    with pytest.raises(TypeError, match="astype"):
        ones("int64") + ones("uint64")


@pytest.mark.parametrize(("dtype", "scalar"), [("int32", 2**40), ("uint8", -1), ("int64", 2**63), ("uint64", 2**64)])
def test_a_scalar_that_does_not_fit_raises_every_time(dtype, scalar):
    for function in (operator.add, operator.add, operator.iadd, operator.lt, pt.maximum):
        with pytest.raises(OverflowError):
            function(ones(dtype), scalar)


def test_scalars_keep_every_bit():
    assert (ones("uint64") * (2**64 - 1)).tolist() == [2**64 - 1] * 2
    assert (ones("float64") * 0.7).tolist() == (ones("int64") * 0.7).tolist() == [0.7, 0.7]
    assert [bool(pt.signbit(ones("float32") * zero)[0]) for zero in (0.0, -0.0, 0.0)] == [False, True, False]
    assert (ones("uint8") / 512).tolist() == [2**-9] * 2


@pytest.mark.parametrize("name", ["add", "mul", "floordiv", "mod", "pow", "and_", "or_", "xor", "lshift", "lt"])
def test_arithmetic_on_bools_is_numpys(name):
    x, y, function = np.array([False, True]), np.array([True, True]), getattr(operator, name)
    np.testing.assert_array_equal(function(pt.asarray(x), pt.asarray(y)).numpy(), function(x, y), strict=True)


def test_what_makes_no_sense_is_a_type_error():
    flags, floats = ones("bool"), ones("float32")
    for attempt in (lambda: flags - flags, lambda: -flags, lambda: ~floats, lambda: floats & 1, lambda: floats < 1j):
        with pytest.raises(TypeError):
            attempt()


@pytest.mark.parametrize("foreign", [None, "text", object(), {}, np.ndarray, pt.float32])
def test_foreign_operands_are_left_to_python(foreign):
    x = ones("float32")
    assert (x == foreign, x != foreign, foreign == x) == (False, True, False)
    for function in (operator.add, operator.isub, operator.lt):
        with pytest.raises(TypeError):
            function(x, foreign)


def test_a_foreign_reflection_gets_its_turn():
    class Unit:
        def __rmul__(self, value):
            return "scaled"

    assert ones("float32") * Unit() == "scaled"


def test_strings_join_and_compare():
    words = pt.asarray(["a", "b"])
    assert (words + "c" == "bc").tolist() == [False, True]


@pytest.mark.parametrize("function", IN_PLACE)
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("columns", [3, 20_001])
def test_in_place_reaches_views_but_not_snapshots(function, dtype, columns):
    expected = np.resize(np.arange(1, 8), (4, columns)).astype(dtype)
    x = pt.asarray(expected)
    for operand in (2, 0.5, np.resize([1, 2], columns).astype(dtype), np.full((4, 1), 2, dtype)):
        before, view, copy, snapshot = expected.copy(), x[1:], x.copy(), x.numpy()
        assert function(x, operand if np.isscalar(operand) else pt.asarray(operand)) is x
        function(expected, operand)
        np.testing.assert_allclose(view.numpy(), expected[1:], rtol=4 * pt.finfo(dtype).eps, strict=True)
        np.testing.assert_allclose([copy.numpy(), snapshot], [before, before], rtol=4 * pt.finfo(dtype).eps)


@pytest.mark.parametrize("size", [6, 60_000])
def test_in_place_with_overlap(size):
    def update(x):
        x += x
        x[1:] += x[:-1]
        x -= x[::-1]
        x[::2] *= 3
        x -= x[1]
        return x

    np.testing.assert_array_equal(update(pt.arange(size)).numpy(), update(np.arange(size)))


def test_in_place_leaves_cached_scalars_alone():
    x = pt.asarray(1.0)
    x += 1.0
    x += 1.0
    assert (x.item(), pt.asarray(1.0).item()) == (3, 1)


def test_in_place_leaves_what_a_tape_recorded():
    w, x = pt.Variable([1.0]), pt.asarray([3.0])
    with pt.GradientTape() as tape:
        y = w * x
        x += 1
        y += w
        y *= 2
    assert tape.gradient(y, w).tolist() == [8]


def test_in_place_casts_within_a_kind():
    x, n = ones("float32"), ones("int8")
    x += ones("float64")
    x *= n
    n += pt.asarray([1, 256])
    assert (x.dtype, x.tolist(), n.dtype, n.tolist()) == (pt.float32, [2, 2], pt.int8, [2, 1])


@pytest.mark.parametrize(
    ("dtype", "function", "operand", "error"),
    [
        ("int32", operator.iadd, 0.5, TypeError),
        ("int32", operator.itruediv, 2, TypeError),
        ("float32", operator.imul, 1j, TypeError),
        ("bool", operator.iadd, 1, TypeError),
        ("uint8", operator.iadd, np.ones(2, np.int8), TypeError),
        ("int32", operator.ifloordiv, (2, 0), ZeroDivisionError),
        ("float32", operator.iadd, np.ones((2, 2), np.float32), ValueError),
        ("float32", operator.imatmul, np.ones((2, 1), np.float32), ValueError),
    ],
)
def test_a_refused_in_place_operator_changes_nothing(dtype, function, operand, error):
    x = ones(dtype)
    with pytest.raises(error):
        function(x, operand)
    assert (x.dtype, x.tolist()) == (dtype, [1, 1])


def test_in_place_on_a_variable_and_on_a_view_of_it():
    v = pt.Variable([2.0], trainable=False)
    v *= 3
    view = v[:]
    with pytest.raises(ValueError, match="read-only"):
        view *= 3
    assert v.tolist() == [6]


@pytest.mark.parametrize("axes", list(itertools.permutations(range(3))))
@pytest.mark.parametrize("shape", [(2, 3, 4), (5, 1, 3)])
def test_results_keep_the_memory_order_of_their_operands(shape, axes):
    array = np.arange(np.prod(shape), dtype=np.float32).reshape(shape)
    x, array = pt.permute_dims(pt.asarray(array), axes), array.transpose(axes)
    for function in (lambda x: x * x, lambda x: 1 - x, lambda x: x[0] + x, lambda x: x > 3, lambda x: x.astype("int8")):
        result, expected = np.from_dlpack(function(x)), function(array)
        np.testing.assert_array_equal(result, expected, strict=True)
    assert np.from_dlpack(-x).transpose(np.argsort(axes)).flags.c_contiguous


def test_a_transposed_result_is_a_tensor_like_any_other():
    x, row = pt.Variable([[1.0, 2, 3], [4, 5, 6]]), pt.Variable([1.0, 10])
    with pt.GradientTape() as tape:
        y = x.T * row
        total = y.sum()
    assert [grad.tolist() for grad in tape.gradient(total, [x, row])] == [[[1] * 3, [10] * 3], [6, 15]]
    with pt.no_grad():
        y = x.T * row
        y[0] += 1
    assert y.reshape(-1).tolist() == [2, 41, 2, 50, 3, 60]
    with pytest.raises(ValueError, match=re.escape("3, 2")):
        x.T + pt.ones(3)


@pytest.mark.parametrize(
    "factor", ["np.float32(1)", "[1, 1]", "pt.ones(2, dtype='int8')", "pt.ones(2, dtype='float64')"]
)
def test_an_operand_that_needs_converting_updates_a_variable_in_one_write(factor):
    v, factor = pt.Variable([1.0, 2.0]), eval(factor)
    with pt.profile() as profile:
        v *= factor
    assert v.tolist() == [1, 2]
    assert [(event.name, event.bytes) for event in profile.events if event.name != "Cast"] == [("Mul", 0)]


@pytest.mark.parametrize("kind", [pt.Tensor, pt.Variable, type("Mine", (pt.Tensor,), {})])
def test_an_operator_runs_no_python_code(kind):
    x, calls = kind([1.0, 2.0]), []
    sys.setprofile(lambda frame, event, argument: event == "call" and calls.append(frame.f_code.co_name))
    try:
        results = x + x, 2 * x, -x, x < x, x[1:], *x
    finally:
        sys.setprofile(None)
    assert (calls, len(results)) == ([], 7)
