"""What a ``tensorflow.MetaGraphDef`` says of a model's signatures and variables."""

from __future__ import annotations

from typing import NamedTuple

from .._core._dtypes import BY_CODE, DType
from ._message import Message

INIT_SIGNATURE = "__saved_model_init_op"

# Field numbers, each under the name of its message.
_MODEL_META_GRAPH = 2
_META_INFO, _META_GRAPH_DEF, _META_SAVER, _META_COLLECTION, _META_SIGNATURE, _META_OBJECTS = 1, 2, 3, 4, 5, 7
_INFO_TAG = 4
_SIGNATURE_INPUT, _SIGNATURE_OUTPUT = 1, 2
_TENSOR_NAME, _TENSOR_DTYPE, _TENSOR_SHAPE, _TENSOR_SPARSE, _TENSOR_COMPOSITE = 1, 2, 3, 4, 5
_SHAPE_DIM, _SHAPE_UNKNOWN_RANK, _DIM_SIZE = 2, 3, 1
_COMPOSITE_COMPONENT = 2
_GRAPH_NODE, _NODE_NAME, _NODE_OP, _NODE_INPUT, _NODE_ATTR, _ATTR_STRING = 1, 1, 2, 3, 5, 2
_OBJECTS_NODE, _OBJECT_VARIABLE, _VARIABLE_TRAINABLE, _VARIABLE_NAME = 1, 7, 3, 6
_COLLECTION_NODES, _COLLECTION_BYTES, _LIST_VALUE, _VARIABLE_DEF_NAME = 1, 2, 1, 1
_REFERENCE_OFFSET = 100


class TensorSpec(NamedTuple):
    """A tensor of a graph. None stands for a dimension or a whole shape that is not known, or a dtype that we lack."""

    name: str
    dtype: DType | None
    shape: tuple[int | None, ...] | None

    def __str__(self) -> str:
        dims = "any shape" if self.shape is None else f"({', '.join('?' if n is None else str(n) for n in self.shape)})"
        return f"{self.dtype.name if self.dtype else 'unknown'} {dims}"


class SignatureSpec(NamedTuple):
    """A signature's tensors, by their keys."""

    inputs: dict[str, TensorSpec]
    outputs: dict[str, TensorSpec]


class VariableSpec(NamedTuple):
    """The node that names a variable."""

    node: str
    name: str
    trainable: bool


def meta_graphs(saved_model: bytes) -> list[Message]:
    """Those of a ``saved_model.pb``."""
    return Message(saved_model).messages(_MODEL_META_GRAPH)


def tags_of(meta_graph: Message) -> list[str]:
    """The tags that pick it."""
    return meta_graph.message(_META_INFO).texts(_INFO_TAG)


def graph_def_of(meta_graph: Message) -> memoryview:
    """Its serialized graph."""
    return meta_graph.raw(_META_GRAPH_DEF)


def _tensor(info: Message) -> TensorSpec:
    shape = info.message(_TENSOR_SHAPE)
    sizes = (dim.integer(_DIM_SIZE) for dim in shape.messages(_SHAPE_DIM))
    is_known = _TENSOR_SHAPE in info and not shape.integer(_SHAPE_UNKNOWN_RANK)
    dims = tuple(size if size >= 0 else None for size in sizes) if is_known else None
    return TensorSpec(info.text(_TENSOR_NAME), BY_CODE.get(info.integer(_TENSOR_DTYPE) % _REFERENCE_OFFSET), dims)


def _tensors(signature: Message, side: int) -> dict[str, TensorSpec]:
    """A sparse or ragged tensor gives one for each of its parts."""
    tensors = {}
    for key, info in signature.mapping(side).items():
        if _TENSOR_SPARSE in info:
            for number, part in enumerate(("values", "indices", "dense_shape"), 1):
                tensors[f"{key}_{part}"] = TensorSpec(info.message(_TENSOR_SPARSE).text(number), None, None)
        elif _TENSOR_COMPOSITE in info:
            parts = info.message(_TENSOR_COMPOSITE).messages(_COMPOSITE_COMPONENT)
            tensors.update({f"{key}_{index}": _tensor(part) for index, part in enumerate(parts)})
        else:
            tensors[key] = _tensor(info)
    return tensors


def signatures_of(meta_graph: Message) -> dict[str, SignatureSpec]:
    """By their keys, the init op's included."""
    return {
        key: SignatureSpec(_tensors(signature, _SIGNATURE_INPUT), _tensors(signature, _SIGNATURE_OUTPUT))
        for key, signature in meta_graph.mapping(_META_SIGNATURE).items()
    }


def init_ops_of(meta_graph: Message) -> list[str]:
    """The names of the nodes that loading may run after the variables are restored."""
    collections = meta_graph.mapping(_META_COLLECTION)
    listed = (
        collections.get(key, Message()).message(_COLLECTION_NODES) for key in ("saved_model_main_op", "legacy_init_op")
    )
    signature = signatures_of(meta_graph).get(INIT_SIGNATURE, SignatureSpec({}, {}))
    return [
        *(spec.name for spec in signature.outputs.values()),
        *(name for nodes in listed for name in nodes.texts(_LIST_VALUE)),
    ]


def node_of(tensor_name: str) -> str:
    """The node in "node:0" or "^node"."""
    return tensor_name.removeprefix("^").partition(":")[0]


def nodes_of(graph_def: bytes | memoryview) -> dict[str, Message]:
    """By their names."""
    return {node.text(_NODE_NAME): node for node in Message(graph_def).messages(_GRAPH_NODE)}


def op_of(node: Message) -> str:
    """Its type."""
    return node.text(_NODE_OP)


def sources_of(node: Message) -> list[str]:
    """The names of the nodes that it waits for."""
    return [node_of(name) for name in node.texts(_NODE_INPUT)]


def _fixed_variables(meta_graph: Message) -> set[str]:
    """The names of those that TensorFlow 2 calls not trainable."""
    objects = meta_graph.message(_META_OBJECTS).messages(_OBJECTS_NODE)
    variables = (each.message(_OBJECT_VARIABLE) for each in objects if _OBJECT_VARIABLE in each)
    return {variable.text(_VARIABLE_NAME) for variable in variables if not variable.integer(_VARIABLE_TRAINABLE)}


def variables_of(meta_graph: Message, outputs: list[str]) -> list[VariableSpec]:
    """Those that the outputs depend on, in the order of the graph."""
    nodes = nodes_of(graph_def_of(meta_graph))
    needed, waiting = set(), [node_of(name) for name in outputs]
    while waiting:
        if (name := waiting.pop()) in nodes and name not in needed:
            needed.add(name)
            waiting += sources_of(nodes[name])
    listed = meta_graph.mapping(_META_COLLECTION).get("trainable_variables", Message()).message(_COLLECTION_BYTES)
    trainable = {node_of(variable.text(_VARIABLE_DEF_NAME)) for variable in listed.messages(_LIST_VALUE)}
    fixed = _fixed_variables(meta_graph)
    variables: dict[str, VariableSpec] = {}
    for name, node in nodes.items():
        if name in needed and op_of(node) in ("VarHandleOp", "Variable", "VariableV2"):
            shared = node.mapping(_NODE_ATTR).get("shared_name", Message()).text(_ATTR_STRING) or name
            # A name that two variables had is told apart by a number.
            is_fixed = shared in fixed or shared.rstrip("0123456789").removesuffix("_") in fixed
            variables.setdefault(
                shared, VariableSpec(name, shared, not is_fixed if _META_OBJECTS in meta_graph else name in trainable)
            )
    return list(variables.values())
