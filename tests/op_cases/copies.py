import numpy as np

from .case import Case, Draw

X = Draw((2, 3, 4))
BIG = Draw((1024, 1024))
PADDINGS = np.int32([[0, 1], [2, 0], [1, 3]])
BIG_PADDINGS = np.int32([[2, 2], [2, 2]])
BLOCKS, MARGINS = np.int32([2, 3]), np.int32([[1, 0], [0, 2]])


def space_to_batch(x, blocks, paddings):
    x = np.pad(x, [[0, 0], *paddings, [0, 0]])
    return np.concatenate([x[:, i :: blocks[0], j :: blocks[1]] for i, j in np.ndindex(*blocks)])


def batch_to_space(x, blocks, crops):
    parts = np.split(x, np.prod(blocks))
    whole = np.zeros((len(parts[0]), *(x.shape[1:3] * blocks), x.shape[3]), x.dtype)
    for part, (i, j) in zip(parts, np.ndindex(*blocks), strict=True):
        whole[:, i :: blocks[0], j :: blocks[1]] = part
    return whole[:, crops[0, 0] : whole.shape[1] - crops[0, 1], crops[1, 0] : whole.shape[2] - crops[1, 1]]


def depth_to_space(x):
    return batch_to_space(np.concatenate(np.split(x, 4, -1)), np.array([2, 2]), np.zeros((2, 2), int))


CASES = [
    Case("ConcatV2", [[X, Draw((2, 0, 4)), Draw((2, 5, 4))], 1], np.concatenate, large=[[BIG, BIG], 1]),
    Case("ConcatV2", [[Draw((2, 3, i + 1)) for i in range(10)], -1], np.concatenate, label="many", gradient_order=1),
    Case("ConcatV2", [[Draw((700, 3)), Draw((700, 201))], 1], np.concatenate, label="threads", gradient_order=0),
    Case("ConcatV2", [[Draw(())] * 3, 0], np.stack, label="scalars"),
    Case("Pack", [[X, X]], np.stack, large=[[BIG, BIG]]),
    Case("Pack", [[Draw((300,))] * 3], lambda xs: np.stack(xs, -1), {"axis": -1}, label="last"),
    Case("Tile", [Draw((2, 1, 3)), [2, 3, 5]], np.tile, large=[Draw((256, 256)), [4, 4]]),
    Case("Tile", [X, [1, 0, 1]], np.tile, dtypes=["float32"], label="empty", gradient_order=0),
    Case("Roll", [X, [-4, 1, 6], [1, -1, 2]], np.roll, large=[BIG, [5], [1]]),
    Case("Pad", [X, PADDINGS], np.pad, large=[BIG, BIG_PADDINGS]),
    Case("Pad", [Draw((3, 200, 130)), PADDINGS], np.pad, label="threads", gradient_order=0),
    Case(
        "PadV2",
        [X, PADDINGS, Draw(())],
        lambda x, widths, value: np.pad(x, widths, constant_values=value),
        large=[BIG, BIG_PADDINGS, Draw(())],
    ),
    *(
        Case(
            "MirrorPad",
            [X, PADDINGS],
            lambda x, widths, mode=mode: np.pad(x, widths, mode),
            {"mode": mode.upper()},
            label=mode,
            large=[BIG, BIG_PADDINGS] if mode == "reflect" else None,
        )
        for mode in ("reflect", "symmetric")
    ),
    Case("Diag", [Draw((2, 3))], lambda x: np.diag(x.ravel()).reshape(x.shape * 2), large=[Draw((1024,))]),
    Case("Band", [X, np.int64(1), np.int64(2)], lambda x, first, last: np.tril(np.triu(x, first), last)),
    Case("MatrixBandPart", [X, 1, -1], lambda x, *_: np.triu(x, -1), large=[BIG, -1, 0]),
    Case(
        "SpaceToBatchND",
        [Draw((2, 3, 4, 2)), BLOCKS, MARGINS],
        space_to_batch,
        large=[Draw((8, 63, 64, 32)), BLOCKS, MARGINS],
    ),
    Case(
        "BatchToSpaceND",
        [Draw((12, 2, 2, 2)), BLOCKS, MARGINS],
        batch_to_space,
        large=[Draw((48, 32, 22, 32)), BLOCKS, MARGINS],
    ),
    Case("DepthToSpace", [Draw((2, 2, 3, 8))], depth_to_space, {"block_size": 2}, large=[Draw((8, 64, 64, 32))]),
    Case(
        "DepthToSpace",
        [Draw((2, 8, 2, 3))],
        lambda x: depth_to_space(x.transpose(0, 2, 3, 1)).transpose(0, 3, 1, 2),
        {"block_size": 2, "data_format": "NCHW"},
        label="NCHW",
    ),
]
