"""Ops that order, search and count. In their order the two zeros are equal, and NaN is above every number."""

from .spec import BOOL, CONSTANT, DATA, EVERY, INDEX, NUMBER, REAL, Op, bool_attr, int_attr, string_attr, type_attr

T = type_attr("T", REAL | BOOL)
ORDER = [int_attr("axis", -1), bool_attr("descending", False), T]
WEIGHT = type_attr("T", NUMBER)

OPS = [
    Op(
        "Sort",
        "input: T -> output: T",
        ORDER,
        doc="The elements in order along `axis`. Equal ones keep their order, and NaN is above every number.",
        rule="sort_rule",
        kernel="sort_kernel",
        strided=True,
        gradient={"input": "unsort(grad, ArgSort(input, axis, descending), input.layout, axis)"},
        mask="moves",
    ),
    Op(
        "ArgSort",
        "input: T -> indices: int64",
        ORDER,
        doc="Where along `axis` each element of Sort's result comes from.",
        rule="sort_rule",
        kernel="arg_sort_kernel",
        strided=True,
        gradient=CONSTANT,
    ),
    Op(
        "PartialSort",
        "input: T, k: Tk -> values: T, indices: int64",
        [*ORDER, type_attr("Tk", INDEX, "int32")],
        doc="The first `k` results of Sort and of ArgSort.",
        rule="partial_sort_rule",
        kernel="partial_sort_kernel",
        strided=True,
        gradient={"input": "unsort(grad, indices, input.layout, axis)"},
        mask="starts",
    ),
    Op(
        "TopKV2",
        "input: T, k: Tk -> values: T, indices: index_type",
        [
            bool_attr("sorted", True),
            T,
            type_attr("Tk", INDEX | {"int16"}, "int32"),
            type_attr("index_type", INDEX | {"int16"}, "int32"),
        ],
        doc="The `k` largest elements along the last axis, and their indices. They are always in descending order, and "
        "of equal ones the earlier comes first.",
        compose="top_k_v2_compose",
    ),
    Op(
        "SearchSorted",
        "sorted: T, values: T -> indices: int64",
        [string_attr("side", "left", ["left", "right"]), T],
        doc="Where each of `values` would go in the ascending last axis of `sorted`, on that `side` of equal elements. "
        "Unless `sorted` is a vector, the two have the same leading dimensions.",
        rule="search_sorted_rule",
        kernel="search_sorted_kernel",
        gradient=CONSTANT,
    ),
    Op(
        "IsIn",
        "x: T, candidates: T -> found: bool",
        [T],
        doc="Whether each element of `x` equals some element of `candidates`. NaN equals nothing.",
        rule="same_shape_rule",
        kernel="is_in_kernel",
        converts=True,
        gradient=CONSTANT,
    ),
    Op(
        "Runs",
        "input: T -> starts: int64, lengths: int64",
        [type_attr("T", NUMBER | BOOL)],
        doc="Where each run of equal slices along the first axis starts, and how long it is. NaN differs from itself.",
        kernel="runs_kernel",
        gradient=CONSTANT,
    ),
    Op(
        "UniqueV2",
        "x: T, axis: Taxis -> y: T, idx: out_idx",
        [type_attr("T", DATA), type_attr("Taxis", INDEX, "int64"), type_attr("out_idx", INDEX, "int32")],
        doc="The distinct slices along the one axis in `axis` in the order of their first appearance, and which of "
        "them each slice is. A vector needs no axis. NaN differs from itself.",
        kernel="unique_kernel",
    ),
    Op(
        "Bincount",
        "arr: int32, size: int32, weights: T -> bins: T",
        [WEIGHT],
        doc="How often each number below `size` occurs in `arr` or, unless `weights` is empty, the sum of its weights. "
        "A negative number is an error.",
        rule="bincount_rule",
        kernel="bincount_kernel",
        checks_values=EVERY,
        gradient={"weights": "read_bins(grad, arr, weights.layout)"},
    ),
    Op(
        "DenseBincount",
        "input: Tidx, size: Tidx, weights: T -> output: T",
        [type_attr("Tidx", INDEX), WEIGHT, bool_attr("binary_output", False)],
        doc="Bincount of a vector, or of each row of a matrix. `binary_output` gives 1 for the numbers that occur.",
        rule="dense_bincount_rule",
        kernel="bincount_kernel",
        converts=True,
        checks_values=EVERY,
        gradient={"weights": "ZerosLike(weights) if binary_output else read_bins(grad, input, weights.layout)"},
    ),
]
