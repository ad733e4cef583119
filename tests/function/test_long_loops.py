"""After its first turns, a loop of nothing but kernels runs in memory that it makes ready once."""

import numpy as np
import pytest

import pytensor as pt
from replaying import assert_same, normal

WEIGHT, TABLE = normal(96, 96) / 10, normal(40, 96)
BODIES = {
    "a packed weight and an epilogue": lambda a, b, x: (pt.tanh(a @ WEIGHT + x), b, a),
    "a weight that changes": lambda a, b, x: (pt.tanh(a @ (b.T @ x) / 99), b + x, a),
    "a swap": lambda a, b, x: (b, a, a + x),
    "one value three times": lambda a, b, x: (a * 0.5 + x,) * 3,
    "a row as the carry": lambda a, b, x: (x, a + b, x),
    "views": lambda a, b, x: (a + x, b + a[::-1], (a * x).T[::2]),
    "a carry that is a view": lambda a, b, x: ((a + x)[::-1], b, a.sum()),
    "constants": lambda a, b, x: (pt.ones_like(a), a + b, pt.zeros(3)),
    "nothing to stack": lambda a, b, x: (a + x, b, x[:0]),
    "a mean whose sum overflows": lambda a, b, x: (a + x, b, (pt.clip(abs(a), 0, 1) * 3e38).mean(axis=-1) / 2),
    "indices": lambda a, b, x: (a + TABLE[x[:, :40].argmax(axis=1)], b, a > 0),
    "several outputs of a kernel": lambda a, b, x: (a + x, b, pt.linalg.qr(a[:, :2])[1]),
}


@pytest.mark.parametrize("rows", [2, 16])
@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_a_long_scan_gives_the_bits_of_pythons_loop(body, reverse, rows):
    def turn(carry, x):
        a, b, y = body(*carry, x)
        return (a, b), y

    xs, first, step = normal(20, rows, 96), (normal(rows, 96, seed=1), normal(rows, 96, seed=2)), -1 if reverse else 1
    carry, ys = first, []
    for x in xs[::step]:
        carry, y = turn(carry, x)
        ys.append(y)
    for _ in range(2):
        assert_same(pt.scan(turn, first, xs, reverse=reverse), (carry, pt.stack(ys[::step])))


@pytest.mark.parametrize("turns", [7, 8, 9, 40])
def test_a_long_while_loop_and_its_gradient(turns):
    def ours(x):
        return pt.while_loop(lambda s: s[0] < turns, lambda s: (s[0] + 1, pt.sin(s[1]) + x), (0, x))[1].sum()

    def pythons(x):
        y = x
        for _ in range(turns):
            y = pt.sin(y) + x
        return y.sum()

    x = normal(5).astype(pt.float64)
    assert_same(ours(x), pythons(x))
    np.testing.assert_allclose(pt.grad(ours)(x), pt.grad(pythons)(x), rtol=1e-12)


def test_a_late_turn_may_fail_and_leaks_nothing():
    def total(indices):
        return pt.scan(lambda total, index: (total + TABLE[index], None), TABLE[0], indices)[0]

    good, bad = pt.arange(40), pt.arange(41)
    total(good)
    before = pt.memory().live_bytes
    with pytest.raises(IndexError, match="40"):
        total(bad)
    assert pt.memory().live_bytes <= before
