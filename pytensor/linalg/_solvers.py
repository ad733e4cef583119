"""Linear systems, inverses and ranks."""

from __future__ import annotations

from typing import NamedTuple

from .._core import _dtypes
from .._core._execute import execute, unary
from .._core._op import Op, cached_op
from .._exchange._conversion import asarray
from .._functions import _reductions
from .._functions._creation import zeros
from .._functions._dtype_functions import finfo
from .._functions._joining import concat
from .._functions._promotion import promoted, promoting
from .._functions._range import scale_of
from .._tensor import Tensor
from .._typing import TensorLike
from ..errors import InvalidArgumentError
from ._decompositions import qr, svdvals
from ._norms import vector_norm
from ._operands import adjoint, at_least_float32, matrices

__all__ = ["LstsqResult", "inv", "lstsq", "matrix_rank", "pinv", "solve", "solve_triangular"]

_promote = promoting(at_least_float32)
_INVERSE, _SOLVE = Op("MatrixInverse", adapt=_promote), Op("MatrixSolve", adapt=_promote)
_SOLVE_LOWER, _SOLVE_UPPER = (Op("MatrixTriangularSolve", adapt=_promote, lower=lower) for lower in (True, False))
_CHECK_FINITE = Op("CheckFinite")


class LstsqResult(NamedTuple):
    """A least-squares solution, and what finding it showed."""

    solution: Tensor
    residuals: Tensor
    rank: Tensor
    singular_values: Tensor


def inv(x: TensorLike, /) -> Tensor:
    """The inverse of each matrix. Raises LinAlgError if one is singular."""
    return unary(_INVERSE, matrices(x))


def _solve(op: Op, matrix: TensorLike, sides: TensorLike) -> Tensor:
    if not isinstance(sides, Tensor):
        matrix, sides = promoted(matrix, sides, rule=at_least_float32)
    return execute(op, matrix, sides[:, None])[..., 0] if sides.ndim == 1 else execute(op, matrix, sides)


def solve(x1: TensorLike, x2: TensorLike, /) -> Tensor:
    """The ``x`` with ``x1 @ x == x2``, for one vector or a stack of matrices. Raises LinAlgError if it is singular."""
    return _solve(_SOLVE, x1, x2)


def solve_triangular(x1: TensorLike, x2: TensorLike, /, *, lower: bool = False) -> Tensor:
    """``solve``, reading only the upper or the lower triangle. A zero on the diagonal gives infinities or NaNs."""
    return _solve(_SOLVE_LOWER if lower else _SOLVE_UPPER, x1, x2)


def _tolerance(x: Tensor, rtol: TensorLike) -> float | Tensor:
    if rtol is None:
        return max(x.shape[-2:], default=0) * float(finfo(x.dtype).eps)
    return rtol if type(rtol) is float else asarray(rtol, dtype=_dtypes.float64)


def _rank(values: Tensor, rtol: float | Tensor) -> Tensor:
    return _reductions.sum(values > values[..., :1] * (rtol if isinstance(rtol, float) else rtol[..., None]), -1)


def matrix_rank(x: TensorLike, /, *, rtol: TensorLike = None) -> Tensor:
    """How many singular values exceed ``rtol`` times the largest. By default, that is ``max(M, N) * eps``.

    Raises LinAlgError if a matrix holds an infinity or a NaN.
    """
    x = matrices(x)
    values = svdvals(x / scale_of(x, (-2, -1)) if x.ndim > 1 else x)
    return _rank(unary(_CHECK_FINITE, values), _tolerance(x, rtol))


def pinv(x: TensorLike, /, *, rtol: TensorLike = None) -> Tensor:
    """The Moore-Penrose inverse, at the rank that ``matrix_rank`` finds."""
    x = matrices(x)
    return execute(cached_op("PseudoInverse", negligible=rtol is None), x, _tolerance(x, rtol))


def _triangular_system(a: Tensor, sides: Tensor) -> tuple[Tensor, Tensor]:
    """``R``, and the adjoint of ``Q`` times the sides, for matrices that are not wide."""
    if a.dtype.kind == "complex" or a.shape[:-2] != sides.shape[:-2]:
        q, r = qr(a)
        return r, adjoint(q) @ sides
    order = a.shape[-1]
    both = unary(cached_op("QrTriangle", order=order), concat([a, sides], -1))
    return both[..., :order], both[..., order:]


def lstsq(a: TensorLike, b: TensorLike, /, rcond: TensorLike = None) -> LstsqResult:
    """The shortest ``x`` that brings ``a @ x`` nearest to ``b``. ``rcond`` is ``matrix_rank``'s ``rtol``.

    The residuals are each column's sum of squares. They are empty unless every matrix is tall and of full rank.
    """
    a, b = promoted(a, b, rule=at_least_float32)
    sides = b[:, None] if b.ndim == 1 else b
    if a.ndim < 2 or a.shape[-2:-1] != sides.shape[-2:-1]:
        raise InvalidArgumentError(f"lstsq: a {a.shape} and b {b.shape} must have the same number of rows")
    (rows, columns), rtol = a.shape[-2:], _tolerance(a, rcond)
    r, projected = _triangular_system(a, sides) if rows >= columns else (a, sides)
    values = svdvals(r)
    rank = _rank(values, rtol)
    determined = rows >= columns and bool(_reductions.all(rank == columns))
    x = solve_triangular(r, projected) if determined else pinv(a, rtol=rcond) @ sides
    if determined and rows > columns:
        residuals = vector_norm(a @ x - sides, axis=-2) ** 2
    else:
        residuals = zeros(0, dtype=values.dtype, device=a.device)
    return LstsqResult(x[..., 0] if b.ndim == 1 else x, residuals, rank, values)
