"""The resizes and the forms of non-maximum suppression that only TensorFlow's models use."""

from ..spec import CONSTANT, EVERY, FLOAT, REAL, Op, bool_attr, float_attr, int_attr, type_attr

_RESIZE = "images: T, size: int32 -> resized_images: float32"
_RESIZE_ATTRS = [type_attr("T", REAL), bool_attr("align_corners", False)]

OPS = [
    Op(
        "SumTaps",
        "images: T, places: int64, weights: float32 -> output: float32",
        [type_attr("T", REAL), int_attr("axis", minimum=1)],
        rule="sum_taps_rule",
        kernel="sum_taps_kernel",
        checks_values=EVERY,
        gradient={
            "images": "spread_over_taps(grad, images.layout, places, weights, axis)",
            "weights": "slopes_of_weights(grad, images, places, axis)",
        },
        doc="Resamples `[batch, height, width, channels]` along `axis`, which is 1 or 2. New pixel `i` is the sum of "
        "the pixels `places[i]` times `weights[i]`. A weight of zero passes over even a NaN.",
    ),
    Op(
        "ResizeArea",
        _RESIZE,
        _RESIZE_ATTRS,
        compose="compose_resize_area",
        doc="Resizes `[batch, height, width, channels]` by averaging the area that each new pixel covers.",
    ),
    Op(
        "ResizeBicubic",
        _RESIZE,
        [*_RESIZE_ATTRS, bool_attr("half_pixel_centers", False)],
        compose="compose_resize_bicubic",
        doc="Resizes `[batch, height, width, channels]` by bicubic interpolation.",
    ),
    Op(
        "NonMaxSuppression",
        "boxes: float32, scores: float32, max_output_size: int32 -> selected_indices: int32",
        [float_attr("iou_threshold", 0.5)],
        compose="compose_older_suppression",
        gradient=CONSTANT,
        doc="`NonMaxSuppressionV2` with its threshold as an attribute.",
    ),
    Op(
        "NonMaxSuppressionV2",
        "boxes: T, scores: T, max_output_size: int32, iou_threshold: T_threshold -> selected_indices: int32",
        [type_attr(name, FLOAT - {"float64"}, "float32") for name in ("T", "T_threshold")],
        compose="compose_older_suppression",
        gradient=CONSTANT,
        doc="`NonMaxSuppressionV3` with no least score.",
    ),
    Op(
        "CombinedNonMaxSuppression",
        "boxes: float32, scores: float32, max_output_size_per_class: int32, max_total_size: int32, "
        "iou_threshold: float32, score_threshold: float32 "
        "-> nmsed_boxes: float32, nmsed_scores: float32, nmsed_classes: float32, valid_detections: int32",
        [bool_attr("pad_per_class", False), bool_attr("clip_boxes", True)],
        rule="combined_suppression_rule",
        kernel="combined_suppression_kernel",
        checks_values=EVERY,
        gradient=CONSTANT,
        doc="`NonMaxSuppressionV3` for each class of `scores`, `[batch, boxes, classes]`, and then each image's best "
        "picks, padded with zeros. `boxes` is `[batch, boxes, classes or 1, 4]`.",
    ),
]
