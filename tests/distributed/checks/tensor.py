"""A DistTensor as an object: its lifetime, writes, conversions and gradients."""

import copy
import os
import pickle

import numpy as np
import pytest

import pytensor as pt
from pytensor._system import allowed_cpus
from pytensor.distributed import DistVariable, Partial, Replicate

from .common import along, case, every_placement, laid, same, values, with_gradients


def check_close_and_scopes(mesh):
    x = laid(values(5, 4), mesh, along(mesh, 0))
    before = pt.memory().live_handles
    with pt.scope() as scope:
        dropped, variable = x.T @ x, pt.Variable(x)
        kept = scope.keep((x * 2).reshard(along(mesh, 1)))
    assert dropped.closed and not kept.closed and not variable.closed
    same(kept, 2 * values(5, 4))
    view = kept.local()
    for each in (x.local(), x.full(), x.reshard(x.placements), kept, variable):
        each.close()
    assert not x.closed and not view.closed and pt.memory().live_handles == before + 1
    assert repr(kept) == "<closed DistTensor>"
    for use in (kept.full, kept.local, kept.sum, lambda: kept + 1):
        with pytest.raises(pt.errors.ClosedError):
            use()


def _write(x, other):
    x += other
    x *= 2
    x[1:4, 0] = 7
    x[0][1] = -1
    x.T[2] += 1
    x[1:] += x[:-1]
    x[x > 6] = 0.5
    x[[4, 0]] = other[:2]
    x[3].reshape(2, 2)[1] = 3
    for row in x:
        row -= other[0]
    return x


def check_writes(mesh):
    expected = _write(values(5, 4), values(5, 4, seed=1))
    other = laid(values(5, 4, seed=1), mesh, along(mesh, 1))
    same(_write(pt.asarray(values(5, 4)), other.full()), expected)
    for placements in every_placement(mesh, 2)[:: mesh.ndim]:
        with case(placements):
            x = laid(values(5, 4), mesh, placements)
            earlier = x.full()
            assert _write(x, other) is x and x.placements == list(placements)
            same(x, expected)
            same(earlier, values(5, 4))
    plain = pt.zeros((5, 4), dtype=pt.float64)
    plain += other
    plain[0] = other[0]
    same(plain, other)


def check_conversions(mesh):
    array = np.arange(6).reshape(3, 2)
    x = laid(array, mesh, along(mesh, 0))
    total = x.sum()
    assert (x.tolist(), len(x), x.size, x.dtype, 4 in x) == (array.tolist(), 3, 6, pt.int64, True)
    assert (total.item(), int(total), float(total), bool(total), f"{total:03}") == (15, 15, 15.0, True, "015")
    for converted in (np.from_dlpack(x), np.sort(x), x.data, copy.copy(x), copy.deepcopy(x), x.copy(), x.detach()):
        same(converted, array)
    same(pt.asarray(x, dtype=pt.uint8), array.astype(np.uint8))
    with pytest.raises(OverflowError):
        pt.asarray(x * 100, dtype=pt.uint8)
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(x)
    if pt.distributed.get_rank() == 0:  # printing needs no other process
        assert repr(total).startswith("DistTensor(shape=(), placements=[Partial()") and f"{x}" == repr(x)


def check_variables(mesh):
    array = values(5, 4)
    variable = pt.Variable(laid(array, mesh, along(mesh, 1)))
    assert type(variable) is DistVariable and variable.trainable and len({variable, variable}) == 1
    earlier, twin = variable.read_value(), copy.deepcopy(variable)
    variable.assign(2 * array).assign_add(laid(array, mesh, along(mesh, 0)))
    variable -= laid(array, mesh, [Partial()] * mesh.ndim) / 2
    assert variable.placements == twin.placements == along(mesh, 1)
    same(variable, 2.5 * array)
    same(earlier, array)
    same(twin, array)
    same(pt.Variable(array).assign(variable), 2.5 * array)
    with pytest.raises(ValueError, match=r"shape \(4,\) does not fit"):
        variable.assign(array[0])
    assert pt.Variable(earlier.sum()).placements == [Replicate()] * mesh.ndim


def check_backward_hooks_and_custom_gradients(mesh):
    @pt.custom_gradient
    def tripled(x, scale):
        return x * scale, lambda grad: (3 * grad.reshard(along(mesh, 1)), grad.sum())

    array = values(5, 4)
    x, scale = pt.Variable(laid(array, mesh, along(mesh, 0))), pt.Variable(2.0, dtype=pt.float64)
    with x.register_hook(lambda grad: grad / grad.max()):
        tripled(x, scale).backward(array)
    (x.full() * scale).sum().backward()
    assert x.grad.placements == x.placements
    same(x.grad, array / array.max() + 2)
    same(scale.grad, 2 * array.sum())
    x.grad = array
    x.grad *= 2
    same(x.grad, 2 * array)
    x.clear_grad()
    assert x.grad is None
    same(pt.value_and_grad(lambda x: (x * x).mean())(x)[1], array / 10)


def check_the_ranks_divide_the_cores(mesh):
    share = pt.get_num_threads()
    pt.set_num_threads(0)
    on_this_host = int(os.environ.get("MPI_LOCALNRANKS", 1))
    assert share == max(pt.get_num_threads() // on_this_host, 1) <= len(allowed_cpus())
    pt.set_num_threads(share)


def check_recorded_writes(mesh):
    def function(x, row):
        y = x * x
        y += row
        y[1] = row * 3
        return y

    expected = with_gradients(function, [pt.asarray(values(5, 4)), pt.asarray(values(4))])
    for placements in (along(mesh, 0, 1), [Replicate()] * mesh.ndim):
        operands = [laid(values(5, 4), mesh, placements), laid(values(4), mesh, along(mesh, 0))]
        for actual, wanted in zip(with_gradients(function, operands), expected, strict=True):
            same(actual, wanted)
