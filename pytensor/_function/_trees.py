"""The nested containers that control flow passes around. As in JAX, None is a container with nothing in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from .._core._nest import check_depth
from .._exchange._conversion import convert
from .._tensor import Tensor
from ._structure import fields_of, is_record, make_record

_NUMBER_KINDS = {bool: ("bool", "int", "uint", "float", "complex"), int: ("int", "uint", "float", "complex")}
_NUMBER_KINDS |= {float: ("float", "complex"), complex: ("complex",)}


def _parts_of(value: Any) -> dict[Any, Any] | None:
    """None for a leaf."""
    if isinstance(value, Tensor):
        return None
    if value is None or isinstance(value, tuple | list):
        return dict(enumerate(value or ()))
    return value if isinstance(value, dict) else fields_of(value) if is_record(type(value)) else None


class Tree:
    """A structure without its leaves."""

    __slots__ = ("kind", "parts")

    def __init__(self, value: Any, leaves: list[Any], depth: int = 0) -> None:
        """Appends the value's leaves to the list."""
        check_depth(depth)
        parts = _parts_of(value)
        self.kind = type(value)
        self.parts = None if parts is None else {key: Tree(part, leaves, depth + 1) for key, part in parts.items()}
        if parts is None:
            leaves.append(value)

    def build(self, leaves: Iterator[Any]) -> Any:
        kind = self.kind
        if self.parts is None:
            return next(leaves)
        parts = {key: part.build(leaves) for key, part in self.parts.items()}
        if issubclass(kind, dict):
            built = kind.__new__(kind)
            for key, part in parts.items():
                built[key] = part
            return built
        if issubclass(kind, tuple | list):
            return tuple.__new__(kind, parts.values()) if issubclass(kind, tuple) else list(parts.values())
        return None if kind is type(None) else make_record(kind, tuple(parts.items()))

    def leaves_of(self, value: Any, path: str, other: str) -> list[Any]:
        """Those of a value that must have this structure. It is called ``path``, and this is called ``other``."""
        parts = _parts_of(value)
        if parts is None and self.parts is None:
            return [value]
        is_like = type(value) is self.kind or (isinstance(value, dict) and issubclass(self.kind, dict))
        if parts is None or self.parts is None or not is_like or parts.keys() != self.parts.keys():
            raise TypeError(f"{path} is {Tree(value, [])}, but {other} has {self} there")
        return [
            leaf
            for key, part in self.parts.items()
            for leaf in part.leaves_of(parts[key], self._step(path, key), other)
        ]

    def paths(self, path: str) -> list[str]:
        if self.parts is None:
            return [path]
        return [each for key, part in self.parts.items() for each in part.paths(self._step(path, key))]

    def _step(self, path: str, key: Any) -> str:
        return f"{path}[{key!r}]" if issubclass(self.kind, dict | tuple | list) else f"{path}.{key}"

    def __str__(self) -> str:
        if self.parts is None or self.kind is type(None):
            return "a tensor" if self.parts is None else "None"
        is_sequence = issubclass(self.kind, tuple | list)
        return f"a {self.kind.__name__} of {len(self.parts) if is_sequence else list(self.parts)}"


def takes_dtype(leaf: Any, like: Any) -> bool:
    """Whether it is a Python number that the other's dtype can stand for."""
    return like.dtype.kind in _NUMBER_KINDS.get(type(leaf), ())


def as_tensors(leaves: Sequence[Any], likes: Sequence[Any] = ()) -> list[Tensor]:
    """Python's numbers take the dtypes of ``likes``, if there are those."""
    return [
        leaf
        if isinstance(leaf, Tensor)
        else convert(leaf, dtype=likes[i].dtype if likes and takes_dtype(leaf, likes[i]) else None)
        for i, leaf in enumerate(leaves)
    ]


def check_alike(tree: Tree, tensors: Sequence[Any], likes: Sequence[Any], path: str, other: str) -> None:
    for index, (tensor, like) in enumerate(zip(tensors, likes, strict=True)):
        if tensor.dtype != like.dtype or tensor.shape != like.shape:
            error = ValueError if tensor.dtype == like.dtype else TypeError
            raise error(
                f"{tree.paths(path)[index]} is {tensor.dtype.name} of shape {tensor.shape}, "
                f"but {other} has {like.dtype.name} of shape {like.shape} there"
            )
