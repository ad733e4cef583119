"""The ways into a tensor."""

import array
import collections
import ctypes
import enum
import gc
import math
import mmap
import weakref

import numpy as np
import pytest

import pytensor as pt
from pytensor._native import lib

T = pt.asarray
INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
NUMBERS = [*INTEGERS, "float16", "bfloat16", "float32", "float64", "complex64", "complex128"]
QUANTIZED = ["qint8", "quint8", "qint16", "quint16", "qint32"]


def assert_holds(tensor, expected, dtype=None):
    expected = np.asarray(expected)
    assert tensor.shape == expected.shape
    assert tensor.dtype == (dtype or expected.dtype.name)
    assert tensor.numpy().tolist() == expected.tolist()


def unaligned(a):
    shifted = np.frombuffer(bytearray(a.nbytes + 1), a.dtype, a.size, 1).reshape(a.shape)
    shifted[...] = a
    return shifted


def field(a):
    records = np.zeros(a.shape, [("value", a.dtype), ("pad", "u1")])
    records["value"] = a
    return records["value"]


LAYOUTS = {
    "dense": lambda a: a,
    "swapped": lambda a: a.astype(a.dtype.newbyteorder()) if a.dtype.kind != "V" else a,
    "reversed": lambda a: a[::-1, ::-2],
    "fortran": np.asfortranarray,
    "broadcast": lambda a: np.broadcast_to(a[0], (3, *a.shape)),
    "unaligned": unaligned,
    "field": field,
    "read-only": lambda a: np.frombuffer(a.tobytes(), a.dtype),
    "empty": lambda a: a[:0],
    "0-d": lambda a: a[1, 2, ...],
    "scalar": lambda a: a[1, 2],
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["bool", *NUMBERS])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_arrays_of_any_layout(name, layout):
    for columns in (3, 9001):
        source = LAYOUTS[layout]((np.arange(4 * columns) % 101).reshape(4, -1).astype(getattr(pt, name).dtype))
        assert_holds(T(source), source, name)
        assert_holds(T(source, dtype=pt.complex128), source.astype(np.complex128))


@pytest.mark.parametrize("n", [4, 10**6])
@pytest.mark.parametrize("make", [T, pt.Tensor, pt.Variable, lambda a: T(a[::-1])[::-1], lambda a: T(memoryview(a))])
def test_foreign_memory_is_copied(n, make):
    a = np.zeros(n)
    t = make(a)
    a[0] = 9
    assert t[0].item() == 0


@pytest.mark.parametrize(
    ("value", "dtype"),
    [
        (True, "bool"),
        (3, "int64"),
        (1.5, "float32"),
        (1j, "complex64"),
        ([], "float32"),
        ([[], []], "float32"),
        ([True, 2], "int64"),
        ([[1, 2.5], (True, 4)], "float32"),
        ([1, 2j], "complex64"),
        ([range(2), [5, 6]], "int64"),
        (range(10, -7, -3), "int64"),
        (range(0), "int64"),
        (range(2**62, 2**62 + 3), "int64"),
        (array.array("h", [1, -2]), "int16"),
        (bytearray(b"ab"), "uint8"),
        ((ctypes.c_double * 2)(0.1, 2), "float64"),
        (collections.deque([1, 2]), "int64"),
        (collections.namedtuple("Point", "x y")(1, 2), "int64"),
        ([enum.IntEnum("Level", "LOW").LOW, 2], "int64"),
        ([np.int8(1), np.int8(2)], "int8"),
        ([np.int8(1), np.int16(300), 2, np.True_], "int16"),
        ([np.float64(0.1), 0.7], "float64"),
        ([np.arange(2, dtype="i2")] * 3, "int16"),
        ([np.arange(2, dtype="i2"), np.ones(2, "f4")], "float32"),
        ([[[1, 2]], np.ones((1, 2), "i4")], "int32"),
        (np.ma.array([1, 2], mask=False), "int64"),
        (np.array([[2, 0.5, True]], object), "float32"),
    ],
)
def test_inferred_dtypes(value, dtype):
    assert_holds(T(value), np.array(value, dtype))


def test_python_floats_follow_the_default_dtype():
    pt.set_default_dtype(pt.float64)
    try:
        assert [T(0.7).item(), *T([0.7]).tolist(), T(0.7j).item()] == [0.7, 0.7, 0.7j]
    finally:
        pt.set_default_dtype(pt.float32)


def test_array_protocol():
    class Wrapper:
        def __array__(self, dtype=None, copy=None):
            return np.arange(3, dtype="u2")

    assert_holds(T(Wrapper()), np.arange(3, dtype="u2"))
    assert_holds(T([Wrapper(), Wrapper()]), np.array([[0, 1, 2]] * 2, "u2"))


def test_lists_of_tensors_are_differentiable():
    a, b = pt.Tensor(2.0, stop_gradient=False), pt.Tensor(3.0, dtype=pt.float64, stop_gradient=False)
    packed = T([[a, 0.7], [b, a]])
    assert_holds(packed, [[2, 0.7], [3, 2]])
    (packed * packed).backward(np.ones((2, 2)))
    assert (a.grad.item(), b.grad.item()) == (8, 6)
    assert_holds(T([T([1, 2]), [3, 4]]), [[1, 2], [3, 4]])


