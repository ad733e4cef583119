"""Older names for the engine's array ops, and the ones that only TensorFlow has."""

from ..copies import DEPTH_ATTRS, PADDINGS
from ..indexing import TINDICES
from ..spec import CONSTANT, DATA, EVERY, INDEX, REAL, Attr, Op, bool_attr, int_attr, string_attr, type_attr

T, ANY = type_attr("T", DATA), type_attr("T", EVERY)
OUT_IDX, OUT_TYPE = type_attr("out_idx", INDEX, "int32"), type_attr("out_type", INDEX, "int32")
BLOCK_SIZE = int_attr("block_size", minimum=2)
SLICE_MASKS = [int_attr(f"{name}_mask", 0) for name in ("begin", "end", "ellipsis", "new_axis", "shrink_axis")]
SLICE_ATTRS = [T, type_attr("Index", INDEX), *SLICE_MASKS]

OPS = [
    Op(
        "Gather",
        "params: Tparams, indices: Tindices -> output: Tparams",
        [bool_attr("validate_indices", True), type_attr("Tparams", DATA), TINDICES],
        doc="GatherV2 along the first axis.",
        compose="GatherV2(params, indices, 0)",
    ),
    Op(
        "Concat",
        "concat_dim: int32, values: N * T -> output: T",
        [int_attr("N", minimum=2), T],
        doc="ConcatV2, with the axis first.",
        compose="concat_v1_compose",
    ),
    Op(
        "ConcatOffset",
        "concat_dim: int32, shape: N * shape_type -> offset: N * shape_type",
        [int_attr("N", minimum=2), type_attr("shape_type", INDEX, "int32")],
        doc="Where each of the tensors with these shapes begins in their concatenation.",
        compose="concat_offset_compose",
        gradient=CONSTANT,
    ),
    Op(
        "ShapeN",
        "input: N * T -> output: N * out_type",
        [int_attr("N", minimum=1), ANY, OUT_TYPE],
        doc="Shape of each of several tensors.",
        compose="shape_n_compose",
        gradient=CONSTANT,
    ),
    Op(
        "EnsureShape",
        "input: T -> output: T",
        [Attr("shape", "shape"), ANY],
        doc="Identity, which fails unless `input` has the dimensions of `shape` that are known.",
        compose="ensure_shape_compose",
        gradient={"input": "grad"},
        shares=True,
        mask="passes",
    ),
    Op(
        "PreventGradient",
        "input: T -> output: T",
        [T, string_attr("message", "")],
        doc="Identity, whose gradient is an error that shows `message`.",
        compose="identity_compose",
        gradient={"input": "refuse_gradient(message)"},
        shares=True,
    ),
    Op("GuaranteeConst", "input: T -> output: T", [T], doc="Identity.", compose="Identity(input)"),
    Op("DeepCopy", "x: T -> y: T", [T], doc="Snapshot.", compose="Snapshot(x)"),
    Op(
        "Empty",
        "shape: int32 -> output: dtype",
        [type_attr("dtype", DATA), bool_attr("init", False)],
        doc="Zeros, whatever `init` says.",
        compose="empty_compose",
        gradient=CONSTANT,
    ),
    Op(
        "ConjugateTranspose",
        "x: T, perm: Tperm -> y: T",
        [T, type_attr("Tperm", INDEX, "int32")],
        doc="Transpose, and the conjugate of complex numbers.",
        compose="conjugate_if_complex(Transpose(x, perm))",
    ),
    Op(
        "SpaceToDepth",
        "input: T -> output: T",
        DEPTH_ATTRS,
        doc="The inverse of DepthToSpace: gathers each square of `block_size` pixels a side into one pixel's channels.",
        compose="space_to_depth_compose",
    ),
    Op(
        "SpaceToBatch",
        "input: T, paddings: Tpaddings -> output: T",
        [T, PADDINGS, BLOCK_SIZE],
        doc="SpaceToBatchND of images, with square blocks.",
        compose="SpaceToBatchND(input, square_block(input.layout, block_size), paddings)",
    ),
    Op(
        "BatchToSpace",
        "input: T, crops: Tidx -> output: T",
        [T, BLOCK_SIZE, type_attr("Tidx", INDEX, "int32")],
        doc="BatchToSpaceND of images, with square blocks.",
        compose="BatchToSpaceND(input, square_block(input.layout, block_size), crops)",
    ),
    Op(
        "ReverseSequence",
        "input: T, seq_lengths: Tlen -> output: T",
        [int_attr("seq_dim"), int_attr("batch_dim", 0), T, type_attr("Tlen", INDEX, "int64")],
        doc="Reverses the first `seq_lengths[i]` entries along `seq_dim` of slice `i` along `batch_dim`.",
        compose="reverse_sequence_compose",
    ),
    Op(
        "TensorStridedSliceUpdate",
        "input: T, begin: Index, end: Index, strides: Index, value: T -> output: T",
        SLICE_ATTRS,
        doc="A copy of `input` in which `value`, broadcast, replaces what StridedSlice would read.",
        compose="strided_slice_update_compose",
    ),
    Op(
        "StridedSliceGrad",
        "shape: Index, begin: Index, end: Index, strides: Index, dy: T -> output: T",
        SLICE_ATTRS,
        doc="TensorStridedSliceUpdate of zeros of the given shape.",
        compose="strided_slice_grad_compose",
    ),
    Op(
        "Unique",
        "x: T -> y: T, idx: out_idx",
        [T, OUT_IDX],
        doc="UniqueV2 of a vector.",
        compose="unique_v1_compose",
    ),
    Op(
        "UniqueWithCounts",
        "x: T -> y: T, idx: out_idx, count: out_idx",
        [T, OUT_IDX],
        doc="Unique, and how often each distinct element occurs.",
        compose="unique_v1_compose",
    ),
    Op(
        "UniqueWithCountsV2",
        "x: T, axis: Taxis -> y: T, idx: out_idx, count: out_idx",
        [T, type_attr("Taxis", INDEX, "int64"), OUT_IDX],
        doc="UniqueV2, and how often each distinct slice occurs.",
        compose="unique_v1_compose",
    ),
    Op(
        "DynamicPartition",
        "data: T, partitions: int32 -> outputs: num_partitions * T",
        [int_attr("num_partitions", minimum=1), T],
        doc="Output `i` holds the slices of `data` at which `partitions` is `i`.",
        compose="dynamic_partition_compose",
    ),
    Op(
        "DynamicStitch",
        "indices: N * int32, data: N * T -> merged: T",
        [int_attr("N", minimum=1), T],
        doc="Puts the slices of each of `data` in the rows that its `indices` name. The last for a row wins, and a row "
        "that none names is zero.",
        compose="dynamic_stitch_compose",
        aliases=["ParallelDynamicStitch"],
    ),
    Op(
        "InvertPermutation",
        "x: T -> y: T",
        [type_attr("T", INDEX, "int32")],
        doc="The vector in which `y[x[i]]` is `i`. It is an error if `x` is not a permutation.",
        rule="invert_permutation_rule",
        kernel="invert_permutation_kernel",
        checks_values=EVERY,
        gradient=CONSTANT,
    ),
    Op(
        "TopK",
        "input: T -> values: T, indices: int32",
        [int_attr("k", minimum=0), bool_attr("sorted", True), type_attr("T", REAL)],
        doc="TopKV2, with `k` as an attribute.",
        compose="top_k_v1_compose",
    ),
    *(
        Op(
            name,
            "sorted_inputs: T, values: T -> output: out_type",
            [type_attr("T", REAL), OUT_TYPE],
            doc=f"SearchSorted on the {side}, in each row of a matrix.",
            compose=f"Cast(SearchSorted(sorted_inputs, values, side='{side}'), out_type)",
            gradient=CONSTANT,
        )
        for name, side in (("LowerBound", "left"), ("UpperBound", "right"))
    ),
    Op(
        "SparseReorder",
        "input_indices: int64, input_values: T, input_shape: int64 -> output_indices: int64, output_values: T",
        [type_attr("T", DATA)],
        doc="The entries of a sparse tensor in row-major order.",
        compose="sparse_reorder_compose",
    ),
]
