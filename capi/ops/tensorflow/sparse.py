"""Ops on sparse and ragged tensors, each of which is several dense ones."""

from ..spec import DATA, FLOAT, INDEX, NUMBER, REAL, Attr, Op, bool_attr, int_attr, type_attr
from .strings import TSPLITS, data_op

T = type_attr("T", DATA)
COUNTED = INDEX | {"float32", "float64"}
BINCOUNT = [type_attr("Tidx", INDEX), type_attr("T", COUNTED), bool_attr("binary_output", False)]


def sparse_segments(name: str, dtypes: frozenset[str], doc: str, compose: str) -> list[Op]:
    inputs = "data: T, indices: Tidx, segment_ids: Tsegmentids"
    attrs = [type_attr("T", dtypes), type_attr("Tidx", INDEX, "int32"), type_attr("Tsegmentids", INDEX, "int32")]
    attrs.append(bool_attr("sparse_gradient", False))
    return [
        Op(
            name,
            f"{inputs} -> output: T",
            attrs,
            doc=f"Row `i` is {doc} of the rows of `data` at those `indices` whose ascending segment id is `i`.",
            compose=compose,
        ),
        Op(
            f"{name}WithNumSegments",
            f"{inputs}, num_segments: Tnumsegments -> output: T",
            [*attrs, type_attr("Tnumsegments", INDEX, "int32")],
            doc=f"{name}, with `num_segments` rows.",
            compose=compose,
        ),
    ]


OPS = [
    Op(
        "RaggedTensorToTensor",
        "shape: Tshape, values: T, default_value: T, row_partition_tensors: num_row_partition_tensors * Tindex "
        "-> result: T",
        [
            T,
            type_attr("Tindex", INDEX),
            type_attr("Tshape", INDEX),
            int_attr("num_row_partition_tensors", minimum=1),
            Attr("row_partition_types", "string", is_list=True),
        ],
        doc="A ragged tensor, cut or padded to `shape`, in which -1 fits the longest row. Each partition is "
        "`ROW_SPLITS`, or `VALUE_ROWIDS` after a `FIRST_DIM_SIZE`.",
        kernel="ragged_to_tensor_kernel",
    ),
    Op(
        "RaggedTensorToSparse",
        "rt_nested_splits: RAGGED_RANK * Tsplits, rt_dense_values: T "
        "-> sparse_indices: int64, sparse_values: T, sparse_dense_shape: int64",
        [int_attr("RAGGED_RANK", minimum=1), T, TSPLITS],
        doc="A ragged tensor as a sparse one.",
        kernel="ragged_to_sparse_kernel",
    ),
    Op(
        "RaggedGather",
        "params_nested_splits: PARAMS_RAGGED_RANK * Tsplits, params_dense_values: Tvalues, indices: Tindices "
        "-> output_nested_splits: OUTPUT_RAGGED_RANK * Tsplits, output_dense_values: Tvalues",
        [
            type_attr("Tvalues", DATA),
            type_attr("Tindices", INDEX),
            TSPLITS,
            int_attr("PARAMS_RAGGED_RANK", minimum=1),
            int_attr("OUTPUT_RAGGED_RANK", minimum=0),
        ],
        doc="The rows of a ragged tensor at `indices`, which has at least one axis.",
        kernel="ragged_gather_kernel",
    ),
    data_op(
        "RaggedRange",
        "starts: T, limits: T, deltas: T -> rt_nested_splits: Tsplits, rt_dense_values: T",
        [type_attr("T", COUNTED | {"bfloat16"}, "int32"), TSPLITS],
        "A ragged row for each range. The inputs are vectors of one length, or scalars.",
        "ragged_range_kernel",
    ),
    Op(
        "SparseFillEmptyRows",
        "indices: int64, values: T, dense_shape: int64, default_value: T "
        "-> output_indices: int64, output_values: T, empty_row_indicator: bool, reverse_index_map: int64",
        [T],
        doc="The entries in the order of their rows, with `default_value` at the start of each row that has none.",
        kernel="sparse_fill_empty_rows_kernel",
    ),
    data_op(
        "SparseReshape",
        "input_indices: int64, input_shape: int64, new_shape: int64 -> output_indices: int64, output_shape: int64",
        [],
        "The same entries' indices in `new_shape`, of which one dimension may be -1.",
        "sparse_reshape_kernel",
    ),
    *sparse_segments("SparseSegmentSum", REAL, "the sum", "sparse_segment_sum_compose"),
    *sparse_segments("SparseSegmentMean", FLOAT, "the mean", "sparse_segment_mean_compose"),
    *sparse_segments(
        "SparseSegmentSqrtN", FLOAT, "the sum, over the root of the count,", "sparse_segment_sqrt_n_compose"
    ),
    Op(
        "SparseTensorDenseMatMul",
        "a_indices: Tindices, a_values: T, a_shape: int64, b: T -> product: T",
        [
            type_attr("T", NUMBER),
            type_attr("Tindices", INDEX, "int64"),
            bool_attr("adjoint_a", False),
            bool_attr("adjoint_b", False),
        ],
        doc="The product of a sparse matrix and a dense one.",
        compose="sparse_dense_matmul_compose",
    ),
    Op(
        "RaggedBincount",
        "splits: int64, values: Tidx, size: Tidx, weights: T -> output: T",
        BINCOUNT,
        doc="DenseBincount of each ragged row.",
        kernel="ragged_bincount_kernel",
    ),
    Op(
        "SparseBincount",
        "indices: int64, values: Tidx, dense_shape: int64, size: Tidx, weights: T -> output: T",
        BINCOUNT,
        doc="DenseBincount of a sparse vector or matrix.",
        kernel="sparse_bincount_kernel",
    ),
]
