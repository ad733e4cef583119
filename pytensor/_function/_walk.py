"""A walk over Python objects that leaves a guard for each step. _reach.py says where it goes."""

from __future__ import annotations

import collections
import types
from collections.abc import Iterable
from typing import Any

import numpy as np

from .. import _bridge
from .._tensor import Tensor
from ._foreign_code import HOLDERS, foreign_base, is_written_in_python, owner_of
from ._guards import Expect, Fetch, Guards, Source
from ._names import ANY_USE, Use
from ._refusal import Refusal
from ._structure import ATOMS, NUMBERS, is_record
from ._watching import is_standard_stream

_MISSING: Any = object()
# One of these is as good as another with the same contents.
_CONTAINERS = frozenset({tuple, list, dict, set, frozenset, bytearray, collections.deque, np.ndarray, *HOLDERS})
_IMMUTABLE = (tuple, frozenset, types.MethodType, types.BuiltinMethodType)


def _equality_is_exact(number: Any) -> bool:
    """It cannot tell one zero from the other."""
    if isinstance(number, complex | np.complexfloating):
        return bool(number.real != 0 and number.imag != 0)
    return bool(number != 0) or not isinstance(number, np.floating)


class Walk:
    """It holds the objects while it lasts, and its guards do not. A guard's position stands for the value it finds."""

    def __init__(self, guards: Guards, arguments: list[Any], most_guards: int) -> None:
        self.guards = guards
        self.positions: dict[int, int] = {}  # of the objects, by id
        self.repeated: set[int] = set()  # the ids of those that were found more than once
        self.arguments = {id(value): index for index, value in enumerate(arguments)}
        self.pending: collections.deque[tuple[int, Any]] = collections.deque()  # whose contents are still to be guarded
        self._entered: set[int] = set()
        self._held: list[Any] = []
        self._most_guards = most_guards

    def refusal(self, position: int, reason: str) -> Refusal:
        """``reason`` has braces in place of the value's spelling."""
        spelling, name = self.guards.spelling(position)
        return Refusal(reason.format(spelling), name=name)

    def visit(self, source: Source, value: Any, use: Use = ANY_USE) -> None:
        if type(value) in ATOMS:
            self.guards.add(source, Expect.EQUAL, value)
        elif value is _MISSING:
            self.guards.add(source, Expect.ABSENT)
        elif not is_standard_stream(value):
            self._visit_object(source, value, use)

    def visit_item(self, parent: int, mapping: dict[Any, Any], key: Any, label: str, use: Use = ANY_USE) -> None:
        self.visit((Fetch.ITEM, parent, key, label), dict.get(mapping, key, _MISSING), use)

    def visit_attribute(self, parent: int, owner: Any, name: str, label: str = "", use: Use = ANY_USE) -> None:
        try:
            value = getattr(owner, name)
        except (AttributeError, ValueError):  # an empty slot or cell
            value = _MISSING
        self.visit((Fetch.ATTRIBUTE, parent, name, label), value, use)

    def visit_class(self, position: int, instance: Any) -> None:
        self.visit((Fetch.TYPE, position, None, ""), type(instance))

    def visit_items(self, position: int, sequence: Any, labels: Iterable[str] | None = None) -> None:
        """Those of a list or a tuple."""
        items = list.copy(sequence) if isinstance(sequence, list) else list(tuple.__iter__(sequence))
        self._check_room(position, len(items))
        self.guards.add_length(position, len(items))
        spelled = iter(labels) if labels is not None else map("[{}]".format, range(len(items)))
        for index, item in enumerate(items):
            self.visit((Fetch.INDEX, position, index, next(spelled, "")), item)

    def visit_entries(self, position: int, mapping: dict[Any, Any], style: str = "[{!r}]") -> None:
        """A dict's keys and values, and their order."""
        self._check_room(position, 2 * dict.__len__(mapping))
        entries = list(dict.items(mapping))
        if not entries:
            return self.guards.add_length(position, 0)
        labels = [label for key, _ in entries for label in ("", style.format(key) if type(key) in ATOMS else "[...]")]
        flat = [part for entry in entries for part in entry]
        self.visit_items(self.guards.add((Fetch.ENTRIES, position, None, "")), flat, labels)

    def _check_room(self, position: int, count: int) -> None:
        if len(self.guards) + count > self._most_guards:
            raise self.refusal(position, "it can reach more values, as in {}, than it would pay to check at each call")

    def _visit_object(self, source: Source, value: Any, use: Use) -> None:
        position = self.positions.get(id(value))
        if position is None:
            position = self.positions[id(value)] = self._identify(source, value)
            self._held.append(value)
        else:
            self.guards.add(source, Expect.SAME, None, position)
            self.repeated.add(id(value))
        if type(value) is dict and use.keys is not None:
            for key in use.keys:
                self.visit_item(position, value, key, f"[{key!r}]")
        elif type(value) is list and use.keys and all(type(key) is int and 0 <= key < len(value) for key in use.keys):
            for index in use.keys:
                self.visit((Fetch.INDEX, position, index, f"[{index}]"), value[index])
        elif id(value) not in self._entered:
            self._entered.add(id(value))
            self.pending.append((position, value))

    def _identify(self, source: Source, value: Any) -> int:
        """Guards which object it is, or only its class if all that can be told of it is what it holds."""
        guards, kind = self.guards, type(value)
        if id(value) in self.arguments:
            position = guards.add(source, Expect.ARGUMENT, kind, self.arguments[id(value)])
        elif issubclass(kind, Tensor):
            return guards.add(source, Expect.CAPTURE, kind, value._handle if _bridge.is_live(value._handle) else 0)
        elif kind in _CONTAINERS:
            position = guards.add(source, Expect.TYPE, kind)
        elif issubclass(kind, np.dtype) or (issubclass(kind, NUMBERS) and _equality_is_exact(value)):
            return guards.add(source, Expect.EQUAL, value)
        elif issubclass(kind, (tuple, list, dict)) or is_record(kind) or owner_of(value) is not None:
            position = guards.add(source)
            guards.add_identity((Fetch.TYPE, position, None, ""), kind)
        elif kind.__weakrefoffset__:
            return guards.add_identity(source, value)
        else:
            # An instance with slots is not held. Another that takes its address must pass the guards on those.
            has_slots = is_written_in_python(kind) and foreign_base(kind) is object
            return guards.add(source, Expect.ADDRESS, None if has_slots else value, id(value))
        if not issubclass(kind, _IMMUTABLE):
            guards.replaceable.append(position)
        return position
