"""How libraries that are written against the Array API find this namespace."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["__array_api_version__"]

__array_api_version__ = "2025.12"
_VERSIONS = ("2021.12", "2022.12", "2023.12", "2024.12", __array_api_version__)


def array_namespace(self: Tensor, /, *, api_version: str | None = None) -> ModuleType:
    """The ``pytensor`` module."""
    if api_version is not None and api_version not in _VERSIONS:
        raise ValueError(f"api_version must be one of {', '.join(_VERSIONS)}, not {api_version!r}")
    return sys.modules["pytensor"]
