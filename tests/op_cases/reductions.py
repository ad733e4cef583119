import numpy as np

from .case import Case, Draw

LARGE = [Draw((1024, 1024))]
# Shapes and axes that reach each of the reducer's paths: short and long rows, narrow and wide columns, and threads.
LAYOUTS = {
    "short": ((3, 5), [1]),
    "rows": ((5, 131), [-1]),
    "columns": ((7, 37), [0]),
    "narrow": ((700, 3), [0]),
    "outer": ((4, 5, 6), [0, 2]),
    "none": ((2, 3), []),
}
THREADED = {"long": ((70001,), [0]), "tall": ((300, 1100), [0]), "many": ((1100, 300), [1]), "thin": ((30011, 5), [0])}
REFERENCES = {
    "Sum": np.sum,
    "Mean": np.mean,
    "Prod": np.prod,
    "Max": np.max,
    "Min": np.min,
    "All": np.all,
    "Any": np.any,
}
SEARCHES = {"ArgMax": np.argmax, "ArgMin": np.argmin}


def reduce(name, x, axes, keepdims=False):
    result = REFERENCES[name](x, None if axes is None else tuple(axes), keepdims=keepdims)
    return np.trunc(result).astype(x.dtype) if name == "Mean" and x.dtype.kind in "iu" else result


def scale(x):
    largest = abs(x).max(1)
    power = np.ldexp(np.ones_like(largest), np.frexp(largest)[1] - 1)
    return np.where((largest > 2**20) | (largest < 2**-20) & (largest > 0), power, 1)


def drawn(name, shape):
    if name == "Prod":
        return Draw(shape, then=lambda x: np.exp(x / 20) if x.dtype.kind in "fc" else x | 1)
    return Draw(shape, -100, 100) if name in ("Max", "Min") else Draw(shape)


def by_input(name, label, shape, axes, keep_dims=False, **options):
    return Case(
        name,
        [drawn(name, shape), np.array(axes, np.int32)],
        lambda x, axes: reduce(name, x, axes, keep_dims),
        {"keep_dims": keep_dims},
        label=label,
        slack=20,
        **options,
    )


def twin(name, label, axes, **options):
    attrs = {"all_axes": True} if axes is None else {"axes": axes, "keep_dims": True}
    out_type = name in ("Sum", "Prod")
    return Case(
        f"Reduce{name}",
        [drawn(name, (3, 4, 9))],
        lambda x: reduce(name, x, axes, axes is not None),
        lambda dtype: attrs | ({"out_type": "int64" if dtype == "bool" else dtype} if out_type else {}),
        label=label,
        slack=20,
        **options,
    )


def search(name, label, shape, axis, **options):
    inputs = [Draw(shape, -100, 100), np.int32(axis)]
    return Case(name, inputs, SEARCHES[name], label=label, **options)


def reduction_cases(name):
    yield by_input(name, "kept", (4, 5, 6), [1], keep_dims=True, large=[*LARGE, np.array([0], np.int32)])
    yield from (by_input(name, label, *layout) for label, layout in LAYOUTS.items())
    if name in ("Sum", "Max"):
        yield from (by_input(name, label, *layout, gradient_order=0) for label, layout in THREADED.items())
    yield twin(name, "all", None, large=LARGE)
    yield twin(name, "axes", [0, -1])


def search_cases(name):
    yield search(name, "int32", (4, 5, 6), 1, attrs={"output_type": "int32"}, large=[*LARGE, np.int32(1)])
    for label, (shape, axes) in (LAYOUTS | THREADED).items():
        if len(axes) == 1:
            yield search(name, label, shape, axes[0])
    yield Case(f"Reduce{name}", [Draw((5, 37))], SEARCHES[name], {"all_axes": True}, label="all", large=LARGE)
    yield Case(f"Reduce{name}", [Draw((5, 37))], lambda x: SEARCHES[name](x, 0), {"axes": [0]}, label="axis")


CASES = [
    *(case for name in REFERENCES for case in reduction_cases(name)),
    *(case for name in SEARCHES for case in search_cases(name)),
    Case("ReduceMedian", [Draw((4, 3, 5))], lambda x: np.median(x, (0, 2)), {"axes": [0, 2]}, label="even"),
    Case("ReduceMedian", [Draw((5, 7))], np.median, {"all_axes": True}, label="odd", large=LARGE),
    Case("ReduceNanSum", [Draw((5, 37))], lambda x: np.nansum(x, 1), {"axes": [1]}, large=LARGE),
    Case("ReduceNanMean", [Draw((5, 37))], lambda x: np.nanmean(x, 1), {"axes": [1]}, large=LARGE),
    Case("ReduceNanMax", [Draw((5, 37))], lambda x: np.nanmax(x, 1), {"axes": [1]}, large=LARGE),
    Case("ReduceNanMin", [Draw((5, 37))], lambda x: np.nanmin(x, 0), {"axes": [0]}, large=LARGE),
    Case("ReduceScaledSum", [Draw((5, 37))], lambda x: x.sum(1) * 0.3, {"axes": [1], "scale": 0.3}, large=LARGE),
    Case("ReduceMeanSquare", [Draw((5, 37))], lambda x: (x * x).mean(1), {"axes": [1]}, large=LARGE),
    Case("ReduceMeanSquare", [Draw((5, 7))], lambda x: (x * x).mean(0), {"axes": [0]}, label="columns"),
    Case(
        "ReduceScale",
        [Draw((5, 7), then=lambda x: x * np.array([[0], [1e-30], [1], [1e3], [1e30]]))],
        scale,
        {"axes": [1]},
        gradient_order=0,
        large=LARGE,
    ),
    Case("ReduceVariance", [Draw((5, 37))], lambda x: x.var(1), {"axes": [1]}, large=LARGE),
    Case(
        "ReduceVariance",
        [Draw((5, 37))],
        lambda x: x.std(ddof=1, keepdims=True),
        {"all_axes": True, "keep_dims": True, "correction": 1, "root": True},
        label="root",
    ),
    Case(
        "ReduceLogSumExp", [Draw((5, 37), -200, 200)], lambda x: np.logaddexp.reduce(x, 1), {"axes": [1]}, large=LARGE
    ),
    Case("ReduceLogSumExp", [Draw((5, 7))], lambda x: np.log(np.exp(x).sum()), {"all_axes": True}, label="all"),
]
