"""Indexing and assignment, against NumPy."""

import contextlib
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from numpy.testing import assert_array_equal

import pytensor as pt

quickly = settings(max_examples=200, deadline=None, database=None)


def numbered(shape, dtype=np.int32):
    return np.arange(np.prod(shape, dtype=int)).reshape(shape).astype(dtype)


def same(tensor, array):
    assert_array_equal(tensor.numpy(), np.asarray(array), strict=True)


@st.composite
def keys(draw, shape):
    """A valid key of any kind of item, whose arrays broadcast together."""
    picks = draw(
        hnp.array_shapes(min_dims=1, max_dims=2, min_side=0 if draw(st.integers(0, 5)) == 0 else 1, max_side=3)
    )
    items, axis, has_ellipsis = [], 0, False
    for _ in range(draw(st.integers(0, len(shape) + 2))):
        kind = draw(st.sampled_from(["int", "slice", "whole", "array", "array", "mask", "new", "ellipsis", "bool"]))
        if kind == "new":
            items.append(None)
        elif kind == "bool":
            items.append(draw(st.booleans()) or picks[-1] > 0)
        elif axis == len(shape) and kind != "ellipsis":
            continue
        elif kind == "ellipsis":
            if not has_ellipsis:
                items.append(...)
                axis, has_ellipsis = draw(st.integers(axis, len(shape))), True
        elif kind == "mask":
            masked = shape[axis : axis + draw(st.integers(1, 2))]
            if picks[-1] <= np.prod(masked):
                order = np.array(draw(st.permutations(range(np.prod(masked)))), int).reshape(masked)
                items.append(order < picks[-1])
                axis += len(masked)
        else:
            length = shape[axis]
            axis += 1
            if kind == "whole":
                items.append(slice(None))
            elif kind == "slice" or length == 0:
                items.append(draw(st.slices(length + 1)))
            elif kind == "int":
                items.append(draw(st.integers(-length, length - 1)))
            else:
                dims = tuple(draw(st.sampled_from([1, dim])) for dim in picks[draw(st.integers(0, len(picks))) :])
                dtype = draw(st.sampled_from([np.int64, np.int64, np.int8]))
                items.append(draw(hnp.arrays(dtype, dims, elements=st.integers(-length, length - 1))))
    return (*items, *[slice(None)] * (len(shape) - axis) * has_ellipsis)


@st.composite
def indexed(draw):
    """An array, a tensor of the same values in some layout, and a key."""
    shape = draw(hnp.array_shapes(min_dims=0, max_dims=4, min_side=draw(st.sampled_from([0, 1, 2, 2])), max_side=4))
    array = numbered(shape)
    tensor = (
        pt.flip(pt.asarray(np.flip(array.T)[...] if shape else array)).T if draw(st.booleans()) else pt.asarray(array)
    )
    return array, tensor, draw(keys(shape))


def with_tensors(key):
    return tuple(pt.asarray(item) if isinstance(item, np.ndarray) else item for item in key)


@quickly
@given(indexed())
def test_reading_and_whether_it_views(drawn):
    array, tensor, key = drawn
    expected, result = array[key], tensor[with_tensors(key)]
    same(result, expected)
    same(tensor[key], expected)
    array[...], tensor[...] = -1, -1
    same(result, expected)


@quickly
@given(indexed(), st.integers(-1, 3), st.booleans())
def test_writing(drawn, dropped, as_variable):
    array, tensor, key = drawn
    if as_variable and not any(isinstance(item, bool) for item in key):
        tensor = pt.Variable(tensor)
    value = -1 - numbered(array[key].shape[dropped:]) if dropped >= 0 else -7
    array[key], tensor[with_tensors(key)] = value, value
    same(tensor, array)


@settings(quickly, max_examples=100)
@given(indexed())
def test_gradients_of_reading_and_writing(drawn):
    array, _, key = drawn
    key = tuple(item for item in key if not isinstance(item, bool))
    x = pt.Tensor(array, dtype=pt.float64, stop_gradient=False)
    value = pt.Tensor(np.ones(array[key].shape), stop_gradient=False)
    y = x * 1
    y[key] = value
    ((y * pt.asarray(array + 1)).sum() + x[key].sum()).backward()

    writer = np.full(array.shape, -1)
    writer[key] = numbered(value.shape)
    reads = np.bincount(np.ravel(array[key]), minlength=array.size).reshape(array.shape)
    assert_array_equal(x.grad.numpy(), np.where(writer < 0, array + 1, 0) + reads)
    expected = np.zeros(value.size)
    expected[writer[writer >= 0]] = (array + 1)[writer >= 0]
    assert_array_equal(value.grad.numpy().ravel(), expected)


