"""An element that is masked out cannot spoil a gradient, and a zero that is not a mask hides nothing."""

import math

import numpy as np
import pytest

import pytensor as pt
from pytensor import asarray as T
from pytensor import where

nan, inf = math.nan, math.inf


def by_tape(function, x):
    with pt.GradientTape() as tape:
        tape.watch(x)
        y = function(x)
    return tape.gradient(y, x)


def by_backward(function, x):
    leaf = pt.Variable(x)
    function(leaf).backward()
    return leaf.grad


def filled(y, key):
    y[key] = 0
    return y


def filled_through_a_view(y):
    head, tail = y[:2], y[1:]
    head[...] = 0
    return (y.sum() + tail.sum()) / 2


def row_by_row(x):
    roots = x.sqrt()
    return sum(roots[i] for i in (2, 2, 2, 2)) / 4


# Each keeps only the last square root of [-1, 0, 4].
LAST_ROOT = {
    "where": lambda x: where(x > 0, x.sqrt(), 0),
    "the other branch": lambda x: where(x <= 0, 0, x.sqrt()),
    "a chain": lambda x: where(x > 0, -pt.exp(x.log() / 2) * -1 + 3, 0),
    "paths that meet": lambda x: where(x > 0, (y := x.sqrt()) * y / y, 0),
    "two masks": lambda x: where(x > 0, y := x.sqrt(), 0) / 2 + where(x > 1, y * 0.5, 0),
    "nested": lambda x: where(x != 0, where(x >= 0, x.sqrt(), 0), 0),
    "a broadcast branch": lambda x: where((x > 0) & T([[True], [False]]), x.sqrt(), 0),
    "a broadcast operand": lambda x: where(
        (x > 0) & T([[True], [False]]), x.sqrt() * pt.ones((2, 1), dtype=x.dtype), 0
    ),
    "views": lambda x: where(x[::-1] > 0, pt.flip(x.sqrt()[:, None].T.reshape(3)), 0),
    "a cast": lambda x: where(x > 0, x.sqrt().astype("float64"), 0),
    "complex numbers": lambda x: where(x > 0, x.sqrt() * 1j, 0).imag,
    "a join": lambda x: where(pt.concat([x, -abs(x)]) > 0, pt.concat([x.sqrt(), x.log()]), 0),
    "a stack": lambda x: pt.stack([x.log(), x.sqrt()])[1, 2],
    "a slice": lambda x: x.sqrt()[2:],
    "an element": lambda x: x.sqrt()[-1],
    "many elements": row_by_row,
    "a slice and a mask": lambda x: ((y := x.sqrt())[2] + where(x > 0, y, 0).sum()) / 2,
    "a mask within a slice": lambda x: where(x[1:] > 0, x.sqrt()[1:], 0),
    "booleans": lambda x: x.sqrt()[x > 0],
    "integers": lambda x: x.sqrt()[[2, 2]] / 2,
    "take": lambda x: pt.take(x.sqrt(), T([2])),
    "unstack": lambda x: pt.unstack(x.sqrt())[2],
    "split": lambda x: pt.split(x.sqrt(), [2])[1],
    "a masked write": lambda x: filled(x.sqrt(), x <= 0),
    "a write to a slice": lambda x: filled(x.sqrt(), slice(2)),
    "a write at indices": lambda x: filled(x.sqrt(), [0, 1]),
    "a write through a view": lambda x: filled_through_a_view(x.sqrt()),
    "a triangle": lambda x: pt.triu(x.sqrt()[None], k=2),
    "a diagonal": lambda x: x.sqrt()[None].diagonal(offset=2),
    "nan_to_num, maximum": lambda x: pt.maximum(pt.nan_to_num(x.sqrt()), 1),
    "nan_to_num, minimum": lambda x: -pt.minimum(-1, -pt.nan_to_num(x.sqrt())),
    "nan_to_num, clip": lambda x: pt.nan_to_num(x.sqrt()).clip(1, 3),
    "nan_to_num, relu": lambda x: pt.nn.relu(pt.nan_to_num(x.sqrt()) - 1),
}


@pytest.mark.parametrize("differentiate", [by_tape, by_backward])
@pytest.mark.parametrize("dtype", ["float16", "float64"])
@pytest.mark.parametrize("name", LAST_ROOT)
def test_what_is_left_out_gets_zero(name, dtype, differentiate):
    grad = differentiate(LAST_ROOT[name], T([-1.0, 0.0, 4.0], dtype=dtype))
    np.testing.assert_allclose(grad.numpy(), [0, 0, 0.25], rtol=4e-3)


