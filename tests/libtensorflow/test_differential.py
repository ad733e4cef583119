"""Each op that clients issue, on generated calls, through both libraries. PYTENSOR_TEST_SEED draws other calls."""

import os
import random
import re
from contextlib import closing

import numpy as np
import pytest

from c_programs import pytensor_library
from eager_client import Call, Client, call_of, load, rows_of
from libtensorflow import CLIENT_OPS, DATA_OPS, MODEL_OPS
from libtensorflow.differences import COMPARED_OUTPUTS, RANDOM, RESULTS_DIFFER, WE_ACCEPT, WE_REFUSE, has_special_values
from libtensorflow.isolated import IsolatedTensorFlow
from libtensorflow.mutations import mutated, with_shapes_equal
from op_cases.case import NUMERIC, assert_close, widen

SEED = int(os.environ.get("PYTENSOR_TEST_SEED", 0))
MUTANTS = 60
USUAL_DTYPES = ("float32", "int32", "complex64", "bool")
MAX_ELEMENTS = 20_000
SLACK = 16  # each side has its own rounding error

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # mutants overflow, and cast NaN


@pytest.fixture(scope="module")
def ours():
    with Client(load(pytensor_library())) as client:
        yield client


@pytest.fixture(scope="module")
def theirs():
    with closing(IsolatedTensorFlow()) as tensorflow:
        yield tensorflow


def drawn(rng, name, case, dtype):
    call = call_of(case, dtype, seed=rng.randrange(2**32))
    if name in RANDOM:  # its row draws enough for statistics, and a mutant would draw far more
        call.inputs[:] = [np.asarray(np.minimum(x, 9)) if x.dtype.kind == "i" else x for x in call.inputs]
    return Call(name, call.inputs, call.attrs)


def as_strings(call, dtype):
    def spelled(x):
        if isinstance(x, list):
            return [spelled(item) for item in x]
        return np.asarray(np.asarray(x).astype(bytes), object) if x.dtype == dtype else x

    return Call(call.op, spelled(call.inputs), call.attrs)


def trials(name, is_accepted):
    """Each row as it is, some row in every dtype, and then mutants of the calls that TensorFlow accepts."""
    rng = random.Random(f"{name} {SEED}")
    rows = [case for case in rows_of(name) if sum(map(np.size, case.draw("int8"))) <= MAX_ELEMENTS]
    parents = []
    for case in rows:
        dtypes = case.tested_dtypes()
        for dtype in [kind for kind in dtypes if kind in USUAL_DTYPES] or dtypes:
            call = drawn(rng, name, case, dtype)
            yield case, call
            if is_accepted(call) or (call.inputs and is_accepted(call := with_shapes_equal(rng, call))):
                parents.append((case, call))
    assert parents
    for dtype in NUMERIC:
        case = rng.choice([case for case, _ in parents if dtype in case.tested_dtypes()] or [parents[0][0]])
        try:
            call = drawn(rng, name, case, dtype)
        except (KeyError, TypeError):  # the row has no meaning in this dtype
            continue
        yield case, call
        if call.inputs:
            yield case, with_shapes_equal(rng, call)
        if dtype == "float64":
            yield case, as_strings(call, dtype)
    for case, call in rng.choices(parents, k=MUTANTS):
        for _ in range(rng.choice([1, 1, 2])):
            call = mutated(rng, call)
        yield case, call


def entries(table, call):
    return [entry for ops, entry, _reason in table if re.fullmatch(ops, call.op)]


def described(value):
    if isinstance(value, list):
        return f"[{', '.join(map(described, value))}]"
    text = f"{value.dtype}{list(value.shape)}"
    if value.size <= 8 and value.dtype.kind == "i":
        return f"{text}={value.tolist()}"
    return f"{text} with {np.unique(value[~np.isfinite(value)])}" if has_special_values(value) else text


def shifted_gram(x):
    """Shifted because tolerances are relative, and most of it should be zero."""
    return x.conj().mT @ x + 1


def comparable(case, call, outputs):
    """Leaves out what either library is free to choose."""
    if call.op == "Svd" and len(outputs) == 3:
        s, u, v = map(widen, outputs)
        rank = s.shape[-1]
        derived = [
            s + s[..., :1],
            (u[..., :rank] * s[..., None, :]) @ v[..., :rank].conj().mT,
            shifted_gram(u),
            shifted_gram(v),
        ]
        return [x.astype(outputs[0].dtype) for x in derived]
    if call.op == "Qr":
        q, r = map(widen, outputs)
        return [x.astype(outputs[0].dtype) for x in (q @ r, shifted_gram(q), np.tril(r, -1))]
    if call.op == "TopKV2" and not call.attrs.get("sorted", True):
        return [np.sort(x) for x in outputs]
    if case.canonical and call.op != "Svd" and outputs and all(x.size for x in outputs):
        return case.canonical(*outputs)
    return outputs


def compare_results(case, call, actual, expected):
    for count in entries(COMPARED_OUTPUTS, call):
        actual, expected = actual[: count(call)], expected[: count(call)]
    if [(x.dtype, x.shape) for x in actual] != [(x.dtype, x.shape) for x in expected]:
        return f"we give {described(actual)}, and TensorFlow {described(expected)}"
    if call.op in RANDOM or any(applies(call) for applies in entries(RESULTS_DIFFER, call)):
        return None
    try:
        for output, reference in zip(comparable(case, call, actual), comparable(case, call, expected), strict=True):
            used = (output != 0) | (reference != 0)  # the tolerance goes by the median, which zeros would make zero
            assert_close(output[used], widen(reference[used]), SLACK * case.slack)
    except AssertionError as error:
        return " ".join(str(error).split())
    return None


def disagreement(case, call, actual, expected):
    refused = isinstance(actual, str), isinstance(expected, str)
    if expected is None or all(refused):
        return None
    if any(refused):
        who, table, message = ("we", WE_REFUSE, actual) if refused[0] else ("TensorFlow", WE_ACCEPT, expected)
        known = any(re.search(pattern, message) for pattern in entries(table, call))
        return None if known else f"only {who} refused: {' '.join(message.split())}"
    return compare_results(case, call, actual, expected)


@pytest.mark.parametrize("name", CLIENT_OPS + DATA_OPS)
def test_agrees_with_tensorflow(name, ours, theirs):
    faults = []
    for case, call in trials(name, lambda call: isinstance(theirs.outcome(call), list)):
        actual, expected = ours.outcome(call), theirs.outcome(call)
        if fault := disagreement(case, call, actual, expected):
            faults.append(f"{name}({described(call.inputs)}, {call.attrs}): {fault}")
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.mark.parametrize("name", MODEL_OPS)
def test_rows_agree_with_tensorflow(name, ours, theirs):
    rng, compared = random.Random(f"{name} {SEED}"), 0
    for case in rows_of(name):
        for dtype in [kind for kind in case.tested_dtypes() if kind in (*USUAL_DTYPES, "float64")] or case.dtypes:
            call = drawn(rng, name, case, dtype)
            if isinstance(expected := theirs.outcome(call), list):
                assert disagreement(case, call, ours.outcome(call), expected) is None, f"{case} in {dtype}"
                compared += 1
    assert compared
