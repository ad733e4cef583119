"""Refusals to hand the elements of a tensor to code that gradients cannot follow."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._bridge import is_tensor
from .._native import lib
from ..errors import FailedPreconditionError
from ._overrides import own_piece
from ._state import current_state
from ._status import call

if TYPE_CHECKING:
    from .._tensor import Tensor


def is_followed(tensor: Tensor, *, leaves: bool = True) -> bool:
    """Whether an op on it would be recorded. ``leaves`` counts those that only ``backward()`` follows."""
    state = current_state()
    if not state.records:
        return False
    following = call(lib.PT_GradientsFollow, state.mode_pointer, own_piece(tensor)._pointer)
    return bool(following == lib.PT_FOLLOWED or (leaves and following == lib.PT_FOLLOWED_LEAF))


def cut_gradient(culprit: str, remedy: str) -> FailedPreconditionError:
    """The error for a use that would silently drop a gradient."""
    return FailedPreconditionError(
        f"{culprit} would cut this tensor's gradient: {remedy}, or pass tensor.detach() or tensor.numpy() if no "
        "gradient is wanted"
    )


def as_float(value: Any, name: str) -> float:
    """``float(value)``, for an argument that gets no gradient."""
    if is_tensor(value) and is_followed(value):
        raise cut_gradient(f"passing it as {name}, which is a plain number,", "apply it with tensor arithmetic")
    return float(value)
