"""Each Python compiles these to other instructions, and the guards must see through them all."""

import sys
import textwrap
import types

import numpy as np
import pytest

import pytensor as pt
from replaying import assert_same, replayed

PRELUDE = """
import dataclasses, functools, typing

class Base:
    def get(self):
        return state.k

class Child(Base):
    def get(self):
        return super().get()

class Block:
    def __enter__(self):
        return state.k

    def __exit__(self, *exception):
        pass

@dataclasses.dataclass
class Annotated:
    value: float
    other: typing.Optional[int] = None

def scaled(a, b):
    return a * b

def twice():
    yield state.k
    yield state.k
"""
# The first minor version that has the syntax, and a body that depends on `state.k`, `items` or `K`.
BODIES = {
    "two locals at once": (10, "a = state; b = x; return b * a.k"),
    "a small index": (10, "return x * items[1]"),
    "a negative index": (10, "return x * items[-1]"),
    "a constant slice": (10, "return x * items[1:2][0]"),
    "a computed slice": (10, "n = 1; return x * sum(items[n:])"),
    "a comprehension": (10, "return x * [each * K for each in (1, 2)][1]"),
    "a comprehension over state": (10, "return x * max({key: value for key, value in enumerate(items)}.values())"),
    "all of a generator": (10, "return x * (2 if all(each < 4 for each in items) else 3)"),
    "a tuple of a generator": (10, "return x * tuple(each for each in items)[1]"),
    "a generator": (10, "return x * sum(twice())"),
    "super": (10, "return x * Child().get()"),
    "with": (10, "with Block() as k:\n    return x * k"),
    "a dataclass": (10, "return x * Annotated(state.k).value"),
    "a keyword": (10, "return scaled(x, b=state.k)"),
    "stars": (10, "return scaled(*[x], **{'b': K})"),
    "getattr with a default": (10, "return x * getattr(state, 'k', 0)"),
    "getattr of a local": (10, "a, name = state, 'k'; return x * getattr(a, name)"),
    "a formatted string": (10, "return x * float(f'{state.k:.1f}')"),
    "a chain over lines": (10, "return x * (\n    state\n    .k\n    .real\n)"),
    "a branch on one line": (10, "return x * (1 if K is None else K)"),
    "a match": (10, "match items:\n    case [_, k]:\n        return x * k"),
    "a while": (10, "n = 0\nwhile n < K: n += 1; x = x + 1\nreturn x"),
    "an inner default": (10, "def inner(k: float = K) -> float:\n    return k\nreturn x * inner()"),
    "a finally": (10, "try:\n    y = x + 1\nfinally:\n    y = y * K\nreturn y"),
    "a type parameter": (12, "def inner[T](k: T) -> T:\n    return k * K\nreturn inner(x)"),
    "a template string": (14, "return x * t'{state.k}'.values[0]"),
    "a placeholder": (14, "return functools.partial(scaled, functools.Placeholder, state.k)(x)"),
}


def compiled(body):
    scope = {"__name__": __name__, "pt": pt, "state": types.SimpleNamespace(k=2.0), "items": [1.0, 2.0], "K": 2.0}
    exec(f"{PRELUDE}\ndef body(x):\n{textwrap.indent(body, '    ')}", scope)
    return scope


@pytest.mark.parametrize("name", [name for name, (minor, _) in BODIES.items() if sys.version_info.minor >= minor])
def test_a_change_is_seen(name):
    scope, x = compiled(BODIES[name][1]), pt.ones(2)
    function = pt.function(scope["body"])
    for _ in range(3):
        before = function(x)
    replayed(function, x)
    scope["state"].k = scope["items"][1] = scope["K"] = 5.0
    assert_same(function(x), scope["body"](x))
    assert function(x).tolist() != before.tolist()


ARRAY_BODIES = [
    "a = pt.asarray(x); return a * float(x[0])",
    "k = 1; y = x; return pt.asarray(x) * float(y[k])",
    "a = pt.ones(2); return scaled(a, x) * float(x.sum())",
    "return pt.asarray(x) * float([x for _ in (1,)][0][0])",
    "return pt.asarray(x) * float(x[0:1][0])",
    "return pt.asarray(x) * len(f'{x}')",
    "return pt.asarray(x) * (2 if x[0] > 3 else 1)",
    "return pt.asarray(x) * float(sum(each for each in x))",
]


@pytest.mark.parametrize("body", ARRAY_BODIES)
def test_an_array_that_python_reads_is_not_frozen(body):
    scope = compiled(body)
    function = pt.function(scope["body"])
    for value in (1, 1, 1, 1, 100):
        x = np.full(2, value, np.float32)
        assert_same(function(x), scope["body"](x))


def test_a_bound_method_stays_bound_as_an_attribute_of_a_class():
    class Model:
        @pt.function
        def double(self, x):
            return x * 2

    class Holder:
        double = Model().double

    assert Holder().double(pt.ones(1)).item() == 2
