"""What the tests of pt.function share."""

import inspect

import numpy as np

import pytensor as pt
from pytensor._core._nest import flatten


def normal(*shape, seed=0):
    return pt.asarray(np.random.default_rng(seed).normal(size=shape).astype(np.float32))


def assert_same(actual, expected):
    """Bit for bit, but that any NaN equals any NaN."""
    assert type(actual) is type(expected)
    for a, b in zip(flatten(actual), flatten(expected), strict=True):
        if not isinstance(b, pt.Tensor):
            assert repr(a) == repr(b)
            continue
        assert (a.dtype, a.shape, a.requires_grad) == (b.dtype, b.shape, b.requires_grad)
        a, b = (np.ascontiguousarray(x.detach().numpy()) for x in (a, b))
        if a.dtype == object:
            assert a.tolist() == b.tolist()
        elif a.tobytes() != b.tobytes():
            a, b = (x.view(x.real.dtype) for x in (a, b))
            assert ((a != a) == (b != b)).all() and a[a == a].tobytes() == b[b == b].tobytes(), (a, b)


def replayed(function, *args, **kwargs):
    """The result of a call that must be a replay."""
    before = function._replay_count
    result = function(*args, **kwargs)
    assert function._replay_count == before + 1, function.explain()
    return result


def check(function, *args, **kwargs):
    """For a body without effects: each call gives what it gives, and they come to be replays."""
    expected = function.__wrapped__(*args, **kwargs)
    for _ in range(3):
        assert_same(function(*args, **kwargs), expected)
    assert_same(replayed(function, *args, **kwargs), expected)


def line_of(function, text):
    """As ``explain`` gives the line of a function that has this text."""
    lines, first = inspect.getsourcelines(function)
    number = next(number for number, line in enumerate(lines, first) if text in line)
    return f"{inspect.getsourcefile(inspect.unwrap(function))}:{number}:"
