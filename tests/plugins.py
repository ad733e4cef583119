"""Shared libraries that register ops."""

import ctypes
import functools
import tempfile
from pathlib import Path
from typing import ClassVar

import pytensor as pt
from c_programs import COMPILERS, ROOT, WARNINGS, pytensor_library, run


def build(source, folder):
    library = pytensor_library()
    output = Path(folder, Path(source).stem + library.files[0].suffix)
    flags = ["-shared", "-fPIC", "-D_GNU_SOURCE", *WARNINGS, "-isystem", library.include]
    run(*COMPILERS["c"], *flags, ROOT / source, "-o", output, *library.link_flags)
    return output


@functools.cache
def load(source):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # Windows keeps a loaded file
        return ctypes.CDLL(str(build(source, folder)))


def delayed(x, microseconds):
    """A copy of ``x`` that holds the queue for that long."""
    load("tests/gate_op.c")
    return pt.raw_ops.Gate(x=x, microseconds=microseconds)


class Gate:
    """Holds the queue until it is opened. A wait for it before then ends in DeadlineExceededError."""

    flags: ClassVar = []  # kept for good, since a kernel may outlive its gate

    def __init__(self):
        load("tests/gate_op.c")
        self.is_open = ctypes.c_int()
        self.flags.append(self.is_open)

    def __call__(self, x):
        return pt.raw_ops.Gate(x=x, flag=ctypes.addressof(self.is_open))

    def open(self):
        self.is_open.value = 1
