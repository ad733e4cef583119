import ml_dtypes
import numpy as np

from ..case import Case, Draw
from ..elementwise_forms import with_zeros
from ..variables import stateful, typed
from .arrays import SLICE, ints, with_slice

X, ROWS = Draw((5, 3)), ints([4, 0], [2, 4])
SORTED, COORDINATES = ints(0, 0, 1, 3, 3), ints([4, 0], [1, 2], [4, 0])
FEW = ["int32", "float16", "float32", "float64"]
COMBINERS = {"Add": np.add, "Sub": np.subtract, "Mul": np.multiply, "Max": np.maximum, "Min": np.minimum}
REDUCERS = {"Sum": np.sum, "Prod": np.prod, "Max": np.max, "Min": np.min, "Mean": np.mean}


def scattered(name):
    def reference(x, at, updates):
        x, at = x.copy(), tuple(at.T) if at.shape == COORDINATES.shape else at
        if name == "Update":
            x[at] = updates
        else:
            COMBINERS.get(name, np.divide).at(x, at, updates)
        return x

    return reference


def reduced(name, empty):
    def reference(data, ids, count=SORTED[-1] + 1):
        return np.stack([REDUCERS[name](data[ids == i], 0) if i in ids else np.full(3, empty) for i in range(count)])

    return reference


def unsorted(name, dtype):
    limits = np.iinfo(dtype) if "int" in dtype else ml_dtypes.finfo(dtype)
    empty = {"Max": limits.min, "Min": limits.max, "Prod": 1}[name]
    empty = np.array(empty, dtype if "int" in dtype else float)
    inputs = [Draw((2, 3, 3), then=with_zeros if name == "Prod" else None), ints([3, 0, -1], [3, 0, 3]), np.int32(4)]
    return Case(
        f"UnsortedSegment{name}", inputs, reduced(name, empty), {}, [dtype], dtype, gradient_order=name == "Prod"
    )


CASES = [
    Case("CombineRows", [X, np.array([4, 0, 4]), Draw((3, 3))], scattered("Mul"), {"combiner": "Mul"}),
    *(unsorted(name, dtype) for name in ("Max", "Min", "Prod") for dtype in [*FEW, "bfloat16", "int8", "uint64"]),
    *(
        Case(f"Segment{name}", [X, SORTED], reduced(name, int(name == "Prod")), dtypes=FEW[name == "Mean" :])
        for name in REDUCERS
    ),
    *(
        Case(f"Segment{name}V2", [X, ints(0, 0, 1, 2, 2), np.int32(3)], reduced(name, None), dtypes=FEW)
        for name in ("Sum", "Prod", "Max", "Min")
    ),
    *(Case(f"TensorScatter{name}", [X, COORDINATES, Draw((3,))], scattered(name)) for name in ("Sub", "Max", "Min")),
    *(
        stateful(f"ResourceScatter{name}", [X, ROWS, Draw((2, 2, 3))], scattered(name), dtypes=FEW, slack=2)
        for name in ("Update", *COMBINERS)
    ),
    stateful("ResourceScatterDiv", [X, ROWS, Draw((), 1, 2)], scattered("Div"), dtypes=FEW[1:]),
    *(
        stateful(f"ResourceScatterNd{name}", [X, COORDINATES, Draw((3,))], scattered(name), dtypes=FEW)
        for name in ("Update", "Add", "Sub", "Max", "Min")
    ),
    stateful("ResourceStridedSliceAssign", [Draw((3, 5)), *ints(*SLICE), Draw((2, 2))], with_slice, dtypes=FEW),
    stateful("ResourceGatherNd", [X, COORDINATES], lambda x, at: (x[tuple(at.T)], x), typed, FEW),
    stateful("VariableShape", [X], lambda x: (np.array(x.shape), x), dtypes=FEW),
    *(
        Case(
            op,
            [np.float32([edge, edge, 1]), np.int32([[1], [2]]), np.float32([2, edge])],
            lambda x, *_: np.array([x[0], 2, 1]),
            label="infinite",
        )
        for op, edge in (("TensorScatterMin", np.inf), ("TensorScatterMax", -np.inf))
    ),
    Case("DisableCopyOnRead", [np.float32([1, 2])], lambda x: x),
]
