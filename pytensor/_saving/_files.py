"""Writing a file with the effect of ``open(path, "wb")``, but losing nothing if the writing fails."""

from __future__ import annotations

import contextlib
import errno
import os
import shutil
import tempfile
from collections.abc import Callable
from typing import BinaryIO


def _existing(path: str) -> BinaryIO | None:
    """The file, open for writing and unchanged. Whatever ``open`` would refuse is refused here."""
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
        raise OSError(f"{path} is not a regular file")
    try:
        return open(path, "wb", opener=lambda name, flags: os.open(name, flags & ~(os.O_CREAT | os.O_TRUNC)))
    except FileNotFoundError:
        if not os.path.basename(path):  # a folder's name
            raise
        return None


def _extended_attributes(file: BinaryIO) -> dict[str, bytes]:
    """They include the access control list."""
    try:
        return {name: os.getxattr(file.fileno(), name) for name in os.listxattr(file.fileno())}
    except OSError as error:
        if error.errno != errno.ENOTSUP:
            raise
        return {}


def _make_alike(new: BinaryIO, old: BinaryIO) -> None:
    """Gives ``new`` the owner, the attributes and the permissions of ``old``."""
    status, wanted, present = os.fstat(old.fileno()), _extended_attributes(old), _extended_attributes(new)
    os.chown(new.fileno(), status.st_uid, status.st_gid)
    for name in present.keys() - wanted.keys():
        os.removexattr(new.fileno(), name)
    for name, value in wanted.items() - present.items():
        os.setxattr(new.fileno(), name, value)
    os.chmod(new.fileno(), status.st_mode)


def _replaced(new: BinaryIO, old: BinaryIO, target: str) -> bool:
    """Renames ``new`` over ``old``, unless more than the contents would change, or the system refuses."""
    if os.fstat(old.fileno()).st_nlink > 1:
        return False
    try:
        _make_alike(new, old)
        os.replace(new.name, target)
    except OSError:
        return False
    return True


def _make_room(file: BinaryIO, size: int) -> None:
    """So that a full disk is found before anything is overwritten."""
    old_size = os.fstat(file.fileno()).st_size
    if size > old_size:
        try:
            os.posix_fallocate(file.fileno(), old_size, size - old_size)
        except BaseException:
            file.truncate(old_size)
            raise


def _overwrite(old: BinaryIO, new: BinaryIO) -> None:
    try:
        old.seek(new.seek(0))
        shutil.copyfileobj(new, old)
        old.truncate()
        os.fsync(old.fileno())
    except KeyboardInterrupt:  # it is too late to go back
        _overwrite(old, new)
        raise


def _draft_folder(target: str, exists: bool) -> str:
    try:
        return tempfile.mkdtemp(prefix=".saving-", dir=os.path.dirname(target))
    except OSError as error:
        if exists and error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):  # the file is writable all the same
            return tempfile.mkdtemp(prefix=".saving-")
        raise OSError(error.errno, error.strerror, target) from None


def write_whole(path: str, write: Callable[[str], None]) -> None:
    """Has ``write`` make a draft at the path that it is given, and puts that in place once it is on disk.

    The draft is renamed, which is atomic. It is copied into the old file where that has hard links, has an owner whom
    we cannot give files to, or cannot be renamed over. If that copy stops midway, the draft is kept.
    """
    target = os.path.realpath(path)
    with _existing(path) or contextlib.nullcontext() as old:
        folder, keeps_draft = _draft_folder(target, old is not None), False
        try:
            draft = os.path.join(folder, "draft")
            with open(draft, "xb"):  # `write` may make its file private, so learn what the umask allows
                mode = os.stat(draft).st_mode
            write(draft)
            with open(draft, "rb") as new:
                os.fsync(new.fileno())
                if old is None:
                    os.chmod(draft, mode)
                    os.replace(draft, target)
                elif not _replaced(new, old, target):
                    _make_room(old, os.fstat(new.fileno()).st_size)
                    keeps_draft = True
                    try:
                        _overwrite(old, new)
                    except OSError as error:
                        raise OSError(error.errno, f"{error.strerror}: {path} is damaged; use {draft}") from None
                    keeps_draft = False
        finally:
            if not keeps_draft:
                shutil.rmtree(folder)
