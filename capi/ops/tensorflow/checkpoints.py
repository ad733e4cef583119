"""Ops that read and write TensorFlow's checkpoints."""

from ..spec import CONSTANT, DATA, Attr, Op, bool_attr

DTYPES = Attr("dtypes", "type", is_list=True, allowed=DATA, minimum=1)
LABELS = "prefix: string, tensor_names: string, shape_and_slices: string"

OPS = [
    Op(
        "RestoreV2",
        f"{LABELS} -> tensors: dtypes",
        [DTYPES],
        doc="Reads tensors from the checkpoint at `prefix`. Each of `shape_and_slices` is empty for a whole tensor, or "
        "gives its shape and a slice, as `4 5 0,2:-` does for the first two of four rows.",
        compose="restore_compose",
        gradient=CONSTANT,
        stateful=True,
    ),
    Op(
        "SaveV2",
        f"{LABELS}, tensors: dtypes ->",
        [DTYPES],
        doc="Writes tensors, or slices as in `RestoreV2`, to a checkpoint at `prefix`.",
        compose="save_compose",
        gradient=CONSTANT,
        stateful=True,
    ),
    Op(
        "MergeV2Checkpoints",
        "checkpoint_prefixes: string, destination_prefix: string ->",
        [bool_attr("delete_old_dirs", True), bool_attr("allow_missing_files", False)],
        doc="Makes one checkpoint of several, whose files it takes.",
        compose="merge_checkpoints_compose",
        gradient=CONSTANT,
        stateful=True,
    ),
    Op(
        "ShardedFilename",
        "basename: string, shard: int32, num_shards: int32 -> filename: string",
        doc="A name such as `basename-00001-of-00004`.",
        rule="sharded_name_rule",
        kernel="sharded_name_kernel",
        gradient=CONSTANT,
    ),
    Op(
        "ShardedFilespec",
        "basename: string, num_shards: int32 -> filename: string",
        doc="A pattern such as `basename-?????-of-00004`.",
        rule="sharded_name_rule",
        kernel="sharded_name_kernel",
        gradient=CONSTANT,
    ),
]
