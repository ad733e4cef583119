"""cond, while_loop and scan, beside the Python branches and loops that they stand for."""

import collections
import dataclasses
import functools
import heapq
import itertools
import math
import operator
import random
import sys
import threading
import types

import numpy as np
import pytest

import pytensor as pt
from pytensor import nn
from systems import interrupts


def python_cond(test, if_true, if_false, *operands):
    return if_true(*operands) if test else if_false(*operands)


def python_while(test, body, state):
    while test(state):
        state = body(state)
    return state


def python_scan(f, carry, xs=None, length=None, reverse=False):
    order = range(len(xs) if length is None else length)[:: -1 if reverse else 1]
    ys = {}
    for i in order:
        carry, ys[i] = f(carry, None if xs is None else xs[i])
    return carry, pt.stack([ys[i] for i in sorted(ys)])


Flow = collections.namedtuple("Flow", "cond while_loop scan")
OURS, PYTHONS = Flow(pt.cond, pt.while_loop, pt.scan), Flow(python_cond, python_while, python_scan)


def numbers(*shape, seed=0):
    return pt.array(np.random.default_rng(seed).normal(size=shape) * 0.5)


def is_replayed(function):
    return function._replay_count > 0 and "stays eager" not in function.explain()


def assert_same_bits(actual, expected):
    assert [x.numpy().tobytes() for x in actual] == [x.numpy().tobytes() for x in expected]


def branches(flow, x, w, n):
    return flow.cond(n > 1, lambda y: pt.tanh(y @ w) * y, lambda y: pt.exp(y) * w[0], x)


def power_iteration(flow, x, w, n):
    return flow.while_loop(lambda s: s[0] < n, lambda s: (s[0] + 1, pt.tanh(s[1] @ w) + x), (n * 0, x))[1]


def recurrence(flow, x, w, n, reverse=False):
    def step(carry, row):
        h, c = carry
        c = c * pt.sigmoid(row) + pt.tanh(h[None] @ w.T)[0] * n
        return (pt.sin(c), c), h * c

    (h, _), ys = flow.scan(step, (pt.zeros(3, dtype=x.dtype), x[0]), x, reverse=reverse)
    return ys + h


def reversed_recurrence(flow, x, w, n):
    return recurrence(flow, x, w, n, reverse=True)


def matrix_recurrence(flow, x, w, n):
    return flow.scan(lambda h, _: (pt.tanh(h @ w + x @ w.T), h), x, length=4)[1]


def branch_in_scan(flow, x, w, n):
    def step(h, row):
        h = flow.cond(row.sum() > 0, lambda: pt.sin(h @ w) + row, lambda: h * h * n)
        return h, h

    return flow.scan(step, x[0], x)[1]


def loop_in_scan(flow, x, w, n):
    return flow.scan(lambda h, row: (power_iteration(flow, h * row, w, n), h), x[0], x)[1]


def scan_in_loop(flow, x, w, n):
    return flow.while_loop(lambda s: s[0] < n, lambda s: (s[0] + 1, recurrence(flow, s[1], w, 0.5)), (n * 0, x))[1]


def loop_in_branch(flow, x, w, n):
    return flow.cond(n != 2, lambda: power_iteration(flow, x, w, n), lambda: x * w[1])


def local_writes(flow, x, w, n):
    def step(h, row):
        y = pt.sin(h) * 2
        y[0] = row[1] * w[0, 0]
        y[1:] *= row[:2]
        return y, y * n

    return flow.scan(step, x[0], x)[1]


PROGRAMS = [branches, power_iteration, recurrence, reversed_recurrence, matrix_recurrence, branch_in_scan]
PROGRAMS += [loop_in_scan, scan_in_loop, loop_in_branch, local_writes]


