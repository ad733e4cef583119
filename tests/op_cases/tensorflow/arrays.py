import numpy as np

from ..case import Case, Draw

X, IMAGES = Draw((3, 5)), Draw((2, 4, 6, 3))
REPEATING = Draw((20,), 0, 5, np.round)
SLICE = [[1, 4], [3, 0], [1, -2]]


def ints(*values):
    return np.array(values, np.int32)


def to_depth(x):
    return np.concatenate([x[:, i::2, j::2] for i in range(2) for j in range(2)], -1)


def to_batch(x, paddings):
    x = np.pad(x, [(0, 0), *paddings, (0, 0)])
    return np.concatenate([x[:, i::2, j::2] for i in range(2) for j in range(2)])


def from_batch(x, crops):
    out = np.empty((len(x) // 4, 2 * x.shape[1], 2 * x.shape[2], x.shape[3]), x.dtype)
    out[:, ::2, ::2], out[:, ::2, 1::2], out[:, 1::2, ::2], out[:, 1::2, 1::2] = np.split(x, 4)
    return out[:, crops[0, 0] : out.shape[1] - crops[0, 1], crops[1, 0] : out.shape[2] - crops[1, 1]]


def reverse_sequence(x, lengths):
    return np.stack([np.concatenate([x[:n, i][::-1], x[n:, i]]) for i, n in enumerate(lengths)], 1)


def with_slice(x, begin, end, strides, value):
    x = x.copy()
    x[tuple(map(slice, begin, end, strides))] = value
    return x


def unique(x, axis=None):
    x = x if axis is None else x.T
    _, firsts, ids, counts = np.unique(x, return_index=True, return_inverse=True, return_counts=True, axis=0)
    order = np.argsort(firsts)
    return x[firsts[order]].T, np.argsort(order)[ids], counts[order]


def stitch(indices, data):
    rows = {
        i: row for at, x in zip(indices, data, strict=True) for i, row in zip(at.flat, x.reshape(-1, 2), strict=True)
    }
    return np.stack([rows[i] for i in range(len(rows))])


def bound(op, side):
    def reference(rows, values):
        return np.stack([np.searchsorted(*pair, side) for pair in zip(rows, values, strict=True)])

    return Case(op, [Draw((2, 6), 0, 5, lambda x: np.sort(x.round())), Draw((2, 4), 0, 5, np.round)], reference)


CASES = [
    Case("Gather", [X, ints([2, 0], [2, 1])], lambda x, at: x[at]),
    Case("Concat", [np.int32(1), [X, Draw((3, 2))]], lambda axis, xs: np.concatenate(xs, axis)),
    Case(
        "ConcatOffset",
        [np.int32(1), [ints(2, 3), ints(2, 5), ints(2, 1)]],
        lambda *_: tuple(ints([0, 0], [0, 3], [0, 8])),
    ),
    Case("ShapeN", [[X, IMAGES]], lambda xs: tuple(np.array(x.shape) for x in xs)),
    Case("EnsureShape", [X], lambda x: x, {"shape": [-1, 5]}),
    Case("PreventGradient", [X], lambda x: x, gradient_order=0),
    Case("GuaranteeConst", [X], lambda x: x),
    Case("DeepCopy", [X], lambda x: x),
    Case("Empty", [ints(2, 3)], np.zeros, lambda dtype: {"dtype": dtype, "init": True}),
    Case("ConjugateTranspose", [X, ints(1, 0)], lambda x, _: x.T.conj() if x.dtype.kind == "c" else x.T),
    Case("SpaceToDepth", [IMAGES], to_depth, {"block_size": 2}),
    Case(
        "SpaceToDepth",
        [Draw((2, 3, 4, 6))],
        lambda x: np.moveaxis(to_depth(np.moveaxis(x, 1, -1)), -1, 1),
        {"block_size": 2, "data_format": "NCHW"},
        ["float64"],
        "planar",
    ),
    Case("SpaceToBatch", [IMAGES, ints([1, 1], [0, 2])], to_batch, {"block_size": 2}),
    Case("BatchToSpace", [Draw((4, 2, 3, 2)), ints([1, 0], [0, 2])], from_batch, {"block_size": 2}),
    Case("ReverseSequence", [Draw((4, 3, 2)), np.array([4, 0, 3])], reverse_sequence, {"seq_dim": 0, "batch_dim": 1}),
    Case("TensorStridedSliceUpdate", [X, *ints(*SLICE), Draw((2, 2))], with_slice),
    Case(
        "StridedSliceGrad",
        [ints(3, 5), *ints(*SLICE), Draw((2, 2))],
        lambda shape, *rest: with_slice(np.zeros(shape, rest[-1].dtype), *rest),
    ),
    Case("Unique", [REPEATING], lambda x: unique(x)[:2], gradient_order=0),
    Case("UniqueWithCounts", [REPEATING], unique, {"out_idx": "int64"}, gradient_order=0),
    Case("UniqueWithCountsV2", [Draw((2, 9), 0, 1, np.round), np.array([1])], unique, gradient_order=0),
    Case(
        "DynamicPartition",
        [Draw((2, 3, 2)), ints([3, 0, 3], [1, 0, 3])],
        lambda x, parts: tuple(x[parts == i] for i in range(4)),
        {"num_partitions": 4},
    ),
    Case(
        "DynamicStitch",
        [[np.int32(3), ints([4, 0], [1, 3]), ints(2)], [Draw((2,)), Draw((2, 2, 2)), Draw((1, 2))]],
        stitch,
    ),
    Case("InvertPermutation", [ints(3, 0, 2, 4, 1)], np.argsort),
    Case(
        "TopK",
        [Draw((3, 5), 0, 100)],
        lambda x: (np.sort(x)[:, :-3:-1], np.argsort(-x.astype(float), kind="stable")[:, :2]),
        {"k": 2},
    ),
    bound("LowerBound", "left"),
    bound("UpperBound", "right"),
    Case(
        "SparseReorder",
        [np.int64([[2, 0], [0, 3], [2, 1], [0, 1]]), Draw((4,)), np.int64([3, 4])],
        lambda at, values, _: (at[[3, 1, 0, 2]], values[[3, 1, 0, 2]]),
    ),
]
