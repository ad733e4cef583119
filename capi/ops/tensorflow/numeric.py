"""Arithmetic and neural network ops that are compositions of the engine's."""

from ..convolution import PLANE_FORMAT
from ..fourier import COMPLEX_TYPE, REAL_TYPE
from ..spec import (
    CONSTANT,
    EVERY,
    FLOAT,
    INDEX,
    INEXACT,
    NUMBER,
    REAL,
    Attr,
    Op,
    bool_attr,
    float_attr,
    int_attr,
    string_attr,
    type_attr,
)

FLOATS, INEXACTS, NUMBERS = type_attr("T", FLOAT), type_attr("T", INEXACT), type_attr("T", NUMBER)
NORM_TYPES = [FLOATS, type_attr("U", frozenset({"float32", "float64"})), float_attr("epsilon", 1e-4)]
AVERAGING, TRAINING = float_attr("exponential_avg_factor", 1.0), bool_attr("is_training", True)
ANY_FORMAT = string_attr("data_format", "NHWC", ["NHWC", "NCHW", "NDHWC", "NCDHW"])
NORM = (
    "x: T, scale: U, offset: U, mean: U, variance: U"
    " -> y: T, batch_mean: U, batch_variance: U, reserve_space_1: U, reserve_space_2: U"
)
NORM_GRAD_INPUTS = "y_backprop: T, x: T, scale: float32, reserve_space_1: U, reserve_space_2: U"
NORM_GRADS = "x_backprop: T, scale_backprop: U, offset_backprop: U"
POOL = [type_attr("T", FLOAT, "float32"), string_attr("padding", choices=["SAME", "VALID"]), PLANE_FORMAT]
TARGET_TYPE = type_attr("T", INDEX, "int32")

