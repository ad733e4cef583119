"""The matrix exponential, by scaling and squaring.

The approximants and their ranges are from Higham, "The scaling and squaring method for the matrix exponential
revisited" (2005). Scaling by the norms of powers is from Al-Mohy and Higham's sequel of 2009.
"""

from __future__ import annotations

import math
import sys

from .._core import _dtypes
from .._core._execute import execute
from .._core._op import Op
from .._exchange._conversion import astype
from .._functions._arithmetic import ceil, maximum
from .._functions._creation import eye
from .._functions._elementary import exp2, log2
from .._functions._logic import isfinite, where
from .._tensor import Tensor
from .._typing import TensorLike
from ._operands import matrices
from ._solvers import solve

__all__ = ["expm"]

_REPEATED_SQUARE = Op("RepeatedSquare")
# The degree of the Padé approximant, and the norm up to which it is exact to rounding.
_SINGLE, _DOUBLE = (7, 3.925), (13, 5.371)
_MATRIX_AXES = (-2, -1)


def _halvings(x: Tensor, reach: float) -> Tensor:
    """How often to halve each matrix. The norms of its powers may ask for far fewer halvings than its own would."""
    sizes = abs(x.detach()).astype(_dtypes.float64)
    largest = maximum(sizes.max(axis=_MATRIX_AXES, keepdims=True), 1)
    sizes = sizes / largest
    fourth = sizes.sum(axis=-2, keepdims=True) @ sizes @ sizes @ sizes
    growths = [
        log2(sums.max(axis=-1, keepdims=True) + sys.float_info.min) / power
        for power, sums in ((4, fourth), (5, fourth @ sizes))
    ]
    return maximum(ceil(maximum(*growths) + log2(largest / reach)), 0)


def _pade(x: Tensor, degree: int) -> Tensor:
    """The approximant of degree 7 or 13, from the even powers up to the sixth."""
    terms = [math.comb(degree, k) / math.perm(2 * degree, k) for k in range(degree + 1)]
    square = x @ x
    fourth = square @ square
    sixth = fourth @ square
    identity = eye(x.shape[-1], dtype=x.dtype, device=x.device)

    def in_squares(c: list[float]) -> Tensor:
        low = c[3] * sixth + c[2] * fourth + c[1] * square + c[0] * identity
        return low + sixth @ (c[6] * sixth + c[5] * fourth + c[4] * square) if len(c) > 4 else low

    even, odd = in_squares(terms[::2]), x @ in_squares(terms[1::2])
    return solve(even - odd, even + odd)


def expm(x: TensorLike, /) -> Tensor:
    """The exponential of each square matrix. It is all NaN for a matrix that is not finite."""
    x = matrices(x)
    if x.ndim < 2 or x.shape[-1] != x.shape[-2]:
        raise ValueError(f"x must be a square matrix or a stack of them, but has shape {x.shape}")
    if not x.size:
        return astype(x, x.dtype)
    degree, reach = _DOUBLE if x.dtype in (_dtypes.float64, _dtypes.complex128) else _SINGLE
    is_finite = isfinite(x).all(axis=_MATRIX_AXES, keepdims=True)
    x = where(is_finite, x, 0)
    halvings = _halvings(x, reach)
    root = _pade(x * exp2(-halvings).astype(x.dtype), degree)
    return where(is_finite, execute(_REPEATED_SQUARE, root, halvings.astype(_dtypes.int64)), math.nan)