def derivatives(program, flow, order, x, w, n):
    """The program's result, and its gradients of this order."""
    if order == 0:
        y = program(flow, x, w, n)
        return [y, x * 0, w * 0]
    with pt.GradientTape() as tape:
        tape.watch([x, w])
        lower = derivatives(program, flow, order - 1, x, w, n)
        loss = sum(pt.sin(each).sum() for each in lower)
    return [lower[0], *tape.gradient(loss, [x, w])]


@pytest.mark.parametrize("order", range(4))
@pytest.mark.parametrize("program", PROGRAMS)
def test_values_and_gradients_are_pythons_and_replay_from_one_recording(program, order):
    recorded = pt.function(lambda *arguments: derivatives(program, OURS, order, *arguments))
    for seed, n in enumerate([2.0, 1.0, 3.0, 0.0, 2.0, 19.0 if program is power_iteration else 1.0]):
        arguments = numbers(4, 3, seed=seed), numbers(3, 3, seed=seed + 9), pt.asarray(n, dtype=pt.float64)
        eager = derivatives(program, OURS, order, *arguments)
        for ours, pythons in zip(eager, derivatives(program, PYTHONS, order, *arguments), strict=True):
            np.testing.assert_allclose(ours, pythons, rtol=1e-8, atol=1e-11)
        assert_same_bits(recorded(*arguments), eager)
    assert recorded._run_count == 2, recorded.explain()


TRANSFORMS = {
    "jacobian": lambda f: pt.jacobian(f, (0, 1)),
    "hessian": lambda f: lambda *given: pt.hessian(lambda *given: pt.sin(f(*given)).sum(), (0, 1))(*given)[1],
    "jacobian of jacobian": lambda f: lambda *given: [pt.jacobian(pt.jacobian(f), 1)(*given)],
}


@pytest.mark.parametrize("transform", TRANSFORMS.values(), ids=TRANSFORMS)
@pytest.mark.parametrize("program", PROGRAMS)
def test_batched_backward_passes_are_pythons_and_replay_from_one_recording(program, transform):
    ours, pythons = (transform(functools.partial(program, flow)) for flow in (OURS, PYTHONS))
    recorded = pt.function(ours)
    for seed, n in enumerate([2.0, 1.0, 3.0, 0.0, 12.0]):
        arguments = numbers(4, 3, seed=seed), numbers(3, 3, seed=seed + 9), pt.asarray(n, dtype=pt.float64)
        eager = ours(*arguments)
        for found, expected in zip(eager, pythons(*arguments), strict=True):
            np.testing.assert_allclose(found, expected, rtol=1e-7, atol=1e-10)
        assert_same_bits(recorded(*arguments), eager)
    assert recorded._run_count == 2, recorded.explain()


def test_a_training_step_reaches_the_variables_that_a_body_uses():
    def losses(flow, wrap):
        pt.random.seed(1)
        model = nn.Sequential(nn.Linear(3, 3), nn.Dropout(0.25))
        optimizer = pt.optim.SGD(model.parameters(), lr=0.1)

        @wrap
        def step(xs):
            optimizer.zero_grad()
            _, ys = flow.scan(lambda h, x: (pt.tanh(model(h) + x),) * 2, pt.zeros((2, 3)), xs)
            loss = (ys * ys).mean()
            loss.backward()
            optimizer.step()
            return loss.detach()

        results = [step(numbers(5, 2, 3, seed=seed).astype(pt.float32)) for seed in range(7)]
        assert wrap is not pt.function or is_replayed(step), step.explain()
        return results

    eager = losses(OURS, lambda step: step)
    assert_same_bits(losses(OURS, pt.function), eager)
    np.testing.assert_allclose(pt.stack(eager), pt.stack(losses(PYTHONS, lambda step: step)), rtol=1e-5)


