"""Pickles and copies of tensors, variables and their subclasses."""

from __future__ import annotations

import copy
import copyreg
import pickle
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

import numpy as np

from ._core import _dtypes
from ._exchange import _elements, _export
from ._methods import _construction
from ._native import ffi

if TYPE_CHECKING:
    from ._tensor import Tensor

__all__ = ["unpickle_tensor"]

Kind = TypeVar("Kind", bound="Tensor")

_VERSION = 1


def _instance(kind: type[Kind], value: Tensor, stop_gradient: bool) -> Kind:
    """As for any pickled object, a subclass's ``__init__`` does not run."""
    instance = object.__new__(kind)
    _construction.initialise(instance, value, stop_gradient)
    return instance


def unpickle_tensor(
    version: int, kind: type[Kind], dtype: str | None, shape: tuple[int, ...], data: Any, stop_gradient: bool
) -> Kind:
    """What the pickle of a tensor calls, and so what a restricted unpickler has to allow."""
    if version != _VERSION:
        raise pickle.UnpicklingError(f"this tensor has pickle format {version}, which needs a newer pytensor")
    if dtype is None:
        return _uninitialised(kind)
    if dtype == "string":
        value = _elements.from_strings(data, shape)
    else:
        memory = ffi.from_buffer(data)
        value = _elements.from_memory(_dtypes.BY_NAME[dtype], shape, memory, len(memory))
    return _instance(kind, value, stop_gradient)


# The pickles of 0.1.0 call it by this name, or else call `_uninitialised`.
rebuild = unpickle_tensor


def get_state(self: Tensor) -> Any:
    """The user's attributes, in the form that pickle gives an object without ``__setstate__``."""
    attributes = {name: value for name, value in vars(self).items() if name not in self._not_copied}
    names = copyreg._slotnames(type(self))  # type: ignore[attr-defined]
    slots = {name: getattr(self, name) for name in names if hasattr(self, name)}
    return (attributes, slots) if slots else attributes


def _set_state(tensor: Tensor, state: Any) -> None:
    if hasattr(tensor, "__setstate__"):
        if state is not None:
            tensor.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    vars(tensor).update(attributes or {})
    for name, value in slots.items():
        setattr(tensor, name, value)


def reduce(self: Tensor) -> tuple[Any, ...]:
    return _reduced(self, 2)


def reduce_ex(self: Tensor, protocol: SupportsIndex, /) -> Any:
    own: Any = type(self).__reduce__  # a subclass may have replaced it
    return _reduced(self, int(protocol)) if own is reduce else own(self)


def _reduced(self: Tensor, protocol: int) -> tuple[Any, ...]:
    if not self.is_initialized:
        return unpickle_tensor, (_VERSION, type(self), None, (), None, True), self.__getstate__()
    values = np.ravel(_export.numpy(self))
    data: Any
    if self.dtype is _dtypes.string:
        data = values.tolist()
    else:
        data = pickle.PickleBuffer(values.view(np.uint8).data) if protocol >= 5 else values.tobytes()
    arguments = (_VERSION, type(self), self.dtype.name, self.shape, data, self.stop_gradient)
    return unpickle_tensor, arguments, self.__getstate__()


def _uninitialised(kind: type[Kind]) -> Kind:
    instance = object.__new__(kind)
    instance._become_uninitialised()
    return instance


def _bare_copy(tensor: Kind) -> Kind:
    if not tensor.is_initialized:
        return _uninitialised(type(tensor))
    return _instance(type(tensor), _construction.new_leaf(tensor), tensor.stop_gradient)


def shallow_copy(self: Kind) -> Kind:
    duplicate = _bare_copy(self)
    _set_state(duplicate, self.__getstate__())
    return duplicate


def deep_copy(self: Kind, memo: dict[int, Any]) -> Kind:
    duplicate = memo[id(self)] = _bare_copy(self)
    _set_state(duplicate, copy.deepcopy(self.__getstate__(), memo))
    return duplicate
