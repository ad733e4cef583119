"""Writing the program that bindings/python/guards.c checks."""

from __future__ import annotations

import weakref
from typing import Any

from .. import _bridge


class Fetch:
    """How a guard finds its value. guards.c says what each means."""

    ROOT, CALL_PART, PARENT, ITEM, INDEX, ENTRIES, ATTRIBUTE, DICT, TYPE, RESULT = range(10)


class Expect:
    """What it tests."""

    PRESENT, ABSENT, EQUAL, TYPE, ADDRESS, LENGTH, SAME, CAPTURE, ARGUMENT = range(9)


NO_PARENT = -1
# A Fetch, the position of the guard whose value it starts from, its key, and the step as code would spell it.
Source = tuple[int, int, Any, str]


class Guards:
    """Tests of the Python values that a recording depends on. They keep none of the caller's objects alive."""

    checker: _bridge.Guards
    objects: list[int]  # the first guard to find each object that a result may hold

    def __init__(self, recording: _bridge.Recording) -> None:
        self._recording = recording
        self.replaceable: list[int] = []  # the guards that another object than theirs would satisfy
        self._program: list[tuple[Source, int, Any, int]] = []

    def __len__(self) -> int:
        return len(self._program)

    def add(self, source: Source, expect: int = Expect.PRESENT, operand: Any = None, number: int = 0) -> int:
        """Gives the guard's position."""
        self._program.append((source, expect, operand, number))
        return len(self._program) - 1

    def add_identity(self, source: Source, value: Any) -> int:
        """For an object that takes weak references. Its death drops the recording."""
        return self.add(source, Expect.ADDRESS, weakref.ref(value, self._recording.drop), id(value))

    def add_dict(self, parent: int) -> int:
        return self.add((Fetch.DICT, parent, None, ""))

    def add_length(self, parent: int, length: int) -> None:
        self.add((Fetch.PARENT, parent, None, ""), Expect.LENGTH, None, length)

    def finish(self, objects: list[int]) -> None:
        self.checker, self.objects = _bridge.Guards(tuple(self._program), self._recording), objects

    def spelling(self, position: int) -> tuple[str, str]:
        """An expression for a guard's value, and the last name in it."""
        labels: list[str] = []
        while 0 <= position < len(self) and (not labels or labels[-1][0] in ".["):
            _, position, _, label = self._program[position][0]
            labels += filter(None, [label])
        name = next((label.lstrip(".") for label in labels if label[0] != "["), "")
        return "".join(reversed(labels)) or "an argument, or an object that it uses,", name