def test_gradients_reach_a_variable_that_a_body_changes():
    def results(flow, wrap):
        scale, calls = pt.Variable(numbers(3)), pt.Variable(0.0)

        def step(h, x):
            h = pt.tanh(h * scale + x)
            flow.cond(h[0] > 0, lambda: (scale.assign_add(x * scale), None)[1], lambda: None)
            calls.assign_add(1)
            return h * scale, h

        @wrap
        def program(xs):
            turns = flow.while_loop(lambda i: i < xs[0, 0] * 5, lambda i: (calls.assign_add(1), i + 1)[1], xs[0, 1] * 0)
            flow.scan(step, xs[0], xs)[1].sum().backward()
            return turns

        scale.grad = pt.zeros_like(scale)
        found = [program(numbers(4, 3, seed=seed)) for seed in range(5)]
        assert wrap is not pt.function or is_replayed(program), program.explain()
        return [*found, scale.grad, scale, calls]

    eager = results(OURS, lambda f: f)
    assert_same_bits(results(OURS, pt.function), eager)
    for ours, pythons in zip(eager, results(PYTHONS, lambda f: f), strict=True):
        np.testing.assert_allclose(ours.detach(), pythons.detach(), rtol=1e-10)


def test_a_saved_function_keeps_its_loops_and_branches(tmp_path):
    @pt.function
    def program(x, w, n):
        return *derivatives(loop_in_branch, OURS, 1, x, w, n), *writes_in_nested_bodies(OURS, x[0] * 1, w[0], n)

    x, w = numbers(4, 3), numbers(3, 3)
    program.save(tmp_path / "loops", (x, w, pt.asarray(1)))
    loaded = pt.load_function(tmp_path / "loops")
    for n in map(pt.asarray, range(5)):
        assert_same_bits(loaded(x, w, n), program(x, w, n))


def test_backward_goes_to_second_order_and_to_complex_numbers():
    x = pt.asarray(2.0, dtype=pt.float64)
    x.stop_gradient = False
    pt.scan(lambda y, _: (y * x, None), x, length=3)[0].backward(create_graph=True)
    first, x.grad = x.grad, None
    first.backward()
    assert (first.item(), x.grad.item()) == (32, 48)

    z = pt.asarray(1 + 2j)
    with pt.GradientTape(persistent=True) as tape:
        tape.watch(z)
        ours, pythons = (pt.real(flow.scan(lambda y, _: (y * z, y), z, length=2)[0]) for flow in (OURS, PYTHONS))
    assert tape.gradient(ours, z).item() == tape.gradient(pythons, z).item()


def test_what_the_target_does_not_use_cannot_spoil_its_gradient():
    x = pt.zeros(3)
    with pt.GradientTape() as tape:
        tape.watch(x)
        (total, _), _ = pt.scan(lambda c, row: ((c[0] + row, pt.sqrt(row)), pt.log(row)), (0.0, 0.0), x)
        chosen = pt.cond(total == 0, lambda: total * 2, lambda: pt.sqrt(total))
    assert tape.gradient(chosen, x).tolist() == [2, 2, 2]


def test_a_custom_gradient_and_a_stopped_one_hold_in_a_body():
    @pt.custom_gradient
    def flipped(y):
        return y * 1, lambda grad: -grad

    def stopped(y):
        y = y * 1
        y.stop_gradient = True
        return y

    def unfollowed(y):
        with pt.no_grad():
            return y * 1

    x = pt.asarray(3.0)
    x.stop_gradient = False
    for f, expected in (flipped, 0), (stopped, 1), (unfollowed, 1), (lambda y: y.detach(), 1):
        x.grad = None
        pt.scan(lambda c, _, f=f: (c + f(c), None), x, length=2)[0].backward()
        assert x.grad.item() == expected


@dataclasses.dataclass
class Particle:
    position: object
    history: object = None


