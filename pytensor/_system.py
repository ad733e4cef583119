"""What Python does in another way on each operating system."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Callable
from typing import BinaryIO

if sys.platform == "win32":
    LIBRARY_SUFFIX = ".dll"
    PATH_SEPARATORS = "/\\:"
    DO_NOT_WAIT = 0  # a flag of os.open, for a pipe with no writer

    # The extension modules need pytensor.dll, and Windows has no run paths.
    if os.path.isdir(_libraries := os.path.join(os.path.dirname(os.path.abspath(__file__)), "lib")):
        os.add_dll_directory(_libraries)

    def after_fork_in_child(hook: Callable[[], object]) -> None:
        pass

    def make_draft_folder(parent: str) -> str:
        """A file keeps the permissions of the folder that it was made in, so this one is not private."""
        folder = os.path.join(parent, f".saving-{os.urandom(8).hex()}")
        os.mkdir(folder)
        return folder

    def sync_file(path: str) -> None:
        with open(path, "r+b") as file:
            os.fsync(file.fileno())

    def replace_contents(draft: str, target: str) -> None:
        """Renames ``draft`` over ``target``, whose permissions and attributes stay."""
        import ctypes

        if not ctypes.WinDLL("kernel32", use_last_error=True).ReplaceFileW(target, draft, None, 0, None, None):
            if os.path.exists(target):
                raise ctypes.WinError(ctypes.get_last_error())
            os.replace(draft, target)  # it failed between its steps

else:
    LIBRARY_SUFFIX = ".dylib" if sys.platform == "darwin" else ".so"
    PATH_SEPARATORS = "/"
    DO_NOT_WAIT = os.O_NONBLOCK

    def after_fork_in_child(hook: Callable[[], object]) -> None:
        os.register_at_fork(after_in_child=hook)

    def make_draft_folder(parent: str) -> str:
        import tempfile  # which is slow to import

        return tempfile.mkdtemp(prefix=".saving-", dir=parent)

    def sync_file(path: str) -> None:
        with open(path, "rb") as file:
            os.fsync(file.fileno())

    def replace_contents(draft: str, target: str) -> None:
        """Renames ``draft`` over ``target``, whose owner and permissions stay, and on Linux its attributes."""
        status = os.stat(target)
        os.chown(draft, status.st_uid, status.st_gid)
        _copy_attributes(target, draft)
        os.chmod(draft, status.st_mode)
        os.replace(draft, target)


if sys.platform == "linux":

    def allowed_cpus() -> set[int]:
        return os.sched_getaffinity(0)

    def extend_file(file: BinaryIO, old_size: int, size: int) -> None:
        os.posix_fallocate(file.fileno(), old_size, size - old_size)

    def _attributes(path: str) -> dict[str, bytes]:
        """They include the access control list."""
        try:
            return {name: os.getxattr(path, name) for name in os.listxattr(path)}
        except OSError as error:
            if error.errno != errno.ENOTSUP:
                raise
            return {}

    def _copy_attributes(source: str, target: str) -> None:
        wanted, present = _attributes(source), _attributes(target)
        for name in present.keys() - wanted.keys():
            os.removexattr(target, name)
        for name, value in wanted.items() - present.items():
            os.setxattr(target, name, value)

else:

    def allowed_cpus() -> set[int]:
        return set(range(os.cpu_count() or 1))

    def extend_file(file: BinaryIO, old_size: int, size: int) -> None:
        file.truncate(size)

    def _copy_attributes(source: str, target: str) -> None:
        pass
