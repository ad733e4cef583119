"""Guarding the state of an instance: its class, its attributes, and what a base that is written in C holds."""

from __future__ import annotations

import threading
import types
from collections.abc import Container, Mapping
from typing import Any

import numpy as np

from .. import _bridge
from .._core._dtypes import DType
from .._core._handles import SafeHandle
from .._core._scope import Scope
from .._tensor import Tensor
from ._foreign_code import CONTENTS, INERT, foreign_base, is_pure, is_written_in_python
from ._guards import Expect, Fetch
from ._names import ANY_USE, Names
from ._structure import NUMBERS, is_record, tensors_in
from ._walk import Walk
from ._watching import LIBRARY, OUTPUT, origin_of

IMPURE = "it uses {}, which may do something else at each call"

_CONSTANTS = (DType, _bridge.PreparedOp, _bridge.SignatureBase, np.dtype, *NUMBERS)
# All that these hold can be guarded.
_KNOWN_BASES = frozenset(
    {object, int, float, str, bytes, tuple, list, dict, types.SimpleNamespace, threading.local, *CONTENTS}
    | {_bridge.BlockBase, _bridge.FunctionBase, _bridge.GradientFunctionBase}
)


def visit_attributes(walk: Walk, names: Names, position: int, own: dict[str, Any], extra: Container[str] = ()) -> None:
    """Those that are named or ``extra``, in the dict at this position. Its length stands for those that are absent."""
    if names.is_open:
        return walk.visit_entries(position, own, ".{}")
    walk.guards.add_length(position, len(own))
    for name, value in list(own.items()):
        use = ANY_USE if name in extra or name.startswith("__array") else names.attributes.get(name)
        if use is not None and (callable(value) or not use.is_only_called):
            walk.visit((Fetch.ITEM, position, name, f".{name}"), value, use)


def enter_tensor(walk: Walk, names: Names, position: int, tensor: Tensor) -> None:
    """The recording checks the rest. Few tensors have attributes of their own."""
    if id(type(tensor)) not in walk.positions:
        walk.visit_class(position, tensor)
    own = vars(tensor)
    resource = ("handle",) if id(tensor) in walk.arguments and id(own.get("handle")) in walk.arguments else ()
    if resource or names.probes or not own.keys().isdisjoint(names.attributes):
        visit_attributes(walk, names, walk.guards.add_dict(position), own, resource)


def enter_instance(walk: Walk, names: Names, position: int, instance: Any) -> None:
    kind = type(instance)
    if issubclass(kind, _CONSTANTS):
        return
    if kind in INERT:
        if callable(instance) and not is_pure(getattr(instance, "__module__", "builtins"), instance.__name__):
            raise walk.refusal(position, IMPURE)
        return
    base, origins = foreign_base(kind), {origin_of(each.__module__) for each in kind.__mro__}
    if OUTPUT in origins or (hasattr(base, "cache_info") and origin_of(instance.__module__) is LIBRARY):
        return
    if base not in _KNOWN_BASES or issubclass(kind, (SafeHandle, Scope)):
        raise walk.refusal(position, f"it uses {{}}, a {kind.__name__} whose state cannot be checked")
    if kind is not base:
        walk.visit_class(position, instance)
    if issubclass(kind, (list, tuple)):
        walk.visit_items(position, instance)
    elif issubclass(kind, dict):
        walk.visit_entries(position, instance)
    if base in CONTENTS:
        names.note_reader(base.__name__)
        walk.visit_items(walk.guards.add((Fetch.RESULT, position, CONTENTS[base], "")), CONTENTS[base](instance), ())
    extra = names.library_attributes if LIBRARY in origins else set()
    if base is _bridge.FunctionBase:
        walk.visit_attribute(position, instance, "_body")
    else:
        _visit_slots(walk, names, position, instance, extra)
    if base is threading.local:
        found = walk.guards.add((Fetch.ATTRIBUTE, position, "__dict__", ""))
        visit_attributes(walk, names, found, instance.__dict__)
    elif kind.__dictoffset__ and (kind is not base or kind is types.SimpleNamespace):
        _visit_dict(walk, names, position, instance, extra)


def _visit_slots(walk: Walk, names: Names, position: int, instance: Any, extra: set[str]) -> None:
    kind = type(instance)
    for base in kind.__mro__:
        if "__slots__" not in vars(base) or not is_written_in_python(base):
            continue
        for name, member in vars(base).items():
            matters = name in names.attributes or name in extra or names.is_open
            if type(member) is types.MemberDescriptorType and (matters or is_record(kind)):
                walk.visit_attribute(position, instance, name, f".{name}", names.use_of(name))


def _visit_dict(walk: Walk, names: Names, position: int, instance: Any, extra: set[str]) -> None:
    own, found = _bridge.instance_dict(instance), walk.guards.add_dict(position)
    if is_record(type(instance)):
        extra = extra | {name for name in own if any(id(each) in walk.arguments for each in tensors_in(own[name]))}
    if "vars" in extra:  # a module lists its variables
        extra = extra | {name for name, value in own.items() if _may_hold_variables(value)}
        for name in own.keys() - extra - names.attributes.keys():
            walk.guards.add((Fetch.ITEM, found, name, f".{name}"), Expect.TYPE, type(own[name]))
    visit_attributes(walk, names, found, own, extra)


def _may_hold_variables(value: Any) -> bool:
    return issubclass(type(value), (Tensor, list, tuple, Mapping)) or hasattr(type(value), "named_parameters")
