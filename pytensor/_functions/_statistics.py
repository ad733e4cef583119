"""Statistics that are built on the reductions and on sorting."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from .._core import _dtypes
from .._core._followed import as_float
from .._exchange import _conversion
from .._other_names import unknown_keyword
from .._typing import Axes, TensorLike
from . import _complex, _elementary
from ._out import written
from ._reductions import reduce

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["count_nonzero", "logsumexp", "median", "std", "var"]


def spread(x: TensorLike, axis: Axes, correction: float, keepdims: bool, root: bool) -> Tensor:
    x = _conversion.asarray(x)
    if x.dtype.kind != "complex":
        return reduce(
            "ReduceVariance", x, axis, keepdims, (("correction", as_float(correction, "correction")), ("root", root))
        )
    of_real, of_imag = (spread(part(x), axis, correction, keepdims, root) for part in (_complex.real, _complex.imag))
    return _elementary.hypot(of_real, of_imag) if root else of_real + of_imag


def _either(correction: float, ddof: float) -> float:
    if correction and ddof:
        raise ValueError("ddof is another name for correction: give only one")
    return correction or ddof


def var(
    x: TensorLike,
    /,
    axis: Axes = None,
    *,
    correction: float = 0.0,
    ddof: float = 0.0,
    keepdims: bool = False,
    out: Tensor | None = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The variance over ``axis``, whose divisor is the number of elements less ``correction``, or ``ddof``."""
    if misnamed:
        raise unknown_keyword("var", misnamed)
    result = spread(x, axis, _either(correction, ddof), keepdims, root=False)
    return result if out is None else written(result, out)


def std(
    x: TensorLike,
    /,
    axis: Axes = None,
    *,
    correction: float = 0.0,
    ddof: float = 0.0,
    keepdims: bool = False,
    out: Tensor | None = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The standard deviation over ``axis``: the square root of ``var``.

    >>> pt.std([1, 3]).item(), pt.std([1, 2, 3], correction=1).item()
    (1.0, 1.0)
    """
    if misnamed:
        raise unknown_keyword("std", misnamed)
    result = spread(x, axis, _either(correction, ddof), keepdims, root=True)
    return result if out is None else written(result, out)


def logsumexp(x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False, **misnamed: NoReturn) -> Tensor:
    """``log(sum(exp(x)))`` over ``axis``, without overflow."""
    return reduce("ReduceLogSumExp", x, axis, keepdims, (), None, misnamed)


def count_nonzero(x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False) -> Tensor:
    """How many elements over ``axis`` are not zero."""
    return reduce("ReduceSum", x, axis, keepdims, (("out_type", _dtypes.int64), ("T", _dtypes.bool)))


def median(
    x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False, out: Tensor | None = None, **misnamed: NoReturn
) -> Tensor:
    """The middle element over ``axis``, or the mean of the middle two. It is NaN if any element is."""
    return reduce("ReduceMedian", x, axis, keepdims, (), out, misnamed)
