"""Describes a model for ``python -m pytensor show``. It runs none of the model's ops."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..errors import DataLossError, Error
from . import _meta_graph
from ._message import Message
from ._session import Names, Session


def printable(text: str) -> str:
    """A model's names may hold anything, such as a terminal's control codes."""
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in text)


def _obstacles(
    session: Session, inputs: Sequence[str], outputs: Sequence[str], targets: Sequence[str]
) -> Iterator[str]:
    try:
        session.prepare(Names(inputs), Names(outputs), Names(targets))
    except Error as error:
        yield f"cannot run: {error}"


def _placeholders(nodes: dict[str, Message]) -> list[str]:
    return [f"{name}:0" for name, node in nodes.items() if _meta_graph.op_of(node) in ("Placeholder", "PlaceholderV2")]


def _meta_graph_lines(meta_graph: Message) -> Iterator[str]:
    session = Session()
    session.load_graph_def(_meta_graph.graph_def_of(meta_graph))
    yield f"tags: {', '.join(_meta_graph.tags_of(meta_graph))}"
    placeholders = _placeholders(_meta_graph.nodes_of(_meta_graph.graph_def_of(meta_graph)))
    for obstacle in _obstacles(session, placeholders, [], _meta_graph.init_ops_of(meta_graph)):
        yield f"  the init op {obstacle}"
    for key, (inputs, outputs) in _meta_graph.signatures_of(meta_graph).items():
        if key == _meta_graph.INIT_SIGNATURE:
            continue
        yield f"  signature {key}"
        for side, tensors in (("input", inputs), ("output", outputs)):
            yield from (f"    {side} {name}: {spec}, at {spec.name}" for name, spec in tensors.items())
        feeds, fetches = ([spec.name for spec in tensors.values()] for tensors in (inputs, outputs))
        yield from (f"    {obstacle}" for obstacle in _obstacles(session, feeds, fetches, []))


def _graph_lines(graph_def: bytes) -> Iterator[str]:
    session, nodes = Session(), _meta_graph.nodes_of(graph_def)
    if not nodes:
        raise DataLossError("the file is not a model")
    session.load_graph_def(graph_def)
    used = {source for node in nodes.values() for source in _meta_graph.sources_of(node)}
    inputs, ends = _placeholders(nodes), [name for name in nodes if name not in used]
    yield from (f"input {name}" for name in inputs)
    yield from (f"last node {name} ({_meta_graph.op_of(nodes[name])})" for name in ends)
    yield from _obstacles(session, inputs, [], ends)


def describe(path: Path) -> str:
    """For a SavedModel's folder or its ``saved_model.pb``, or for a GraphDef."""
    file = path / "saved_model.pb" if path.is_dir() else path
    if file.name != "saved_model.pb":
        return "\n".join(map(printable, _graph_lines(file.read_bytes())))
    if not (meta_graphs := _meta_graph.meta_graphs(file.read_bytes())):
        raise DataLossError("the file is not a SavedModel")
    return "\n".join(printable(line) for meta_graph in meta_graphs for line in _meta_graph_lines(meta_graph))
