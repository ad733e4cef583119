"""Convolution of sequences and images."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from .._core._arguments import integer
from .._core._dtypes import floating_of, int64
from .._core._execute import execute
from .._exchange._conversion import asarray
from .._functions._promotion import as_tensors, promoted
from .._functions._rearranging import pad
from .._functions._shapes import permute_dims
from .._tensor import Tensor
from .._typing import DTypeLike, TensorLike
from .._variable import Variable
from ._layers import uniform_parameter
from ._module import Module
from ._windows import Padding, Pair, images, in_layout, margins, pair, window_op

__all__ = ["Conv1d", "Conv2d", "ConvTranspose2d", "conv1d", "conv2d", "conv_transpose2d"]

Size = TypeVar("Size")
Margins = TypeVar("Margins")


def _weight_error(weight: Tensor, channels: int, channels_first: bool, wanted: str, inputs: str) -> ValueError:
    return ValueError(
        f"channels_first is {channels_first}, so the {inputs} have {channels} channels, "
        f"and weight must have shape {wanted}, not {weight.shape}"
    )


def _check_weight(weight: Tensor, channels: int, groups: int, channels_first: bool, rank: int) -> None:
    """``rank`` counts the spatial axes."""
    if weight.ndim != rank + 2 or weight.shape[1 if channels_first else rank] * groups != channels:
        inputs = f"{channels} channels" + (f" / {groups} groups" if groups != 1 else "")
        taps, kind = ("height, width", "images") if rank == 2 else ("width", "sequences")
        wanted = f"(outputs, {inputs}, {taps})" if channels_first else f"({taps}, {inputs}, outputs)"
        raise _weight_error(weight, channels, channels_first, wanted, kind)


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
    _check_weight(given, x.shape[3], groups, channels_first, 2)
    weight = permute_dims(given, (2, 3, 1, 0)) if channels_first else given
    y = execute(
        window_op("ConvolveWithBias" if biases else "Convolve", stride, padding, None, dilation), x, weight, *biases
    )
    return in_layout(y, channels_first)


def conv1d(
    x: TensorLike,
    weight: TensorLike,
    bias: TensorLike | None = None,
    stride: int = 1,
    padding: str | Pair = 0,
    dilation: int = 1,
    groups: int = 1,
    *,
    channels_first: bool = False,
) -> Tensor:
    """``conv2d`` for sequences: ``x`` is (batch, length, channels), and ``weight`` (width, channels / groups, outputs).

    With ``channels_first`` they are (batch, channels, length) and (outputs, channels / groups, width), as in PyTorch.
    ``padding`` is a number of zeros for each end, ``(before, after)``, "valid" or "same".
    """
    x, weight, *biases = as_tensors(x, weight) if bias is None else as_tensors(x, weight, bias)
    if x.ndim != 3:
        layout = "(batch, channels, length)" if channels_first else "(batch, length, channels)"
        raise ValueError(f"x must have shape {layout}, not {x.shape}")
    _check_weight(weight, x.shape[1 if channels_first else 2], groups, channels_first, 1)
    if channels_first:
        x, weight = x.mT, permute_dims(weight, (2, 1, 0))
    around = padding if isinstance(padding, str) else (0, pair("padding", padding))
    geometry = (1, integer("stride", stride)), around, (1, integer("dilation", dilation)), groups
    y = conv2d(x[:, None], weight[None], biases[0] if biases else None, *geometry).squeeze(1)
    return y.mT if channels_first else y


def conv_transpose2d(
    x: TensorLike,
    weight: TensorLike,
    bias: TensorLike | None = None,
    stride: Pair = 1,
    padding: int | Sequence[Pair] = 0,
    output_padding: Pair = 0,
    groups: int = 1,
    dilation: Pair = 1,
    *,
    channels_first: bool = False,
) -> Tensor:
    """The transpose of the ``conv2d`` that has this weight and these options, plus ``bias``.

    ``weight`` is (height, width, outputs / groups, channels), or with ``channels_first`` (channels, outputs / groups,
    height, width). ``padding`` is in pixels, and crops the result. ``output_padding`` adds rows and columns at its end.
    """
    x, weight, *biases = promoted(x, weight, *(() if bias is None else (bias,)), rule=floating_of)
    x = images(x, channels_first)
    batch, *sizes, channels = x.shape
    if weight.ndim != 4 or weight.shape[0 if channels_first else 3] != channels:
        wanted = "({}, outputs / groups, height, width)" if channels_first else "(height, width, outputs / groups, {})"
        raise _weight_error(weight, channels, channels_first, wanted.format(channels), "images")
    if channels % integer("groups", groups):
        raise ValueError(f"groups must divide {channels} channels, but is {groups}")
    weight = permute_dims(weight, (2, 3, 1, 0)) if channels_first else weight
    outputs = weight.shape[2] * groups
    if biases and biases[0].shape != (outputs,):
        raise ValueError(f"bias must have shape ({outputs},), not {biases[0].shape}")

    crops, surplus = margins(padding), [(0, 0)] * 4
    options = zip(
        pair("stride", stride), pair("dilation", dilation), pair("output_padding", output_padding), strict=True
    )
    for axis, (step, spacing, extra) in enumerate(options):
        if not 0 <= extra < max(integer("stride", step), integer("dilation", spacing)):
            raise ValueError(f"output_padding must be from 0 to below the stride or the dilation, not {output_padding}")
        reach = (sizes[axis] - 1) * step + (weight.shape[axis] - 1) * spacing + 1
        sizes[axis] = reach + extra - crops[2 * axis] - crops[2 * axis + 1]
        surplus[axis + 1] = (0, extra // step)  # the windows that fit in the extra pixels
    if min(sizes) < 1:
        raise ValueError(f"with padding {padding}, images of shape {x.shape[1:3]} leave no pixels")
    x = pad(x, surplus) if any(after for _, after in surplus) else x
    op = window_op("ConvolveInputGrad", stride, padding, None, dilation)
    y = execute(op, asarray([batch, *sizes, outputs], dtype=int64), weight, x)
    return in_layout(y + biases[0] if biases else y, channels_first)


def _check_channels(in_channels: int, out_channels: int) -> None:
    integer("in_channels", in_channels)
    integer("out_channels", out_channels)


def _filters(
    inputs: int, outputs: int, taps: tuple[int, ...], groups: int, channels_first: bool, dtype: DTypeLike
) -> tuple[Variable, int]:
    """The weight of a convolution from ``inputs`` to ``outputs`` channels, and its fan-in."""
    for size in taps:
        integer("kernel_size", size)
    if inputs % integer("groups", groups) or outputs % groups:
        raise ValueError(f"groups must divide {inputs} and {outputs} channels, but is {groups}")
    shape = (outputs, inputs // groups, *taps) if channels_first else (*taps, inputs // groups, outputs)
    fan_in = math.prod(taps) * inputs // groups
    return uniform_parameter(shape, fan_in, dtype), fan_in


class _Convolution(Module, Generic[Size, Margins]):
    @staticmethod
    def _taps(kernel_size: Any) -> tuple[int, ...]:
        raise NotImplementedError

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: int | Size,
        stride: int | Size = 1,
        padding: int | Margins = 0,
        dilation: int | Size = 1,
        groups: int = 1,
        bias: bool = True,
        *,
        channels_first: bool = False,
        dtype: DTypeLike = None,
    ) -> None:
        _check_channels(in_channels, out_channels)
        taps = self._taps(kernel_size)
        self.weight, fan_in = _filters(in_channels, out_channels, taps, groups, channels_first, dtype)
        self.bias = uniform_parameter((out_channels,), fan_in, dtype) if bias else None
        self.stride, self.padding, self.dilation, self.groups = stride, padding, dilation, groups
        self.channels_first = channels_first


class Conv2d(_Convolution[Pair, Padding]):
    """``conv2d`` with its weight and bias. Channels are last, unless ``channels_first`` asks for PyTorch's shapes."""

    @staticmethod
    def _taps(kernel_size: Any) -> tuple[int, ...]:
        return pair("kernel_size", kernel_size)

    def forward(self, x: TensorLike) -> Tensor:
        """Maps images from ``in_channels`` to ``out_channels``."""
        geometry = self.stride, self.padding, self.dilation, self.groups
        return conv2d(x, self.weight, self.bias, *geometry, channels_first=self.channels_first)


