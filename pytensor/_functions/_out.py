"""The option ``out``, and the cast that a result undergoes on its way into a tensor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._bridge import is_tensor
from .._core._dtypes import DType
from ..errors import DTypeError

if TYPE_CHECKING:
    from .._tensor import Tensor

_KINDS = ("bool", "unsigned", "signed", "float", "complex")


def may_narrow(own: DType, dtype: DType) -> bool:
    """Whether a result of dtype ``own`` may be written to a tensor of ``dtype``: one of its kind or a later one."""
    return own is dtype or (own.kind in _KINDS and dtype.kind in _KINDS[_KINDS.index(own.kind) :])


def narrowed(result: Tensor, target: Tensor, called: str = "a tensor") -> Tensor:
    """The result in the target's dtype."""
    own, dtype = result.dtype, target.dtype
    if not may_narrow(own, dtype):
        raise DTypeError(f"the result is {own}, which cannot be written in place to {called} of {dtype}")
    return result if own is dtype else result.astype(dtype)


def written(result: Tensor, out: Tensor) -> Tensor:
    """Writes a result to ``out``, and returns that. Callers test for None themselves, which is quicker than a call."""
    if not is_tensor(out):
        raise TypeError(f"out must be a tensor, not {type(out).__name__}")
    if out.shape != result.shape:
        raise ValueError(f"out has the shape {out.shape}, but the result has {result.shape}")
    # An assignment rounds floats by itself, with no whole cast, but it would refuse the integers that a cast wraps.
    rounds = out.dtype.is_inexact and may_narrow(result.dtype, out.dtype)
    out[...] = result if rounds else narrowed(result, out, "an out")
    return out
