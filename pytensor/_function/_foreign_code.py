"""What is known of code that is not written in Python, and so cannot be watched. Whatever is not listed has state."""

from __future__ import annotations

import collections
import functools
import operator
import re
import types
import typing
from typing import Any

import numpy as np

# Their functions and classes compute from their arguments alone, or only give output.
_PURE_MODULES = frozenset(
    [
        "_abc",
        "_bisect",
        "_collections",
        "_contextvars",
        "_functools",
        "_heapq",
        "_operator",
        "_sre",
        "_statistics",
        "_struct",
        "_typing",
        "_warnings",
        "_weakref",
        "builtins",
        "cmath",
        "collections",
        "functools",
        "itertools",
        "math",
        "numpy",
        "operator",
        "pytensor",
        "re",
        "types",
        "typing",
        "unicodedata",
        "weakref",
    ]
)
_IMPURE_BUILTINS = frozenset({"__import__", "breakpoint", "compile", "eval", "exec", "globals", "id", "input", "open"})
_IMPURE_NUMPY = frozenset(
    [
        "DataSource",
        "datetime64",
        "fromfile",
        "fromregex",
        "genfromtxt",
        "load",
        "loadtxt",
        "memmap",
        "open_memmap",
        "save",
        "savetxt",
        "savez",
        "savez_compressed",
        "seterr",
    ]
)

# Instances of these never change, and hold nothing that does.
INERT = (
    object,
    type(np.add),
    type(np.sum),
    re.Pattern,
    types.ClassMethodDescriptorType,
    types.CodeType,
    types.GenericAlias,
    types.GetSetDescriptorType,
    types.MemberDescriptorType,
    types.MethodDescriptorType,
    types.UnionType,
    types.WrapperDescriptorType,
    type(collections.namedtuple("Pair", "first").first),  # type: ignore[attr-defined]
    type(typing.TypeVar("Anything")),
)
# All the state of these is in objects that the garbage collector can list.
HOLDERS = (
    classmethod,
    functools.partial,
    operator.attrgetter,
    operator.itemgetter,
    operator.methodcaller,
    property,
    slice,
    staticmethod,
    types.MappingProxyType,
    types.MethodType,
    types.MethodWrapperType,
    type(functools.cache(len)),
    type({}.items()),
    type({}.keys()),
    type({}.values()),
)
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8


def is_pure(module: Any, name: Any) -> bool:
    """Whether a function or a class of this module and name is known to keep no state."""
    package = str(module).partition(".")[0]
    if package == "numpy":
        return name not in _IMPURE_NUMPY and not module.startswith("numpy.random")
    return package in _PURE_MODULES and (package != "builtins" or name not in _IMPURE_BUILTINS)


def is_written_in_python(kind: type) -> bool:
    if kind.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) != _HEAP_TYPE:
        return False
    constructor = vars(kind).get("__new__")
    return not isinstance(constructor, types.BuiltinFunctionType) or constructor.__self__ is not kind


def foreign_base(kind: type) -> type:
    """The class that decides what its instances hold besides attributes."""
    return next(base for base in kind.__mro__ if not is_written_in_python(base))
