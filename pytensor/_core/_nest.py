"""Nested lists, tuples and dicts of tensors."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

from .._bridge import is_tensor

_MAX_DEPTH = 100


def check_depth(depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise ValueError(f"the structure contains itself, or is nested more than {_MAX_DEPTH} deep")


def flatten(structure: Any, depth: int = 0) -> list[Any]:
    """The leaves, in order."""
    if isinstance(structure, (list, tuple)):
        items: Any = structure
    elif not is_tensor(structure) and isinstance(structure, Mapping):
        items = structure.values()
    else:
        return [structure]
    leaves: list[Any] = []
    for item in items:
        if is_tensor(item):
            leaves.append(item)
        else:
            check_depth(depth)
            leaves += flatten(item, depth + 1)
    return leaves


def flatten_like(structure: Any, values: Any) -> list[Any]:
    """What ``values`` holds in the place of each leaf of ``structure``. None stands for any number of Nones."""
    if values is None:
        return [None] * len(flatten(structure))
    if isinstance(structure, Mapping):
        if not isinstance(values, Mapping) or values.keys() != structure.keys():
            raise ValueError(f"expected a mapping with the keys {list(structure)}")
        return flatten_like(list(structure.values()), [values[key] for key in structure])
    if not isinstance(structure, (list, tuple)):
        return [values]
    if not isinstance(values, (list, tuple)) or len(values) != len(structure):
        raise ValueError(f"expected a list or tuple of {len(structure)} items")
    return [leaf for part, value in zip(structure, values, strict=True) for leaf in flatten_like(part, value)]


def rebuild(structure: Any, leaves: Iterator[Any]) -> Any:
    """A structure like this one, with its leaves taken from ``leaves``."""
    if isinstance(structure, (list, tuple)):
        items = [next(leaves) if is_tensor(item) else rebuild(item, leaves) for item in structure]
        if isinstance(structure, list):
            return items
        return getattr(structure, "_make", tuple)(items)
    if isinstance(structure, Mapping):
        rebuilt = copy.copy(structure) if isinstance(structure, MutableMapping) else {}
        rebuilt.update({key: rebuild(item, leaves) for key, item in structure.items()})
        return rebuilt
    return next(leaves)
