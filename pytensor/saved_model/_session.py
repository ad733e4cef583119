"""A session of the C library, with its graph."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

from .._core._handles import address_of, call_for_tensors
from .._core._state import current_state, observed
from .._core._status import call, call_for_handle
from .._native import ffi, lib
from .._tensor import Tensor


class Names:
    """Strings as the C library takes them."""

    def __init__(self, names: Sequence[str]) -> None:
        if isinstance(names, str):
            raise TypeError(f"expected a sequence of names, not the one string {names!r}")
        self._strings = [ffi.new("char[]", name.encode()) for name in names]
        self.array, self.count = ffi.new("char *[]", self._strings), len(self._strings)


def _delete_session(session: Any) -> None:
    lib.TF_DeleteSession(session, ffi.NULL)


class Session:
    """Owns the variables and the tables of a model."""

    def __init__(self) -> None:
        self._graph = call_for_handle(lib.TF_NewGraph, lib.TF_DeleteGraph)
        self._session: Any = ffi.NULL

    def load_saved_model(self, folder: str | os.PathLike[str], tags: Sequence[str]) -> bytes:
        """Gives the serialized MetaGraph."""
        names, buffer = Names(tags), ffi.gc(lib.TF_NewBuffer(), lib.TF_DeleteBuffer)
        arguments = (ffi.NULL, ffi.NULL, os.fsencode(folder), names.array, names.count, self._graph, buffer)
        self._session = call_for_handle(lib.TF_LoadSessionFromSavedModel, _delete_session, *arguments)
        return bytes(ffi.buffer(buffer.data, buffer.length))

    def load_graph_def(self, graph_def: bytes | memoryview) -> None:
        """Imports a serialized graph."""
        data = ffi.from_buffer(graph_def)
        buffer = ffi.new("TF_Buffer *", {"data": data, "length": len(graph_def)})
        options = call_for_handle(lib.TF_NewImportGraphDefOptions, lib.TF_DeleteImportGraphDefOptions)
        call(lib.TF_GraphImportGraphDef, self._graph, buffer, options)
        self._session = call_for_handle(lib.TF_NewSession, _delete_session, self._graph, ffi.NULL)

    def type_code(self, node: str, index: int) -> int:
        """The ``TF_DataType`` of a node's output, or zero if that is not known."""
        return int(lib.TF_OperationOutputType((lib.TF_GraphOperationByName(self._graph, node.encode()), index)))

    def prepare(self, inputs: Names, outputs: Names, targets: Names) -> None:
        """Raises if the run cannot be made."""
        lists = (each for names in (inputs, outputs, targets) for each in (names.array, names.count))
        call(lib.PT_SessionPrepare, self._session, *lists)

    def run(self, inputs: Names, values: Sequence[Tensor], outputs: Names) -> list[Tensor]:
        """The outputs, under the caller's scopes and tapes."""
        fed = (
            current_state().mode_pointer,
            self._session,
            inputs.array,
            [value._pointer for value in values],
            inputs.count,
        )
        results = call_for_tensors(
            lib.PT_SessionRun, outputs.count, lambda room: (*fed, outputs.array, room, outputs.count)
        )
        return [observed(tensor) for tensor in results]

    def addresses(self, inputs: Names, outputs: Names) -> tuple[int, ...]:
        """What the extension module needs for a run. They are valid for as long as these three are."""
        return tuple(address_of(each) for each in (self._session, inputs.array, outputs.array))

    def resources(self, nodes: Names) -> list[Tensor]:
        """Those of the variables that the nodes name."""
        return call_for_tensors(
            lib.PT_SessionResources, nodes.count, lambda room: (self._session, nodes.array, room, nodes.count)
        )
