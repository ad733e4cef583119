"""The containers in which a function takes and returns tensors, and the templates from which results are rebuilt."""

from __future__ import annotations

import collections
import functools
from collections.abc import Iterable
from types import MemberDescriptorType as Slot
from types import SimpleNamespace
from typing import Any

import numpy as np

from .._core._dtypes import DType
from .._tensor import Tensor
from .._variable import Variable
from ._refusal import Refusal

# Immutable, and with nothing inside to guard.
ATOMS = frozenset({type(None), bool, int, float, str, bytes, range, type(...), type(NotImplemented)})
NUMBERS = (np.number, np.bool_, complex)
_MAX_DEPTH = 100


def is_record(kind: type) -> bool:
    return kind is SimpleNamespace or hasattr(kind, "__dataclass_fields__")


def fields_of(record: Any) -> dict[str, Any]:
    kind = type(record)
    slots = [name for name in getattr(kind, "__dataclass_fields__", ()) if type(getattr(kind, name, None)) is Slot]
    return {name: getattr(record, name) for name in slots if hasattr(record, name)} | getattr(record, "__dict__", {})


def _items_of(value: Any) -> Iterable[Any]:
    kind = type(value)
    if issubclass(kind, (tuple, list)):
        return (tuple if issubclass(kind, tuple) else list).__iter__(value)
    if issubclass(kind, dict):
        return dict.values(value)
    return fields_of(value).values() if is_record(kind) else ()


def tensors_in(structure: Any) -> list[Tensor]:
    """Each of them once, in order."""
    tensors, seen, pending = [], set(), [structure]
    while pending:
        value = pending.pop()
        if type(value) in ATOMS or id(value) in seen:
            continue
        seen.add(id(value))
        if issubclass(type(value), Tensor):
            tensors.append(value)
        else:
            pending += reversed(list(_items_of(value)))
    return tensors


def arguments_in(args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Tensor]:
    """What a recording takes: the tensors, and then the resources through which the variables are written."""
    tensors = tensors_in((args, kwargs))
    if any(tensor._is_proxy for tensor in tensors):
        raise Refusal("it is given a distributed tensor")
    return tensors_in([tensors, [tensor.handle for tensor in tensors if isinstance(tensor, Variable)]])


def make_record(kind: Any, fields: tuple[tuple[str, Any], ...]) -> Any:
    record = kind() if kind is SimpleNamespace else object.__new__(kind)
    for name, value in fields:
        object.__setattr__(record, name, value)
    return record


def _as_indexed(tensors: tuple[Tensor]) -> Tensor:
    tensors[0]._by_integers = True
    return tensors[0]


def maker_of(value: Any) -> tuple[Any, Iterable[Any]]:
    """A function that makes such a container from a tuple, or None for the tuple itself, and that tuple's items."""
    kind = type(value)
    if kind is tuple or kind is list:
        return None if kind is tuple else list, value
    if isinstance(value, tuple) and hasattr(kind, "_fields") and not getattr(value, "__dict__", None):
        return functools.partial(tuple.__new__, kind), value
    if kind is dict or kind is collections.OrderedDict:
        return kind, value.items()
    if is_record(kind) and not isinstance(value, dict | list | tuple):
        return functools.partial(make_record, kind), fields_of(value).items()
    what = "tensor with attributes or hooks of its own" if kind is Tensor else kind.__name__
    raise Refusal(f"it returns a new {what}, which only the body can make")


def template_of(result: Any, reached: dict[int, int], first_made: int) -> Any:
    """How to build a result from a replay's values, in the form that bindings/python/function.c reads.

    ``reached`` has the positions of the objects that the guards find, by id. The tensors follow, from ``first_made``.
    """
    made = {id(tensor): first_made + index for index, tensor in enumerate(tensors_in(result))}
    mutable: set[int] = set()

    def template(value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in ATOMS or issubclass(kind, (DType, np.dtype, *NUMBERS)):
            return (value,)
        if id(value) in reached:
            return reached[id(value)]
        if kind is Tensor and not vars(value):
            return (_as_indexed, (made[id(value)],)) if value._by_integers else made[id(value)]
        if depth > _MAX_DEPTH or id(value) in mutable:
            raise Refusal("it returns one container twice, or nests them too deeply")
        if not isinstance(value, tuple):
            mutable.add(id(value))
        maker, items = maker_of(value)
        return maker, tuple(template(item, depth + 1) for item in items)

    return template(result, 0)
