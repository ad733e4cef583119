"""The expected numbers are the ones that TensorFlow draws."""

import numpy as np

from ..case import Case, Draw

SHAPE, SEED, PHILOX = np.array([5], np.int32), np.array([7, -42]), np.int32(1)
KEY, COUNTER = np.array([0x1D61DAD59F50152], np.uint64), np.array([0, 0x17A054ABEAAEF081], np.uint64)


def versions(name, dtype, expected, bounds=()):
    for op, source in ((name, [SEED]), (f"{name}V2", [KEY, COUNTER, PHILOX])):
        inputs = [SHAPE, *source, *(np.array(bound, dtype) for bound in bounds)]
        attrs = {} if bounds else {"dtype": dtype}
        yield Case(f"Stateless{op}", inputs, lambda *_: np.array(expected, dtype), attrs, label=dtype)


def shuffled(x):
    return (x[np.argsort(x[:, 0].real)],)


CASES = [
    Case("StatelessRandomGetKeyCounter", [SEED], lambda _: (KEY, COUNTER)),
    Case("StatelessRandomGetKeyCounterAlg", [SEED], lambda _: (KEY, COUNTER, PHILOX)),
    Case("StatelessRandomGetAlg", [], lambda: PHILOX),
    *versions("RandomUniform", "float16", [0.3818, 0.03418, 0.5664, 0.012695, 0.4023]),
    *versions("RandomUniform", "float32", [0.72892845, 0.6857952, 0.5388875, 0.7625748, 0.010669231]),
    *versions(
        "RandomUniform",
        "float64",
        [0.8314276164133012, 0.3111003688770808, 0.08535477505610634, 0.14573313174808877, 0.15002783540552045],
    ),
    *versions("RandomNormal", "float32", [-0.7313767, -0.31216595, -1.1085099, 0.08776557, -1.3184682]),
    *versions(
        "RandomNormal",
        "float64",
        [0.5634060808511419, -0.2275865988427291, 1.7592279779916704, 1.3516636750839128, -1.0756440585421734],
    ),
    *versions("TruncatedNormal", "float32", [-0.7313767, -0.31216595, -1.1085099, 0.08776557, -0.758812]),
    *versions(
        "TruncatedNormal",
        "float64",
        [0.5634060808511419, -0.2275865988427291, -0.22624651377443641, -0.6918450125146558, -0.21194750122542938],
    ),
    *versions("RandomUniformFullInt", "int32", [1348291975, 190302243, -951780796, 1633786893, -478061156]),
    *versions(
        "RandomUniformFullInt",
        "uint64",
        [817341911388736903, 7017061277411637828, 17867686609470709148, 4876505336359572716, 10838166425956411011],
    ),
    *versions("RandomUniformInt", "int32", [94, 78, 51, 36, 47], (-9, 99)),
    *versions("RandomUniformInt", "int64", [10, 15, 95, 11, 54], (-9, 99)),
    Case("RandomShuffle", [Draw((9, 2))], lambda x: x, {"seed": 1}, ["float32"], canonical=shuffled, gradient_order=0),
    Case(
        "StatelessRandomUniformFullIntV2",
        [SHAPE, KEY, np.uint64([2**64 - 1, COUNTER[1] - 1]), PHILOX],
        lambda *_: np.int32([440981590, -126170186, -921698297, -463545781, 1348291975]),
        {"dtype": "int32"},
        label="carry",
    ),
    Case(
        "RngReadAndSkip",
        [np.int64([-200, 4, 9]), PHILOX, np.uint64(2)],
        lambda state, *_: (state, np.int64([312, 5, 9])),
    ),
]
