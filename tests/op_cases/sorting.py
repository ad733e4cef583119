import itertools

import numpy as np

from .case import Case, Draw

LARGE = Draw((1024, 1024), -1000, 1000)
LAYOUTS = {"short": ((4, 7), -1), "network": ((3, 50), 1), "long": ((2, 700), 1), "columns": ((20, 3, 2), 0)}


def order(x, axis=-1, descending=False):
    if not descending:
        return np.argsort(x, axis, stable=True)
    return x.shape[axis] - 1 - np.flip(np.argsort(np.flip(x, axis), axis, stable=True), axis)


def first(x, k, axis=-1, descending=True):
    indices = np.take(order(x, axis, descending), range(k), axis)
    return np.take_along_axis(x, indices, axis), indices


def sorts(label, shape, axis, descending):
    inputs, attrs = [Draw(shape, -1000, 1000)], {"axis": axis, "descending": descending}
    options = {"label": label + "-descending" * descending, "large": [LARGE] if label == "long" else None}
    yield Case("Sort", inputs, lambda x: first(x, shape[axis], axis, descending)[0], attrs, **options)
    yield Case("ArgSort", inputs, lambda x: order(x, axis, descending), attrs, **options)
    options["large"] = options["large"] and [LARGE, np.int32(10)]
    yield Case("PartialSort", [*inputs, np.int32(5)], lambda x, k: first(x, k, axis, descending), attrs, **options)


def unique(x, axis):
    along = int(axis[0]) if len(axis) else 0
    numbers = {}
    ids = [numbers.setdefault(tuple(part.flat), len(numbers)) for part in np.moveaxis(x, along, 0)[..., None]]
    return np.take(x, [ids.index(number) for number in range(len(numbers))], along), np.array(ids)


def runs(x):
    lengths = [len(list(run)) for _, run in itertools.groupby(x.tolist())]
    return np.cumsum(lengths) - lengths, np.array(lengths)


def bins(numbers, size, weights):
    totals = np.zeros(max(numbers.max() + 1, size), weights.dtype)
    np.add.at(totals, numbers, weights if weights.size else 1)
    return totals[:size]


def ascending(shape):
    return Draw(shape, -20, 20, then=np.sort)


def numbers(shape, dtype="int32"):
    return Draw(shape, 0, 9, dtype=dtype)


CASES = [
    *(case for label, layout in LAYOUTS.items() for down in (False, True) for case in sorts(label, *layout, down)),
    Case("TopKV2", [Draw((3, 300), -100, 100), np.int32(7)], first, large=[LARGE, np.int32(10)]),
    Case("TopKV2", [Draw((9,)), np.int32(9)], first, {"index_type": "int64"}, label="all"),
    Case(
        "SearchSorted",
        [ascending((50,)), Draw((3, 25), -22, 22)],
        np.searchsorted,
        large=[Draw((4096,), -1000, 1000, then=np.sort), LARGE],
    ),
    Case(
        "SearchSorted",
        [ascending((3, 9)), Draw((3, 40), -22, 22)],
        lambda rows, values: np.array([np.searchsorted(*pair, "right") for pair in zip(rows, values, strict=True)]),
        {"side": "right"},
        label="rows",
    ),
    Case(
        "IsIn",
        [Draw((3, 300), -100, 100, then=np.round), Draw((2, 20), -100, 100, then=np.round)],
        np.isin,
        large=[Draw((1000000,), -9999, 9999, then=np.round), Draw((5000,), -9999, 9999, then=np.round)],
    ),
    Case("Runs", [Draw((60,), 0, 1, then=np.round)], runs, large=[Draw((1000000,), 0, 1, then=np.round)]),
    Case("Runs", [Draw((30, 2), 0, 1, then=np.round)], runs, label="slices"),
    Case(
        "UniqueV2",
        [Draw((60,), -5, 5, then=np.round), np.array([], np.int64)],
        unique,
        large=[Draw((100000,), -100, 100, then=np.round), np.array([], np.int64)],
        gradient_order=0,
    ),
    Case(
        "UniqueV2",
        [Draw((2, 30), 0, 2, then=np.round), np.array([1])],
        unique,
        {"out_idx": "int64"},
        label="axis",
        gradient_order=0,
    ),
    Case(
        "Bincount",
        [numbers((5, 8)), np.int32(7), Draw((5, 8))],
        bins,
        large=[numbers((1000000,)), np.int32(10), Draw((1000000,))],
    ),
    Case("Bincount", [numbers((40,)), np.int32(12), Draw((0,))], bins, label="unweighted"),
    Case(
        "DenseBincount",
        [numbers((3, 20), "int64"), np.int64(8), Draw((3, 20))],
        lambda rows, size, weights: np.array([bins(row, size, w) for row, w in zip(rows, weights, strict=True)]),
        large=[numbers((1000, 1000), "int64"), np.int64(10), Draw((1000, 1000))],
    ),
    Case(
        "DenseBincount",
        [numbers((8,)), np.int32(10), Draw((0,))],
        lambda row, size, weights: np.isin(np.arange(size), row).astype(weights.dtype),
        {"binary_output": True},
        label="binary",
    ),
]
