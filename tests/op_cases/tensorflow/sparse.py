import numpy as np

from ..case import Case, Draw
from .strings import giving, strings

# [[[a, b], []], [], [[c]]]
LETTERS = strings([b"a", b"b", b"c"])
SPLITS = [np.int64([0, 2, 2, 3]), np.int64([0, 2, 2, 3])]
PAD = strings(b"-")
ENTRIES = np.int64([[2, 1], [0, 3], [2, 0]])
PICKED, SEGMENTS = np.int32([3, 0, 0, 2]), np.int32([0, 0, 0, 2])


def letters(*rows):
    return strings([[[bytes([byte]) for byte in word] for word in row.split()] for row in rows])


def segments(name, power):
    def reference(data, indices, ids, count=3):
        groups = [data[indices[ids == i]] for i in range(count)]
        return np.array([rows.sum(0) / max(len(rows), 1) ** power if power else rows.sum(0) for rows in groups])

    inputs = [Draw((4, 3)), PICKED, SEGMENTS]
    return [Case(name, inputs, reference), Case(f"{name}WithNumSegments", [*inputs, np.int32(5)], reference)]


def product(adjoint):
    def reference(indices, values, shape, b):
        a = np.zeros(shape, values.dtype)
        a[tuple(indices.T)] = values
        return a.conj().T @ b.conj().T if adjoint else a @ b

    inputs = [ENTRIES, Draw((3,)), np.int64([3, 4]), Draw((2, 3) if adjoint else (4, 2))]
    attrs = {"adjoint_a": adjoint, "adjoint_b": adjoint}
    return Case("SparseTensorDenseMatMul", inputs, reference, attrs, label="adjoint" * adjoint)


CASES = [
    giving(
        "RaggedTensorToTensor",
        [np.int64(-1), LETTERS, PAD, SPLITS],
        letters(b"ab --", b"-- --", b"c- --"),
        row_partition_types=["ROW_SPLITS"] * 2,
    ),
    giving(
        "RaggedTensorToTensor",
        [np.int32([4, 1, -1]), np.int8([[1, 2], [3, 4], [5, 6]]), np.int8([8, 9]), [np.int32(3), np.int32([0, 0, 2])]],
        [[[1, 2]], [[8, 9]], [[5, 6]], [[8, 9]]],
        label="row-ids",
        row_partition_types=["FIRST_DIM_SIZE", "VALUE_ROWIDS"],
    ),
    giving("RaggedTensorToSparse", [SPLITS, LETTERS], [[0, 0, 0], [0, 0, 1], [2, 0, 0]], LETTERS, [3, 2, 2]),
    giving(
        "RaggedGather",
        [SPLITS, np.int32([4, 5, 6]), np.int32([[2, 0], [1, 2]])],
        *([0, 2, 4], [0, 1, 3, 3, 4], [0, 1, 3, 3, 4], [6, 4, 5, 6]),
        OUTPUT_RAGGED_RANK=3,
    ),
    giving("RaggedRange", [np.int32([0, 5, 9]), np.int32(4), np.int32([3, 1, -2])], [0, 2, 2, 5], [0, 3, 9, 7, 5]),
    giving("RaggedRange", [np.float32(1), np.float32(2), np.float32(0.375)], [0, 3], [1, 1.375, 1.75], label="floats"),
    giving(
        "SparseFillEmptyRows",
        [ENTRIES, np.int32([4, 5, 6]), np.int64([4, 4]), np.int32(9)],
        *([[0, 3], [1, 0], [2, 1], [2, 0], [3, 0]], [5, 9, 4, 6, 9], [False, True, False, True], [2, 0, 3]),
    ),
    giving("SparseReshape", [ENTRIES, np.int64([3, 4]), np.int64([2, -1])], [[1, 3], [0, 3], [1, 2]], [2, 6]),
    *segments("SparseSegmentSum", 0),
    *segments("SparseSegmentMean", 1),
    *segments("SparseSegmentSqrtN", 0.5),
    product(adjoint=False),
    product(adjoint=True),
    Case(
        "RaggedBincount",
        [SPLITS[0], np.int32([1, 1, 7]), np.int32(2), Draw((3,))],
        lambda _splits, _values, _size, w: np.array([[0, w[0] + w[1]], [0, 0], [0, 0]], w.dtype),
        gradient_order=0,
    ),
    Case(
        "SparseBincount",
        [ENTRIES[:, :1], np.int32([1, 0, 1]), np.int64([3]), np.int32(2), Draw((3,))],
        lambda _indices, _values, _shape, _size, w: np.array([w[1], w[0] + w[2]]),
        label="vector",
        gradient_order=0,
    ),
    giving(
        "SparseBincount",
        [ENTRIES, np.int64([1, 0, 1]), np.int64([3, 4]), np.int64(2), np.int32([])],
        [[1, 0], [0, 0], [0, 1]],
        binary_output=True,
    ),
]
