import colorsys
import itertools

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..case import Case, Draw

COLORS, IMAGES = Draw((2, 3, 2, 3), 0.05, 0.95), Draw((2, 5, 6, 3), 1, 9)
FLOAT32 = {"dtypes": ["float32"], "slack": 8}


def each_pixel(convert):
    return lambda images, *amount: np.apply_along_axis(lambda pixel: convert(*pixel, *amount), -1, images)


def from_hsv(hue, saturation, value):
    """Unlike colorsys, it does not wrap the hue."""
    corners = np.array([colorsys.hsv_to_rgb(sixth / 6, 1, 1) for sixth in range(7)])
    return [value * (1 - saturation * np.interp(float(hue), np.arange(7) / 6, 1 - shares)) for shares in corners.T]


def turned(r, g, b, delta):
    hue, saturation, value = colorsys.rgb_to_hsv(r, g, b)
    return colorsys.hsv_to_rgb((hue + delta) % 1, saturation, value)


def saturated(r, g, b, scale):
    hue, saturation, value = colorsys.rgb_to_hsv(r, g, b)
    return colorsys.hsv_to_rgb(hue, min(saturation * scale, 1), value)


def contrasted(images, factor):
    return images * factor + images.mean((-3, -2), keepdims=True) * (1 - factor)


def cubic(near, far):
    return lambda x: np.select([x < 1, x < 2], [np.polyval(near, x), np.polyval(far, x)])


FILTERS = {
    **{f"lanczos{a}": lambda x, a=a: np.sinc(x) * np.sinc(x / a) * (x < a) for a in (1, 3, 5)},
    "gaussian": lambda x: np.exp(-2 * x**2) * (x < 1.5),
    "box": lambda x: 1.0 * (x < 0.5),
    "triangle": lambda x: np.maximum(1 - x, 0),
    "keyscubic": cubic([3, -5, 0, 2], [-1, 5, -8, 4]),
    "mitchellcubic": cubic([21, -36, 0, 16], [-7, 36, -60, 32]),
}


def resampling(kernel, antialias):
    def matrix(old, new, scale, shift):
        centers = (np.arange(new)[:, None] + 0.5 - shift) / scale
        weights = FILTERS[kernel](abs(np.arange(old) + 0.5 - centers) * (min(scale, 1) if antialias else 1))
        return np.where((centers >= 0) & (centers <= old), weights / weights.sum(1, keepdims=True), 0)

    def reference(images, *axes):
        return np.einsum("bhwc,yh,xw->byxc", images, *map(matrix, images.shape[1:3], *axes))

    inputs = [IMAGES, np.int32([3, 9]), np.float32([0.57, 1.43]), np.float32([0.1, 0.9])]
    attrs = {"kernel_type": kernel, "antialias": antialias}
    return Case("ScaleAndTranslate", inputs, reference, attrs, label=f"{kernel}-{antialias}", **FLOAT32)


def warping(op, interpolation, mode, *fill):
    """The transforms shift by whole pixels along one axis, so that padding can stand for each mode."""

    def reference(images, *_):
        how = {"REFLECT": "symmetric", "NEAREST": "edge", "WRAP": "wrap"}.get(mode, "constant")
        options = {"constant_values": sum(fill)} if how == "constant" else {}
        padded = np.pad(images, [(0, 0), (2, 2), (0, 0), (0, 0)], how, **options)
        share = 0.25 if interpolation == "BILINEAR" else 0
        blended = padded[:, :, :4] * (1 - share) + padded[:, :, 1:5] * share
        return np.stack([blended[0, :6], blended[1, 3:]]).astype(images.dtype)

    inputs = [IMAGES, np.float32([[1, 0, 0.25, 0, 1, shift, 0, 0] for shift in (-2, 1)]), np.int32([6, 4]), *fill]
    attrs = {"interpolation": interpolation, "fill_mode": mode}
    return Case(op, inputs, reference, attrs, ["int32", "float32"], f"{interpolation}-{mode}", 8, gradient_order=0)


