"""Finding the Python code that a call runs."""

from __future__ import annotations

import contextlib
import enum
import functools
import gc
import operator
import os
import sys
import threading
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from .. import _bridge
from ._arrays import GivenArrays
from ._refusal import Refusal, place_of


class Origin(enum.Enum):
    """Whose code it is, which decides how far it is trusted."""

    USER = enum.auto()
    STANDARD = enum.auto()  # guarded as the user's is, though the library may call it too
    LIBRARY = enum.auto()  # depends only on its arguments and on the default dtype
    PURE = enum.auto()  # depends only on its arguments
    OUTPUT = enum.auto()  # it, and all that it calls, happens only when the body runs


USER, STANDARD, LIBRARY, PURE, OUTPUT = Origin
_BY_PACKAGE = {"pytensor": LIBRARY, "numpy": PURE, "typing": PURE}
_BY_PACKAGE |= dict.fromkeys(("dis", "logging", "warnings", "_py_warnings"), OUTPUT)
_STANDARD_FILES = (os.path.dirname(contextlib.__file__), "<")
_IMPORTERS = ("importlib._bootstrap", "_frozen_importlib")
# The library's modules whose work no recording holds.
_UNRECORDED = frozenset({"_checkpoints", "_context", "_custom_device", "_executors", "_leaks", "_process", "_profile"})


@functools.lru_cache(maxsize=1024)
def _origin_of(module: str) -> Origin:
    package = module.partition(".")[0]
    if module in _IMPORTERS:
        return OUTPUT
    is_standard = package in sys.stdlib_module_names or package.startswith("namedtuple_")
    return _BY_PACKAGE.get(package, STANDARD if is_standard else USER)


def origin_of(module: object) -> Origin:
    """For the ``__module__`` of a class or a function."""
    return _origin_of(module) if isinstance(module, str) else USER


def is_standard_stream(value: object) -> bool:
    return value is sys.stdout or value is sys.stderr or value is sys.__stdout__ or value is sys.__stderr__


class Ran:
    """A code object that ran."""

    __slots__ = ("code", "globals", "lines", "origin")

    def __init__(self, frame: FrameType, sees_lines: bool) -> None:
        self.code, self.globals = frame.f_code, frame.f_globals
        self.origin = origin_of(self.globals.get("__name__"))
        if self.origin is STANDARD and not self.code.co_filename.startswith(_STANDARD_FILES):
            self.origin = USER
        if self.code.co_name in ("write", "flush") and any(map(is_standard_stream, frame.f_locals.values())):
            self.origin = OUTPUT
        self.lines: set[int] | None = set() if sees_lines and self.is_guarded else None  # None stands for all

    @property
    def is_guarded(self) -> bool:
        return self.origin is USER or self.origin is STANDARD

    def note_line(self, frame: FrameType, event: str, argument: object) -> None:
        self.lines.add(frame.f_lineno)  # type: ignore[union-attr]

    def covers(self, other: Ran) -> bool:
        if self.lines is None or other.lines is None:
            return self.lines is None
        return self.lines >= other.lines


class _Collection(threading.local):
    """Tells when this thread is collecting garbage. The finalizers and callbacks that run then are no part of a call.

    The collector gives its callbacks a phase, "start" or "stop". Ours run no Python code, where a Ctrl-C would be lost:
    the first sets the attribute of that name, and the last reads it.
    """

    start: object = None
    stop = property(operator.methodcaller("__setattr__", "start", None), operator.is_)  # type: ignore[arg-type]


_collection = _Collection()
_FIRST_CALLBACK, _LAST_CALLBACK = functools.partial(setattr, _collection), functools.partial(getattr, _collection)


def _enclose_gc_callbacks() -> None:
    """Ours then stay, since another thread's collection may be going through the list at any time."""
    if gc.callbacks[:1] != [_FIRST_CALLBACK] or gc.callbacks[-1:] != [_LAST_CALLBACK]:
        others = [each for each in gc.callbacks if each not in (_FIRST_CALLBACK, _LAST_CALLBACK)]
        gc.callbacks[:] = [_FIRST_CALLBACK, *others, _LAST_CALLBACK]


