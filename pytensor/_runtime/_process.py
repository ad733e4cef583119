"""Settings and figures of the whole process."""

from __future__ import annotations

import importlib.util
import os
from typing import NamedTuple

from .._core._status import call, text
from .._native import ffi, lib
from .._system import LIBRARY_SUFFIX

__all__ = [
    "Memory",
    "get_include",
    "get_num_threads",
    "instruction_set",
    "memory",
    "set_num_threads",
    "trim_memory",
]


class Memory(NamedTuple):
    """What the library holds."""

    live_handles: int
    live_bytes: int
    cached_bytes: int
    peak_bytes: int


def memory() -> Memory:
    """The handles that are open, the bytes of their elements now and at most, and the freed bytes kept for reuse."""
    stats = ffi.new("PT_MemoryStats *")
    lib.PT_GetMemoryStats(stats)
    return Memory(stats.live_handles, stats.live_bytes, stats.cached_bytes, stats.peak_bytes)


def trim_memory() -> None:
    """Gives cached memory back to the system."""
    lib.PT_TrimMemory()


def set_num_threads(count: int) -> None:
    """Sets how many threads an op may use. 0 restores the default: as many as the process may run at once."""
    call(lib.PT_SetNumThreads, count)


def get_num_threads() -> int:
    """How many threads an op may use."""
    return int(lib.PT_NumThreads())


def instruction_set() -> str:
    """The code that the kernels run: "baseline", "avx2" or "avx512"."""
    return text(lib.PT_InstructionSet())


def get_include() -> str:
    """The folder of the C headers."""
    return os.path.join(os.path.dirname(os.path.dirname(__file__)), "include")


def blas_path() -> str | None:
    """The wheel's OpenBLAS. Importing its package would load it globally, and give SciPy our settings."""
    spec = importlib.util.find_spec("scipy_openblas32")
    if spec is None or spec.origin is None:
        return None
    folder = os.path.join(os.path.dirname(spec.origin), "lib")
    paths = (os.path.join(folder, f"{prefix}scipy_openblas{LIBRARY_SUFFIX}") for prefix in ("lib", ""))
    return next(filter(os.path.exists, paths), None)


if path := blas_path():
    lib.PT_SetBlasPath(os.fsencode(path))
