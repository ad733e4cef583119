"""Assert, StringFormat and StaticRegexReplace. The expected texts are TensorFlow's."""

import random
import re

import numpy as np
import pytest

import pytensor as pt


def replace(text, pattern, rewrite="-", **attrs):
    return pt.raw_ops.StaticRegexReplace(input=text, pattern=pattern, rewrite=rewrite, **attrs).numpy().item()


@pytest.mark.parametrize(
    ("text", "pattern", "rewrite", "expected"),
    [
        ("abc", "", "-", "-a-b-c-"),
        ("baac", "a*", "-", "-b-c-"),
        ("aé", "", "-", "-a-é-"),
        ("aéz", "[^a-z]", "-", "a-z"),
        ("ab", "a|ab", "-", "-b"),
        ("ab", "(a)", r"\0\1\\", "aa\\b"),
        ("a\nb", ".", "-", "-\n-"),
        ("Hi, [you]!", "[[:punct:]]", "", "Hi you"),
        ("a]-b{", r"[]-]|\x62{", "_", "a___"),
        ("a" * 5000, "(a*)*b", "-", "a" * 5000),
    ],
    ids=lambda value: value[:12],
)
def test_replacement(text, pattern, rewrite, expected):
    assert replace(text, pattern, rewrite) == expected.encode()


def random_pattern(rng, depth):
    atoms = ["a", "b", ".", r"\d", r"\W", "[^a]", r"[\s1-3b]"]
    atom = rng.choice(atoms) if depth == 0 else f"({random_pattern(rng, depth - 1)}|{random_pattern(rng, 0)})"
    counts = rng.choice(["", "", "*", "+", "?", "*?", "+?", "{2}", "{1,}", "{0,2}", "{1,3}?"])
    return rng.choice(["", "", "", "^", r"\b"]) + atom + counts + rng.choice(atoms) + rng.choice(["", "", "", "$"])


def test_matches_are_those_of_pythons_re():
    rng = random.Random(0)
    for _ in range(500):
        pattern, text = f"({random_pattern(rng, rng.randrange(3))})", "".join(rng.choices("aab1 ", k=12))
        assert replace(text, pattern, r"<\1>").decode() == re.sub(pattern, r"<\1>", text), (pattern, text)


@pytest.mark.parametrize("pattern", ["(a", "a)", "[a", "[a-", "[b-a]", "*", "a**", "a{3,2}", "\\", r"\xg", b"\xff"])
def test_malformed_pattern(pattern):
    with pytest.raises(ValueError, match="pattern has"):
        replace("a", pattern)


@pytest.mark.parametrize("pattern", ["(?i)a", r"\pL", r"(a)\1", "(a{100}){100}", "(" * 200 + ")" * 200], ids=len)
def test_unsupported_pattern(pattern):
    with pytest.raises(NotImplementedError, match="pattern has"):
        replace("a", pattern)


@pytest.mark.parametrize("rewrite", [r"\2", r"\x", "\\"])
def test_bad_rewrite(rewrite):
    with pytest.raises(ValueError, match="rewrite has"):
        replace("a", "(a)", rewrite)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (np.float32(1.5), b"1.5"),
        (np.float32([1e-7, 1234567.8, 0, np.nan, -np.inf]), b"[1e-07 1234567.75 ... nan -inf]"),
        (np.array([1 / 3, 1e20]), b"[0.33333333333333331 1e+20]"),
        (np.array([True, False]), b"[1 0]"),
        (np.array([b'a\n"\xff', b"b"]), b'["a\\n\\"\xff" "b"]'),
        (np.zeros((0, 2)), b"[]"),
        (np.arange(4).reshape(2, 2, 1), b"[[[0]\n  [1]]\n\n [[2]\n  [3]]]"),
        (np.arange(5).reshape(5, 1), b"[[0]\n [1]\n ...\n [3]\n [4]]"),
    ],
)
def test_format(value, expected):
    assert pt.raw_ops.StringFormat(inputs=[value], summarize=2).numpy().item() == expected


def test_format_counts_its_placeholders():
    assert pt.raw_ops.StringFormat(inputs=[], template="none").numpy().item() == b"none"
    with pytest.raises(ValueError, match="2 placeholders, for 1 inputs"):
        pt.raw_ops.StringFormat(inputs=[1], template="%s%s")


def test_failed_assertion_shows_its_data():
    with pytest.raises(ValueError, match=re.escape("assertion failed: [hi] [0 1 2...] [1.5]")):
        pt.raw_ops.Assert(condition=False, data=["hi", np.arange(6), 1.5])
    with pytest.raises(ValueError, match="condition"):
        pt.raw_ops.Assert(condition=[True], data=["hi"])


def test_threads_share_many_strings():
    texts = np.array([f"{i} cats".encode() for i in range(1000)], object)
    replaced = pt.raw_ops.StaticRegexReplace(input=texts, pattern=r"(\d+) (\w+)", rewrite=r"\2=\1")
    assert replaced.numpy().tolist() == [f"cats={i}".encode() for i in range(1000)]
    assert pt.raw_ops.StaticRegexFullMatch(input=texts, pattern=".*7 cats").tolist() == [
        i % 10 == 7 for i in range(1000)
    ]
