"""Ops that read and write files, among them TensorBoard's, and that read the clock."""

from ..spec import DATA, REAL, string_attr, type_attr
from .tables import new_resource, stateful

OPS = [
    stateful(
        "ReadFile", "filename: string -> contents: string", [], "A whole file.", "read_file_kernel", "one_value_rule"
    ),
    stateful(
        "WriteFile",
        "filename: string, contents: string ->",
        [],
        "Makes or replaces a file in one step, with any folders on its way.",
        "write_file_kernel",
    ),
    stateful("Timestamp", "-> ts: float64", [], "The seconds since 1970.", "timestamp_kernel", "one_value_rule"),
    new_resource(
        "SummaryWriter",
        "writer",
        [string_attr("shared_name", ""), string_attr("container", "")],
        "A writer of TensorBoard's events. Equal shared names give one writer.",
        "summary_writer_compose",
    ),
    stateful(
        "CreateSummaryFileWriter",
        "writer: resource, logdir: string, max_queue: int32, flush_millis: int32, filename_suffix: string ->",
        [],
        "Gives the writer a new file in `logdir`, unless it has one. Events are written at once, and never queued.",
        "create_summary_file_kernel",
    ),
    stateful(
        "WriteScalarSummary",
        "writer: resource, step: int64, tag: string, value: T ->",
        [type_attr("T", REAL)],
        "Writes one number, as a float32.",
        "write_scalar_summary_kernel",
    ),
    stateful(
        "WriteHistogramSummary",
        "writer: resource, step: int64, tag: string, values: T ->",
        [type_attr("T", REAL, "float32")],
        "Writes a histogram of finite numbers, in buckets that each reach a tenth further from zero.",
        "write_histogram_summary_kernel",
    ),
    stateful(
        "WriteSummary",
        "writer: resource, step: int64, tensor: T, tag: string, summary_metadata: string ->",
        [type_attr("T", DATA)],
        "Writes a tensor, with a serialized SummaryMetadata that says what it is.",
        "write_summary_kernel",
    ),
    stateful(
        "FlushSummaryWriter", "writer: resource ->", [], "Checks that it has a file.", "flush_summary_writer_kernel"
    ),
    stateful("CloseSummaryWriter", "writer: resource ->", [], "Closes its file.", "close_summary_writer_kernel"),
]
