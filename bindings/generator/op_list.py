"""The serialized ``tensorflow.OpList`` that TF_GetAllOpList returns."""

from __future__ import annotations

import struct
import textwrap
from collections.abc import Iterable, Sequence

from ops.spec import DTYPES, EVERY, UNKNOWN_SHAPE, Arg, Attr, Op
from ops.tensorflow.graph_only import graph_only

from .c_syntax import HEADER
from .registry import with_aliases

# The field of an AttrValue, and of its list, that holds each kind.
_VALUE_FIELDS = {"string": 2, "int": 3, "float": 4, "bool": 5, "type": 6, "shape": 7}


def _varint(value: int) -> bytes:
    high, low = divmod(value % 2**64, 128)
    return bytes([low | 128]) + _varint(high) if high else bytes([low])


def _field(number: int, value: int | float | str | bytes | None) -> bytes:
    if value is None:
        return b""
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    if isinstance(value, float):
        return _varint(number << 3 | 5) + struct.pack("<f", value)
    data = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def _value(kind: str, value: object) -> bytes:
    if kind == "type":
        value = DTYPES[str(value)][1]
    elif kind == "shape":
        assert isinstance(value, Sequence)
        value = _field(3, True) if value == UNKNOWN_SHAPE else b"".join(_field(2, _field(1, dim)) for dim in value)
    assert isinstance(value, int | float | str | bytes)
    return _field(_VALUE_FIELDS[kind], float(value) if kind == "float" else value)


def _list(kind: str, values: Iterable[object]) -> bytes:
    return _field(1, b"".join(_value(kind, value) for value in values))


def _attr(attr: Attr) -> bytes:
    fields = [_field(1, attr.name), _field(2, f"list({attr.kind})" if attr.is_list else attr.kind)]
    if attr.is_list and isinstance(attr.default, Sequence):
        fields.append(_field(3, _list(attr.kind, attr.default)))
    elif attr.default is not None:
        fields.append(_field(3, _value(attr.kind, attr.default)))
    if attr.minimum is not None:
        fields += [_field(5, True), _field(6, attr.minimum)]
    if allowed := attr.choices if attr.allowed == EVERY else sorted(attr.allowed):
        fields.append(_field(7, _list(attr.kind, allowed)))
    return b"".join(fields)


def _arg(arg: Arg) -> bytes:
    name = _field(1, arg.name)
    if arg.type.startswith("Ref("):
        return _arg(Arg(arg.name, arg.type[4:-1], arg.count)) + _field(16, True)
    if arg.count == arg.type:
        return name + _field(6, arg.type)
    return name + (_field(3, DTYPES[arg.type][1]) if arg.type in DTYPES else _field(4, arg.type)) + _field(5, arg.count)


def _op(op: Op) -> bytes:
    fields = [
        _field(1, op.name),
        *(_field(2, _arg(arg)) for arg in op.inputs),
        *(_field(3, _arg(arg)) for arg in op.outputs),
        *(_field(4, _attr(attr)) for attr in op.attrs),
        _field(17, op.stateful or None),
    ]
    return b"".join(fields)


def generate(records: list[Op]) -> dict[str, str]:
    data = b"".join(_field(1, _op(op)) for op in [*with_aliases(records), *graph_only(with_aliases(records))])
    items = textwrap.fill(", ".join(map(str, data)), 120)
    return {"op_list.h": f"{HEADER}#pragma once\n\nstatic const unsigned char op_list[] = {{\n{items}\n}};\n"}