def test_containers_and_numbers():
    def move(carry, x):
        particle = Particle(carry["particle"].position + x["v"] * x["dt"][0])
        return {"turns": carry["turns"] + 1, "particle": particle}, Flow(particle, [1.5], None)

    xs = {"v": np.arange(3.0), "dt": (pt.full(3, 0.1, dtype=pt.float64),)}
    carry, ys = pt.scan(move, {"particle": Particle(0.1), "turns": 0}, xs)
    assert carry["turns"].item() == 3
    assert ys.cond.position.tolist() == [0.1, 0.1 + 0.1, 0.1 + 0.1 + 0.2]
    assert (ys.while_loop[0].tolist(), ys.scan, ys.cond.history) == ([1.5] * 3, None, None)
    assert pt.cond(pt.asarray([1]), lambda: 0, lambda: xs["dt"][0][0]).dtype == pt.float64
    assert pt.cond(False, lambda: 1, lambda: 2).item() == 2
    assert pt.scan(lambda c, x: (c, x), None, pt.asarray(["a", "b"]), reverse=True)[1].tolist() == [b"a", b"b"]


def test_what_does_not_run_has_no_effect():
    table, written, variable = pt.arange(3.0), pt.zeros(2), pt.Variable(pt.zeros(()))

    def harmful(index):
        written[0] += 1
        variable.assign(variable + pt.random.normal(shape=()))
        return table[index]

    def skips(index):
        pt.while_loop(lambda i: i < 0, lambda i: (harmful(i), i)[1], index)
        _, ys = pt.scan(lambda c, i: (c, harmful(i)), 0, pt.zeros(0, dtype=index.dtype))
        return pt.cond(index < 3, harmful, lambda _: -table[1], index), ys

    recorded = pt.function(skips)
    pt.random.seed(3)
    assert [(y.item(), ys.shape) for y, ys in (recorded(pt.asarray(i)) for i in (7, 8, 9))] == [(-1, (0,))] * 3
    assert (written.tolist(), variable.item()) == ([0, 0], 0)
    assert recorded(pt.asarray(2))[0].item() == 2
    assert is_replayed(recorded), recorded.explain()
    pt.random.seed(3)
    assert (written.tolist(), variable.item()) == ([1, 0], pt.random.normal(shape=()).item())


def writes_to_captures(flow, x, other, n):
    made, view = x * 2, x[1:]

    def body(i):
        x[i % 3] += view.sum() + other[0] + pt.random.uniform(shape=())
        made[...] = made + x
        return i + 1

    before = made + 0
    flow.while_loop(lambda i: i < n, body, n * 0)
    return [before, made, x + 1]


def writes_to_state(flow, x, other, n):
    def body(state):
        i, total, out = state
        out[i % 3] = total + other[1]
        i += 1
        return i, total + out.sum(), out

    return list(flow.while_loop(lambda state: state[0] < n, body, (n * 0, x[0] * 1, x)))


def writes_in_nested_bodies(flow, x, other, n):
    def step(c, _):
        y = c * 1
        flow.cond(n > 2, lambda: (y.__imul__(x), x.__iadd__(1), 0)[2], lambda: 1)
        return y + other, y

    return list(flow.scan(step, x * 1, length=3))


@pytest.mark.parametrize("program", [writes_to_captures, writes_to_state, writes_in_nested_bodies])
def test_writes_and_draws_are_pythons(program):
    def results(function):
        pt.random.seed(5)
        found = []
        for n, overlaps in (2, False), (4, False), (0, False), (5, False), (3, True):
            x = numbers(3, seed=n)
            found += [*function(x, x[:] if overlaps else numbers(3), pt.asarray(n)), x]
        return found

    recorded, expected = pt.function(lambda *args: program(OURS, *args)), results(lambda *args: program(PYTHONS, *args))
    assert_same_bits(results(lambda *args: program(OURS, *args)), expected)
    assert_same_bits(results(recorded), expected)
    assert is_replayed(recorded), recorded.explain()


def test_shared_memory_is_read_afresh_by_a_body_that_writes():
    memory, total = np.zeros(2), pt.zeros(2, dtype=pt.float64)
    shared = pt.from_dlpack(memory)
    for value in 1, 10, 100:
        memory[:] = value
        pt.scan(lambda c, _: (c, total.__iadd__(shared)), None, length=3)
    assert total.tolist() == [333, 333]


