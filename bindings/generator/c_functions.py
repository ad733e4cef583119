"""The C functions of each op: ``op_<name>``, and the compositions and gradients that are written as formulas."""

from __future__ import annotations

from collections.abc import Sequence

from ops.spec import Arg, Attr, CGradient, Op

from . import c_syntax
from .formulas import Compiler

_OUTPUT_BITS_START = 16


def _length(op: Op, arg: Arg, attrs: str) -> str:
    if arg.count is None:
        return "1"
    index = [attr.name for attr in op.attrs].index(arg.count)
    return f"{attrs}[{index}].{'count' if arg.count == arg.type else 'i'}"


def _places(op: Op, args: Sequence[Arg], attrs: str) -> dict[str, str]:
    """The flat position of each argument that is not a list."""
    return {
        arg.name: " + ".join(["0", *(_length(op, earlier, attrs) for earlier in args[:index])])
        for index, arg in enumerate(args)
        if arg.count is None
    }


def _function(head: str, body: Sequence[str]) -> str:
    return "\n  ".join([f"{head} {{", *body]) + "\n}\n"


def prototype(op: Op) -> str:
    parameters = ["Frame *frame"]
    for arg in op.inputs:
        parameters.append(f"Tensor *const *{arg.name}_, int {arg.name}_count" if arg.count else f"Tensor *{arg.name}_")
    parameters += [f"{c_syntax.attr_type(attr)}{attr.name}_option" for attr in c_syntax.parameters(op)]
    if c_syntax.returns_tensor(op):
        return f"Tensor *op_{op.name}({', '.join(parameters)})"
    return f"bool op_{op.name}({', '.join(parameters + ['Tensor **outputs'] * bool(op.outputs))})"


def _initialiser(attr: Attr) -> str:
    name = f"{attr.name}_option"
    if c_syntax.holds_ints(attr):
        return f".ints = {name}.values, .count = {name}.count"
    if attr.kind == "func":
        return f".functions = {name}.values, .count = {name}.count" if attr.is_list else f".function = {name}"
    fields = {
        "string": f".text = {name}, .count = strlen({name})",
        "float": f".f = {name}",
        "tensor": f".tensor = {name}",
    }
    return fields.get(attr.kind, f".i = {name}")


def _list_lengths(op: Op) -> list[str]:
    """Initialisers for the lengths of lists that differ, which the number of inputs cannot tell."""
    lists = {arg.count: arg for arg in op.inputs if arg.count}
    return [
        f"[{index}] = {{.{'count' if attr.is_list else 'i'} = {lists[attr.name].name}_count, .is_set = true}}"
        for index, attr in enumerate(op.attrs)
        if attr.name in lists and len(lists) > 1
    ]


def wrapper(op: Op) -> str:
    given = [f"[{op.attrs.index(attr)}] = {{{_initialiser(attr)}, .is_set = true}}" for attr in c_syntax.parameters(op)]
    given += _list_lengths(op)
    body = [f"Attr attrs[{max(len(op.attrs), 1)}] = {{{', '.join(given) or '0'}}};"]
    if any(arg.count for arg in op.inputs):
        parts = [f"{{{arg.name}_, {arg.name}_count}}" if arg.count else f"{{&{arg.name}_, 1}}" for arg in op.inputs]
        body += [
            "int count;",
            f"Tensor **in = frame_join(frame, (TensorRun[]){{{', '.join(parts)}}}, {len(parts)}, &count);",
        ]
        inputs = "in, count"
    else:
        names = ", ".join(f"{arg.name}_" for arg in op.inputs)
        inputs = f"(Tensor *[]){{{names}}}, {len(op.inputs)}" if names else "NULL, 0"
    run = f"frame_run(frame, &op_table[OP_{op.name}], {inputs}, attrs"
    if c_syntax.returns_tensor(op):
        body += ["Tensor *output;", f"return {run}, &output, 1) ? output : NULL;"]
    else:
        body.append(f"return {run}, {'outputs, PT_MAX_LIST_LENGTH' if op.outputs else 'NULL, 0'});")
    return _function(prototype(op), body)


class Formulas:
    """Compiles the formulas of all ops, collecting their functions and the prototypes of the helpers they call."""

    def __init__(self, ops: Sequence[Op]) -> None:
        self._ops = {op.name: op for op in ops}
        self.helpers: dict[str, str] = {}
        self.functions: list[str] = []

    def composition(self, op: Op) -> str:
        """The name of the op's composition."""
        if op.compose is None or op.compose.isidentifier():
            return op.compose or "NULL"
        tensors = {name: f"call->in[{place}]" for name, place in _places(op, op.inputs, "call->attrs").items()}
        compiler = Compiler(op, self._ops, tensors, "call->attrs", self.helpers)
        result = compiler.compile(op.compose)
        body = [
            "Frame *frame = call->frame;",
            *compiler.statements,
            f"return call_return(call, 0, {result});",
        ]
        self.functions.append(_function(f"static bool compose_{op.name}(Call *call)", body))
        return f"compose_{op.name}"

    def gradient(self, op: Op) -> tuple[str, list[int]]:
        """The name of the op's gradient, and for each input the bits of the arguments that it reads."""
        bits = {arg.name: 1 << (_OUTPUT_BITS_START + index) for index, arg in enumerate(op.outputs)}
        bits |= {arg.name: 1 << index for index, arg in enumerate(op.inputs)}
        if isinstance(op.gradient, CGradient):
            return op.gradient.function, [sum(bits[name] for name in op.gradient.saves)] * len(op.inputs)
        if not op.gradient:
            return "NULL", []

        inputs, outputs = (_places(op, args, "pass->attrs") for args in (op.inputs, op.outputs))
        tensors = {name: f"pass->out[{place}]" for name, place in outputs.items()}
        tensors |= {f"grad_{name}": f"pass->out_grad[{place}]" for name, place in outputs.items()}
        tensors |= {name: f"pass->in[{place}]" for name, place in inputs.items()}
        # An input that is itself named grad, as in TensorFlow's ...Grad ops, is reached as input_grad.
        tensors |= {"input_grad": tensors["grad"]} if "grad" in inputs else {}
        tensors["grad"] = "pass->out_grad[0]"
        bits["input_grad"] = bits.pop("grad", 0)

        body, saves = ["Frame *frame = pass->frame;"], dict.fromkeys((arg.name for arg in op.inputs), 0)
        for name, formula in op.gradient.items():
            compiler = Compiler(op, self._ops, tensors, "pass->attrs", self.helpers)
            result = compiler.compile(formula)
            steps = [*compiler.statements, f"pass->in_grad[{inputs[name]}] = {result};"]
            body += [f"if (pass->wanted[{inputs[name]}]) {{", *(f"  {step}" for step in steps), "}"]
            saves[name] = sum(bits.get(read, 0) for read in compiler.reads)
        body.append("return status_ok(frame->status);")
        self.functions.append(_function(f"static bool gradient_{op.name}(Backward *pass)", body))
        return f"gradient_{op.name}", list(saves.values())
