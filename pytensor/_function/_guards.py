"""Writing the program that bindings/python/guards.c checks."""

from __future__ import annotations

import weakref
from typing import Any

from .. import _bridge

# How a guard fetches its value, and what it expects of it. guards.c says what each means.
ROOT, CALL_PART, PARENT, ITEM, INDEX, ENTRIES, ATTRIBUTE, DICT, TYPE, RESULT = range(10)
PRESENT, ABSENT, EQUAL, OF_TYPE, ADDRESS, LENGTH, SAME, CAPTURE, ARGUMENT = range(9)
NO_PARENT = -1


class Source:
    """Where a guard finds its value. ``label`` is that step as code would spell it, such as ``.scale`` or ``scale``."""

    __slots__ = ("fetch", "key", "label", "parent")

    def __init__(self, fetch: int, parent: int = NO_PARENT, key: Any = None, label: str = "") -> None:
        self.fetch, self.parent, self.key, self.label = fetch, parent, key, label


class Guards:
    """Tests of the Python values that a recording depends on. They keep none of the caller's objects alive."""

    checker: _bridge.Guards  # once they are finished

    def __init__(self) -> None:
        self.dead: list[Any] = []  # filled as objects die whose addresses are expected
        self.replaceable: list[int] = []  # the guards that a copy of their object would satisfy
        self._program: list[tuple[int, int, Any, int, Any, int]] = []
        self._labels: list[str] = []

    def __len__(self) -> int:
        return len(self._program)

    def add(self, source: Source, expect: int = PRESENT, operand: Any = None, number: int = 0) -> int:
        """Gives the guard's position, by which later ones name it as their parent."""
        self._program.append((source.fetch, source.parent, source.key, expect, operand, number))
        self._labels.append(source.label)
        return len(self._labels) - 1

    def add_identity(self, source: Source, value: Any) -> int:
        """For an object that takes weak references."""
        return self.add(source, ADDRESS, weakref.ref(value, self.dead.append), id(value))

    def add_length(self, parent: int, length: int) -> None:
        self.add(Source(PARENT, parent), LENGTH, None, length)

    def finish(self) -> None:
        self.checker = _bridge.Guards(tuple(self._program), self.dead)

    def spelling(self, position: int) -> tuple[str, str]:
        """An expression for a guard's value, and the last name in it."""
        labels: list[str] = []
        while 0 <= position < len(self) and (not labels or labels[-1][0] in ".["):
            labels += filter(None, [self._labels[position]])
            position = self._program[position][1]
        name = next((label.lstrip(".") for label in labels if label[0] != "["), "")
        return "".join(reversed(labels)) or "an object that it uses", name
