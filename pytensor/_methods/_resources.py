"""What a resource tensor says of the variable behind it."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from .._core._dtypes import BY_CODE, DType, as_dtype, resource
from .._core._status import call
from .._native import ffi, lib
from .._typing import DTypeLike

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["HandleData"]


class HandleData(NamedTuple):
    """A variable's dtype and shape. None is a size, or a whole shape, that is not known."""

    dtype: DType
    shape: tuple[int | None, ...] | None


def get_handle_data(self: Tensor) -> HandleData | None:
    """The dtype and shape of the variable behind a resource tensor, and None for any other. It can be set to a pair."""
    if self.dtype is not resource:
        return None
    data = ffi.new("PT_HandleData *")
    call(lib.PT_GetHandleData, self._pointer, data)
    shape = None if data.num_dims < 0 else tuple(None if dim < 0 else dim for dim in data.dims[0 : data.num_dims])
    return HandleData(BY_CODE[data.dtype], shape)


def set_handle_data(self: Tensor, value: tuple[DTypeLike, Sequence[int | None] | None]) -> None:
    dtype, shape = value
    known = [operator.index(dim) for dim in shape or () if dim is not None]
    if len(shape or ()) > lib.PT_MAX_RANK or min(known, default=0) < 0:
        raise ValueError(f"{shape} is not a shape")
    dims = [-1 if dim is None else operator.index(dim) for dim in shape or ()]
    data = ffi.new("PT_HandleData *", (as_dtype(dtype).code, -1 if shape is None else len(dims), dims))
    call(lib.PT_SetHandleData, self._pointer, data)
