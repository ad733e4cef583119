"""pt.save and pt.load."""

import io
import json
import math
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
import safetensors.numpy

import pytensor as pt
from systems import IS_LINUX, IS_WINDOWS, posix_only

PLAIN = [d for d in pt._core._dtypes.BY_NAME.values() if d not in (pt.resource, pt.variant, pt.string, pt.bool)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "modèle 1.safetensors"


@pytest.mark.parametrize("dtype", PLAIN, ids=str)
def test_every_dtype_keeps_its_bits(path, dtype):
    bits = np.frombuffer(np.random.default_rng(0).bytes(600 * dtype.itemsize), dtype.dtype).reshape(20, 30)
    keys = {"whole": ..., "strided": np.s_[::-1, 3], "empty": np.s_[:0], "0-d": np.s_[1, 2, ...]}
    t = pt.asarray(bits, dtype=dtype)
    pt.save(path, {name: t[key] for name, key in keys.items()})
    loaded = pt.load(path)
    assert list(loaded) == list(keys)
    for name, key in keys.items():
        assert (loaded[name].dtype, loaded[name].shape) == (dtype, bits[key].shape)
        assert loaded[name].numpy().tobytes() == bits[key].tobytes()


def plain(value):
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(plain, value))
    return (str(value.dtype), value.tolist()) if isinstance(value, pt.Tensor) else value


def nested():
    return {
        "a.b": pt.asarray([True]),
        "a": {
            "b": pt.Variable([0.5], dtype=pt.bfloat16),
            0: [pt.asarray(1j, dtype=pt.complex128), (None, "é")],
            "0": {},
        },
        "__metadata__": pt.asarray([[b"a\0", b""]]),
        "scalars": [2**70, 0.1, -math.inf, True, 1j, b"\xff", "tensor"],
    }


def test_nested_state(path):
    for value in (nested(), {}, pt.asarray([1]), [pt.Tensor(dtype=pt.string, shape=(0, 2))]):
        pt.save(path, value)
        assert repr(plain(pt.load(path))) == repr(plain(value))


def test_stored_checkpoint_still_loads():
    assert repr(plain(pt.load(Path(__file__).parent / "stored" / "version1.safetensors"))) == repr(plain(nested()))


def test_files_pass_to_and_from_safetensors(path):
    arrays = {"w": np.arange(6, dtype="f2").reshape(2, 3), "n": np.array(7), "none": np.zeros((0, 2), "u1")}
    arrays |= {"large": np.arange(10**5), "mask": np.arange(10**5) % 3 == 0}
    safetensors.numpy.save_file(arrays, path, {"format": "pt"})
    loaded = pt.load(str(path))
    path.write_bytes(bytes(path.stat().st_size))
    pt.save(path, {"layer": loaded, "transposed": arrays["w"].T})
    expected = {f"layer.{name}": array for name, array in arrays.items()} | {"transposed": arrays["w"].T}
    np.testing.assert_equal(safetensors.numpy.load_file(path), expected)
    loaded["w"] += 1
    assert np.shares_memory(loaded["w"].numpy(), loaded["w"].numpy())


@pytest.mark.parametrize(
    "bad", [object(), {1.5: 1}, lambda: pt.Tensor(dtype=pt.variant), lambda: pt.Variable(1).handle]
)
def test_refused_values_leave_the_old_file(path, bad):
    pt.save(path, {"step": 1})
    with pytest.raises(TypeError, match=r"cannot save ('state.x'|the key 1.5)"):
        pt.save(path, {"state": {"x": bad() if callable(bad) else bad}})
    assert (pt.load(path), os.listdir(path.parent)) == ({"step": 1}, [path.name])


@pytest.mark.parametrize("dies", [False, True])
@posix_only
def test_a_save_that_stops_midway_leaves_the_old_file(path, dies):
    pt.save(path, {"step": 1})
    script = f"""
import resource, signal, sys, pytensor as pt
signal.signal(signal.SIGXFSZ, signal.SIG_DFL if {dies} else signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (10**5, 10**5))
pt.save(sys.argv[1], {{"w": pt.ones(10**6)}})
"""
    command = [sys.executable, "-B", "-c", script, path]
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[1])
    assert pt.load(path) == {"step": 1}
    if dies:
        assert result.returncode == -signal.SIGXFSZ
    else:
        assert f"OSError: cannot write {path}" in result.stderr
        assert os.listdir(path.parent) == [path.name]


@posix_only
def test_permissions_and_links_are_kept(path):
    ordinary, link = path.with_name("ordinary"), path.with_name("link")
    ordinary.touch()
    pt.save(path, {})
    assert path.stat().st_mode == ordinary.stat().st_mode
    path.chmod(0o640)
    link.symlink_to(path)
    pt.save(link, {"step": 2})
    assert (link.is_symlink(), path.stat().st_mode & 0o777, pt.load(path)) == (True, 0o640, {"step": 2})


