"""Where tensors were closed, for the message of a ClosedError. It is noted only while leaks are tracked."""

from __future__ import annotations

import contextlib
import os
import sys
import weakref

from .._bridge import is_live

_OUR_FILES = (os.path.dirname(os.path.dirname(__file__)) + os.sep, contextlib.__file__)
_CLOSINGS_KEPT = 100_000

# Those who want it noted. One that an interrupt keeps from saying when it has finished goes when it is collected.
watchers: list[weakref.ref[object]] = []
_closed_at: dict[int, str] = {}


def users_line() -> str:
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(_OUR_FILES):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


def start_watching(watcher: object) -> None:
    watchers.append(weakref.ref(watcher, watchers.remove))


def stop_watching(watcher: object) -> None:
    watchers.remove(weakref.ref(watcher))
    if not watchers:
        _closed_at.clear()


def note_closing(handle: int) -> None:
    if is_live(handle):
        if len(_closed_at) >= _CLOSINGS_KEPT:
            for oldest in list(_closed_at)[: _CLOSINGS_KEPT // 2]:
                _closed_at.pop(oldest, None)
        _closed_at[handle] = users_line()


def place_of_closing(handle: int) -> str | None:
    return _closed_at.get(handle) if watchers else None
