"""Importing an adapter as soon as the program has imported the library that it adapts."""

from __future__ import annotations

import importlib
import sys
import warnings
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_adapters: dict[str, str] = {}


def _adapt(library: str) -> None:
    """A version that the adapter does not fit must still be usable for other arrays."""
    try:
        importlib.import_module(_adapters[library])
    except (AttributeError, ImportError) as error:
        warnings.warn(f"this version of {library} may not work on pytensor's tensors: {error}", stacklevel=2)


class _AdaptingLoader:
    """A module's own loader, followed by the import of the module's adapter."""

    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        _adapt(module.__spec__.name)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _adapters:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if spec := finder.find_spec(name, path, target):
                spec.loader = spec.loader and _AdaptingLoader(spec.loader)  # type: ignore[assignment]
                return spec
        return None


sys.meta_path.insert(0, _Finder())


def when_imported(library: str, adapter: str) -> None:
    """Imports the module ``adapter`` now if ``library`` has been imported, and otherwise right after it is."""
    _adapters[library] = adapter
    if sys.modules.get(library) is not None:
        _adapt(library)