def test_gradients_follow_writes_to_what_a_body_did_not_make():
    x = pt.asarray([1.0, 2.0])
    with pt.GradientTape() as tape:
        tape.watch(x)
        out = pt.zeros(2)
        pt.scan(lambda c, i: (c * x[i], out.__setitem__(i, c)), x[1], pt.arange(2))
        loss = out.sum()
    assert tape.gradient(loss, x).tolist() == [2, 2]


def test_a_failure_leaves_the_earlier_writes_done():
    table, seen = pt.arange(3), pt.zeros((), dtype=pt.int64)
    with pytest.raises(IndexError):
        pt.scan(lambda c, i: (c, seen.__iadd__(table[i])), None, pt.asarray([1, 2, 3, 1]))
    assert seen.item() == 3


class Counter:
    made = 0

    def __init__(self):
        self.calls = 0

    def __call__(self, x):
        self.calls += 1
        return x * self.calls


GLOBAL_CALLS = 0


def unrecordable_bodies():
    log, counts, counter, ticks, cell, array = [], collections.Counter(), Counter(), itertools.count(), 0, np.zeros(1)
    generator, numpys = random.Random(1), np.random.default_rng(1)
    global GLOBAL_CALLS
    GLOBAL_CALLS = Counter.made = 0

    def counts_in_cell(x):
        nonlocal cell
        cell += 1
        return x * cell

    def counts_globally(x):
        global GLOBAL_CALLS
        GLOBAL_CALLS += 1
        return x * GLOBAL_CALLS

    def counts_in_class(x):
        Counter.made += 1
        return x * Counter.made

    def counts_in_array(x):
        array[0] += 1
        return x * float(array[0])

    return {
        "item": lambda x: x * x.item(),
        "numpy": lambda x: pt.array(x.numpy() * 2),
        "if": lambda x: x if x > 1 else -x,
        "mask": lambda x: x[None][x[None] > 1].sum(),
        "append": lambda x: (log.append(x), sum(log))[1],
        "dict": lambda x: (counts.update("a"), x * counts["a"])[1],
        "attribute": counter,
        "iterator": lambda x: x * next(ticks),
        "random": lambda x: x * generator.random(),
        "numpy's generator": lambda x: x * numpys.random(),
        "cell": counts_in_cell,
        "global": counts_globally,
        "class": counts_in_class,
        "array": counts_in_array,
    }


@pytest.mark.parametrize("name", unrecordable_bodies())
@pytest.mark.parametrize("wrap", [lambda f: f, pt.function])
def test_a_callable_that_cannot_be_recorded_runs_as_python_would(name, wrap):
    def results(flow, wrap):
        f = unrecordable_bodies()[name]

        @wrap
        def program(xs):
            total, ys = flow.scan(lambda c, x: (c + f(x), c), xs[0], xs)
            total = flow.cond(total > 1e9, f, lambda y: y + 1, total)
            return ys, flow.while_loop(lambda s: s[0] < 2, lambda s: (s[0] + 1, s[1] + f(xs[2])), (xs[0] * 0, total))[1]

        return [each for _ in range(4) for each in program(pt.asarray([1.0, 2.0, 3.0]))]

    assert_same_bits(results(OURS, wrap), results(PYTHONS, lambda f: f))


