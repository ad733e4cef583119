"""Lookup tables: sharing, filling, threads, and their difference from variables."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pytensor as pt
from pytensor import raw_ops

WORDS = {"key_dtype": "string", "value_dtype": "int64"}
NUMBERS = {"key_dtype": "int64", "value_dtype": "int64"}
MISSING = np.int64(-1)


def find(table, keys, default=MISSING):
    return raw_ops.LookupTableFindV2(table_handle=table, keys=keys, default_value=default).numpy().tolist()


def fill(table, keys, values):
    raw_ops.LookupTableImportV2(table_handle=table, keys=keys, values=np.int64(values))


def test_a_mutable_table_follows_a_dict():
    table, model, rng = raw_ops.MutableHashTableV2(key_dtype="string", value_dtype="string"), {}, random.Random(0)
    every = [b"%d" % i * (i % 20) for i in range(300)]
    for step in range(200):
        keys = rng.choices(every, k=12)
        if step % 3:
            values = rng.choices(every, k=12)
            raw_ops.LookupTableInsertV2(table_handle=table, keys=keys, values=values)
            model.update(zip(keys, values, strict=True))
        else:
            raw_ops.LookupTableRemoveV2(table_handle=table, keys=keys)
            model = {key: value for key, value in model.items() if key not in keys}
    assert find(table, every, b"none") == [model.get(key, b"none") for key in every]
    keys, values = raw_ops.LookupTableExportV2(table_handle=table, Tkeys="string", Tvalues="string")
    assert sorted(zip(keys.numpy(), values.numpy(), strict=True)) == sorted(model.items())


def test_values_may_be_tensors():
    table = raw_ops.MutableHashTableOfTensorsV2(**NUMBERS, value_shape=[2])
    fill(table, np.int64([4, 5]), [[1, 2], [3, 4]])
    assert find(table, np.int64([[5, 6]]), np.int64([8, 9])) == [[[3, 4], [8, 9]]]


def test_a_table_is_filled_once_and_a_failure_leaves_it_as_it_was():
    table = raw_ops.HashTableV2(**WORDS)
    with pytest.raises(pt.errors.FailedPreconditionError, match="another value"):
        fill(table, [b"a", b"a"], [1, 2])
    with pytest.raises(pt.errors.FailedPreconditionError, match="not initialized"):
        find(table, b"a")
    fill(table, [b"a", b"b", b"a"], [1, 2, 1])
    fill(table, [b"b", b"a"], [2, 1])
    with pytest.raises(pt.errors.FailedPreconditionError, match="different data"):
        fill(table, [b"a", b"b"], [1, 3])
    with pytest.raises(pt.errors.UnimplementedError, match="mutable"):
        raw_ops.LookupTableRemoveV2(table_handle=table, keys=[b"a"])
    assert find(table, [b"a", b"b"]) == [1, 2]


def test_a_shared_name_gives_one_table_until_it_is_destroyed():
    with pt.Context():
        fill(raw_ops.MutableHashTableV2(**WORDS, shared_name="t"), [b"a"], [1])
        table = raw_ops.MutableHashTableV2(**WORDS, shared_name="t")
        assert find(table, b"a") == 1
        with pytest.raises(pt.errors.InvalidArgumentError, match="another kind"):
            raw_ops.MutableHashTableV2(**NUMBERS, shared_name="t")
        raw_ops.DestroyResourceOp(resource=table)
        assert find(raw_ops.MutableHashTableV2(**WORDS, shared_name="t"), b"a") == -1


def test_tables_variables_and_writers_are_not_mistaken_for_each_other():
    table = raw_ops.HashTableV2(**WORDS)
    for misuse in (
        lambda: raw_ops.ReadVariableOp(resource=table, dtype="int64"),
        lambda: raw_ops.AssignAddVariableOp(resource=table, value=1.0),
        lambda: raw_ops.CloseSummaryWriter(writer=table),
        lambda: find(pt.Variable(1.0).handle, b"a"),
    ):
        with pytest.raises(pt.errors.InvalidArgumentError, match=r"names no variable|is not a"):
            misuse()


def test_threads_share_a_table():
    table = raw_ops.MutableHashTableV2(**NUMBERS)

    def work(start):
        keys = np.arange(start, 200_000, 8)
        raw_ops.LookupTableInsertV2(table_handle=table, keys=keys, values=-keys)
        raw_ops.LookupTableRemoveV2(table_handle=table, keys=keys[::2])
        return find(table, keys[1::2]) == (-keys[1::2]).tolist()

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(8)))
    assert int(raw_ops.LookupTableSizeV2(table_handle=table)) == 100_000


def test_a_recorded_function_sees_later_entries():
    table = raw_ops.MutableHashTableV2(**NUMBERS)
    look_up = pt.function(lambda x: raw_ops.LookupTableFindV2(table_handle=table, keys=x, default_value=x))
    key = pt.asarray(np.int64(3))
    for value in range(5):
        fill(table, np.int64([3]), [value])
        assert int(look_up(key)) == value


def from_text(tmp_path, text, **attrs):
    (tmp_path / "words").write_bytes(text)
    table = raw_ops.HashTableV2(**WORDS)
    raw_ops.InitializeTableFromTextFileV2(table_handle=table, filename=str(tmp_path / "words"), **attrs)
    return find(table, [b"a", b"b", b"c"])


def test_a_table_is_filled_from_lines_or_columns(tmp_path):
    assert from_text(tmp_path, b"b\r\na\nc", key_index=-2, value_index=-1, offset=2) == [3, 2, 4]
    assert from_text(tmp_path, b"7,a\n8,b\n9,c\n", key_index=1, value_index=0, delimiter=",", vocab_size=2) == [
        7,
        8,
        -1,
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"a\t1\n\n", "line 2: it is empty"),
        (b"a\t1\nb", "line 2: it has no column 1"),
        (b"a\t\nb\t2", "line 1: '' cannot be read as int64"),
        (b"", "it has 0 lines"),
    ],
)
def test_a_bad_line_is_named(tmp_path, text, message):
    with pytest.raises(pt.errors.InvalidArgumentError, match=message):
        from_text(tmp_path, text, key_index=0, value_index=1, vocab_size=2)
