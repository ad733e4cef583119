"""Each allocation of recording, planning and replaying is made to fail: the answer is right or memory is exhausted."""

import numpy as np
import pytest

import pytensor as pt
from instruments import leak_checked, needs_instruments, results_as_allocations_fail

pytestmark = needs_instruments


def fused(x, w):
    y = pt.tanh(x * 2 + 1)
    return [y - y.mean(axis=-1, keepdims=True), (y @ w.detach()).sum()]


def views_and_writes(x, w):
    y = x.copy()
    y[1:] += y[:-1]
    y.T[0] = x[pt.argmax(x[0])]
    return [y, y[::2]]


def gradients(x, w):
    w.clear_grad()
    pt.nn.cross_entropy(x @ w, pt.arange(4)).backward()
    return [w.grad]


def gathers(x, w):
    def total(x):
        roots = pt.sqrt(x + 2)
        return sum(roots[:, pt.argmax(x[i])].sum() + roots[i].sum() for i in (1, 2))

    return [pt.grad(total)(x)]


def loops(x, w):
    w = w.detach()
    carry, rows = pt.scan(lambda h, row: (pt.tanh(h @ w + row), h[::2]), x[0], pt.tile(x, (3, 1)))
    return [carry, rows, pt.while_loop(lambda y: y[0, 0] < 9, lambda y: y + 1, x)]


def mapped_control_flow(x, w):
    test = w.detach().sum() > 0

    def turn(h, row):
        return pt.cond(test, pt.add, pt.subtract, h, row), h

    return list(pt.vmap(lambda x: pt.scan(turn, x[0], x))(x))


def layers(x, w):
    images, spreading = pt.tile(x, (1, 16, 4, 1)), pt.tile(x[0], (3, 3, 1, 32))
    y = pt.nn.silu(pt.nn.conv2d(images, pt.tile(w.detach(), (1, 1, 1, 32))) + 1)
    y = pt.nn.conv2d(y, spreading, groups=128)
    y = pt.nn.relu(pt.nn.conv2d(y[:, ::2], spreading, groups=128))
    return [y[0, 0, 0]]


@pytest.mark.parametrize("calls_before", [0, 1, 2, 3], ids=["first recording", "second recording", "plan", "replay"])
@pytest.mark.parametrize("body", [fused, views_and_writes, gradients, gathers, loops, mapped_control_flow, layers])
def test_call(body, calls_before):
    @leak_checked
    def check():
        x, w = pt.asarray(np.linspace(-1, 1, 16, dtype=np.float32).reshape(4, 4)), pt.Variable(np.eye(4, dtype="f"))
        expected = [result.tolist() for result in body(x, w)]
        prepared = []

        def prepare():
            prepared[:] = [pt.function(body)]
            for _ in range(calls_before):
                prepared[0](x, w)

        for results in results_as_allocations_fail(lambda: prepared[0](x, w), prepare):
            assert [result.tolist() for result in results] == expected
        assert prepared[0]._replay_count == max(calls_before - 1, 0)

    check()
