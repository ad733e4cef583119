"""Lets threadpoolctl list and limit the thread pool. Like a BLAS library's, it is what matrix products run on."""

from __future__ import annotations

import sys

import threadpoolctl  # type: ignore[import-untyped, unused-ignore]

from .._runtime._process import get_num_threads, set_num_threads

_MAX_THREADS = 256

if hasattr(threadpoolctl, "register"):  # from version 3.2

    class Controller(threadpoolctl.LibController):  # type: ignore[misc, unused-ignore]
        user_api = "blas"
        internal_api = "pytensor"
        filename_prefixes = ("libpytensor", "pytensor.dll")

        def get_num_threads(self) -> int:
            return get_num_threads()

        def set_num_threads(self, num_threads: int) -> None:
            # A limit ends by setting the count that it found, which must not turn the default into a fixed number.
            set_num_threads(0)
            if num_threads != get_num_threads():
                set_num_threads(max(0, min(num_threads, _MAX_THREADS)))

        def get_version(self) -> str:
            return str(sys.modules["pytensor"].__version__)

    threadpoolctl.register(Controller)
