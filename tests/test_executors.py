import os
import sys
import textwrap
import threading

import numpy as np
import pytest

import plugins
import pytensor as pt
from c_programs import run
from pytensor import errors
from systems import posix_only

ROWS = np.arange(6, dtype=np.float32).reshape(3, 2)


@pytest.fixture
def gate():
    with pt.Context(asynchronous=True) as context:
        gate = plugins.Gate()
        yield gate
        gate.open()
        executor = context.executor
        try:
            executor.wait()
        except errors.Error as error:
            assert "nothing opened the gate" not in str(error)


def bad_gather(x):
    return pt.raw_ops.GatherV2(params=x, indices=[7], axis=0)


def test_shapes_are_known_while_the_queue_is_held(gate):
    x = gate(ROWS)
    y = pt.sum(pt.reshape(x @ x.T + 1, (-1,))[1:], keepdims=True)
    assert (y.shape, y.dtype, y.device) == ((1,), pt.float32, pt.devices()[0])
    gate.open()
    assert y.item() == (ROWS @ ROWS.T + 1).ravel()[1:].sum()


@pytest.mark.parametrize(
    "read",
    [
        lambda x: x.numpy(),
        lambda x: x.tolist(),
        lambda x: x.T.numpy().T,
        lambda x: np.from_dlpack(x),
        lambda x: np.asarray(x.data),
        lambda x: [[item.item() for item in row] for row in x],
        lambda x: pt.Variable(x).numpy(),
        lambda x: pt.unique_values(x).numpy().reshape(3, 2),
    ],
)
def test_each_way_of_reading_waits_and_reports(gate, read):
    np.testing.assert_array_equal(read(plugins.delayed(ROWS + 100, 5000)), ROWS + 100)
    with pytest.raises(errors.BoundsError, match="GatherV2"):
        read(bad_gather(plugins.delayed(ROWS, 5000)))


@pytest.mark.parametrize("held", [False, True])
def test_a_failure_poisons_only_what_depends_on_it(gate, held):
    x = gate(ROWS) if held else pt.asarray(ROWS)
    bad = pt.exp(bad_gather(x)) + 1
    unrelated = x * 2
    gate.open()
    for _ in range(2):
        with pytest.raises(errors.BoundsError, match=r"^GatherV2: index 7"):
            bad.numpy()
    assert unrelated.tolist() == (ROWS * 2).tolist()


def test_a_failure_outlives_its_context():
    with pt.Context(asynchronous=True):
        bad = bad_gather(ROWS)
    with pytest.raises(errors.BoundsError, match="GatherV2"):
        bad + 1
    with pytest.raises(errors.BoundsError, match="GatherV2"):
        bad[0, 0] = 1


def test_a_wrong_shape_fails_at_once(gate):
    with pytest.raises(errors.InvalidArgumentError, match="broadcast"):
        gate(ROWS) + pt.ones(5)


def test_waiting_reports_the_first_failure():
    with pt.Executor() as executor:
        bad_gather(ROWS)
        pt.asarray([1]) // 0
        for _ in range(2):
            with pytest.raises(errors.BoundsError):
                executor.wait()
        executor.clear_error()
        executor.wait()
    with pt.Context(asynchronous=True) as context:
        bad_gather(ROWS)
        with pytest.raises(errors.BoundsError):
            context.wait()
        context.wait()


def test_variables_keep_program_order(gate):
    v = pt.Variable(gate(np.float32(1)))
    reads = []
    for step in range(5):
        reads.append(v.read_value() * 1)
        v.assign(v * 2)
        v.assign_add(step)
    gate.open()
    assert [read.item() for read in reads] == [1, 2, 5, 12, 27]
    assert v.item() == 58


def test_assigning_heals_a_poisoned_variable(gate):
    v = pt.Variable([[0.0, 0.0]])
    v.assign_add(bad_gather(ROWS))
    with pytest.raises(errors.BoundsError):
        v.numpy()
    assert v.assign([[1.0, 2.0]]).tolist() == [[1, 2]]


def test_writes_keep_program_order(gate):
    x, one = pt.asarray([1.0, 2.0]), gate(np.float32(1))
    before = x * one
    x[0] = 10
    threading.Timer(0.01, gate.open).start()
    x += 1
    after = x * plugins.delayed(one, 5000)
    after[1] = -1
    after *= 2
    assert (before.tolist(), x.tolist(), after.tolist()) == ([1, 2], [11, 3], [22, -2])


def test_a_queued_op_reads_shared_memory_as_it_was(gate):
    array = np.ones(5000, np.float32)
    y = pt.from_dlpack(array) * gate(np.float32(2))
    x = pt.ones(3)
    z = x * gate(np.float32(3))
    array[:] = 9
    threading.Timer(0.01, gate.open).start()
    np.from_dlpack(x)[:] = 9
    assert set(y.tolist()) == {2}
    assert z.tolist() == [3, 3, 3]


