"""Checks that the transforms share."""

from __future__ import annotations

import numbers
from typing import Any

from .._exchange._conversion import asarray
from .._tensor import Tensor


def is_integer(value: object) -> bool:
    return isinstance(value, numbers.Integral) and not isinstance(value, bool)


def as_tensor(value: Any, name: str) -> Tensor:
    try:
        return value if isinstance(value, Tensor) else asarray(value)
    except TypeError:
        raise TypeError(f"{name} must be a tensor, not a {type(value).__name__}") from None
