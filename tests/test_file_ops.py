"""ReadFile, WriteFile and Timestamp, and how summary writers fail."""

import time

import numpy as np
import pytest

import pytensor as pt
from pytensor import raw_ops


def test_a_file_is_written_with_its_folders_and_read_back(tmp_path):
    path = tmp_path / "new" / "file"
    for contents in (b"\0\xff" * 100, b""):
        raw_ops.WriteFile(filename=str(path), contents=contents)
        assert path.read_bytes() == raw_ops.ReadFile(filename=str(path)).numpy().item() == contents


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(pt.errors.NotFoundError, match="absent"):
        raw_ops.ReadFile(filename=str(tmp_path / "absent"))


def test_timestamp_is_the_time_of_day():
    assert time.time() - 1e-3 <= float(raw_ops.Timestamp()) <= time.time() + 1e-3


def test_a_summary_that_is_refused_leaves_the_file_as_it_was(tmp_path):
    writer = raw_ops.SummaryWriter(shared_name=str(tmp_path))
    where = {"writer": writer, "step": np.int64(0), "tag": "t"}
    raw_ops.CreateSummaryFileWriter(
        writer=writer, logdir=str(tmp_path), max_queue=1, flush_millis=1, filename_suffix=""
    )
    (path,) = tmp_path.iterdir()
    before = path.read_bytes()
    with pytest.raises(pt.errors.InvalidArgumentError, match="nan"):
        raw_ops.WriteHistogramSummary(**where, values=[1.0, np.nan])
    with pytest.raises(pt.errors.InvalidArgumentError, match="Invalid message"):
        raw_ops.WriteSummary(**where, tensor=1.0, summary_metadata=b"\x0a\x05")
    raw_ops.CloseSummaryWriter(writer=writer)
    with pytest.raises(pt.errors.NotFoundError, match="closed"):
        raw_ops.WriteScalarSummary(**where, value=1.0)
    assert path.read_bytes() == before
