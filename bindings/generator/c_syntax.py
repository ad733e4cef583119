"""How the parts of a record are spelled in C."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence

from ops.spec import DTYPES, UNKNOWN_SHAPE, Attr, Op

HEADER = "// Generated from the op records in capi/ops. Do not edit.\n"

_SCALAR_TYPES = {
    "string": "const char *",
    "int": "int64_t ",
    "float": "double ",
    "bool": "bool ",
    "type": "DType ",
    "tensor": "Tensor *",
    "func": "struct Function *",
}


def holds_ints(attr: Attr) -> bool:
    return attr.kind in ("int", "bool", "type") if attr.is_list else attr.kind == "shape"


def has_c_form(attr: Attr) -> bool:
    """Lists of floats, strings and shapes cannot be given from C code, which gets their defaults."""
    return holds_ints(attr) or attr.kind == "func" or not attr.is_list


def attr_type(attr: Attr) -> str:
    if attr.kind == "func" and attr.is_list:
        return "Functions "
    return "Ints " if holds_ints(attr) else _SCALAR_TYPES[attr.kind]


def parameters(op: Op) -> list[Attr]:
    """The attributes that ``op_<name>`` takes."""
    return [attr for attr in op.options if has_c_form(attr)]


def returns_tensor(op: Op) -> bool:
    return len(op.outputs) == 1 and op.outputs[0].count is None


def number(value: float) -> str:
    if math.isfinite(value):
        return repr(value)
    return "NAN" if math.isnan(value) else "INFINITY" if value > 0 else "-INFINITY"


def scalar(kind: str, value: object) -> str:
    if kind == "type":
        return DTYPES[str(value)][0]
    return number(value) if isinstance(value, float) else json.dumps(value)


def argument(attr: Attr, value: object) -> str:
    """A constant, as ``op_<name>`` takes it."""
    if not holds_ints(attr):
        return scalar(attr.kind, value)
    if value == UNKNOWN_SHAPE:
        return "(Ints){NULL, -1}"
    assert isinstance(value, Sequence)
    return f"INTS({', '.join(scalar(attr.kind, item) for item in value)})" if value else "(Ints){NULL, 0}"


def attr_value(attr: Attr, source: str) -> str:
    """Reads the Attr ``source`` as ``op_<name>`` would take it."""
    if holds_ints(attr):
        return f"(Ints){{{source}.ints, {source}.count}}"
    return f"{source}.{ {'string': 'text', 'float': 'f', 'tensor': 'tensor'}.get(attr.kind, 'i') }"