def test_borrowed_memory_is_returned_without_the_executor(gate):
    array = np.ones(5000, np.float32)
    references = sys.getrefcount(array)
    y = pt.from_dlpack(array) + gate(np.float32(1))
    assert sys.getrefcount(array) == references
    gate.open()
    assert y[0].item() == 2


def test_gradients_are_queued_too(gate):
    x = gate(ROWS)
    x.stop_gradient = False
    pt.sum(x * x * x).backward()
    gradient = x.grad
    gate.open()
    np.testing.assert_array_equal(gradient.numpy(), 3 * ROWS**2)


@pytest.mark.parametrize(("limit", "size", "admitted"), [(4, 1, 3), (0, 1, 255), (0, 2**23, 2)])
def test_the_queue_is_bounded(gate, limit, size, admitted):
    operand, queued, full = pt.empty(size), [], threading.Event()
    operand.numpy()

    def fill():
        with pt.Executor(limit=limit):
            one = gate(np.float32(1))
            for _ in range(admitted + 1):
                if len(queued) == admitted:
                    full.set()
                queued.append((operand * one).shape)

    thread = threading.Thread(target=fill)
    thread.start()
    assert full.wait(10)
    thread.join(0.05)
    assert len(queued) == admitted
    gate.open()
    thread.join()
    assert len(queued) == admitted + 1


def test_cancelling_drops_what_has_not_started(gate):
    x, manager = gate(ROWS), pt.CancellationManager()
    v = pt.Variable(ROWS)
    with manager.use():
        doomed = x + 1
        v.assign_add(x)
    dependent, spared = doomed * 2, x + 2
    assert not manager.cancelled
    manager.cancel()
    gate.open()
    with pytest.raises(errors.CancelledError, match="AddV2"):
        dependent.numpy()
    with manager.use(), pytest.raises(errors.CancelledError):
        x + 1
    assert manager.cancelled
    assert (spared.tolist(), v.tolist()) == ((ROWS + 2).tolist(), (2 * ROWS).tolist())


def test_executors_wait_for_each_other(gate):
    x = gate(ROWS)
    with pt.Executor() as second:
        assert second.asynchronous
        y, free = x + 1, plugins.delayed(ROWS, 0)
    with pt.Executor():
        assert plugins.delayed(ROWS, 0).tolist() == ROWS.tolist()
    threading.Timer(0.01, gate.open).start()
    with pt.Executor(asynchronous=False) as at_once:
        assert not at_once.asynchronous
        assert (y + free).tolist() == (2 * ROWS + 1).tolist()
        with pytest.raises(errors.BoundsError):
            bad_gather(ROWS)


def test_a_negative_limit_is_refused():
    with pytest.raises(ValueError, match="-1"):
        pt.Executor(limit=-1)


@pytest.fixture(scope="module")
def run_script(tmp_path_factory):
    library = plugins.build("tests/gate_op.c", tmp_path_factory.mktemp("gate"))
    head = f"import ctypes, os, sys\nsys.path.insert(0, {os.path.dirname(pt.__path__[0])!r})\nos.dup2(1, 2)\n"
    head += f"import pytensor as pt\nctypes.CDLL({str(library)!r})\n"
    head += "pt.reset_default_context(pt.Context(asynchronous=True))\n"
    return lambda script: run(sys.executable, "-W", "ignore", "-c", head + textwrap.dedent(script))


def test_exit_drains_the_queue(run_script):
    script = """
        import threading
        a = pt.ones((600, 600))
        (a @ a).numpy()
        def forever():
            while True:
                (a @ a).numpy()
        threading.Thread(target=forever, daemon=True).start()
        slow = pt.raw_ops.Gate(x=a, microseconds=100_000)
        kept = [slow @ a for _ in range(3)]
    """
    assert run_script(script) == ""


@posix_only
def test_a_forked_child_has_the_results_and_a_working_queue(run_script):
    script = """
        a = pt.ones((600, 600))
        queued = pt.raw_ops.Gate(x=a, microseconds=50_000) @ a
        child = os.fork()
        os.write(1, f"{(queued @ a)[5, 5].item()} ".encode())
        if child:
            print(os.waitpid(child, 0)[1])
    """
    assert run_script(script).split() == ["360000.0", "360000.0", "0"]


def test_ctrl_c_ends_each_kind_of_wait(run_script):
    script = """
        import signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        is_open = ctypes.c_int()
        x = pt.raw_ops.Gate(x=[1.0], flag=ctypes.addressof(is_open))
        def fill():
            while True:
                x + 1
        for wait in (x.numpy, x.item, lambda: pt.nonzero(x), pt.current_context().wait, fill):
            threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
            try:
                wait()
            except KeyboardInterrupt as error:
                print("interrupted", error.__context__)
        is_open.value = 1
        print((x + 1).item())
    """
    assert run_script(script).splitlines() == ["interrupted None"] * 5 + ["2.0"]
