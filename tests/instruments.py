"""What an instrumented build of the library offers to tests, and caps on time and memory for any build."""

import contextlib
import ctypes
import faulthandler
import functools
import gc
import itertools
import os
import sys

import psutil
import pytest

import pytensor as pt
from c_programs import pytensor_library
from systems import IS_LINUX, IS_WINDOWS

C_LIBRARY = ctypes.CDLL("ucrtbase" if IS_WINDOWS else None)
_library = ctypes.CDLL(str(pytensor_library().files[0]))
INSTRUMENTED = hasattr(_library, "PT_FailAllocations")
SANITIZED = hasattr(_library, "__asan_init")
# Raise it for a longer search, which starts with the same seeds.
EFFORT = int(os.environ.get("PYTENSOR_TEST_EFFORT", "1"))

needs_instruments = pytest.mark.only_if(INSTRUMENTED)
unsanitized = pytest.mark.only_if(not SANITIZED)  # AddressSanitizer has its own allocator and address space

if INSTRUMENTED:
    _library.PT_FailAllocations.argtypes = ctypes.c_int64, ctypes.c_bool
    _library.PT_FailAllocations.restype = _library.PT_LiveAllocations.restype = ctypes.c_int64


def empty_caches():
    pt.clear_caches()
    pt.trim_memory()


def in_use():
    """Handles and bytes; and blocks and objects, if the build counts them."""
    empty_caches()
    memory = pt.memory()
    return memory.live_handles, memory.live_bytes, _library.PT_LiveAllocations() if INSTRUMENTED else 0


def leak_checked(function):
    """A decorator. A first call may fill caches, so if it leaves more in use, a second must not."""

    def growth(before):
        return [now - then for now, then in zip(in_use(), before, strict=True)]

    @functools.wraps(function)
    def checked(*arguments, **keywords):
        for _ in range(2):
            before = in_use()
            function(*arguments, **keywords)
            if max(growth(before)) <= 0:
                return
        gc.collect()
        left = growth(before)
        assert max(left) <= 0, "leaked {} handles, {} bytes and {} allocations".format(*left)

    return checked


@contextlib.contextmanager
def failing_allocations(nth):
    """Fails the block's ``nth`` allocation, if the build can."""
    fail = _library.PT_FailAllocations if INSTRUMENTED else lambda nth, persistent: None
    fail(nth, False)
    try:
        yield
    finally:
        fail(0, False)


def results_as_allocations_fail(attempt, prepare=lambda: None):
    """Fails the first allocation of ``attempt()``, then the second, and so on: once, and then from there on.

    Yields the result of each attempt that does not raise ResourceExhaustedError. ``prepare()`` runs before each.
    """
    for persistent in (False, True):
        for nth in itertools.count(1):
            prepare()
            empty_caches()
            _library.PT_FailAllocations(nth, persistent)
            try:
                results = [attempt()]
            except pt.errors.ResourceExhaustedError:
                results = []
            finally:
                failures = _library.PT_FailAllocations(0, False)
            assert results or failures, "memory ran out with no failure injected"
            yield from results
            if not failures:
                break


@contextlib.contextmanager
def capped(seconds, megabytes):
    """Ends the process if the block takes too long. Linux also refuses it more than so much new address space."""
    with contextlib.ExitStack() as caps:
        if IS_LINUX and not SANITIZED:  # which has a cap on each allocation in its place
            process = psutil.Process()
            limits = process.rlimit(psutil.RLIMIT_AS)
            caps.callback(process.rlimit, psutil.RLIMIT_AS, limits)
            process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + (megabytes << 20), limits[1]))
        faulthandler.dump_traceback_later(seconds, exit=True, file=sys.__stderr__)
        caps.callback(faulthandler.cancel_dump_traceback_later)
        yield
