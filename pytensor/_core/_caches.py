"""Caches that a call of an op looks in, and that therefore must not make threads wait for each other."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from typing import TypeVar

from .. import _bridge

Result = TypeVar("Result")

_LANES = 32


def op_cache(
    maxsize: int | None = None, typed: bool = False
) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """As ``functools.lru_cache``, but without the GIL each thread may get a result of its own."""

    def decorate(function: Callable[..., Result]) -> Callable[..., Result]:
        cache = functools.lru_cache(maxsize, typed)
        if "free-threading" not in sys.version:
            return cache(function)
        return _bridge.Lanes(*(cache(function) for _ in range(_LANES)))

    return decorate
