from dataclasses import replace

import numpy as np

from .. import channels
from ..case import Case, Draw
from ..elementwise_forms import binary, off_zero, with_zeros

X, SCORES = Draw((3, 5)), Draw((6, 5), dtype="float32")
TARGETS, WINDOW = np.array([0, 4, 2, 1, 7, 3], np.int32), np.array([1, 2, 2, 1], np.int32)


def later_batch_norms(case):
    """The rows of the first version, for the second and the third."""
    if case.op == "FusedBatchNorm":
        case = replace(case, dtypes=["float32", "float64"])
        yield replace(case, op="FusedBatchNormV2", large=None)
        yield replace(case, op="FusedBatchNormV3", reference=lambda *xs: (*case.reference(*xs), None), large=None)
        inputs = [case.inputs[0], *(replace(x, dtype="float32") for x in case.inputs[1:])]
        yield replace(
            case,
            op="FusedBatchNormV2",
            inputs=inputs,
            dtypes=["float16"],
            label=f"{case.label}-mixed",
            large=None,
            gradient_order=0,
        )
    elif case.op == "FusedBatchNormGrad":
        case = replace(case, dtypes=["float32"], gradient_order=1, large=None)
        yield replace(case, op="FusedBatchNormGradV2")
        inputs = [*case.inputs, np.zeros((), np.float32)]
        yield replace(case, op="FusedBatchNormGradV3", inputs=inputs, reference=lambda *xs: case.reference(*xs[:5]))


def pooled(x, *_):
    return x.reshape(2, 2, 2, 3, 2, 3).max((2, 4))


def unpooled(x, _y, grad, *_):
    def spread(y):
        return y.repeat(2, 1).repeat(2, 2)

    return np.where(x == spread(pooled(x)), spread(grad), 0)


def in_top(scores, targets, k=2):
    return np.array([at < 5 and (row > row[at]).sum() < k for row, at in zip(scores, targets, strict=True)])


def real_transforms(rank):
    lengths, axes, single = np.array([3, 4, 6][-rank:], np.int32), range(-rank, 0), ("float32", "complex64")
    yield Case(
        f"RFFT{rank}D",
        [Draw((3, 5, 6)), lengths],
        lambda x, lengths: np.fft.rfftn(x, lengths, axes),
        lambda dtype: {"Tcomplex": "complex64" if dtype in single else "complex128"},
    )
    yield Case(
        f"IRFFT{rank}D",
        [Draw((3, 5, 4)), lengths],
        lambda x, lengths: np.fft.irfftn(x, lengths, axes),
        lambda dtype: {"Treal": "float32" if dtype in single else "float64"},
    )


POOLED, POOLING = Draw((2, 4, 6, 3)), ({"padding": "VALID"}, ["float32", "float64"])
CASES = [
    *(later for case in channels.CASES for later in later_batch_norms(case)),
    Case("MaxPoolV2", [POOLED, WINDOW, WINDOW], pooled, *POOLING),
    Case("MaxPoolGradV2", [POOLED, Draw((2, 2, 3, 3)), Draw((2, 2, 3, 3)), WINDOW, WINDOW], unpooled, *POOLING),
    Case(
        "BatchMatMulV3",
        [Draw((2, 3, 4)), Draw((5, 4))],
        lambda x, y: x @ y.conj().T,
        lambda dtype: {"Tout": dtype, "adj_y": True},
        ["float32", "float64", "complex128"],
    ),
    Case(
        "BatchMatMulV3",
        [Draw((3, 4), -99, 99), Draw((4, 2), -99, 99)],
        lambda x, y: x.astype(int) @ y,
        {"Tout": "int32"},
        ["int8"],
        "widening",
    ),
    Case("BiasAddV1", [X, Draw((5,))], np.add),
    Case("AccumulateNV2", [[X, X]], sum, {"shape": [3, 5]}),
    Case("L2Loss", [X], lambda x: (x * x).sum() / 2),
    binary("TruncateDiv", lambda x, y: np.trunc(x / y), (-9, 9, np.round), (-3, 3, lambda y: off_zero(y.round()))),
    binary("Xdivy", np.divide, (-4, 4, with_zeros), (-4, 4, off_zero)),
    binary("Xlog1py", lambda x, y: x * np.log1p(y), y=(0.1, 4)),
    Case("ReciprocalGrad", [X, X], lambda y, dy: -dy * y.conj() ** 2, slack=2),
    Case("ApproximateEqual", [Draw((3, 5), then=np.round)] * 2, lambda x, y: abs(x - y) <= 1, {"tolerance": 1.0}),
    Case("CheckNumerics", [X], lambda x: x, {"message": "here"}),
    Case("InTopKV2", [SCORES, TARGETS, np.int32(2)], in_top),
    Case("InTopK", [SCORES, TARGETS], in_top, {"k": 2}),
    *real_transforms(2),
    *real_transforms(3),
]