class Watcher:
    """Notes the code that one call runs on this thread. It leaves debuggers, profilers and coverage tools working."""

    def __init__(self, arrays: GivenArrays | None) -> None:
        self.ran: dict[int, Ran] = {}  # by the id of the code
        self.refusal: Refusal | None = None
        self._sees_lines = sys.gettrace() is None
        self._profiler: Any = None if self._sees_lines else sys.getprofile()
        self._output: FrameType | None = None
        self._arrays = arrays if self._sees_lines else None
        if arrays is not None and not self._sees_lines:
            arrays.lose_sight()

    @staticmethod
    def is_possible() -> bool:
        """A profiler that is written in C cannot share its hook."""
        return sys.gettrace() is None or sys.getprofile() is None or callable(sys.getprofile())

    def call(self, body: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if self._sees_lines:
            hook: tuple[Any, Any, Any] = sys.gettrace, sys.settrace, self._note_call
        else:
            hook = sys.getprofile, sys.setprofile, self._note_event
        _enclose_gc_callbacks()
        try:
            result, is_whole = _bridge.call_watched(*hook, _enter, (body, args, kwargs), {})
        finally:
            self._output = None
        if not is_whole or id(_enter.__code__) not in self.ran:
            self.refusal = Refusal("a debugger or a profiler takes over while it runs")
        return result

    def users_place(self, stack: list[tuple[CodeType, int]]) -> str:
        """The innermost line of a stack that is the user's, and within the call."""
        for code, line in stack:
            if code is _enter.__code__:
                break
            if id(code) in self.ran and self.ran[id(code)].origin is USER:
                return place_of(code, line)
        return ""

    def is_within(self, other: dict[int, Ran]) -> bool:
        """Whether all that ran here ran there."""
        return all(
            other[key].covers(ran) if key in other else not _bears_on_guards(ran) for key, ran in self.ran.items()
        )

    def _note_event(self, frame: FrameType, event: str, argument: object) -> None:
        if event == "call":
            self._note_call(frame, event, argument)
        if self._profiler is not None:
            self._profiler(frame, event, argument)

    def _note_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if _collection.start is not None:
            return None
        if self._output is not None:
            if any(caller is self._output for caller in _frames_from(frame)):
                return None
            self._output = None
        ran = self.ran.get(id(frame.f_code)) or self._add(frame)
        if ran.globals is not frame.f_globals:
            self._refuse("it runs one piece of code with two sets of globals", frame)
        if ran.origin is OUTPUT:
            self._output = frame
        if self._arrays is not None and ran.origin is PURE:
            self._arrays.note_numpy_call(frame)
        elif self._arrays is not None and ran.is_guarded and ran.globals is not vars(contextlib):  # which only forwards
            frame.f_trace = self._note_with_arrays  # some Pythons step only through a frame that has its hook already
            self._arrays.note_call(frame)
            return self._note_with_arrays
        return None if ran.lines is None else ran.note_line

    def _note_with_arrays(self, frame: FrameType, event: str, argument: object) -> None:
        self.ran[id(frame.f_code)].note_line(frame, event, argument)
        self._arrays.note_event(frame, event)  # type: ignore[union-attr]

    def _add(self, frame: FrameType) -> Ran:
        ran = self.ran[id(frame.f_code)] = Ran(frame, self._sees_lines)
        if ran.origin is LIBRARY:
            module, name = ran.globals["__name__"], ran.code.co_name
            if module.rpartition(".")[2] in _UNRECORDED or module.startswith("pytensor.distributed") or name == "id":
                self._refuse(f"it calls pytensor's {name}, which cannot be recorded", frame)
        return ran

    def _refuse(self, reason: str, frame: FrameType) -> None:
        stack = [(caller.f_code, caller.f_lineno) for caller in _frames_from(frame)]
        self.refusal = self.refusal or Refusal(reason, self.users_place(stack))


def _enter(body: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """The outermost frame that is watched. It goes unseen at a debugger's prompt, where Python calls no hook."""
    return body(*args, **kwargs)


def _bears_on_guards(ran: Ran) -> bool:
    return ran.is_guarded or is_library_method(ran)


def is_library_method(ran: Ran) -> bool:
    """One that may read the attributes of a layer, an optimizer or the like."""
    return ran.origin is LIBRARY and ran.code.co_varnames[:1] == ("self",) and ran.globals["__package__"] != __package__


def _frames_from(innermost: FrameType) -> list[FrameType]:
    frames = [innermost]
    while frames[-1].f_back is not None and frames[-1].f_code is not _enter.__code__:
        frames.append(frames[-1].f_back)
    return frames
