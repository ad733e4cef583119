"""The Rust crate's ``DataType``, and a method of ``Context`` for each op."""

from __future__ import annotations

import json
import math
import re

from ops.spec import DTYPES, UNKNOWN_SHAPE, Attr, Op

from .registry import wrapped

_HEAD = "// Generated from the op records in capi/ops. Do not edit.\n"
_KEYWORDS = {"box", "const", "fn", "in", "loop", "match", "mod", "move", "ref", "type", "use", "where"}
_TYPES = {
    "string": "&'a str",
    "int": "i64",
    "float": "f64",
    "bool": "bool",
    "type": "DataType",
    "shape": "PartialShape<'a>",
    "tensor": "&'a Tensor",
}


def _snake(name: str) -> str:
    """MaxPool3DGrad becomes max_pool3d_grad, and LRNGrad lrn_grad."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])", "_", name).lower()


def _name(name: str) -> str:
    return f"r#{_snake(name)}" if _snake(name) in _KEYWORDS else _snake(name)


def _type(attr: Attr) -> str:
    return f"&'a [{_TYPES[attr.kind]}]" if attr.is_list else _TYPES[attr.kind]


def _literal(kind: str, value: object) -> str:
    if kind == "shape":
        return "PartialShape(None)" if value == UNKNOWN_SHAPE else f"PartialShape(Some(&{json.dumps(value)}))"
    if isinstance(value, list | tuple):
        return f"&[{', '.join(_literal(kind, item) for item in value)}]"
    if kind == "type":
        return f"DataType::{str(value).capitalize()}"
    if kind == "float" and isinstance(value, int | float):
        return repr(float(value)) if math.isfinite(value) else "f64::INFINITY" if value > 0 else "f64::NEG_INFINITY"
    return json.dumps(value)


def _options(op: Op, optional: list[Attr]) -> str:
    """The struct of the attributes that have defaults."""
    lifetime = "<'a>" if any("'a" in _type(attr) for attr in optional) else ""
    fields = "".join(f"    pub {_name(attr.name)}: {_type(attr)},\n" for attr in optional)
    defaults = ", ".join(f"{_name(attr.name)}: {_literal(attr.kind, attr.default)}" for attr in optional)
    return (
        f"/// The optional attributes of [`Context::{_snake(op.name)}_with`].\n"
        f"#[derive(Clone, Copy, Debug)]\npub struct {op.name}{lifetime} {{\n{fields}}}\n"
        f"impl{lifetime} Default for {op.name}{lifetime} {{\n"
        f"    fn default() -> Self {{ Self {{ {defaults} }} }}\n}}\n"
    )


def _method(op: Op, name: str, doc: str, optional: list[Attr]) -> str:
    required = [attr for attr in op.options if attr.default is None]
    parameters = [f"{_name(arg.name)}: {'&[&Tensor]' if arg.count else '&Tensor'}" for arg in op.inputs]
    parameters += [f"{_name(attr.name)}: {_type(attr)}".replace("'a ", "").replace("<'a>", "") for attr in required]
    parameters += [f"options: {op.name}"] if optional else []
    steps = [f".{'input_list' if arg.count else 'input'}({_name(arg.name)})?" for arg in op.inputs]
    steps += [f'.attr("{attr.name}", {_name(attr.name)})?' for attr in required]
    steps += [f'.attr("{attr.name}", options.{_name(attr.name)})?' for attr in optional]
    if any(arg.count for arg in op.outputs):
        returned, finish = "Vec<Tensor>", f"run_list(&{json.dumps([arg.name for arg in op.outputs])})"
    elif len(op.outputs) > 1:
        returned, finish = f"[Tensor; {len(op.outputs)}]", "run()"
    else:
        returned, finish = ("Tensor", "run().map(|[output]| output)") if op.outputs else ("()", "run().map(|[]| ())")
    return (
        f"    #[doc = {json.dumps(doc, ensure_ascii=False)}]\n"
        f"    pub fn {name}({', '.join(['&self', *parameters])}) -> Result<{returned}> {{\n"
        f'        self.op("{op.name}")?{"".join(steps)}.{finish}\n    }}\n'
    )


def _wrappers(op: Op) -> str:
    text = f"impl Context {{\n{_method(op, _name(op.name), op.doc, [])}"
    if optional := [attr for attr in op.options if attr.default is not None]:
        doc = f"[`Self::{_snake(op.name)}`], with its optional attributes."
        return f"{text}{_method(op, f'{_snake(op.name)}_with', doc, optional)}}}\n{_options(op, optional)}"
    return f"{text}}}\n"


def generate(records: list[Op]) -> dict[str, str]:
    dtypes = ", ".join(f"{name.capitalize()} = {value}" for name, (_, value) in DTYPES.items())
    return {
        "ops.rs": "\n".join([_HEAD, *map(_wrappers, wrapped(records))]),
        "dtypes.rs": f"{_HEAD}c_enum! {{\n    /// The type of a tensor's elements.\n    DataType {{ {dtypes} }}\n}}\n",
    }