class Conv1d(_Convolution[int, str | Pair]):
    """``conv1d`` with its weight and bias. Channels are last, unless ``channels_first`` asks for PyTorch's shapes."""

    @staticmethod
    def _taps(kernel_size: Any) -> tuple[int, ...]:
        return (kernel_size,)

    def forward(self, x: TensorLike) -> Tensor:
        """Maps sequences from ``in_channels`` to ``out_channels``."""
        geometry = self.stride, self.padding, self.dilation, self.groups
        return conv1d(x, self.weight, self.bias, *geometry, channels_first=self.channels_first)


class ConvTranspose2d(Module):
    """``conv_transpose2d`` with its weight and bias. ``channels_first`` asks for PyTorch's shapes."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Pair,
        stride: Pair = 1,
        padding: int | Sequence[Pair] = 0,
        output_padding: Pair = 0,
        groups: int = 1,
        bias: bool = True,
        dilation: Pair = 1,
        *,
        channels_first: bool = False,
        dtype: DTypeLike = None,
    ) -> None:
        _check_channels(in_channels, out_channels)
        taps = pair("kernel_size", kernel_size)
        self.weight, fan_in = _filters(out_channels, in_channels, taps, groups, channels_first, dtype)
        self.bias = uniform_parameter((out_channels,), fan_in, dtype) if bias else None
        self.stride, self.padding, self.output_padding = stride, padding, output_padding
        self.groups, self.dilation, self.channels_first = groups, dilation, channels_first

    def forward(self, x: TensorLike) -> Tensor:
        """Maps images from ``in_channels`` to ``out_channels``, and enlarges them by about the stride."""
        geometry = self.stride, self.padding, self.output_padding, self.groups, self.dilation
        return conv_transpose2d(x, self.weight, self.bias, *geometry, channels_first=self.channels_first)
