import numpy as np

from ..case import Draw
from .strings import giving, strings
from .text import textual


def field(number, payload):
    assert len(payload) < 128
    return bytes([number << 3 | 2, len(payload)]) + payload


def feature(values):
    """Integers are below 128."""
    if isinstance(values[0], bytes):
        return field(1, b"".join(field(1, value) for value in values))
    is_float = isinstance(values[0], float)
    return field(2, field(1, np.float32(values).tobytes())) if is_float else field(3, field(1, bytes(values)))


def example(**features):
    return field(1, b"".join(field(1, field(1, key.encode()) + field(2, feature(x))) for key, x in features.items()))


EXAMPLES = strings(
    [
        example(words=[b"a", b"b"], size=[1.5, 2.0], ids=[1, 2, 3, 4], other=[9]),
        b"",
        example(words=[b"gone"], ids=[5, 6]) + example(words=[b"c"]),
    ]
)
NO_NAMES = strings([])
DEFAULTS = [np.float32([7, 8]), np.int64(-1)]
ATTRS = {"sparse_types": ["string"], "dense_shapes": [[2], [-1, 2]]}
BATCH = (
    [[0, 0], [0, 1], [2, 0]],
    strings([b"a", b"b", b"c"]),
    [3, 2],
    [[1.5, 2], [7, 8], [7, 8]],
    [[[1, 2], [3, 4]], [[-1, -1], [-1, -1]], [[5, 6], [-1, -1]]],
)
FIRST = ([[0], [1]], strings([b"a", b"b"]), [2], [1.5, 2], [[1, 2], [3, 4]])
KEYS = [strings([b"words"]), strings([b"size", b"ids"]), strings([b"other"])]
RAGGED = {"num_sparse": 1, "ragged_value_types": ["int64"], "ragged_split_types": ["int32"]}

CASES = [
    giving(
        "ParseExample",
        [EXAMPLES, NO_NAMES, [strings(b"words")], [strings(b"size"), strings(b"ids")], DEFAULTS],
        *BATCH,
        **ATTRS,
    ),
    giving("ParseExampleV2", [EXAMPLES, NO_NAMES, *KEYS, DEFAULTS], *BATCH, [9], [0, 1, 1, 1], **ATTRS, **RAGGED),
    giving(
        "ParseExampleV2",
        [strings(EXAMPLES[0]), NO_NAMES, *KEYS, DEFAULTS],
        *(*FIRST, [9], np.int32([])),
        label="scalar",
        **ATTRS | RAGGED,
    ),
    giving(
        "ParseSingleExample",
        [strings(EXAMPLES[0]), DEFAULTS],
        *FIRST,
        **ATTRS | {"num_sparse": 1, "sparse_keys": ["words"], "dense_keys": ["size", "ids"]},
    ),
    giving(
        "SparseCross",
        [
            [np.int64([[0, 0], [2, 0], [2, 1]])],
            [strings([b"a", b"b", b"c"])],
            [np.int64([3, 2])],
            [strings([[b"1"], [b"2"], [b"3"]])],
        ],
        *([[0, 0], [2, 0], [2, 1]], strings([b"a_X_1", b"b_X_3", b"c_X_3"]), [3, 2]),
        hashed_output=False,
        num_buckets=0,
        hash_key=0,
        out_type="string",
        internal_type="string",
    ),
    textual(
        "Bucketize",
        [Draw((4, 5))],
        lambda x: np.searchsorted([-1, 0, 0, 1.5], x, "right"),
        {"boundaries": [-1.0, 0.0, 0.0, 1.5]},
        dtypes=None,
    ),
]
