"""The activation functions of neural networks, each with an op that computes its gradient in one pass."""

from .elementwise_forms import elementwise
from .spec import FLOAT, REAL, DTypes, Op, float_attr, type_attr


def activation(name: str, dtypes: DTypes, doc: str, curvature: str | None, reads: str = "features") -> list[Op]:
    """An activation and its ``Grad`` op, which works from the ``features`` or from the ``outputs``.

    ``curvature`` is the derivative of the slope with respect to what the ``Grad`` op reads, or None where it is zero.
    """
    attrs, fused = [type_attr("T", dtypes)], f"{name}Grad"
    # A rectifier's result shows its slope as well as its input does, and the next layer keeps the result anyway.
    saved = "activations" if reads == "outputs" or curvature is None else "features"
    second_order = {reads: f"grad * gradients * ({curvature})"} if curvature else {}
    mask = "passes" if curvature else "starts"
    return [
        elementwise(
            name, "features: T -> activations: T", attrs, doc, {"features": f"{fused}(grad, {saved})"}, mask=mask
        ),
        elementwise(
            fused,
            f"gradients: T, {reads}: T -> backprops: T",
            attrs,
            f"The gradient of `{name}`, from the gradient of its result and its `{reads}`.",
            {"gradients": f"{fused}(grad, {reads})", **second_order},
            mask=mask,
        ),
    ]


def gated_curvature(gate: str, slope: str, bend: str) -> str:
    """The second derivative of ``features * Sigmoid(gate)``, from the gate's first and second."""
    opened, closed = f"Sigmoid({gate})", f"Sigmoid(-({gate}))"
    turning = f"{bend} + ({closed} - {opened}) * ({slope}) * ({slope})"
    return f"{opened} * {closed} * (2 * ({slope}) + features * ({turning}))"


BELOW_ZERO = "Cast(outputs < 0, outputs.dtype)"
LEAKY_ATTRS = [float_attr("alpha", 0.2), type_attr("T", FLOAT, "float32")]

OPS = [
    *activation("Relu", REAL, "`max(features, 0)`.", None),
    *activation("Relu6", REAL, "`min(max(features, 0), 6)`.", None),
    *activation("Elu", FLOAT, "`exp(features) - 1` below 0, and `features` above.", BELOW_ZERO, "outputs"),
    *activation("Selu", FLOAT, "`Elu`, scaled so that it keeps unit variance.", BELOW_ZERO, "outputs"),
    *activation("Softplus", FLOAT, "`log(1 + exp(features))`.", "Sigmoid(features) * Sigmoid(-features)"),
    *activation("Softsign", FLOAT, "`features / (1 + |features|)`.", "-2 * Sign(features) / (1 + Abs(features)) ** 3"),
    *activation("Silu", FLOAT, "`features * sigmoid(features)`.", gated_curvature("features", "1", "0")),
    *activation(
        "Gelu",
        FLOAT,
        "`features` times the chance that a standard normal variable is below it.",
        "0.3989422804014327 * Exp(-0.5 * Square(features)) * (2 - Square(features))",
    ),
    *activation(
        "GeluTanh",
        FLOAT,
        "The usual approximation of `Gelu` by a hyperbolic tangent.",
        gated_curvature(
            "1.5957691216057308 * features * (1 + 0.044715 * Square(features))",
            "1.5957691216057308 * (1 + 3 * 0.044715 * Square(features))",
            "1.5957691216057308 * 6 * 0.044715 * features",
        ),
    ),
    elementwise(
        "Prelu",
        "features: T, alpha: T -> activations: T",
        [type_attr("T", FLOAT)],
        "`features` above 0, and `alpha * features` below.",
        {"features": "PreluGrad(grad, features, alpha)", "alpha": "grad * Minimum(features, 0)"},
    ),
    elementwise(
        "PreluGrad",
        "gradients: T, features: T, alpha: T -> backprops: T",
        [type_attr("T", FLOAT)],
        "The gradient of `Prelu` for its `features`.",
        {
            "gradients": "PreluGrad(grad, features, alpha)",
            "alpha": "SelectV2(features > 0, 0, grad * gradients)",
        },
    ),
    Op(
        "LeakyRelu",
        "features: T -> activations: T",
        LEAKY_ATTRS,
        doc="`Prelu` with a fixed slope.",
        compose="Prelu(features, alpha)",
    ),
    Op(
        "LeakyReluGrad",
        "gradients: T, features: T -> backprops: T",
        LEAKY_ATTRS,
        doc="The gradient of `LeakyRelu`, from the gradient of its result and its `features`.",
        compose="PreluGrad(gradients, features, alpha)",
    ),
]
