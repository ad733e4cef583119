"""Matrix products, contractions and diagonals."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import TYPE_CHECKING, Any

from .._core._caches import op_cache
from .._core._execute import binary, execute, unary
from .._core._op import Op
from .._exchange import _conversion
from .._native import lib
from .._typing import DTypeLike, TensorLike
from ..errors import InvalidArgumentError
from . import _reductions
from ._mixed import are_mixed, mixing
from ._operators import MATMUL, MULTIPLY
from ._out import written
from ._promotion import as_tensors, promoted, promoting, to_common
from ._range import widened
from ._shapes import as_ints, moveaxis, normalized_axes, ravel

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "cross",
    "diagonal",
    "dot",
    "einsum",
    "inner",
    "kron",
    "matmul",
    "outer",
    "tensordot",
    "trace",
    "vdot",
    "vecdot",
]

_LABELS = ascii_uppercase + ascii_lowercase
_TRANSPOSE, _DIAGONAL, _RESHAPE = (Op(name, view=True) for name in ("Transpose", "Diagonal", "Reshape"))
_CONJUGATE, _DIAGONAL_SUM = Op("Conj"), Op("DiagonalSum")
_contract_promoting = mixing(to_common, "MixedContract")


def moved_last(x: Tensor, *axes: int) -> Tensor:
    """``x``, or a view of it, that ends with these axes."""
    rank = x.ndim
    last = normalized_axes(axes, rank)
    order = (*(axis for axis in range(rank) if axis not in last), *last)
    return x if order == tuple(range(rank)) else execute(_TRANSPOSE, x, order)


def conjugated(x: Tensor) -> Tensor:
    return unary(_CONJUGATE, x) if x.dtype.kind == "complex" else x


def matmul(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """``x1 @ x2``: products of the matrices in the last two dimensions. Either operand may be a vector.

    >>> pt.matmul([[1, 2], [3, 4]], [1, 1]).tolist()
    [3, 7]
    """
    result = binary(MATMUL, x1, x2)
    return result if out is None else written(result, out)


@op_cache(1024)
def _einsum_op(equation: str) -> Op:
    return Op("Contract", view="," not in equation, adapt=_contract_promoting, equation=equation)


def _term(labels: Sequence[Any]) -> str:
    if any(label is not ... and not 0 <= operator.index(label) < len(_LABELS) for label in labels):
        raise InvalidArgumentError(f"einsum: labels run from 0 to {len(_LABELS) - 1}, but a term has {labels}")
    return "".join("..." if label is ... else _LABELS[label] for label in labels)


def einsum(subscripts: Any, /, *operands: Any, optimize: object = True, out: Tensor | None = None) -> Tensor:
    """Einstein summation, as ``einsum("ij,jk->ik", a, b)`` or ``einsum(a, [0, 1], b, [1, 2], [0, 2])``.

    Without an output term, the result has the labels that occur once, in order. Operands are always contracted in
    pairs, in a greedy order: ``optimize`` is there for code written for NumPy. Rearranging one operand gives a view.

    >>> pt.einsum("ij,j->i", [[1, 2], [3, 4]], [1, 0]).tolist()
    [1, 3]
    """
    if not isinstance(subscripts, str):
        arguments = (subscripts, *operands)
        output = "->" + _term(arguments[-1]) if len(arguments) % 2 else ""
        subscripts, operands = ",".join(map(_term, arguments[1::2])) + output, arguments[:-1:2]
    result = execute(_einsum_op(subscripts), *operands)
    return result if out is None else written(result, out)


@op_cache(1024)
def _tensordot_op(
    left: tuple[int, ...], right: tuple[int, ...], left_axes: tuple[int, ...], right_axes: tuple[int, ...]
) -> Op:
    left_axes, right_axes = tuple(normalized_axes(left_axes, len(left))), tuple(normalized_axes(right_axes, len(right)))
    if [left[axis] for axis in left_axes] != [right[axis] for axis in right_axes]:
        raise InvalidArgumentError(f"tensordot: axes {left_axes} of {left} do not pair with {right_axes} of {right}")
    shared = dict(zip(right_axes, left_axes, strict=True))
    first, second = range(len(left)), [shared.get(axis, len(left) + axis) for axis in range(len(right))]
    output = [label for label in (*first, *second) if label not in left_axes]
    return _einsum_op(f"{_term(first)},{_term(second)}->{_term(output)}")


def tensordot(x1: TensorLike, x2: TensorLike, /, axes: int | Sequence[Any] = 2) -> Tensor:
    """Sums products over the last ``axes`` axes of ``x1`` and the first of ``x2``, or over two lists of axes."""
    x1, x2 = as_tensors(x1, x2)
    if isinstance(axes, Sequence):
        left, right = map(as_ints, axes)
    elif not 0 <= axes <= lib.PT_MAX_RANK:
        raise InvalidArgumentError(f"tensordot: a number of axes cannot be negative or exceed a rank, but is {axes}")
    else:
        left, right = tuple(range(-axes, 0)), tuple(range(axes))
    return execute(_tensordot_op(x1.shape, x2.shape, left, right), x1, x2)


def _vecdot_promoting(op: Op, x1: Any, x2: Any) -> Tensor:
    if are_mixed(x1, x2) and x1.shape[-1:] == x2.shape[-1:] != ():
        return einsum("...i,...i", x1, x2)
    return to_common(op, x1, x2)


_VECTOR_DOT = Op("VectorDot", adapt=_vecdot_promoting)


def vecdot(x1: TensorLike, x2: TensorLike, /, *, axis: int = -1, out: Tensor | None = None) -> Tensor:
    """The dot products of ``conj(x1)`` and ``x2`` along an axis. The other axes broadcast."""
    if axis != -1:
        x1, x2 = (moved_last(x, axis) for x in as_tensors(x1, x2))
    result = execute(_VECTOR_DOT, x1, x2)
    return result if out is None else written(result, out)


def dot(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """NumPy's ``dot``: sums products over the last axis of ``x1`` and the last but one (or only) axis of ``x2``."""
    if out is not None:
        return written(dot(x1, x2), out)
    left, right = as_tensors(x1, x2)
    right_rank = right.ndim
    if right_rank == 0 or left.ndim == 0:
        return execute(MULTIPLY, x1, x2)
    return binary(MATMUL, left, right) if right_rank <= 2 else tensordot(left, right, (-1, -2))


