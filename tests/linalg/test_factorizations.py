"""The factorizations, at sizes that reach each level of their blocking."""

import numpy as np
import pytest

import pytensor as pt
from pytensor import linalg, raw_ops

pytestmark = pytest.mark.parametrize("dtype", ["float32", "float64"])
ORDERS = [1, 7, 8, 16, 17, 40, 128, 421]


def drawn(*shape, dtype):
    real, imaginary = np.random.default_rng(shape).normal(size=(2, *shape))
    return (real + 1j * imaginary if np.dtype(dtype).kind == "c" else real).astype(dtype)


def assert_product(left, right, expected):
    """That the product is right to within rounding, beside the lengths of the rows and columns."""
    left, right = np.asarray(left), np.asarray(right)
    scale = np.linalg.norm(left, axis=-1).max() * np.linalg.norm(right, axis=-2).max()
    tolerance = 20 * np.finfo(left.dtype).eps * scale
    np.testing.assert_allclose(left.astype(complex) @ right, expected, rtol=0, atol=tolerance)


@pytest.mark.parametrize("kind", [np.float32, np.complex64])
@pytest.mark.parametrize("n", ORDERS)
def test_systems(n, kind, dtype):
    dtype = np.result_type(kind, dtype)
    a = drawn(n, n, dtype=dtype)
    assert_product(a, linalg.inv(a), np.eye(n))
    for b in drawn(n, 1, dtype=dtype), drawn(n, 270, dtype=dtype):
        assert_product(a, linalg.solve(a, b), b)
        assert_product(a.T.conj(), raw_ops.MatrixSolve(matrix=a, rhs=b, adjoint=True), b)
    np.testing.assert_allclose([x.item() for x in linalg.slogdet(a)], np.linalg.slogdet(a), rtol=1e-3)
    a[:, n // 2] = 0
    assert linalg.det(a) == 0
    with pytest.raises(linalg.LinAlgError, match="singular"):
        linalg.inv(a)


@pytest.mark.parametrize("kind", [np.float32, np.complex64])
@pytest.mark.parametrize("n", ORDERS)
def test_triangles(n, kind, dtype):
    dtype = np.result_type(kind, dtype)
    a, b = drawn(n, n, dtype=dtype), drawn(n, 19, dtype=dtype)
    a = a @ a.T.conj() + np.eye(n, dtype=dtype)
    unread = np.triu(np.full_like(a, np.nan), 1)
    root = linalg.cholesky(a + unread).numpy()
    assert not np.triu(root, 1).any()
    assert_product(root, root.T.conj(), a)
    for lower, triangle, given in (True, root, root + unread), (False, root.T, (root + unread).T):
        for adjoint in False, True:
            x = raw_ops.MatrixTriangularSolve(matrix=given, rhs=b, lower=lower, adjoint=adjoint)
            assert_product(triangle.T.conj() if adjoint else triangle, x, b)
    a[-1, -1] = 0
    with pytest.raises(linalg.LinAlgError, match="positive definite"):
        linalg.cholesky(a)


@pytest.mark.parametrize("mode", ["reduced", "complete"])
@pytest.mark.parametrize("shape", [(1, 5), (5, 1), (16, 16), (17, 40), (300, 50), (130, 128), (200, 260)], ids=str)
def test_qr_has_lapacks_signs(shape, mode, dtype):
    a = drawn(*shape, dtype=dtype)
    q, r = linalg.qr(a, mode=mode)
    assert_product(q, r, a)
    assert_product(q.T, q, np.eye(q.shape[1]))
    np.testing.assert_allclose(r, np.linalg.qr(a, mode=mode).R, rtol=0, atol=1e4 * np.finfo(dtype).eps)
    assert not np.tril(r, -1).any()


def test_qr_of_extreme_and_dependent_columns(dtype):
    a, info = drawn(40, 40, dtype=dtype), np.finfo(dtype)
    for scale in 2.0 ** (info.maxexp - 8), 2.0 ** (info.minexp + 20):
        np.testing.assert_allclose(linalg.qr(a * scale).R / scale, linalg.qr(a).R, rtol=0, atol=1e3 * info.eps)
    for a in np.ones((50, 40), dtype), np.zeros((50, 40), dtype), np.eye(50, 40, dtype=dtype):
        q, r = linalg.qr(a)
        assert_product(q, r, a)
        assert_product(q.T, q, np.eye(40))


@pytest.mark.parametrize("shape", [(90, 40), (2, 40, 90)], ids=str)
def test_svd_of_long_matrices(shape, dtype):
    a = drawn(*shape, dtype=dtype)
    u, s, vh = linalg.svd(a, full_matrices=False)
    for values in s, linalg.svdvals(a):
        np.testing.assert_allclose(values, np.linalg.svdvals(a), rtol=100 * np.finfo(dtype).eps)
    assert_product(u * s[..., None, :], vh, a)
    a[..., 0, 0] = np.nan
    assert all(x.isnan().all() for x in linalg.svd(a, full_matrices=False))


def test_the_inverse_of_an_identity_has_no_negative_zeros(dtype):
    assert not pt.signbit(linalg.inv(pt.eye(40, dtype=dtype))).any()


def test_bits_do_not_depend_on_threads(dtype):
    a, threads, results = drawn(400, 400, dtype=dtype), pt.get_num_threads(), []
    definite = a @ a.T + np.eye(400, dtype=dtype)
    try:
        for count in 1, 3:
            pt.set_num_threads(count)
            results.append(pt.stack([linalg.inv(a), linalg.cholesky(definite), *linalg.qr(a)]))
    finally:
        pt.set_num_threads(threads)
    assert (results[0] == results[1]).all()


@pytest.mark.parametrize("n", ORDERS)
def test_least_squares(n, dtype):
    a, b = drawn(2, 2 * n + 3, n, dtype=dtype), drawn(2, 2 * n + 3, 3, dtype=dtype)
    b[0, 0, 1] = np.nan  # which spoils only its own column
    x, _, rank, _ = linalg.lstsq(a, b)
    assert rank.tolist() == [n, n]
    np.testing.assert_allclose(x, np.linalg.pinv(a.astype(float)) @ b, 0, 100 * np.finfo(dtype).eps)


def test_the_gradient_of_an_exact_fit(dtype):
    a = pt.asarray(drawn(9, 3, dtype=dtype))
    slopes = pt.grad(lambda b: linalg.lstsq(a, b)[0].sum())(a[:, 0])
    np.testing.assert_allclose(slopes, np.linalg.pinv(a.numpy()).sum(0), 0, 20 * np.finfo(dtype).eps)