STATEMENTS = [
    "x[0][1][2] = 5",
    "for row in x: row += 1",
    "for row in x[0, 0]: row += 1",
    "x[1:] += x[:-1]",
    "x[:-1] += x[1:]",
    "x[::-1] = x",
    "x[...] = x.mT[:, :3, :1]",
    "x[0, 0, 0], x[1, 1, 1] = x[1, 1, 1], x[0, 0, 0]",
    "x[[0, 0, 1]] += 1",
    "x[[1, 0]] = x",
    "v = x.reshape(-1); v[v[:5]] = v[5:10]",
    "x.T[1] *= 2",
    "x[x % 3 == 0] = -1",
    "x[x % 3 == 0] *= 2",
    "x[:, ::2][x[:, ::2] > 5] = 0",
    "x[np.int64(1), np.uint8(0) : np.int32(2)] = 9",
    "x[-(10**30) : 10**30 : 10**30] = 4",
    "x[0] = np.ones((1, 1, 3, 4), 'int32')",
    "x[[0, 1], 0] = [[[1], [2]]]",
    "x[[]] = 1",
    "x[range(2), (0, 2)] = 7",
    "x.flatten()[0] = 9; x.copy()[1] = 9; x.ravel()[2] = 9",
    "x.swapaxes(0, 2).squeeze()[0].fill(3)",
    "x[0, 0] = 3 in x, 99 in x, len(x), len(list(reversed(x)))",
]


@pytest.mark.parametrize("statement", STATEMENTS)
def test_statement_acts_as_in_numpy(statement):
    array = numbered((2, 3, 4))
    tensor = pt.asarray(array)
    for x in (array, tensor):
        exec(statement, {"x": x, "np": np})
    same(tensor, array)


@pytest.mark.parametrize(
    "key",
    [
        *(2, -3, 10**30, (0, 0, 0), (..., ...), 1.0, "a", [0.5], [2], [True], np.ones((2, 2), bool)),
        *(([0], [0], [0]), ([0, 1], [0, 1, 2]), ([0], ..., ...), (slice(None), [True]), ([0], 10**30), ([0], 3)),
        (np.uint64([2**64 - 1]), [0]),
        (slice(None), slice(None), [0]),
    ],
    ids=repr,
)
def test_bad_keys_change_nothing(key):
    x = pt.zeros((2, 3))
    with pytest.raises(IndexError):
        x[key]
    with pytest.raises(IndexError):
        x[key] = 1
    assert not x.any()


def test_bad_slices_and_values():
    x = pt.zeros((2, 3), dtype=pt.int8)
    for key, value, error in [
        (slice(None, None, 0), 1, ValueError),
        (slice(0.5), 1, TypeError),
        (0, 1.5, TypeError),
        (0, 300, OverflowError),
        (0, [1, 2], ValueError),
        ([0, 5], 1, IndexError),
    ]:
        with pytest.raises(error):
            x[key] = value
    assert not x.any()
    with pytest.raises(TypeError, match="0-d"):
        iter(x[0, 0])


@pytest.mark.parametrize("dtype", ["bool", "int8", "float16", "float32", "int64", "complex128"])
@pytest.mark.parametrize("size", [63, 200, 300_001])
def test_masks(dtype, size):
    rng = np.random.default_rng(0)
    array = rng.integers(0, 100, (size, 3)).astype(dtype)
    for share in (0.002, 0.5):
        mask, tensor = rng.random((size, 3)) < share, pt.asarray(array)
        same(tensor[mask], array[mask])
        same(tensor[mask[:, 0]], array[mask[:, 0]])
        array[mask] = tensor[mask] = share < 0.1
        same(tensor, array)


def test_an_empty_mask_matches_any_size():
    x, mask = leaf(), np.zeros(0, bool)
    x[mask].sum().backward()
    y = pt.ones((2, 3))
    y[mask] = y[:, mask] = 0
    assert (x.grad.tolist(), y[mask].shape, y[:, mask].shape, bool(y.all())) == ([0, 0, 0], (0, 3), (2, 0), True)


def test_strings():
    x = pt.asarray([b"a", b"b" * 100, b"c"])
    x[[True, False, False]] = b"d" * 50
    x[1:] = x[:2]
    assert x[[2, 0]].tolist() == [b"b" * 100, b"d" * 50]
    assert x[np.array([False, True, False])].tolist() == [b"d" * 50]


