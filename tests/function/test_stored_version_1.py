"""A function that was saved in version 1 of the format loads for ever. The files must never change.

Run as a program, this writes such files in the folder that it is given.
"""

import sys
from pathlib import Path

import numpy as np
import pytest

import pytensor as pt

STORED = Path(__file__).parent.parent / "stored"
X = np.array([[1, 2, 3], [-4, 5, -6]], np.float32)
ROWS = np.array([3, 70, 3])


def new_body():
    """It has every kind of record, and most kinds of instruction and of attribute."""
    weights = pt.Variable(np.array([[1, 0], [0, 1], [1, -1]], np.float32))
    table = pt.Variable(np.arange(128, dtype=np.float32).reshape(128, 1))
    totals = pt.asarray([0.0, 0.25, 0.0, 0.5])
    biases, names = totals[::-2], pt.asarray([b"first", b"a second, which is too long for its cell"])
    generator, optimizer = pt.random.Generator(7), pt.optim.SGD([weights, table], 0.125, lazy=True)

    def body(x, rows=None):
        scores = x @ weights + biases
        if rows is None:
            return {"scores": scores, "names": pt.take(names, scores.argmax(axis=1))}
        optimizer.zero_grad()
        loss = pt.tanh(scores / 8).sum() + pt.take(table, rows, axis=0).mean()
        loss.backward()
        optimizer.step()
        noise = generator.uniform(shape=(4,))
        noise[:2][1:] = 1
        totals[...] += noise
        return loss, noise

    return body


def test_it_loads_and_runs():
    loaded, body = pt.load_function(STORED / "version1.ptf"), new_body()
    assert loaded.signatures == ["(x=float32[2, 3])", "(x=float32[2, 3], rows=int64[3])"]
    result = loaded(X)
    assert result["scores"].tolist() == [[4.5, -0.75], [-9.5, 11.25]]
    assert result["names"].tolist() == [b"first", b"a second, which is too long for its cell"]
    x, rows = pt.asarray(X), pt.asarray(ROWS)
    for _ in range(3):
        for ours, theirs in zip(loaded(x, rows), body(x, rows), strict=True):
            np.testing.assert_allclose(ours.numpy(), theirs.numpy(), rtol=1e-5)
        np.testing.assert_allclose(loaded(x)["scores"].numpy(), body(x)["scores"].numpy(), rtol=1e-5)


def new_control_flow():
    """It has each op of control flow, one within another, their gradients, and a body that draws and writes."""
    weights, turns, generator = pt.Variable(np.eye(3, dtype=np.float32) / 2), pt.Variable(0), pt.random.Generator(7)
    optimizer = pt.optim.SGD([weights], 0.125)

    def turn(h, row):
        turns.assign_add(1)
        h = pt.cond(row[0] > 0, lambda: pt.tanh(h @ weights + row), lambda: h * row)
        return h + generator.uniform(shape=(3,)), h.sum()

    def body(x):
        optimizer.zero_grad()
        h, sums = pt.scan(turn, pt.ones(3), x, reverse=True)
        count, h = pt.while_loop(lambda s: abs(s[1]).max() > 0.1, lambda s: (s[0] + 1, s[1] / 2), (0, h))
        (h.sum() + sums.sum()).backward()
        optimizer.step()
        halved = pt.while_loop(lambda y: y > 1, lambda y: y / 2, abs(x).sum())
        return sums.detach(), count, halved, turns + 0, weights.detach() + 0

    return body


def test_control_flow_loads_and_runs():
    loaded, body = pt.load_function(STORED / "version1_control_flow.ptf"), new_control_flow()
    for x in (X, -X, X * 9, X / 9):
        results = loaded(x)
        for ours, theirs in zip(results, body(pt.asarray(x)), strict=True):
            np.testing.assert_allclose(ours.numpy(), theirs.numpy(), rtol=1e-5, atol=1e-7)
    assert results[3].item() == 8 and results[2].item() == pytest.approx(21 / 9 / 4)


if __name__ == "__main__":
    pt.function(new_body()).save(Path(sys.argv[1], "version1.ptf"), (X,), (X, ROWS))
    pt.function(new_control_flow()).save(Path(sys.argv[1], "version1_control_flow.ptf"), (pt.asarray(X),))
