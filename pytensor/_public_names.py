"""The names under which pickles refer to our classes and functions."""

from __future__ import annotations

import sys
import types
from typing import Any

# Private modules that the pickles of 0.1.0 name, and where what they held now is.
_MOVED = {
    "_autograd._backward": "._methods._backward",
    "_autograd._hooks": "._methods._hooks",
    "_exchange._checkpoints": "",
    "_functions._inspection": "._runtime._inspection",
    "_runtime._devices": "",
    "_runtime._resources": "",
}


def publish(namespace: dict[str, Any]) -> None:
    """Makes a public module the home of the classes and functions that it gathers from private ones."""
    from ._bridge import keep_for_good  # which cannot be loaded as early as this module

    keep_for_good(namespace)
    for name, value in namespace.items():
        is_named = isinstance(value, types.FunctionType | type) and value.__qualname__ == name
        if is_named and value.__module__.startswith("pytensor.") and "._" in value.__module__:
            value.__module__ = namespace["__name__"]
            keep_for_good(value)


def alias_moved_modules() -> None:
    for old, new in _MOVED.items():
        sys.modules[f"pytensor.{old}"] = sys.modules[f"pytensor{new}"]
