"""Writes a loop around each scalar function in ``capi/src/cpu/scalar``, for each dtype that its op accepts.

The headers there are templates over a type ``T``. The header that defines ``FN(variant)`` decides which dtypes share
that function, and whether its loop is compiled for each instruction set. A function may have companions:

- ``FN(variant_fallback)`` recomputes the results of rare arguments, so that the usual ones need not pay for them;
- ``FN(variant_is_rare)`` picks those arguments, which by default are the ones whose result came out as NaN;
- ``FN(variant_refuses)`` says whether the last operand's value is an error.
"""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ops.elementwise_forms import binary, unary
from ops.spec import COMPLEX, DTYPES, FLOAT, HALF, INTEGER, REAL, STRING, Arg, Op

from . import c_syntax

_SCALAR_DIRECTORY = Path(__file__).parents[2] / "capi" / "src" / "cpu" / "scalar"
_KERNELS = {"elementwise_kernel", "equality_kernel", "power_kernel"}
# Not ops, but loops that Pow picks by its exponent.
_FIXED_POWERS = [
    unary("Cube", REAL, "x ** 3"),
    unary("FourthPower", REAL, "x ** 4"),
    unary("InverseSquare", FLOAT, "x ** -2"),
    unary("HalfPower", FLOAT, "x ** 0.5"),
    unary("InverseHalfPower", FLOAT, "x ** -0.5"),
]
# Nor are these, which other kernels pick. A loop "by number" reads only the first element of its last operand.
_HELPERS = [
    binary("FloorDivByNumber", INTEGER, "x // y"),
    binary("FloorModByNumber", INTEGER, "x % y"),
    unary("NanToZero", FLOAT, "x, or 0 for NaN"),
    unary("NanToLowest", FLOAT, "x, or -inf for NaN"),
    unary("NanToHighest", FLOAT, "x, or inf for NaN"),
    binary("ExpDifference", FLOAT, "exp(x - y)"),
]
# These need no code of their own.
_MIRRORS = {"greater": "less", "greater_equal": "less_equal"}

_INTEGERS = sorted(INTEGER)
_UNSIGNED = {name: "u" + name.removeprefix("u") for name in _INTEGERS}
_PARTS = {"complex64": "float32", "complex128": "float64"}
_C_TYPES = {
    "bool": "uint8_t",
    **{name: f"{name}_t" for name in _INTEGERS},
    "float32": "float",
    "float64": "double",
    "complex64": "float _Complex",
    "complex128": "double _Complex",
}
_SAME_SIZE = {
    **_UNSIGNED,
    **dict.fromkeys(["bool", "qint8", "quint8"], "uint8"),
    **dict.fromkeys(["float16", "bfloat16", "qint16", "quint16"], "uint16"),
    **dict.fromkeys(["float32", "qint32"], "uint32"),
    **dict.fromkeys(["float64", "complex64"], "uint64"),
    "complex128": "complex128",
}


@dataclass(frozen=True)
class _Template:
    header: str
    serves: Mapping[str, str]  # each dtype, and the one whose loops it runs
    shard: str | None = None  # the file that its loops go in, if not that of their dtype
    costly: bool = False

    @functools.cached_property
    def functions(self) -> set[str]:
        return set(
            re.findall(r"^SCALAR \w+ FN\((\w+)\)", (_SCALAR_DIRECTORY / self.header).read_text("utf-8"), re.MULTILINE)
        )


def _each(*dtypes: str) -> dict[str, str]:
    return {name: name for name in dtypes}


_FLOATS = _each(*_PARTS.values())

# A template may use the functions of those above it.
_TEMPLATES = [
    _Template("any.h", _SAME_SIZE),
    _Template("boolean.h", _each("bool")),
    _Template("bits.h", _UNSIGNED),
    _Template("integer.h", _each(*_INTEGERS)),
    _Template("division.h", _each(*_INTEGERS), costly=True),
    _Template("floats.h", _FLOATS),
    _Template("complex_parts.h", _each(*_PARTS)),
    _Template("ordered.h", _each(*_INTEGERS) | _FLOATS),
    _Template("field.h", _FLOATS | _each(*_PARTS)),
    _Template("functions.h", _FLOATS, costly=True),
    _Template("special.h", _FLOATS, shard="special", costly=True),
    _Template("powers.h", _FLOATS, costly=True),
    _Template("activations.h", _FLOATS, costly=True),
    _Template("complex_functions.h", _each(*_PARTS), shard="portable"),
]


