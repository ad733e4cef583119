"""Ops that view, or replace, a regularly spaced part of a tensor."""

from .spec import DATA, INDEX, NUMBER, CGradient, Op, int_attr, type_attr

T = type_attr("T", DATA)
SPLIT_GRADIENT = CGradient("split_gradient", saves=["split_dim"])
MASKS = ["begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"]

OPS = [
    Op(
        "BasicIndex",
        "input: T, spec: int64 -> output: T",
        [T],
        doc="NumPy's basic indexing. `spec` is a vector with three words an item: `start, stop, step` for a slice, "
        "whose bounds are clamped as in Python; `i, 0, 0` for the integer `i`; `0, 1, 0` for a new axis; and "
        "`0, 2, 0` for an ellipsis. One element, chosen by integers alone, is a copy.",
        compose="basic_index_compose",
        gradient={"input": "BasicIndexUpdate(broadcast_zeros(input.layout), spec, grad)"},
        mask="moves",
    ),
    Op(
        "BasicIndexUpdate",
        "input: T, spec: int64, value: T -> output: T",
        [T],
        doc="A copy of `input` in which `value`, broadcast, replaces the part that BasicIndex selects.",
        rule="basic_index_update_rule",
        kernel="region_update_kernel",
        gradient={
            "input": "BasicIndexUpdate(grad, spec, zero_scalar(grad))",
            "value": "BasicIndex(grad, spec)",
        },
        strided=True,
        converts=True,
        updates=True,
        mask="starts",
    ),
    Op(
        "BasicIndexAdd",
        "input: T, specs: N * int64, values: N * T -> output: T",
        [int_attr("N", minimum=1), type_attr("T", NUMBER)],
        doc="A copy of `input` in which each of `values`, broadcast, is added in turn to the part that BasicIndex "
        "selects with its spec.",
        rule="basic_index_add_rule",
        kernel="basic_index_add_kernel",
        gradient=CGradient("basic_index_add_gradient", saves=["specs"]),
        mask="moves",
        strided=True,
    ),
    Op(
        "Overwrite",
        "input: T, value: T -> output: T",
        [T],
        doc="A copy of `value`, broadcast to the shape of `input`. Run in place, it is an assignment.",
        rule="overwrite_rule",
        kernel="overwrite_kernel",
        gradient={"value": "grad"},
        strided=True,
        updates=True,
        mask="passes",
    ),
    Op(
        "Diagonal",
        "input: T, offset: int64 -> output: T",
        [T],
        doc="A diagonal of the last two axes: above the main one for a positive `offset`, below for a negative one.",
        compose="diagonal_compose",
        gradient={"input": "DiagonalUpdate(broadcast_zeros(input.layout), offset, grad)"},
        mask="starts",
    ),
    Op(
        "DiagonalUpdate",
        "input: T, offset: int64, value: T -> output: T",
        [T],
        doc="A copy of `input` in which `value`, broadcast, replaces the part that Diagonal selects.",
        rule="diagonal_update_rule",
        kernel="region_update_kernel",
        gradient={
            "input": "DiagonalUpdate(grad, offset, zero_scalar(grad))",
            "value": "Diagonal(grad, offset)",
        },
        strided=True,
        updates=True,
        mask="starts",
    ),
    Op(
        "MatrixDiagPart",
        "input: T -> diagonal: T",
        [T],
        doc="The main diagonal of each matrix.",
        compose="Diagonal(input, 0)",
    ),
    Op(
        "MatrixDiag",
        "diagonal: T -> output: T",
        [T],
        doc="Matrices of zeros, with the vectors on their main diagonals.",
        compose="matrix_diag_compose",
    ),
    Op(
        "Slice",
        "input: T, begin: Index, size: Index -> output: T",
        [T, type_attr("Index", INDEX)],
        doc="The block of shape `size` that starts at `begin`. A size of -1 reaches the end of its axis.",
        compose="slice_compose",
    ),
    Op(
        "StridedSlice",
        "input: T, begin: Index, end: Index, strides: Index -> output: T",
        [T, type_attr("Index", INDEX | {"int16"}), *(int_attr(mask, 0) for mask in MASKS)],
        doc="Basic indexing whose item `i` is `begin[i]:end[i]:strides[i]`, unless bit `i` of a mask leaves out a "
        "bound, or makes the item an ellipsis, a new axis or the integer `begin[i]`.",
        compose="strided_slice_compose",
    ),
    Op(
        "ReverseV2",
        "tensor: T, axis: Tidx -> output: T",
        [type_attr("Tidx", INDEX, "int32"), T],
        doc="Reverses the order of the elements along each of the axes in `axis`.",
        compose="reverse_compose",
        gradient={"tensor": "ReverseV2(grad, axis)"},
        mask="moves",
    ),
    Op(
        "Split",
        "split_dim: int32, value: T -> output: num_split * T",
        [int_attr("num_split", minimum=1), T],
        doc="Cuts `value` into equal parts along the axis `split_dim`.",
        compose="split_compose",
        gradient=SPLIT_GRADIENT,
        mask="moves",
    ),
    Op(
        "SplitV",
        "value: T, size_splits: Tlen, split_dim: int32 -> output: num_split * T",
        [int_attr("num_split", minimum=1), T, type_attr("Tlen", INDEX | {"int8"}, "int64")],
        doc="Cuts `value` into parts of the given sizes along the axis `split_dim`. One size may be -1, for the rest.",
        compose="split_sizes_compose",
        gradient=SPLIT_GRADIENT,
        mask="moves",
    ),
    Op(
        "Unpack",
        "value: T -> output: num * T",
        [int_attr("num", minimum=0), T, int_attr("axis", 0)],
        doc="The `num` slices of `value` along `axis`, each without that axis.",
        compose="unpack_compose",
        gradient=CGradient("unpack_gradient"),
        mask="moves",
    ),
]
