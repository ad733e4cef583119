"""NumPy's indexing syntax, to read and to assign."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import _bridge
from .._bridge import is_tensor
from .._core._caches import op_cache
from .._core._dtypes import DType
from .._core._execute import execute, execute_many
from .._core._op import Op
from .._exchange import _casting, _conversion
from .._functions import _creation, _gathering
from .._functions._promotion import converting
from .._typing import TensorLike
from ..errors import InvalidArgumentError
from . import _keys

if TYPE_CHECKING:
    from .._tensor import Tensor

_INDEX, _MASK_GATHER = Op("BasicIndex", view=True), Op("MaskGather")
_UPDATE, _MASK_FILL = Op("BasicIndexUpdate", in_place=True), Op("MaskFill", in_place=True)
_PLAIN_KINDS = ("bool", "signed", "unsigned", "float", "complex")


@op_cache()
def _scatter_op(axis: int) -> Op:
    return Op("IndexScatter", in_place=True, axis=axis)


def _items(key: Any) -> list[Any]:
    return list(map(_keys.converted_item, key)) if isinstance(key, tuple) else [_keys.converted_item(key)]


def _is_whole(item: Any) -> bool:
    return type(item) is slice and item.start is item.stop is item.step is None


def _split_at_arrays(x: Tensor, items: list[Any]) -> tuple[int, list[Tensor]] | None:
    """For a key of whole axes and then tensors of one integer dtype, which the ops take as it is: both parts.

    The whole axes are slices, or one leading ellipsis, and are given as their number.
    """
    start, dtype = 0, None
    for item in items:
        if is_tensor(item) and (dtype is None or item.dtype is dtype):
            dtype = item.dtype
        elif dtype is None and (_is_whole(item) or (item is Ellipsis and not start)):
            start += 1
        else:
            return None
    if dtype is None or not dtype.is_integer:
        return None
    arrays = items[start:]
    return max(x.ndim - len(arrays), start - 1) if items[0] is Ellipsis else start, arrays


def _is_mask_of(x: Tensor, items: list[Any]) -> bool:
    """Whether items that are not all basic, nor all integer arrays, suit the ops that take one mask."""
    return len(items) == 1 and x.dtype.kind in _PLAIN_KINDS


def _read(self: Tensor, key: Any) -> Tensor:
    items = _items(key)
    if split := _split_at_arrays(self, items):
        return execute(_gathering.gather_op(split[0]), self, *split[1])
    if (spec := _bridge.index_spec(tuple(items))) is not None:
        result = execute(_INDEX, self, spec)
        result._by_integers = bool(items) and all(type(item) is int for item in items)
        return result
    if _is_mask_of(self, items):
        return execute(_MASK_GATHER, self, items[0])
    view, axis, arrays = _keys.ArrayKey(self, items).for_reading()
    return execute(_gathering.gather_op(axis), view, *arrays)


def _write(x: Tensor, dtype: DType, key: Any, value: Any) -> None:
    items = _items(key)
    if (spec := _bridge.index_spec(tuple(items))) is not None:
        execute_many(converting(_UPDATE, dtype), 0, x, spec, value)
    elif split := _split_at_arrays(x, items):
        execute_many(converting(_scatter_op(split[0]), dtype), 0, x, *split[1], value)
    elif _is_mask_of(x, items) and (mask := items[0]).shape == x.shape and (mask.ndim or not getattr(value, "ndim", 0)):
        if getattr(value, "ndim", 0):
            execute_many(converting(_scatter_op(0), dtype), 0, x, *_gathering.nonzero(mask), value)
        else:
            execute_many(converting(_MASK_FILL, dtype), 0, x, mask, value)
    else:
        parsed = _keys.ArrayKey(x, items)
        axis, arrays = parsed.for_writing()
        execute_many(converting(_scatter_op(axis), dtype), 0, parsed.x, *arrays, value)


def _set_item(self: Tensor, key: Any, value: TensorLike, /) -> None:
    """Writes ``value``, converted as by ``Tensor`` and broadcast, to the elements that ``self[key]`` selects."""
    dtype = self.dtype
    if not is_tensor(value) or dtype.kind not in _PLAIN_KINDS:
        value = _creation.operand_of(value, dtype)
    elif value.dtype is not dtype:
        _casting.check_converts(value, value.dtype, dtype)
    try:
        return _write(self, dtype, key, value)
    except InvalidArgumentError as error:
        # Beyond broadcasting, NumPy lets the value have spare leading dimensions of size one.
        if type(error) is not InvalidArgumentError or getattr(value, "shape", ())[:1] != (1,):
            raise
    return _set_item(self, key, value[0])


def fill(self: Tensor, value: TensorLike, /) -> None:
    """Sets every element, in place."""
    self[...] = value


def contains(self: Tensor, value: TensorLike, /) -> bool:
    """Whether any element equals ``value``."""
    return bool(_conversion.asarray(self == value).any())


_bridge.register(setitem=_UPDATE, get_item_otherwise=_read, set_item_otherwise=_set_item)
