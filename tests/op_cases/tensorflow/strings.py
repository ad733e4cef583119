import base64
import re

import numpy as np

from ..case import Draw
from .text import WORDS, textual


def strings(values):
    return np.array(values, object)


LINES = strings([b" A cat,,sat ", b"", b"on\tthe  MAT, which is longer than a cell,", "añ€".encode()])
TOKENS = strings([b"a", b"b", b"c", b"d"])
NOT_EMPTY = strings([b"Hello", b"TensorFlow", b"2.x"])


def each(op, function, inputs=(LINES,), attrs=None, dtype=object, **options):
    def reference(texts, *_):
        return np.array([function(text) for text in texts.flat], dtype).reshape(texts.shape)

    return textual(op, inputs, reference, attrs, **options)


def giving(op, inputs, *outputs, label="", **attrs):
    return textual(op, inputs, lambda *_: tuple(map(np.asarray, outputs)), attrs, label=label)


def splitting(op, label, separator, split, **attrs):
    rows = [split(line) for line in LINES]
    indices = [(i, k) for i, row in enumerate(rows) for k in range(len(row))]
    values, shape = strings([token for row in rows for token in row]), [len(rows), max(map(len, rows))]
    return giving(op, [LINES, strings(separator)], indices, values, shape, label=label, **attrs)


def ngrams(label, expected, splits, **attrs):
    usual = {"separator": "_", "left_pad": "<", "right_pad": ">", "pad_width": 0, "preserve_short_sequences": False}
    inputs = [TOKENS, np.int64([0, 3, 3, 4])]
    return giving("StringNGrams", inputs, strings(expected.split()), splits, label=label, **usual | attrs)


def printing(label, spelling, dtypes, **attrs):
    return each("AsString", lambda x: spelling % x, [Draw((2, 3), -99, 99)], attrs, dtypes=dtypes, label=label)


def whole_match(text):
    return bool(re.fullmatch(rb"a|a c.t|n?o?", text))


CASES = [
    each("StringLower", bytes.lower),
    each("StringUpper", bytes.upper),
    each("StringStrip", bytes.strip),
    each("StringLength", len, dtype=int),
    each("StringLength", lambda text: len(text.decode()), attrs={"unit": "UTF8_CHAR"}, dtype=int, label="characters"),
    each("Substr", lambda text: text[-2:][:5], [NOT_EMPTY, np.int32(-2), np.int32(5)]),
    giving(
        "Substr",
        [LINES[[0, 3]], np.int64([1, 1]), np.int64([3, 1])],
        strings([b"A c", "ñ".encode()]),
        label="characters",
        unit="UTF8_CHAR",
    ),
    splitting("StringSplit", "any", b", ", lambda line: re.findall(b"[^, ]+", line)),
    splitting("StringSplit", "empty", b",", lambda line: line.split(b",") if line else [], skip_empty=False),
    splitting("StringSplit", "bytes", b"", lambda line: [bytes([byte]) for byte in line]),
    splitting("StringSplitV2", "spaces", b"", bytes.split),
    splitting("StringSplitV2", "first", b"", lambda line: [*line.split(None, 1), b""][: 2 * bool(line)], maxsplit=1),
    splitting("StringSplitV2", "separator", b",", lambda line: line.split(b",", 2), maxsplit=2),
    textual("StringJoin", [[WORDS, strings(b"x"), WORDS]], lambda _: WORDS + b"-x-" + WORDS, {"separator": "-"}),
    giving("ReduceJoin", [TOKENS.reshape(2, 2), np.int32([0, 1])], strings(b"a c b d"), separator=" "),
    giving(
        "ReduceJoin", [TOKENS.reshape(2, 2), np.int32(-1)], strings([[b"ab"], [b"cd"]]), label="kept", keep_dims=True
    ),
    ngrams("plain", b"a b c a_b b_c d", [0, 5, 5, 6], ngram_widths=[1, 2]),
    ngrams("padded", b"<_a a_b b_c c_> <_> <_d d_>", [0, 4, 5, 7], ngram_widths=[2], pad_width=-1),
    ngrams("short", b"<_a_b_c_> <_d_>", [0, 1, 1, 2], ngram_widths=[5], pad_width=1, preserve_short_sequences=True),
    # These buckets are the ones in TensorFlow's manual.
    giving("StringToHashBucketFast", [NOT_EMPTY], [0, 2, 2], num_buckets=3),
    giving("StringToHashBucket", [NOT_EMPTY], [2, 0, 1], num_buckets=3),
    giving("StringToHashBucketStrong", [strings([b"Hello", b"TF"])], [2, 0], num_buckets=3, key=[1, 2]),
    printing("floats", b"%f", ["float16", "float32", "float64"]),
    printing("scientific", b"%+12.2e", ["float32"], precision=2, scientific=True, width=12, fill="+"),
    printing("integers", b"%05d", ["int8", "int32", "uint64"], width=5, fill="0"),
    each("StringToNumber", float, [strings([b"1.5", b" -2e3 ", b"inf"])], dtype=float),
    each("StringToNumber", int, [strings([b"+7", b"-2147483648"])], {"out_type": "int32"}, int, label="integers"),
    giving("DecodeRaw", [strings([b"\1\0\2\0", b"\0\1\xff\xff"])], [[1, 2], [256, -1]], out_type="int16"),
    giving("DecodeRaw", [strings(b"\x3f\xc0\0\0")], [1.5], label="big", out_type="float32", little_endian=False),
    each("EncodeBase64", base64.urlsafe_b64encode, attrs={"pad": True}),
    each("EncodeBase64", lambda text: base64.urlsafe_b64encode(text).rstrip(b"="), label="unpadded"),
    giving("DecodeBase64", [strings([b"YQ==", b"YWI", b"", b"-_-_"])], strings([b"a", b"ab", b"", b"\xfb\xff\xbf"])),
    giving(
        "UnicodeDecode",
        [strings([LINES[3], b"\xe2\x82a"])],
        [0, 3, 5],
        [*map(ord, "añ€\ufffda")],
        input_encoding="UTF-8",
    ),
    giving(
        "UnicodeEncode",
        [np.int32([*map(ord, "añ€😀"), -1]), np.int64([0, 4, 5])],
        strings(["añ€😀".encode(), "\ufffd".encode()]),
        output_encoding="UTF-8",
    ),
    each("RegexReplace", lambda text: re.sub(rb"(.)at", rb"\1", text), [WORDS, strings(b"(.)at"), strings(rb"\1")]),
    each("StaticRegexFullMatch", whole_match, [WORDS], {"pattern": "a|a c.t|n?o?"}, bool),
    each("RegexFullMatch", whole_match, [WORDS, strings(b"a|a c.t|n?o?")], dtype=bool),
]
