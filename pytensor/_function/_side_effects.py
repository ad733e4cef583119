"""Finding and undoing what a dry run of a callable does to Python's objects.

The callable must not run at all if it can reach something whose state cannot be put back, such as an iterator, a file
or NumPy's generator. Nor may it run if it has a way to change what it reaches while another thread exists, since that
thread's changes could not be told from its own.

Which object an attribute is read from is not known, so each name counts for every object.
"""

from __future__ import annotations

import builtins
import enum
import functools
import gc
import operator
import sys
import types
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from .._core._dtypes import DType
from .._core._handles import SafeHandle
from ._bytecode import ATTRIBUTE, CELL, IMPORT, Mention, Write, mentions_of, writes_of
from ._foreign_code import HOLDERS, INERT, foreign_base, is_pure
from ._foreign_writes import CONTAINERS, writes_by_call, writes_by_names
from ._structure import ATOMS
from ._watching import LIBRARY, USER, origin_of

_ABSENT: Any = object()
_UNCHANGING = (SafeHandle, DType, np.generic, np.dtype, complex, enum.Enum)
_CACHED_FUNCTION = type(functools.cache(abs))
_HARMLESS_MODULES = ("abc", "contextlib", "copy", "dataclasses", "enum", "namedtuple_")
# The special methods that using an instance does not call.
_SET_ASIDE = frozenset(
    {"__annotations__", "__dataclass_fields__", "__dataclass_params__", "__dict__", "__orig_bases__", "__parameters__"}
    | {"__annotate__", "__annotate_func__", "__annotations_cache__"}
    | {"__init__", "__init_subclass__", "__new__", "__del__", "__delattr__", "__dir__", "__repr__", "__str__"}
    | {"__copy__", "__deepcopy__", "__getstate__", "__reduce__", "__reduce_ex__", "__setstate__", "__weakref__"}
)


class Irreversible(Exception):
    """The callable may do what cannot be undone."""


@functools.lru_cache(maxsize=512)
def _mentions_within(code: types.CodeType, identity: int) -> list[Mention]:
    inner = [constant for constant in code.co_consts if type(constant) is types.CodeType]
    return [*mentions_of(code, identity), *(mention for each in inner for mention in _mentions_within(each, id(each)))]


def _content_of(cell: types.CellType) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return _ABSENT


def _items_of(container: Any) -> list[Any]:
    return [*dict.keys(container), *dict.values(container)] if isinstance(container, dict) else [*container]


