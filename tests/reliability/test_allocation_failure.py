"""Each allocation of each op's cases is made to fail: the answer is right or memory is exhausted, and nothing leaks."""

import numpy as np
import pytest

import pytensor as pt
from instruments import leak_checked, needs_instruments, results_as_allocations_fail
from op_cases import all_cases
from op_cases.case import assert_close, strided
from short_programs import PROGRAMS

pytestmark = needs_instruments
CASES = [pytest.param(case, id=str(case)) for case in all_cases()]


def arrays_of(tensors):
    return [None if tensor is None else np.array(tensor.numpy()) for tensor in tensors]


def same(arrays, others):
    return all(a is b or (a.shape == b.shape and a.tobytes() == b.tobytes()) for a, b in zip(arrays, others))  # noqa: B905


def check_each_failure(attempt, *, has_values=True):
    """``attempt`` gives a list of tensors."""
    pt.clear_caches()
    expected = arrays_of(attempt())
    pt.clear_caches()
    is_repeatable = has_values and same(expected, arrays_of(attempt()))

    @leak_checked
    def check():
        for actual in map(arrays_of, results_as_allocations_fail(attempt)):
            assert [array is None for array in actual] == [array is None for array in expected]
            if is_repeatable and not same(actual, expected):  # it may have taken a way that needs less memory
                for array, reference in zip(actual, expected, strict=True):
                    assert_close(array, reference, slack=10)

    check()


def inputs_of(case, dtype, convert=pt.asarray):
    return [convert(value) if isinstance(value, np.ndarray) else value for value in case.draw(dtype)]


def first_of(case, *dtypes):
    tested = case.tested_dtypes()
    return next((name for name in dtypes if name in tested), tested[0])


@pytest.mark.parametrize("case", CASES)
def test_forward(case):
    dtype = first_of(case, "float32")
    inputs = inputs_of(case, dtype)
    check_each_failure(lambda: case.run(inputs, dtype), has_values=case.has_values)


@pytest.fixture(scope="module")
def executor():
    executor = pt.Executor()
    yield executor
    executor.close()


@pytest.mark.parametrize("case", CASES)
def test_queued_on_strided_narrow_floats(case, executor):
    """Those inputs need the most temporaries."""
    dtype = first_of(case, "bfloat16", "complex64")
    inputs = inputs_of(case, dtype, lambda array: pt.asarray(strided(array)))

    def attempt():
        with executor.use():
            try:
                return case.run(inputs, dtype)
            finally:
                try:
                    executor.wait()
                finally:
                    executor.clear_error()

    check_each_failure(attempt, has_values=case.has_values)


@pytest.mark.parametrize("case", [row for row in CASES if row.values[0].record.gradient != {}])
def test_backward(case):
    dtype = first_of(case, "float32", "float64", "complex64")
    inputs = inputs_of(case, dtype)
    sources = [x for x, drawn in zip(inputs, case.drawn(), strict=True) if drawn and x.dtype.is_inexact]
    if not sources or not case.gradient_order:
        return

    def attempt():
        with pt.GradientTape() as tape:
            tape.watch(sources)
            targets = [y for y in case.run(inputs, dtype) if y.dtype.is_inexact]
        return tape.gradient(targets, sources)

    check_each_failure(attempt)


@pytest.mark.parametrize("program", PROGRAMS)
def test_program(program):
    check_each_failure(program)


def test_failures_are_injected_and_leaks_are_seen():
    x, attempts = pt.ones(3), []

    def attempt():
        attempts.append(None)
        return x + x

    assert len(list(results_as_allocations_fail(attempt))) == 2  # the last of each round
    assert len(attempts) == 2 * 4  # a header, a buffer and a handle
    with pytest.raises(AssertionError, match="1 handles, 12 bytes and 2 allocations"):
        leak_checked(lambda: attempts.append(x + x))()
