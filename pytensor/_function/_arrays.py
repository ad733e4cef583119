"""NumPy arrays as arguments.

The body sees the array itself, and NumPy's work on it leaves no trace. So a recording holds for other contents only if
the body did nothing with the array but pass it to the library, which made a tensor of it. To know that, each frame that
is given the array is stepped through, and each load of it must be handed on before its statement ends.
"""

from __future__ import annotations

import collections
import sys
from types import FrameType
from typing import Any

import numpy as np

from .. import _bridge
from .._exchange._conversion import array as copy_of
from .._tensor import Tensor
from ._bytecode import Step, step_at

_DESCRIPTIONS = ("dtype", "ndim", "shape", "size")
_INSPECTORS = ("isinstance", "len", "type")
_STATEMENT_ENDS = ("STORE_", "POP_TOP", "RETURN_", "YIELD_")


def _only_describes(before: Step, after: Step) -> bool:
    """Whether the load between these two steps leaves the elements unread."""
    if after.name == "LOAD_ATTR":
        return after.value in _DESCRIPTIONS
    is_inspected = before.name == "LOAD_GLOBAL" and before.value in _INSPECTORS and after.name != "LOAD_METHOD"
    return after.name.endswith("_NONE") or (is_inspected and after.name.startswith(("PRECALL", "CALL", "LOAD_GLOBAL")))


class _Holder:
    """A frame that was given some of the arrays."""

    def __init__(self, names: set[str], loaded: list[int]) -> None:
        self.names = names
        self.loaded = collections.Counter(loaded)  # the ids of those that it has yet to hand on
        self.is_stepped = False


class GivenArrays:
    def __init__(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        given = {id(value): value for value in (*args, *kwargs.values()) if type(value) is np.ndarray}
        tensors = {key: _bridge.try_to_convert(array, 0) for key, array in given.items()}
        self.tensors: dict[int, Tensor] = {key: tensor for key, tensor in tensors.items() if tensor is not None}
        self.arrays = [given[key] for key in self.tensors]
        self._read: set[int] = set()  # by something other than a conversion
        self._caller = _Holder(set(), list(self.tensors))
        self._holders: dict[int, _Holder | None] = {}  # for each frame of guarded code that is running, by its id

    def only_converted(self) -> set[int]:
        return self.tensors.keys() - self._read - set(+self._caller.loaded)

    def lose_sight(self) -> None:
        self._read.update(self.tensors)

    def convert(self, array: Any) -> Tensor | None:
        """What the library takes for the array, in place of a constant."""
        if id(array) not in self.tensors:
            return None
        self._hand_on(id(array), sys._getframe())
        return copy_of(self.tensors[id(array)])

    def note_numpy_call(self, frame: FrameType) -> None:
        self._read.update(self.tensors.keys() & map(id, frame.f_locals.values()))

    def note_call(self, frame: FrameType) -> None:
        given = {name: id(value) for name, value in frame.f_locals.items() if id(value) in self.tensors}
        for name, key in given.items():
            if name in frame.f_code.co_cellvars or name in frame.f_code.co_freevars:
                self._read.add(key)
            self._hand_on(key, frame.f_back)
        self._holders[id(frame)] = _Holder(set(given), []) if given else None
        frame.f_trace_opcodes = bool(given)

    def note_event(self, frame: FrameType, event: str) -> None:
        holder = self._holders.get(id(frame))
        if event == "return":
            self._holders.pop(id(frame), None)
            if holder is not None and not holder.is_stepped:
                self.lose_sight()
        elif event == "opcode" and holder is not None:
            self._note_step(holder, frame)

    def _note_step(self, holder: _Holder, frame: FrameType) -> None:
        holder.is_stepped = True
        before, step, after = step_at(frame.f_code, frame.f_lasti)
        if step.name.startswith(_STATEMENT_ENDS):
            self._read.update(+holder.loaded)
        names = step.value if isinstance(step.value, tuple) else (step.value,)
        for index, name in enumerate(names if "LOAD_FAST" in step.name else ()):
            key = id(frame.f_locals.get(name)) if name in holder.names else 0
            is_last = index == len(names) - 1
            if key not in self.tensors or (is_last and _only_describes(before, after)):
                continue
            holder.loaded[key] += 1
            if is_last and after.name in ("LOAD_ATTR", "LOAD_METHOD"):
                self._read.add(key)

    def _hand_on(self, key: int, frame: FrameType | None) -> None:
        """From the nearest frame of guarded code, or else from the caller."""
        while frame is not None and id(frame) not in self._holders:
            frame = frame.f_back
        holder = self._caller if frame is None else self._holders[id(frame)]
        if holder is not None and holder.loaded[key] > 0:
            holder.loaded[key] -= 1
