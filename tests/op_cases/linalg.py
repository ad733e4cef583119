import numpy as np

from .case import Case, Draw

BOTH = (False, True)
LARGE = (256, 256)


def adjoint(x):
    return x.mT.conj()


def regular(x):
    """Far from singular, but with its largest elements off the diagonal, so that rows are exchanged."""
    return x + 2 * x.shape[-1] * np.eye(x.shape[-1])[::-1]


def definite(x):
    return x @ adjoint(x) + x.shape[-1] * np.eye(x.shape[-1])


def graded(x):
    """With eigenvalues and singular values that are well apart."""
    return x / 4 + np.eye(*x.shape[-2:]) * 3 * np.arange(1, x.shape[-1] + 1)


def self_adjoint(x):
    return graded((x + adjoint(x)) / 2)


def without_phases(vectors):
    """Turns each column so that its largest element is positive."""
    largest = np.take_along_axis(vectors, abs(vectors).argmax(-2, keepdims=True), -2)
    return vectors * abs(largest) / largest


def by_real_part(values, vectors=None):
    order = values.real.argsort(-1)
    if vectors is None or np.size(vectors) == 0:
        return np.take_along_axis(values, order, -1), vectors
    return np.take_along_axis(values, order, -1), without_phases(np.take_along_axis(vectors, order[..., None, :], -1))


def svd_reference(x, full=False):
    u, s, vh = np.linalg.svd(x, full_matrices=full)
    return s, u, adjoint(vh)


def solve_case(op, attrs, prepare, then):
    return Case(
        op,
        [Draw((2, 1, 4, 4), then=then), Draw((3, 4, 2))],
        lambda a, b: np.linalg.solve(adjoint(prepare(a)) if attrs["adjoint"] else prepare(a), b),
        attrs,
        label="-".join(map(str, attrs.values())),
        slack=4,
        large=None if attrs["adjoint"] else [Draw(LARGE, then=then), Draw((256, 32))],
    )


def complex_output(vectors):
    return lambda dtype: {
        "compute_v": vectors,
        "Tout": "complex64" if dtype in ("float32", "complex64") else "complex128",
    }


def length_case(shape, axes, keep=False, large=None):
    return Case(
        "VectorLength",
        [Draw(shape), axes],
        lambda x, axes: np.sqrt((x * x).sum(tuple(axes), keepdims=keep)),
        {"keep_dims": keep},
        label=f"{shape}-{axes}",
        large=large and [Draw(large), axes],
    )


