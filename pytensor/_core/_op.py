"""Ops with their attributes set, ready to run."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

from .. import _bridge
from .._native import ffi, lib
from ._caches import op_cache
from ._dtypes import BY_CODE, as_dtype
from ._followed import as_float
from ._handles import SafeOpHandle, SafeTensorHandle
from ._state import default_state
from ._status import call


def _dims(shape: Sequence[int | None]) -> list[int]:
    return [-1 if dim is None else operator.index(dim) for dim in shape]


def _set_tensor(op: Any, name: bytes, value: Any) -> None:
    tensor = _bridge.unary(cached_op("Snapshot"), value)
    with SafeTensorHandle._made_by(lib.TFE_TensorHandleResolve, tensor._pointer) as host:
        call(lib.TFE_OpSetAttrTensor, op, name, host._pointer)


def _encoded(value: str | bytes) -> bytes:
    return value.encode() if isinstance(value, str) else bytes(memoryview(value))


def _set_strings(op: Any, name: bytes, values: list[bytes], count: int) -> None:
    lib.TFE_OpSetAttrStringList(op, name, [ffi.from_buffer(value) for value in values], list(map(len, values)), count)


def _set_shapes(op: Any, name: bytes, shapes: list[tuple[Any, int]], count: int) -> None:
    dims = [ffi.new("int64_t[]", each if rank > 0 else 0) for each, rank in shapes]
    call(lib.TFE_OpSetAttrShapeList, op, name, dims, [rank for _, rank in shapes], count)


# For each kind of attribute: what converts a value, what sets one, and what sets a list.
_KINDS: dict[int, tuple[Callable[[Any], Any], Callable[..., Any], Any]] = {
    lib.TF_ATTR_INT: (operator.index, lib.TFE_OpSetAttrInt, lib.TFE_OpSetAttrIntList),
    lib.TF_ATTR_FLOAT: (
        lambda value: as_float(value, "an attribute"),
        lib.PT_OpSetAttrDouble,
        lib.TFE_OpSetAttrFloatList,
    ),
    lib.TF_ATTR_BOOL: (bool, lib.TFE_OpSetAttrBool, lib.TFE_OpSetAttrBoolList),
    lib.TF_ATTR_TYPE: (lambda value: as_dtype(value).code, lib.TFE_OpSetAttrType, lib.TFE_OpSetAttrTypeList),
    lib.TF_ATTR_STRING: (
        _encoded,
        lambda op, name, text: lib.TFE_OpSetAttrString(op, name, text, len(text)),
        _set_strings,
    ),
    lib.TF_ATTR_SHAPE: (
        lambda shape: (ffi.NULL, -1) if shape is None else (_dims(shape), len(shape)),
        lambda op, name, shape: call(lib.TFE_OpSetAttrShape, op, name, *shape),
        _set_shapes,
    ),
    lib.TF_ATTR_TENSOR: (lambda value: value, _set_tensor, None),
}


def set_attr(op: Any, name: str, value: Any) -> None:
    """Sets an attribute of a ``TFE_Op*`` from a Python value."""
    is_list = ffi.new("unsigned char *")
    convert, set_one, set_list = _KINDS[call(lib.TFE_OpGetAttrType, op, name.encode(), is_list)]
    try:
        if is_list[0]:
            items = list(map(convert, value))
            set_list(op, name.encode(), items, len(items))
        else:
            set_one(op, name.encode(), convert(value))
    except (TypeError, OverflowError) as error:
        raise type(error)(f"attribute {name} cannot be {value!r}: {error}") from None


def attr_value(attr: Any) -> Any:
    """The Python value of a ``PT_Attr``. None for one that is not set, a shape of unknown rank, and a tensor."""
    if not attr.is_set or attr.type == lib.TF_ATTR_TENSOR or attr.count < 0:
        return None
    if attr.type == lib.TF_ATTR_STRING:
        return () if attr.is_list else ffi.unpack(attr.text, attr.count) if attr.count else b""
    if attr.type == lib.TF_ATTR_SHAPE:
        return tuple(None if attr.ints[i] < 0 else attr.ints[i] for i in range(attr.count))
    one, many = (attr.f, attr.floats) if attr.type == lib.TF_ATTR_FLOAT else (attr.i, attr.ints)
    convert = {lib.TF_ATTR_BOOL: bool, lib.TF_ATTR_TYPE: BY_CODE.__getitem__}.get(attr.type, type(one))
    return tuple(convert(many[i]) for i in range(attr.count)) if attr.is_list else convert(one)


class Op(_bridge.PreparedOp):
    """An op and its attributes.

    With ``view``, a result that needs no copy aliases the first operand. With ``in_place``, the op writes its result
    to that operand instead. ``adapt(op, *operands)`` takes over when the operands' dtypes do not suit the op as they
    are; without it, that is an error. ``update`` is the in-place form of an operator.
    """

    __slots__ = ("attrs", "in_place", "name", "view")

    def __init__(
        self,
        name: str,
        /,
        *,
        view: bool = False,
        in_place: bool = False,
        adapt: Callable[..., Any] | None = None,
        update: Op | None = None,
        **attrs: Any,
    ) -> None:
        self.name, self.view, self.in_place, self.attrs = name, view, in_place, attrs
        with SafeOpHandle._made_by(lib.TFE_NewOp, default_state.context._pointer, name.encode()) as builder:
            for attr, value in attrs.items():
                set_attr(builder._pointer, attr, value)
            self._prepare(builder._address, view, in_place, adapt, update)

    def __repr__(self) -> str:
        return f"Op({self.name!r}, {self.attrs})"


# For ops whose attributes vary from call to call. They must be hashable.
cached_op = op_cache(2048, typed=True)(Op)