def test_output_comes_once_for_each_turn(capsys):
    pt.scan(lambda c, x: (c, print("turn")), None, length=3)
    pt.cond(pt.asarray(False), lambda: print("untaken"), lambda: None)
    assert capsys.readouterr().out == "turn\n" * 3


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda x: pt.cond(x, list, list), ValueError, r"test must have one element, but has shape \(2, 2\)"),
        (lambda x: pt.cond(x[0, 0], 1, list), TypeError, "if_true"),
        (lambda x: pt.cond(x[0, 0], lambda: (x, x), lambda: [x]), TypeError, "a list of 1, but if_true's has a tuple"),
        (lambda x: pt.cond(x[0, 0], lambda: {"a": x}, lambda: {"a": x[0]}), ValueError, r"\['a'\] is float32 of shape"),
        (lambda x: pt.cond(x[0, 0], lambda: x, lambda: x > 0), TypeError, "is bool .* has float32"),
        (lambda x: pt.while_loop(lambda s: s > 0, abs, x), ValueError, "the result of test must have one element"),
        (
            lambda x: pt.while_loop(lambda s: True, lambda s: [s[0][0]], [x]),
            ValueError,
            r"state\[0\] is .* shape \(2,\)",
        ),
        (lambda x: pt.while_loop(lambda s: True, lambda s: (s,), x), TypeError, "a tuple of 1, but the first has a t"),
        (lambda x: pt.scan(lambda c, y: y, x, x), TypeError, "f must return a pair"),
        (lambda x: pt.scan(lambda c, y: (c > y.sum().item(), y), x, x), TypeError, "the new carry is bool"),
        (lambda x: pt.scan(divmod, x, (x, x[:1])), ValueError, r"xs\[1\] has 1 rows, but xs\[0\] has 2"),
        (lambda x: pt.scan(divmod, x, x, length=3), ValueError, "xs has 2 rows, but length is 3"),
        (lambda x: pt.scan(divmod, x, x[0, 0]), ValueError, "xs has no axis"),
        (lambda x: pt.scan(divmod, x), ValueError, "needs xs or a length"),
        (lambda x: pt.scan(divmod, x, length=-1), ValueError, "negative"),
        (lambda x: pt.scan(lambda c, y: (c, y[5]), x, x), IndexError, "5"),
    ],
)
def test_mistakes_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call(pt.asarray([[1.0, 2.0], [3.0, 4.0]]))


def test_results_are_tensors_of_their_own_and_belong_to_the_scope():
    x = pt.zeros(2)
    with pt.scope():
        (a, b), ys = pt.scan(lambda c, _: ((c[0], c[0]), c[0]), (x, x), length=2)
        a += 1
        assert (x.tolist(), b.tolist(), ys.tolist()) == ([0, 0], [0, 0], [[0, 0]] * 2)
    assert a.closed
    assert ys.closed


def test_an_endless_loop_can_be_interrupted():
    with interrupts() as interrupt_after, pytest.raises(KeyboardInterrupt):
        interrupt_after(0.2)
        pt.while_loop(lambda x: x == x, lambda x: x + 1, 0)
    assert pt.while_loop(lambda x: x < 3, lambda x: x + 1, 0).item() == 3


