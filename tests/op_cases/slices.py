import numpy as np

from .case import Case, Draw

X = Draw((3, 4, 5))
SPEC = np.int64([-1, 0, 0, 0, 1, 0, 0, 2, 0, 9, -9, -2])
KEY = np.s_[-1, None, ..., 9:-9:-2]
MASKS = {"begin_mask": 8, "end_mask": 8, "shrink_axis_mask": 1, "new_axis_mask": 2, "ellipsis_mask": 4}


def replaced(x, key, value):
    x = x.copy()
    x[key] = value
    return x


def added(x, keys, values):
    x = x.copy()
    for key, value in zip(keys, values, strict=True):
        x[key] += value
    return x


CASES = [
    Case("BasicIndex", [X, SPEC], lambda x, _: x[KEY], large=[Draw((1024, 1024)), np.int64([0, 1024, 1, 0, 1024, 2])]),
    Case("BasicIndex", [Draw((5,)), np.int64([3, 0, 0])], lambda x, _: x[3], label="element"),
    Case(
        "BasicIndexUpdate",
        [X, SPEC, Draw((4, 1))],
        lambda x, _, value: replaced(x, KEY, value),
        large=[Draw((1024, 1024)), np.int64([100, 900, 1]), Draw((1024,))],
    ),
    Case("Overwrite", [X, Draw((4, 1))], lambda x, value: replaced(x, ..., value)),
    Case(
        "BasicIndexAdd",
        [X, [SPEC, np.int64([2, 0, 0]), np.int64([0, 0, 0] * 3)], [Draw((4, 1)), Draw((4, 5)), Draw(())]],
        lambda x, _, values: added(x, [KEY, 2, (0, 0, 0)], values),
    ),
    *(
        Case(
            "Diagonal", [X, np.int64(k)], lambda x, k: np.diagonal(x, k, 1, 2), label=str(k), gradient_order=2 * (k < 9)
        )
        for k in (-1, 2, 9)
    ),
    Case(
        "DiagonalUpdate", [X, np.int64(2), Draw((3,))], lambda x, _, v: replaced(x, np.s_[:, [0, 1, 2], [2, 3, 4]], v)
    ),
    Case("MatrixDiagPart", [X], lambda x: np.diagonal(x, 0, 1, 2)),
    Case("MatrixDiag", [Draw((2, 3))], lambda x: np.stack([np.diag(row) for row in x]), large=[Draw((16, 256))]),
    Case(
        "Slice",
        [X, [1, 0, 2], [2, -1, 2]],
        lambda x, *_: x[1:, :, 2:4],
        large=[Draw((1024, 1024)), [100, 100], [800, 800]],
    ),
    Case(
        "StridedSlice",
        [X, [0, 3, -4], [3, 0, 9], [2, -1, 1]],
        lambda x, *_: x[0:3:2, 3:0:-1, -4:9],
        large=[Draw((1024, 1024)), [0, 0], [1024, 1024], [1, 2]],
    ),
    Case("StridedSlice", [X, [-1, 0, 0, 1], [0, 0, 0, 2], [1, 1, 1, -2]], lambda x, *_: x[KEY], MASKS, label="masks"),
    Case("ReverseV2", [Draw((3, 2, 37)), [0, -1]], lambda x, axes: np.flip(x, axes), large=[Draw((1024, 1024)), [1]]),
    Case(
        "Split",
        [np.int32(1), X],
        lambda axis, x: np.split(x, 2, axis),
        {"num_split": 2},
        large=[np.int32(1), Draw((1024, 1024))],
    ),
    Case(
        "SplitV",
        [X, [1, -1, 0], np.int32(-1)],
        lambda x, *_: np.split(x, [1, 5], -1),
        {"num_split": 3},
        large=[Draw((1024, 1024)), [256, -1, 512], np.int32(-1)],
    ),
    Case("Unpack", [X], lambda x: list(x.swapaxes(0, 1)), {"num": 4, "axis": 1}, large=[Draw((256, 4, 1024))]),
]
