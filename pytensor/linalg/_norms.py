"""Norms of vectors and matrices."""

from __future__ import annotations

import math
from typing import Literal, NoReturn

from .._core._dtypes import floating_of, real_of
from .._core._execute import execute
from .._core._followed import as_float
from .._core._op import Op
from .._exchange._conversion import asarray
from .._functions import _reductions
from .._functions._logic import where
from .._functions._products import moved_last
from .._functions._range import widened
from .._functions._shapes import as_ints, expand_dims
from .._other_names import unknown_keyword
from .._tensor import Tensor
from .._typing import Axes, TensorLike
from ..errors import InvalidArgumentError
from ._decompositions import svdvals

__all__ = ["matrix_norm", "norm", "vector_norm"]

_LENGTH, _LENGTH_KEEPING_DIMS = Op("VectorLength"), Op("VectorLength", keep_dims=True)


def _largest(sizes: Tensor, axis: Axes, keepdims: bool) -> Tensor:
    """Of no sizes, it is zero."""
    return (_reductions.max if sizes.size else _reductions.sum)(sizes, axis, keepdims=keepdims)


def _power(x: Tensor, exponent: float) -> Tensor:
    """``x ** exponent``, with a slope of zero at zero."""
    is_zero = x == 0
    return where(is_zero, 0 if exponent > 0 else math.inf, where(is_zero, 1, x) ** exponent)


def _power_norm(sizes: Tensor, axis: Axes, keepdims: bool, order: float) -> Tensor:
    """In units of the size that counts most, no power overflows. Below an order of 1, none can."""
    if abs(order) < 1 or not sizes.size:
        return _power(_power(sizes, order).sum(axis, keepdims=keepdims), 1 / order)
    unit = _reductions.reduce("ReduceMax" if order > 0 else "ReduceMin", sizes.detach(), axis, keepdims=True)
    unit = where((unit > 0) & unit.isfinite(), unit, 1)
    total = _power(sizes / unit, order).sum(axis, keepdims=keepdims)
    return _power(total, 1 / order) * unit.reshape(total.shape)


def vector_norm(
    x: TensorLike, /, *, axis: Axes = None, keepdims: bool = False, ord: float = 2, **misnamed: NoReturn
) -> Tensor:
    """``sum(abs(x) ** ord) ** (1 / ord)`` over ``axis``, or over every axis.

    An ``ord`` of 0 counts the elements that are not zero; inf and -inf give the largest and the smallest magnitude.
    Where the norm is zero, so is its gradient.
    """
    if misnamed:
        raise unknown_keyword("vector_norm", misnamed)
    x = asarray(x)
    if x.dtype.kind != "float":
        x = abs(x.astype(floating_of(x.dtype), copy=False))
    if ord == 2:
        axes = tuple(range(x.ndim)) if axis is None else axis if type(axis) is int else as_ints(axis)
        return execute(_LENGTH_KEEPING_DIMS if keepdims else _LENGTH, x, axes)
    if isinstance(ord, str):
        raise InvalidArgumentError(f"vector_norm: ord must be a number, not {ord!r}")
    if ord == 0:
        return _reductions.sum(x != 0, axis, keepdims=keepdims).astype(x.dtype)
    if ord == 1:
        return _reductions.sum(abs(x), axis, keepdims=keepdims)
    if math.isinf(ord):
        return _largest(abs(x), axis, keepdims) if ord > 0 else _reductions.min(abs(x), axis, keepdims=keepdims)
    return _power_norm(abs(widened(x)), axis, keepdims, as_float(ord, "ord")).astype(x.dtype, copy=False)


def matrix_norm(x: TensorLike, /, *, keepdims: bool = False, ord: float | Literal["fro", "nuc"] = "fro") -> Tensor:
    """The norm of each matrix: Frobenius, nuclear, or the largest of some sizes (for a negative ``ord``, the smallest).

    Those are the columns' sums of magnitudes for 1, the rows' for inf, and the singular values for 2.
    """
    x = asarray(x)
    if x.ndim < 2:
        raise InvalidArgumentError(f"matrix_norm: x needs at least 2 dimensions, but has shape {x.shape}")
    if ord == "fro":
        return vector_norm(x, axis=(-2, -1), keepdims=keepdims)
    if ord in ("nuc", 2, -2):
        sizes = svdvals(x).astype(real_of(floating_of(x.dtype)), copy=False)
    elif ord in (1, -1, math.inf, -math.inf):
        sizes = vector_norm(x, axis=-2 if ord in (1, -1) else -1, ord=1)
    else:
        raise InvalidArgumentError(f"matrix_norm: ord must be 'fro', 'nuc', or plus or minus 1, 2 or inf, not {ord!r}")
    result = vector_norm(sizes, axis=-1, ord=1 if isinstance(ord, str) else math.copysign(math.inf, ord))
    return result[..., None, None] if keepdims else result


def norm(
    x: TensorLike,
    /,
    ord: float | Literal["fro", "nuc"] | None = None,
    axis: Axes = None,
    keepdims: bool = False,
    **misnamed: NoReturn,
) -> Tensor:
    """NumPy's ``norm``: ``vector_norm`` over one axis, ``matrix_norm`` over two, and by default the Euclidean norm."""
    if misnamed:
        raise unknown_keyword("norm", misnamed)
    if ord is None:
        return vector_norm(x, axis=axis, keepdims=keepdims)
    x = asarray(x)
    axes = tuple(range(x.ndim)) if axis is None else as_ints(axis)
    if len(axes) == 1 and not isinstance(ord, str):
        return vector_norm(x, axis=axes, keepdims=keepdims, ord=ord)
    if len(axes) != 2:
        raise InvalidArgumentError(f"norm: there is no norm of order {ord!r} over {len(axes)} axes")
    result = matrix_norm(moved_last(x, *axes), ord=ord)
    return expand_dims(result, axis=axes) if keepdims else result
