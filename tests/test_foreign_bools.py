"""To NumPy and to C, any nonzero byte is a true bool."""

import pickle

import numpy as np
import pytest

import pytensor as pt
from pytensor._exchange._elements import from_memory
from replaying import assert_same


def written_after_borrowing(a):
    memory = np.zeros(a.shape, "u1")
    tensor = pt.from_dlpack(memory.view(bool))
    memory[...] = a.view("u1")
    return tensor


def assigned(x):
    target = pt.zeros(x.shape, dtype=bool)
    target[...] = x
    target[:1] = x[:1]
    return target


def updated(x):
    x ^= pt.ones(x.shape, dtype=bool)
    return x


WAYS_IN = [
    pt.asarray,
    pt.from_dlpack,
    pt.Variable,
    written_after_borrowing,
    lambda a: pt.from_dlpack(a, copy=True),
    lambda a: pt.from_dlpack(a[::-1].copy()[::-1]),
    lambda a: pt.asarray(memoryview(a)),
    lambda a: pt.asarray(a, copy=False),
    lambda a: pt.Tensor(a, zero_copy=True),
    lambda a: pt.Variable(pt.from_dlpack(a)),
    lambda a: pickle.loads(pickle.dumps(pt.from_dlpack(a))),
    lambda a: from_memory(pt.bool, a.shape, a.tobytes(), a.size),
]
USES = [
    *(pt.sum, pt.all, pt.any, pt.max, pt.argmax, pt.count_nonzero, pt.cumsum, pt.sort, pt.argsort, pt.unique_values),
    *(pt.logical_not, assigned, updated),
    lambda x: x.astype("uint8"),
    lambda x: x.astype("float32"),
    lambda x: x.copy().sum(),
    lambda x: x == x[::-1],
    lambda x: x & x[::-1],
    lambda x: pt.concat([x, x]).sum(),
    lambda x: pt.broadcast_to(x, (2, *x.shape)).sum(),
    lambda x: pt.nonzero(x)[0],
    lambda x: pt.where(x, 1.0, 2.0),
    lambda x: pt.arange(x.size)[x],
    lambda x: x[pt.arange(3)].sum(),
]


@pytest.mark.parametrize("way_in", WAYS_IN)
@pytest.mark.parametrize("repeats", [1, 5000])
def test_any_nonzero_byte_is_true(way_in, repeats):
    data = np.tile(np.array([2, 0, 255, 1, 128], "u1"), repeats)
    for number, use in enumerate(USES):
        result, expected = use(way_in(data.copy().view(bool))), use(pt.asarray(data != 0))
        assert result.numpy().tobytes() == expected.numpy().tobytes(), number


ONES = pt.ones((40, 40))
FUSED_USES = {
    "a sum": pt.sum,
    "a view": lambda x: (x[::-1, ::2] & x[:, 1::2]).astype("uint8") + 1,
    "an epilogue": lambda x: ONES @ ONES + x.astype("uint8"),
    "a loop": lambda x: pt.scan(lambda total, row: (total + row.sum(), ~row), pt.asarray(0), x),
}


@pytest.mark.parametrize("use", FUSED_USES.values(), ids=FUSED_USES)
@pytest.mark.parametrize("view", [np.s_[:, :40], np.s_[::-1, ::2], np.s_[...]])
def test_a_replayed_function_takes_any_nonzero_byte_as_true(use, view):
    memory = np.zeros((40, 40 if view is ... else 80), "u1")
    x, function = pt.from_dlpack(memory.view(bool)[view]), pt.function(use)
    for byte in (1, 1, 1, 1, 2, 255, 128):
        memory[:, ::3] = byte
        assert_same(function(x), use(pt.asarray(memory[view] != 0)))
    assert "A plan of" in function.explain()
