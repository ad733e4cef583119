"""How libraries that are written against the Array API ask what this namespace can do."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._core import _dtypes
from .._core._dtypes import DEFAULTS, DType
from .._exchange import _conversion
from .._functions._dtype_functions import isdtype
from .._native import lib
from .._typing import DTypeLike
from . import _context

if TYPE_CHECKING:
    pass

__all__ = ["__array_namespace_info__"]


class NamespaceInfo:
    """The answers of the Array API's inspection interface. They are the same on every device."""

    def capabilities(self) -> dict[str, Any]:
        """Which of the standard's optional features there are."""
        return {"boolean indexing": True, "data-dependent shapes": True, "max dimensions": lib.PT_MAX_RANK}

    def default_device(self) -> str:
        """The device on which new tensors are made."""
        return _conversion.asarray(0).device

    def devices(self) -> tuple[str, ...]:
        """The devices of the current context."""
        return tuple(_context.devices())

    def default_dtypes(self, *, device: str | None = None) -> dict[str, DType]:
        """The dtypes of Python's numbers, and that of indices."""
        return {
            "real floating": DEFAULTS[float],
            "complex floating": DEFAULTS[complex],
            "integral": DEFAULTS[int],
            "indexing": _dtypes.int64,
        }

    def dtypes(self, *, device: str | None = None, kind: DTypeLike = None) -> dict[str, DType]:
        """The standard's dtypes by name, or those of a ``kind``. The standard leaves out the 16-bit floats."""
        kind = ("bool", "numeric") if kind is None else kind
        halves = (_dtypes.float16, _dtypes.bfloat16)
        return {name: dtype for name, dtype in _dtypes.BY_NAME.items() if isdtype(dtype, kind) and dtype not in halves}


def __array_namespace_info__() -> NamespaceInfo:
    """What this namespace can do, and its devices and dtypes."""
    return NamespaceInfo()
