import numpy as np

from ..case import Case

BASE = np.array(b"model", object)


def naming(op, numbers, expected):
    inputs = [BASE, *(np.array(number, np.int32) for number in numbers)]
    return Case(op, inputs, lambda *_: np.array(expected, object), gradient_order=0)


CASES = [
    naming("ShardedFilename", [1, 4], b"model-00001-of-00004"),
    naming("ShardedFilespec", [4], b"model-?????-of-00004"),
]
