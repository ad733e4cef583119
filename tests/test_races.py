"""Threads that change, close and collect what others are using. Without the GIL, they do so at the very same time."""

import contextlib
import contextvars
import gc
import itertools
import os
import sys
import sysconfig
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pytensor as pt
from fresh_process import run_quietly

IS_FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
SECONDS = (0.4 if IS_FREE_THREADED else 0.1) * float(os.environ.get("PYTENSOR_TEST_EFFORT", 1))


def race(*steps):
    """Repeats each step on a thread of its own, for a while and at least a few times."""
    start, interval = threading.Barrier(len(steps)), sys.getswitchinterval()

    def repeat(step):
        start.wait()
        deadline = time.monotonic() + SECONDS
        for turn in itertools.count():
            step()
            if turn >= 5 and time.monotonic() > deadline:
                return

    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(steps)) as pool:
            list(pool.map(repeat, steps))
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.only_if(IS_FREE_THREADED)
def test_the_gil_stays_off():
    run_quietly("""
        import sys, pytensor as pt
        pt.nn, pt.optim, pt.linalg.det(pt.eye(2)), pt.ones(1, dtype="bfloat16").numpy()
        assert not sys._is_gil_enabled()
    """)


USES = {
    "an op": lambda x: (x + x - x).tolist(),
    "an index": lambda x: x[:].tolist(),
    "iteration": lambda x: [item.item() for item in x],
    "NumPy": lambda x: x.numpy().tolist(),
    "DLPack": lambda x: np.from_dlpack(x).tolist(),
    "a list": lambda x: pt.stack([x, x])[1].tolist(),
    "a variable": lambda x: pt.Variable(x).tolist(),
    "a gradient": lambda x: pt.grad(lambda y: (y * y).sum() / 2)(x).tolist(),
    "a replay": pt.function(lambda x: x * 1),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_a_use_that_races_with_a_close_is_right_or_refused(use):
    box = [pt.ones(3)]

    def replace():
        former, box[0] = box[0], pt.ones(3)
        former.close()

    def read():
        with contextlib.suppress(pt.errors.ClosedError):
            assert list(map(float, use(box[0]))) == [1, 1, 1]

    race(replace, read, read, lambda: box[0].close())


def test_one_object_is_given_new_handles_by_several_threads():
    x = pt.Tensor([1.0])

    def read():
        with contextlib.suppress(pt.errors.ClosedError):
            assert (x + 1).item() == 2

    race(lambda: x.__init__([1.0]), lambda: x.__init__([1.0]), x.close, read)


@pytest.mark.parametrize("dtype", [None, pt.float64])
def test_lists_change_as_they_are_converted(dtype):
    def new_row():
        return [float(i) for i in range(50)]

    rows = [new_row() for _ in range(4)]

    def change():
        rows[1] = new_row()
        rows[2][:] = new_row()
        rows[3].extend(new_row())
        del rows[3][50:]

    def convert():
        with contextlib.suppress(ValueError, RuntimeError):  # while a row is too long
            assert pt.asarray(rows, dtype=dtype).tolist() == [new_row()] * 4

    race(change, convert, convert)


def test_a_list_of_operands_changes_during_the_call():
    parts = [pt.ones(1) for _ in range(8)]

    def change():
        parts[:] = [pt.ones(1) for _ in range(8)]

    def join():
        assert pt.concat(parts).tolist() == [1] * 8

    race(change, join, join)


def test_one_capsule_has_one_consumer():
    capsules, taken = [pt.ones(2).__dlpack__()], []

    def take():
        capsule = capsules[-1]
        if (tensor := pt._bridge.import_capsule(capsule)) is not None:
            taken.append(tensor.tolist())
            capsules.append(pt.ones(2).__dlpack__())

    race(take, take, take)
    assert taken == [[1, 1]] * (len(capsules) - 1)


def test_a_function_is_recorded_and_replayed_as_its_state_is_replaced():
    class Layer:
        def __init__(self):
            self.weight = pt.ones(2)

    config, extras = {"scale": float("2"), "layers": [Layer()]}, {"bias": [float("1")]}

    @pt.function
    def apply(x, extras):
        return x * config["scale"] * config["layers"][0].weight + extras["bias"][0]

    def replace_numbers():
        config["scale"], extras["bias"] = float("2"), [float("1")]
        extras["bias"][:] = [float("1")]

    def replace_layer():
        config["layers"][0] = Layer()
        time.sleep(0.02)

    calls = []

    def call():
        assert apply(pt.ones(2), extras).tolist() == [3, 3]
        calls.append(None)

    race(replace_numbers, replace_layer, call, call, call)
    assert f"called {len(calls)} times" in apply.explain()


def test_threads_record_functions_of_their_own_at_once():
    def record():
        double = pt.function(lambda x: x * 2)
        assert [double(pt.full(1, float(i))).item() for i in range(4)] == [0, 2, 4, 6]
        assert "Replayed" in double.explain()

    race(record, record, record, lambda: gc.collect(0))


def test_a_gradient_function_in_a_cycle_lasts_while_others_collect():
    @pt.custom_gradient
    def triple(x):
        return x * 1, lambda grad: grad * 3

    def differentiate():
        w = pt.Variable(2.0)
        h, g = w * 1, triple(w)
        h.register_hook(lambda grad, h=h: grad * h)
        time.sleep(0)
        y = h * 1 + g
        del h, g
        time.sleep(0)
        y.backward()
        assert w.grad.item() == 5

    race(differentiate, differentiate, gc.collect)


def test_a_block_ends_while_other_threads_run_ops_in_its_state():
    box = [contextvars.copy_context()]

    def enter_and_leave():
        outer, inner = pt.on_tensor_created(lambda tensor: None), pt.no_grad()
        outer.__enter__(), inner.__enter__()
        box[0] = contextvars.copy_context()
        outer.__exit__(None, None, None), inner.__exit__(None, None, None)

    def compute():
        assert box[0].copy().run(lambda: (pt.ones(1) + 1).item()) == 2

    race(enter_and_leave, compute, compute)


def test_threads_enter_and_leave_one_block():
    block, w = pt.no_grad(), pt.Variable(1.0)

    def enter():
        with block:
            assert (w * 2).stop_gradient
        assert not (w * 2).stop_gradient

    race(enter, enter, enter)


def test_the_default_context_is_replaced_under_running_ops():
    def compute():
        assert (pt.ones(2) * 3).sum().item() == 6

    race(pt.reset_default_context, compute, compute)


def test_cached_ops_are_dropped_as_others_run_them():
    x, factors = pt.ones(2), itertools.count()

    def compute():
        for factor in itertools.islice(factors, 100):
            assert pt.raw_ops.LeakyRelu(features=-x, alpha=float(factor % 3000)).tolist() == [-(factor % 3000)] * 2

    race(gc.collect, compute, compute)


def test_an_iterator_gives_each_row_to_one_thread():
    rows, seen = iter(pt.arange(2000)), []
    race(*[lambda: seen.extend(row.item() for row in itertools.islice(rows, 200))] * 3)
    assert sorted(seen) == list(range(2000))


def test_training_steps_on_shared_variables_are_all_counted():
    w, steps = pt.Variable(0.0), []

    def step():
        with pt.scope():
            (w * 1).backward()
            w.assign_add(1)
        steps.append(None)

    race(step, step, step)
    assert w.item() == w.grad.item() == len(steps)