def test_threads_share_a_body():
    w, results = numbers(3, 3), {}

    def work(seed):
        arguments = numbers(4, 3, seed=seed), w, pt.asarray(2.0, dtype=pt.float64)
        results[seed] = [derivatives(recurrence, OURS, 1, *arguments) for _ in range(5)]

    threads = [threading.Thread(target=work, args=(seed,)) for seed in range(6)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    for seed, found in list(results.items()):
        work(seed)
        assert_same_bits(found[-1], results[seed][0])
    assert len(results) == 6


def _writers():
    log, array, counter, state = [], np.zeros(1), collections.Counter(), types.SimpleNamespace(count=0)
    push, bound, unbound, store, add, name = heapq.heappush, log.append, list.append, setattr, np.add, "append"
    caller = operator.methodcaller("append", 1)
    return {
        "a renamed function": (lambda: push(log, 1), lambda: len(log)),
        "a bound method": (lambda: bound(1), lambda: len(log)),
        "an unbound method": (lambda: unbound(log, 1), lambda: len(log)),
        "a special method": (lambda: log.__iadd__([1]), lambda: len(log)),
        "a computed name": (lambda: getattr(log, name)(1), lambda: len(log)),
        "methodcaller": (lambda: caller(log), lambda: len(log)),
        "a subclass's method": (lambda: counter.subtract("a"), lambda: -counter["a"]),
        "a renamed builtin": (lambda: store(state, "count", state.count + 1), lambda: state.count),
        "a ufunc's third argument": (lambda: add(array, 1, array), lambda: array[0]),
        "a method's out": (lambda: (array + 1).clip(0, 9, array), lambda: array[0]),
    }


@pytest.fixture
def another_thread():
    done = threading.Event()
    thread = threading.Thread(target=done.wait)
    thread.start()
    yield
    done.set()
    thread.join()


@pytest.mark.parametrize("way", _writers())
def test_a_write_happens_once_in_each_turn_while_other_threads_exist(way, another_thread):
    write, count = _writers()[way]

    def turn(carry, x):
        write()
        return carry + x, None

    assert (pt.scan(turn, 0.0, pt.ones(3))[0].item(), count()) == (3, 3)


def test_a_body_that_only_reads_is_one_op_while_other_threads_exist(another_thread):
    layers, options = [pt.nn.Linear(3, 3), pt.nn.Sequential(pt.nn.LayerNorm(3))], {"scale": 2}

    def turn(h, x):
        for _, layer in enumerate(layers):
            h = layer(h + x).sum(axis=0, keepdims=True) * h * math.sqrt(options.get("scale"))
        return h, None

    function = pt.function(lambda xs: pt.scan(turn, xs[0], xs)[0])
    with pt.no_grad():
        [function(pt.ones((4, 3))) for _ in range(3)]
    assert "Scan" in function.explain()


def test_numbers_have_the_same_dtypes_in_pythons_loop_and_branch():
    xs = pt.asarray([1, 2], dtype=pt.float64)

    def read(x):
        return x if x.item() else -x

    for test in (True, pt.asarray(True)):
        taken = pt.cond(test, lambda: {"a": read(xs[0]), "b": 0.1}, lambda: {"b": xs[1], "a": xs[0]})["b"]
        assert (taken.dtype, taken.item()) == (pt.float64, 0.1)
    for dtype in (pt.float32, pt.float64):
        total, before = pt.scan(lambda total, x: (total + read(x), total), 0, xs.astype(dtype))
        expected = pt.scan(lambda total, x: (total + x, total), 0, xs.astype(dtype))
        assert_same_bits([total, before], expected)
    with pytest.raises(TypeError, match=r"carry is the number 0\.1, .* float32, but the body makes it float64"):
        pt.scan(lambda total, x: (total + read(x), None), 0.1, xs)


@pytest.mark.parametrize("writes", [False, True])
def test_what_another_thread_changes_during_a_loop_is_kept(writes):
    log, state = [], types.SimpleNamespace(count=0)
    in_body, has_written = threading.Event(), threading.Event()

    def reader(carry, x):
        return carry + x * (log is not state), None

    def writer(carry, x):
        log.append("turn")
        return reader(carry, x)

    def other():
        in_body.wait()
        log.append("other")
        state.count += 1
        has_written.set()

    def pause(frame, event, argument):
        if event == "call" and frame.f_code is reader.__code__:
            in_body.set()
            has_written.wait()

    thread = threading.Thread(target=other)
    thread.start()
    profiler = sys.getprofile()
    sys.setprofile(pause)
    try:
        total, _ = pt.scan(writer if writes else reader, 0.0, pt.ones(3))
    finally:
        sys.setprofile(profiler)
        in_body.set()
        thread.join()
    assert (total.item(), state.count, sorted(log)) == (3, 1, ["other"] + ["turn"] * 3 * writes)


def test_a_named_tuple_is_no_way_to_write_while_another_thread_exists():
    recorded, done = pt.function(lambda *arguments: scan_in_loop(OURS, *arguments)), threading.Event()
    other = threading.Thread(target=done.wait)
    other.start()
    try:
        for _ in range(3):
            recorded(numbers(4, 3), numbers(3, 3), pt.asarray(2.0))
    finally:
        done.set()
        other.join()
    assert recorded._run_count == 2, recorded.explain()
