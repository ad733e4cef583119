"""What is known of code that is not written in Python, and so cannot be watched. Whatever is not listed has state."""

from __future__ import annotations

import collections
import contextvars
import functools
import gc
import operator
import re
import types
import typing
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

# Their functions and classes compute from their arguments alone, or only give output.
_PURE_MODULES = frozenset(
    {"builtins", "cmath", "collections", "functools", "itertools", "math", "operator", "pytensor", "re", "types"}
    | {"typing", "unicodedata", "weakref", "_abc", "_bisect", "_collections", "_contextvars", "_functools", "_heapq"}
    | {"_operator", "_sre", "_statistics", "_struct", "_typing", "_warnings", "_weakref"}
)
_IMPURE_BUILTINS = frozenset({"__import__", "breakpoint", "compile", "eval", "exec", "globals", "id", "input", "open"})
_IMPURE_NUMPY = frozenset(
    {"DataSource", "datetime64", "fromfile", "fromregex", "genfromtxt", "load", "loadtxt", "memmap", "open_memmap"}
    | {"save", "savetxt", "savez", "savez_compressed", "seterr"}
)


def _type_of_cache_link() -> type:
    cached = functools.lru_cache(1)(abs)
    cached(0)
    cache = next(held for held in gc.get_referents(cached) if isinstance(held, dict) and 0 in held)
    return type(cache[0])


# Instances of these never change, and hold nothing that does and cannot be reached otherwise.
INERT = frozenset(
    {object, type(np.add), type(np.sum), re.Pattern, type(typing.TypeVar("Anything")), _type_of_cache_link()}
    | {types.CodeType, types.GenericAlias, types.UnionType, types.GetSetDescriptorType, types.MemberDescriptorType}
    | {types.ClassMethodDescriptorType, types.MethodDescriptorType, types.WrapperDescriptorType}
    | {type(vars(collections.namedtuple("Single", "field"))["field"])}
    | {type(getattr(functools, "Placeholder", object()))}
)
# All the state of these is in objects that the garbage collector can list.
HOLDERS: frozenset[Any] = frozenset(
    {classmethod, staticmethod, property, slice, types.MappingProxyType, types.MethodType, types.MethodWrapperType}
    | {functools.partial, type(functools.cache(abs)), operator.attrgetter, operator.itemgetter, operator.methodcaller}
    | {type({}.items()), type({}.keys()), type({}.values())}
)


def _value_in_context(variable: contextvars.ContextVar[Any]) -> tuple[Any, ...]:
    try:
        return (variable.get(),)
    except LookupError:
        return ()


# For each class, a function that lists what an instance holds besides its attributes and a dict's entries.
CONTENTS: dict[type, Callable[[Any], Any]] = {
    **dict.fromkeys(HOLDERS, gc.get_referents),
    bytearray: lambda data: (bytes(data),),
    collections.OrderedDict: lambda mapping: tuple(collections.OrderedDict.keys(mapping)),
    collections.defaultdict: lambda mapping: (mapping.default_factory,),
    collections.deque: lambda items: tuple(collections.deque.__iter__(items)),
    contextvars.ContextVar: _value_in_context,
    frozenset: lambda items: tuple(frozenset.__iter__(items)),
    set: lambda items: tuple(set.__iter__(items)),
    weakref.ref: lambda reference: (weakref.ref.__call__(reference),),
}
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8


def is_pure(module: Any, name: str) -> bool:
    """Whether a function or a class of this module and name is known to keep no state."""
    package = str(module).partition(".")[0]
    if package == "numpy":
        return name not in _IMPURE_NUMPY and not module.startswith("numpy.random")
    if package == "builtins":
        return name not in _IMPURE_BUILTINS
    return package in _PURE_MODULES or (package, name) == ("_thread", "_local")


def owner_of(value: Any) -> Any:
    """The object of which this is a builtin method, if it is one."""
    owner = value.__self__ if issubclass(type(value), types.BuiltinMethodType) else None
    return None if isinstance(owner, types.ModuleType) else owner


def is_written_in_python(kind: type) -> bool:
    if kind.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) != _HEAP_TYPE:
        return False
    return owner_of(vars(kind).get("__new__")) is not kind and not kind.__module__.startswith("pytensor._bridge")


def foreign_base(kind: type) -> type:
    """The class that decides what its instances hold besides attributes."""
    while is_written_in_python(kind):
        kind = kind.__base__  # type: ignore[assignment]
    return kind
