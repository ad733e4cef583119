"""What a step depends on is an attribute that can be set, or an operand of its op."""

import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pytensor as pt
from pytensor import nn, optim

HEIGHT = 600


def after_steps(optimizer):
    for step in range(3):
        optimizer.step([pt.SelectedRows([step % 2], [step + 1.0], 2)])
    return optimizer.parameters[0].tolist()


@pytest.mark.parametrize(
    ("kind", "start", "change"),
    [
        (optim.SGD, {}, {"lr": 0.5}),
        (optim.SGD, {}, {"weight_decay": 5.0}),
        (optim.SGD, {}, {"momentum": 0.9}),
        (optim.SGD, {"momentum": 0.5}, {"momentum": 0.9}),
        (optim.SGD, {"momentum": 0.5}, {"momentum": 0.0}),
        (optim.SGD, {"momentum": 0.5}, {"nesterov": True}),
        (optim.SGD, {"momentum": 0.5}, {"lazy": True}),
        (optim.Adam, {}, {"betas": (0.5, 0.75)}),
        (optim.Adam, {}, {"eps": 1.0}),
        (optim.Adam, {}, {"lazy": True}),
        (optim.Adam, {}, {"weight_decay": 5.0}),
        (optim.AdamW, {}, {"weight_decay": 5.0}),
    ],
)
def test_setting_an_option_takes_effect(kind, start, change):
    unchanged, changed, made = (kind([pt.Variable([1.0, 2.0])], **each) for each in (start, start, start | change))
    ((name, value),) = change.items()
    setattr(changed, name, value)
    twin = copy.deepcopy(changed)
    assert getattr(changed, name) == getattr(twin, name) == value
    assert after_steps(changed) == after_steps(twin) == after_steps(made) != after_steps(unchanged)


def test_setting_an_option_keeps_the_state_and_checks_the_value():
    optimizer = optim.SGD([w := pt.Variable(0.0)], 1, 0.5)
    optimizer.step([pt.asarray(4.0)])
    optimizer.momentum = 0.25
    with pytest.raises(ValueError, match="momentum must be"):
        optimizer.momentum = -1
    optimizer.step([pt.asarray(0.0)])
    assert w.item() == -5


def test_the_op_can_find_the_accumulated_gradients():
    variables = [pt.Variable([1.0, 1.0]) for _ in range(3)]
    velocities = [pt.Variable([1.0, 1.0]) for _ in range(3)]
    variables[1].grad, variables[2].grad = [1.0, 2.0], pt.SelectedRows([1, 1], [1.0, 2.0], 2)
    resources, slots = ([x.handle for x in each] for each in (variables, velocities))
    pt.raw_ops.SGDStep(variables=resources, slots=slots, lr=np.float64(1), gradients=[], momentum=0.5)
    assert [x.tolist() for x in variables] == [[1, 1], [-0.5, -1.5], [0.5, -2.5]]


@pytest.mark.parametrize("row", [-1, 2])
def test_a_bad_row_changes_nothing(row):
    a, b = pt.Variable(1.0), pt.Variable([1.0, 1.0])
    gradients = [pt.asarray(1.0), pt.asarray([0, row]), pt.ones(2)]
    with pytest.raises(IndexError, match=rf"rows\[1\] is {row}"):
        pt.raw_ops.SGDStep(variables=[a.handle, b.handle], slots=[], lr=np.float64(1), gradients=gradients)
    assert (a.item(), b.tolist()) == (1, [1, 1])


@pytest.mark.parametrize("clip", [optim.clip_grad_norm_, optim.clip_grad_value_])
def test_a_training_step_has_the_same_shapes_whatever_its_indices_and_norm(clip):
    def train(indices, limit, dense=False):
        table, shapes = pt.Variable(pt.ones((HEIGHT, 2))), []
        optimizer, indices = optim.Adam([table], 0.1, eps=1), pt.asarray(indices)
        with pt.on_tensor_created(lambda x: shapes.append(x.shape)):
            (nn.embedding(indices, table).sum() + table[indices].sum()).backward()
            if dense:
                table.grad = table.grad.to_dense()
            clip([table], limit)
            optimizer.step()
        return shapes, table.numpy()

    repeated, distinct = [7, 3, 7, 7], [1, 2, 3, 4]
    assert train(repeated, 3)[0] == train(distinct, 3)[0] == train(distinct, 1e9)[0]
    assert_allclose(train(repeated, 3)[1], train(repeated, 3, dense=True)[1], rtol=1e-6)


def test_a_long_sum_of_sparse_gradients_stays_sparse_and_no_larger_than_its_table():
    table, rows = pt.Variable(pt.ones((HEIGHT, 8))), pt.asarray([5, 9, 5, 599] * 50)
    before = pt.memory().live_bytes
    for _ in range(40):
        nn.embedding(rows, table).sum().backward()
    assert pt.memory().live_bytes - before < 1.5 * table.nbytes
    assert table.grad.rows.tolist() == [5, 9, 599]
    assert_array_equal(table.grad.values, np.outer([4000, 2000, 2000], np.ones(8)))


def test_a_sparse_gradient_keeps_its_rows_when_the_indices_change():
    table, indices = pt.Variable(pt.ones((HEIGHT, 2))), pt.asarray([4, 2])
    nn.embedding(indices, table).sum().backward()
    indices[0] = 9
    table.grad.rows[0] = 8
    assert table.grad.rows.tolist() == [2, 4]


@pytest.mark.parametrize("read", [lambda grad: grad.numpy()[3], lambda grad: grad.values[0], lambda grad: grad[3]])
def test_a_sparse_gradient_whose_parts_are_queued(read):
    with pt.Context(asynchronous=True):
        values = pt.ones((2000, 500))
        for _ in range(20):
            values = values + 1
        assert_array_equal(read(pt.SelectedRows(pt.full(2000, 3), values, 5)), 42_000)
