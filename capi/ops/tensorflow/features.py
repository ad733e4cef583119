"""Ops that parse serialized `tensorflow.Example` messages, and that cross features or put them in buckets."""

from ..spec import FLOAT, INDEX, Attr, bool_attr, int_attr, type_attr
from .strings import data_op


def types_attr(name: str, allowed: frozenset[str] = frozenset({"float32", "int64", "string"})) -> Attr:
    return Attr(name, "type", is_list=True, allowed=allowed, minimum=0)


def outputs(count: str) -> str:
    sparse = f"sparse_indices: {count} * int64, sparse_values: sparse_types, sparse_shapes: {count} * int64"
    return f"-> {sparse}, dense_values: Tdense"


CROSSED = frozenset({"int64", "string"})
NUM_SPARSE = int_attr("num_sparse", minimum=0)
FEATURES = [types_attr("sparse_types"), types_attr("Tdense"), Attr("dense_shapes", "shape", is_list=True, minimum=0)]

OPS = [
    data_op(
        "ParseExample",
        "serialized: string, names: string, sparse_keys: Nsparse * string, dense_keys: Ndense * string, "
        f"dense_defaults: Tdense {outputs('Nsparse')}",
        [int_attr("Nsparse", minimum=0), int_attr("Ndense", minimum=0), *FEATURES],
        "The features of a vector of examples. A dense one with an empty default is required. If its shape starts "
        "with -1, it is padded with its default to the longest.",
        "parse_example_kernel",
    ),
    data_op(
        "ParseExampleV2",
        "serialized: string, names: string, sparse_keys: string, dense_keys: string, ragged_keys: string, "
        f"dense_defaults: Tdense {outputs('num_sparse')}, ragged_values: ragged_value_types, "
        "ragged_row_splits: ragged_split_types",
        [NUM_SPARSE, *FEATURES, types_attr("ragged_value_types"), types_attr("ragged_split_types", INDEX)],
        "ParseExample of a vector or a scalar, with vectors of keys, and with ragged features too.",
        "parse_example_v2_kernel",
    ),
    data_op(
        "ParseSingleExample",
        f"serialized: string, dense_defaults: Tdense {outputs('num_sparse')}",
        [
            NUM_SPARSE,
            Attr("sparse_keys", "string", is_list=True, minimum=0),
            Attr("dense_keys", "string", is_list=True, minimum=0),
            *FEATURES,
        ],
        "ParseExample of a scalar, with the keys as attributes.",
        "parse_single_example_kernel",
    ),
    data_op(
        "SparseCross",
        "indices: N * int64, values: sparse_types, shapes: N * int64, dense_inputs: dense_types "
        "-> output_indices: int64, output_values: out_type, output_shape: int64",
        [
            int_attr("N", minimum=0),
            bool_attr("hashed_output"),
            int_attr("num_buckets", minimum=0),
            int_attr("hash_key"),
            types_attr("sparse_types", CROSSED),
            types_attr("dense_types", CROSSED),
            type_attr("out_type", CROSSED),
            type_attr("internal_type", CROSSED),
        ],
        "For each row, every choice of one value from each sparse and dense matrix: hashed if `out_type` is "
        "int64, and otherwise joined by `_X_`.",
        "sparse_cross_kernel",
    ),
    data_op(
        "Bucketize",
        "input: T -> output: int32",
        [type_attr("T", INDEX | FLOAT), Attr("boundaries", "float", is_list=True)],
        "How many of the ascending `boundaries` each element has reached.",
        "bucketize_kernel",
        "bucketize_rule",
        checks=False,
    ),
]
