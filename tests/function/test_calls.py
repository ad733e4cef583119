"""What a function takes and gives, and the settings under which it is called."""

import collections
import concurrent.futures
import copy
import cProfile
import dataclasses
import gc
import inspect
import itertools
import pickle
import signal
import sys
import weakref

import numpy as np
import pytest

import pytensor as pt
from replaying import assert_same, check, line_of, normal, replayed
from systems import posix_only

Pair = collections.namedtuple("Pair", "first second")


@dataclasses.dataclass
class Batch:
    x: pt.Tensor
    scale: float


@pt.function
def double(x, by=2):
    """Doubles."""
    return x * by


class Model(pt.nn.Module):
    def __init__(self, scale):
        self.scale, self.w = scale, pt.Variable(normal(3, seed=scale), trainable=False)

    @pt.function
    def forward(self, x):
        return x * self.w * self.scale


def test_it_looks_like_its_body():
    assert (double.__name__, double.__doc__, str(inspect.signature(double))) == ("double", "Doubles.", "(x, by=2)")
    assert pickle.loads(pickle.dumps(double)) is copy.deepcopy(double) is double
    model = Model(1)
    assert str(inspect.signature(model.forward)) == "(x)" and model.forward == model.forward != Model(1).forward
    with pytest.raises(TypeError, match="must be callable"):
        pt.function(3)
    with pytest.raises(TypeError, match="missing 1 required"):
        double()


def test_containers_and_keywords():
    @pt.function
    def f(pair, items, *rest, table, **others):
        total = pair.first + pair.second[0] + sum(items) + sum(rest) + table["a"] - others["z"]
        return {"total": total, "parts": [Pair(total * 2, None), (1, "text", 2.5, pt.int8, total.shape)]}

    def call(function, seed):
        a, b, c, d, e, g = (normal(3, seed=seed + index) for index in range(6))
        return function(Pair(a, [b]), [c, 1], d, table={"a": e}, z=g)

    for seed in range(5):
        assert_same(call(f, seed), call(f.__wrapped__, seed))
    assert f._replay_count == 3 and type(call(f, 0)["parts"][0]) is Pair and call(f, 0) is not call(f, 0)


def test_dataclasses():
    f = pt.function(lambda batch: Batch(batch.x * batch.scale, 1.0))
    for seed, scale in enumerate([2.0] * 4 + [3.0] * 4):
        result = f(Batch(normal(3, seed=seed), scale))
        assert_same([result.x, result.scale], [normal(3, seed=seed) * scale, 1.0])
    assert f._replay_count == 4


def test_python_arguments_are_part_of_the_signature():
    f, x = pt.function(lambda x, k: (x * 2, k)), normal(3)
    for k in (0, 0.0, -0.0, False, 1, True, 1.0, -1, -2, "1", None, (1,), (True,), [1], float("nan"), np.int8(1), 1j):
        check(f, x, k)


def test_results_that_it_did_not_make():
    w, table = normal(3), {"k": 1}

    @pt.function
    def f(x):
        y = x + 1
        return x, w, y, y, table, x[0]

    check(f, normal(3))
    x = normal(3, seed=1)
    results = replayed(f, x)
    assert results[0] is x and results[1] is w and results[2] is results[3] and results[4] is table
    assert results[5]._by_integers == x[0]._by_integers


@pytest.mark.parametrize("make", [lambda y: lambda: y, lambda y: iter([y]), lambda y: {1}, lambda y: np.ones(2)])
def test_a_result_that_only_the_body_can_make(make):
    f = pt.function(lambda x: make(x + 1))
    results = [f(normal(3)) for _ in range(5)]
    assert len(set(map(id, results))) == 5 and "stays eager" in f.explain()


def test_a_container_that_it_changes():
    @pt.function
    def f(items):
        items.reverse()
        return items[0] + 1

    a, b = normal(3), normal(3, seed=1)
    for _ in range(6):
        items = [a, b]
        assert_same(f(items), b + 1)
        assert items[0] is b


