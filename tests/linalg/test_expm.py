import math

import numpy as np
import pytest

import pytensor as pt
from pytensor.linalg import expm

TURN = np.array([[0.0, -1], [1, 0]])


@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 1e-4), ("float64", 1e-13), ("complex128", 1e-13)])
def test_each_matrix_of_a_stack_is_scaled_for_itself(dtype, tolerance):
    angles = np.array([0, 1e-3, 2, 100])[:, None, None]
    result = expm((angles * TURN).astype(dtype))
    assert result.dtype.name == dtype
    np.testing.assert_allclose(result.numpy(), np.cos(angles) * np.eye(2) + np.sin(angles) * TURN, atol=tolerance)


def test_a_large_entry_off_the_diagonal_costs_no_digits():
    expected = [[math.e, 1e8 * math.sinh(1)], [0, 1 / math.e]]
    np.testing.assert_allclose(expm(np.array([[1, 1e8], [0, -1]])).numpy(), expected, rtol=1e-14)


def test_extreme_matrices_leave_the_others_alone():
    result = expm(np.array([math.nan, math.inf, -1e308, 1]).reshape(4, 1, 1))
    np.testing.assert_allclose(result.numpy().ravel(), [math.nan, math.nan, 0, math.e], rtol=1e-15)


def test_shapes():
    assert expm(pt.zeros((3, 0, 0))).shape == (3, 0, 0)
    assert expm([[0, 1], [0, 0]]).tolist() == [[1, 1], [0, 1]]
    for shape in [(), (2,), (2, 3)]:
        with pytest.raises(ValueError, match="x must be a square matrix"):
            expm(pt.zeros(shape))


def test_one_recording_serves_every_norm():
    @pt.function
    def step(x):
        return pt.value_and_grad(lambda x: expm(x)[0, 0])(x)

    step.__wrapped__(pt.asarray(TURN))  # a first call may fill caches, and then costs one more recording
    for angle in (0.1, 0.2, 40, 7):
        value, gradient = step(pt.asarray(angle * TURN))
        assert value.item() == pytest.approx(math.cos(angle))
        assert (gradient.numpy() * TURN).sum() == pytest.approx(-math.sin(angle))
    assert "its body ran in 2" in step.explain()


def test_transforms():
    angles = np.array([0.1, 40])
    x = pt.asarray(angles[:, None, None] * TURN)
    np.testing.assert_allclose(pt.vmap(expm)(x).numpy(), expm(x).numpy(), atol=1e-14)
    curvatures = pt.hessian(lambda angles: expm(angles[:, None, None] * TURN)[:, 0, 0].sum())(pt.asarray(angles))
    np.testing.assert_allclose(curvatures.numpy(), np.diag(-np.cos(angles)), atol=1e-12)