@pytest.mark.parametrize("wrap", [lambda a: a, lambda a: [a, a], lambda a: [a, [1, 2]]])
def test_masked_entries_are_refused(wrap):
    with pytest.raises(ValueError, match=r"\.filled\(\)"):
        T(wrap(np.ma.array([1, 2], mask=[False, True])))


@pytest.mark.parametrize("name", INTEGERS + QUANTIZED)
def test_integers_fit_exactly_or_overflow(name):
    bounds = np.iinfo(name.removeprefix("q"))
    for value in (bounds.min, bounds.max):
        assert T(value, dtype=name).item() == value
        assert T([[value, 0]], dtype=name).tolist() == [[value, 0]]
    for value in (bounds.min - 1, bounds.max + 1):
        forms = [value, value, [0, value], range(value, value + 1), np.array([value], object)]
        if -(2**63) <= value < 2**64:
            forms += [np.array(value), np.array(value)[()], np.full(5000, value), T(np.array([value]))]
        for form in forms:
            with pytest.raises(OverflowError, match=f"{value} does not fit {name}"):
                T(form, dtype=name)


def test_huge_integers():
    for value in (2**63, 2**70, [2**70], 10**5000):
        with pytest.raises(OverflowError, match="int64"):
            T(value)
    for _ in range(2):
        with pytest.raises(OverflowError):
            T([1], dtype=pt.int32) + 2**40
    with pytest.raises(OverflowError):
        T(10**400, dtype=pt.float32)
    assert T([2**70, 0.5]).tolist() == [2.0**70, 0.5]


@pytest.mark.filterwarnings("error")
def test_floats_are_rounded_once():
    assert T(0.7, dtype=pt.float64).item() == (T(1.0, dtype=pt.float64) * 0.7).item() == 0.7
    assert pt.astype([0.7], pt.float64).item() == T(0.7j, dtype=pt.complex128).item().imag == 0.7
    assert T(1 + 2**-11 + 2**-40, dtype=pt.float16).item() == 1 + 2**-10
    assert T([1 + 2**-8 + 2**-40], dtype=pt.bfloat16).item() == 1 + 2**-7
    for value in (1e300, [1e300], np.array(1e300)):
        assert T(value, dtype=pt.float32).item() == T(value, dtype=pt.float16).item() == math.inf


def test_equal_scalars_keep_their_own_bits_and_types():
    x = T(1.0)
    assert [math.copysign(1, v.item()) for v in (x * 0.0, x * -0.0, T(0.0), T(-0.0))] == [1, -1, 1, -1]
    assert [type(T(v).item()) for v in (0, 0.0, False, 0j)] == [int, float, bool, complex]
    written = T(5.0)
    written += 1
    assert T(5.0).item() == 5


@pytest.mark.parametrize(
    ("value", "dtype", "message"),
    [
        (1.5, "int32", "1.5.*int32"),
        ([1, 2.0], "int32", "2.0.*int32"),
        (np.ones(2, complex), "int32", "complex128.*int32"),
        (2, "bool", "2.*bool"),
        (1j, "float32", "1j.*float32"),
        ("1", "float32", "'1'.*float32"),
        (["a", 1], None, "1.*string"),
        (1, "string", "1.*string"),
        (1, "variant", "1.*variant"),
        (None, None, "None"),
        (None, "float32", "None.*float32"),
        ([1, None], None, "None"),
        ({}, "int8", r"\{\}.*int8"),
        ({1}, None, "set"),
        (iter([1]), None, "iterator"),
        (np.ndarray, None, "type"),
        (np.array(["2020"], "M8[Y]"), None, "datetime64"),
        ([np.timedelta64(1, "s"), 1], None, "timedelta64"),
    ],
)
def test_wrong_kinds_are_refused(value, dtype, message):
    with pytest.raises(TypeError, match=message):
        T(value, dtype=dtype)


@pytest.mark.parametrize(
    "value", [[[5, 6], 7], [7, [5, 6]], [[], [1]], [[1], []], [np.ones(2), np.ones(3)], [np.ones(2), 1.0], [["a"], "b"]]
)
def test_ragged_sequences(value):
    with pytest.raises(ValueError, match="ragged"):
        T(value)


@pytest.mark.parametrize("before", [[], [1], [[1, 2, 3]], [np.ones((3, 3))]])
def test_lists_that_contain_themselves(before):
    loop = [*before]
    loop += [loop, loop]
    with pytest.raises(ValueError, match=r"itself|ragged"):
        T(loop)


def test_object_array_that_contains_itself():
    loop = np.empty(1, object)
    loop[0] = loop
    with pytest.raises(ValueError, match="itself"):
        T(loop)
    loop[0] = None