def test_a_variable_as_an_argument():
    f = pt.function(lambda v, x: v.assign_add(x) * 2)
    for start in range(6):
        v = pt.Variable([float(start)], trainable=False)
        assert (f(v, pt.ones(1)).tolist(), v.tolist()) == ([2 * start + 2], [start + 1])
    assert f._replay_count == 4


def test_methods_keep_no_instance_alive():
    models, x = [Model(scale) for scale in range(1, 21)], normal(3)
    for _ in range(3):
        for model in models:
            assert_same(model(x), x * model.w * model.scale)
    for model in [*models, copy.deepcopy(models[0])]:
        check(model.forward, x)
    references = [weakref.ref(model) for model in models] + [weakref.ref(model.w)]
    gc.disable()
    try:
        del models, model
        assert not any(reference() is not None for reference in references)
    finally:
        gc.enable()


def test_other_callables():
    class Scales:
        @staticmethod
        @pt.function
        def static(x):
            return x * 2

        @classmethod
        @pt.function
        def of_class(cls, x):
            return x * len(cls.__name__)

    x, layer = normal(2, 3), pt.nn.Linear(3, 2)
    assert [Scales.of_class(x).tolist() for _ in range(4)] == [(x * 6).tolist()] * 4
    with pt.no_grad():
        for function in (Scales.static, pt.function(pt.tanh), pt.function(layer), pt.function(layer.forward)):
            check(function, x)


def helper(a, b):
    return pt.asarray(a) * b


def rebinding(x, w):
    x = pt.asarray(x, dtype=pt.float64)
    return x.sum() * w


def aliasing(x, w):
    y = x
    return pt.asarray(x) * w + float(y[0, 0])


def writing(x, w):
    t = pt.asarray(x)
    t += w
    return t, pt.asarray(x)


ONLY_CONVERTED = [
    lambda x, w: pt.asarray(x) * w,
    lambda x, w: x @ w.T + (w * x).sum(),
    lambda x, w: pt.exp(x) * x.shape[0] / len(x) * w,
    lambda x, w: helper(x, w) if isinstance(x, np.ndarray) else None,
    lambda x, w: pt.nn.Sequential(pt.tanh, lambda y: y * w)(x),
    pt.no_grad()(lambda x, w: pt.add(x, w)),
    pt.multiply,
    rebinding,
    writing,
]
READ_BY_NUMPY = [
    lambda x, w: pt.asarray(x * 2) * w,
    lambda x, w: pt.asarray(x) * w - float(x.mean()),
    lambda x, w: pt.asarray(x) * w - float(np.max(x)),
    lambda x, w: w * x if x[0, 0] > 0 else w - x,
    lambda x, w: pt.asarray(x.T.T) * w,
    lambda x, w: pt.asarray([x, x]) * w,
    lambda x, w: pt.stack([pt.asarray(row) for row in x]) + x * w,
    lambda x, w: (lambda: float(x.sum()))() * w * x,
    lambda *args: args[1] * args[0] + float(args[0][0, 0]),
    lambda x, w: helper(x, w) * helper(-x, w),
    aliasing,
]


@pytest.mark.parametrize(
    ("body", "rows"), [*itertools.product([*ONLY_CONVERTED, *READ_BY_NUMPY], [2, 1500]), (rebinding, 200_000)]
)
def test_numpy_arrays_as_arguments(body, rows):
    f, w, x = pt.function(body), normal(1, 3), np.empty((rows, 3), np.float32)
    for seed in (0, 0, 0, 0, 1, 2, 3):
        x[...] = np.random.default_rng(seed).normal(size=x.shape)
        assert_same(f(x, w), body(x, w))
    for other in (x[::-1], x.astype(np.float64), x.astype(">f4")):
        assert_same(f(other, w), body(other, w))
    if body in ONLY_CONVERTED:
        assert_same(replayed(f, x + 1, w), body(x + 1, w))


def test_under_a_scope():
    f, x = pt.function(lambda x: (x, x + 1, x * 2 + 1)), normal(3)
    for _ in range(5):
        with pt.scope() as scope:
            same, kept, closed = f(x)
            scope.keep(kept)
        assert (same.closed, kept.closed, closed.closed) == (False, False, True)
    assert f._replay_count == 3


