"""What to tell someone who asks for a function, a method or a keyword by the name that another library gives it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

_OURS = {
    "amax": "max",
    "amin": "min",
    "cast": "astype",
    "cat": "concat",
    "constant": "asarray",
    "convert_to_tensor": "asarray",
    "from_numpy": "asarray",
    "grad": "value_and_grad",
    "manual_seed": "random.seed",
    "ndarray": "Tensor",
    "rand": "random.random",
    "randint": "random.integers",
    "randn": "random.standard_normal",
    "relu": "nn.relu",
    "softmax": "nn.softmax",
    "tensor": "asarray",
    "to_tensor": "asarray",
    "topk": "top_k",
    **{f"reduce_{name}": name for name in ("all", "any", "max", "mean", "min", "prod", "sum")},
}
_KEYWORDS = {"dim": "axis", "dims": "axis", "keepdim": "keepdims", "keep_dims": "keepdims", "unbiased": "correction"}
METHODS = {
    "bool": "x.astype(pytensor.bool)",
    "double": "x.astype(pytensor.float64)",
    "float": "x.astype(pytensor.float32)",
    "half": "x.astype(pytensor.float16)",
    "int": "x.astype(pytensor.int32)",
    "long": "x.astype(pytensor.int64)",
    "contiguous": "x itself, since every op takes any layout",
    "dim": "x.ndim",
    "expand": "pytensor.broadcast_to",
    "gather": "pytensor.take_along_axis",
    "masked_fill": "pytensor.where",
    "numel": "x.size",
    "to": "x.astype or x.to_device",
}


def advice(name: str) -> str:
    """The end of the message for a name that the package lacks."""
    if name in _OURS:
        return f": use pytensor.{_OURS[name]}"
    if isinstance(vars(np).get(name), np.ufunc | type(np.sum)):
        return f": numpy.{name} reads tensors, but gives arrays, which gradients do not follow"
    return ""


def unknown_keyword(function: str, keywords: Iterable[str]) -> TypeError:
    """Python's own complaint about the first of these keywords, with our name for it."""
    keyword = next(iter(keywords))
    hint = f": use {_KEYWORDS[keyword]}=" if keyword in _KEYWORDS else ""
    return TypeError(f"{function}() got an unexpected keyword argument {keyword!r}{hint}")


class AbsentMethod:
    """An attribute that instances lack, with advice. A ``__getattr__`` would slow the lookup of every other one."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        raise AttributeError(f"{owner.__name__!r} object has no attribute {self._name!r}: use {METHODS[self._name]}")
