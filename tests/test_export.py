"""The ways out of a tensor."""

import math
import operator
import sys
import tracemalloc

import numpy as np
import pytest

import pytensor as pt

T = pt.asarray
READABLE = [d for d in pt._core._dtypes.BY_NAME.values() if d not in (pt.resource, pt.variant, pt.string)]


@pytest.mark.parametrize("dtype", READABLE, ids=str)
@pytest.mark.parametrize("shape", [(), (1, 1), (0, 2), (2, 0), (4, 8), (3, 11, 2)])
def test_values_of_every_dtype(dtype, shape):
    source = (np.arange(math.prod(shape)) * 3 - 100).astype(dtype.dtype).reshape(shape)
    whole = T(source, dtype=dtype)
    for t, expected in [(whole, source), (pt.permute_dims(whole, range(len(shape))[::-1]), source.T)]:
        assert (t.numpy().dtype, t.numpy().shape) == (expected.dtype, expected.shape)
        assert repr(t.tolist()) == repr(t.numpy().tolist()) == repr(expected.tolist())
        assert t.size != 1 or repr(t.item()) == repr(expected.item())


@pytest.mark.parametrize("n", [4, 10**5])
@pytest.mark.parametrize("dtype", [pt.float32, pt.bfloat16])
@pytest.mark.parametrize("read", [pt.Tensor.numpy, np.asarray])
def test_snapshots_outlive_writes_and_close(n, dtype, read):
    t, v, lender = pt.ones(n, dtype=dtype), pt.Variable(pt.ones(n, dtype=dtype)), np.ones(n, dtype.dtype)
    assert np.shares_memory(read(t), read(t[::-2]))
    snapshots = [read(t), read(t[::-2]), read(v), read(T(lender, copy=False))]
    t += 1
    v.assign_add(t)
    v.assign(t)
    lender += 1
    t.close()
    v.close()
    for _ in range(3):
        pt.zeros(n, dtype=dtype)
    for snapshot in snapshots:
        assert (snapshot == 1).all()
        with pytest.raises(ValueError, match="WRITEABLE"):
            snapshot.flags.writeable = True


def test_np_array_copies_and_casts():
    t = T([1, 2])
    duplicate = np.array(t)
    duplicate += 1
    assert t.tolist() == [1, 2]
    assert np.asarray(t, dtype="f4").dtype == "f4"
    assert np.array([t, t]).tolist() == [[1, 2], [1, 2]]
    assert np.array([T(1.5), T(2.5)]).tolist() == [1.5, 2.5]
    with pytest.raises(ValueError, match="copy"):
        np.asarray(t, dtype="f4", copy=False)


def test_python_scalars():
    assert [bool(T(x)) for x in (0, [[2]], math.nan, -0.0, 1j, "", "a")] == [0, 1, 1, 0, 1, 0, 1]
    assert [int(T(x)) for x in (-2.7, True, np.uint64(2**64 - 1))] == [-2, 1, 2**64 - 1]
    assert type(int(T(True))) is int
    assert (float(T(3)), float(T(np.float16(0.5))), complex(T(1 + 2j)), complex(T(2))) == (3, 0.5, 1 + 2j, 2)
    assert "abc"[T(np.uint16(1))] == "b"
    for convert in (bool, int, float, complex, pt.Tensor.item):
        for value in ([1, 2], [], ["a", "b"]):
            with pytest.raises(ValueError, match="shape"):
                convert(T(value))
    for convert, value in [(float, 1j), (int, 1j), (float, "1"), *((operator.index, x) for x in (1.0, True, [1]))]:
        with pytest.raises(TypeError):
            convert(T(value))


READERS = [pt.Tensor.numpy, pt.Tensor.item, pt.Tensor.tolist, np.asarray, float, bool, operator.attrgetter("data")]


@pytest.mark.parametrize("read", READERS)
def test_unreadable_tensors(read):
    for t in (pt.Variable(1.0).handle, pt.Tensor(dtype=pt.variant, shape=())):
        with pytest.raises(TypeError, match=str(t.dtype)):
            read(t)
    for value in (1.0, "a"):
        with T(value) as t:
            pass
        with pytest.raises(pt.errors.ClosedError):
            read(t)


def test_buffers():
    t = T([[1, 2], [3, 4]], dtype=pt.int16)
    views = [t.T.data, t.T.__buffer__(0), t.T.__buffer__(0x3C)]
    strided = memoryview(t.T) if sys.version_info >= (3, 12) else t.T.__buffer__(0x11C)
    t.close()
    assert (strided.readonly, strided.strides, strided.tolist()) == (True, (2, 4), [[1, 3], [2, 4]])
    for view in views:
        assert (view.readonly, view.c_contiguous, view.format, view.tolist()) == (True, True, "h", [[1, 3], [2, 4]])
    assert T(2.5).data.shape == ()
    with pytest.raises(BufferError, match="read-only"):
        T(1).__buffer__(1)
    with pytest.raises(BufferError, match="string"):
        bytes(T("a").data)


