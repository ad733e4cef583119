"""The typed ``pytensor.raw_ops``: one function for each op."""

from __future__ import annotations

import keyword
import math
import textwrap
from collections.abc import Sequence

from ops.spec import UNKNOWN_SHAPE, Attr, Op

from .registry import wrapped

_HEAD = '''# Generated from the op records in capi/ops. Do not edit.
"""Every op of the C library, under TensorFlow's names and with its keyword arguments. Dtypes are not promoted."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ._runtime import _user_ops
from ._runtime._raw import run_raw
from ._tensor import Tensor
from ._typing import DTypeLike, TensorLike

if not TYPE_CHECKING:
    __getattr__ = _user_ops.function_of

    def __dir__() -> list[str]:
        return [*__all__, *_user_ops.definitions()]
'''

_TYPES = {
    "string": "str | bytes",
    "int": "int",
    "float": "float",
    "bool": "bool",
    "type": "DTypeLike",
    "shape": "Sequence[int | None] | None",
    "tensor": "TensorLike",
}


def _name(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def _parameter(attr: Attr) -> str:
    annotation = f"Sequence[{_TYPES[attr.kind]}]" if attr.is_list else _TYPES[attr.kind]
    value = attr.default
    if value is None:
        return f"{_name(attr.name)}: {annotation}"
    if attr.kind == "shape" and value == UNKNOWN_SHAPE:
        default = "None"
    elif isinstance(value, float) and not math.isfinite(value):
        default = f'float("{value}")'
    else:
        default = repr(tuple(value) if isinstance(value, list) else value)
    return f"{_name(attr.name)}: {annotation} = {default}"


def _function(op: Op) -> str:
    parameters = [f"{_name(arg.name)}: {'Sequence[TensorLike]' if arg.count else 'TensorLike'}" for arg in op.inputs]
    parameters += [*map(_parameter, op.options), "name: str | None = None"]
    results = ["list[Tensor]" if arg.count else "Tensor" for arg in op.outputs]
    returned = "None" if not results else results[0] if len(results) == 1 else f"tuple[{', '.join(results)}]"

    inputs = "".join(f"{_name(arg.name)}, " for arg in op.inputs)
    takes, gives = (tuple((arg.type, arg.count) for arg in args) for args in (op.inputs, op.outputs))
    attrs = ", ".join(f'"{attr.name}": {_name(attr.name)}' for attr in op.options)
    doc = textwrap.fill(op.doc.replace("\\", "\\\\").replace('"', '\\"'), 100, subsequent_indent="    ")
    return (
        f"def {op.name}(*, {', '.join(parameters)}) -> {returned}:\n"
        f'    """{doc}"""\n'
        f'    result: {returned} = run_raw("{op.name}", {takes}, {gives}, ({inputs}), {{{attrs}}}, name)\n'
        "    return result\n"
    )


def generate(records: list[Op]) -> dict[str, str]:
    every: Sequence[Op] = wrapped(records)
    exported = f"__all__ = {[op.name for op in every]}\n"
    return {"raw_ops.py": "\n\n".join([_HEAD, exported, *map(_function, every)])}
