"""The einops backend for tensors.

einops tries the backend of each framework whose name is an imported module. It has one for PyMC's package of our name,
which would raise ``ImportError`` for every kind of array. A backend that is loaded under the name takes its place.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from einops import _backends

from .._exchange._conversion import asarray
from .._functions._creation import arange
from .._functions._joining import concat, stack
from .._functions._products import einsum
from .._functions._rearranging import tile
from .._functions._shapes import expand_dims, permute_dims
from .._tensor import Tensor


class Backend(_backends.AbstractBackend):
    framework_name = "pytensor"

    from_numpy = staticmethod(asarray)
    arange = staticmethod(arange)
    transpose = staticmethod(permute_dims)
    add_axis = staticmethod(expand_dims)
    tile = staticmethod(tile)
    einsum = staticmethod(einsum)

    def is_appropriate_type(self, tensor: Any) -> bool:
        return isinstance(tensor, Tensor)

    def is_float_type(self, x: Tensor) -> bool:
        return x.dtype.kind == "float"

    def to_numpy(self, x: Tensor) -> Any:
        return x.numpy()

    def stack_on_zeroth_dimension(self, tensors: list[Tensor]) -> Tensor:
        return stack(tensors)

    def concat(self, tensors: Sequence[Tensor], axis: int) -> Tensor:
        return concat(tensors, axis=axis)


_backends._loaded_backends[Backend.framework_name] = Backend()
