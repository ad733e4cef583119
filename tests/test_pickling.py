"""Pickles and copies."""

import copy
import io
import pickle
from pathlib import Path

import numpy as np
import pytest

import pytensor as pt

PLAIN = [d for d in pt._core._dtypes.BY_NAME.values() if d not in (pt.resource, pt.variant, pt.string, pt.bool)]


def out_of_band(value):
    buffers = []
    return pickle.loads(pickle.dumps(value, 5, buffer_callback=buffers.append), buffers=buffers)


DEEP = [copy.deepcopy, out_of_band, *(lambda x, p=p: pickle.loads(pickle.dumps(x, p)) for p in (0, 4, 5))]
ALL = [copy.copy, *DEEP]


class Tagged(pt.Tensor):
    __slots__ = ("slot",)

    def __init__(self, value, tag):
        super().__init__(value)
        self.tag = tag


class Weight(pt.Variable):
    def __getstate__(self):
        return self.scale

    def __setstate__(self, scale):
        self.scale = scale


@pytest.mark.parametrize("duplicate", ALL)
def test_every_dtype_keeps_its_bits(duplicate):
    for dtype in PLAIN:
        bits = np.frombuffer(np.random.default_rng(0).bytes(600 * dtype.itemsize), dtype.dtype).reshape(20, 30)
        for key in (..., np.s_[::-1, 3], np.s_[:0], np.s_[1, 2, ...]):
            result = duplicate(pt.asarray(bits, dtype=dtype)[key])
            assert (result.dtype, result.shape) == (dtype, bits[key].shape)
            assert result.numpy().tobytes() == bits[key].tobytes()
    for value in ([[b"a\0", b""]], b"x" * 99, [True, False]):
        assert duplicate(pt.asarray(value)).tolist() == value


@pytest.mark.parametrize("duplicate", ALL)
@pytest.mark.parametrize("kind", [pt.Tensor, pt.Variable, lambda a, **o: pt.Tensor(a, zero_copy=True, **o)])
def test_copies_are_independent(duplicate, kind):
    original = kind(np.array([1, 2]), name="n", persistable=True)
    result = duplicate(original)
    result += 1
    assert (type(result), result.name, result.persistable) == (type(original), "n", True)
    assert original.tolist() == [1, 2]
    original.close()
    assert result.tolist() == [2, 3]


@pytest.mark.parametrize("duplicate", ALL)
def test_copies_are_new_leaves(duplicate):
    v = pt.Variable(3.0)
    for original in (v, v * 1):
        result = duplicate(original)
        (result * result).backward()
        assert (result.grad.item(), v.grad) == (6, None)
        assert original.name != duplicate(original).name
    assert not duplicate(pt.Variable(3.0, trainable=False)).trainable
    assert not duplicate(pt.Tensor()).is_initialized


@pytest.mark.parametrize("duplicate", DEEP)
def test_subclasses_and_attributes(duplicate):
    t, w = Tagged([1], ["tag"]), Weight(2.0)
    t.slot, t.me, w.scale = 5, t, 7
    first, again, weight = duplicate([t, t, w])
    assert first is again is first.me
    assert (type(first), first.tag, first.slot, first.tolist()) == (Tagged, ["tag"], 5, [1])
    assert first.tag is not t.tag
    assert copy.copy(t).tag is t.tag
    assert (type(weight), weight.scale, weight.assign_add(1.0).item()) == (Weight, 7, 3)


def test_a_subclass_may_pickle_itself_its_own_way():
    class AsList(pt.Tensor):
        def __reduce__(self):
            return list, (self.tolist(),)

    assert repr(pickle.loads(pickle.dumps(AsList([1, 2])))) == "[1, 2]"


def test_refusals():
    with pytest.raises(TypeError, match="resource"):
        pickle.dumps(pt.Variable(1.0).handle)
    rebuild, (version, *rest), _ = pt.asarray(["a", "b"]).__reduce__()
    with pytest.raises(pickle.UnpicklingError, match="newer"):
        rebuild(version + 1, *rest)
    with pytest.raises(ValueError, match="bytes"):
        rebuild(version, pt.Tensor, "string", (3,), [b"a"], True)


def test_stored_pickle_still_loads():
    t, v, words = pickle.loads((Path(__file__).parent / "stored" / "version1.pickle").read_bytes())
    assert (t.tolist(), t.dtype, t.name, t.note) == ([[1, -2]], pt.int16, "t", "kept")
    assert (type(v), v.tolist(), v.dtype, v.trainable) == (pt.Variable, [0.5], pt.bfloat16, True)
    assert words.tolist() == [b"a\0", b""]


def test_each_name_that_a_released_pickle_can_hold_is_found():
    for line in (Path(__file__).parent / "stored" / "0.1.0" / "names.txt").read_text().splitlines():
        module, *names = line.split()
        for name in names:
            assert callable(pickle.loads(f"c{module}\n{name}\n.".encode())), (module, name)


def test_new_pickles_hold_public_names_only():
    class Recorder(pickle.Unpickler):
        def find_class(self, module, name):
            found.add(f"{module}.{name}")
            return super().find_class(module, name)

    model = pt.nn.Sequential(pt.nn.Linear(2, 2), pt.nn.BatchNorm(2), pt.tanh, pt.nn.relu, pt.linalg.det)
    tensors = [pt.ones(2), pt.Tensor(), pt.Variable("a"), pt.SelectedRows([0], [[1.0]], 2)]
    results = [pt.unique_all([1]), pt.linalg.svd(pt.eye(2)), pt.finfo(pt.float32), pt.memory()]
    others = [pt.optim.Adam(model.parameters()), pt.random.Generator(1), pt.int8, pt.asarray, pt.errors.AxisError("")]
    found = set()
    Recorder(io.BytesIO(pickle.dumps([model, tensors, results, others]))).load()
    assert {"pytensor.unpickle_tensor", "pytensor.nn.Linear", "pytensor.tanh", "pytensor.int8"} <= found
    assert not [name for name in found if name.startswith("pytensor") and "._" in name]
