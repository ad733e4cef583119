import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pytensor as pt


def whole(*shape):
    """Small integers, whose products are exact in any order."""
    return np.random.default_rng(shape).integers(-5, 6, shape).astype(np.float64)


def assert_same(actual, expected):
    np.testing.assert_array_equal(actual.numpy(), expected, strict=True)


@pytest.mark.parametrize(
    ("name", "shapes", "options"),
    [
        ("matmul", [(2, 3, 4), (4,)], {}),
        ("dot", [(), (3,)], {}),
        ("dot", [(3,), (3,)], {}),
        ("dot", [(2, 3, 4), (4, 5)], {}),
        ("dot", [(2, 3, 4), (5, 4, 2)], {}),
        ("outer", [(2, 3), (4,)], {}),
        ("outer", [(0,), ()], {}),
        ("tensordot", [(2, 3, 4), (3, 4, 5)], {}),
        ("tensordot", [(2, 3), (4,)], {"axes": 0}),
        ("tensordot", [(2, 3, 4), (4, 5, 2)], {"axes": ([0, -1], [2, 0])}),
        ("tensordot", [(2, 0), (0, 3)], {"axes": np.int64(1)}),
        ("tensordot", [(2, 3), (2, 3)], {"axes": (1, 1)}),
        ("vecdot", [(2, 1, 40), (3, 40)], {}),
        ("vecdot", [(2, 3, 4), (3, 1)], {"axis": -2}),
        ("vecdot", [(3, 2), (3, 2)], {"axis": 0}),
        ("diagonal", [(3, 4)], {"offset": 1}),
        ("diagonal", [(3, 4, 5)], {}),
        ("diagonal", [(3, 4, 5)], {"offset": -1, "axis1": 2, "axis2": 0}),
        ("trace", [(3, 4, 5)], {"offset": 1}),
        ("trace", [(3, 3)], {"offset": 7}),
    ],
)
@pytest.mark.parametrize("scale", [np.float64(1), np.int64(1), np.complex128(1 + 2j)])
def test_agrees_with_numpy(name, shapes, options, scale):
    arrays = [np.asarray(whole(*shape).astype(scale.dtype) * scale) for shape in shapes]
    expected = getattr(np, name)(*arrays, **options)
    assert_same(getattr(pt, name)(*map(pt.asarray, arrays), **options), expected)
    assert_same(getattr(pt, name)(*arrays, **options), expected)


def test_operands_are_promoted():
    x, y = whole(2, 3).astype(np.float32), whole(3, 2)
    assert_same(pt.matmul(x, y), x @ y)
    assert_same(pt.einsum("ij,jk", pt.asarray(x), pt.asarray(y)), x @ y)
    assert_same(pt.matmul([[1, 2]], [3, 4]), np.array([11]))
    assert_same(pt.dot(pt.asarray(x), 2.0), x * 2)


def test_trace_widens_small_integers():
    assert_same(pt.trace(np.full((3, 3), 100, np.int8)), np.int64(300))
    assert_same(pt.asarray(np.ones((3, 3), np.int8)).trace(dtype=pt.float32), np.float32(3))


def test_einsum_takes_lists_of_labels():
    x, y = whole(2, 3, 4), whole(4, 5)
    assert_same(pt.einsum(x, [..., 30], y, [30, 1]), x @ y)
    assert_same(pt.einsum(y, [30, 1]), y.T)
    assert_same(pt.einsum(x, [0, 1, 2], y, [2, 3], [3, 0]), np.einsum("abc,cd->da", x, y))


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.text("abcD", max_size=4), min_size=1, max_size=4), st.tuples(*[st.integers(0, 3)] * 4), st.data())
def test_any_equation(terms, lengths, data):
    arrays = [whole(*(lengths["abcD".index(label)] for label in term)) for term in terms]
    labels = data.draw(st.permutations(sorted(set("".join(terms)))))
    kept = data.draw(st.none() | st.integers(0, len(labels)))
    equation = ",".join(terms) + ("" if kept is None else "->" + "".join(labels[:kept]))
    assert_same(pt.einsum(equation, *arrays), np.einsum(equation, *arrays))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pt.matmul(whole(2, 3), whole(4, 2)), "3 columns meet 4 rows"),
        (lambda: pt.matmul(whole(2, 2, 2), whole(3, 2, 2)), "do not broadcast"),
        (lambda: pt.tensordot(whole(2, 1), whole(3, 2), 1), "do not pair"),
        (lambda: pt.tensordot(whole(2, 2), whole(2, 2), ([0, 0], [0, 1])), "different axes"),
        (lambda: pt.tensordot(whole(2), whole(2), 2), "out of range"),
        (lambda: pt.vecdot(whole(1), whole(3)), "one length"),
        (lambda: pt.diagonal(whole(2, 2), 0, 1, -1), "different axes"),
        (lambda: pt.einsum("ij,jk", whole(2, 3), whole(4, 2)), "label 'j'"),
        (lambda: pt.einsum("ij->k", whole(2, 3)), "in no input"),
        (lambda: pt.einsum("i,j", whole(2)), "2 terms for 1 inputs"),
        (lambda: pt.einsum(whole(2), [52]), "labels run"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
