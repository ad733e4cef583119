"""The one protocol through which a proxy, such as a distributed tensor, changes what the library does with it.

A proxy is a tensor whose ``_is_proxy`` is set. It has no handle, so the extension module leaves its ops to Python. Its
``_overrides`` maps each overridable function to what runs in its place.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .._bridge import find_proxy

if TYPE_CHECKING:
    from .._tensor import Tensor

Function = TypeVar("Function", bound=Callable[..., Any])


def overridable(function: Function) -> Function:
    """Lets a proxy take over a call in which it is an argument, or an item of a list or a tuple that is."""

    @functools.wraps(function)
    def dispatch(*arguments: Any) -> Any:
        proxy = find_proxy(arguments)
        return function(*arguments) if proxy is None else proxy._overrides[dispatch](*arguments)

    return cast(Function, dispatch)


@overridable
def own_piece(tensor: Tensor) -> Tensor:
    """The native tensor that gradients follow in its stead."""
    return tensor
