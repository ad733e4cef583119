"""Python's numbers take the precision of the operand beside them."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import pytensor as pt

T = pt.asarray
ROW = [0.1, 0.2, 0.7]
MATRIX = [[0.1, 0.2, 0.7], [0.3, 1.1, 0.1], [0.9, 0.1, 1.3]]
IMAGES, FILTERS = [[[[0.1], [0.3]]]], [[[[0.7]], [[0.9]]]]


def calls(functions, *operands):
    return [pytest.param(function, operands, id=function.__name__) for function in functions]


def unpacked(function):
    def call(*operands):
        return function(operands)

    call.__name__ = function.__name__
    return call


CALLS = [
    *calls([pt.add, pt.pow, pt.hypot, pt.maximum, pt.clip, pt.isin, pt.searchsorted, pt.append], ROW, ROW),
    *calls([pt.dot, pt.inner, pt.outer, pt.vdot, pt.vecdot, pt.kron, pt.matmul, pt.linalg.outer], ROW, ROW),
    *calls([pt.trapezoid, pt.polyval, pt.cov, pt.corrcoef, pt.meshgrid, pt.broadcast_arrays], ROW, ROW),
    *calls([pt.linalg.cross, pt.nn.mse_loss, pt.nn.cross_entropy, pt.nn.layer_norm, pt.histogram], ROW, ROW),
    *calls(map(unpacked, [pt.concat, pt.stack, pt.vstack, pt.column_stack]), ROW, ROW),
    *calls([pt.tensordot, pt.nn.linear, pt.linalg.solve, pt.linalg.solve_triangular, pt.linalg.lstsq], MATRIX, MATRIX),
    *calls([pt.interp, pt.clip, pt.nn.layer_norm], ROW, ROW, ROW),
    *calls([pt.nn.linear], MATRIX, MATRIX, ROW),
    *calls([pt.nn.attention], MATRIX, MATRIX, MATRIX, MATRIX),
    *calls([pt.nn.conv2d], IMAGES, FILTERS, [0.1]),
    *calls([pt.linspace, pt.logspace, pt.arange], 0.1, 2.7),
    *calls(
        [
            lambda x, y: pt.einsum("i,i", x, y),
            lambda x, y: pt.vecdot(x, y, axis=0),
            lambda x, y: pt.linalg.cross(x, y, axis=0),
            lambda x, y: pt.where([True, False, True], x, y),
            lambda x, y: pt.diff(x, append=y),
            lambda x, y: pt.index_add(x, [0, 1, 1], y),
            lambda x, y: pt.average(x, weights=y),
            lambda x, y: pt.histogram(x, 2, weights=y),
            lambda x, y: pt.nn.cross_entropy(x, y, label_smoothing=0.1),
        ],
        ROW,
        ROW,
    ),
    *calls([lambda x, y: pt.pad(x, 1, constant_values=y)], ROW, 0.1),
]


@pytest.mark.parametrize(("function", "operands"), CALLS)
def test_one_float64_tensor_is_as_good_as_all(function, operands):
    def results(*given):
        result = function(*given)
        return [x.numpy() for x in (result if isinstance(result, tuple) else [result])]

    tensors = [T(x, dtype="float64") for x in operands]
    for i in range(min(len(operands), 3)):
        for actual, expected in zip(
            results(*operands[:i], tensors[i], *operands[i + 1 :]), results(*tensors), strict=True
        ):
            assert_array_equal(actual, expected, strict=True)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_times_are_subtracted_before_they_are_rounded(dtype):
    area = pt.trapezoid(pt.ones(3, dtype=dtype), [1.7e9, 1.7e9 + 30, 1.7e9 + 60])
    assert (area.item(), area.dtype) == (60, dtype)


def test_a_list_of_integers_does_not_wrap_beside_a_narrow_tensor():
    assert pt.dot(T([200, 100], dtype="uint8"), [2, 300]).item() == 30_400


def test_linspace_follows_its_bounds():
    assert pt.linspace(T(0.0, dtype="float64"), T(1.0, dtype="float64"), 11).tolist() == np.linspace(0, 1, 11).tolist()
    assert pt.linspace(T(0), T(1), 3).dtype is pt.float32
    assert pt.value_and_grad(lambda ends: pt.linspace(*ends, 5)[1])(T([1.0, 2.0]))[1].tolist() == [0.75, 0.25]


def test_python_types_name_numpy_dtypes():
    assert T(np.array([1e9 + 1])).astype(float).item() == T(1e9 + 1, dtype=float).item() == 1e9 + 1
    names = [pt.zeros(1, dtype=kind).dtype.name for kind in (bool, int, float, complex, str, bytes)]
    assert names == ["bool", "int64", "float64", "complex128", "string", "string"]
    assert [dtype == float for dtype in (pt.float32, pt.float64)] == [False, True]  # noqa: E721


def test_polynomials_of_narrow_integers():
    coefficients = T([200, 100, 255, 0], dtype="uint8")
    assert [pt.polyval(coefficients, x).item() for x in (2, -2, T(2, dtype="uint8"))] == [2510, -1710, 2510]
