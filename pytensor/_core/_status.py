"""Plain calls of the C API, whose failures become exceptions."""

from __future__ import annotations

import functools
from collections.abc import Callable
from types import TracebackType
from typing import Any

from .. import _bridge, errors
from .._bridge import call as call
from .._native import ffi, lib
from ._closings import place_of_closing

_BY_CODE = {kind.code: kind for kind in errors.Error.__subclasses__()}
_BY_CAUSE: dict[int, type[errors.Error]] = {
    lib.PT_CAUSE_CLOSED: errors.ClosedError,
    lib.PT_CAUSE_DTYPE: errors.DTypeError,
    lib.PT_CAUSE_INDEX: errors.BoundsError,
    lib.PT_CAUSE_OVERFLOW: errors.IntegerOverflowError,
    lib.PT_CAUSE_ZERO_DIVISION: errors.IntegerDivisionError,
    lib.PT_CAUSE_LINALG: errors.LinAlgError,
    lib.PT_CAUSE_AXIS: errors.AxisError,
    lib.PT_CAUSE_TRACKED_WRITE: errors.TrackedWriteError,
}


def check_callable(value: object, role: str) -> None:
    if not callable(value):
        raise TypeError(f"{role} must be callable, not {value!r}")


def text(characters: Any) -> str:
    """Decodes a C string."""
    return str(ffi.string(characters), errors="replace")


def fail_callback(kind: type, error: BaseException, traceback: TracebackType) -> None:
    """The ``onerror`` of a callback with a ``status`` parameter. The call that ran the callback raises the error."""
    _bridge.raise_later(error.with_traceback(traceback))
    message = f"a Python callback raised {kind.__name__}"
    lib.TF_SetStatus(traceback.tb_frame.f_locals["status"], lib.TF_UNKNOWN, message.encode())


def _error_for(code: int, cause: int, message: bytes, handle: int) -> errors.Error:
    kind = _BY_CAUSE.get(cause) or _BY_CODE.get(code, errors.UnknownError)
    place = place_of_closing(handle)
    return kind(message.decode(errors="replace") + (f", at {place}" if place else ""))


@functools.cache
def writing_result(function: Callable[..., Any]) -> tuple[Callable[..., None], Any]:
    """The form of a function that puts its handle in an array, given first, and that array's type."""
    name = f"into_{function.__name__}"
    return getattr(lib, name), ffi.typeof(getattr(lib, name)).args[0]


def call_for_handle(function: Callable[..., Any], delete: Callable[[Any], None], *arguments: object) -> Any:
    """``call`` for a function, with or without a status, that returns a new handle. Collecting that runs ``delete``."""
    into, array_type = writing_result(function)
    result = ffi.new(array_type)
    try:
        call(into, result, *arguments)
        if result[0]:
            # Unlike a plain call of ffi.gc, this leaves no step at which both its owner and `except` would delete it.
            [owner] = map(ffi.gc, [result[0]], [delete])
            return owner
    except BaseException:  # an interrupt or a lack of memory, which may come after the handle was made
        delete(result[0])
        raise
    raise errors.ResourceExhaustedError(f"there is no memory for a {array_type.item.item.cname}")


_bridge.register(error_for=_error_for, status_pointer=functools.partial(ffi.cast, ffi.typeof("TF_Status *")))
