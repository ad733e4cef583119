"""How a saved function's nested arguments and results are described. Files hold these forms, so they never change."""

from __future__ import annotations

import collections
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from .._core._dtypes import DType, as_dtype
from .._core._nest import check_depth
from .._exchange._conversion import asarray
from .._tensor import Tensor
from .._variable import Variable
from ._structure import fields_of, is_record

Builder = Callable[[Sequence[Tensor]], Any]


def _described(value: Any, describe_tensor: Callable[[Tensor], str], depth: int = 0) -> str:
    """Containers that hold the same are the same, and so are dicts in any order."""

    def described(item: Any) -> str:
        return _described(item, describe_tensor, depth + 1)

    if isinstance(value, Tensor):
        return describe_tensor(value)
    if isinstance(value, np.ndarray):
        return describe_tensor(asarray(value))
    if isinstance(value, np.generic):
        return f"{value.dtype.name}({value.item()!a})"
    if isinstance(value, DType):
        return value.name
    if value is None or type(value) in (bool, int, float, complex, str, bytes):
        return ascii(value)
    check_depth(depth)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(described, value))}]"
    if not isinstance(value, Mapping) and not is_record(type(value)):
        raise TypeError(f"a saved function takes tensors, scalars and containers of them, not a {type(value).__name__}")
    entries = {
        described(key): item for key, item in (value if isinstance(value, Mapping) else fields_of(value)).items()
    }
    return f"{{{', '.join(f'{key}: {described(entries[key])}' for key in sorted(entries))}}}"


def signature_of(
    names: Sequence[str], args: Sequence[Any], kwargs: Mapping[str, Any], variables_as_tensors: bool = False
) -> tuple[str, list[Tensor]]:
    """The text that names a call's signature, and its tensors, followed by the resources of its variables.

    ``names`` are those of the parameters that can be given by position.
    """
    tensors: list[Tensor] = []
    resources: list[Tensor] = []

    def describe(tensor: Tensor) -> str:
        tensors.append(tensor)
        text = f"{tensor.dtype.name}{list(tensor.shape)}"
        if variables_as_tensors or not isinstance(tensor, Variable):
            return text
        resources.append(tensor.handle)
        return f"Variable {text}"

    if repeated := kwargs.keys() & names[: len(args)]:
        raise TypeError(f"the function got two values for {min(repeated)!r}")
    given = {**dict(zip(names, args, strict=False)), **kwargs}
    parts = [f"{name}={_described(given.pop(name), describe)}" for name in names if name in given]
    parts += [_described(value, describe) for value in args[len(names) :]]
    parts += [f"{name}={_described(given[name], describe)}" for name in sorted(given)]
    return f"({', '.join(parts)})", tensors + resources


def encoded_result(value: Any, positions: Mapping[int, int]) -> Any:
    """A tensor is its position among the results, which is found by its id. Anything else is a kind and its items."""

    def encoded(items: Iterable[Any]) -> list[Any]:
        return [encoded_result(item, positions) for item in items]

    if isinstance(value, Tensor):
        return positions[id(value)]
    if isinstance(value, np.number | np.bool_):
        return ["numpy", *encoded([value.dtype.name, value.item()])]
    if value is None or isinstance(value, int | float | str):
        return ["scalar", value]
    if isinstance(value, complex):
        return ["complex", *encoded([value.real, value.imag])]
    if isinstance(value, bytes):
        return ["bytes", *encoded([value.hex()])]
    if isinstance(value, DType):
        return ["dtype", *encoded([value.name])]
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return ["namedtuple", *encoded([type(value).__name__, value._fields, *value])]
    if isinstance(value, list | tuple):
        return ["list" if isinstance(value, list) else "tuple", *encoded(value)]
    if isinstance(value, Mapping):
        return ["dict", *encoded(value.items())]
    if is_record(type(value)):
        return ["record", *encoded(fields_of(value).items())]
    raise TypeError(f"a saved function returns tensors, scalars and containers of them, not a {type(value).__name__}")


_MAKERS: dict[str, Callable[[list[Any]], Any]] = {
    "numpy": lambda items: np.dtype(items[0]).type(items[1]),
    "complex": lambda items: complex(*items),
    "bytes": lambda items: bytes.fromhex(items[0]),
    "dtype": lambda items: as_dtype(items[0]),
    "list": list,
    "tuple": tuple,
    "dict": dict,
    "record": lambda items: SimpleNamespace(**dict(items)),
}


def result_builder(encoded: Any) -> Builder:
    """A file names no class, so a named tuple gets a new one, and a dataclass becomes a ``SimpleNamespace``."""
    if type(encoded) is int:
        return lambda tensors: tensors[encoded]
    kind, *items = encoded
    if kind == "scalar":
        [value] = items
        return lambda tensors: value
    builders = [result_builder(item) for item in items]
    if kind == "namedtuple":
        name, fields, *builders = builders
        make = collections.namedtuple(name(()), fields(()), rename=True)._make  # type: ignore[attr-defined]
    else:
        make = _MAKERS[kind]
    return lambda tensors: make([build(tensors) for build in builders])
