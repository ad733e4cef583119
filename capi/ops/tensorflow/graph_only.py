"""Ops that mean something only in a graph. They have no kernels, since a session lowers them, so only their signatures
are here. ``Ref(T)`` is a reference to a variable of the older kind.
"""

from dataclasses import replace

from ..spec import EVERY, INDEX, NUMBER, UNKNOWN_SHAPE, Attr, Op, bool_attr, int_attr, string_attr, type_attr

T, DTYPE, SHAPE = type_attr("T", EVERY), type_attr("dtype", EVERY), Attr("shape", "shape")
VARIABLE = [SHAPE, DTYPE, string_attr("container", ""), string_attr("shared_name", "")]
FRAME = [T, string_attr("frame_name"), bool_attr("is_constant", False), int_attr("parallel_iterations", 10)]
UPDATE = [type_attr("T", NUMBER), bool_attr("use_locking", False)]
ASSIGNMENT = "ref: Ref(T), value: T -> output_ref: Ref(T)"


def declare(name: str, signature: str, *attrs: Attr, stateful: bool = False) -> Op:
    return Op(name, signature, attrs, stateful=stateful, doc="")


SIGNATURES = [
    declare("NoOp", "->"),
    declare("Placeholder", "-> output: dtype", DTYPE, Attr("shape", "shape", UNKNOWN_SHAPE)),
    declare("PlaceholderV2", "-> output: dtype", DTYPE, SHAPE),
    declare("PlaceholderWithDefault", "input: dtype -> output: dtype", DTYPE, SHAPE),
    declare("Switch", "data: T, pred: bool -> output_false: T, output_true: T", T),
    declare("RefSwitch", "data: Ref(T), pred: bool -> output_false: Ref(T), output_true: Ref(T)", T),
    declare("Merge", "inputs: N * T -> output: T, value_index: int32", T, int_attr("N", minimum=1)),
    declare("RefMerge", "inputs: N * Ref(T) -> output: Ref(T), value_index: int32", T, int_attr("N", minimum=1)),
    declare("Enter", "data: T -> output: T", *FRAME),
    declare("RefEnter", "data: Ref(T) -> output: Ref(T)", *FRAME),
    *(declare(name, "data: T -> output: T", T) for name in ("Exit", "NextIteration")),
    *(declare(name, "data: Ref(T) -> output: Ref(T)", T) for name in ("RefExit", "RefNextIteration")),
    declare("LoopCond", "input: bool -> output: bool"),
    declare("_SwitchN", "data: T, output_index: int32 -> outputs: num_outs * T", int_attr("num_outs", minimum=1), T),
    declare("ControlTrigger", "->"),
    declare("RefIdentity", "input: Ref(T) -> output: Ref(T)", T),
    *(declare(name, "-> ref: Ref(dtype)", *VARIABLE, stateful=True) for name in ("Variable", "VariableV2")),
    declare("IsVariableInitialized", "ref: Ref(dtype) -> is_initialized: bool", DTYPE),
    declare("Assign", ASSIGNMENT, T, bool_attr("validate_shape", True), bool_attr("use_locking", True)),
    *(declare(name, ASSIGNMENT, *UPDATE) for name in ("AssignAdd", "AssignSub")),
]


def reference_form(op: Op) -> Op | None:
    """The op that does to references what ``ResourceApplyX`` or ``ResourceScatterX`` or a table op does to
    resources.
    """
    if "table_handle" in op.signature and op.name.endswith("V2") and op.name != "LookupTableRemoveV2":
        signature = op.signature.replace(": resource", ": Ref(string)")
        return declare(op.name.removesuffix("V2"), signature, *op.attrs, stateful=not op.inputs)
    name = op.name.removeprefix("Resource")
    if op.name.startswith("ResourceApply"):
        signature = op.signature.partition("->")[0].replace(": resource", ": Ref(T)") + "-> out: Ref(T)"
        return replace(op, name=name, signature=signature, stateful=False)
    if op.name.startswith("ResourceScatter"):
        signature = "ref: Ref(T), indices: Tindices, updates: T -> output_ref: Ref(T)"
        locking = bool_attr("use_locking", name.endswith("Update"))
        hints = [attr for attr in op.attrs if attr.name == "bad_indices_policy"]
        return declare(name, signature, T, type_attr("Tindices", INDEX), locking, *hints)
    return None


def graph_only(records: list[Op]) -> list[Op]:
    declared = {op.name for op in records}
    return [op for op in (*SIGNATURES, *map(reference_form, records)) if op and op.name not in declared]