def test_missing_paths_and_folders(path):
    with pytest.raises(FileNotFoundError, match=path.name):
        pt.load(path)
    with pytest.raises(FileNotFoundError, match="weights"):
        pt.save(path / "weights", {})
    with pytest.raises(PermissionError if IS_WINDOWS else IsADirectoryError):  # as from `open`
        pt.save(path.parent, {})


def test_every_truncation_is_named(path):
    pt.save(path, {"w": pt.ones(3)})
    whole = path.read_bytes()
    for contents in [*(whole[:size] for size in range(len(whole))), whole + b"\n"]:
        path.write_bytes(contents)
        with pytest.raises(pt.errors.DataLossError, match=f"{path.name} is truncated or damaged"):
            pt.load(path)


def test_foreign_files_are_named(path):
    npy, npz = io.BytesIO(), io.BytesIO()
    np.save(npy, [1])
    np.savez(npz, [1])
    pointer = b"version https://git-lfs.github.com/spec/v1\n"
    for contents in (npy.getvalue(), npz.getvalue(), pickle.dumps({"a": 1}), b"<!DOCTYPE html>", pointer):
        path.write_bytes(contents)
        with pytest.raises(ValueError, match=f"{path.name} is not a safetensors file"):
            pt.load(path)


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ({"version": 2, "tree": None}, "newer"),
        ({"version": 1, "tree": None}, "leaves out"),
        ({"version": 1, "tree": ["dict", ["w", 3]]}, "leaves out"),
        ({"version": 1, "tree": ["tensor"]}, "IndexError"),
        ({"version": 1, "tree": ["tensor", "w", "string", [1]]}, "lengths"),
        ({"version": 1, "tree": ["tensor", "w", "complex128", [9]]}, "bytes"),
        ({"version": 1, "tree": ["tensor", "w", "resource", [1]]}, "resource"),
    ],
)
def test_metadata_that_does_not_match(path, layout, message):
    safetensors.numpy.save_file({"w": np.ones(8, "u1")}, path, {"pytensor": json.dumps(layout)})
    with pytest.raises(pt.errors.DataLossError, match=f"{path.name}.*{message}"):
        pt.load(path)


def write_entry(path, dtype, shape, data):
    header = json.dumps({"w": {"dtype": dtype, "shape": shape, "data_offsets": [0, len(data)]}}).encode()
    path.write_bytes(len(header).to_bytes(8, "little") + header + data)


def test_dtype_that_pytensor_lacks(path):
    write_entry(path, "F4", [2], b"\0")
    with pytest.raises(TypeError, match=f"{path.name} holds 'w' as F4"):
        pt.load(path)


@pytest.mark.parametrize(
    ("dtype", "values"),
    [
        ("F8_E4M3", {0x01: 2**-9, 0x38: 1, 0x7E: 448, 0x7F: math.nan, 0xC1: -2.25}),
        ("F8_E5M2", {0x01: 2**-16, 0x3C: 1, 0x7B: 57344, 0x7D: math.nan, 0xFC: -math.inf}),
        ("F8_E8M0", {0x00: 2**-127, 0x7F: 1, 0xFE: 2.0**127, 0xFF: math.nan}),
    ],
)
@pytest.mark.parametrize("repeats", [0, 1, 10**5])
def test_float8_is_widened_exactly(path, dtype, values, repeats):
    write_entry(path, dtype, [repeats, len(values)], bytes(values) * repeats)
    expected = np.tile(np.float32(list(values.values())), (repeats, 1))
    np.testing.assert_array_equal(pt.load(path)["w"].numpy(), expected, strict=True)
    write_entry(path, dtype, [], bytes(values)[1:2])
    assert pt.load(path)["w"].tolist() == 1


def rewrite(path, change):
    """As another program would, keeping the metadata."""
    with safetensors.safe_open(path, "numpy") as file:
        metadata = file.metadata()
    safetensors.numpy.save_file(change(safetensors.numpy.load_file(path)), path, metadata)


def test_another_program_may_drop_add_rename_and_convert_tensors(path):
    one, words = pt.asarray([1.0]), pt.asarray([b"a"])
    pt.save(path, {"model": {"a": one, "b": one, "c": words}, "list": [one, one], "old": one, "step": 3})
    rewrite(path, lambda old: {"model.b": old["model.b"].astype("f2"), "list.1": old["list.1"], "new": old["old"]})
    expected = {"model": {"b": pt.astype(one, pt.float16)}, "list": [None, one], "step": 3, "new": one}
    assert plain(pt.load(path)) == plain(expected)
    pt.save(path, one)
    rewrite(path, lambda old: {"renamed": old["tensor"]})
    assert plain(pt.load(path)) == plain({"renamed": one})


