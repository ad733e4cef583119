"""Solvers and decompositions of the matrices in the last two dimensions, through LAPACK, and two ops on vectors."""

from .spec import COMPLEX, EVERY, FLOAT, HALF, NUMBER, CGradient, Op, bool_attr, int_attr, type_attr

T = type_attr("T", COMPLEX | {"float32", "float64"})
T_OR_FLOAT16 = type_attr("T", T.allowed | {"float16"})  # where TensorFlow has it
ADJOINT = bool_attr("adjoint", False)
COMPUTE_V = bool_attr("compute_v", True)
FULL_MATRICES = bool_attr("full_matrices", False)

NOT_FINITE = " A matrix with an infinity or a NaN gives NaNs."

OPS = [
    Op(
        "MatrixInverse",
        "input: T -> output: T",
        [ADJOINT, T_OR_FLOAT16],
        doc="The inverse of each matrix, or of its conjugate transpose. A singular matrix is an error.",
        rule="square_matrix_rule",
        kernel="solve_kernel",
        checks_values=EVERY,
        strided=True,
        holomorphic=False,
        gradient={"input": "inverse_gradient(grad, output, adjoint)"},
    ),
    Op(
        "MatrixSolve",
        "matrix: T, rhs: T -> output: T",
        [ADJOINT, T],
        doc="Solves `matrix @ output = rhs`, or the same with the conjugate transpose of `matrix`. The leading"
        " dimensions broadcast. A singular matrix is an error.",
        rule="solve_rule",
        kernel="solve_kernel",
        checks_values=EVERY,
        strided=True,
        holomorphic=False,
        gradient=CGradient("solve_gradient", saves=["matrix", "output"]),
    ),
    Op(
        "MatrixTriangularSolve",
        "matrix: T, rhs: T -> output: T",
        [bool_attr("lower", True), ADJOINT, T],
        doc="As MatrixSolve, reading only the lower or the upper triangle of `matrix`. A zero on the diagonal gives"
        " infinities or NaNs.",
        rule="solve_rule",
        kernel="triangular_solve_kernel",
        checks_values=EVERY,
        strided=True,
        holomorphic=False,
        gradient=CGradient("triangular_solve_gradient", saves=["matrix", "output"]),
    ),
    Op(
        "RepeatedSquare",
        "input: T, count: int64 -> output: T",
        [T],
        doc="Each matrix, squared as many times as its `count`, whose shape is that of a stack of 1 by 1 matrices.",
        rule="repeated_square_rule",
        kernel="repeated_square_kernel",
        checks_values=EVERY,
        holomorphic=False,
        gradient={"input": "repeated_square_gradient(grad, input, count)"},
    ),
    Op(
        "MatrixDeterminant",
        "input: T -> output: T",
        [T],
        doc="The determinant of each matrix.",
        rule="determinant_rule",
        kernel="determinant_kernel",
        strided=True,
        holomorphic=False,
        gradient={"input": "determinant_gradient(grad, input, output)"},
    ),
    Op(
        "LogMatrixDeterminant",
        "input: T -> sign: T, log_abs_determinant: T",
        [T],
        doc="The sign of each determinant, and the logarithm of its magnitude: 0 and -inf for a singular matrix.",
        rule="determinant_rule",
        kernel="determinant_kernel",
        strided=True,
        holomorphic=False,
        gradient={"input": "log_determinant_gradient(grad_sign, grad_log_abs_determinant, input, sign)"},
    ),
    Op(
        "Cholesky",
        "input: T -> output: T",
        [T],
        doc="The lower triangular `L` with `L @ adjoint(L) = input`, of which only the lower triangle is read. A"
        " matrix that is not positive definite is an error." + NOT_FINITE,
        rule="square_matrix_rule",
        kernel="cholesky_kernel",
        checks_values=EVERY,
        strided=True,
        holomorphic=False,
        gradient={"input": "cholesky_gradient(grad, output)"},
    ),
    Op(
        "Qr",
        "input: T -> q: T, r: T",
        [FULL_MATRICES, T_OR_FLOAT16],
        doc="Factors each matrix into orthonormal columns `q` and an upper triangular `r`. With `full_matrices`, `q`"
        " is square." + NOT_FINITE,
        rule="qr_rule",
        kernel="qr_kernel",
        strided=True,
        holomorphic=False,
        gradient={"input": "qr_gradient(grad_q, grad_r, q, r)"},
    ),
    Op(
        "QrTriangle",
        "input: T -> r: T",
        [int_attr("order", minimum=0), type_attr("T", FLOAT - HALF)],
        doc="The transpose of `q` times each matrix, where `q` is `Qr`'s for the first `order` columns, and is never"
        " formed. An infinity or a NaN in those columns gives NaNs.",
        rule="qr_triangle_rule",
        kernel="qr_triangle_kernel",
        strided=True,
        gradient={"input": "qr_triangle_gradient(grad, input, order)"},
    ),
    Op(
        "Svd",
        "input: T -> s: T, u: T, v: T",
        [bool_attr("compute_uv", True), FULL_MATRICES, T],
        doc="The singular values `s`, largest first, and vectors with `u @ diag(s) @ adjoint(v) = input`. With"
        " `full_matrices`, `u` and `v` are square; without `compute_uv`, they are empty." + NOT_FINITE,
        rule="svd_rule",
        kernel="svd_kernel",
        checks_values=EVERY,
        strided=True,
        holomorphic=False,
        gradient=CGradient("svd_gradient", saves=["input", "s", "u", "v"]),
    ),
    Op(
        "SelfAdjointEigV2",
        "input: T -> e: T, v: T",
        [COMPUTE_V, T],
        doc="The eigenvalues `e`, smallest first, of each self-adjoint matrix, and its eigenvectors as the columns of"
        " `v`, which is empty without `compute_v`. Only the lower triangle is read." + NOT_FINITE,
        rule="eigen_rule",
        kernel="self_adjoint_eigen_kernel",
        checks_values=EVERY,
        strided=True,
        holomorphic=False,
        gradient=CGradient("self_adjoint_eigen_gradient", saves=["input", "e", "v"]),
    ),
    Op(
        "Eig",
        "input: T -> e: Tout, v: Tout",
        [COMPUTE_V, T, type_attr("Tout", COMPLEX)],
        doc="The eigenvalues `e` of each square matrix, and its right eigenvectors, of length 1, as the columns of"
        " `v`, which is empty without `compute_v`. `Tout` has the precision of `T`." + NOT_FINITE,
        rule="eigen_rule",
        kernel="eigen_kernel",
        checks_values=EVERY,
        strided=True,
        holomorphic=False,
        gradient=CGradient("eigen_gradient", saves=["input", "e", "v"]),
    ),
    Op(
        "PseudoInverse",
        "input: T, rtol: float64 -> output: T",
        [T, bool_attr("negligible", False)],
        doc="The Moore-Penrose inverse of each matrix. Singular values up to `rtol` times the largest count as zero."
        " `rtol` broadcasts to the leading dimensions. If those values are `negligible`, the gradient needs no"
        " decomposition." + NOT_FINITE,
        compose="pseudo_inverse_compose",
        holomorphic=False,
        gradient={
            "input": "pseudo_inverse_gradient(grad, input, output) if negligible else "
            "pseudo_inverse_gradient(grad, input, output) + truncation_gradient(grad, input, rtol)"
        },
    ),
    Op(
        "CheckFinite",
        "input: T -> output: T",
        [type_attr("T", FLOAT - HALF)],
        doc="A copy of what a decomposition gave, or an error if that is not finite.",
        rule="same_shape_rule",
        kernel="check_finite_kernel",
        gradient={"input": "grad"},
    ),
    Op(
        "VectorLength",
        "input: T, axes: int64 -> output: T",
        [bool_attr("keep_dims", False), type_attr("T", FLOAT)],
        doc="The square root of the sum of squares along `axes`. Where it is zero, so is its gradient.",
        rule="axes_input_rule",
        kernel="vector_length_kernel",
        strided=True,
        gradient={
            "input": "DivNoNan(input, restore_axes(output, input.layout, axes))"
            " * restore_axes(grad, input.layout, axes)"
        },
    ),
    Op(
        "CrossProduct",
        "a: T, b: T -> product: T",
        [type_attr("T", NUMBER - HALF)],
        doc="The cross products of the vectors of three elements along the last axis. The other axes broadcast.",
        rule="cross_rule",
        kernel="cross_kernel",
        strided=True,
        gradient={"a": "CrossProduct(b, grad)", "b": "CrossProduct(grad, a)"},
    ),
]
