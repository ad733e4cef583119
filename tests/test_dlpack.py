"""Sharing memory with NumPy. PyTorch and TensorFlow are in peers/."""

import subprocess
import sys
import weakref

import numpy as np
import pytest

import c_programs
import pytensor as pt

T = pt.asarray
NAMES = [name for name, d in pt._core._dtypes.BY_NAME.items() if d.kind not in ("string", "storage")]
VIEWS = [
    lambda a: a,
    lambda a: a.T,
    lambda a: a[1:, 2:],
    lambda a: a[1, 2, ...],
    lambda a: a[:0],
    lambda a: a[::-1, ::-2],
]


class Unversioned:
    """A producer from before DLPack 1.0."""

    def __init__(self, source):
        self.source = source

    def __dlpack__(self, stream=None):
        return self.source.__dlpack__()


@pytest.mark.parametrize("name", [name for name in NAMES if name != "bfloat16"])
@pytest.mark.parametrize("view", VIEWS)
def test_numpy_both_ways(name, view):
    a = view(np.arange(12).reshape(3, 4).astype(name))
    for t in (pt.from_dlpack(a), pt.from_dlpack(Unversioned(a)), T(Unversioned(a), copy=False)):
        back = np.from_dlpack(t, copy=False)
        assert (t.dtype, t.shape, t.tolist()) == (name, a.shape, a.tolist())
        assert (back.dtype, back.shape, back.tolist()) == (name, a.shape, a.tolist())
        assert np.shares_memory(back, a) or not a.size


@pytest.mark.parametrize("wrap", [lambda t: t, Unversioned])
def test_writes_are_seen_by_both_sides_and_by_no_snapshot(wrap):
    t = T([1.0, 2.0])
    snapshot, duplicate, view = t.numpy(), t.copy(), t[1:]
    shared = pt.from_dlpack(wrap(t))
    shared += 1
    t += 1
    t.close()
    assert (shared.tolist(), view.tolist()) == ([3, 4], [4])
    assert snapshot.tolist() == duplicate.tolist() == [1, 2]


def test_writes_never_reach_cached_scalars_variables_or_recorded_values():
    v, x = pt.Variable(4.0), T(4.0)
    with pt.GradientTape() as tape:
        y = v * x
    for t in (v, x):
        np.from_dlpack(t)[...] = 10
    assert (T(4.0).item(), v.item(), x.item(), tape.gradient(y, v).item()) == (4, 4, 10, 4)


def test_copy_option():
    a, t = np.zeros(2), pt.zeros(2)
    for independent in (pt.from_dlpack(a, copy=True), T(Unversioned(a)), pt.from_dlpack(t.__dlpack__(copy=True))):
        independent += 1
    np.from_dlpack(t, copy=True)[0] = 1
    assert a.tolist() == t.tolist() == [0, 0]
    with pytest.raises(BufferError, match="variable"):
        pt.from_dlpack(pt.Variable(t), copy=False)


@pytest.mark.parametrize("copy", [None, False, True])
@pytest.mark.parametrize(("device", "dl_device"), [(None, None), ("CPU:0", (1, 0))])
def test_the_producer_is_given_the_options(copy, device, dl_device):
    class Producer:
        def __dlpack__(self, **options):
            asked.append((options["copy"], options["dl_device"]))
            return np.ones(2).__dlpack__(**options)

    asked = []
    assert pt.from_dlpack(Producer(), copy=copy, device=device).tolist() == [1, 1]
    assert asked == [(copy, dl_device)]


def test_read_only_memory_stays_so():
    a = np.frombuffer(bytes(16))
    for t in (pt.from_dlpack(a), pt.broadcast_to(T(0.0), (2,))):
        assert not np.from_dlpack(t, copy=False).flags.writeable
        np.from_dlpack(t)[...] = 1
        unflagged = pt.from_dlpack(Unversioned(t))
        unflagged += 1
        assert t.tolist() == [0, 0]
        with pytest.raises(BufferError, match="read-only"):
            t.__dlpack__(copy=False)


