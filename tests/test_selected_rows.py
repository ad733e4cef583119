"""Sparse gradients."""

import copy
import pickle

import numpy as np
import pytest

import pytensor as pt

HEIGHT = 1000
GATHERS = {
    "embedding": lambda table, rows: pt.nn.embedding(rows, table),
    "take": lambda table, rows: pt.take(table, pt.asarray(rows), axis=0),
    "index": lambda table, rows: table[np.array(rows) - HEIGHT],
    "resource": lambda table, rows: pt.raw_ops.ResourceGather(resource=table.handle, indices=rows, dtype=table.dtype),
}


def counts(*rows):
    return np.bincount(rows, minlength=HEIGHT)[:, None] * np.ones(2)


@pytest.fixture
def example():
    return lambda: pt.SelectedRows([2, 0, 2], [[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]], 3)


@pytest.mark.parametrize("gather", GATHERS.values(), ids=GATHERS)
def test_a_gather_from_a_large_table(gather):
    table = pt.Variable(pt.ones((HEIGHT, 2)))
    with pt.GradientTape() as tape:
        y = gather(table, [7, 3, 7]).sum() + gather(table, [3, 999]).sum()
    grad = tape.gradient(y, table)
    assert isinstance(grad, pt.SelectedRows)
    assert (grad.rows.tolist(), grad.values.tolist(), grad.height) == ([3, 7, 999], [[2, 2], [2, 2], [1, 1]], HEIGHT)
    assert (grad.shape, grad.dtype) == (table.shape, table.dtype)


@pytest.mark.parametrize("order", ["ss", "sd", "ds", "sds"])
@pytest.mark.parametrize("together", [True, False])
def test_sums_with_dense_gradients(order, together):
    table = pt.Variable(pt.ones((HEIGHT, 2)))
    losses = [(pt.nn.embedding([[5, 1], [5, 0]], table) if kind == "s" else table).sum() for kind in order]
    for loss in [sum(losses)] if together else losses:
        loss.backward()
        assert table.grad is not None
    assert isinstance(table.grad, pt.SelectedRows) == ("d" not in order)
    np.testing.assert_array_equal(table.grad, counts(5, 1, 5, 0) * order.count("s") + order.count("d"))


def test_a_computed_table_and_the_second_order():
    table = pt.Variable(pt.ones((HEIGHT, 2)))
    (pt.nn.embedding([4, 4], table * 3) ** 2).sum().backward(create_graph=True)
    slope = table.grad
    table.clear_grad()
    slope.sum().backward()
    np.testing.assert_array_equal(table.grad, counts(4, 4) * 18)


def test_writes_to_a_sparse_grad_are_kept():
    table = pt.Variable(pt.ones((HEIGHT, 2)))
    pt.nn.embedding([0, 4], table).sum().backward()
    table.grad *= 6
    held = table.grad
    held /= 2
    assert table.grad.values.tolist() == [[3, 3], [3, 3]]
    table.grad[0] = 0
    held[9] += 3
    np.testing.assert_array_equal(table.grad, counts(4, 9) * 3)
    np.testing.assert_array_equal(held.values, table.grad)


def test_hooks_and_custom_gradients_keep_it_sparse():
    table = pt.Variable(pt.ones((HEIGHT, 2)))
    table.register_hook(lambda grad: pt.SelectedRows(grad.rows, grad.values * 2, grad.height))
    first_row = pt.custom_gradient(lambda x: (x[:1], lambda grad: pt.SelectedRows([0], grad, HEIGHT)))
    first_row(table).backward()
    assert (table.grad.rows.tolist(), table.grad.values.tolist()) == ([0], [[2, 2]])


def test_it_stands_for_the_dense_table(example):
    rows, dense = example(), [[3, 4], [0, 0], [6, 8]]
    assert rows.to_dense().tolist() == rows.numpy().tolist() == (rows + 0).tolist() == rows.copy().tolist() == dense
    assert (rows.sum().item(), rows.rows.tolist()) == (21, [0, 2])
    for twin in (copy.copy(rows), copy.deepcopy(rows), pickle.loads(pickle.dumps(rows))):
        twin *= 2
        assert (twin.values.tolist(), rows.tolist()) == ([[6, 8], [12, 16]], dense)
    assert rows.T.tolist() == np.transpose(dense).tolist()
    assert pt.SelectedRows([], pt.zeros((0, 2)), 1).tolist() == [[0, 0]]


def test_a_huge_table_takes_no_memory():
    assert pt.SelectedRows([2**40], [[1.0]], 2**41).shape == (2**41, 1)


def test_bad_input():
    with pytest.raises(IndexError, match=r"rows\[1\] is 3"):
        pt.SelectedRows([0, 3], [1.0, 2.0], 3)
    with pytest.raises(ValueError, match=r"\[1\] and \[2\]"):
        pt.SelectedRows([0], [1.0, 2.0], 3)
    with pytest.raises(ValueError, match="detach"):
        pt.SelectedRows([0], pt.Variable([1.0]), 3)


@pytest.mark.parametrize("gather", GATHERS.values(), ids=GATHERS)
def test_rows_that_are_gathered_on_another_device(gather):
    with pt.Context(cpu_devices=2):
        with pt.device("CPU:1"):
            table = pt.Variable(pt.ones((HEIGHT, 2)))
        with pt.device("CPU:0"):
            gather(table, [3, 7, 3]).sum().backward()
        assert isinstance(table.grad, pt.SelectedRows) and table.grad.device == table.device
        np.testing.assert_array_equal(table.grad.numpy(), counts(3, 7, 3))
