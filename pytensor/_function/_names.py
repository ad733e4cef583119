"""All that the code which ran can name.

Which object an attribute is read from is not known, so each attribute's name counts for every object that is reached.
Only a chain that begins at a global and goes through modules, such as ``np.random.normal``, is followed exactly.
"""

from __future__ import annotations

import contextlib
import importlib.util
from types import ModuleType
from typing import Any

from ._bytecode import ATTRIBUTE, BY_NAME, CELL, GLOBAL, IMPORT, WHOLE, Mention, handlers_of, mentions_of
from ._refusal import Refusal, place_of
from ._watching import LIBRARY, USER, Ran, is_library_method, origin_of

# With any of these, code can read attributes that it does not name.
_OPENERS = frozenset(
    {"__dict__", "__getattribute__", "__getstate__", "__reduce_ex__", "attrgetter", "dir", "methodcaller", "vars"}
)
# The members of Tensor that keep state in a tensor's dict, and under which names.
_TENSOR_STATE = {"name": ("_name", "_generated_name"), "persistable": (), "register_hook": ("_hooks",)}
# No replay raises these.
_HARMLESS_ERRORS = frozenset({"AttributeError", "ImportError", "KeyError", "ModuleNotFoundError", "StopIteration"})
_INTERRUPTS = frozenset({"BaseException", "KeyboardInterrupt"})
# These exits do nothing, or resume a generator, whose own clauses count.
_PLAIN_EXITS = (contextlib.nullcontext.__exit__.__code__, contextlib._GeneratorContextManager.__exit__.__code__)


class Use:
    """What the code does with the values that have one name."""

    __slots__ = ("is_only_called", "keys")

    def __init__(self) -> None:
        self.keys: set[Any] | None = set()  # its constant subscripts, unless it has other uses
        self.is_only_called = True

    def add(self, key: Any = WHOLE, is_called: bool = False) -> Use:
        self.is_only_called &= is_called
        if key is WHOLE:
            self.keys = None
        elif self.keys is not None:
            self.keys.add(key)
        return self


ANY_USE = Use().add()


class Names:
    def __init__(self, ran: dict[int, Ran]) -> None:
        self.ran = ran
        self.attributes: dict[str, Use] = {}
        self.cells: dict[str, Use] = {}
        self.globals: dict[tuple[int, tuple[str, ...]], tuple[dict[str, Any], Use]] = {}  # by scope and path
        self.imports: set[str] = set()
        self.library_attributes: set[str] = set()  # which count only for instances of the library's classes
        self.is_open = False  # it may read any attribute
        self.probes = False  # it may depend on an attribute's absence
        self._mentions: list[tuple[Ran, Mention]] = []
        for each in ran.values():
            if is_library_method(each):
                self.library_attributes.update(each.code.co_names)
            elif each.is_guarded:
                for mention in mentions_of(each.code, id(each.code)):
                    if each.lines is None or mention.line is None or mention.line in each.lines:
                        self._add(each, mention)
        for name in _TENSOR_STATE.keys() & self.attributes.keys():
            self.attributes.update(dict.fromkeys(_TENSOR_STATE[name], ANY_USE))
            self.probes = True

    def open(self) -> None:
        self.is_open = self.probes = True

    def note_reader(self, name: str) -> None:
        """For a function that reads attributes. Where it is held under another name, its uses are not known."""
        if name in _OPENERS or (name in BY_NAME and not any(name in each.path for _, each in self._mentions)):
            self.open()

    def _add(self, ran: Ran, mention: Mention) -> None:
        self._mentions.append((ran, mention))
        scope, path = mention.scope, mention.path
        if ran.origin is not USER and path == ("id",):  # the standard library only tells objects apart by it
            return
        module = ran.globals.get(mention.owner)
        if type(module) is ModuleType and origin_of(module.__name__) is LIBRARY:  # as in getattr(nn, name)
            return
        if not _OPENERS.isdisjoint(path):
            self.open()
        self.probes |= path[-1] in BY_NAME or (mention.is_stored and (scope == ATTRIBUTE or len(path) > 1))
        uses = []
        if scope == IMPORT:
            module = importlib.util.resolve_name(path[0], ran.globals.get("__package__"))
            self.imports.update((module, module.partition(".")[0]))
            return
        if scope == GLOBAL:
            length = _length_through_modules(ran.globals, path)
            uses.append(self.globals.setdefault((id(ran.globals), path[:length]), (ran.globals, Use()))[1])
            path = path[length:]
        elif scope == CELL:
            uses.append(self.cells.setdefault(path[0], Use()))
            path = path[1:]
        uses += [self.attributes.setdefault(name, Use()) for name in path]
        for use in uses[:-1]:
            use.add()
        uses[-1].add(mention.key, mention.is_called)

    def use_of(self, attribute: str) -> Use:
        is_known = not self.is_open and attribute not in self.library_attributes
        return self.attributes.get(attribute, ANY_USE) if is_known else ANY_USE

    def place_of(self, name: str) -> str:
        """A line that mentions the name: if there is a choice, one of the user's, and one that stores to it."""
        found = [(ran, mention) for ran, mention in self._mentions if name in mention.path]
        if not found:
            return ""
        ran, mention = max(found, key=lambda pair: (pair[0].origin is USER, pair[1].is_stored))
        return place_of(ran.code, mention.line)

    def check_catches_nothing(self, can_fail: bool) -> None:
        """A replay raises its errors to the caller, past the body's own handlers."""
        for ran in self.ran.values():
            if can_fail and ran.is_guarded and ran.code.co_name == "__exit__" and ran.code not in _PLAIN_EXITS:
                place = place_of(ran.code) if ran.origin is USER else ""
                raise Refusal("an op in it can fail, and a `with` block may handle that", place, "suppress")
            for handler in handlers_of(ran.code, id(ran.code)) if ran.origin is USER else ():
                is_harmless = handler.catches and _HARMLESS_ERRORS.issuperset(handler.catches)
                if (can_fail and not is_harmless) or not _INTERRUPTS.isdisjoint(handler.catches):
                    reason = "it handles errors that its ops could raise, or an interrupt"
                    raise Refusal(reason, place_of(ran.code, handler.line))


def _length_through_modules(scope: dict[str, Any], path: tuple[str, ...]) -> int:
    """How many names of a path are looked up in the globals and in modules."""
    length, value = 1, scope.get(path[0])
    while length < len(path) and type(value) is ModuleType and path[length] in vars(value):
        length, value = length + 1, vars(value)[path[length]]
    return length
