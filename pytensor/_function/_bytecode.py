"""What a code object names, and what it catches. An instruction that is not known here only makes the guards wider."""

from __future__ import annotations

import bisect
import dis
import enum
import functools
import itertools
import operator
import re
import sys
from types import CodeType
from typing import Any, NamedTuple

WHOLE: Any = object()
GLOBAL, CELL, IMPORT, ATTRIBUTE = "global", "cell", "import", "attribute"

_SCOPES = {
    **dict.fromkeys(("LOAD_GLOBAL", "STORE_GLOBAL", "DELETE_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"), GLOBAL),
    **dict.fromkeys(("LOAD_DEREF", "STORE_DEREF", "DELETE_DEREF", "LOAD_CLASSDEREF", "LOAD_FROM_DICT_OR_DEREF"), CELL),
    **dict.fromkeys(("LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR", "DELETE_ATTR", "LOAD_SUPER_ATTR"), ATTRIBUTE),
    "IMPORT_FROM": ATTRIBUTE,
    "IMPORT_NAME": IMPORT,
}
_CONTINUATIONS = ("LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR", "DELETE_ATTR")
_PADDING = ("EXTENDED_ARG", "NOP", "NOT_TAKEN")
CONSTANT_LOADS = ("LOAD_CONST", "LOAD_SMALL_INT")
_CALLS = ("PRECALL", "CALL", "CALL_FUNCTION")
_FORMATS_ATTRIBUTE = re.compile(r"\{\w*\.\w")  # as in "{0.size}".format(x)
BY_NAME = frozenset({"getattr", "hasattr", "setattr", "delattr"})


class Write(enum.Enum):
    """What a change to Python's state is made to."""

    NAME = enum.auto()  # a global, or a cell of an enclosing function
    ATTRIBUTE = enum.auto()
    ITEM = enum.auto()
    ARRAY = enum.auto()  # by a call of NumPy's; a store to an array is one to an item


_WRITES = {
    "GLOBAL": Write.NAME,
    "DEREF": Write.NAME,
    "ATTR": Write.ATTRIBUTE,
    "SUBSCR": Write.ITEM,
    "SLICE": Write.ITEM,
}


class Step(NamedTuple):
    """An instruction."""

    name: str
    value: Any
    offset: int
    line: int | None
    is_target: bool  # of a jump
    source: dis.Instruction


class Mention(NamedTuple):
    """A name with the attributes that directly follow it, as in ``config.model.sizes["hidden"]``."""

    scope: str
    path: tuple[str, ...]
    line: int | None
    key: Any = WHOLE  # the constant subscript that follows, if one does
    is_called: bool = False
    is_stored: bool = False
    owner: str = ""  # the global whose attribute has a computed name, if it is a global


# Code objects that are equal may have other lines in older Pythons, so each cache takes the id too.
@functools.lru_cache(maxsize=512)
def steps_of(code: CodeType, identity: int) -> list[Step]:
    lines = {offset: line for start, end, line in code.co_lines() for offset in range(start, end, 2)}
    steps, is_target = [], False
    for source in dis.get_instructions(code):
        is_target |= source.is_jump_target
        if source.opname not in _PADDING:
            offset = source.offset
            steps.append(Step(source.opname, source.argval, offset, lines.get(offset), is_target, source))
            is_target = False
    return steps


def step_at(code: CodeType, offset: int) -> tuple[Step, Step, Step]:
    """The step that begins there, or that padding there leads to, between its neighbours."""
    steps = steps_of(code, id(code))
    index = bisect.bisect_left(steps, offset, key=operator.attrgetter("offset"))
    return steps[index - 1], steps[index], steps[(index + 1) % len(steps)]


def _is_method_load(step: Step) -> bool:
    if sys.version_info >= (3, 12):
        return step.name == "LOAD_ATTR" and bool((step.source.arg or 0) & 1)
    return step.name == "LOAD_METHOD"


def _constant_key(steps: list[Step]) -> Any:
    if len(steps) < 2 or steps[0].name not in CONSTANT_LOADS or steps[0].is_target or steps[1].is_target:
        return WHOLE
    is_subscript = steps[1].name == "BINARY_SUBSCR" or (steps[1].name, steps[1].source.argrepr) == ("BINARY_OP", "[]")
    return steps[0].value if is_subscript and type(steps[0].value) in (str, int) else WHOLE


def _constant_attribute(steps: list[Step], start: int) -> str | None:
    """The name in ``getattr(a.b, "name")`` and the like, where ``start`` is just after the function's load."""
    end = start + 1
    while steps[end].name == "LOAD_ATTR":
        end += 1
    if not steps[start].name.startswith("LOAD_") or isinstance(steps[start].value, tuple):
        return None
    if steps[end].name != "LOAD_CONST" or type(steps[end].value) is not str:
        return None
    rest = [step.name for step in steps[end + 1 : end + 3]]
    is_whole_argument = rest[0] in _CALLS or (rest[0].startswith("LOAD_") and rest[1] in _CALLS)
    return steps[end].value if is_whole_argument and rest[0] not in _CONTINUATIONS else None