@pytest.mark.parametrize("options", [{}, {"max_version": (1, 0)}])
def test_capsules_are_freed_once(options):
    for used in (False, True):
        a = np.ones(3)
        owner, capsule = weakref.ref(a), pt.from_dlpack(a).__dlpack__(**options)
        t = pt.from_dlpack(capsule) if used else None
        if used:
            with pytest.raises(TypeError, match="unused"):
                pt.from_dlpack(capsule)
        del a
        assert owner() is not None
        del capsule
        assert (owner() is not None) == used
        del t
        assert owner() is None


def test_failed_import_leaves_the_capsule_to_free_itself():
    a = np.frombuffer(bytearray(9), "f4", 2, 1)
    owner = weakref.ref(a)
    with pytest.raises(ValueError, match="aligned"):
        pt.from_dlpack(a, copy=False)
    del a
    assert owner() is None


@pytest.mark.parametrize("copy", [None, True])
@pytest.mark.parametrize("wrap", [lambda a: a, Unversioned, lambda a: a.__dlpack__(max_version=(1, 0))])
def test_unaligned_memory_is_copied(wrap, copy):
    a = np.frombuffer(bytearray(49), "f8", 6, 1).reshape(2, 3).T
    a[...] = np.arange(6).reshape(3, 2)
    t = pt.from_dlpack(wrap(a), copy=copy)
    t += 1
    assert t.tolist() == (a + 1).tolist() == [[1, 2], [3, 4], [5, 6]]
    with pytest.raises(BufferError, match="aligned"):
        pt.from_dlpack(wrap(a), copy=False)


def test_refusals():
    for t in (T("a"), T(1, dtype=pt.qint8), pt.Variable(1.0).handle):
        with pytest.raises(BufferError, match=str(t.dtype)):
            t.__dlpack__()
    with pytest.raises(BufferError, match="device"):
        T(1).__dlpack__(dl_device=(2, 0))
    with pytest.raises(ValueError, match="stream"):
        T(1).__dlpack__(stream=3)
    with pytest.raises(AttributeError, match="list"):
        pt.from_dlpack([1])


def run_script(script):
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, cwd=c_programs.ROOT, timeout=300
    )


def test_exit_with_shared_memory_alive():
    result = run_script("""
import threading, numpy as np, pytensor as pt
view, snapshot, capsule = np.from_dlpack(pt.ones(3)), pt.ones(3).numpy(), pt.ones(3).__dlpack__()
chain = pt.from_dlpack(np.from_dlpack(pt.asarray(bytearray(3), copy=False)))
cycle = pt.from_dlpack(np.ones(3))
cycle.me, cycle.view = cycle, np.from_dlpack(cycle)
def churn():
    while True:
        started.set()
        np.from_dlpack(pt.from_dlpack(np.ones(3)))
started = threading.Event()
threading.Thread(target=churn, daemon=True).start()
started.wait()
""")
    assert (result.returncode, result.stderr) == (0, "")


def test_collecting_a_consumer_in_the_middle_of_a_call():
    result = run_script("""
import gc, numpy as np, pytensor as pt
t = pt.zeros((50, 1))
for threshold in range(1, 60):
    gc.set_threshold(threshold)
    for work in (t.tolist, lambda: [t + t for _ in range(60)]):
        gc.collect(0)
        cycle = [np.from_dlpack(pt.from_dlpack(np.ones(3)))]
        cycle.append(cycle)
        del cycle
        work()
""")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_finalizer_in_the_middle_of_a_call_may_use_the_c_library():
    result = run_script("""
import ctypes, gc, glob, pytensor as pt
from pytensor._system import LIBRARY_SUFFIX
(path,) = glob.glob(f"{pt.__path__[0]}/lib/*pytensor{LIBRARY_SUFFIX}")
ran = []
class Foreign:
    def __init__(self, library):
        self.delete, self.cycle = library.TFE_DeleteTensorHandle, self
        self.handle = pt.from_dlpack(__import__("numpy").ones(3))  # whose deleter makes the library give up the GIL
    def __del__(self):
        ran.append(self.delete(ctypes.c_void_p(self.handle._handle)))
t = pt.zeros((50, 1))
for library in (ctypes.CDLL(path), ctypes.PyDLL(path)):
    for threshold in range(1, 60):
        gc.set_threshold(threshold)
        for work in (t.tolist, lambda: pt.unstack(t)):
            gc.collect(0)
            Foreign(library)
            work()
assert ran
""")
    assert (result.returncode, result.stderr) == (0, "")
