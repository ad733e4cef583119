"""What runs in place of the library's overridable functions: see _core/_overrides.py."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

OVERRIDES: dict[Callable[..., Any], Callable[..., Any]] = {}


def overrides(original: Callable[..., Any]) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        OVERRIDES[original] = function
        return function

    return register
