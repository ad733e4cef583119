"""NumPy's functions take tensors as arrays, and give arrays. Its operators give way to a tensor's.

No gradient can follow them, so they refuse to compute floats from a tensor that gradients follow.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

import numpy as np

from .._bridge import TensorBase, is_tensor
from .._core._followed import cut_gradient, is_followed

if TYPE_CHECKING:
    from .._tensor import Tensor

_REFLECTIONS: dict[np.ufunc, str] = {
    np.add: "__radd__",
    np.subtract: "__rsub__",
    np.multiply: "__rmul__",
    np.divide: "__rtruediv__",
    np.floor_divide: "__rfloordiv__",
    np.remainder: "__rmod__",
    np.power: "__rpow__",
    np.matmul: "__rmatmul__",
    np.bitwise_and: "__rand__",
    np.bitwise_or: "__ror__",
    np.bitwise_xor: "__rxor__",
    np.left_shift: "__rlshift__",
    np.right_shift: "__rrshift__",
    np.equal: "__eq__",
    np.not_equal: "__ne__",
    np.less: "__gt__",
    np.less_equal: "__ge__",
    np.greater: "__lt__",
    np.greater_equal: "__le__",
}
# Functions that read only the dtype and the shape of their first argument, and those that write to it.
_READ_NO_ELEMENTS: set[object] = {np.empty_like, np.zeros_like, np.ones_like}
_WRITE_TO_FIRST: set[object] = {np.copyto, np.put, np.place, np.putmask, np.fill_diagonal, np.put_along_axis}


def _with_arrays(value: Any, tensors: list[Tensor]) -> Any:
    """Replaces each tensor with its array, and adds it to ``tensors``."""
    if is_tensor(value):
        tensors.append(value)
        return value.numpy()
    return type(value)(_with_arrays(item, tensors) for item in value) if type(value) in (list, tuple) else value


def _is_floating(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_is_floating, value))
    dtype = getattr(value, "dtype", None)
    if isinstance(dtype, np.dtype):
        return dtype.kind in "fcO" or dtype.name == "bfloat16"
    return isinstance(value, float | complex)


def _remedy(function: Any) -> str:
    """Names our function of the same name, if there is one."""
    ours: Any = sys.modules[__name__.partition(".")[0]]
    name = {"absolute": "abs", "amax": "max", "amin": "min"}.get(function.__name__, function.__name__)
    family = getattr(function, "__module__", "").rpartition(".")[2]
    path = [family, name] if family in ("linalg", "fft") else [name]
    if functools.reduce(lambda owner, key: getattr(owner, key, None), path, ours) is None:
        return "write it with pytensor's functions or give it a pt.custom_gradient"
    return f"call pt.{'.'.join(path)}"


def _call(function: Any, run: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], target: Any) -> Any:
    """Runs NumPy's ``function`` on arrays. It writes to ``target``, unless that is None."""
    tensors: list[Tensor] = []
    args, kwargs = _with_arrays(args, tensors), {name: _with_arrays(value, tensors) for name, value in kwargs.items()}
    if function in _READ_NO_ELEMENTS or not any(map(is_followed, tensors)):
        return run(*args, **kwargs)
    if not _is_floating(target) and not _is_floating(result := run(*args, **kwargs)):
        return result
    raise cut_gradient(f"NumPy's {function.__name__}", _remedy(function))


def array_ufunc(self: Tensor, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
    # This is how `array + tensor` arrives. `array += tensor` has `out`, and so stays NumPy's.
    if method == "__call__" and not kwargs and ufunc in _REFLECTIONS and isinstance(inputs[0], np.ndarray | np.generic):
        return getattr(self, _REFLECTIONS[ufunc])(inputs[0])
    if method == "at" and is_tensor(inputs[0]):  # NumPy would write to the read-only snapshot
        raise TypeError(f"{ufunc.__name__}.at cannot write to a tensor")
    return _call(ufunc, getattr(ufunc, method), inputs, kwargs, inputs[0] if method == "at" else kwargs.get("out"))


def _has_own_functions(kind: Any) -> bool:
    return not issubclass(kind, TensorBase) and kind.__array_function__ is not np.ndarray.__array_function__


def array_function(
    self: Tensor, function: Callable[..., Any], types: Collection[type], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    if any(map(_has_own_functions, types)):
        return NotImplemented
    target = (args[0] if args else next(iter(kwargs.values()))) if function in _WRITE_TO_FIRST else kwargs.get("out")
    # The implementation does not dispatch again, on tensors in containers that _with_arrays leaves alone.
    return _call(function, getattr(function, "_implementation", function), args, kwargs, target)