@pytest.mark.parametrize("name", LAST_ROOT)
def test_higher_orders(name):
    def slope(x):
        return by_tape(LAST_ROOT[name], x)

    x = T([-1.0, 0.0, 4.0], dtype="float64")
    np.testing.assert_allclose(by_tape(slope, x).numpy(), [0, 0, -1 / 32])
    np.testing.assert_allclose(by_tape(lambda x: by_tape(slope, x), x).numpy(), [0, 0, 3 / 256])


@pytest.mark.parametrize(
    ("function", "x", "expected"),
    [
        (lambda x: where(x < 20, pt.log1p(x.exp()), x), [100.0, 0.0], [1, 0.5]),
        (lambda x: where(x == 0, 1, x.sin() / x), [0.0], [0]),
        (lambda x: where(x > 0, x * x.log(), 0), [0.0, 1.0], [0, 1]),
        (lambda x: pt.maximum(x.log(), -5), [0.0, 2.0], [0, 0.5]),
        (lambda x: x.exp().clip(0, 10), [100.0, 0.0], [0, 1]),
        (lambda x: pt.nansum(x.sqrt()), [-1.0, 4.0], [0, 0.25]),
        (lambda x: pt.nanmean(x * T([nan, 2.0, 4.0])), [1.0, 1.0, 1.0], [0, 1, 2]),
        (lambda x: pt.nanmax(x.sqrt()), [-1.0, 1.0, 4.0], [0, 0, 0.25]),
        (lambda x: pt.nanvar(x.sqrt()), [-1.0, 1.0, 4.0], [0, -0.25, 0.125]),
        (lambda x: x.log().top_k(1)[0], [0.0, 2.0], [0, 0.5]),
        (lambda x: pt.logaddexp(pt.logsumexp(x[:2]), x[2]), [-inf, -inf, 3.0], [0, 0, 1]),
        (lambda x: pt.logsumexp(x), [-inf, 3.0], [0, 1]),
        *((lambda x, p=p: pt.linalg.vector_norm(x, ord=p), [0.0, 0.0], [0, 0]) for p in (0.5, 1, 1.5, 2, 3, inf)),
        # One weight, and data with a gap.
        (lambda w: where(T([False, True]), (w * T([nan, 3.0])) ** 2, 0), 1.0, 18),
        (lambda x: x.sqrt()[pt.arange(1, 3)], [-1.0] + [4.0] * 599, [0, 0.25, 0.25] + [0] * 597),
    ],
)
def test_guards(function, x, expected):
    assert by_tape(function, T(x)).tolist() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("function", "x"),
    [
        (lambda x: x.sqrt() ** 2, 0.0),
        (lambda x: x.sqrt() * 0, 0.0),
        (lambda x: where(x == 0, x.sqrt() ** 2, 0), 0.0),
        (lambda x: where(x > 0, y := x.sqrt(), 0) + y, -1.0),
        (lambda x: (y := x.sqrt()) + where(x > 0, y, 0), -1.0),
        (lambda x: where(x > 0, y := x.sqrt(), 0) + where(x < 0, y, 0), -1.0),
        (lambda x: pt.maximum(x.sqrt(), 1), -1.0),
        (lambda x: pt.minimum(1, x.sqrt()), -1.0),
        (lambda x: x.sqrt().clip(1, 2), -1.0),
    ],
)
def test_a_nan_that_counts_stays(function, x):
    assert math.isnan(by_tape(function, T(x)).item())


def test_a_source_or_a_hook_within_a_branch_sees_zeros():
    x, seen = pt.Variable([-1.0, 4.0]), []
    with pt.GradientTape() as tape:
        doubled = x.abs() * T([-2.0, 1.0])
        y = where(x > 0, doubled.sqrt(), 0)
    assert [grad.tolist() for grad in tape.gradient(y, [doubled, x])] == [[0, 0.25], [0, 0.25]]

    square = x * abs(x)
    square.register_hook(lambda grad: seen.append(grad.tolist()) or grad + 1)
    where(x > 0, square.sqrt(), 0).backward()
    assert (seen, x.grad.tolist()) == ([[0, 0.125]], [2, 9])


def test_no_mask_is_made_where_nothing_could_spoil():
    w, x = pt.Variable(pt.ones((4, 4))), pt.ones((4, 4))

    def ops_of_pass(y):
        with pt.profile() as profile:
            y.backward()
        return [event.name for event in profile.events]

    assert ops_of_pass(pt.nn.relu(x @ w + 1)).count("ReluGrad") == 1
    assert "ReluGrad" not in ops_of_pass(where(x > 0, x @ w, 0)[1:])
    assert ops_of_pass(where(x > 0, w.exp().sin().sqrt().log(), 0)).count("ReluGrad") == 1
