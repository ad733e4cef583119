"""Writing a file with the effect of ``open(path, "wb")``, but losing nothing if the writing fails."""

from __future__ import annotations

import errno
import os
import shutil
import tempfile
from collections.abc import Callable
from typing import BinaryIO

from .._system import extend_file, make_draft_folder, replace_contents, sync_file


def _open_unchanged(path: str) -> BinaryIO:
    return open(path, "wb", opener=lambda name, flags: os.open(name, flags & ~(os.O_CREAT | os.O_TRUNC)))


def _exists(path: str) -> bool:
    """Whatever ``open`` would refuse is refused here."""
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
        raise OSError(f"{path} is not a regular file")
    try:
        _open_unchanged(path).close()
    except FileNotFoundError:
        if not os.path.basename(path):  # a folder's name
            raise
        return False
    return True


def _replaced(draft: str, target: str) -> bool:
    """Renames ``draft`` over ``target``, unless more than the contents would change, or the system refuses."""
    if os.stat(target).st_nlink > 1:
        return False
    try:
        replace_contents(draft, target)
    except OSError:
        return False
    return True


def _make_room(file: BinaryIO, size: int) -> None:
    """So that a full disk is found before anything is overwritten."""
    old_size = os.fstat(file.fileno()).st_size
    if size > old_size:
        try:
            extend_file(file, old_size, size)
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
        return make_draft_folder(os.path.dirname(target))
    except OSError as error:
        if exists and error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):  # the file is writable all the same
            return make_draft_folder(tempfile.gettempdir())
        raise OSError(error.errno, error.strerror, target) from None


def write_whole(path: str, write: Callable[[str], None]) -> None:
    """Has ``write`` make a draft at the path that it is given, and puts that in place once it is on disk.

    The draft is renamed, which is atomic. It is copied into the old file where that has hard links, has an owner whom
    we cannot give files to, or cannot be renamed over. If that copy stops midway, the draft is kept.
    """
    target, exists = os.path.realpath(path), _exists(path)
    folder, keeps_draft = _draft_folder(target, exists), False
    try:
        draft = os.path.join(folder, "draft")
        with open(draft, "xb"):  # `write` may make its file private, so learn what the umask allows
            mode = os.stat(draft).st_mode
        write(draft)
        sync_file(draft)
        if not (exists and os.path.exists(target)):
            os.chmod(draft, mode)
            os.replace(draft, target)
        elif not _replaced(draft, target):
            with _open_unchanged(target) as old, open(draft, "rb") as new:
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