@pytest.fixture
def index(tmp_path):
    """One shard is ours, and one another program's."""
    (folder := tmp_path / "modèle").mkdir()
    pt.save(folder / "1.safetensors", {"a": pt.asarray([1j], dtype=pt.complex128), "c": {"d": pt.asarray([b"x"])}})
    safetensors.numpy.save_file({"b": np.ones(2, ml_dtypes.bfloat16), "a": np.zeros(1)}, folder / "2.safetensors")
    shards = {"a": "1.safetensors", "b": "./2.safetensors", "c.d": "1.safetensors"}
    (path := folder / "model.safetensors.index.json").write_text(json.dumps({"metadata": {}, "weight_map": shards}))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_sharded_checkpoint(index, encoding, monkeypatch):
    index.write_text(index.read_text(), encoding=encoding)
    expected = {"a": (str(pt.complex128), [1j]), "b": (str(pt.bfloat16), [1, 1]), "c.d": (str(pt.string), [b"x"])}
    assert list(plain(pt.load(index)).items()) == list(expected.items())
    monkeypatch.chdir(index.parent)
    assert plain(pt.load(index.name)) == expected


@posix_only
def test_shards_may_be_links_as_in_hugging_faces_cache(index, tmp_path):
    for number, file in enumerate(list(index.parent.iterdir())):
        file.symlink_to(file.rename(tmp_path / f"blob{number}"))
    assert list(pt.load(index)) == ["a", "b", "c.d"]


def test_an_index_reads_only_its_own_folder(index, tmp_path):
    pt.save(tmp_path / "outside", {"a": pt.ones(1)})
    for shard in ("../outside", "./../outside", str(tmp_path / "outside"), None, ["1.safetensors"]):
        index.write_text(json.dumps({"weight_map": {"a": shard}}))
        with pytest.raises(pt.errors.DataLossError, match="not the name of a file beside it"):
            pt.load(index)


@pytest.mark.parametrize(
    ("contents", "error", "message"),
    [
        ('{"weight_map": {"a": "3", "b": "1.safetensors", "c": "4"}}', FileNotFoundError, r"beside it: \['3', '4'\]"),
        ('{"weight_map": {"a": ".."}}', FileNotFoundError, "not beside it"),
        ('{"weight_map": {"b": "1.safetensors"}}', pt.errors.DataLossError, "'b' in .*1.safetensors, which lacks it"),
        ('{"weight_map": {"a": "model.safetensors.index.json"}}', pt.errors.DataLossError, "not a safetensors file"),
        ('{"weight_map": {"a": ', pt.errors.DataLossError, "not valid JSON.*line 1"),
        ("", pt.errors.DataLossError, "not valid JSON"),
        ('{"model_type": "bert"}', pt.errors.DataLossError, "no weight_map"),
        ("[]", pt.errors.DataLossError, "no weight_map"),
    ],
)
def test_a_bad_index_is_named(index, contents, error, message):
    index.write_text(contents)
    with pytest.raises(error, match=f"{index.name}.*{message}"):
        pt.load(index)


def test_a_checkpoint_may_have_any_name(tmp_path):
    for name in ("index.json", os.fsdecode(b"caf\xe9") if IS_LINUX else "café 日本"):
        (tmp_path / name).mkdir()
        pt.save(tmp_path / name / name, {"step": 1})
        assert pt.load(tmp_path / name / name) == {"step": 1}


def tied_model():
    model = pt.nn.Sequential(pt.nn.Embedding(1, 2), pt.nn.Linear(2, 1))
    model[1].weight = model[0].weight
    return model


@pytest.mark.parametrize("names", [["0.weight"], ["1.weight"], ["0.weight", "1.weight"]])
def test_a_tied_weight_loads_from_any_of_its_names(names):
    model = tied_model()
    model.load_state_dict({"1.bias": [0]} | {name: [[math.nan, 2]] for name in names})
    np.testing.assert_array_equal(model[1].weight.numpy(), [[math.nan, 2]])


@pytest.mark.parametrize("other", [3, math.nan])
@pytest.mark.parametrize("strict", [True, False])
def test_a_tied_weight_takes_one_value(other, strict):
    model = tied_model()
    before = plain(model.state_dict())
    with pytest.raises(ValueError, match=r"0.weight and 1.weight are one variable"):
        model.load_state_dict({"0.weight": [[1, 2]], "1.weight": [[1, other]], "1.bias": [0]}, strict)
    with pytest.raises(ValueError, match=r"lacks \['0.weight', '1.weight'\]"):
        model.load_state_dict({"1.bias": [0]})
    assert plain(model.state_dict()) == before
