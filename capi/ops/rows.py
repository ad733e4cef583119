"""Ops that are fused along the last axis. 16-bit floats are computed in float32."""

from .spec import EVERY, FLOAT, INDEX, CGradient, Op, bool_attr, float_attr, type_attr

T = type_attr("T", FLOAT)
EPSILON = float_attr("epsilon", 1e-5)
CHANNELS_FIRST = bool_attr("channels_first", False)


def row_sum(formula: str) -> str:
    return f"Sum({formula}, -1, keep_dims=True)"


# Written out in full, since `backprop` is the gradient only of labels that add up to one.
PROBABILITIES = "(backprop + labels)"
FULL_LABELS = "BroadcastTo(labels, backprop.shape)"

OPS = [
    Op(
        "Softmax",
        "logits: T -> softmax: T",
        [T],
        rule="softmax_rule",
        kernel="softmax_kernel",
        gradient={"logits": "SoftmaxGrad(softmax, grad)"},
        doc="The exponentials of the logits, scaled to add up to one along the last axis.",
    ),
    Op(
        "LogSoftmax",
        "logits: T -> logsoftmax: T",
        [T],
        rule="softmax_rule",
        kernel="log_softmax_kernel",
        gradient={"logits": "LogSoftmaxGrad(logsoftmax, grad)"},
        doc="The logarithm of the softmax along the last axis, computed without underflow.",
    ),
    Op(
        "SoftmaxGrad",
        "y: T, dy: T -> dx: T",
        [T],
        rule="softmax_grad_rule",
        kernel="softmax_grad_kernel",
        gradient={
            "y": f"grad * (dy - {row_sum('dy * y')}) - dy * {row_sum('grad * y')}",
            "dy": "SoftmaxGrad(y, grad)",
        },
        doc="The gradient of Softmax, from its result `y` and that result's gradient `dy`.",
    ),
    Op(
        "LogSoftmaxGrad",
        "y: T, dy: T -> dx: T",
        [T],
        rule="softmax_grad_rule",
        kernel="log_softmax_grad_kernel",
        gradient={"y": f"-grad * Exp(y) * {row_sum('dy')}", "dy": f"grad - {row_sum('grad * Exp(y)')}"},
        doc="The gradient of LogSoftmax, from its result `y` and that result's gradient `dy`.",
    ),
    Op(
        "SoftmaxCrossEntropyWithLogits",
        "features: T, labels: T -> loss: T, backprop: T",
        [T],
        rule="cross_entropy_rule",
        kernel="cross_entropy_kernel",
        gradient={
            "features": f"ExpandDims(grad, -1) * ({PROBABILITIES} * {row_sum(FULL_LABELS)} - labels)"
            f" + SoftmaxGrad({PROBABILITIES}, grad_backprop)",
            "labels": "-ExpandDims(grad, -1) * LogSoftmax(BroadcastTo(features, backprop.shape)) - grad_backprop",
        },
        doc="The cross-entropy of the probabilities `labels` with the softmax of `features` along the last axis, "
        "and that softmax minus `labels`. The two broadcast.",
    ),
    Op(
        "SparseSoftmaxCrossEntropyWithLogits",
        "features: T, labels: Tlabels -> loss: T, backprop: T",
        [T, type_attr("Tlabels", INDEX, "int64")],
        rule="sparse_cross_entropy_rule",
        kernel="sparse_cross_entropy_kernel",
        checks_values=EVERY,
        gradient=CGradient("sparse_cross_entropy_gradient", saves=["features", "backprop"]),
        doc="Minus the log-softmax of `features` at the classes `labels` of the last axis, and its gradient.",
    ),
    Op(
        "LayerNorm",
        "x: T, scale: T, offset: T -> y: T",
        [T, EPSILON],
        rule="layer_norm_rule",
        kernel="layer_norm_kernel",
        gradient=CGradient("layer_norm_gradient", saves=["x", "scale"]),
        doc="`(x - mean) / sqrt(variance + epsilon) * scale + offset` along the last axis, which the vectors `scale` "
        "and `offset` match.",
    ),
    Op(
        "LayerNormGrad",
        "x: T, scale: T, dy: T -> dx: T, dscale: T, doffset: T",
        [T, EPSILON],
        rule="layer_norm_grad_rule",
        kernel="layer_norm_grad_kernel",
        gradient=CGradient("layer_norm_grad_gradient", saves=["x", "scale", "dy", "dx"]),
        doc="The gradients of LayerNorm, from its result's gradient `dy`.",
    ),
    Op(
        "GroupNorm",
        "x: T, scale: T, offset: T -> y: T",
        [T, EPSILON, CHANNELS_FIRST],
        rule="group_norm_rule",
        kernel="group_norm_kernel",
        gradient=CGradient("group_norm_gradient", saves=["x", "scale"]),
        doc="LayerNorm over the channels and pixels of each group. `x` is (..., pixels, groups, channels), or with "
        "`channels_first` (..., groups, channels, pixels). `scale` and `offset` are (groups, channels).",
    ),
    Op(
        "GroupNormGrad",
        "x: T, scale: T, dy: T -> dx: T, dscale: T, doffset: T",
        [T, EPSILON, CHANNELS_FIRST],
        rule="group_norm_grad_rule",
        kernel="group_norm_grad_kernel",
        gradient=CGradient("group_norm_grad_gradient", saves=["x", "scale", "dy", "dx"]),
        doc="The gradients of GroupNorm, from its result's gradient `dy`. Those of `scale` and `offset` are each "
        "sample's own: (..., groups, channels).",
    ),
]
