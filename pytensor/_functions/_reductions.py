"""Reductions over one axis, several, or all."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn

from .._bridge import is_tensor
from .._core import _dtypes
from .._core._caches import op_cache
from .._core._dtypes import DType, as_dtype, floating_of
from .._core._execute import unary
from .._core._op import Op
from .._exchange import _conversion
from .._other_names import unknown_keyword
from .._typing import Axes, DTypeLike, TensorLike
from ._out import written
from ._promotion import converting
from ._shapes import as_ints

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["all", "any", "argmax", "argmin", "max", "mean", "min", "prod", "sum"]

Attrs = tuple[tuple[str, Any], ...]


def _converting(rule: Callable[[DType], DType]) -> Callable[[Op, Tensor], Tensor]:
    """An ``Op.adapt`` that converts the operand."""
    return lambda op, x: unary(converting(op, rule(x.dtype)), x)


_to_bool, _to_float = _converting(lambda _: _dtypes.bool), _converting(floating_of)
_ADAPTERS = {
    "ReduceAll": _to_bool,
    "ReduceAny": _to_bool,
    **dict.fromkeys(("ReduceMean", "ReduceMedian", "ReduceVariance", "ReduceLogSumExp"), _to_float),
}


@op_cache(1024)
def _reduction(name: str, axes: int | tuple[int, ...] | None, keepdims: bool, attrs: Attrs) -> Op:
    listed = () if axes is None else (axes,) if isinstance(axes, int) else axes
    return Op(name, adapt=_ADAPTERS.get(name), axes=listed, all_axes=axes is None, keep_dims=keepdims, **dict(attrs))


def reduce(
    name: str,
    x: TensorLike,
    axis: Axes,
    keepdims: bool,
    attrs: Attrs = (),
    out: Tensor | None = None,
    misnamed: Iterable[str] = (),
) -> Tensor:
    """Runs one of the ops that take their axes as attributes. ``misnamed`` has the caller's unknown keywords."""
    if misnamed:
        raise unknown_keyword(name.removeprefix("Reduce").lower(), misnamed)
    if axis is not None and type(axis) is not int:
        axis = as_ints(axis)
    result = unary(_reduction(name, axis, not not keepdims, attrs), x)  # noqa: SIM208 (calling bool is slower)
    return result if out is None else written(result, out)


def total_dtype(dtype: DType) -> DType:
    """The dtype of a sum or a product."""
    return _dtypes.uint64 if dtype.kind == "unsigned" else _dtypes.int64 if dtype.kind in ("signed", "bool") else dtype


@op_cache()
def _accumulating(own: DType, asked: DType | None = None) -> Attrs:
    """The attributes of a sum or a product. The op widens its operand by itself, and makes any other cast as told."""
    dtype = asked or total_dtype(own)
    widens = dtype is total_dtype(own) or (dtype is _dtypes.float32 and own.kind == "float" and own.itemsize == 2)
    return (("out_type", dtype),) if widens else (("out_type", dtype), ("T", dtype))


def sum(
    x: TensorLike,
    /,
    axis: Axes = None,
    *,
    dtype: DTypeLike = None,
    keepdims: bool = False,
    out: Tensor | None = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The sum over ``axis``, or over every axis. Bools and integers give 64-bit integers unless ``dtype`` is given.

    >>> pt.sum([[1, 2], [3, 4]], axis=0).tolist()
    [4, 6]
    """
    x = x if is_tensor(x) else _conversion.asarray(x)
    attrs = _accumulating(x.dtype) if dtype is None else _accumulating(x.dtype, as_dtype(dtype))
    return reduce("ReduceSum", x, axis, keepdims, attrs, out, misnamed)


def prod(
    x: TensorLike,
    /,
    axis: Axes = None,
    *,
    dtype: DTypeLike = None,
    keepdims: bool = False,
    out: Tensor | None = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The product over ``axis``, or over every axis, with the dtype that ``sum`` would give."""
    x = x if is_tensor(x) else _conversion.asarray(x)
    attrs = _accumulating(x.dtype) if dtype is None else _accumulating(x.dtype, as_dtype(dtype))
    return reduce("ReduceProd", x, axis, keepdims, attrs, out, misnamed)


def mean(
    x: TensorLike,
    /,
    axis: Axes = None,
    *,
    dtype: DTypeLike = None,
    keepdims: bool = False,
    out: Tensor | None = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The mean over ``axis``, or over every axis. Bools and integers become floats, and no elements give NaN.

    >>> pt.mean([[1, 2], [3, 4]], axis=1, keepdims=True).tolist()
    [[1.5], [3.5]]
    """
    attrs: Attrs = ()
    if dtype is not None:
        if not as_dtype(dtype).is_inexact:
            raise TypeError(f"mean: dtype must be floating or complex, not {as_dtype(dtype)}")
        x, attrs = x if is_tensor(x) else _conversion.astype(x, dtype, copy=False), (("T", as_dtype(dtype)),)
    return reduce("ReduceMean", x, axis, keepdims, attrs, out, misnamed)


def max(
    x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False, out: Tensor | None = None, **misnamed: NoReturn
) -> Tensor:
    """The largest element over ``axis``, or NaN if there is one. Ties share the gradient evenly.

    >>> pt.max([[1, 5], [3, 4]], axis=1).tolist()
    [5, 4]
    """
    return reduce("ReduceMax", x, axis, keepdims, (), out, misnamed)


def min(
    x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False, out: Tensor | None = None, **misnamed: NoReturn
) -> Tensor:
    """The smallest element over ``axis``, or NaN if there is one. Ties share the gradient evenly."""
    return reduce("ReduceMin", x, axis, keepdims, (), out, misnamed)


def all(
    x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False, out: Tensor | None = None, **misnamed: NoReturn
) -> Tensor:
    """Whether every element over ``axis`` is true, or not zero."""
    return reduce("ReduceAll", x, axis, keepdims, (), out, misnamed)


def any(
    x: TensorLike, /, axis: Axes = None, *, keepdims: bool = False, out: Tensor | None = None, **misnamed: NoReturn
) -> Tensor:
    """Whether some element over ``axis`` is true, or not zero."""
    return reduce("ReduceAny", x, axis, keepdims, (), out, misnamed)


def argmax(
    x: TensorLike,
    /,
    axis: int | None = None,
    *,
    keepdims: bool = False,
    out: Tensor | None = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The index of the first largest element, or the first NaN, along ``axis`` or in the flattened tensor.

    >>> pt.argmax([[1, 5], [4, 4]], axis=1).tolist()
    [1, 0]
    """
    return reduce("ReduceArgMax", x, axis, keepdims, (), out, misnamed)


def argmin(
    x: TensorLike,
    /,
    axis: int | None = None,
    *,
    keepdims: bool = False,
    out: Tensor | None = None,
    **misnamed: NoReturn,
) -> Tensor:
    """The index of the first smallest element, or the first NaN, along ``axis`` or in the flattened tensor."""
    return reduce("ReduceArgMin", x, axis, keepdims, (), out, misnamed)
