"""What vision models do to images besides convolving them: colors, warps, patches and simulated quantization."""

from ..convolution import PADDING
from ..spec import (
    DATA,
    FLOAT,
    INDEX,
    REAL,
    Op,
    bool_attr,
    float_attr,
    int_attr,
    ints_attr,
    string_attr,
    type_attr,
)

FLOATS = type_attr("T", FLOAT, "float32")
FILTERS = ["lanczos1", "lanczos3", "lanczos5", "gaussian", "box", "triangle", "keyscubic", "mitchellcubic"]
WARP = "images: dtype, transforms: float32, output_shape: int32"
WARP_ATTRS = [
    type_attr("dtype", FLOAT | INDEX | {"uint8"}),
    string_attr("interpolation", choices=["NEAREST", "BILINEAR"]),
    string_attr("fill_mode", "CONSTANT", ["CONSTANT", "REFLECT", "WRAP", "NEAREST"]),
]
LEVELS = [int_attr("num_bits", 8), bool_attr("narrow_range", False)]
QUANTIZE = "inputs: float32, min: float32, max: float32 -> outputs: float32"


def color_op(name: str, amount: str, stem: str, doc: str) -> Op:
    return Op(name, f"images: T{amount} -> output: T", [FLOATS], compose=f"{stem}_compose", doc=doc)


def warp(name: str, inputs: str, doc: str) -> Op:
    return Op(
        name, f"{inputs} -> transformed_images: dtype", WARP_ATTRS, rule="warp_rule", kernel="warp_kernel", doc=doc
    )


OPS = [
    color_op("RGBToHSV", "", "rgb_to_hsv", "Hue, saturation and value, from red, green and blue along the last axis."),
    color_op("HSVToRGB", "", "hsv_to_rgb", "The inverse of `RGBToHSV`."),
    color_op("AdjustHue", ", delta: float32", "adjust_hue", "Turns the hue of RGB pixels by `delta` full turns."),
    color_op(
        "AdjustSaturation", ", scale: float32", "adjust_saturation", "Scales the saturation of RGB pixels, up to 1."
    ),
    color_op(
        "AdjustContrastv2",
        ", contrast_factor: float32",
        "adjust_contrast",
        "Scales each pixel's distance from the mean of its channel in its image.",
    ),
    Op(
        "ScaleAndTranslate",
        "images: T, size: int32, scale: float32, translation: float32 -> resized_images: float32",
        [type_attr("T", REAL), string_attr("kernel_type", "lanczos3", FILTERS), bool_attr("antialias", True)],
        compose="scale_and_translate_compose",
        doc="Resamples `[batch, height, width, channels]`, moving a point `p` to `p * scale + translation`. With "
        "`antialias`, the kernel widens as the image shrinks. What comes from outside the image is zero.",
    ),
    warp("ImageProjectiveTransformV2", WARP, "`ImageProjectiveTransformV3` with a `fill_value` of zero."),
    warp(
        "ImageProjectiveTransformV3",
        f"{WARP}, fill_value: float32",
        "Reads the pixel `(x, y)` at `(a x + b y + c, d x + e y + f) / (g x + h y + 1)`. `transforms` has one row "
        "`[a, ..., h]`, or one for each image.",
    ),
    Op(
        "ExtractImagePatches",
        "images: T -> patches: T",
        [*(ints_attr(name, minimum=4) for name in ("ksizes", "strides", "rates")), type_attr("T", DATA), PADDING],
        compose="image_patches_compose",
        doc="Each window over `[batch, height, width, channels]`, flattened into the last axis. Padding is zeros.",
    ),
    Op(
        "MaxPoolWithArgmax",
        "input: T -> output: T, argmax: Targmax",
        [
            *(ints_attr(name, minimum=4) for name in ("ksize", "strides")),
            type_attr("Targmax", INDEX, "int64"),
            PADDING,
            bool_attr("include_batch_in_index", False),
            type_attr("T", REAL),
        ],
        compose="max_pool_with_argmax_compose",
        doc="`MaxPool`, and the row-major position of each maximum in its image, or in the whole batch.",
    ),
    Op(
        "FakeQuantWithMinMaxVars",
        QUANTIZE,
        LEVELS,
        compose="fake_quant_compose",
        doc="Rounds to one of `2 ** num_bits` levels, or one fewer with `narrow_range`, from `min` to `max`, which are "
        "moved so that zero is a level. Gradients pass as if it only clipped.",
    ),
    Op(
        "FakeQuantWithMinMaxVarsPerChannel",
        QUANTIZE,
        LEVELS,
        compose="fake_quant_channels_compose",
        doc="`FakeQuantWithMinMaxVars` with a range for each index of the last axis.",
    ),
    Op(
        "FakeQuantWithMinMaxArgs",
        "inputs: float32 -> outputs: float32",
        [float_attr("min", -6.0), float_attr("max", 6.0), *LEVELS],
        compose="fake_quant_args_compose",
        doc="`FakeQuantWithMinMaxVars` with its range as attributes.",
    ),
]