def _refill(container: Any, items: list[Any]) -> None:
    container.clear()
    if isinstance(container, dict):
        for key, value in zip(items, items[len(items) // 2 :], strict=False):
            container[key] = value
    else:
        (container.update if isinstance(container, set) else container.extend)(items)


def _put(scope: dict[str, Any], name: str, values: list[Any]) -> None:
    scope.pop(name, None) if values[0] is _ABSENT else scope.update({name: values[0]})


def _set(owner: Any, name: str, values: list[Any]) -> None:
    kind = type if isinstance(owner, type) else object
    kind.__delattr__(owner, name) if values[0] is _ABSENT else kind.__setattr__(owner, name, values[0])


class Snapshot:
    """The state of all that some callables and their arguments can reach."""

    def __init__(self, *roots: Any) -> None:
        # What lists a thing's contents, those contents, and what puts them back.
        self._states: list[tuple[Callable[[], list[Any]], list[Any], Callable[[list[Any]], None]]] = []
        self._arrays: list[tuple[np.ndarray[Any, Any], np.ndarray[Any, Any]]] = []
        self._names = {"__call__"}
        self._unnamed: dict[str, list[Any]] = {}  # attributes that no code has named so far
        self._open_to: set[Write] = set()  # what could change those states
        self._writes: set[Write] = set()  # what the code could do
        self._kinds: set[type] = set()  # of the containers and arrays
        self._foreign: list[Any] = []  # all that was reached, but the user's functions
        self._pending = list(roots)
        seen: dict[int, Any] = {}
        while self._pending:
            value = self._pending.pop()
            if type(value) not in ATOMS and id(value) not in seen:
                seen[id(value)] = value
                self._visit(value)
        if len(sys._current_frames()) > 1:
            by_calls = writes_by_names(self._names, self._kinds).union(*map(writes_by_call, self._foreign))
            if self._open_to & (self._writes | by_calls):
                raise Irreversible
            self._states, self._arrays = [], []

    def restore(self) -> bool:
        """Undoes the changes since it was taken, and says whether there were any."""
        has_changed = False
        for read, before, write in self._states:
            now = read()
            if len(now) != len(before) or not all(map(operator.is_, now, before)):
                write(before)
                has_changed = True
        for array, elements in self._arrays:
            if array.tobytes() != elements.tobytes():
                array[...], has_changed = elements, True
        return has_changed

    def _keep(self, read: Callable[[], list[Any]], write: Callable[[list[Any]], None], by: Write) -> list[Any]:
        self._open_to.add(by)
        self._states.append((read, read(), write))
        return self._states[-1][1]

    def _keep_items(self, container: Any, by: Write) -> list[Any]:
        return self._keep(functools.partial(_items_of, container), functools.partial(_refill, container), by)

    def _add_names(self, names: Iterable[str]) -> None:
        for name in names:
            self._names.add(name)
            for each in list(self._unnamed) if name in ("__dict__", "vars") else (name,):
                self._pending += self._unnamed.pop(each, ())

    def _add_attributes(self, attributes: Iterable[tuple[str, Any]]) -> None:
        is_open = "__dict__" in self._names or "vars" in self._names
        for name, value in attributes:
            if name in _SET_ASIDE or type(value) in ATOMS:
                continue
            if is_open or name in self._names or name.startswith("__"):
                self._pending.append(value)
            else:
                self._unnamed.setdefault(name, []).append(value)

    def _visit(self, value: Any) -> None:
        kind = type(value)
        if kind is not types.FunctionType or origin_of(value.__globals__.get("__name__")) is not USER:
            self._foreign.append(value)
        if kind in INERT or value is _ABSENT or issubclass(kind, _UNCHANGING):
            return
        if kind is types.FunctionType:
            self._visit_function(value)
        elif kind is types.BuiltinFunctionType:
            owner = value.__self__
            if not isinstance(owner, types.ModuleType | None):
                self._pending.append(owner)
            elif value is print or not is_pure(value.__module__, value.__name__):
                raise Irreversible
        elif kind is types.ModuleType:
            self._add_attributes(() if origin_of(value.__name__) is LIBRARY else vars(value).items())
        elif kind is types.CellType:
            write = functools.partial(_set, value, "cell_contents")
            self._pending += self._keep(lambda: [_content_of(value)], write, Write.NAME)
        elif kind in HOLDERS and kind is not _CACHED_FUNCTION:
            self._pending += gc.get_referents(value)
        elif issubclass(kind, type):
            self._visit_class(value)
            self._pending += [vars(base).get(name) for base in _classes_of(value) for name in ("__init__", "__new__")]
            self._add_names(["__post_init__"])
        elif issubclass(kind, np.ndarray) and not value.dtype.hasobject:
            if value.flags.writeable:
                self._arrays.append((value, value.copy()))
                self._open_to |= {Write.ITEM, Write.ARRAY}
                self._kinds.add(kind)
        else:
            self._visit_instance(value, kind)

    def _visit_function(self, function: types.FunctionType) -> None:
        module, code = function.__globals__.get("__name__"), function.__code__
        origin, cells = origin_of(module), dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        if origin is USER or (origin is LIBRARY and code.co_varnames[:1] == ("self",) and code.co_name[:2] != "__"):
            self._writes |= writes_of(code, id(code))
        if origin is LIBRARY and code.co_name == "__setattr__":  # it only checks a store, which counts for itself
            return
        if origin is LIBRARY:
            self._add_names(code.co_names if code.co_varnames[:1] == ("self",) else ())
        elif not (origin is USER or is_pure(module, code.co_name) or str(module).startswith(_HARMLESS_MODULES)):
            raise Irreversible
        if origin is not USER:  # it may wrap a function of the user's
            self._pending += [each for each in map(_content_of, cells.values()) if type(each) is types.FunctionType]
            return
        self._pending += [function.__defaults__, *(function.__kwdefaults__ or {}).values(), *cells.values()]
        self._pending += self._keep_items(vars(function), Write.ATTRIBUTE)
        for mention in _mentions_within(code, id(code)):
            path = mention.path
            if mention.scope == IMPORT and (not is_pure(path[0], "") or path[0].startswith("numpy")):
                raise Irreversible
            if mention.scope == CELL:
                value = _content_of(cells[path[0]]) if path[0] in cells else None
                path = self._through_modules(value, path[1:])
            elif mention.scope != ATTRIBUTE and mention.scope != IMPORT:
                value = self._entry(function.__globals__, path[0], Write.NAME if mention.is_stored else None)
                path = self._through_modules(vars(builtins).get(path[0]) if value is _ABSENT else value, path[1:])
            self._add_names(path)

    def _entry(self, scope: dict[str, Any], name: str, stored_by: Write | None) -> Any:
        if stored_by:
            self._keep(lambda: [scope.get(name, _ABSENT)], functools.partial(_put, scope, name), stored_by)
        return scope.get(name, _ABSENT)

    def _through_modules(self, value: Any, path: tuple[str, ...]) -> tuple[str, ...]:
        """Follows a chain such as ``np.random.normal`` exactly, and gives the names that are left."""
        while path and type(value) is types.ModuleType:
            if origin_of(value.__name__) is LIBRARY:
                return ()
            found = self._entry(vars(value), path[0], Write.ATTRIBUTE if origin_of(value.__name__) is USER else None)
            value, path = getattr(value, path[0], None) if found is _ABSENT else found, path[1:]
        self._pending.append(value)
        return path

    def _visit_class(self, kind: type) -> None:
        if origin_of(kind.__module__) not in (USER, LIBRARY) and not is_pure(kind.__module__, kind.__name__):
            raise Irreversible
        for base in _classes_of(kind):
            self._add_attributes(vars(base).items())
            if origin_of(base.__module__) is USER:
                self._keep(functools.partial(_members_of, base), functools.partial(_reset_class, base), Write.ATTRIBUTE)

    def _visit_instance(self, value: Any, kind: type) -> None:
        base = foreign_base(kind)
        if issubclass(base, CONTAINERS):
            self._kinds.add(kind)
            self._pending += self._keep_items(value, Write.ITEM)
            if factory := getattr(value, "default_factory", None):
                self._pending.append(factory)
                self._writes.add(Write.ITEM)
        elif issubclass(base, tuple | frozenset):
            self._pending += value
        elif base not in (object, types.SimpleNamespace) and origin_of(base.__module__) is not LIBRARY:
            raise Irreversible
        if kind is base and kind is not types.SimpleNamespace:
            return
        self._visit_class(kind)
        if type(attributes := getattr(value, "__dict__", None)) is dict:
            self._keep_items(attributes, Write.ATTRIBUTE)
            self._add_attributes(attributes.items())
        for name in _slots_of(kind):
            read = functools.partial(_slot, value, name)
            self._add_attributes([(name, self._keep(read, functools.partial(_set, value, name), Write.ATTRIBUTE)[0])])
        self._pending.append(getattr(value, "_body", None) if origin_of(kind.__module__) is LIBRARY else None)


def _classes_of(kind: type) -> list[type]:
    return [base for base in kind.__mro__ if origin_of(base.__module__) in (USER, LIBRARY)]


def _slots_of(kind: type) -> Iterator[str]:
    for base in kind.__mro__:
        if origin_of(base.__module__) is USER:
            yield from (name for name, each in vars(base).items() if type(each) is types.MemberDescriptorType)


def _slot(owner: Any, name: str) -> list[Any]:
    return [getattr(owner, name, _ABSENT)]


def _members_of(kind: type) -> list[Any]:
    return [*vars(kind), *vars(kind).values()]


def _reset_class(kind: type, items: list[Any]) -> None:
    before = dict(zip(items, items[len(items) // 2 :], strict=False))
    for name in {*before, *vars(kind)}:
        if vars(kind).get(name, _ABSENT) is not before.get(name, _ABSENT):
            _set(kind, name, [before.get(name, _ABSENT)])