def test_nesting_limit():
    value = 1
    for _ in range(32):
        value = [value]
    assert T(value).shape == (1,) * 32
    with pytest.raises(ValueError, match="32"):
        T([value])


def test_strings_keep_every_byte():
    words = [b"", b"\0", b"a\0b\0", bytes(range(256)) * 3]
    assert T(words).tolist() == T(np.array(words, object)).numpy().tolist() == words
    assert [T(word).item() for word in words] == words
    assert T([["é\0", b"\xff"]]).tolist() == [[b"\xc3\xa9\0", b"\xff"]]
    for dtype in ("U", "S", "T"):
        assert T(np.array([["ab"], ["c"]], dtype)).tolist() == [[b"ab"], [b"c"]]
        assert T(np.zeros((0, 2), dtype)).dtype is pt.string
    assert T([np.str_("a"), np.bytes_(b"b"), "c"]).tolist() == [b"a", b"b", b"c"]
    assert T(np.str_("a")).item() == b"a"
    with pytest.raises(UnicodeEncodeError):
        T(["a", "\ud800"])


def test_tensors_are_copied_only_when_written():
    t = T(np.arange(10**5))
    assert T(t) is T(t, copy=False) is T(t, dtype=pt.int64) is pt.astype(t, pt.int64, copy=False) is t
    before = pt.memory().live_bytes
    copies = [T(t, copy=True), t.copy(), pt.Tensor(t)]
    assert pt.memory().live_bytes == before
    for duplicate in copies:
        duplicate += 1
        duplicate.close()
    assert t[0].item() == 0


def test_host_tensor_handles():
    with pt.SafeTensorHandle(lib.TF_AllocateTensor(lib.TF_INT32, [2], 1, 8)) as host:
        memory = pt._native.ffi.cast("int32_t *", lib.TF_TensorData(host._pointer))
        memory[0:2] = [3, 4]
        copied, shared = T(host), T(host, copy=False)
        memory[0] = 5
    assert (copied.tolist(), shared.tolist()) == ([3, 4], [5, 4])


BORROWERS = [lambda a, **options: T(a, copy=False, **options), lambda a, **o: pt.Tensor(a, zero_copy=True, **o)]


@pytest.mark.parametrize("borrow", BORROWERS)
@pytest.mark.parametrize("name", ["float32", "bfloat16", "complex128"])
def test_borrowing_shares_and_keeps_the_owner(borrow, name):
    a = np.zeros((2, 3), getattr(pt, name).dtype)
    t, owner = borrow(a.T[::-1]), weakref.ref(a)
    t += 1
    a[0, 2] += 1
    del a
    gc.collect()
    assert owner().tolist() == [[1, 1, 2], [1, 1, 1]]
    assert t.tolist() == [[2, 1], [1, 1], [1, 1]]
    t.close()
    assert owner() is None


@pytest.mark.parametrize("borrow", BORROWERS)
def test_borrowing_buffers_and_tensors(borrow):
    memory, source = bytearray(2), T([1, 2])
    for t in (borrow(memory), borrow(source)):
        t += 1
    assert (memory, source.tolist()) == (b"\1\1", [2, 3])


@pytest.mark.parametrize("borrow", BORROWERS)
def test_what_cannot_be_borrowed(borrow):
    a = np.ones(4, "f4")
    for value in (1.0, [1], "a", range(2), np.float32(1), a.astype(">f4"), unaligned(a), field(a), a.astype(object)):
        with pytest.raises(ValueError, match="without a copy"):
            borrow(value)
    for value in (a, T(a)):
        with pytest.raises(ValueError, match="without a copy"):
            borrow(value, dtype=pt.float64)


def test_read_only_memory_map_refuses_writes(tmp_path):
    (tmp_path / "data").write_bytes(bytes(16))
    with open(tmp_path / "data", "rb") as file:
        sources = [np.memmap(file, "f4", "r"), mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)]
    for source in sources:
        t = T(source, copy=False)
        for target in (t, t[1:]):
            with pytest.raises(ValueError, match="read-only"):
                target += 1
        assert not np.from_dlpack(t, copy=False).flags.writeable
        assert (t + 1)[0].item() == 1


def test_device_option():
    t = T([1], device="CPU:0")
    assert T(t, device=t.device) is T(t, device="CPU:0", copy=False) is t
    with pytest.raises(pt.errors.Error, match="TPU"):
        T([1], device="TPU:7")


@pytest.mark.parametrize("n", [1, 10**4])
def test_true_may_be_any_nonzero_byte(n):
    """Pillow's one-bit images use 255."""
    t = T(np.array([255, 0, 2] * n, "u1").view(bool))
    assert t.numpy().tobytes() == b"\1\0\1" * n


@pytest.mark.parametrize("dtype", [None, "float64", "float16", "complex64"])
@pytest.mark.parametrize("n", [1, 64, 65, 5000])
def test_long_lists_with_a_late_float(dtype, n):
    rows = [(i % 100, True) for i in range(n)] + [[-1, 0.5]]
    assert_holds(T(rows, dtype=dtype), np.array(rows, dtype or "float32"))
