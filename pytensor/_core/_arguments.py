"""Checks of arguments that are plain numbers."""

from __future__ import annotations

import operator
from typing import Any

from ._followed import as_float


def integer(name: str, value: Any, least: int = 1, most: int = 2**63 - 1) -> int:
    """An argument that must be an integer from ``least`` to ``most``."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not least <= number <= most:
        limit = f"at least {least}" if number < least else f"at most {most}"
        raise ValueError(f"{name} must be {limit}, not {number}")
    return number


def probability(name: str, value: float) -> float:
    """An argument that must be from 0 to 1."""
    if not 0 <= value <= 1:
        raise ValueError(f"{name} must be from 0 to 1, not {value}")
    return as_float(value, name)