def test_scopes_within_it():
    @pt.function
    def inner(x):
        with pt.scope() as scope:
            return scope.keep(x * 2 + 1)

    check(inner, normal(3))
    outer, x = pt.scope(), normal(3)
    keeps = pt.function(lambda x: outer.keep(x + 1))
    with outer:
        results = [keeps(x) for _ in range(5)]
    assert not any(result.closed for result in results)


def test_hooks_are_told_of_every_tensor():
    f, x, made = pt.function(lambda x: x * 2 + 1), normal(3), []
    check(f, x)
    with pt.on_tensor_created(made.append), pt.track_leaks() as tracker:
        f(x)
    assert len(made) == sum(tracker.open_tensors().values()) == 2


def test_under_a_profile_and_an_executor():
    f, x = pt.function(lambda x: x * 2 + 1), normal(3)
    with pt.Executor():
        for _ in range(9):
            assert_same(f(x), x * 2 + 1)
    with pt.profile():
        check(f, x)
    with pt.profile() as profile:
        replayed(f, x)
    assert "Function" in str(profile)
    with pt.Executor():
        assert_same(f(x), x * 2 + 1)


def test_gradients_flow_through_it():
    w, x = pt.Variable(normal(3)), normal(3, seed=1)
    f = pt.function(lambda x: (pt.tanh(x * w)).sum())

    def gradients(function):
        with pt.GradientTape() as tape:
            tape.watch(x)
            y = function(x)
        w.clear_grad()
        function(x).backward()
        return [*tape.gradient(y, [x, w]), w.grad]

    for _ in range(6):
        assert_same(gradients(f), gradients(f.__wrapped__))
    assert "no_grad" in f.explain()
    with pt.no_grad():
        check(f, x)
    assert_same(gradients(f), gradients(f.__wrapped__))


def test_nesting_and_recursion():
    multiply = pt.function(pt.multiply)

    @pt.function
    def power(x, n):
        return x if n == 1 else multiply(power(x, n - 1), x)

    x = normal(3)
    check(power, x, 4)
    check(power, x, 3)
    eager = pt.function(lambda x: power(x, 4).tolist())
    assert [eager(x) for _ in range(6)] == [(x * x * x * x).tolist()] * 6


def test_32_threads():
    total = pt.Variable(0)

    @pt.function
    def f(x):
        total.assign_add(1)
        return pt.tanh(x) * 2 + x.sum()

    def work(seed):
        x = normal(5 + seed % 3, seed=seed)
        expected = (pt.tanh(x) * 2 + x.sum()).tolist()
        return all(f(x).tolist() == expected for _ in range(200))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with concurrent.futures.ThreadPoolExecutor(32) as pool:
            assert all(pool.map(work, range(32)))
    finally:
        sys.setswitchinterval(interval)
    assert total.item() == 32 * 200 and f._replay_count > 0


@pytest.mark.parametrize("hooks", [[sys.settrace], [sys.setprofile], [sys.settrace, sys.setprofile]])
def test_a_debugger_or_a_profiler_goes_on_working(hooks):
    f, x, calls, former = pt.function(lambda x: x + 1), normal(3), [], (sys.gettrace(), sys.getprofile())

    def hook(frame, event, argument):
        if event == "call" and frame.f_code is f.__wrapped__.__code__:
            calls.append(event)

    try:
        for install in hooks:
            install(hook)
        before = sys.gettrace(), sys.getprofile()
        for _ in range(4):
            f(x)
        assert (sys.gettrace(), sys.getprofile()) == before
    finally:
        sys.settrace(former[0])
        sys.setprofile(former[1])
    assert (len(calls), f._replay_count) == (2 * len(hooks), 2)


def test_under_cprofile():
    with cProfile.Profile():
        check(pt.function(lambda x: x + 1), normal(3))


def test_reading_a_value_keeps_it_eager():
    def clipped(x):
        if x.sum() > 0:
            return x
        return -x

    f = pt.function(lambda x: clipped(x + 1) * 2)
    for seed in range(8):
        assert_same(f(normal(3, seed=seed) * 9), clipped(normal(3, seed=seed) * 9 + 1) * 2)
    assert f"{line_of(clipped, 'if x.sum()')} it reads a tensor's values" in f.explain()


