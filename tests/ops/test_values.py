"""Every op's cases, in every dtype and layout, against their references."""

import pytest

from generator import registry
from op_cases import all_cases
from op_cases.case import assert_close, strided

CASES = all_cases()
RUNS = [pytest.param(case, dtype, id=f"{case}-{dtype}") for case in CASES for dtype in case.tested_dtypes()]


def check(case, outputs, arrays):
    actual, expected = [output.numpy() for output in outputs], case.expected(arrays)
    if case.canonical:
        actual, expected = case.canonical(*actual), case.canonical(*expected)
    assert len(actual) == len(expected)
    assert not actual or any(reference is not None for reference in expected)
    for output, reference in zip(actual, expected, strict=True):
        if reference is not None:
            assert_close(output, reference, case.slack)


@pytest.mark.parametrize(("case", "dtype"), RUNS)
def test_values(case, dtype):
    arrays = case.draw(dtype)
    check(case, case.run(arrays, dtype), arrays)
    check(case, case.run([strided(array) for array in arrays], dtype), arrays)


# These need a folder to work in, or read the clock, and have tests of their own.
FILE_OPS = {"MergeV2Checkpoints", "RestoreV2", "SaveV2", "InitializeTableFromTextFileV2"}
FILE_OPS |= {op.name for op in registry.load_families()["tensorflow.files"]}
# No array stands for a list, so these have tests of their own too.
LIST_OPS = {op.name for op in registry.load_families()["tensorflow.lists"]}
# These need a codec's library, and are compared with TensorFlow in libtensorflow/test_images.py.
CODEC_OPS = {"DecodeAndCropJpeg", "EncodeJpeg", "EncodePng", "ExtractJpegShape"}


@pytest.mark.parametrize("family", registry.load_families())
def test_every_op_has_a_case(family):
    covered = {case.op for case in CASES} | FILE_OPS | LIST_OPS | CODEC_OPS
    assert [
        op.name for op in registry.load_families()[family] if op.name not in covered and not op.runs_functions
    ] == []
