"""Every write is an op that dispatch runs into a target."""

import threading

import numpy as np
import pytest

import pytensor as pt


@pytest.mark.parametrize("other", ["v *= 1", "v /= 1", "v -= 0", "v **= 1", "v //= 1", "v[1] = 0"])
def test_no_update_of_a_variable_is_lost(other):
    v, count = pt.Variable(pt.zeros(2), trainable=False), 20_000
    threads = [
        threading.Thread(target=exec, args=(f"for _ in range({count}): {statement}", {"v": v}))
        for statement in ("v += 1", other)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert v[0].item() == count


def descend(variables):
    handles, gradients = [v.handle for v in variables], [pt.ones(4096)] * len(variables)
    pt.raw_ops.SGDStep(variables=handles, slots=[], lr=np.float64(1), gradients=gradients)


def test_steps_over_the_same_variables_in_any_order_neither_deadlock_nor_lose():
    a, b = (pt.Variable(pt.zeros(4096)) for _ in range(2))
    orders = ([a, b], [b, a, b])
    threads = [threading.Thread(target=lambda order=order: [descend(order) for _ in range(2000)]) for order in orders]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (a.max().item(), b.max().item()) == (-4000, -6000)


def test_a_refused_step_changes_no_variable_and_leaves_none_locked():
    a, misfit = pt.Variable(pt.zeros(4096)), pt.Variable(pt.zeros(3))
    with pytest.raises(pt.errors.InvalidArgumentError, match="does not fit"):
        descend([a, misfit])
    descend([a])
    assert a.min().item() == -1


def test_a_variable_is_updated_in_place_unless_its_value_is_held():
    v = pt.Variable(pt.zeros(1_000_000))
    earlier = v.read_value()
    v += 1
    assert earlier.max().item() == 0
    del earlier
    with pt.profile() as profile:
        v *= 3
    assert v.min().item() == 3 and [(event.name, event.bytes) for event in profile.events] == [("Mul", 0)]


def test_a_profile_sees_the_writes_that_run_without_it():
    x = pt.zeros(10_000)
    with pt.profile() as profile:
        x += 1
        x[3] = 2
    assert [(event.name, event.bytes) for event in profile.events] == [("AddV2", 0), ("BasicIndexUpdate", 0)]


def test_a_cancelled_write_changes_nothing():
    x, manager = pt.zeros(3), pt.CancellationManager()
    manager.cancel()
    with manager, pytest.raises(pt.errors.CancelledError):
        x[0] = 1
    assert x.tolist() == [0, 0, 0]


@pytest.mark.parametrize("make", [pt.asarray, pt.Variable])
@pytest.mark.parametrize("keep", [lambda row: row.numpy(), lambda row: row * pt.Variable(1.0)])
def test_keeping_a_row_does_not_keep_each_version_of_its_matrix(make, keep):
    x, log = make(pt.zeros((1000, 500))), []
    before = pt.memory().live_bytes
    for i in range(20):
        log.append(keep(x[i]))
        with pt.no_grad():
            x[i] = x[i] + 1
    assert pt.memory().live_bytes - before < 200_000
    assert not any(row.any() for row in log) and x.sum().item() == 20 * 500


def smooth_in_place(u):
    u[1:-1] += 0.1 * (u[2:] + u[:-2]) * u[1:-1]


def smooth(u):
    return pt.concat([u[:1], u[1:-1] + 0.1 * (u[2:] + u[:-2]) * u[1:-1], u[-1:]])


def gradients(function, x, how):
    """Of the first two orders."""
    if how == "backward":
        x = pt.Tensor(x, stop_gradient=False)
        function(x).backward(create_graph=True)
        first = x.grad
        x.clear_grad()
        first.sum().backward()
        return first.numpy(), x.grad.numpy()
    x = pt.asarray(x)
    with pt.GradientTape() as outer:
        outer.watch(x)
        with pt.GradientTape() as inner:
            inner.watch(x)
            y = function(x)
        first = inner.gradient(y, x)
    return first.numpy(), outer.gradient(first, x).numpy()


@pytest.mark.parametrize("how", ["backward", "tape"])
@pytest.mark.parametrize("start", [lambda x: x * x, lambda x: x.T * 2, lambda x: (x * x)[::-1, 1:]])
def test_a_write_through_a_view_of_a_result_is_recorded(start, how):
    def in_place(x):
        u = start(x)
        earlier, wide = u[1::2].T, pt.broadcast_to(u[2], (3, u.shape[1]))
        for _ in range(3):
            smooth_in_place(u)
        return (u**2).sum() + (earlier**3).sum() + wide.sum()

    def functional(x):
        u = smooth(smooth(smooth(start(x))))
        return (u**2).sum() + (u[1::2] ** 3).sum() + 3 * u[2].sum()

    x = np.random.default_rng(0).uniform(size=(5, 4))
    np.testing.assert_allclose(gradients(in_place, x, how)[0], gradients(functional, x, how)[0], rtol=1e-12)
    np.testing.assert_allclose(gradients(in_place, x, how)[1], gradients(functional, x, how)[1], rtol=1e-12)


def test_a_write_to_a_result_reaches_the_gradient_of_its_views():
    x = pt.Tensor([1.0, 2.0, 3.0], stop_gradient=False)
    y = x * 1
    head, saved = y[:2], y[:2] * y[1:]
    y *= 10
    head[0] = 7
    (head.sum() + saved.sum()).backward()
    assert (y.tolist(), x.grad.tolist()) == ([7, 20, 30], [2, 14, 2])


def test_a_write_through_a_view_of_a_leaf_is_refused():
    x = pt.Tensor([1.0, 2.0], stop_gradient=False)
    with pytest.raises(pt.errors.TrackedWriteError, match="a view of one"):
        x[:1] += 1
    assert x.tolist() == [1, 2]


@pytest.mark.parametrize("dtype", ["int8", "float16", "float64", "complex64"])
@pytest.mark.parametrize(
    "view", [lambda x: x[:, 1:], lambda x: x[::-2, ::3], lambda x: x.T, lambda x: x[:, 5], lambda x: x[:, :3].T]
)
def test_an_operator_updates_a_strided_view_where_it_lies(view, dtype):
    array = (np.arange(200 * 400) % 7).reshape(200, 400).astype(dtype)
    tensor = pt.asarray(array)
    before = tensor.copy()
    for x in (array, tensor):
        part = view(x)
        part += part[::-1]
        part *= part[-1]
        part -= 1
    np.testing.assert_array_equal(tensor, array)
    assert before[0, :8].tolist() == [0, 1, 2, 3, 4, 5, 6, 0]


def test_an_operator_changes_an_element_of_overlapping_windows_once():
    array = np.zeros(9000)
    windows = pt.from_dlpack(np.lib.stride_tricks.sliding_window_view(array, 4, writeable=True))
    windows += 1
    assert (array == 1).all()
