"""Ops give the values and the gradients that they give on plain tensors, however their operands lie."""

import itertools
import random

import numpy as np
import pytest

import pytensor as pt
from pytensor import nn
from pytensor.distributed import DistTensor, Partial, Replicate, Shard

from .common import along, case, every_placement, laid, same, values, with_gradients

A, B, ROW, CUBE = values(5, 4), values(5, 4, seed=1), values(4), values(4, 3, 6)
TIES = np.array([[2.0, 2, 1, 2, 0], [1, 1, 1, 1, 1], [2, 0, 0, 0, 2], [2, 1, 0, 1, 1]])
MASKED = np.where(TIES == 2, -np.inf, TIES)
GAPS = np.where(TIES == 0, np.nan, TIES)
LABELS = np.array([3, 0, 1, 1, 2])

# A function, and then its operands.
CASES = {
    "add": (pt.add, A, B),
    "subtract a row": (pt.subtract, A, ROW),
    "multiply outwards": (pt.multiply, values(5, 1), values(1, 4)),
    "divide by a scalar": (pt.divide, A, values()),
    "scalars": (lambda x: (1 - x) * 0.1 + True + -x / np.float64(3), A),
    "lists and arrays": (lambda x: ROW * (x * [0.1, 0.2, 0.3, 0.4]) + (1, 2, 3, 4), A),
    "promotion": (lambda x, i: x * i + pt.sqrt(i), A.T, LABELS),
    "functions": (lambda x: nn.gelu(x).tanh() + x.abs().log().clip(-0.2, 0.3), A),
    "where": (lambda x, y: pt.where(x > y, x, 2 * y), A, ROW),
    "complex": (lambda x: abs(x * (1 + 2j) + 1).real, A),
    "empty": (lambda x: (x + 1).sum(0), values(0, 3)),
    "matmul": (pt.matmul, A, values(4, 3)),
    "batched matmul": (pt.matmul, CUBE, values(1, 6, 2)),
    "matrix and vector": (pt.matmul, A, ROW),
    "vector and matrices": (pt.matmul, values(3), CUBE),
    "two vectors": (pt.matmul, ROW, ROW),
    "raw matmul": (lambda a, b: pt.raw_ops.MatMul(a=a, b=b, transpose_a=True), A, values(5, 2)),
    "linear": (nn.linear, CUBE, values(2, 6), values(2)),
    "linear without bias": (nn.linear, A, values(3, 4)),
    "sum": (pt.sum, A),
    "sum of an axis": (lambda x: x.sum((0, -1), keepdims=True), CUBE),
    "count": (lambda x: (x > 0).sum(0), A),
    "mean": (lambda x: x.mean(0), A),
    "mean of few": (pt.mean, values(1, 5)),
    "mean of integers": (pt.mean, LABELS),
    "max with ties": (pt.max, TIES),
    "min with ties": (lambda x: x.min(1, keepdims=True), TIES),
    "max with infinities": (lambda x: x.max(0), MASKED),
    "prod": (lambda x: x.prod(0), TIES),
    "all and any": (lambda x: x.all(0) ^ (x > 1).any(), TIES),
    "argmax": (lambda x: x.argmax(1), TIES),
    "var": (lambda x: x.var(0, correction=1), A),
    "std": (lambda x: x.std(1), TIES * [[1], [0], [1], [1]]),
    "logsumexp": (lambda x: (x * 500).logsumexp(1), MASKED),
    "nanmax": (lambda x: pt.nanmax(x, 1), GAPS),
    "nanmin": (pt.nanmin, GAPS),
    "nanmean": (lambda x: pt.nanmean(x, 0), GAPS),
    "nansum of parts": (lambda x: pt.nansum(x, 0) + pt.nanmean(x, 0), A),
    "ops of their own": (lambda x: pt.exp2(x) + pt.sinc(x) + pt.angle(x) + x.round(1) + pt.trapezoid(x, axis=0), A),
    "isin": (lambda x: pt.isin(x, [0, 3]), LABELS),
    "median": (lambda x: x.median(0), A),
    "transpose": (lambda x: x.transpose(2, 0, -2), CUBE),
    "merge axes": (lambda x: x.reshape(-1, 6), CUBE),
    "split an axis": (lambda x: x.reshape(5, 2, 1, 2), A),
    "reshape across": (lambda x: x.reshape(2, 10), A),
    "squeeze": (lambda x: pt.expand_dims(x.squeeze(), -1), values(1, 3, 2)),
    "flatten": (lambda x: x.flatten(1), CUBE),
    "index": (lambda x: x[:, None, 1, ::2], CUBE),
    "index with an ellipsis": (lambda x: x[1:, ..., -6:9], CUBE),
    "softmax": (nn.softmax, MASKED),
    "log_softmax": (lambda x: nn.log_softmax(x * 500, 0), A),
    "layer_norm": (nn.layer_norm, A, ROW, values(4, seed=1)),
    "cross_entropy": (nn.cross_entropy, A, LABELS),
    "cross_entropy of probabilities": (nn.cross_entropy, A, abs(B)),
    "mse_loss": (nn.mse_loss, A, B),
    "embedding": (nn.embedding, np.array([[4, 0, 4], [1, 2, 4]]), A),
    "take": (lambda x, i: x.take(i - 2, 1), A, LABELS),
    "attention": (lambda q, k, m: nn.attention(q, k, k, m > 0), CUBE, values(4, 5, 6), values(4, 1, 5)),
    "sort": (lambda x: pt.sort(x), A),
    "cumsum": (lambda x: x.cumsum(0), A),
    "concat": (lambda x, y: pt.concat([x, y], axis=1), A, B),
    "split": (lambda x: pt.split(x, 2, 1)[1], A),
    "mask": (lambda x: x[x > 1], A),
    "einsum": (lambda x, y: pt.einsum("ij,ik->kj", x, y), A, B),
    "solve": (pt.linalg.solve, values(4, 4), ROW),
    "a list of tensors": (lambda x: pt.asarray([x[0], x[1]]), A),
}


