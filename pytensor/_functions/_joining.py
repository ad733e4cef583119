"""Joining tensors, and cutting them into views."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from .._bridge import is_tensor
from .._core._caches import op_cache
from .._core._execute import execute, execute_many
from .._core._op import Op, cached_op
from .._exchange import _conversion
from .._native import lib
from .._other_names import unknown_keyword
from .._typing import TensorLike
from ..errors import InvalidArgumentError
from ._out import written
from ._promotion import in_common, promoted, to_common
from ._shapes import as_ints, normalized_axis, reshape, with_rank

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "append",
    "array_split",
    "column_stack",
    "concat",
    "concatenate",
    "dstack",
    "hstack",
    "split",
    "stack",
    "unstack",
    "vstack",
]


def _concat_promoted(op: Op, *operands: Any) -> Tensor:
    op, tensors = in_common(op, operands[:-1])
    return execute(op, *tensors, operands[-1])


_CONCAT = Op("ConcatV2", adapt=_concat_promoted)


@op_cache()
def _pack(axis: int) -> Op:
    return Op("Pack", adapt=to_common, axis=axis)


def _operands(arrays: Iterable[TensorLike], name: str) -> Sequence[Any]:
    """The arrays, of which the first is a tensor, so that it decides the dtype of any literals among the others."""
    arrays = arrays if type(arrays) is list or type(arrays) is tuple else list(arrays)
    if not arrays:
        raise ValueError(f"{name} needs at least one tensor")
    return arrays if is_tensor(arrays[0]) else promoted(*arrays)


def concat(
    arrays: Iterable[TensorLike], /, axis: int | None = 0, out: Tensor | None = None, **misnamed: NoReturn
) -> Tensor:
    """Joins tensors along an axis that they have. With ``axis=None``, they are flattened first.

    >>> pt.concat([[1, 2], [3]]).tolist()
    [1, 2, 3]
    """
    if misnamed:
        raise unknown_keyword("concat", misnamed)
    if out is not None:
        return written(concat(arrays, axis), out)
    tensors = _operands(arrays, "concat")
    if axis is None:
        tensors, axis = [reshape(x, -1) for x in promoted(*tensors)], 0
    if len(tensors) == 1:
        normalized_axis(axis, tensors[0].ndim)
        return _conversion.asarray(tensors[0], copy=True)
    if not tensors[0].ndim:
        raise InvalidArgumentError("cannot concatenate scalars: stack them")
    return execute(_CONCAT, *tensors, operator.index(axis))


concatenate = concat


def stack(arrays: Iterable[TensorLike], /, axis: int = 0, out: Tensor | None = None, **misnamed: NoReturn) -> Tensor:
    """Joins tensors of one shape along a new axis.

    >>> pt.stack([[1, 2], [3, 4]], axis=1).tolist()
    [[1, 3], [2, 4]]
    """
    if misnamed:
        raise unknown_keyword("stack", misnamed)
    result = execute(_pack(operator.index(axis)), *_operands(arrays, "stack"))
    return result if out is None else written(result, out)


def _of_rank(arrays: Iterable[TensorLike], rank: int, name: str) -> list[Tensor]:
    tensors = promoted(*_operands(arrays, name))
    return [x if x.ndim >= rank else with_rank(x, rank) for x in tensors]


def vstack(arrays: Iterable[TensorLike], /) -> Tensor:
    """Joins tensors along their first axis. A vector counts as one row."""
    return concat(_of_rank(arrays, 2, "vstack"))


def hstack(arrays: Iterable[TensorLike], /) -> Tensor:
    """Joins tensors along their second axis, or vectors along their only one."""
    tensors = _of_rank(arrays, 1, "hstack")
    return concat(tensors, axis=min(tensors[0].ndim - 1, 1))


def column_stack(arrays: Iterable[TensorLike], /) -> Tensor:
    """Joins tensors along their second axis. A vector counts as one column."""
    return concat([x[:, None] if x.ndim == 1 else x for x in _of_rank(arrays, 1, "column_stack")], axis=1)


def dstack(arrays: Iterable[TensorLike], /) -> Tensor:
    """Joins tensors along their third axis. A matrix counts as one plane, and a vector as a plane of one row."""
    return concat([x[..., None] if x.ndim == 2 else x for x in _of_rank(arrays, 2, "dstack")], axis=2)


def append(x: TensorLike, /, values: TensorLike, axis: int | None = None) -> Tensor:
    """A copy with ``values`` joined on along ``axis``. Without an axis, both are flattened first."""
    return concat((x, values), axis)


def unstack(x: TensorLike, /, *, axis: int = 0) -> tuple[Tensor, ...]:
    """Views of the slices along ``axis``, each without that axis."""
    x = _conversion.asarray(x)
    axis = normalized_axis(axis, x.ndim)
    count = x.shape[axis]
    if count > lib.PT_MAX_LIST_LENGTH:
        raise ValueError(f"unstack: {count} slices are more than the {lib.PT_MAX_LIST_LENGTH} that one op can give")
    return tuple(execute_many(cached_op("Unpack", view=True, num=count, axis=axis), count, x))


def _split(x: Tensor, cuts: Any, axis: int, *, evenly: bool) -> list[Tensor]:
    axis = normalized_axis(axis, x.ndim)
    length = x.shape[axis]
    if isinstance(cuts, Sequence) or getattr(cuts, "ndim", 0) > 0:
        parts = [slice(start, stop) for start, stop in itertools.pairwise((None, *as_ints(cuts), None))]
        sizes = tuple(len(range(length)[part]) for part in parts)
        if sum(sizes) > length:  # cuts that go backwards make parts that overlap
            return [x[(slice(None),) * axis + (part,)] for part in parts]
    else:
        count = operator.index(cuts)
        if not 1 <= count <= lib.PT_MAX_LIST_LENGTH or (evenly and length % count):
            raise ValueError(f"cannot split axis {axis} of {list(x.shape)} into {count} equal parts")
        size, longer = divmod(length, count)
        sizes = (size + 1,) * longer + (size,) * (count - longer)
    return execute_many(cached_op("SplitV", view=True, num_split=len(sizes)), len(sizes), x, sizes, axis)


def split(
    x: TensorLike, /, indices_or_sections: int | Sequence[int], axis: int = 0, **misnamed: NoReturn
) -> list[Tensor]:
    """Views of so many equal parts along ``axis``, or of the parts between cuts at the given indices.

    >>> [part.tolist() for part in pt.split(pt.arange(5), [2])]
    [[0, 1], [2, 3, 4]]
    """
    if misnamed:
        raise unknown_keyword("split", misnamed)
    return _split(_conversion.asarray(x), indices_or_sections, axis, evenly=True)


def array_split(x: TensorLike, /, indices_or_sections: int | Sequence[int], axis: int = 0) -> list[Tensor]:
    """``split``, making the first parts one longer if they cannot all be equal."""
    return _split(_conversion.asarray(x), indices_or_sections, axis, evenly=False)
