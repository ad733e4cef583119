import re

import numpy as np

from ..case import Case, Draw

WORDS = np.array([[b"a cat", b""], [b"the hat, sat on a rather long mat", b"no"]], object)


def textual(op, inputs, reference, attrs=None, dtypes=("float32",), **options):
    return Case(op, inputs, reference, attrs or {}, dtypes, gradient_order=0, **options)


def replacing(label, pattern, rewrite, everywhere=True, **options):
    reference = np.frompyfunc(lambda text: re.sub(pattern, rewrite, text, count=0 if everywhere else 1), 1, 1)
    attrs = {"pattern": pattern, "rewrite": rewrite, "replace_global": everywhere}
    return textual("StaticRegexReplace", [WORDS], reference, attrs, label=label, **options)


CASES = [
    textual("Assert", [np.array(True), [Draw((2, 3)), Draw(())]], lambda condition, data: None),
    textual(
        "StringFormat",
        [[Draw((9,), 0, 9), Draw((2, 2), 0, 9)]],
        lambda xs: np.array(f"{np.array2string(xs[0], threshold=0, edgeitems=2)} and {xs[1]}".encode(), object),
        {"template": "{} and {}", "placeholder": "{}", "summarize": 2},
        dtypes=["int8", "int32", "uint64"],
    ),
    Case(
        "TensorSummary",
        [Draw((3,), 0, 9)],
        lambda x: np.array(
            b"\x0a\x1e\x3a\x0dTensorSummary\x42\x0d\x08\x04\x12\x04\x12\x02\x08\x03\x22\x03" + bytes(list(x)), object
        ),
        dtypes=["uint8"],
    ),
    replacing("groups", rb"(\w)(at)\b", rb"\2-\1", large=[np.tile(WORDS, (50, 50))]),
    replacing("first", rb"[aeiou ]+", b"_", everywhere=False),
]
