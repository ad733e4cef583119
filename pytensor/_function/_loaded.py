"""``pt.load_function``. The C library reads the file, whose metadata is JSON that describes what Python adds."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .._core._handles import address_of, call_for_tensors
from .._core._state import current_state, observed
from .._core._status import call, call_for_handle
from .._exchange._conversion import asarray
from .._native import ffi, lib
from .._system import DO_NOT_WAIT
from .._tensor import Tensor
from ..errors import DataLossError, InvalidArgumentError, UnimplementedError
from ._signatures import result_builder, signature_of

__all__ = ["LoadedFunction", "load_function"]

METADATA_KEY, METADATA_VERSION = "pytensor", 1


def _bytes_from(function: Callable[..., Any], pointer: Any) -> bytes:
    """What a C function says of a ``PT_Function*``."""
    buffer = ffi.gc(call(function, pointer), lib.TF_DeleteBuffer)
    return bytes(ffi.buffer(buffer.data, buffer.length))


def description_of(pointer: Any) -> str:
    return _bytes_from(lib.PT_DescribeFunction, pointer).decode(errors="replace").rstrip()


def write_functions(path: str | os.PathLike[str], pointers: list[Any], metadata: bytes) -> None:
    from .._saving._files import write_whole

    data = ffi.from_buffer(metadata)
    buffer = ffi.new("TF_Buffer *", {"data": data, "length": len(metadata)})
    write_whole(
        os.fsdecode(path), lambda draft: call(lib.PT_SaveFunction, pointers, len(pointers), buffer, os.fsencode(draft))
    )


def _info(pointer: Any) -> Any:
    info = ffi.new("PT_FunctionInfo *")
    call(lib.PT_GetFunctionInfo, pointer, info)
    return info


def _run(address: int, arguments: Sequence[Tensor], most_results: int) -> list[Tensor]:
    function, count = ffi.cast("PT_Function *", address), ffi.new("int *", most_results)
    handles, mode = [tensor._pointer for tensor in arguments], current_state().mode_pointer
    results = call_for_tensors(
        lib.PT_RunFunction, most_results, lambda room: (mode, function, handles, len(handles), room, count)
    )
    return [observed(tensor) for tensor in results[: count[0]]]


class _Signature(NamedTuple):
    address: int
    order: tuple[int, ...]  # for each of its arguments, a position among the call's tensors
    result_count: int
    build: Callable[[Sequence[Tensor]], Any]


class LoadedFunction:
    """What ``load_function`` returns. It holds its own weights and variables, and threads may share it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        path = os.fspath(path)  # `open` would take a number for a descriptor, and close it
        with open(path, "rb", opener=lambda name, flags: os.open(name, flags | DO_NOT_WAIT)):  # for its OSError
            self._functions = [call_for_handle(lib.PT_LoadFunction, lib.PT_DeleteFunction, os.fsencode(path))]
        first = self._functions[0]
        for _ in range(_info(first).num_signatures - 1):
            self._functions.append(call_for_handle(lib.PT_NextSignature, lib.PT_DeleteFunction, self._functions[-1]))
        # Calls use plain numbers, which pt.function can guard.
        self._address = address_of(first)
        self._most_results = max(_info(function).num_results for function in self._functions)
        self._names: tuple[str, ...] = ()
        self._signatures: dict[str, _Signature] = {}
        metadata = _bytes_from(lib.PT_FunctionMetadata, first)
        try:
            if metadata.startswith(f'{{"{METADATA_KEY}":'.encode()):
                self._read_signatures(metadata)
        except UnimplementedError:
            raise
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
            raise DataLossError(f"cannot load {os.fsdecode(path)}: its metadata is damaged: {error!r}") from None

    def _read_signatures(self, metadata: bytes) -> None:
        import json

        stored = json.loads(metadata)
        if (version := stored[METADATA_KEY]) > METADATA_VERSION:
            raise UnimplementedError(f"the function needs a newer pytensor: its metadata is of version {version}")
        self._names = tuple(map(str, stored["names"]))
        for function, entry in zip(self._functions, stored["signatures"], strict=True):
            order, build = tuple(map(int, entry["order"])), result_builder(entry["result"])
            argument_count, result_count = _info(function).num_arguments, _info(function).num_results
            build([None] * result_count)  # type: ignore[list-item]
            if len(order) != argument_count:
                raise ValueError(f"a signature has {argument_count} tensors, not {len(order)}")
            self._signatures[str(entry["arguments"])] = _Signature(address_of(function), order, result_count, build)

    @property
    def signatures(self) -> list[str]:
        """The arguments that it takes. A function that was saved from C has none here: see ``explain``."""
        return list(self._signatures)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if not self._signatures:
            if kwargs:
                raise TypeError("a function that was saved from C takes only tensors, by position")
            return _run(self._address, [asarray(value) for value in args], self._most_results)
        text, tensors = signature_of(self._names, args, kwargs)
        signature = self._signatures.get(text) or self._signatures.get(signature_of(self._names, args, kwargs, True)[0])
        if signature is None:
            raise InvalidArgumentError(f"the function takes {' or '.join(self._signatures)}, but was given {text}")
        return signature.build(_run(signature.address, [tensors[i] for i in signature.order], signature.result_count))

    def __repr__(self) -> str:
        return f"<pytensor.LoadedFunction {' or '.join(self._signatures) or 'saved from C'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a loaded function cannot be copied or pickled: save it, and load it again")

    def explain(self) -> str:
        """Gives the tensors of each signature, in the order that C takes them, and the steps of the plans so far."""
        return description_of(self._functions[0])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it again, with its variables and generators as they are now."""
        write_functions(path, self._functions[:1], _bytes_from(lib.PT_FunctionMetadata, self._functions[0]))


def load_function(path: str | os.PathLike[str]) -> LoadedFunction:
    """Reads what a function's ``save`` wrote. Nothing in the file is run as Python.

    A truncated, damaged or foreign file raises ``errors.DataLossError``, and one that is too new
    ``errors.UnimplementedError``.
    """
    return LoadedFunction(path)