@dataclass(frozen=True)
class _Loop:
    """``result`` is a C expression of the operands ``x0``, ``x1`` and so on; so are the companions."""

    name: str
    shard: str
    inputs: tuple[str, ...]
    output: str
    result: str
    instance: str | None = None  # the dtype for which it needs the templates
    fallback: str | None = None
    is_rare: str | None = None
    refuses: str | None = None

    @property
    def symbol(self) -> str:
        return f"{self.name}_loop" if self.shard == "portable" else f"SIMD_TABLE({self.name}_loop)"

    def _pass(self, *statements: str) -> list[str]:
        loads = [f"{_C_TYPES[name]} x{i} = in{i}[i];" for i, name in enumerate(self.inputs)]
        if "_by_number_" in self.name:
            loads.pop()
        return [
            "for (int64_t i = 0; i < count; i++) {",
            *(f"  {line}" for line in (*loads, *statements)),
            "}",
        ]

    def definition(self) -> str:
        head = f"bool {self.symbol}(void *out, const void *const *in, int64_t count)"
        variant = self.name.rpartition("_")[0]
        if variant in _MIRRORS:
            mirror = self.symbol.replace(variant, _MIRRORS[variant])
            call = f"{mirror}(out, (const void *[]){{in[1], in[0]}}, count)"
            return f"__attribute__((noinline)) ElementLoop {mirror};\n{head} {{ return {call}; }}\n"
        body = [f"const {_C_TYPES[name]} *in{i} = in[{i}];" for i, name in enumerate(self.inputs)]
        body.append(f"{_C_TYPES[self.output]} *y = out;")
        if "_by_number_" in self.name:
            body.append("__auto_type x1 = *in1;")
        # A flag as wide as the elements is gathered without leaving the vector registers.
        if self.refuses or self.fallback:
            body.append(f"{_C_TYPES[_SAME_SIZE[_PARTS.get(self.inputs[-1], self.inputs[-1])]]} flagged = 0;")
        tests = [f"flagged |= {test} ? -1 : 0;" for test in (self.refuses, self.is_rare) if test]
        # Complex numbers fill two vectors in a step as it is.
        steps = "STEPS_ARE_INDEPENDENT" if self.shard == "complex" else "INDEPENDENT_STEPS"
        body += [steps, *self._pass(f"y[i] = {self.result};", *tests)]
        if self.fallback:
            rare = self.is_rare or "y[i] != y[i]"
            body += [] if self.is_rare else [f"for (int64_t i = 0; i < count; i++) flagged |= {rare} ? -1 : 0;"]
            body += [
                "if (!flagged) return true;",
                "STEPS_ARE_INDEPENDENT",
                *self._pass(f"y[i] = {rare} ? {self.fallback} : y[i];"),
            ]
        lines = "".join(f"  {line}\n" for line in body)
        return f"{head} {{\n{lines}  return {'!flagged' if self.refuses else 'true'};\n}}\n"


def _template_for(op: Op, dtype: str) -> _Template | None:
    return next((item for item in _TEMPLATES if dtype in item.serves and op.variant in item.functions), None)


def _op_loop(op: Op, template: _Template, dtype: str) -> _Loop:
    def dtype_of(arg: Arg) -> str:
        if arg.type == "Tout":
            return _PARTS.get(dtype) or next(name for name, part in _PARTS.items() if part == dtype)
        return dtype if arg.type == "T" else arg.type

    output = dtype_of(op.outputs[0])
    instance = output if output in COMPLEX else dtype
    operands = [f"x{i}" for i in range(len(op.inputs))]

    def call(suffix: str, arguments: list[str]) -> str | None:
        name = f"{op.variant}{suffix}"
        return f"{name}_of_{instance}({', '.join(arguments)})" if name in template.functions else None

    shard = instance if instance in FLOAT else "complex" if instance in COMPLEX else "integer"
    return _Loop(
        name=f"{op.variant}_{dtype}",
        shard=template.shard or shard,
        inputs=tuple(map(dtype_of, op.inputs)),
        output=output,
        result=str(call("", operands)),
        instance=instance,
        fallback=call("_fallback", operands),
        is_rare=call("_is_rare", operands),
        refuses=call("_refuses", operands[-1:]),
    )


def _op_entries(op: Op, row: str) -> Iterator[tuple[str, _Loop]]:
    """Each place that the op fills in a row of the table."""
    for dtype in sorted(next((attr.allowed for attr in op.attrs if attr.name == "T"), {"bool"}) - STRING):
        if template := _template_for(op, dtype):
            loop = _op_loop(op, template, template.serves[dtype])
        elif op.name == "Complex":
            loop = _op_loop(op, next(item for item in _TEMPLATES if "complex" in item.functions), dtype)
        elif dtype in HALF:
            continue
        else:
            raise ValueError(f"{op.name} accepts {dtype}, but no header in cpu/scalar has FN({op.variant}) for it")
        yield f"{row}[{DTYPES[dtype][0]}]", loop


