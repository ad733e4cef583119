"""Guarding each value that the code of a call can reach, from its arguments and by the names that it has."""

from __future__ import annotations

import collections
import contextvars
import gc
import sys
import threading
import types
import weakref
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from .. import _bridge
from .._core._dtypes import DEFAULTS, DType
from .._tensor import Tensor
from . import _guards as g
from ._foreign_code import HOLDERS, INERT, foreign_base, is_pure, is_written_in_python
from ._guards import Guards, Source
from ._names import ANY_USE, Names, Use
from ._refusal import Refusal, place_of
from ._structure import ATOMS, is_record, tensors_in
from ._watching import LIBRARY, NUMPY, OUTPUT, USER, is_standard_stream, origin_of

_MISSING: Any = object()
_MOST_ARRAY_BYTES = 4096
_CONTAINERS = frozenset({tuple, list, dict, set, frozenset, collections.deque, collections.OrderedDict, bytearray})
# What a class says of itself, which Python does not consult to run an operator.
_BOOKKEEPING = frozenset(
    [
        "__abstractmethods__",
        "__annotations__",
        "__dataclass_fields__",
        "__dataclass_params__",
        "__dict__",
        "__doc__",
        "__firstlineno__",
        "__match_args__",
        "__module__",
        "__orig_bases__",
        "__parameters__",
        "__slots__",
        "__static_attributes__",
        "__weakref__",
        "_abc_impl",
    ]
)


def _items_in_order(mapping: collections.OrderedDict[Any, Any]) -> tuple[Any, ...]:
    return tuple(collections.OrderedDict.keys(mapping))


def _value_in_context(variable: contextvars.ContextVar[Any]) -> Any:
    try:
        return (variable.get(),)
    except LookupError:
        return ()


def _array_state(array: Any) -> tuple[Any, ...]:
    return array.shape, array.dtype, array.strides, array.tobytes()


# For each kind of object that Python's collector does not see through: a function that lists what it holds.
_CONTENTS: dict[type, Callable[[Any], Any]] = {
    **dict.fromkeys(HOLDERS, gc.get_referents),
    set: lambda items: tuple(set.__iter__(items)),
    frozenset: lambda items: tuple(frozenset.__iter__(items)),
    collections.deque: lambda items: tuple(collections.deque.__iter__(items)),
    collections.OrderedDict: _items_in_order,
    collections.defaultdict: lambda mapping: (mapping.default_factory,),
    bytearray: lambda data: (bytes(data),),
    contextvars.ContextVar: _value_in_context,
    weakref.ref: lambda reference: (weakref.ref.__call__(reference),),
}
_PLAIN_BASES = frozenset({*INERT, tuple, list, dict, int, float, str, bytes, types.SimpleNamespace, threading.local})


