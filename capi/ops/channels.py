"""Batch normalization and local response normalization. In our own ops, the channels are the last axis."""

from .convolution import PLANE_FORMAT
from .spec import FLOAT, HALF, CGradient, Op, bool_attr, float_attr, int_attr, type_attr

_TYPE = type_attr("T", FLOAT - HALF)
_EPSILON = float_attr("epsilon", 1e-4)
_MODE = [PLANE_FORMAT, bool_attr("is_training", True)]
_SCALE_GRADIENTS = {
    "x": "grad * slope",
    "center": "-(grad * slope)",
    "slope": "SumChannelProducts(grad, ZerosLike(center), x, center)",
    "offset": "grad",
}
_RESPONSE = [
    int_attr("depth_radius", 5),
    float_attr("bias", 1.0),
    float_attr("alpha", 1.0),
    float_attr("beta", 0.5),
    type_attr("T", FLOAT, "float32"),
]

OPS = [
    Op(
        "ScaleChannels",
        "x: T, center: T, slope: T, offset: T -> y: T",
        [_TYPE],
        rule="scale_channels_rule",
        kernel="scale_channels_kernel",
        gradient=_SCALE_GRADIENTS,
        doc="`(x - center) * slope + offset` in one pass, with a center, a slope and an offset for each channel.",
    ),
    Op(
        "BlendChannels",
        "x: T, center: T, slope: T, offset: T, weight: T, other: T -> y: T",
        [_TYPE],
        rule="scale_channels_rule",
        kernel="scale_channels_kernel",
        gradient={**_SCALE_GRADIENTS, "weight": "grad * other", "other": "grad * weight"},
        doc="`ScaleChannels` plus `weight * other`, where `other` is shaped like `x`.",
    ),
    Op(
        "WeighChannels",
        "x: T, center: T, slope: T, offset: T, weight: T, other: T -> y: T",
        [_TYPE],
        rule="scale_channels_rule",
        kernel="weigh_channels_kernel",
        gradient={
            **{name: formula.replace("grad", "(grad * weight)") for name, formula in _SCALE_GRADIENTS.items()},
            "weight": "grad * (ScaleChannels(x, center, slope, offset) + other)",
            "other": "grad * weight",
        },
        doc="`ScaleChannels` plus `other`, which is shaped like `x`, all times `weight`.",
    ),
    Op(
        "SumChannelProducts",
        "x: T, x_center: T, y: T, y_center: T -> sums: T",
        [_TYPE],
        rule="sum_channel_products_rule",
        kernel="sum_channel_products_kernel",
        gradient={
            "x": "grad * (y - y_center)",
            "x_center": "-grad * (y - y_center)",
            "y": "grad * (x - x_center)",
            "y_center": "-grad * (x - x_center)",
        },
        doc="For each channel, the sum of `(x - x_center) * (y - y_center)`.",
    ),
    Op(
        "NormalizeChannels",
        "x: T, scale: T, offset: T, mean: T, variance: T -> y: T",
        [_TYPE, _EPSILON],
        compose="compose_normalize_channels",
        doc="Batch normalization with given statistics: `(x - mean) / sqrt(variance + epsilon) * scale + offset`.",
    ),
    Op(
        "StandardizeBatch",
        "x: T, scale: T, offset: T -> y: T, mean: T, variance: T, inverse_deviation: T",
        [_TYPE, _EPSILON],
        rule="standardize_batch_rule",
        kernel="standardize_batch_kernel",
        gradient=CGradient("standardize_batch_gradient", ["x", "scale", "mean", "inverse_deviation"]),
        doc="`NormalizeBatch`, which also returns `1 / sqrt(variance + epsilon)`. That is right even where the variance"
        " overflows or underflows.",
    ),
    Op(
        "NormalizeBatch",
        "x: T, scale: T, offset: T -> y: T, mean: T, variance: T",
        [_TYPE, _EPSILON],
        compose="compose_normalize_batch",
        doc="Batch normalization with the mean and the biased variance of each channel of `x`, which it also returns.",
    ),
    Op(
        "FusedBatchNorm",
        "x: T, scale: T, offset: T, mean: T, variance: T"
        " -> y: T, batch_mean: T, batch_variance: T, reserve_space_1: T, reserve_space_2: T",
        [_TYPE, _EPSILON, float_attr("exponential_avg_factor", 1.0), *_MODE],
        compose="compose_fused_batch_norm",
        doc="Batch normalization of images. In training it uses the batch's statistics, and returns `mean` and"
        " `variance` moved toward them (the variance unbiased). The last two outputs are the statistics that it used.",
    ),
    Op(
        "FusedBatchNormGrad",
        "y_backprop: T, x: T, scale: T, reserve_space_1: T, reserve_space_2: T"
        " -> x_backprop: T, scale_backprop: T, offset_backprop: T, reserve_space_3: T, reserve_space_4: T",
        [_TYPE, _EPSILON, *_MODE],
        compose="compose_fused_batch_norm_grad",
        doc="The gradients of `FusedBatchNorm`, from the mean and the variance that it used.",
    ),
    Op(
        "LRN",
        "input: T -> output: T",
        _RESPONSE,
        compose="compose_lrn",
        doc="Divides each element by `(bias + alpha * s) ** beta`, where `s` is the sum of the squares of the channels"
        " within `depth_radius` of it.",
    ),
    Op(
        "LRNGrad",
        "input_grads: T, input_image: T, output_image: T -> output: T",
        _RESPONSE,
        compose="compose_lrn_grad",
        doc="The gradient of `LRN`.",
    ),
]
