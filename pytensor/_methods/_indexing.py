"""NumPy's indexing syntax, to read and to assign."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

from .. import _bridge
from .._bridge import is_tensor
from .._core._execute import execute, execute_many
from .._core._op import Op
from .._exchange import _conversion
from .._functions import _creation, _gathering
from .._typing import TensorLike
from ..errors import InvalidArgumentError
from . import _keys

if TYPE_CHECKING:
    from .._tensor import Tensor

_INDEX, _MASK_GATHER = Op("BasicIndex", view=True), Op("MaskGather")
_UPDATE, _MASK_FILL = Op("BasicIndexUpdate", in_place=True), Op("MaskFill", in_place=True)
_PLAIN_KINDS = ("bool", "signed", "unsigned", "float", "complex")


@functools.cache
def _scatter_op(axis: int) -> Op:
    return Op("IndexScatter", in_place=True, axis=axis)


def _items(x: Tensor, key: Any) -> list[Any]:
    items = list(map(_keys.converted_item, key)) if isinstance(key, tuple) else [_keys.converted_item(key)]
    if len(items) == 2 and items[0] is Ellipsis and is_tensor(items[1]) and items[1].dtype.is_integer:
        items[:1] = [slice(None)] * (x.ndim - 1)  # so that the commonest key of its kind needs no ArrayKey
    return items


def _first_indexed_axis(items: list[Any]) -> int | None:
    """For a key of whole axes and then tensors of one integer dtype, which the ops take as it is: how many axes."""
    axis, dtype = 0, None
    for item in items:
        if is_tensor(item) and (dtype is None or item.dtype is dtype):
            dtype = item.dtype
        elif dtype is None and type(item) is slice and item.start is item.stop is item.step is None:
            axis += 1
        else:
            return None
    return axis if dtype is not None and dtype.is_integer else None


def _is_mask_of(x: Tensor, items: list[Any]) -> bool:
    """Whether items that are not all basic, nor all integer arrays, suit the ops that take one mask."""
    return len(items) == 1 and x.dtype.kind in _PLAIN_KINDS


def _read(self: Tensor, key: Any) -> Tensor:
    if type(key) is type(self) and key.dtype.is_integer:
        return execute(_gathering.gather_op(0), self, key)
    items = _items(self, key)
    if (axis := _first_indexed_axis(items)) is not None:
        return execute(_gathering.gather_op(axis), self, *items[axis:])
    if (spec := _bridge.index_spec(tuple(items))) is not None:
        result = execute(_INDEX, self, spec)
        result._by_integers = bool(items) and all(type(item) is int for item in items)
        return result
    if _is_mask_of(self, items):
        return execute(_MASK_GATHER, self, items[0])
    view, axis, arrays = _keys.ArrayKey(self, items).for_reading()
    return execute(_gathering.gather_op(axis), view, *arrays)


def _write(x: Tensor, key: Any, value: Any) -> None:
    if (spec := _bridge.index_spec(key)) is None:
        items = _items(x, key)
        spec = _bridge.index_spec(tuple(items))
    if spec is not None:
        execute_many(_UPDATE, 0, x, spec, value)
    elif (axis := _first_indexed_axis(items)) is not None:
        execute_many(_scatter_op(axis), 0, x, *items[axis:], value)
    elif _is_mask_of(x, items) and not getattr(value, "ndim", 0) and items[0].shape == x.shape:
        execute_many(_MASK_FILL, 0, x, items[0], value)
    else:
        parsed = _keys.ArrayKey(x, items)
        axis, arrays = parsed.for_writing()
        execute_many(_scatter_op(axis), 0, parsed.x, *arrays, value)


def _set_item(self: Tensor, key: Any, value: TensorLike, /) -> None:
    """Writes ``value``, converted as by ``asarray`` and broadcast, to the elements that ``self[key]`` selects."""
    value = _creation.operand_of(value, self.dtype)
    try:
        return _write(self, key, value)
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