class Reach:
    """One walk over the objects. It holds them while it lasts, and its guards do not."""

    def __init__(self, names: Names, arguments: list[Any], most_guards: int) -> None:
        self.guards = Guards()
        self.positions: dict[int, int] = {}  # of the guards that find objects, by the id of each
        self._names, self._most_guards = names, most_guards
        self._arguments = {id(value): index for index, value in enumerate(arguments)}
        self._held: list[Any] = []
        self._expanded: set[int] = set()
        self._pending: collections.deque[tuple[int, Any]] = collections.deque()
        self._codes: set[int] = set()  # of the functions that were reached, and of those that they define

    def guard_call(self, body: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        code = getattr(body, "__code__", None) if isinstance(body, types.FunctionType) else None
        parameters = code.co_varnames[: code.co_argcount] if code else ()
        positional = self.guards.add(Source(g.CALL_PART, key=1), g.LENGTH, None, len(args))
        for index, value in enumerate(args):
            label = parameters[index] if index < len(parameters) else f"args[{index}]"
            self._reach(Source(g.INDEX, positional, index, label), value)
        self._guard_entries(self.guards.add(Source(g.CALL_PART, key=2, label="kwargs")), kwargs)
        self._reach(Source(g.CALL_PART, key=0, label=getattr(code, "co_name", "self")), body)
        self._reach_item(self._root(DEFAULTS), DEFAULTS, float, "the default dtype")
        for (_, path), (scope, use) in self._names.globals.items():
            self._reach_global(scope, path, use)
        for module in self._names.imports:
            self._reach_item(self._root(sys.modules), sys.modules, module, module)
        while self._pending:
            self._expand(*self._pending.popleft())
        self._check_is_whole()
        self.guards.finish()

    def _check_is_whole(self) -> None:
        if not self._arguments.keys() <= self.positions.keys():
            raise Refusal("it changes a container that it is given")
        for key, ran in self._names.ran.items():
            if ran.origin is USER and key not in self._codes:
                raise Refusal(f"it runs {ran.code.co_name}, which it does not name", place_of(ran.code))

    def _refusal(self, position: int, reason: str) -> Refusal:
        spelling, name = self.guards.spelling(position)
        return Refusal(reason.format(spelling), name=name)

    # Finding values

    def _root(self, scope: dict[Any, Any]) -> int:
        """The position of a dict that lasts as long as its module does."""
        key = -id(scope)
        if key not in self.positions:
            self.positions[key] = self.guards.add(Source(g.ROOT, key=scope))
        return self.positions[key]

    def _reach_global(self, scope: dict[str, Any], path: tuple[str, ...], use: Use) -> None:
        if path[0] not in scope:
            self._reach_item(self._root(scope), scope, path[0], path[0])
            builtins = scope.get("__builtins__", {})
            scope = builtins if isinstance(builtins, dict) else vars(builtins)
        parent, dot = self._root(scope), ""
        for name in path[:-1]:
            module = scope[name]
            if (key := id(scope) ^ hash(name)) not in self.positions:
                found = self.guards.add_identity(Source(g.ITEM, parent, name, dot + name), module)
                self.positions[key] = self.guards.add(Source(g.DICT, found))
            parent, scope, dot = self.positions[key], vars(module), "."
        self._reach_item(parent, scope, path[-1], dot + path[-1], use)

    def _reach_item(self, parent: int, scope: dict[Any, Any], key: Any, label: str, use: Use = ANY_USE) -> None:
        self._reach(Source(g.ITEM, parent, key, label), dict.get(scope, key, _MISSING), use)

    def _reach_attribute(self, parent: int, owner: Any, name: str, label: str = "", use: Use = ANY_USE) -> None:
        try:
            value = getattr(owner, name)
        except (AttributeError, ValueError):  # an empty slot or cell
            value = _MISSING
        self._reach(Source(g.ATTRIBUTE, parent, name, label), value, use)

    def _reach(self, source: Source, value: Any, use: Use = ANY_USE) -> None:
        guards, kind = self.guards, type(value)
        if kind in ATOMS:
            guards.add(source, g.EQUAL, value)
            return
        if value is _MISSING:
            guards.add(source, g.ABSENT)
            return
        if is_standard_stream(value):
            return
        position = self.positions.get(id(value))
        if position is None:
            position = self.positions[id(value)] = self._guard_object(source, value)
            self._held.append(value)
        else:
            guards.add(source, g.SAME, None, position)
        if kind is dict and use.keys is not None:
            for key in use.keys:
                self._reach_item(position, value, key, f"[{key!r}]")
        elif id(value) not in self._expanded:
            self._expanded.add(id(value))
            self._pending.append((position, value))

    def _guard_object(self, source: Source, value: Any) -> int:
        """Guards which object it is, or only its class if all that can be told of it is what it holds."""
        guards, kind = self.guards, type(value)
        if id(value) in self._arguments:
            position = guards.add(source, g.ARGUMENT, kind, self._arguments[id(value)])
        elif issubclass(kind, Tensor):
            handle = value._handle if _bridge.is_live(value._handle) else 0
            return guards.add(source, g.CAPTURE, kind, handle - (handle >> 63 << 64))
        elif kind in _CONTAINERS or kind in HOLDERS or kind is np.ndarray:
            position = guards.add(source, g.OF_TYPE, kind)
        elif issubclass(kind, np.number | np.bool_ | complex):
            # Equality cannot tell one zero from the other.
            is_plain = value.real != 0 and (value.imag != 0 or not issubclass(kind, complex | np.complexfloating))
            return guards.add(
                source, g.EQUAL if is_plain or issubclass(kind, np.integer) else g.ADDRESS, value, id(value)
            )
        elif issubclass(kind, np.dtype):
            return guards.add(source, g.EQUAL, value)
        elif (
            issubclass(kind, tuple | list | dict)
            or is_record(kind)
            or (kind is types.BuiltinMethodType and _owner_of(value) is not None)
        ):
            position = guards.add(source)
            guards.add_identity(Source(g.TYPE, position), kind)
        elif kind.__weakrefoffset__:
            return guards.add_identity(source, value)
        else:
            # An instance with slots is not held. Another that takes its address must pass the guards on those.
            has_slots = is_written_in_python(kind) and foreign_base(kind) is object
            return guards.add(source, g.ADDRESS, None if has_slots else value, id(value))
        if not issubclass(kind, (tuple, types.MethodType, types.BuiltinMethodType)):
            guards.replaceable.append(position)
        return position

    # Looking inside them

    def _expand(self, position: int, value: Any) -> None:
        kind = type(value)
        if kind is list or kind is tuple:
            self._guard_items(position, value)
        elif kind is dict:
            self._guard_entries(position, value)
        elif issubclass(kind, Tensor):
            self._expand_tensor(position, value)
        elif kind is types.FunctionType:
            self._expand_function(position, value)
        elif kind is types.BuiltinFunctionType:
            self._expand_builtin(position, value)
        elif issubclass(kind, type):
            self._expand_class(position, value)
        elif issubclass(kind, types.ModuleType):
            self._expand_module(position, value)
        elif issubclass(kind, np.ndarray):
            self._expand_array(position, value)
        elif not issubclass(kind, (DType, _bridge.PreparedOp, np.number, np.bool_, np.dtype, complex)):
            self._expand_instance(position, value)

    def _check_room(self, position: int, count: int) -> None:
        if len(self.guards) + count > self._most_guards:
            raise self._refusal(position, "it can reach more values, as in {}, than it would pay to check at each call")

    def _guard_items(self, position: int, items: Any, labels: Iterable[str] | None = None) -> None:
        items = list((list if isinstance(items, list) else tuple).__iter__(items))  # type: ignore[arg-type]
        self._check_room(position, len(items))
        self.guards.add_length(position, len(items))
        labels = iter(labels) if labels is not None else map("[{}]".format, range(len(items)))
        for index, item in enumerate(items):
            self._reach(Source(g.INDEX, position, index, next(labels, "")), item)

    def _guard_entries(self, position: int, mapping: dict[Any, Any], style: str = "[{!r}]") -> None:
        entries = list(dict.items(mapping))
        self._check_room(position, 2 * len(entries))
        if not entries:
            return self.guards.add_length(position, 0)
        labels = [label for key, _ in entries for label in ("", style.format(key) if type(key) in ATOMS else "[...]")]
        flat = [part for entry in entries for part in entry]
        self._guard_items(self.guards.add(Source(g.ENTRIES, position)), flat, labels)

    def _expand_array(self, position: int, array: Any) -> None:
        if id(array) in self._arguments:
            return
        if type(array) is not np.ndarray or array.nbytes > _MOST_ARRAY_BYTES or array.dtype.hasobject:
            raise self._refusal(position, "it reads the NumPy array {}: make that a tensor")
        self.guards.add(Source(g.RESULT, position, _array_state), g.EQUAL, _array_state(array))

    def _expand_tensor(self, position: int, tensor: Tensor) -> None:
        if id(type(tensor)) not in self.positions:
            self._reach(Source(g.TYPE, position), type(tensor))
        own = vars(tensor)
        resource = ("handle",) if id(own.get("handle")) in self._arguments and id(tensor) in self._arguments else ()
        if resource or self._names.probes or not own.keys().isdisjoint(self._names.attributes):
            self._guard_attributes(self.guards.add(Source(g.DICT, position)), own, resource, ("persistable",))

    def _expand_builtin(self, position: int, function: Any) -> None:
        if _owner_of(function) is not None:
            self._reach_attribute(position, function, "__name__")
            self._reach_attribute(position, function, "__self__")
        elif not is_pure(function.__module__ or "builtins", function.__name__):
            raise self._refusal(position, "it uses {}, which may do something else at each call")

    def _expand_function(self, position: int, function: types.FunctionType) -> None:
        code, module = function.__code__, function.__globals__.get("__name__")
        origin, ran = origin_of(module), self._names.ran.get(id(code))
        if (origin is NUMPY and not is_pure(module, function.__name__)) or function.__name__ == "_gcd_import":
            raise self._refusal(position, "it uses {}, which may do something else at each call")
        if (origin is NUMPY and not function.__closure__) or origin is OUTPUT:
            return
        own = vars(function)
        if origin is USER and (self._names.probes or not own.keys().isdisjoint(self._names.attributes)):
            self._guard_attributes(self.guards.add(Source(g.DICT, position)), own)
        if ran is None:
            return
        if ran.is_guarded:
            self._note_code(code)
            self._reach_attribute(position, function, "__code__")
            for name in ("__defaults__", "__kwdefaults__"):
                if getattr(function, name):
                    self._reach_attribute(position, function, name, f".{name}")
        if function.__closure__:
            cells = self.guards.add(Source(g.ATTRIBUTE, position, "__closure__"))
            for index, (name, cell) in enumerate(zip(code.co_freevars, function.__closure__, strict=True)):
                if use := self._names.cells.get(name) if ran.is_guarded else ANY_USE:
                    found = self.guards.add(Source(g.INDEX, cells, index))
                    self._reach_attribute(found, cell, "cell_contents", name, use)

    def _note_code(self, code: types.CodeType) -> None:
        self._codes.add(id(code))
        for constant in code.co_consts:
            if isinstance(constant, types.CodeType):
                self._note_code(constant)

    def _expand_module(self, position: int, module: types.ModuleType) -> None:
        own, origin = vars(module), origin_of(module.__name__)
        if origin is NUMPY and not is_pure(module.__name__, ""):
            raise self._refusal(position, "it uses {}, which may do something else at each call")
        if type(module) is not types.ModuleType:
            self._reach(Source(g.TYPE, position), type(module))
        found = self.guards.add(Source(g.DICT, position))
        is_open = self._names.is_open and origin not in (LIBRARY, NUMPY, OUTPUT)
        for name in {*self._names.attributes, "__getattr__", *(key for key in own if is_open and key[:2] != "__")}:
            if name in own or self._names.probes or "__getattr__" in own:
                self._reach_item(found, own, name, f".{name}")
        if is_open:
            self.guards.add_length(found, len(own))

    def _expand_class(self, position: int, kind: type) -> None:
        origin = origin_of(kind.__module__)
        if origin is OUTPUT:
            return
        if origin is NUMPY or not is_written_in_python(kind):
            if not is_pure(kind.__module__, kind.__name__) and kind is not threading.local:
                raise self._refusal(position, "it uses {}, which may do something else at each call")
            return
        if type(kind) is not type:
            self._reach(Source(g.TYPE, position), type(kind))
        if kind.__bases__ != (object,) and kind is not Tensor:
            self._reach_attribute(position, kind, "__bases__")
        own, names = dict(vars(kind)), self._names
        found = self.guards.add(Source(g.DICT, position))
        if origin is not LIBRARY:
            self.guards.add_length(found, len(own))
        for name, value in own.items():
            is_special = name[:2] == "__" == name[-2:]
            is_named = name in names.attributes or (name in names.library_attributes and kind is not Tensor)
            if name in _BOOKKEEPING and not (is_named and name == "__dataclass_fields__"):
                continue
            if type(value) is types.FunctionType and not is_named:
                # One that did not run matters only if it is passed on, or is compared with another.
                is_reached = id(value.__code__) in names.ran and (is_special or names.is_open) and kind is not Tensor
            else:
                is_reached = is_named or (origin is not LIBRARY and (is_special or names.is_open))
            if is_reached and origin is LIBRARY and type(value) is property:
                self.guards.add(Source(g.ITEM, found, name, f".{name}"), g.ADDRESS, value, id(value))
            elif is_reached:
                self._reach(Source(g.ITEM, found, name, f".{name}"), value, self._use_of(name))

    def _expand_instance(self, position: int, instance: Any) -> None:
        kind = type(instance)
        if any(origin_of(base.__module__) is OUTPUT for base in kind.__mro__):
            return
        if kind in INERT:
            if callable(instance) and not is_pure(getattr(instance, "__module__", "builtins"), instance.__name__):
                raise self._refusal(position, "it uses {}, which may do something else at each call")
            return
        base = foreign_base(kind)
        is_ours = any(origin_of(each.__module__) is LIBRARY for each in kind.__mro__)
        if base not in _PLAIN_BASES and base not in _CONTENTS and not is_ours and kind.__name__ != "_lru_list_elem":
            raise self._refusal(position, f"it uses {{}}, a {kind.__name__} whose state cannot be checked")
        if kind is not base:
            self._reach(Source(g.TYPE, position), kind)
        if issubclass(kind, list | tuple):
            self._guard_items(position, instance)
        elif issubclass(kind, dict):
            self._guard_entries(position, instance)
        elif isinstance(instance, _bridge.FunctionBase):
            self._reach_attribute(position, instance, "_body")
        if base in _CONTENTS:
            contents = _CONTENTS[base]
            self._guard_items(self.guards.add(Source(g.RESULT, position, contents)), contents(instance), ())
        self._guard_own_attributes(position, instance, is_ours)

    def _guard_own_attributes(self, position: int, instance: Any, is_ours: bool) -> None:
        kind, names = type(instance), self._names
        classes = [vars(base) for base in kind.__mro__ if is_written_in_python(base)]
        extra = names.library_attributes if is_ours else set()
        for members in classes if not isinstance(instance, _bridge.FunctionBase) else ():
            for name, member in members.items() if "__slots__" in members else ():
                is_named = name in names.attributes or name in extra or names.is_open
                if type(member) is types.MemberDescriptorType and (is_named or is_record(kind)):
                    self._reach_attribute(position, instance, name, f".{name}", self._use_of(name))
        if isinstance(instance, threading.local):
            own, found = instance.__dict__, self.guards.add(Source(g.ATTRIBUTE, position, "__dict__"))
        elif kind.__dictoffset__ and (classes or kind is types.SimpleNamespace):
            own, found = _bridge.instance_dict(instance), self.guards.add(Source(g.DICT, position))
        else:
            return
        if is_record(kind):
            extra = extra | {name for name, value in own.items() if self._holds_arguments(value)}
        if is_ours and "vars" in extra:  # a module lists its variables
            extra = extra | {
                name for name, value in own.items() if type(value) not in ATOMS and _may_hold_variables(value)
            }
            for name in own.keys() - extra - names.attributes.keys():
                self.guards.add(Source(g.ITEM, found, name, f".{name}"), g.OF_TYPE, type(own[name]))
        self._guard_attributes(found, own, extra)

    def _holds_arguments(self, value: Any) -> bool:
        return id(value) in self._arguments or any(id(tensor) in self._arguments for tensor in tensors_in(value))

    def _use_of(self, name: str) -> Use:
        names = self._names
        return ANY_USE if names.is_open or name in names.library_attributes else names.attributes.get(name, ANY_USE)

    def _guard_attributes(self, found: int, own: dict[str, Any], extra: Any = (), absent: Any = ()) -> None:
        """The length stands for the attributes that are absent."""
        if self._names.is_open:
            return self._guard_entries(found, own, ".{}")
        self.guards.add_length(found, len(own))
        for name, value in list(own.items()):
            use = ANY_USE if name in extra else self._names.attributes.get(name)
            if name[:2] == "__" == name[-2:] and name.startswith("__array"):
                use = ANY_USE
            if use is not None and (callable(value) or not use.is_only_called):
                self._reach(Source(g.ITEM, found, name, f".{name}"), value, use)


def _owner_of(function: Any) -> Any:
    """The object of which a builtin function is a method, if it is one."""
    return None if isinstance(function.__self__, types.ModuleType) else function.__self__


def _may_hold_variables(value: Any) -> bool:
    return isinstance(value, Tensor | list | tuple | collections.abc.Mapping) or hasattr(type(value), "parameters")
