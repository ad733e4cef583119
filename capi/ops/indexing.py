"""Ops that read and write at positions given by tensors of indices."""

from .spec import (
    BOOL,
    CONSTANT,
    DATA,
    EVERY,
    INDEX,
    INTEGER,
    NUMBER,
    CGradient,
    Op,
    bool_attr,
    int_attr,
    string_attr,
    type_attr,
)

T = type_attr("T", DATA)
SUMMABLE = type_attr("T", NUMBER | BOOL)
TINDICES = type_attr("Tindices", INTEGER)
POLICY = string_attr("bad_indices_policy", "", ["", "DEFAULT", "ERROR", "IGNORE"])
SELECTION = [
    int_attr("N", minimum=1),
    T,
    TINDICES,
    int_attr("axis", 0),
    int_attr("batch_dims", 0, minimum=0),
    bool_attr("along", False),
    string_attr("bounds", "wrap", ["wrap", "strict", "skip_negative", "skip"]),
]

OPS = [
    Op(
        "IndexGather",
        "input: T, indices: N * Tindices -> output: T",
        SELECTION,
        doc="NumPy's indexing by arrays. `indices` broadcast together and address the `N` axes from `axis` on, which "
        "their shape replaces. Their first `batch_dims` dimensions run in step with those of `input` instead. With "
        "`along`, one array of the input's rank runs in step with every axis but `axis`. `bounds` says what becomes "
        "of an index outside [0, size): `wrap` counts a negative one from the end, `skip_negative` gives zero for "
        "it, and `skip` gives zero for any. All others are errors.",
        rule="index_gather_rule",
        kernel="gather_kernel",
        checks_values=EVERY,
        gradient=CGradient("index_gather_gradient", saves=["indices"]),
        strided=True,
        mask="starts",
    ),
    Op(
        "IndexScatter",
        "input: T, indices: N * Tindices, updates: T -> output: T",
        [*SELECTION, bool_attr("accumulate", False)],
        doc="A copy of `input` in which `updates`, broadcast, replace or are added to what IndexGather would read. "
        "Where an index repeats, the last update wins, or all are added in order.",
        rule="index_scatter_rule",
        kernel="scatter_kernel",
        checks_values=EVERY,
        gradient=CGradient("index_scatter_gradient", saves=["indices"]),
        strided=True,
        converts=True,
        updates=True,
        mask="starts",
    ),
    Op(
        "MaskGather",
        "input: T, mask: bool -> output: T",
        [SUMMABLE],
        doc="The slices of `input` at which `mask`, which has the shape of its leading axes, is true.",
        kernel="mask_gather_kernel",
        gradient={"input": "unmask(input.layout, mask, grad)"},
        mask="starts",
    ),
    Op(
        "MaskFill",
        "input: T, mask: bool, value: T -> output: T",
        [SUMMABLE],
        doc="A copy of `input` that holds the scalar `value` wherever `mask`, which has its shape, is true.",
        rule="mask_fill_rule",
        kernel="mask_fill_kernel",
        gradient={
            "input": "MaskFill(grad, mask, zero_scalar(grad))",
            "value": "SelectV2(mask, grad, zero_scalar(grad))",
        },
        strided=True,
        updates=True,
        mask="starts",
    ),
    Op(
        "GatherV2",
        "params: Tparams, indices: Tindices, axis: Taxis -> output: Tparams",
        [int_attr("batch_dims", 0), type_attr("Tparams", DATA), TINDICES, type_attr("Taxis", INDEX)],
        doc="The slices of `params` along `axis` that `indices` name. The first `batch_dims` dimensions of the two run "
        "in step. A negative index is an error.",
        rule="gather_v2_rule",
        kernel="gather_kernel",
        checks_values=EVERY,
        gradient=CGradient("gather_v2_gradient", saves=["indices", "axis"]),
        strided=True,
        mask="starts",
    ),
    Op(
        "GatherNd",
        "params: Tparams, indices: Tindices -> output: Tparams",
        [type_attr("Tparams", DATA), TINDICES, POLICY],
        doc="The slices of `params` whose leading coordinates are the rows (the last axis) of `indices`.",
        compose="gather_nd_compose",
    ),
    Op(
        "ScatterNd",
        "indices: Tindices, updates: T, shape: Tindices -> output: T",
        [SUMMABLE, TINDICES, POLICY],
        doc="TensorScatterAdd into zeros of the given shape.",
        compose="scatter_nd_compose",
    ),
    Op(
        "TensorScatterUpdate",
        "tensor: T, indices: Tindices, updates: T -> output: T",
        [T, TINDICES, POLICY],
        doc="A copy of `tensor` in which `updates` replace the slices that GatherNd would read. The last update of "
        "a slice wins.",
        compose="tensor_scatter_update_compose",
    ),
    Op(
        "TensorScatterAdd",
        "tensor: T, indices: Tindices, updates: T -> output: T",
        [SUMMABLE, TINDICES, POLICY],
        doc="A copy of `tensor` in which `updates` are added to the slices that GatherNd would read.",
        compose="tensor_scatter_add_compose",
    ),
    Op(
        "UnsortedSegmentSum",
        "data: T, segment_ids: Tindices, num_segments: Tnumsegments -> output: T",
        [type_attr("T", NUMBER), TINDICES, type_attr("Tnumsegments", INDEX, "int32")],
        doc="Row `i` is the sum of the slices of `data` whose segment id is `i`. Those with a negative id are dropped.",
        compose="unsorted_segment_sum_compose",
    ),
    Op(
        "SparseToDense",
        "sparse_indices: Tindices, output_shape: Tindices, sparse_values: T, default_value: T -> dense: T",
        [bool_attr("validate_indices", True), T, type_attr("Tindices", INDEX)],
        doc="A tensor of `default_value` with `sparse_values` at `sparse_indices`. `validate_indices` demands that "
        "these be in ascending order, without repeats.",
        compose="sparse_to_dense_compose",
    ),
    Op(
        "Where",
        "input: T -> index: int64",
        [type_attr("T", NUMBER | BOOL, "bool")],
        doc="The coordinates of the elements that are not zero, one row each, in row-major order.",
        kernel="where_kernel",
        gradient=CONSTANT,
    ),
    Op(
        "RepeatIndices",
        "repeats: int64 -> indices: int64",
        doc="Each position `i` of the vector `repeats`, `repeats[i]` times over.",
        kernel="repeat_indices_kernel",
        checks_values=EVERY,
        gradient=CONSTANT,
    ),
]