def outer(x1: TensorLike, x2: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The matrix of products of each element of ``x1`` with each of ``x2``, both flattened."""
    left, right = as_tensors(x1, x2)
    result = execute(_RESHAPE, left, (-1, 1)) * execute(_RESHAPE, right, (-1,))
    return result if out is None else written(result, out)


def inner(x1: TensorLike, x2: TensorLike, /) -> Tensor:
    """Sums products over the last axis of each, for every pair of positions on their other axes."""
    left, right = as_tensors(x1, x2)
    return tensordot(left, right, (-1, -1)) if left.ndim and right.ndim else dot(x1, x2)


def vdot(x1: TensorLike, x2: TensorLike, /) -> Tensor:
    """``vecdot`` of the two, flattened."""
    return vecdot(*map(ravel, as_tensors(x1, x2)))


def kron(x1: TensorLike, x2: TensorLike, /) -> Tensor:
    """The Kronecker product: ``x2`` times each element of ``x1``, as blocks that stand where those elements do."""
    left, right = promoted(x1, x2)
    shape: tuple[int, ...] = ()
    outer_shape = inner_shape = shape
    for m, n in itertools.zip_longest(left.shape[::-1], right.shape[::-1], fillvalue=1):
        outer_shape, inner_shape, shape = (m, 1, *outer_shape), (1, n, *inner_shape), (m * n, *shape)
    return execute(_RESHAPE, execute(_RESHAPE, left, outer_shape) * execute(_RESHAPE, right, inner_shape), shape)


def _cross_floats(x1: Tensor, x2: Tensor) -> Tensor:
    return execute(_CROSS, widened(x1), widened(x2)).astype(x1.dtype, copy=False)


_CROSS = Op("CrossProduct", adapt=promoting(float=_cross_floats))


def cross(x1: TensorLike, x2: TensorLike, /, *, axis: int = -1) -> Tensor:
    """The cross products of the vectors of three elements along an axis. The other axes broadcast."""
    if axis == -1:
        return execute(_CROSS, x1, x2)
    x1, x2 = as_tensors(x1, x2)
    return moveaxis(execute(_CROSS, moveaxis(x1, axis, -1), moveaxis(x2, axis, -1)), -1, axis)


def _as_matrices(x: TensorLike, rows: int, columns: int) -> Tensor:
    tensor = _conversion.asarray(x)
    in_place = (rows == -2 and columns == -1) or (rows == 0 and columns == 1 and tensor.ndim == 2)
    return tensor if in_place else moved_last(tensor, rows, columns)


def diagonal(x: TensorLike, /, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Tensor:
    """A view of a diagonal of two axes, which becomes the last axis. A positive ``offset`` is above the main one."""
    return execute(_DIAGONAL, _as_matrices(x, axis1, axis2), operator.index(offset))


def trace(
    x: TensorLike,
    /,
    offset: int = 0,
    axis1: int = 0,
    axis2: int = 1,
    dtype: DTypeLike = None,
    out: Tensor | None = None,
) -> Tensor:
    """The sum of a diagonal, with the dtype that ``sum`` would give."""
    if out is not None:
        return written(trace(x, offset, axis1, axis2, dtype), out)
    x = _as_matrices(x, axis1, axis2)
    if dtype is None and x.dtype.is_inexact:
        return execute(_DIAGONAL_SUM, x, operator.index(offset))
    return _reductions.sum(diagonal(x, offset, -2, -1), -1, dtype=dtype)
