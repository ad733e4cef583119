"""The op table, and the headers that rules and kernels include."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ops.spec import DTYPES, UNKNOWN_SHAPE, Arg, Attr, CGradient, Op

from . import c_functions, c_syntax
from .registry import with_aliases

_OPS_HEADERS = ["op_functions.h", "runtime/dispatch/dispatch.h", "runtime/history/backward.h"]


def _array(element_type: str, items: Iterable[str]) -> str:
    text = ", ".join(items)
    return f"(const {element_type}[]){{{text}}}" if text else "NULL"


def _enum(prefix: str, names: Iterable[str], tag: str) -> str:
    members = "".join(f"  {prefix}_{name},\n" for name in names)
    return f"typedef enum {{\n{members}  {prefix}_COUNT\n}} {tag};\n"


def _dtype_set(names: Iterable[str]) -> str:
    return hex(sum(1 << DTYPES[name][1] for name in names))


def _arg(op: Op, arg: Arg) -> str:
    positions: dict[str | None, int] = {attr.name: index for index, attr in enumerate(op.attrs)}
    dtype = DTYPES[arg.type][0] if arg.type not in positions else "0"
    return f'{{"{arg.name}", {dtype}, {positions.get(arg.type, -1)}, {positions.get(arg.count, -1)}}}'


def _attr(op: Op, attr: Attr) -> str:
    fields = [
        f'"{attr.name}"',
        f"ATTR_{attr.name}",
        f"TF_ATTR_{attr.kind.upper()}",
        c_syntax.scalar("bool", attr.is_list),
        c_syntax.scalar("bool", attr not in op.options),
        _dtype_set(attr.allowed),
        "INT64_MIN" if attr.minimum is None else str(attr.minimum),
        c_syntax.scalar("string", ", ".join(f"'{choice}'" for choice in attr.choices)) if attr.choices else "NULL",
    ]
    return f"{{{', '.join(fields)}}}"


def _default(attr: Attr) -> str:
    value = attr.default
    if value is None:
        return "{.is_set = false}"
    if attr.kind == "shape" and value == UNKNOWN_SHAPE:
        fields = ".count = -1"
    elif attr.is_list or attr.kind == "shape":
        assert isinstance(value, Sequence)
        member, element = ("floats", "double") if attr.kind == "float" else ("ints", "int64_t")
        items = _array(element, (c_syntax.scalar(attr.kind, item) for item in value))
        fields = f".{member} = {items}, .count = {len(value)}"
    elif attr.kind == "string":
        fields = f".text = {c_syntax.scalar('string', value)}, .count = {len(str(value))}"
    else:
        fields = f".{'f' if attr.kind == 'float' else 'i'} = {c_syntax.scalar(attr.kind, value)}"
    return f"{{{fields}, .is_set = true}}"


def _any_device(op: Op) -> int:
    """A mask of flat positions. Those that follow a list are not fixed, so then it has all or none."""
    if {arg.name for arg in op.inputs if arg.type != "resource"} == set(op.any_device) != set():
        return 0xFFFFFFFF
    if op.any_device and any(arg.count for arg in op.inputs):
        raise ValueError(f"{op.name} takes a list, so any_device must name all its inputs that are not resources")
    return sum(1 << [arg.name for arg in op.inputs].index(name) for name in op.any_device)


def _definition(op: Op, formulas: c_functions.Formulas) -> str:
    """Every member of the OpDef but its name, so that aliases can share them."""
    gradient, saves = formulas.gradient(op)
    members = {
        "input_count": len(op.inputs),
        "output_count": len(op.outputs),
        "attr_count": len(op.attrs),
        "has_lists": int(any(arg.count for arg in op.inputs + op.outputs)),
        "has_options": int(bool(op.options)),
        "strided": int(op.strided),
        "converts": int(op.converts),
        "shares": int(op.shares),
        "stateful": int(op.stateful),
        "runs_functions": int(op.runs_functions),
        "constant": int(op.gradient == {}),
        "updates": int(op.updates),
        "overwrites": _dtype_set(op.overwrites),
        "checks_values": _dtype_set(op.checks_values),
        "any_device": hex(_any_device(op)),
        "holomorphic": int(op.holomorphic),
        "inputs": _array("ArgDef", (_arg(op, arg) for arg in op.inputs)),
        "outputs": _array("ArgDef", (_arg(op, arg) for arg in op.outputs)),
        "attrs": _array("AttrDef", (_attr(op, attr) for attr in op.attrs)),
        "defaults": _array("Attr", map(_default, op.attrs)),
        "rule": op.rule or "NULL",
        "kernel": "write_to_variables" if op.writes_variables else op.kernel or "NULL",
        "writing_kernel": op.kernel if op.writes_variables else "NULL",
        "compose": formulas.composition(op),
        "variant": f"VARIANT_{op.variant}" if op.variant else 0,
        "gradient": gradient,
        "saves": _array("uint32_t", map(hex, saves)),
    }
    return "".join(f"    .{name} = {value},\n" for name, value in members.items())


def generate(records: list[Op]) -> dict[str, str]:
    """Each generated file's name and text."""
    every = with_aliases(records)
    formulas = c_functions.Formulas(every)
    entries = []
    for op in records:
        definition = _definition(op, formulas)
        entries += [
            f'  [OP_{name}] = {{\n    .name = "{name}",\n{definition}  }},\n' for name in (op.name, *op.aliases)
        ]

    steps = {name for op in records for name in (op.rule, op.kernel, op.compose) if name and name.isidentifier()}
    gradients = {op.gradient.function for op in records if isinstance(op.gradient, CGradient)}
    prototypes = [
        *(f"bool {name}(Call *call);" for name in sorted(steps)),
        *(f"bool {name}(Backward *pass);" for name in sorted(gradients)),
        *formulas.helpers.values(),
    ]
    enums = [
        _enum("OP", (op.name for op in every), "OpName"),
        _enum("ATTR", sorted({attr.name for op in records for attr in op.attrs}), "AttrName"),
    ]
    variants = _enum("VARIANT", sorted({op.variant for op in records if op.variant}), "Variant")
    source = [
        '#include <math.h>\n#include <string.h>\n\n#include "ops.h"\n#include "runtime/memory/write.h"\n',
        *map(c_functions.wrapper, every),
        *formulas.functions,
        f"const OpDef op_table[OP_COUNT] = {{\n{''.join(entries)}}};\n",
        f"const MaskRule mask_rules[OP_COUNT] = {{{', '.join(f'MASK_{op.mask.upper()}' for op in every)}}};\n",
    ]
    files = {
        # Apart, so that a new op does not recompile the element-wise loops.
        "op_variants.h": ["#pragma once\n", variants],
        "op_names.h": ['#pragma once\n\n#include "op_variants.h"\n', *enums],
        # The layers below the ops reach them through these functions alone.
        "op_functions.h": [
            '#pragma once\n\n#include "runtime/calls/frame.h"\n',
            *(f"{c_functions.prototype(op)};" for op in every),
            "",
        ],
        "ops.h": ["#pragma once\n", *(f'#include "{header}"' for header in _OPS_HEADERS), *prototypes, ""],
        "op_table.c": source,
    }
    return {name: c_syntax.HEADER + "\n".join(parts) for name, parts in files.items()}
