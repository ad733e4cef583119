"""The option ``out``, and the cast that a result undergoes on its way into a tensor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._bridge import is_tensor
from ..errors import DTypeError

if TYPE_CHECKING:
    from .._tensor import Tensor

_KINDS = ("bool", "unsigned", "signed", "float", "complex")


def narrowed(result: Tensor, target: Tensor, called: str = "a tensor") -> Tensor:
    """The result in the target's dtype, which must be of its kind or a later one."""
    own, dtype = result.dtype, target.dtype
    if own is dtype:
        return result
    if own.kind not in _KINDS or dtype.kind not in _KINDS[_KINDS.index(own.kind) :]:
        raise DTypeError(f"the result is {own}, which cannot be written in place to {called} of {dtype}")
    return result.astype(dtype)


def written(result: Tensor, out: Tensor) -> Tensor:
    """Writes a result to ``out``, and returns that. Callers test for None themselves, which is quicker than a call."""
    if not is_tensor(out):
        raise TypeError(f"out must be a tensor, not {type(out).__name__}")
    if out.shape != result.shape:
        raise ValueError(f"out has the shape {out.shape}, but the result has {result.shape}")
    out[...] = narrowed(result, out, "an out")
    return out
