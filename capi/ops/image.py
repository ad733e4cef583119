"""Resizing, cropping and non-maximum suppression. The arithmetic is TensorFlow's, in float32."""

from .convolution import SIZES_TYPE
from .spec import CONSTANT, EVERY, FLOAT, REAL, Op, bool_attr, float_attr, string_attr, type_attr

_PIXELS = type_attr("T", REAL)
_CORNERS = [bool_attr("align_corners", False), bool_attr("half_pixel_centers", False)]
_NEAREST = bool_attr("nearest", False)
_PLACES = "sources: int32, rows: float32, columns: float32"
_SCORES = type_attr("T", FLOAT - {"float64"}, "float32")
_THRESHOLDS = type_attr("T_threshold", _SCORES.allowed, "float32")
_PAD = bool_attr("pad_to_max_output_size", False)
_CANDIDATES = "boxes: T, scores: T, max_output_size: int32"
_HARD_LIMITS = "iou_threshold: T_threshold, score_threshold: T_threshold"


def _coordinate_gradients(images: str, weights: str) -> dict[str, str]:
    """The gradients of the sum of ``weights`` times the samples of ``images``."""
    return {
        name: f"ZerosLike({name}) if nearest else coordinate_gradient({images}, {weights}, sources, "
        f"rows, columns, {axis})"
        for axis, name in ((1, "rows"), (2, "columns"))
    }


OPS = [
    Op(
        "SampleImages",
        f"images: T, {_PLACES} -> samples: float32",
        [_PIXELS, _NEAREST, float_attr("outside", 0.0)],
        rule="sample_images_rule",
        kernel="sample_images_kernel",
        checks_values=EVERY,
        gradient={
            "images": "SampleImagesGrad(images.shape, sources, rows, columns, grad, nearest)",
            **_coordinate_gradients("images", "grad"),
        },
        doc="Interpolates image `sources[i]` on the grid of `rows[i]` by `columns[i]`, which are in pixels. A matrix of"
        " coordinates with a single row serves every `i`.",
    ),
    Op(
        "SampleImagesGrad",
        f"image_sizes: Tshape, {_PLACES}, out_backprop: float32 -> output: float32",
        [SIZES_TYPE, _NEAREST],
        rule="sample_images_grad_rule",
        kernel="sample_images_grad_kernel",
        checks_values=EVERY,
        gradient={
            "out_backprop": "SampleImages(grad, sources, rows, columns, nearest)",
            **_coordinate_gradients("grad", "out_backprop"),
        },
        doc="The gradient of `SampleImages` with respect to the images.",
    ),
    Op(
        "ResizeBilinear",
        "images: T, size: int32 -> resized_images: float32",
        [_PIXELS, *_CORNERS],
        compose="compose_resize_bilinear",
        doc="Resizes `[batch, height, width, channels]` by bilinear interpolation.",
    ),
    Op(
        "ResizeBilinearGrad",
        "grads: float32, original_image: T -> output: T",
        [type_attr("T", FLOAT), *_CORNERS],
        compose="compose_resize_bilinear_grad",
        doc="The gradient of `ResizeBilinear`.",
    ),
    Op(
        "ResizeNearestNeighbor",
        "images: T, size: int32 -> resized_images: T",
        [_PIXELS, *_CORNERS],
        compose="compose_resize_nearest",
        doc="Resizes `[batch, height, width, channels]` by taking the nearest pixel.",
    ),
    Op(
        "ResizeNearestNeighborGrad",
        "grads: T, size: int32 -> output: T",
        [_PIXELS, *_CORNERS],
        compose="compose_resize_nearest_grad",
        doc="The gradient of `ResizeNearestNeighbor`, for images of the given height and width.",
    ),
    Op(
        "CropAndResize",
        "image: T, boxes: float32, box_ind: int32, crop_size: int32 -> crops: float32",
        [
            _PIXELS,
            string_attr("method", "bilinear", ["bilinear", "nearest"]),
            float_attr("extrapolation_value", 0.0),
        ],
        compose="compose_crop_and_resize",
        doc="Resizes each box `[y1, x1, y2, x2]` of image `box_ind[i]`. Coordinates run from 0 to 1 across an image.",
    ),
    Op(
        "NonMaxSuppressionV3",
        f"{_CANDIDATES}, {_HARD_LIMITS} -> selected_indices: int32",
        [_SCORES, _THRESHOLDS],
        kernel="suppression_kernel",
        checks_values=EVERY,
        gradient=CONSTANT,
        doc="Picks boxes `[y1, x1, y2, x2]` from the best score down, skipping those whose intersection over union with"
        " an earlier pick is above `iou_threshold`.",
    ),
    Op(
        "NonMaxSuppressionV4",
        f"{_CANDIDATES}, {_HARD_LIMITS} -> selected_indices: int32, valid_outputs: int32",
        [_SCORES, _THRESHOLDS, _PAD],
        kernel="suppression_kernel",
        checks_values=EVERY,
        gradient=CONSTANT,
        doc="`NonMaxSuppressionV3`, optionally padded with zeros, and the number of picks.",
    ),
    Op(
        "NonMaxSuppressionV5",
        f"{_CANDIDATES}, iou_threshold: T, score_threshold: T, soft_nms_sigma: T"
        " -> selected_indices: int32, selected_scores: T, valid_outputs: int32",
        [_SCORES, _PAD],
        kernel="suppression_kernel",
        checks_values=EVERY,
        doc="`NonMaxSuppressionV4` with the scores. When `soft_nms_sigma` is positive, an overlap lowers a box's score"
        " by the factor `exp(-iou ** 2 / (2 * sigma))` in place of ruling it out.",
    ),
]