def test_numpy_functions_give_arrays():
    a = np.array([[1.0, 4], [9, 2]])
    calls = [np.sum, np.mean, np.max, np.sqrt, np.transpose, np.argsort, np.add.reduce, np.linalg.inv, np.shape]
    calls += [lambda x: np.concatenate([x, x]), lambda x: np.reshape(x, 4), lambda x: np.clip(a, a_min=x, a_max=5)]
    for call in calls:
        assert repr(call(T(a))) == repr(call(a))
    np.testing.assert_allclose(T(a), a)
    for write in (lambda t: np.add(a, a, out=t), lambda t: np.copyto(t, a), lambda t: np.add.at(t, 0, 1)):
        with pytest.raises((TypeError, ValueError), match=r"read-only|write"):
            write(T(a))


@pytest.mark.parametrize(
    "name",
    [
        "add",
        "sub",
        "mul",
        "truediv",
        "floordiv",
        "mod",
        "pow",
        "matmul",
        "and_",
        "or_",
        "xor",
        "lshift",
        "rshift",
        "eq",
        "ne",
        "lt",
        "le",
        "gt",
        "ge",
    ],
)
def test_operators_with_numpy_values_give_tensors(name):
    apply, a, b = getattr(operator, name), np.array([8, 2, 3]), np.array([2, 4, 3])
    for left in [a] if name == "matmul" else [a, np.int64(4), np.array(4)]:
        for result, expected in [(apply(left, T(b)), apply(left, b)), (apply(T(b), left), apply(b, left))]:
            assert type(result) is pt.Tensor
            assert result.tolist() == expected.tolist()


def test_in_place_operator_on_an_array_writes_to_it():
    a = same = np.ones(2)
    a += T([1.0, 2.0])
    assert a is same
    assert a.tolist() == [2, 3]


def test_repr():
    assert repr(T([[1, 2], [3, 4]])) == "Tensor([[1, 2],\n        [3, 4]], dtype=int64)"
    assert repr(pt.Variable(0.5, dtype=pt.bfloat16)) == "Variable(0.5, dtype=bfloat16, stop_gradient=False)"
    assert repr(T(np.zeros((0, 2)))) == "Tensor([], shape=(0, 2), dtype=float64)"
    assert repr(pt.Tensor(dtype=pt.variant, shape=2)) == "<Tensor of variant, shape=(2,)>"
    words = T([str(i) for i in range(2000)])
    assert repr(words) == "Tensor([b'0', b'1', b'2', ..., b'1997', b'1998', b'1999'], shape=(2000,), dtype=string)"
    words.close()
    assert (repr(words), repr(pt.Tensor())) == ("<closed Tensor>", "<uninitialised Tensor>")


@pytest.mark.parametrize("value", [1.5, "a", np.ones((), pt.bfloat16.dtype), np.ones(1)])
def test_repr_costs_only_what_it_shows(value):
    huge = pt.broadcast_to(T(value, copy=False if np.ndim(value) else None), (2**12, 2**40))
    tracemalloc.start()
    text = repr(huge)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert text.count("...") == 7
    assert peak < 10**6


def test_format():
    assert f"{T(0.1)} {T(2 / 3):.2f} {T([5]):03d} {T([5])}" == "0.1 0.67 005 Tensor([5], dtype=int64)"
    with pytest.raises(TypeError, match="shape"):
        format(T([1, 2]), "d")


def test_an_array_without_a_copy_is_one():
    for t in (pt.ones((2, 3)).T, pt.Variable([1.0]), pt.ones(2, dtype=pt.bfloat16)):
        assert np.shares_memory(t.__array__(copy=False), t.numpy())
    assert np.asarray(pt.zeros(0), copy=False).size == 0
    with pytest.raises(ValueError, match="without a copy"):
        np.asarray(pt.asarray(["a"]), copy=False)
    with pytest.raises(ValueError, match="without a copy"):
        pt.from_dlpack(np.ones(2)).__array__(copy=False)


def test_another_type_is_asked_for_numpys_functions():
    class Other:
        def __array_function__(self, function, types, args, kwargs):
            return function, len(types)

    class Plain(np.ndarray):
        pass

    t = pt.ones(1)
    assert np.concatenate([t, Other()]) == (np.concatenate, 2)
    assert np.concatenate([t, np.zeros(1).view(Plain)]).tolist() == [1, 0]


@pytest.mark.parametrize("size", [1, 2, 3, 5, 17, 100, 100_000])
@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_an_exported_copy_is_dense_and_aligned(size, dtype):
    class Capsule:
        def __dlpack__(self, **options):
            return t.__dlpack__(copy=True)

    x, array = pt.ones(size + 1, dtype=dtype), np.ones(size + 1, dtype)
    for t in (x, x[1:], x[::-1], x[1], x + x, pt.asarray(array), pt.from_dlpack(array[1:]), pt.asarray([1.0] * size)):
        exported = np.from_dlpack(Capsule())
        assert (exported.ctypes.data % 64, exported.flags.c_contiguous) == (0, True)
        assert exported.tolist() == t.tolist()
