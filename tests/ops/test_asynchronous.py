"""Every op's cases give the same bits when their inputs are pending and their kernels are queued."""

import numpy as np
import pytest

import pytensor as pt
from op_cases import all_cases
from plugins import delayed


def pending(arrays):
    """Tensors whose elements are not written until some time after the op under test has been called."""
    later = delayed(True, 1500)
    can_wait = [isinstance(array, np.ndarray) and array.dtype.kind not in "OSU" for array in arrays]
    return [pt.where(later, array, array) if waits else array for array, waits in zip(arrays, can_wait, strict=True)]


def bits(tensor):
    array = tensor.numpy()
    return array.dtype, array.shape, array.tolist() if array.dtype == object else array.tobytes()


def results(case, dtype, *, asynchronous):
    """The outputs, and the gradients of their sum."""
    arrays = case.draw(dtype, seed=1)
    with pt.Context(asynchronous=asynchronous), pt.GradientTape() as tape:
        pt.random.seed(1)
        inputs = (
            pending(arrays) if asynchronous else [pt.asarray(a) if isinstance(a, np.ndarray) else a for a in arrays]
        )
        drawn = [x for x, is_drawn in zip(inputs, case.drawn(), strict=True) if is_drawn]
        sources = [x for x in drawn if isinstance(x, pt.Tensor) and x.dtype.is_inexact and case.gradient_order]
        for source in sources:
            tape.watch(source)
        outputs = [y for y in case.run(inputs, dtype) if y.dtype is not pt.resource]
        targets = [y for y in outputs if y.dtype.is_inexact]
        gradients = tape.gradient(targets, sources) if sources and targets else []
        return [bits(y) for y in (*outputs, *gradients) if y is not None]


def runs():
    for case in all_cases():
        dtypes = case.tested_dtypes()
        if case.has_values:
            for dtype in dict.fromkeys([dtypes[0], *(name for name in ("float16", "float32") if name in dtypes)]):
                yield pytest.param(case, dtype, id=f"{case}-{dtype}")


@pytest.mark.parametrize(("case", "dtype"), list(runs()))
def test_same_bits(case, dtype):
    assert results(case, dtype, asynchronous=True) == results(case, dtype, asynchronous=False)
