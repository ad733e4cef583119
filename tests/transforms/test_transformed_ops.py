"""Every op under vmap against a loop, and in forward mode against central differences."""

import numpy as np
import pytest

import pytensor as pt
from op_cases import all_cases
from op_cases.case import assert_close, widen

SIZE = 3
LARGEST = 5000  # elements in an input; the larger cases are about their kernels' blocking


def has_numbers(case):
    return not any(arg.type in ("string", "resource", "variant") for arg in case.record.inputs + case.record.outputs)


def runs(wanted):
    for case in all_cases():
        small = all(np.prod(draw.shape) <= LARGEST for draw in case.draws().values())
        if small and case.has_values and any(case.drawn()) and has_numbers(case) and not case.record.stateful:
            dtypes = case.tested_dtypes()
            for dtype in [name for name in ("float64", "complex128") if name in dtypes] or dtypes[:1]:
                if wanted(case, dtype):
                    yield pytest.param(case, dtype, id=f"{case}-{dtype}")


def is_smooth(case, dtype):
    return case.record.gradient != {} and case.gradient_order > 0 and dtype in ("float64", "complex128")


def function_of(case, dtype, positions):
    arrays = case.draw(dtype)

    def function(*tensors):
        given = dict(zip(positions, tensors, strict=True))
        return case.run([given.get(i, array) for i, array in enumerate(arrays)], dtype)

    return function


def examples_of(case, dtype, positions):
    return [[pt.asarray(case.draw(dtype, seed=seed)[i]) for i in positions] for seed in range(SIZE)]


def assert_maps(function, examples):
    expected = list(zip(*(function(*example) for example in examples), strict=True))
    stacks = [pt.stack(column) for column in zip(*examples, strict=True)]
    if any(len({y.shape for y in column}) > 1 for column in expected):
        with pytest.raises(ValueError, match="one shape for all examples"):
            pt.vmap(function)(*stacks)
        return
    for found, column in zip(pt.vmap(function)(*stacks), expected, strict=True):
        assert found.dtype == column[0].dtype
        assert_close(found.numpy(), widen(pt.stack(column).numpy()), slack=1000 if found.itemsize > 4 else 10)


def varying(case, dtype):
    arrays = case.draw(dtype)
    return [i for i in case.draws() if arrays[i].dtype.kind in "fc"]


@pytest.mark.parametrize(("case", "dtype"), list(runs(lambda case, dtype: True)))
def test_batching(case, dtype):
    drawn = tuple(case.draws())
    for positions in {drawn, *((i,) for i in drawn)}:
        assert_maps(function_of(case, dtype, positions), examples_of(case, dtype, positions))


@pytest.mark.parametrize(("case", "dtype"), list(runs(is_smooth)))
def test_batched_gradients(case, dtype):
    positions = varying(case, dtype)
    function = function_of(case, dtype, positions)

    def loss(*tensors):
        return sum(pt.real(pt.sin(y * 0.1)).sum() for y in function(*tensors) if y.dtype.is_inexact)

    assert_maps(pt.grad(loss, argnums=range(len(positions))), examples_of(case, dtype, positions))


@pytest.mark.parametrize(("case", "dtype"), list(runs(is_smooth)))
def test_forward_mode(case, dtype):
    positions = varying(case, dtype)

    def function(*tensors):
        # With both signs, the op meets a cotangent of zero, at which its gradient must be as linear as elsewhere.
        return [z for y in function_of(case, dtype, positions)(*tensors) if y.dtype.is_inexact for z in (y, -y)]

    point, direction, _ = examples_of(case, dtype, positions)
    direction = [v / max(1, np.abs(v.numpy()).max(initial=0)) for v in direction]
    step = 1e-6
    ahead, behind = (function(*(x + d * v for x, v in zip(point, direction, strict=True))) for d in (step, -step))
    for found, after, before in zip(pt.jvp(function, point, direction)[1], ahead, behind, strict=True):
        slope = ((after - before) / (2 * step)).numpy()
        np.testing.assert_allclose(found.numpy(), slope, atol=1e-5 * (1 + np.abs(slope).max(initial=0)))