def test_views_outlive_their_source_and_snapshots_keep_their_values():
    x = pt.arange(6)
    whole, part, snapshot, copy = x[...], x[2:], x.numpy(), x.copy()
    whole.close()
    x[3] = -1
    x.close()
    assert part.tolist() == [2, -1, 4, 5]
    assert snapshot.tolist() == copy.tolist() == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("key", [0, (1, 2), [0], np.ones((2, 3), bool)], ids=["int", "element", "array", "mask"])
def test_read_only_targets(key):
    frozen = np.zeros((2, 3))
    frozen.flags.writeable = False
    broadcast = pt.broadcast_to(pt.zeros(3), (2, 3))
    for target in (broadcast, broadcast[::-1], pt.asarray(frozen, copy=False), pt.Variable(frozen)[:]):
        with pytest.raises(ValueError, match="read-only"):
            target[key] = 1
        assert not target.any()


def test_a_write_reaches_borrowed_memory_that_overlaps_the_value():
    array = np.arange(6)
    pt.asarray(array, copy=False)[[1, 2, 3]] = pt.asarray(array[:3], copy=False)
    assert array.tolist() == [0, 0, 1, 2, 4, 5]


@pytest.mark.parametrize("make", [pt.asarray, pt.Variable])
def test_a_small_write_leaves_the_memory_where_it_is(make):
    x = make(pt.zeros((1000, 100)))
    mask = pt.arange(x.size).reshape(x.shape) == 777

    def address():
        return x.numpy().ctypes.data

    start = address()
    for key in (5, (5, 5), slice(2, 4), [1, 3], ([1, 3], slice(2, 9)), (slice(None), [4]), mask, mask[:, 77]):
        x[key] = 1
        assert address() == start
        x[key] = x[key] + 1
        assert address() == start
    if make is pt.asarray:  # a view of a variable is a snapshot, which a write must leave behind
        x[0] = x[5]
        x[1:3] += 1
        assert address() == start


def test_writes_to_a_variable_are_atomic():
    v, size = pt.Variable(pt.zeros((64, 2048))), 200

    def write(row):
        for i in range(size):
            v[[row, row + 2], ::2] = i + 1
            v[10:] = row

    threads = [threading.Thread(target=write, args=(row,)) for row in range(2)]
    for thread in threads:
        thread.start()
    while any(thread.is_alive() for thread in threads):
        seen = v.numpy()
        assert (seen[:2] == seen[2:4]).all() and seen[10:].min() == seen[10:].max()
    assert (v.numpy()[:4, ::2] == size).all()


@pytest.mark.parametrize("make", [pt.asarray, pt.Variable])
def test_a_write_waits_for_queued_operands(make):
    with pt.Context(asynchronous=True):
        slow = pt.ones((300, 300))
        x = make(pt.zeros((3, 300)) + (slow @ slow)[:3])
        x[0] = (slow @ slow @ slow)[0]
        x[(slow @ slow)[0, :1].astype(pt.int64) - 299] = 7
        x[x + (slow @ slow)[:3] == 600] = 8
        assert x.tolist() == [[90_000] * 300, [7] * 300, [8] * 300]


def leaf(values=(1.0, 2.0, 3.0)):
    return pt.Tensor(list(values), stop_gradient=False)


def test_filling_an_untracked_tensor_is_recorded():
    x, out = leaf(), pt.zeros(3)
    out[0] = x[0]
    for i in (1, 2):
        out[i] = out[i - 1] * x[i]
    out[2] += x[0]
    out[2].backward()
    assert x.grad.tolist() == [7, 3, 2]


def test_writes_that_gradients_cannot_follow_are_refused():
    x = leaf()
    y, base = x * 2, pt.zeros((2, 3))
    with pt.no_grad():
        hidden_view, view_of_leaf = y[1:], x[1:]
    writes = [(x, 0, 1.0), (y, 0, 1.0), (base[0], ..., x), (hidden_view, 0, 1.0), (view_of_leaf, [0], 1.0)]
    for target, key, value in writes:
        with pytest.raises(pt.errors.TrackedWriteError):
            target[key] = value
        with pytest.raises(pt.errors.TrackedWriteError):
            target += value
    assert (x.tolist(), y.tolist(), bool(base.any())) == ([1, 2, 3], [2, 4, 6], False)
    with pt.no_grad():
        view_of_leaf[0] = 5
    (x * x).sum().backward()
    assert x.grad.tolist() == [2, 10, 6]


