"""The edges of the ops that are fused along the last axis."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pytensor as pt
from op_cases.rows import layer_norm, log_softmax, softmax
from pytensor import raw_ops

LENGTHS = [2, 7, 8, 9, 33, 100, 5000]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("length", LENGTHS)
def test_masked_and_huge_logits(dtype, length):
    logits = np.random.default_rng(0).normal(size=(4, length))
    logits[0, 1:] = logits[1, 0] = -np.inf
    logits[2] += 1e4
    logits[3] *= 300
    logits = logits.astype(dtype)
    shifted = logits.astype(np.float64) - logits.max(1, keepdims=True)
    probabilities = raw_ops.Softmax(logits=logits).numpy()
    assert_allclose(probabilities, softmax(shifted), rtol=1e-5, atol=1e-37)
    assert not probabilities[np.isinf(logits)].any()
    assert_allclose(raw_ops.LogSoftmax(logits=logits).numpy(), log_softmax(shifted), rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("length", LENGTHS[:-1])
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_bad_logit_spoils_its_own_row_only(length, value):
    logits = np.zeros((2 * length, length), np.float32)
    np.fill_diagonal(logits[::2], value)
    probabilities = raw_ops.Softmax(logits=logits).numpy()
    assert np.isnan(probabilities[::2]).all()
    assert_allclose(probabilities[1::2], 1 / length, rtol=1e-6)


def test_a_masked_class_without_weight_costs_nothing():
    loss, _ = raw_ops.SoftmaxCrossEntropyWithLogits(features=[[0.0, -np.inf, 0.0]], labels=[[1.0, 0.0, 0.0]])
    assert_allclose(loss.numpy(), [np.log(2)], rtol=1e-6)


@pytest.mark.parametrize("label", [-1, 3])
def test_a_label_out_of_range(label):
    with pytest.raises(IndexError, match=rf"labels\[1\] is {label}, which is not in \[0, 3\)"):
        raw_ops.SparseSoftmaxCrossEntropyWithLogits(features=pt.zeros((2, 3)), labels=[0, label])


@pytest.mark.parametrize("length", [100, 300000])
def test_layer_norm_about_a_large_mean(length):
    x, ones = (np.random.default_rng(0).normal(size=(2, length)) + 1000).astype(np.float32), np.ones(length, np.float32)
    y = raw_ops.LayerNorm(x=x, scale=ones, offset=ones, epsilon=1e-3)
    assert_allclose(y.numpy(), layer_norm(x.astype(np.float64), 1, 1), atol=3e-4)


def test_empty_inputs():
    for shape in ((0, 3), (3, 0)):
        x, row = pt.zeros(shape), pt.ones(shape[1])
        assert raw_ops.Softmax(logits=x).shape == shape
        assert raw_ops.LayerNormGrad(x=x, scale=row, dy=x)[1].tolist() == [0] * shape[1]
        assert raw_ops.SoftmaxCrossEntropyWithLogits(features=x, labels=x)[0].tolist() == [0] * shape[0]


@pytest.mark.parametrize("k", [2**32, 2**63 - 1])
def test_every_target_is_in_a_huge_top(k):
    assert raw_ops.InTopK(predictions=np.float32([[1, 2, 3]]), targets=np.int32([0]), k=k).tolist() == [True]