# Gradients that take their input to be self-adjoint, or a complex vector's phase to be of no account, cannot be
# checked along any direction. tests/linalg checks them.
CASES = [
    Case("CheckFinite", [Draw((3, 5))], lambda x: x, large=[Draw((1024, 64))]),
    Case(
        "RepeatedSquare",
        [Draw((3, 4, 4), -0.7, 0.7), np.int64([2, 0, 1]).reshape(3, 1, 1)],
        lambda x, count: np.stack(
            [np.linalg.matrix_power(each, 2 ** n.item()) for each, n in zip(x, count, strict=True)]
        ),
        slack=8,
    ),
    Case("MatrixInverse", [Draw((2, 5, 5), then=regular)], np.linalg.inv, slack=4, large=[Draw(LARGE, then=regular)]),
    Case(
        "MatrixInverse",
        [Draw((3, 3), then=regular)],
        lambda x: np.linalg.inv(adjoint(x)),
        {"adjoint": True},
        label="adjoint",
        slack=4,
    ),
    Case("MatrixInverse", [Draw((150, 150), then=regular)], np.linalg.inv, label="blocked", slack=40, gradient_order=0),
    *(solve_case("MatrixSolve", {"adjoint": flag}, np.asarray, regular) for flag in BOTH),
    *(
        solve_case("MatrixTriangularSolve", {"lower": lower, "adjoint": flag}, np.tril if lower else np.triu, graded)
        for lower in BOTH
        for flag in BOTH
    ),
    Case("MatrixDeterminant", [Draw((2, 3, 3), then=regular)], np.linalg.det, slack=4, large=[Draw((4096, 4, 4))]),
    Case("MatrixDeterminant", [Draw((2, 0, 0))], np.linalg.det, label="empty"),
    Case("LogMatrixDeterminant", [Draw((2, 3, 3), then=regular)], np.linalg.slogdet, slack=4, large=[Draw(LARGE)]),
    Case(
        "Cholesky",
        [Draw((2, 4, 4), then=definite)],
        np.linalg.cholesky,
        slack=8,
        gradient_order=0,
        large=[Draw(LARGE, then=definite)],
    ),
    Case("Qr", [Draw((2, 5, 3), then=graded)], np.linalg.qr, label="tall", slack=8, large=[Draw(LARGE)]),
    Case(
        "QrTriangle",
        [Draw((2, 6, 5), then=graded)],
        lambda x: np.linalg.qr(x).R[..., :3, :],
        {"order": 3},
        slack=8,
        large=[Draw(LARGE)],
    ),
    Case("Qr", [Draw((2, 3, 5), then=graded)], np.linalg.qr, label="wide", slack=8),
    Case(
        "Qr",
        [Draw((5, 3), then=graded)],
        lambda x: np.linalg.qr(x, "complete"),
        {"full_matrices": True},
        label="full",
        slack=8,
        gradient_order=0,
    ),
    *(
        Case(
            "Svd",
            [Draw(shape, then=graded)],
            svd_reference,
            dtypes=dtypes,
            label=f"{shape}",
            slack=100,
            canonical=lambda s, u, v: (s, without_phases(u), without_phases(v)),
            gradient_order=order,
            large=[Draw(LARGE)] if len(shape) == 2 and order else None,
        )
        for shape in [(3, 3), (2, 5, 3), (2, 3, 5)]
        for dtypes, order in [(("float32", "float64"), 2), (("complex64", "complex128"), 0)]
    ),
    Case(
        "Svd",
        [Draw((2, 5, 3), then=graded)],
        lambda x: (np.linalg.svdvals(x), np.zeros(0), np.zeros(0)),
        {"compute_uv": False},
        label="values",
        slack=4,
    ),
    Case(
        "SelfAdjointEigV2",
        [Draw((2, 4, 4), then=self_adjoint)],
        np.linalg.eigh,
        slack=100,
        canonical=by_real_part,
        gradient_order=0,
        large=[Draw(LARGE, then=self_adjoint)],
    ),
    Case(
        "SelfAdjointEigV2",
        [Draw((2, 4, 4))],
        lambda x: (np.linalg.eigvalsh(x), np.zeros(0)),
        {"compute_v": False},
        label="values",
        slack=8,
        gradient_order=0,
    ),
    Case(
        "Eig",
        [Draw((2, 4, 4), then=graded)],
        np.linalg.eig,
        complex_output(True),
        slack=100,
        canonical=by_real_part,
        gradient_order=0,
        large=[Draw((128, 128))],
    ),
    Case(
        "Eig",
        [Draw((2, 4, 4), then=graded)],
        lambda x: (np.linalg.eigvals(x), np.zeros(0)),
        complex_output(False),
        label="values",
        slack=8,
        canonical=by_real_part,
    ),
    *(
        Case(
            "PseudoInverse", [Draw(shape, then=graded), 1e-5], np.linalg.pinv, label=f"{shape}", slack=100, large=large
        )
        for shape, large in [((2, 5, 3), [Draw((256, 64)), 1e-5]), ((3, 5), None)]
    ),
    *(
        Case("PseudoInverse", [Draw(shape, then=graded), 0.7], np.linalg.pinv, label=f"{shape}-truncated", slack=100)
        for shape in [(2, 5, 4), (4, 5)]
    ),
    length_case((3, 5), [0]),
    length_case((2, 3, 37), [-1], keep=True, large=(32, 32, 1024)),
    length_case((2, 3, 37), [1, 2]),
    length_case((2, 3, 37), [0, 2]),
    Case("CrossProduct", [Draw((2, 1, 3)), Draw((4, 3))], np.cross, large=[Draw((100_000, 3))] * 2),
]
