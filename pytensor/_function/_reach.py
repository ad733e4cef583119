"""Guarding each value that the code of a call can reach, from its arguments and by the names that it has."""

from __future__ import annotations

import sys
import types
from typing import Any

import numpy as np

from .._core._dtypes import DEFAULTS
from .._tensor import Tensor
from ._foreign_code import is_pure, is_written_in_python, owner_of
from ._guards import NO_PARENT, Expect, Fetch
from ._instances import IMPURE, enter_instance, enter_tensor, visit_attributes
from ._names import ANY_USE, Names, Use
from ._refusal import Refusal, place_of
from ._walk import Walk
from ._watching import LIBRARY, OUTPUT, PURE, USER, origin_of

_MOST_ARRAY_BYTES = 16384
# What a class says of itself, which Python does not consult to run an operator.
_BOOKKEEPING = frozenset(
    {"__abstractmethods__", "__annotations__", "__dataclass_fields__", "__dataclass_params__", "__dict__", "__doc__"}
    | {"__firstlineno__", "__match_args__", "__module__", "__orig_bases__", "__parameters__", "__slots__"}
    | {"__annotate__", "__annotate_func__", "__annotations_cache__"}
    | {"__static_attributes__", "__weakref__", "_abc_impl"}
)


def _array_state(array: Any) -> tuple[Any, ...]:
    return array.shape, array.dtype, array.strides, array.tobytes()


