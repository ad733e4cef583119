"""Memory and handles, from their first use to the end of the process."""

import os
import sys
import textwrap
import threading

import numpy as np
import pytest

import pytensor as pt
from c_programs import run
from instruments import INSTRUMENTED
from systems import posix_only


@pytest.fixture(params=[False, True], ids=["at_once", "queued"])
def context(request):
    with pt.Context(asynchronous=request.param) as context:
        yield context


def run_script(script):
    """All that the script prints, to stderr too."""
    head = f"import os, sys\nsys.path.insert(0, {os.path.dirname(pt.__path__[0])!r})\nos.dup2(1, 2)\n"
    head += "import pytensor as pt\n"
    return run(sys.executable, "-c", head + textwrap.dedent(script))


@pytest.mark.parametrize("size", [4, 100_000])
def test_an_array_outlives_close_and_assign(context, size):
    t, v = pt.ones(size) * 2, pt.Variable(pt.ones(size) * 3)
    from_tensor, from_variable = t.numpy(), v.numpy()
    t.close()
    v.assign_add(pt.ones(size)).assign(pt.zeros(size))
    assert all(pt.full((size,), 7.0)[-1].item() == 7 for _ in range(4))
    assert (set(from_tensor), set(from_variable)) == ({2}, {3})


@pytest.mark.parametrize(
    "no_op", [lambda x: x.astype(x.dtype), lambda x: x[...], lambda x: x.to_device(x.device), pt.Tensor.copy]
)
def test_closing_the_result_of_a_no_op_spares_its_input(context, no_op):
    x = pt.ones(5000) + 1
    no_op(x).close()
    assert x[0].item() == 2


def test_writes_through_views_are_numpys(context):
    def write(x):
        x[0][1][2] = 5
        for row in x:
            row += 1
        x[1:] += x[:-1]
        return np.asarray(x)

    array = np.arange(30_000.0).reshape(3, 2, 5000)
    np.testing.assert_array_equal(write(pt.asarray(array) * 2), write(array * 2))


def test_a_read_only_memory_map_refuses_writes(context, tmp_path):
    np.save(tmp_path / "ones.npy", np.ones(4))
    x = pt.asarray(np.load(tmp_path / "ones.npy", mmap_mode="r"), copy=False)
    for write in (lambda: x.__setitem__(0, 2), lambda: x.__iadd__(1)):
        with pytest.raises(ValueError, match="read-only"):
            write()
    assert x.tolist() == [1] * 4


@pytest.mark.parametrize("asynchronous", [False, True])
def test_a_variable_outlives_its_thread_and_its_context(asynchronous):
    def in_thread(work):
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()

    def make():
        with context.use():
            held.append(pt.Variable(pt.ones(10_000)))

    context, held = pt.Context(asynchronous=asynchronous), []
    in_thread(make)
    context.close()
    assert held[0][-1].item() == 1
    before = pt.memory()
    in_thread(held.clear)
    assert (before.live_handles - pt.memory().live_handles, before.live_bytes - pt.memory().live_bytes) == (2, 40_008)


def test_an_unused_capsule_is_freed_once(context):
    before = pt.memory().live_bytes
    capsule = (pt.ones(10_000) + pt.ones(10_000)).__dlpack__()
    assert pt.memory().live_bytes - before == 40_000
    del capsule
    assert pt.memory().live_bytes == before


@pytest.mark.parametrize("block", [pt.scope, lambda: pt.device(None)], ids=["scoped", "unscoped"])
def test_a_long_loop_levels_off(context, block):
    pt.trim_memory()  # what other tests cached would be given back meanwhile
    x, levels, quarter = pt.ones(4), [], 10_000 if INSTRUMENTED else 250_000
    with block():
        for i in range(4 * quarter):
            x * (i + 0.5)
            if i % quarter == quarter - 1:
                levels.append(pt.memory()[:3])
    assert levels[0] == levels[-1]


def test_the_cache_stays_capped():
    script = """
        for megabytes in range(1, 201):
            pt.empty(megabytes << 20, dtype="uint8").close()
            assert pt.memory().cached_bytes <= (32 + 2 * megabytes) << 20
        print(pt.memory().cached_bytes > 0)
        pt.trim_memory()
        print(pt.memory().cached_bytes)
    """
    assert run_script(script).split() == ["True", "0"]


def test_impossible_sizes_fail_at_once(context):
    with pytest.raises(MemoryError):
        pt.zeros((2**40,))
    with pytest.raises(ValueError, match="too large"):
        pt.zeros((2**40, 2**40))


def test_exit_is_clean():
    script = """
        import threading, numpy as np
        from examples.logging_device import LoggingDevice
        a = pt.ones((700, 700))
        cycle = [pt.ones(3), pt.Variable(1.0), pt.from_dlpack(np.ones(3))]
        cycle.append(cycle)
        view = np.from_dlpack(pt.ones(3))
        LoggingDevice().register("LOG:0")
        logged = pt.ones(3).to_device("LOG:0")
        started = threading.Event()
        def forever():
            while True:
                a @ a
                started.set()
        threading.Thread(target=forever, daemon=True).start()
        started.wait()
    """
    assert run_script(script) == ""


@posix_only
def test_large_ops_work_in_a_forked_child():
    script = """
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        a = pt.ones((1000, 1000))
        (a + a) @ a
        child = os.fork()
        print(os.waitpid(child, 0)[1] if child else ((a + a) @ a)[-1, -1].item())
    """
    assert run_script(script).split() == ["2000.0", "0"]
