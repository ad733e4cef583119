"""A pytest plugin for runs on an instrumented build: it skips the comparisons with peers, and looks for leaks."""

import ctypes
import gc
import importlib.abc
import sys

import pytest

PEERS = ("jax", "paddle", "tensorflow", "torch")


class SkipPeers(importlib.abc.MetaPathFinder):
    def find_spec(self, name, path, target=None):
        if name in PEERS:
            pytest.skip(f"{name} is left out of instrumented runs", allow_module_level=True)


sys.meta_path.insert(0, SkipPeers())


def pytest_sessionfinish():
    """Looks for leaks now, and not at exit, where Python has dropped much of its memory without freeing it."""
    gc.collect()
    if check := getattr(ctypes.CDLL(None), "__lsan_do_recoverable_leak_check", None):
        check()
