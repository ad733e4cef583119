import numpy as np

from .case import NUMERIC, Case, Draw, numpy_dtype

REAL = [name for name in NUMERIC if name != "bool" and "complex" not in name]
FLOAT = [name for name in NUMERIC if "float" in name]
LARGE = np.int64([1024, 1024])


def typed(dtype):
    return {"dtype": dtype}


def fixed(value):
    return Draw((), value, value, then=np.real)


def one_hot(indices, depth, on, off):
    return np.where(indices[..., None] == np.arange(depth), on, off)


def filled(name, dtype, reference, *inputs, large):
    """The reference needs the dtype, which no input has."""
    return Case(name, inputs, lambda *args: reference(*args).astype(numpy_dtype(dtype)), typed, [dtype], large=large)


CASES = [
    *(
        case
        for dtype in NUMERIC
        for large in [dtype == "float32"]
        for case in [
            filled("Zeros", dtype, np.zeros, np.int64([3, 37]), large=[LARGE] if large else None),
            filled("Ones", dtype, np.ones, np.int64([3, 37]), large=[LARGE] if large else None),
            filled(
                "Eye",
                dtype,
                lambda shape, k: np.eye(*shape, k),
                np.int64([4, 3]),
                np.int64(-2),
                large=[LARGE, np.int64(0)] if large else None,
            ),
        ]
    ),
    Case(
        "Uninitialized",
        [np.int64([3, 5])],
        np.empty,
        typed,
        ["float32"],
        canonical=lambda x: [np.array(x.shape)],
        has_values=False,
    ),
    Case("Fill", [[3, 37], Draw(())], np.full, large=[[1024, 1024], Draw(())]),
    Case("Fill", [[300, 301], Draw(())], np.full, dtypes=["float32"], label="threads", gradient_order=0),
    Case("ZerosLike", [Draw((3, 37))], np.zeros_like, large=[Draw((1024, 1024))]),
    Case("OnesLike", [Draw((3, 37))], np.ones_like, large=[Draw((1024, 1024))]),
    Case(
        "Range",
        [fixed(3), fixed(120), fixed(2)],
        np.arange,
        dtypes=[name for name in REAL if name != "uint64"],
        large=[fixed(0), fixed(2**20), fixed(1)],
    ),
    Case("Range", [fixed(2), fixed(-1.1), fixed(-0.25)], np.arange, dtypes=FLOAT, label="down"),
    Case("Range", [np.int64(2**62 + 1), np.int64(2**62 + 9), np.int64(3)], np.arange, label="past-float64"),
    Case(
        "Range",
        [np.int64(-(2**63)), np.int64(2**63 - 1), np.int64(2**62)],
        lambda *a: np.array(range(*a)),
        label="widest",
    ),
    Case("Progression", [np.int64(100), np.int64(-2), np.int64(41)], lambda *_: np.arange(100, 19, -2), typed, REAL),
    Case(
        "Progression",
        [np.float64(-3), np.float64(0.1), np.int64(70_001)],
        lambda start, step, count: start + step * np.arange(count),
        typed,
        FLOAT,
        "threads",
    ),
    Case("LinSpace", [Draw(()), Draw(()), 37], np.linspace, large=[Draw(()), Draw(()), 2**20]),
    Case("LinSpace", [Draw(()), Draw(()), 1], np.linspace, label="one"),
    Case(
        "OneHot",
        [Draw((3, 5), -1, 4, dtype="int32"), np.int32(4), Draw(()), Draw(())],
        one_hot,
        large=[Draw((1024,), 0, 1023, dtype="int32"), np.int32(1024), Draw(()), Draw(())],
    ),
    Case(
        "OneHot",
        [Draw((3, 5), 0, 3, dtype="uint8"), np.int32(4), Draw(()), Draw(())],
        lambda *inputs: one_hot(*inputs).swapaxes(1, 2),
        {"axis": 1},
        ["float32"],
        "axis",
    ),
]
