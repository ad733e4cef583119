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


@pytest.mark.parametrize("calls_before", [0, 1, 2, 3], ids=["first recording", "second recording", "plan", "replay"])
@pytest.mark.parametrize("body", [fused, views_and_writes, gradients])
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
