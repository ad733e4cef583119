"""What code that cannot be watched may change. Whatever is not known only to read counts as writing."""

from __future__ import annotations

import collections
import operator
import types
from collections.abc import Iterable
from typing import Any

import numpy as np

from ._bytecode import Write

CONTAINERS = (dict, list, set, collections.deque, bytearray)
_NOTHING, _ANYTHING = frozenset[Write](), frozenset(Write)
_UNBOUND = (types.MethodDescriptorType, types.WrapperDescriptorType)
_BY_NAME = (operator.attrgetter, operator.methodcaller)

# Of the containers and of NumPy's arrays. Most of an array's other methods take an `out`.
_READING_METHODS = frozenset(
    {"copy", "count", "get", "index", "items", "keys", "values", "__contains__", "__getitem__", "__iter__", "__len__"}
    | {"difference", "intersection", "isdisjoint", "issubset", "issuperset", "symmetric_difference", "union"}
    | {"astype", "flatten", "item", "ravel", "reshape", "squeeze", "swapaxes", "tolist", "transpose"}
)
# These lead to the state of any object. An attribute whose name is computed counts as __dict__.
_WAYS_IN = frozenset(
    {"delattr", "setattr", "vars", "__closure__", "__delattr__", "__dict__", "__globals__", "__init__", "__setattr__"}
    | {"__delete__", "__getattribute__", "__set__", "__setstate__"}
)
# What their functions are given to call is examined in its own right.
_READING_PACKAGES = frozenset(
    {"abc", "builtins", "cmath", "contextlib", "copy", "dataclasses", "enum", "functools", "itertools", "math"}
    | {"pytensor", "re", "typing", "unicodedata", "_functools"}
)
_READING_OPERATORS = frozenset(
    {"abs", "add", "and_", "contains", "eq", "floordiv", "ge", "getitem", "gt", "index", "invert", "le", "lshift", "lt"}
    | {"matmul", "mod", "mul", "ne", "neg", "not_", "or_", "pos", "pow", "rshift", "sub", "truediv", "xor"}
)
_NAMED_TUPLE_METHODS = frozenset({"__getnewargs__", "_asdict", "_make", "_replace"})


def _writes_by_method(owner: type, name: str) -> frozenset[Write]:
    if name in _READING_METHODS or not issubclass(owner, (*CONTAINERS, np.ndarray, np.ufunc)):
        return _ANYTHING if name in _WAYS_IN and owner in (object, type) else _NOTHING
    return frozenset({Write.ITEM if issubclass(owner, CONTAINERS) else Write.ARRAY})


def _writes_by_function(module: Any, name: str) -> frozenset[Write]:
    package = str(module).partition(".")[0]
    if package == "numpy":
        return frozenset({Write.ARRAY})
    if package == "builtins" and name in _WAYS_IN:
        return _ANYTHING
    if package == "collections" and name in _NAMED_TUPLE_METHODS:
        return _NOTHING
    reads = package in _READING_PACKAGES or package.startswith("namedtuple_")
    return _NOTHING if reads or (package == "_operator" and name in _READING_OPERATORS) else _ANYTHING


def writes_by_call(value: Any) -> frozenset[Write]:
    """What a call of it may change. It is not a function of the user's, and need not be callable."""
    kind = type(value)
    if kind in _BY_NAME or any(value is each for each in _BY_NAME):
        return _ANYTHING
    if kind in (np.ufunc, type(np.sum)):
        return frozenset({Write.ARRAY})
    if kind is types.FunctionType:
        return _writes_by_function(value.__globals__.get("__name__"), value.__name__)
    if kind in _UNBOUND or kind is types.MethodWrapperType:
        return _writes_by_method(value.__objclass__, value.__name__)
    if kind is not types.BuiltinFunctionType:
        return _NOTHING
    if isinstance(value.__self__, types.ModuleType | None):
        return _writes_by_function(value.__module__, value.__name__)
    return _writes_by_method(type(value.__self__), value.__name__)


def writes_by_names(names: set[str], kinds: Iterable[type]) -> frozenset[Write]:
    """What code may change that names these attributes, and that reaches containers and arrays of these classes."""
    if names & _WAYS_IN:
        return _ANYTHING
    methods = [(kind, name) for kind in kinds for name in names if _is_method(getattr(kind, name, None))]
    return _NOTHING.union(*(_writes_by_method(*method) for method in methods))


def _is_method(member: Any) -> bool:
    return isinstance(member, (*_UNBOUND, types.FunctionType))