@functools.lru_cache(maxsize=512)
def mentions_of(code: CodeType, identity: int) -> list[Mention]:
    """An attribute whose name is computed is mentioned as ``__dict__``."""
    steps, mentions, end = steps_of(code, identity), [], 0
    for start, step in enumerate(steps):
        if step.name == "MATCH_CLASS" or (type(step.value) is str and _FORMATS_ATTRIBUTE.search(step.value)):
            mentions.append(Mention(ATTRIBUTE, ("__dict__",), step.line))
        if start < end or step.name not in _SCOPES:
            continue
        end = start + 1
        while (
            steps[end - 1].name.startswith("LOAD_") and steps[end].name in _CONTINUATIONS and not steps[end].is_target
        ):
            end += 1
        path, last = tuple(link.value for link in steps[start:end]), steps[end - 1]
        if step.name == "IMPORT_NAME":
            path = ("." * steps[start - 2].value + step.value,)
        is_stored = last.name.startswith(("STORE_", "DELETE_"))
        key = _constant_key(steps[end : end + 2]) if last.name.startswith("LOAD_") else WHOLE
        mentions.append(Mention(_SCOPES[step.name], path, step.line, key, _is_method_load(last), is_stored))
        if path[-1] in BY_NAME:
            name = _constant_attribute(steps, end) if end + 4 < len(steps) else None
            is_of_global = not name and steps[end].name == "LOAD_GLOBAL" and steps[end + 1].name != "LOAD_ATTR"
            owner = steps[end].value if is_of_global and steps[end + 1].name.startswith("LOAD_") else ""
            is_stored = path[-1] == "setattr"
            mentions.append(Mention(ATTRIBUTE, (name or "__dict__",), step.line, is_stored=is_stored, owner=owner))
    return mentions


@functools.lru_cache(maxsize=512)
def writes_of(code: CodeType, identity: int) -> frozenset[Write]:
    """The kinds of state that the code, or code within it, changes without calling anything."""
    writes = {write for inner in code.co_consts if type(inner) is CodeType for write in writes_of(inner, id(inner))}
    new_instance = code.co_varnames[:1] if code.co_name == "__init__" else ()
    for before, step in itertools.pairwise(steps_of(code, identity)):
        action, _, target = step.name.partition("_")
        loaded = before.value if type(before.value) is tuple else (before.value,)
        if target == "ATTR" and before.name.startswith("LOAD_FAST") and loaded[-1:] == new_instance:
            continue
        name = step.value if step.name in _SCOPES else None
        if action in ("STORE", "DELETE") and target in _WRITES and (target != "DEREF" or name in code.co_freevars):
            writes.add(_WRITES[target])
        elif action == "INPLACE" or (step.name == "BINARY_OP" and step.source.argrepr.endswith("=")):
            writes.add(Write.ITEM)
    return frozenset(writes)


class Handler(NamedTuple):
    """An ``except`` or ``finally`` clause."""

    catches: tuple[str, ...]  # the names in its test. A bare except has BaseException, and a finally none
    line: int | None


def _clauses(steps: list[Step], start: int, positions: dict[int, int]) -> list[Handler]:
    """Those of the ``try`` statement whose handling begins at ``start``."""
    handlers: list[Handler] = []
    while steps[start].name not in ("RERAISE", "WITH_EXCEPT_START"):
        end = start
        while steps[end].name in ("DUP_TOP", "BUILD_TUPLE") or steps[end].name.startswith("LOAD_"):
            end += 1
        if steps[end].name not in ("CHECK_EXC_MATCH", "JUMP_IF_NOT_EXC_MATCH"):
            return [*handlers, Handler(("BaseException",) if steps[start].name == "POP_TOP" else (), steps[start].line)]
        names = tuple(str(step.value) for step in steps[start:end] if step.name.startswith("LOAD_"))
        handlers.append(Handler(names, steps[end].line))
        start = positions[steps[end + (steps[end].name == "CHECK_EXC_MATCH")].value]
    return handlers


@functools.lru_cache(maxsize=512)
def handlers_of(code: CodeType, identity: int) -> list[Handler]:
    steps = steps_of(code, identity)
    starts = [(index, step) for index, step in enumerate(steps) if step.name in ("PUSH_EXC_INFO", "SETUP_FINALLY")]
    positions, former = {}, 0
    for index, step in enumerate(steps if starts else ()):
        positions.update(dict.fromkeys(range(former, step.offset + 2, 2), index))
        former = step.offset + 2
    return [
        handler
        for index, step in starts
        for handler in _clauses(steps, index + 1 if step.name == "PUSH_EXC_INFO" else positions[step.value], positions)
    ]
