"""Which programs a function fuses into how many steps. capi/tests/test_fusion.c checks the bits of random ones."""

import numpy as np
import pytest

import pytensor as pt


def chain(x, y):
    a = x * 2 + y
    return pt.where(a > 0, pt.tanh(a * a - y * 0.5), x**3).astype("float32") - 1


def stencil(u):
    return u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * u[1:-1, 1:-1]


def distances(a, b):
    return pt.sqrt(((a[:, None] - b[None]) ** 2).sum(axis=-1))


def normalised(x):
    centred = x - x.mean(axis=-1, keepdims=True)
    return centred * pt.rsqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-5)


def gated(z):
    return pt.concat([pt.sigmoid(z * 2)[:, :100] * z[:, 100:], z[:, :1]], axis=1).reshape(-1) + 1


def lorenz(s):
    for _ in range(10):
        s = s + 0.01 * pt.stack([10 * (s[1] - s[0]), s[0] * (28 - s[2]) - s[1], s[0] * s[1] - s[2]])
    return s


def differences(x):
    y = pt.exp(x) + 1
    return (y[1:] - y[:-1]) * 2


def steps_of(function):
    return [line.strip() for line in function.explain().splitlines() if " -> " in line]


def replayed(body, *arguments):
    function = pt.function(body)
    for _ in range(5):
        np.testing.assert_array_equal(function(*arguments).numpy(), body(*arguments).numpy(), strict=True)
    return function


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize(
    ("body", "shapes", "steps"),
    [
        (chain, [(70_001,), (70_001,)], 1),
        (chain, [(300, 1), (500,)], 3),
        (stencil, [(300, 411)], 1),
        (distances, [(90, 3), (110, 3)], 1),
        (distances, [(40, 300), (50, 300)], 1),
        (normalised, [(200, 777)], 1),
        (gated, [(300, 200)], 1),
        (lorenz, [(3,)], 1),
        (lambda x, y: pt.abs(x - y).mean(), [(70_001,), (70_001,)], 1),
        (lambda x: (x * x).sum(axis=0), [(300, 411)], 1),
        (differences, [(70_001,)], 2),
    ],
)
def test_a_program_takes_few_steps_and_keeps_its_bits(body, shapes, steps, dtype):
    rng = np.random.default_rng(0)
    arguments = [pt.asarray(rng.uniform(-1, 1, shape).astype(dtype)) for shape in shapes]
    assert len(steps_of(replayed(body, *arguments))) <= steps


def test_an_integer_division_is_fused_only_if_it_cannot_fail():
    x, y = pt.arange(100), pt.arange(1, 101)
    assert len(steps_of(replayed(lambda x: (x + 1) // 7 * 2, x))) == 1
    function = replayed(lambda x, y: (x + 1) // y * 2, x, y)
    with pytest.raises(ZeroDivisionError):
        function(x, y - 1)


def test_work_before_a_write_sees_the_old_values():
    def body(x):
        before = x * 2 + 1
        x += 10
        return before + x

    function, x = pt.function(body), pt.zeros(5000)
    for call in range(6):
        np.testing.assert_array_equal(function(x).numpy(), np.full(5000, 30 * call + 11))
    assert any(step.startswith("fused") for step in steps_of(function))


@pytest.mark.parametrize("dtype", [pt.bfloat16, pt.float32, pt.float64])
@pytest.mark.parametrize(("shape", "axis"), [((100,), 0), ((3000, 100), 1), ((3000, 100), 0), ((2, 50_000), 1)])
def test_a_mean_whose_sum_overflows_is_the_eager_one(shape, axis, dtype):
    def body(x):
        halves = x * 0.5
        return (halves + halves).mean(axis=axis, keepdims=True) * 0.5 - halves

    function, huge = pt.function(body), pt.full(shape, pt.finfo(dtype).max * 0.75, dtype=dtype)
    for x in [pt.ones(shape, dtype=dtype)] * 3 + [huge, huge * 0.75, pt.ones(shape, dtype=dtype)]:
        expected = body(x)
        assert pt.isfinite(expected).all() and (function(x) == expected).all()
    assert "ran in 2." in function.explain() and "fused: Mul, AddV2, ReduceMean" in function.explain()
