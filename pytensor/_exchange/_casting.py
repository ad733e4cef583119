"""What the ``dtype``, ``device`` and ``copy`` options of a conversion do to a tensor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._core import _execute
from .._core._dtypes import DType
from .._core._execute import snapshot
from . import _elements, _export

if TYPE_CHECKING:
    from .._tensor import Tensor


def check_may_copy(copy: bool | None, what: str) -> None:
    if copy is False:
        raise ValueError(f"cannot make a tensor from {what} without a copy")


def placed(tensor: Tensor, device: str, copy: bool | None = None) -> Tensor:
    """What a ``device=`` option does."""
    if device == tensor.device:
        return tensor
    moved = tensor.to_device(device)
    if moved.device == tensor.device:
        return tensor
    check_may_copy(copy, f"memory on another device than {device}")
    return moved


def from_tensor(tensor: Tensor, dtype: DType | None, copy: bool | None) -> Tensor:
    if dtype is None or dtype is (own := tensor.dtype):
        return snapshot(tensor) if copy else tensor
    if copy is False:
        check_may_copy(copy, f"{own} as {dtype}")
    return _converted(tensor, own, dtype)


def check_converts(tensor: Tensor, own: DType, dtype: DType) -> None:
    """Refuses a conversion that would lose a kind of value, or an integer."""
    if not _elements.converts(own, dtype):
        raise TypeError(f"cannot convert {own} elements to {dtype}: cast them with astype")
    stored = _elements.STORED_AS.get(dtype, dtype)
    if own.is_integer and stored.is_integer:
        given, allowed = _elements.limits(own), _elements.limits(stored)
        if (given.start < allowed.start or given.stop > allowed.stop) and tensor.size:
            values = _export.uncopied_array(tensor)
            _elements.check_fit(values.min(), values.max(), dtype)


def _converted(tensor: Tensor, own: DType, dtype: DType) -> Tensor:
    check_converts(tensor, own, dtype)
    stored = _elements.STORED_AS.get(dtype, dtype)
    result = _execute.unary(_elements.cast_op(stored), tensor)
    return result if stored is dtype else _elements.reinterpreted(result, dtype)