def _arrangements(mesh, arrays, most=9):
    """Placements for each operand, or None for a plain one: all combinations, or a sample that differs by mesh."""
    combinations = list(itertools.product(*([None, *every_placement(mesh, array.ndim)] for array in arrays)))[1:]
    finite = [np.isfinite(array).all() and array is not TIES for array in arrays]  # which pieces add up to exactly
    usable = [c for c in combinations if all(ok or Partial() not in (p or ()) for ok, p in zip(finite, c, strict=True))]
    return random.Random(f"{mesh}{len(usable)}").sample(usable, min(len(usable), most if mesh.size > 2 else 24))


def check_values_and_gradients(mesh):
    for name, (function, *arrays) in CASES.items():
        expected = with_gradients(function, list(map(pt.asarray, arrays)))
        for arrangement in _arrangements(mesh, arrays):
            with case(name, arrangement):
                pairs = zip(arrays, arrangement, strict=True)
                operands = [pt.asarray(array) if at is None else laid(array, mesh, at) for array, at in pairs]
                for actual, wanted in zip(with_gradients(function, operands), expected, strict=True):
                    same(actual, wanted)


def check_data_stays_sharded(mesh):
    rows, columns, partial = along(mesh, 0), along(mesh, 1), [Partial()] * mesh.ndim
    array, indices = values(12, 12), np.arange(12)
    x, y = laid(array, mesh, rows), laid(array, mesh, columns)
    expectations = [
        (rows, [x.exp() * 2 + array[0], x @ array, x.sum(1), x.max(1), y.T, x.reshape(-1), x[:, 1:3], nn.softmax(x)]),
        (rows, [nn.layer_norm(x), nn.embedding(laid(indices, mesh, rows), array), nn.dropout(x), x.astype(pt.int8)]),
        (
            columns,
            [array @ y, nn.softmax(y), nn.log_softmax(y), nn.embedding(indices, y), x[None], y.reshape(12, 12, 1)],
        ),
        (partial, [y @ x, x.sum(0), y.mean(), nn.embedding(indices, x), nn.cross_entropy(x, indices), y @ x - y @ x]),
        ([Replicate()] * mesh.ndim, [pt.sort(x), x.max()]),
    ]
    for line, (placements, results) in enumerate(expectations):
        for position, result in enumerate(results):
            assert isinstance(result, DistTensor) and result.placements == placements, (line, position, result)


def check_second_order_gradients(mesh):
    def curvature(x, w):
        with pt.GradientTape() as outer:
            outer.watch([x, w])
            with pt.GradientTape() as inner:
                inner.watch([x, w])
                loss = nn.log_softmax(pt.tanh(x @ w) * w[0]).mean() ** 2
            size = sum(grad.square().sum() for grad in inner.gradient(loss, [x, w]))
        return outer.gradient(size, [x, w])

    weight = values(4, 4)
    expected = curvature(pt.asarray(A), pt.asarray(weight))
    for first, second in itertools.product([Shard(0), Shard(1), Replicate()], repeat=2):
        with case(first, second):
            operands = laid(A, mesh, [first, second][: mesh.ndim]), laid(weight, mesh, [second] * mesh.ndim)
            for actual, wanted in zip(curvature(*operands), expected, strict=True):
                same(actual, wanted)


def check_partial_integers_are_added_before_they_widen(mesh):
    partial = [Partial()] * mesh.ndim
    assert pt.distributed.from_local([True, True], mesh, partial).sum().item() == 2
    wrapped = pt.distributed.from_local(np.array([100], np.int8), mesh, partial).sum()
    assert wrapped.item() == (100 * mesh.size + 128) % 256 - 128


def check_half_precision_and_nan(mesh):
    x = laid(np.full(70_000, 2, np.float16), mesh, along(mesh, 0))
    same(x.mean(), np.float16(2), 1e-3)
    same(x.logsumexp(), np.float16(2 + np.log(70_000)), 1e-3)
    same(laid(np.array([1, 2, 3, np.nan, 4]), mesh, along(mesh, 0)).max(), np.nan)


def check_random_ops_follow_the_lowest_rank(mesh):
    x = laid(A, mesh, along(mesh, 0))
    for function in (nn.dropout, pt.random.categorical):
        pt.random.seed(0)
        expected = with_gradients(function, [pt.asarray(A)])
        pt.random.seed(pt.distributed.get_rank())
        for actual, wanted in zip(with_gradients(function, [x]), expected, strict=True):
            same(actual, wanted)


def check_errors_speak_of_whole_tensors(mesh):
    x = laid(A, mesh, along(mesh, 0))
    for wrong in (lambda: x + values(3, 4), lambda: x @ x, lambda: x.reshape(3, 3), lambda: x.T @ ROW):
        with pytest.raises(ValueError, match=r"5, ?4|4, ?5"):
            wrong()
    for wrong in (lambda: x.sum(2), lambda: x[5], lambda: nn.embedding([5], x), lambda: nn.embedding([-1], x)):
        with pytest.raises(IndexError):
            wrong()