def patches(padding, sides):
    def reference(images):
        windows = sliding_window_view(np.pad(images, [(0, 0), *sides, (0, 0)]), (2, 5), (1, 2))[:, ::2, :, :, :, ::2]
        return np.moveaxis(windows, 3, -1).reshape(*windows.shape[:3], -1)

    attrs = {"ksizes": [1, 2, 3, 1], "strides": [1, 2, 1, 1], "rates": [1, 1, 2, 1], "padding": padding}
    return Case("ExtractImagePatches", [IMAGES], reference, attrs, label=padding)


def pooling(whole_batch):
    def windows(x):
        padded = np.pad(x, [(0, 0), (0, 1), (0, 0), (0, 0)], constant_values=-np.inf)
        return padded.reshape(2, 3, 2, 2, 3, 3).transpose(0, 1, 3, 5, 2, 4).reshape(2, 3, 2, 3, 6)

    def reference(x):
        places = windows(np.arange(float(x.size)).reshape(x.shape) % (x.size if whole_batch else x[0].size))
        chosen = np.take_along_axis(places, windows(x).argmax(-1, keepdims=True), -1)
        return windows(x).max(-1), chosen[..., 0].astype(np.int64)

    attrs = {"ksize": [1, 2, 3, 1], "strides": [1, 2, 3, 1], "padding": "SAME", "include_batch_in_index": whole_batch}
    return Case("MaxPoolWithArgmax", [IMAGES], reference, attrs, ["float32", "float64"], label=str(whole_batch))


def quantizing(op, *bounds, **attrs):
    def reference(x, *given):
        low, high = given or (attrs["min"], attrs["max"])
        steps = 2 ** attrs.get("num_bits", 8) - 1 - attrs.get("narrow_range", 0)
        step = (high - low) / steps
        zero = np.clip(np.round(-low / step), 0, steps)
        return np.clip(np.round(x / step), -zero, steps - zero) * step

    return Case(op, [Draw((9, 3)), *map(np.float32, bounds)], reference, attrs, gradient_order=0, **FLOAT32)


CASES = [
    Case("RGBToHSV", [COLORS], each_pixel(colorsys.rgb_to_hsv), slack=8),
    Case(
        "RGBToHSV",
        [np.float32([[0, 0, 0], [1, 1, 1], [1, 1, 0], [1, 0, 1]])],
        each_pixel(colorsys.rgb_to_hsv),
        label="ties",
    ),
    Case("HSVToRGB", [COLORS], each_pixel(from_hsv), slack=8),
    Case("AdjustHue", [COLORS, np.float32(-0.375)], each_pixel(turned), slack=8),
    Case("AdjustSaturation", [COLORS, np.float32(1.5)], each_pixel(saturated), slack=8),
    Case("AdjustContrastv2", [IMAGES, np.float32(1.5)], contrasted, slack=4),
    *(resampling(kernel, True) for kernel in FILTERS),
    resampling("lanczos3", False),
    warping("ImageProjectiveTransformV2", "BILINEAR", "CONSTANT"),
    *(
        warping("ImageProjectiveTransformV3", *options, np.float32(-3))
        for options in itertools.product(["NEAREST", "BILINEAR"], ["CONSTANT", "REFLECT", "WRAP", "NEAREST"])
    ),
    patches("VALID", [(0, 0), (0, 0)]),
    patches("SAME", [(0, 1), (2, 2)]),
    pooling(False),
    pooling(True),
    quantizing("FakeQuantWithMinMaxArgs", min=-1.1, max=1.5),
    quantizing("FakeQuantWithMinMaxVars", -0.7, 1.6, num_bits=4, narrow_range=True),
    quantizing("FakeQuantWithMinMaxVarsPerChannel", [-1.2, 0.3, -2], [1, 1.5, -0.4], num_bits=5),
]
