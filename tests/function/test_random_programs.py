"""Seeded random programs of views, writes, variables, draws and gradients: their replays equal their eager runs."""

import random

import numpy as np
import pytest

import pytensor as pt
from instruments import EFFORT
from replaying import assert_same

# Each name stands for a 4 by 4 tensor: a, b and c for any, and v for a variable.
VALUES = [
    *("{a} + {b}", "{a} * {b} - {c}", "{a} / (1 + {b} * {b})", "2.5 - {a}", "pt.tanh({a})", "pt.maximum({a}, {b})"),
    *("pt.where({a} > {b}, {c}, 0.5)", "{a} @ {b}", "pt.nn.softmax({a})", "pt.cumsum({a}, axis=0)", "{a}.copy()"),
    *("{a} - {b}.mean(axis=-1, keepdims=True)", "{a} * {b}.sum()", "{a} + {b}.max(axis=0)", "{a} * {b}[1]"),
    *("{a}.astype(pt.float64).exp().astype(pt.float32)", "{a}[index]", "pt.concat([{a}[:1], {b}[1:]])"),
    *("pt.ones((4, 4))", "pt.eye(4) * 3", "{v} * {a}", "{v}.read_value()", "{a} + {b}[position]"),
    *("pt.random.normal(shape=(4, 4))", "pt.nn.dropout({a}, 0.3)", "own.uniform(shape=(4, 4)) * {a}"),
    *("slope({a}, {b})", "slope_through_writes({a}, {b})"),
]
VIEWS = ["{a}.T", "{a}[::-1]", "{a}[:, ::-1]", "{a}[...]", "{a}[None][0]", "{a}.reshape(2, 8).reshape(4, 4)"]
EFFECTS = [
    *("{a} += {b}", "{a} *= 0.5", "{a}[1:] = {b}[:-1]", "{a}[:, 2] -= {b}[0]", "{a}[index] = {b}", "{a}[0, 0] = 7"),
    *("{a}[position] = {b}[3]", "{a}[{b} > 0] = 0.25", "{a}[...] = {b}.T", "{v}.assign({a})", "{v}.assign_add({a})"),
    *("{v}[1] = {a}[2]", "learn({a})", "learn({a}); optimizer.step()", "optimizer.zero_grad(); learn({a})"),
]


def slope(a, b):
    with pt.GradientTape() as tape:
        tape.watch(a := a.copy())
        y = (pt.tanh(a @ b) * a).sum()
    return tape.gradient(y, a)


def slope_through_writes(a, b):
    with pt.GradientTape() as tape:
        tape.watch(a := a.copy())
        u = a * b
        u[1:] += 0.5 * u[:-1]
        y = (u * u).mean()
    return tape.gradient(y, a)


def source_of(seed):
    rng, names, lines = random.Random(seed), ["x", "y", "captured"], []
    for number in range(rng.randint(3, 25)):
        kind = rng.choices([VALUES, VIEWS, EFFECTS], [5, 2, 3])[0]
        text = rng.choice(kind).format(v=rng.choice("vw"), **{key: rng.choice(names) for key in "abc"})
        lines.append(text if kind is EFFECTS else f"t{number} = {text}")
        names += [] if kind is EFFECTS else [f"t{number}"]
    lines.append(f"return [{', '.join(rng.choices(names, k=3))}, {names[-1]}]")
    return "def body(x, y, index, position):\n global captured\n " + "\n ".join(lines)


def history(seed, decorate):
    """All that can be seen after each of a few calls, whose results are written to."""
    rng = np.random.default_rng(seed)

    def draw(*shape):
        return pt.asarray(rng.normal(size=shape).astype(np.float32))

    def learn(a):
        (pt.tanh(a @ weight) * a).sum().backward()

    pt.random.seed(seed)
    weight, v, w = pt.Variable(draw(4, 4)), *(pt.Variable(draw(4, 4), trainable=False) for _ in range(2))
    scope = {"v": v, "w": w, "captured": draw(4, 4), "own": pt.random.Generator(seed), "learn": learn}
    scope |= globals() | {"optimizer": pt.optim.Adam([weight])}
    exec(source_of(seed), scope)
    function, seen = decorate(scope["body"]), []
    for call in range(7):
        whole, offset = draw(8, 4), 4 if call < 5 else call - 4  # at last the arguments overlap
        results = function(whole[:4], whole[offset : offset + 4], pt.asarray(rng.permutation(4)), pt.asarray(call % 4))
        for number, result in enumerate(results):
            result[number] += 1
        state = [whole, v, w, weight, weight.grad, scope["captured"], pt.random.random(1), *results]
        seen.append([None if x is None else x.detach().copy() for x in state])
    return function, seen


@pytest.mark.parametrize("seed", range(120 * EFFORT))
def test_program(seed):
    function, actual = history(seed, pt.function)
    assert_same(actual, history(seed, lambda body: body)[1])
    assert function._replay_count >= 4, f"{function.explain()}\n{source_of(seed)}"
