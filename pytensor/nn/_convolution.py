"""Convolution of images."""

from __future__ import annotations

from .._core._execute import execute
from .._functions._promotion import as_tensors
from .._functions._shapes import permute_dims
from .._tensor import Tensor
from .._typing import DTypeLike, TensorLike
from ._layers import uniform_parameter
from ._module import Module
from ._windows import Padding, Pair, images, in_layout, pair, window_op

__all__ = ["Conv2d", "conv2d"]


def conv2d(
    x: TensorLike,
    weight: TensorLike,
    bias: TensorLike | None = None,
    stride: Pair = 1,
    padding: Padding = 0,
    dilation: Pair = 1,
    groups: int = 1,
    *,
    channels_first: bool = False,
) -> Tensor:
    """Cross-correlates a batch of images with filters.

    The native layout has channels last: ``x`` is (batch, height, width, channels), and ``weight`` is (height, width,
    channels / groups, outputs). With ``channels_first`` both are as in PyTorch: (batch, channels, height, width) and
    (outputs, channels / groups, height, width). Each call then copies whichever does not lie in the native order.

    ``padding`` is a number of zeros for each side, one for each axis, ``((top, bottom), (left, right))``, "valid" for
    none, or "same" for ``ceil(size / stride)`` outputs, with an odd pixel going last. A convolution is depthwise when
    ``groups`` is the number of channels.
    """
    x, given, *biases = as_tensors(x, weight) if bias is None else as_tensors(x, weight, bias)
    x = images(x, channels_first)
    shape, channels = given.shape, x.shape[3]
    if len(shape) != 4 or shape[1 if channels_first else 2] * groups != channels:
        inputs = f"{channels} channels" + (f" / {groups} groups" if groups != 1 else "")
        wanted = f"(outputs, {inputs}, height, width)" if channels_first else f"(height, width, {inputs}, outputs)"
        raise ValueError(
            f"channels_first is {channels_first}, so the images have {channels} channels, "
            f"and weight must have shape {wanted}, not {shape}"
        )
    weight = permute_dims(given, (2, 3, 1, 0)) if channels_first else given
    y = execute(
        window_op("ConvolveWithBias" if biases else "Convolve", stride, padding, None, dilation), x, weight, *biases
    )
    return in_layout(y, channels_first)


class Conv2d(Module):
    """``conv2d`` with its weight and bias. Channels are last, unless ``channels_first`` asks for PyTorch's shapes."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Pair,
        stride: Pair = 1,
        padding: Padding = 0,
        dilation: Pair = 1,
        groups: int = 1,
        bias: bool = True,
        *,
        channels_first: bool = False,
        dtype: DTypeLike = None,
    ) -> None:
        if groups < 1 or in_channels % groups or out_channels % groups:
            raise ValueError(f"groups must divide {in_channels} and {out_channels} channels, but is {groups}")
        (height, width), inputs = pair("kernel_size", kernel_size), in_channels // groups
        shape = (out_channels, inputs, height, width) if channels_first else (height, width, inputs, out_channels)
        self.weight = uniform_parameter(shape, height * width * inputs, dtype)
        self.bias = uniform_parameter((out_channels,), height * width * inputs, dtype) if bias else None
        self.stride, self.padding, self.dilation, self.groups = stride, padding, dilation, groups
        self.channels_first = channels_first

    def forward(self, x: TensorLike) -> Tensor:
        """Maps images from ``in_channels`` to ``out_channels``."""
        geometry = self.stride, self.padding, self.dilation, self.groups
        return conv2d(x, self.weight, self.bias, *geometry, channels_first=self.channels_first)