@pytest.mark.parametrize(
    "body",
    [
        lambda x: x * x[0].item(),
        lambda x: x * float(x.numpy()[0]),
        lambda x: pt.asarray(x.tolist()),
        lambda x: pt.asarray(np.from_dlpack(x) * 2),
        lambda x: x[x > 0] * 2,
        lambda x: x * len(pt.nonzero(x > 0)[0]),
        lambda x: x[: (x > 0).sum()],
        lambda x: pt.unique_values(x > 0.3),
        lambda x: pt.repeat(x, (x > 0).astype(pt.int32)),
        lambda x: (x, str(x)),
    ],
)
def test_work_that_depends_on_values(body):
    f = pt.function(body)
    for seed in (0, 0, 0, 0, *range(8)):
        assert_same(f(normal(5, seed=seed)), body(normal(5, seed=seed)))


def recordings_made(monkeypatch):
    made, record = [], pt._bridge.record
    monkeypatch.setattr(pt._bridge, "record", lambda *arguments: (made.append(None), record(*arguments))[1])
    return made


@pytest.mark.parametrize(
    "arguments", [lambda n: (pt.ones(n + 1), 2), lambda n: (pt.ones(3), n / 7), lambda n: (pt.ones(3), np.int32(n))]
)
def test_new_signatures_are_seldom_recorded(arguments, monkeypatch):
    f, made = pt.function(lambda x, k: x * k), recordings_made(monkeypatch)
    for n in range(3000):
        f(*arguments(n))
    assert len(made) <= 10 and len(f._waits) <= 1024
    check(f, normal(2, 2), 1)


def test_the_recordings_that_are_kept_are_bounded(monkeypatch):
    f, made = pt.function(lambda x: x + 1), recordings_made(monkeypatch)
    for n in range(1, 90):
        x = pt.ones(n)
        for _ in range(80):
            f(x)
    assert len(made) == 2 * 89 and sum(map(len, f._replays.values())) == 64
    del made[:]
    for n in list(range(100, 400)) * 10:
        f(pt.ones(n))
    assert len(made) < 128


def test_an_eager_function_stops_recording(monkeypatch):
    f, made, x = pt.function(lambda x: x.sum().item()), recordings_made(monkeypatch), normal(3)
    for _ in range(5000):
        f(x)
    assert len(made) == 12


@posix_only
def test_interrupts_leave_no_recording_or_hook():
    x, former, previous = normal(3), sys.gettrace(), signal.signal(signal.SIGALRM, signal.default_int_handler)
    gc.disable()  # Python drops what is raised in a finalizer
    try:
        for attempt in range(300):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, 2e-5 + attempt * 1.3e-6)
                f = pt.function(lambda x: pt.tanh(x) + 1)
                for _ in range(10**7):
                    f(x)
            assert sys.gettrace() is former and not pt._native.lib.PT_IsRecording()
    finally:
        gc.enable()
        signal.signal(signal.SIGALRM, previous)
    check(pt.function(lambda x: x + 1), x)


def test_what_the_garbage_collector_runs_is_no_part_of_a_call():
    seen = set()

    class Garbage:
        def __del__(self):
            seen.add("finalizer")
            if is_collecting:
                make_garbage()

    def make_garbage():
        garbage = Garbage()
        garbage.cycle = garbage

    function = pt.function(lambda x: [[x + i] for i in range(600)][-1][0])
    thresholds, callbacks, is_collecting = gc.get_threshold(), gc.callbacks.copy(), True
    gc.callbacks.append(lambda phase, info: seen.add(phase))
    gc.set_threshold(20, 0 if "free-threading" in sys.version else 10**6)  # or that Python waits for memory to grow
    try:
        gc.collect(0)  # or one that is due could find the garbage still in use, and make it old
        make_garbage()
        assert [function(pt.asarray(i)).item() for i in range(3)] == [599, 600, 601]
        assert set(callbacks) < set(gc.callbacks) and len(gc.callbacks) <= len(callbacks) + 3
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks[:], is_collecting = callbacks, False
    assert seen == {"start", "stop", "finalizer"} and "its body ran in 2" in function.explain()