OPS = [
    Op(
        "FusedBatchNormV2",
        NORM,
        [*NORM_TYPES, AVERAGING, PLANE_FORMAT, TRAINING],
        doc="FusedBatchNorm, computed in the dtype of the statistics.",
        compose="mixed_batch_norm_compose",
    ),
    Op(
        "FusedBatchNormV3",
        f"{NORM}, reserve_space_3: U",
        [*NORM_TYPES, AVERAGING, ANY_FORMAT, TRAINING],
        doc="FusedBatchNormV2, with one more output, which is zero.",
        compose="mixed_batch_norm_compose",
    ),
    Op(
        "FusedBatchNormGradV2",
        f"{NORM_GRAD_INPUTS} -> {NORM_GRADS}, reserve_space_3: U, reserve_space_4: U",
        [*NORM_TYPES, PLANE_FORMAT, TRAINING],
        doc="FusedBatchNormGrad, computed in the dtype of the statistics.",
        compose="mixed_batch_norm_grad_compose",
    ),
    Op(
        "FusedBatchNormGradV3",
        f"{NORM_GRAD_INPUTS}, reserve_space_3: U -> {NORM_GRADS}, reserve_space_4: U, reserve_space_5: U",
        [*NORM_TYPES, ANY_FORMAT, TRAINING],
        doc="FusedBatchNormGradV2, with one more input, which is ignored.",
        compose="mixed_batch_norm_grad_compose",
    ),
    Op(
        "MaxPoolV2",
        "input: T, ksize: int32, strides: int32 -> output: T",
        POOL,
        doc="MaxPool, with the window and its strides as inputs.",
        compose="max_pool_v2_compose",
    ),
    Op(
        "MaxPoolGradV2",
        "orig_input: T, orig_output: T, grad: T, ksize: int32, strides: int32 -> output: T",
        POOL,
        doc="MaxPoolGrad, with the window and its strides as inputs.",
        compose="max_pool_v2_compose",
    ),
    Op(
        "BatchMatMulV3",
        "x: Ta, y: Tb -> output: Tout",
        [
            *(type_attr(name, NUMBER) for name in ("Ta", "Tb", "Tout")),
            *(bool_attr(name, False) for name in ("adj_x", "adj_y", "grad_x", "grad_y")),
        ],
        doc="BatchMatMulV2 of `x` and `y`, cast to `Tout`.",
        compose="BatchMatMulV2(converted_to(x, Tout), converted_to(y, Tout), adj_x, adj_y)",
    ),
    Op(
        "BiasAddV1",
        "value: T, bias: T -> output: T",
        [NUMBERS],
        doc="BiasAdd along the last axis.",
        compose="BiasAdd(value, bias)",
    ),
    Op(
        "AccumulateNV2",
        "inputs: N * T -> sum: T",
        [int_attr("N", minimum=1), NUMBERS, Attr("shape", "shape")],
        doc="AddN.",
        compose="add_n_compose",
    ),
    Op(
        "L2Loss",
        "t: T -> output: T",
        [FLOATS],
        doc="Half the sum of the squares.",
        compose="converted_to(Sum(Square(Reshape(widened(t), [-1])), 0) * 0.5, T)",
    ),
    Op(
        "TruncateDiv",
        "x: T, y: T -> z: T",
        [type_attr("T", REAL)],
        doc="`x / y`, rounded toward zero.",
        compose="truncated(Div(x, y))",
        gradient=CONSTANT,
    ),
    Op(
        "Xdivy",
        "x: T, y: T -> z: T",
        [INEXACTS],
        doc="`x / y`, or 0 where `x` is 0.",
        compose="x / SelectV2((x == 0) & ((y == 0) | (y != y)), 1, y)",
    ),
    Op(
        "Xlog1py",
        "x: T, y: T -> z: T",
        [INEXACTS],
        doc="`x * log1p(y)`, or 0 where `x` is 0.",
        compose="MulNoNan(Log1p(y), x)",
    ),
    Op(
        "ReciprocalGrad",
        "y: T, dy: T -> z: T",
        [INEXACTS],
        doc="The gradient of `Reciprocal`, from its result `y` and that result's gradient `dy`.",
        compose="-dy * conjugate_if_complex(y) * conjugate_if_complex(y)",
        aliases=["InvGrad"],
    ),
    Op(
        "ApproximateEqual",
        "x: T, y: T -> z: bool",
        [FLOATS, float_attr("tolerance", 1e-5)],
        doc="Whether `x` and `y` are at most `tolerance` apart.",
        compose="Abs(x - y) <= tolerance",
        gradient=CONSTANT,
    ),
    Op(
        "CheckNumerics",
        "tensor: T -> output: T",
        [FLOATS, string_attr("message")],
        doc="A copy. It is an error, which shows `message`, for an element or its gradient to be infinite or NaN.",
        rule="same_shape_rule",
        kernel="check_numerics_kernel",
        checks_values=EVERY,
        gradient={"tensor": "CheckNumerics(grad, message)"},
        aliases=["CheckNumericsV2"],
    ),
    Op(
        "InTopKV2",
        "predictions: float32, targets: T, k: T -> precision: bool",
        [TARGET_TYPE],
        doc="Whether under `k` predictions in each row exceed its target's. False where the target is out of range "
        "or a prediction is not finite.",
        compose="in_top_k_compose",
        gradient=CONSTANT,
    ),
    Op(
        "InTopK",
        "predictions: float32, targets: T -> precision: bool",
        [int_attr("k"), TARGET_TYPE],
        doc="InTopKV2, with `k` as an attribute.",
        compose="InTopKV2(predictions, targets, k)",
        gradient=CONSTANT,
    ),
    *(
        Op(
            f"RFFT{rank}D",
            "input: Treal, fft_length: int32 -> output: Tcomplex",
            [REAL_TYPE, COMPLEX_TYPE],
            doc=f"RFFT over the last {rank} axes. Only the last is cut to its non-negative frequencies.",
            compose=f"real_spectrum(input, fft_length, {rank}, Tcomplex)",
        )
        for rank in (2, 3)
    ),
    *(
        Op(
            f"IRFFT{rank}D",
            "input: Tcomplex, fft_length: int32 -> output: Treal",
            [REAL_TYPE, COMPLEX_TYPE],
            doc=f"The inverse of RFFT{rank}D.",
            compose=f"real_signal(input, fft_length, {rank}, Treal)",
        )
        for rank in (2, 3)
    ),
]