def _cast_loop(source: str, target: str) -> _Loop:
    # To make a complex number of a comparison, the compiler would branch.
    value = "(x0 != 0)" if "bool" in (source, target) and target not in COMPLEX else "x0"
    if source in COMPLEX and target not in COMPLEX | {"bool"}:
        value = f"({_C_TYPES[_PARTS[source]]})x0"
    if target in HALF and source in {"int64", "uint64"}:
        name, target, value = "odd", "float32", f"round_to_odd(sticky_double_of_{source}(x0))"
    elif target in HALF and _PARTS.get(source, source) in {"float64", "int32", "uint32"}:
        name, target, value = "odd", "float32", f"round_to_odd({value})"
    elif target in INTEGER and source in FLOAT | COMPLEX:
        lowest = "0" if target.startswith("u") else f"{target.upper()}_MIN"
        is_narrow = source == "float32" and target.endswith(("int8", "int16"))
        opening = "saturate_narrow(" if is_narrow else f"SATURATE({_C_TYPES[target]}, "
        name, value = target, f"{opening}{value}, {lowest}, {target.upper()}_MAX)"
    else:
        name = target = "float32" if target in HALF else _UNSIGNED.get(target, target)
    shard = "portable" if {source, target} & COMPLEX else "cast"
    loop = _Loop(f"cast_{source}_to_{name}", shard, (source,), target, value)
    if source == "int64" and name in FLOAT:
        return replace(loop, result="double_of_small(x0)", is_rare="is_large_integer(x0)", fallback=value)
    if source in FLOAT and name == "int64":
        is_rare = "!(fabs(x0) < 0x1p51)" if source == "float64" else "!(fabsf(x0) < 0x1p51f)"
        return replace(loop, result="integer_of_small(x0)", is_rare=is_rare, fallback=value)
    return loop


def _cast_entries() -> Iterator[tuple[str, _Loop]]:
    for source in _C_TYPES:
        for target in [*_C_TYPES, *sorted(HALF)]:
            if source != target or source == "float32":
                yield f".casts[{DTYPES[source][0]}][{DTYPES[target][0]}]", _cast_loop(source, target)


def _instantiate(dtype: str) -> str:
    """Includes the templates for one dtype."""
    real = _PARTS.get(dtype, dtype)
    macros = {"T": _C_TYPES[dtype], "FN(name)": f"name##_of_{dtype}"}
    if dtype in INTEGER:
        macros["UNSIGNED"] = _C_TYPES[_UNSIGNED[dtype]]
    elif real in FLOAT:
        macros["PART"] = _C_TYPES[real]
        macros["MATH(name)"] = f"name##_f{real.removeprefix('float')}"
        macros["LIBM(name)"] = "name##f" if real == "float32" else "name"
    lines = [f"#define {name} {value}" for name, value in macros.items()]
    lines += [f'#include "cpu/scalar/{item.header}"' for item in _TEMPLATES if dtype in item.serves.values()]
    lines += [f"#undef {name.partition('(')[0]}" for name in macros]
    return "\n".join(lines) + "\n"


def _shard(loops: Sequence[_Loop]) -> list[str]:
    headers = [
        "base/common.h",
        "base/isa.h",
        "cpu/scalar/cast.h",
        "cpu/scalar/gamma.h",
        "cpu/scalar/special_parts.h",
        "cpu/scalar/vector_math.h",
        "cpu/simd/elementwise.h",
    ]
    includes = "#include <complex.h>\n\n" + "".join(f'#include "{name}"\n' for name in headers)
    instances = sorted({loop.instance for loop in loops if loop.instance})
    return [includes, *map(_instantiate, instances), *(loop.definition() for loop in loops)]


def generate(ops: Sequence[Op]) -> dict[str, str]:
    """Each generated file's name and text."""
    looped = [op for op in ops if op.kernel in _KERNELS]
    rows = [(op, f".ops[VARIANT_{op.variant}]") for op in looped]
    rows += [(op, f".powers[POWER_{op.variant}]") for op in _FIXED_POWERS]
    rows += [(op, f".helpers[HELPER_{op.variant}]") for op in _HELPERS]
    entries = dict(entry for op, row in rows for entry in _op_entries(op, row)) | dict(_cast_entries())
    loops = list({loop.name: loop for loop in entries.values()}.values())
    shards = defaultdict(list)
    for loop in loops:
        shards[loop.shard].append(loop)

    variants = {op.variant for op in looped}
    costly = {name for item in _TEMPLATES if item.costly for name in item.functions}
    members = [f"{place} = {loop.symbol}" for place, loop in entries.items()]
    members += [f".costly[VARIANT_{name}] = true" for name in sorted(costly & variants)]
    table = [
        '#include "cpu/simd/elementwise.h"\n',
        *(f"ElementLoop {loop.symbol};" for loop in loops),
        "\nconst ElementLoops SIMD_TABLE(element_loops) = {",
        *(f"    {member}," for member in members),
        "};\n",
    ]
    files = {name: _shard(members) for name, members in shards.items()} | {"table": table}
    return {f"elementwise_{name}.inc": c_syntax.HEADER + "\n".join(parts) for name, parts in files.items()}
