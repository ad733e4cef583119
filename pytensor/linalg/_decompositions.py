"""Decompositions and determinants. A matrix with an infinity or a NaN gives NaNs."""

from __future__ import annotations

from typing import Literal, NamedTuple

from .._core._dtypes import complex_of
from .._core._execute import execute_many, unary
from .._core._op import Op, cached_op
from .._functions._promotion import promoting
from .._tensor import Tensor
from .._typing import TensorLike
from ..errors import InvalidArgumentError
from ._operands import adjoint, at_least_float32, matrices, real_values

__all__ = [
    "EigResult",
    "QRResult",
    "SVDResult",
    "SlogdetResult",
    "cholesky",
    "det",
    "eig",
    "eigh",
    "eigvals",
    "eigvalsh",
    "qr",
    "slogdet",
    "svd",
    "svdvals",
]

_CHOLESKY, _DETERMINANT = (Op(name, adapt=promoting(at_least_float32)) for name in ("Cholesky", "MatrixDeterminant"))
_LOG_DETERMINANT = Op("LogMatrixDeterminant")
_QR = {"reduced": Op("Qr"), "complete": Op("Qr", full_matrices=True)}
_SVD, _FULL_SVD, _SINGULAR_VALUES = Op("Svd"), Op("Svd", full_matrices=True), Op("Svd", compute_uv=False)
_EIGH, _EIGVALSH = Op("SelfAdjointEigV2"), Op("SelfAdjointEigV2", compute_v=False)


class EigResult(NamedTuple):
    """Eigenvalues, and the eigenvectors as columns."""

    eigenvalues: Tensor
    eigenvectors: Tensor


class QRResult(NamedTuple):
    """The factors of ``Q @ R``."""

    Q: Tensor
    R: Tensor


class SlogdetResult(NamedTuple):
    """A determinant as ``sign * exp(logabsdet)``."""

    sign: Tensor
    logabsdet: Tensor


class SVDResult(NamedTuple):
    """The factors of ``U @ diag(S) @ Vh``."""

    U: Tensor
    S: Tensor
    Vh: Tensor


def cholesky(x: TensorLike, /, *, upper: bool = False) -> Tensor:
    """The lower triangular ``L`` with ``L @ conj(L.mT) == x``, or with ``upper`` the second of those factors.

    Only that triangle of ``x`` is read. Raises LinAlgError unless ``x`` is positive definite.
    """
    return unary(_CHOLESKY, matrices(x).mT).mT if upper else unary(_CHOLESKY, x)


def det(x: TensorLike, /) -> Tensor:
    """The determinant of each matrix."""
    return unary(_DETERMINANT, x)


def slogdet(x: TensorLike, /) -> SlogdetResult:
    """The sign of each determinant and the logarithm of its magnitude, which are 0 and -inf if it is zero."""
    sign, logarithm = execute_many(_LOG_DETERMINANT, 2, matrices(x))
    return SlogdetResult(sign, real_values(logarithm))


def qr(x: TensorLike, /, mode: Literal["reduced", "complete"] = "reduced") -> QRResult:
    """Orthonormal columns ``Q`` and an upper triangular ``R``. A complete ``Q`` is square."""
    if mode not in _QR:
        raise InvalidArgumentError(f"qr: mode must be 'reduced' or 'complete', not {mode!r}")
    return QRResult(*execute_many(_QR[mode], 2, matrices(x)))


def svd(x: TensorLike, /, full_matrices: bool = True) -> SVDResult:
    """The singular value decomposition, largest value first. With ``full_matrices``, ``U`` and ``Vh`` are square."""
    values, left, right = execute_many(_FULL_SVD if full_matrices else _SVD, 3, matrices(x))
    return SVDResult(left, real_values(values), adjoint(right))


def svdvals(x: TensorLike, /) -> Tensor:
    """The singular values, largest first."""
    return real_values(execute_many(_SINGULAR_VALUES, 3, matrices(x))[0])


def eigh(x: TensorLike, /) -> EigResult:
    """The eigenvalues, smallest first, and eigenvectors of self-adjoint matrices. Only the lower triangle is read."""
    values, vectors = execute_many(_EIGH, 2, matrices(x))
    return EigResult(real_values(values), vectors)


def eigvalsh(x: TensorLike, /) -> Tensor:
    """The eigenvalues that ``eigh`` gives."""
    return real_values(execute_many(_EIGVALSH, 2, matrices(x))[0])


def _eigen(x: Tensor, vectors: bool) -> list[Tensor]:
    return execute_many(cached_op("Eig", compute_v=vectors, Tout=complex_of(x.dtype)), 2, x)


def eig(x: TensorLike, /) -> EigResult:
    """The eigenvalues, in no order, and right eigenvectors of square matrices. Both are always complex."""
    return EigResult(*_eigen(matrices(x), True))


def eigvals(x: TensorLike, /) -> Tensor:
    """The eigenvalues that ``eig`` gives."""
    return _eigen(matrices(x), False)[0]