def test_a_view_made_before_the_tape_cannot_change_what_it_watches():
    x = pt.ones(3)
    early = x[1:]
    for _ in range(2):
        with pt.GradientTape() as tape:
            tape.watch(x)
            y = x[:2] * 2
            with pytest.raises(pt.errors.TrackedWriteError):
                early[0] = 5
        assert tape.gradient(y, x).tolist() == [2, 2, 0]
    early[0] = 5
    assert x.tolist() == [1, 5, 1]


@pytest.mark.parametrize("shape", [(0,), (2, 0), (0, 3)])
def test_an_empty_dimension_of_a_mask_matches_any_size(shape):
    array, tensor, mask = np.ones((2, 3)), pt.asarray(np.ones((2, 3))), np.zeros(shape, bool)
    same(tensor[mask], array[mask])
    tensor[mask] = 0
    same(tensor, array)


@pytest.mark.parametrize("bad", [50, -51, 2**63 - 1, -(2**63)])
def test_one_bad_index_among_many_is_found_before_any_write(bad):
    x, indices = pt.zeros(50), np.append(np.arange(1000) % 100 - 50, bad)
    with pytest.raises(IndexError, match=f"index {bad} "):
        x[indices]
    with pytest.raises(IndexError, match=f"index {bad} "):
        x[indices] = 1
    assert not x.any()


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int64", "uint64", "float16", "float32", "complex64", "string"])
def test_a_written_value_converts_as_the_constructor_does(dtype):
    def outcome(function, *arguments):
        try:
            return repr(function(*arguments).tolist())
        except (TypeError, OverflowError) as error:
            return TypeError if isinstance(error, TypeError) else OverflowError

    def written(value):
        x = pt.zeros(1, dtype)
        x[0] = value
        return x[0]

    for value in (0, 1, -1, 300, 2**40 + 1, 2**63, 2**70, 2.0, -0.0, 0.1, 1e300, pt.asarray(7), pt.asarray(0.5)):
        assert outcome(written, value) == outcome(lambda v: pt.Tensor(v, dtype=dtype), value)


@pytest.mark.parametrize(
    "element", [lambda x: x[1][2], lambda x: x[1, 2], lambda x: x[np.int64(1), 2], lambda x: [*x[1]][2]]
)
def test_a_write_to_a_copied_element_is_refused(element):
    x = pt.zeros((2, 3))
    with pytest.raises(TypeError, match="copy of the element"):
        element(x)[...] = 5
    with pytest.raises(TypeError, match="copy of the element"):
        element(x).fill(5)
    total = element(x)
    total += 1
    x[1, 2, ...][...] = 5
    x[1][2] += 1
    x[1][0], x[1][2] = x[1][2], x[1][0]
    assert (total.item(), x.tolist()) == (1, [[0, 0, 0], [6, 0, 0]])


@pytest.mark.parametrize("key", [(1, 2), 1, np.s_[::-1, None, 1:], np.s_[..., 0], np.s_[2:2], (), np.s_[-1, ::5]])
@pytest.mark.parametrize("block", [contextlib.nullcontext, pt.profile, pt.Executor, lambda: pt.device("CPU:0")])
def test_a_view_is_the_same_with_and_without_dispatch(key, block):
    expected = np.arange(12.0).reshape(3, 4)
    x = pt.asarray(expected)
    with block():
        part = x[key]
    numpy_part = expected[key]
    x += 1
    expected += 1
    assert (part.shape, part.tolist()) == (numpy_part.shape, numpy_part.tolist())


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint64", "float16", "float64", "complex128"])
@pytest.mark.parametrize("block", [contextlib.nullcontext, pt.profile, pt.Executor, lambda: pt.device("CPU:0")])
def test_an_element_is_written_alike_with_and_without_dispatch(dtype, block):
    expected = np.zeros((3, 4), dtype)
    x = pt.asarray(expected)
    view, expected_view = x.T[::-1], expected.T[::-1]
    for key in [(0, 0), (-1, 1), (2, ...), (3, None, 2), (..., 1), (1, -3)]:
        before, expected_before = x.copy(), expected.copy()
        with block():
            view[key] = True if dtype == "bool" else 1
        expected_view[key] = 1
        assert (x.tolist(), before.tolist()) == (expected.tolist(), expected_before.tolist())


def test_a_refused_element_changes_nothing():
    x = pt.zeros((2, 3), pt.int8)[...]
    for key, value, error in [((2, 0), 1, IndexError), ((0, 0), 128, OverflowError), ((0, 0), 0.5, TypeError)]:
        with pytest.raises(error):
            x[key] = value
    assert not x.any()
    x.close()
    with pytest.raises(pt.errors.ClosedError):
        x[0, 0] = 1
