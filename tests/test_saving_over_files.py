"""pt.save treats an old file as open does, and a save that fails loses nothing."""

import contextlib
import errno
import os
import shutil
import struct
import tempfile
from pathlib import Path

import pytest

import pytensor as pt
from pytensor._saving import _files
from systems import IS_LINUX, IS_WINDOWS, linux_only, posix_only

NOBODY, OTHER = 65534, 12345
IS_ROOT = not IS_WINDOWS and os.geteuid() == 0
OLD, LONGER, SHORTER = {"note": "old" * 99}, {"note": "new" * 99_999}, {}


@pytest.fixture
def path():
    """An old checkpoint that anybody may write. Other users cannot reach tmp_path."""
    with tempfile.TemporaryDirectory() as folder:
        pt.save(path := Path(folder, "checkpoint"), OLD)
        assert pt.load(path) == OLD
        path.parent.chmod(0o777), path.chmod(0o666)
        yield path


@contextlib.contextmanager
def unprivileged():
    with contextlib.ExitStack() as restore:
        if IS_ROOT:
            os.seteuid(NOBODY)
            restore.callback(os.seteuid, 0)
        yield


def identity(path):
    status = path.stat()
    attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)} if IS_LINUX else {}
    return status.st_uid, status.st_gid, status.st_mode, status.st_nlink, attributes


def check_only_the_contents_change(path, user=contextlib.nullcontext):
    before = identity(path), os.listdir(path.parent)
    for value in LONGER, SHORTER:
        with user():
            pt.save(path, value)
        assert pt.load(path) == value
        assert (identity(path), sorted(os.listdir(path.parent))) == (before[0], sorted(before[1]))


def test_a_read_only_file_is_refused(path):
    path.chmod(0o444)
    with unprivileged(), contextlib.suppress(PermissionError), path.open("r+b"):
        pytest.skip("this user may write to any file, as root may under Wine")
    with unprivileged(), pytest.raises(PermissionError, match=path.name):
        pt.save(path, LONGER)
    assert (pt.load(path), os.listdir(path.parent)) == (OLD, [path.name])


@posix_only
def test_a_read_only_folder_allows_old_files_and_no_new_ones(path):
    path.parent.chmod(0o555)
    check_only_the_contents_change(path, unprivileged)
    with unprivileged(), pytest.raises(PermissionError, match=r"/new'"):
        pt.save(path.with_name("new"), OLD)


@pytest.mark.only_if(IS_ROOT)
@pytest.mark.parametrize("user", [contextlib.nullcontext, unprivileged])
@pytest.mark.parametrize("folder_mode", [0o777, 0o1777], ids=["plain", "sticky"])
def test_another_users_file_stays_theirs(path, user, folder_mode):
    os.chown(path, OTHER, OTHER), os.chown(path.parent, OTHER, OTHER)
    path.parent.chmod(folder_mode)
    check_only_the_contents_change(path, user)


def test_hard_links_see_the_new_contents(path):
    os.link(path, link := path.with_name("link"))
    check_only_the_contents_change(path)
    assert pt.load(link) == SHORTER


def access_list(user):
    """In the kernel's format: the owner and that user may read and write, and nobody else."""
    entries = [(0x01, 6, -1), (0x02, 6, user), (0x04, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except OSError as error:
        pytest.skip(f"this file system takes no {name}: {error}")


@pytest.mark.parametrize(
    ("name", "value"), [("user.origin", b"run 7"), ("system.posix_acl_access", access_list(OTHER))]
)
@linux_only
def test_extended_attributes_are_kept(path, name, value):
    set_attribute(path, name, value)
    check_only_the_contents_change(path)


@linux_only
def test_a_folders_default_access_list_reaches_only_new_files(path):
    set_attribute(path.parent, "system.posix_acl_default", access_list(OTHER))
    check_only_the_contents_change(path)
    path.with_name("ordinary").touch()
    pt.save(path.with_name("new"), OLD)
    assert identity(path.with_name("new")) == identity(path.with_name("ordinary"))


@posix_only  # Windows cannot rename over a file that Python has open
def test_a_reader_of_the_old_file_is_undisturbed(path):
    contents = path.read_bytes()
    with path.open("rb") as reader:
        pt.save(path, LONGER)
        assert reader.read() == contents


@posix_only
def test_odd_paths(path):
    (dangling := path.with_name("dangling")).symlink_to("new")
    pt.save(dangling, OLD)
    assert dangling.is_symlink() and pt.load(path.with_name("new")) == OLD
    (loop := path.with_name("loop")).symlink_to("loop")
    os.mkfifo(pipe := path.with_name("pipe"))
    for odd in loop, pipe, f"{path}/", f"{path}-folder/", "":
        with pytest.raises(OSError):
            pt.save(odd, LONGER)
    assert loop.is_symlink() and pipe.is_fifo() and pt.load(path) == OLD and len(os.listdir(path.parent)) == 5


def fail_once(monkeypatch, module, name, partly, error):
    def failing(*arguments):
        monkeypatch.undo()
        partly(*arguments)
        raise error

    monkeypatch.setattr(module, name, failing)


def test_a_full_disk_leaves_a_linked_file_as_it_was(path, monkeypatch):
    os.link(path, path.with_name("link"))
    full = OSError(errno.ENOSPC, "No space left on device")
    fail_once(monkeypatch, _files, "extend_file", lambda file, start, size: file.truncate(start + 1), full)
    with pytest.raises(OSError, match="No space"):
        pt.save(path, LONGER)
    assert (pt.load(path), len(os.listdir(path.parent))) == (OLD, 2)


def copy_a_little(source, target):
    target.write(source.read(50))


def test_an_interrupt_lets_the_copy_into_a_linked_file_finish(path, monkeypatch):
    os.link(path, path.with_name("link"))
    fail_once(monkeypatch, shutil, "copyfileobj", copy_a_little, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        pt.save(path, LONGER)
    assert pt.load(path) == LONGER


def test_a_failed_copy_into_a_linked_file_names_the_draft(path, monkeypatch):
    os.link(path, path.with_name("link"))
    fail_once(monkeypatch, shutil, "copyfileobj", copy_a_little, OSError(errno.EIO, "Input/output error"))
    with pytest.raises(OSError, match="is damaged; use ") as failure:
        pt.save(path, LONGER)
    assert pt.load(str(failure.value).partition("; use ")[2]) == LONGER
