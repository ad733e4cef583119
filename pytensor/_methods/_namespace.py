"""How libraries that are written against the Array API find this namespace, and what they look for in it."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import TYPE_CHECKING

from .._functions._rearranging import sliding_window_view

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["__array_api_version__", "lib"]

__array_api_version__ = "2025.12"
_VERSIONS = ("2021.12", "2022.12", "2023.12", "2024.12", __array_api_version__)


def _module(name: str, **members: object) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members)
    return module


# Where NumPy keeps that function, and so where xarray looks. The folder of this name holds the shared libraries.
lib = _module(
    "pytensor.lib", stride_tricks=_module("pytensor.lib.stride_tricks", sliding_window_view=sliding_window_view)
)


def array_namespace(self: Tensor, /, *, api_version: str | None = None) -> ModuleType:
    """The ``pytensor`` module."""
    if api_version is not None and api_version not in _VERSIONS:
        raise ValueError(f"api_version must be one of {', '.join(_VERSIONS)}, not {api_version!r}")
    return sys.modules["pytensor"]
