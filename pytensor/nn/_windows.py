"""The options that convolution and pooling share."""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

from .._core._dtypes import floating_of
from .._core._op import Op
from .._exchange._conversion import asarray
from .._functions._promotion import promoting
from .._functions._shapes import permute_dims
from .._tensor import Tensor
from .._typing import TensorLike

# One number for both axes, or one for the height and one for the width.
Pair: TypeAlias = int | Sequence[int]
# "valid", "same", a Pair, or ((top, bottom), (left, right)).
Padding: TypeAlias = str | int | Sequence[Pair]


def pair(name: str, value: Any) -> tuple[int, int]:
    """An option that is one integer or two, as two."""
    try:
        first, second = (value, value) if not isinstance(value, Sequence) and not getattr(value, "ndim", 0) else value
        return operator.index(first), operator.index(second)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name} must be an integer or a pair of them, not {value!r}") from None


def margins(padding: Any) -> tuple[int, ...]:
    """Padding in pixels, as (top, bottom, left, right)."""
    if isinstance(padding, Sequence) and len(padding) == 2:
        vertical, horizontal = padding
        return (*pair("padding", vertical), *pair("padding", horizontal))
    rows, columns = pair("padding", padding)
    return rows, rows, columns, columns


@functools.lru_cache(maxsize=1024, typed=True)
def _window_op(name: str, stride: Pair, padding: Padding, size: Pair | None, dilation: Pair | None) -> Op:
    attrs: dict[str, Any] = {"strides": pair("stride", stride)}
    if not isinstance(padding, str):
        attrs |= {"padding": "EXPLICIT", "explicit_paddings": margins(padding)}
    elif padding.upper() in ("SAME", "VALID"):
        attrs["padding"] = padding.upper()
    else:
        raise ValueError(f"padding must be 'same', 'valid' or a number of pixels, not {padding!r}")
    attrs |= {"dilations": pair("dilation", dilation)} if size is None else {"ksize": pair("kernel_size", size)}
    return Op(name, adapt=promoting(None if name == "PoolMax" else floating_of), **attrs)


def window_op(name: str, stride: Pair, padding: Padding, size: Pair | None = None, dilation: Pair | None = None) -> Op:
    """A pooling op, which takes a ``size``, or a convolution, which takes a ``dilation``."""
    try:
        return _window_op(name, stride, padding, size, dilation)
    except TypeError:  # lists and arrays cannot be keys
        return _window_op.__wrapped__(name, stride, padding, size, dilation)


def images(x: TensorLike, channels_first: bool) -> Tensor:
    """A batch of images, viewed with its channels last."""
    tensor = x if isinstance(x, Tensor) else asarray(x)
    if tensor.ndim != 4:
        layout = "(batch, channels, height, width)" if channels_first else "(batch, height, width, channels)"
        raise ValueError(f"x must have shape {layout}, not {tensor.shape}")
    return permute_dims(tensor, (0, 2, 3, 1)) if channels_first else tensor


def in_layout(y: Tensor, channels_first: bool) -> Tensor:
    """Undoes ``images``."""
    return permute_dims(y, (0, 3, 1, 2)) if channels_first else y