class Reach:
    """``converted`` has the ids of the arrays among the arguments that the code used only as tensors."""

    def __init__(self, walk: Walk, names: Names, converted: set[int]) -> None:
        self._walk, self._guards, self._names, self._converted = walk, walk.guards, names, converted
        self._scopes: dict[tuple[int, str], int] = {}  # the positions of globals, and of the modules in those
        self._codes: set[int] = set()  # of the functions that were reached, and of those that they define
        self._arrays: list[tuple[int, Any]] = []

    def guard_call(self, body: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        walk, guards = self._walk, self._guards
        code = body.__code__ if isinstance(body, types.FunctionType) else None
        labels = [*(code.co_varnames[: code.co_argcount] if code else ()), *["an argument"] * len(args)]
        walk.visit_items(guards.add((Fetch.CALL_PART, NO_PARENT, 1, "")), args, labels)
        walk.visit_entries(guards.add((Fetch.CALL_PART, NO_PARENT, 2, "")), kwargs, "{}")
        walk.visit((Fetch.CALL_PART, NO_PARENT, 0, code.co_name if code else "self"), body)
        walk.visit_item(self._root(DEFAULTS), DEFAULTS, float, "the default dtype")
        for (_, path), (scope, use) in self._names.globals.items():
            self._visit_global(scope, path, use)
        for module in self._names.imports:
            walk.visit_item(self._root(sys.modules), sys.modules, module, module)
        while walk.pending:
            self._enter(*walk.pending.popleft())
        for position, array in self._arrays:
            self._guard_array(position, array)
        self._check_is_whole()
        guards.finish(list(walk.positions.values()))

    def _check_is_whole(self) -> None:
        if not self._walk.arguments.keys() <= self._walk.positions.keys():
            raise Refusal("it changes a container that it is given")
        for key, ran in self._names.ran.items():
            if ran.origin is USER and key not in self._codes:
                raise Refusal(f"it runs {ran.code.co_name}, which it does not name", place_of(ran.code))

    def _root(self, scope: dict[Any, Any]) -> int:
        """The position of a dict that lasts as long as its module does."""
        if (id(scope), "") not in self._scopes:
            self._scopes[id(scope), ""] = self._guards.add((Fetch.ROOT, NO_PARENT, scope, ""))
        return self._scopes[id(scope), ""]

    def _visit_global(self, scope: dict[str, Any], path: tuple[str, ...], use: Use) -> None:
        if path[0] not in scope:
            self._walk.visit_item(self._root(scope), scope, path[0], path[0])
            builtins = scope.get("__builtins__", {})
            scope = getattr(builtins, "__dict__", builtins)  # a module, or its dict
        parent, dot = self._root(scope), ""
        for name in path[:-1]:
            if (id(scope), name) not in self._scopes:
                module = self._guards.add_identity((Fetch.ITEM, parent, name, dot + name), scope[name])
                self._scopes[id(scope), name] = self._guards.add_dict(module)
            parent, scope, dot = self._scopes[id(scope), name], vars(scope[name]), "."
        self._walk.visit_item(parent, scope, path[-1], dot + path[-1], use)

    def _enter(self, position: int, value: Any) -> None:
        kind = type(value)
        if issubclass(kind, Tensor):
            enter_tensor(self._walk, self._names, position, value)
        elif kind is list or kind is tuple:
            self._walk.visit_items(position, value)
        elif kind is dict:
            self._walk.visit_entries(position, value)
        elif kind is types.FunctionType:
            self._enter_function(position, value)
        elif issubclass(kind, types.BuiltinFunctionType):
            self._enter_builtin(position, value)
        elif issubclass(kind, type):
            self._enter_class(position, value)
        elif issubclass(kind, types.ModuleType):
            self._enter_module(position, value)
        elif issubclass(kind, np.ndarray):
            self._arrays.append((position, value))
        else:
            enter_instance(self._walk, self._names, position, value)

    def _guard_array(self, position: int, array: Any) -> None:
        if id(array) in self._converted and id(array) not in self._walk.repeated:
            return
        if type(array) is not np.ndarray or array.nbytes > _MOST_ARRAY_BYTES or array.dtype.hasobject:
            raise self._walk.refusal(position, "it reads the NumPy array {}: make that a tensor first")
        self._guards.add((Fetch.RESULT, position, _array_state, ""), Expect.EQUAL, _array_state(array))

    def _enter_builtin(self, position: int, function: Any) -> None:
        if owner_of(function) is not None:
            self._walk.visit_attribute(position, function, "__name__")
            self._walk.visit_attribute(position, function, "__self__")
        elif not is_pure(function.__module__, function.__name__):
            raise self._walk.refusal(position, IMPURE)
        self._names.note_reader(function.__name__)

    def _enter_function(self, position: int, function: types.FunctionType) -> None:
        walk, names, code, module = self._walk, self._names, function.__code__, function.__globals__.get("__name__")
        origin, ran = origin_of(module), names.ran.get(id(code))
        if (origin is PURE and not is_pure(module, code.co_name)) or code.co_name == "_gcd_import":
            raise walk.refusal(position, IMPURE)
        if (origin is USER and names.probes) or not vars(function).keys().isdisjoint(names.attributes):
            visit_attributes(walk, names, self._guards.add_dict(position), vars(function))
        if ran is None or origin in (OUTPUT, PURE):
            return
        if ran.is_guarded:
            self._note_code(code)
            self._guards.add((Fetch.ATTRIBUTE, position, "__code__", ""), Expect.ADDRESS, code, id(code))
            for name in ("__defaults__", "__kwdefaults__"):
                if getattr(function, name):
                    walk.visit_attribute(position, function, name, f".{name}")
        if function.__closure__:
            cells = self._guards.add((Fetch.ATTRIBUTE, position, "__closure__", ""))
            for index, (name, cell) in enumerate(zip(code.co_freevars, function.__closure__, strict=True)):
                if use := names.cells.get(name) if ran.is_guarded else ANY_USE:
                    found = self._guards.add((Fetch.INDEX, cells, index, ""))
                    walk.visit_attribute(found, cell, "cell_contents", name, use)

    def _note_code(self, code: types.CodeType) -> None:
        self._codes.add(id(code))
        for constant in code.co_consts:
            if isinstance(constant, types.CodeType):
                self._note_code(constant)

    def _enter_module(self, position: int, module: types.ModuleType) -> None:
        names, own, origin = self._names, vars(module), origin_of(module.__name__)
        if origin is OUTPUT:
            return
        if type(module) is not types.ModuleType:
            self._walk.visit_class(position, module)
        found = self._guards.add_dict(position)
        is_open = names.is_open and origin is not LIBRARY and module is not np
        for name in {*names.attributes, "__getattr__", *(key for key in own if is_open and key[:2] != "__")}:
            if name in own or names.probes or "__getattr__" in own:
                self._walk.visit_item(found, own, name, f".{name}")
        if is_open:
            self._guards.add_length(found, len(own))

    def _enter_class(self, position: int, kind: type) -> None:
        origin = origin_of(kind.__module__)
        if origin is OUTPUT:
            return
        if origin is PURE or not is_written_in_python(kind):
            if not is_pure(kind.__module__, kind.__name__):
                raise self._walk.refusal(position, IMPURE)
            return
        if type(kind) is not type:
            self._walk.visit_class(position, kind)
        if kind.__bases__ != (object,) and kind is not Tensor:
            self._walk.visit_attribute(position, kind, "__bases__")
        own, found = dict(vars(kind)), self._guards.add_dict(position)
        self._guards.add_length(found, len(own))
        for name in self._members_that_matter(kind, own, origin is LIBRARY):
            if origin is LIBRARY and type(own[name]) is property:
                self._guards.add((Fetch.ITEM, found, name, f".{name}"), Expect.ADDRESS, own[name], id(own[name]))
            else:
                self._walk.visit_item(found, own, name, f".{name}", self._names.use_of(name))

    def _members_that_matter(self, kind: type, members: dict[str, Any], is_ours: bool) -> list[str]:
        """Those that are named, and those that Python or a computed name may reach, but for unused functions."""
        names = self._names
        if kind is Tensor:
            return [name for name in names.attributes if name in members]
        return [
            name
            for name, value in members.items()
            if name in names.attributes
            or name in names.library_attributes
            or (
                (name.startswith("__") or names.is_open)
                and name not in _BOOKKEEPING
                and (id(value.__code__) in names.ran if type(value) is types.FunctionType else not is_ours)
            )
        ]
