"""What is masked out has no effect on a result or a gradient, whatever it holds."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pytensor as pt

T = pt.asarray
POISONS = [np.nan, np.inf, -np.inf, 3e38]


def result_and_gradients(function, *arrays, second_order=False):
    tensors = [T(x) for x in arrays]
    with pt.GradientTape() as outer:
        outer.watch(tensors * second_order)
        with pt.GradientTape() as tape:
            tape.watch(tensors)
            result = function(*tensors)
            loss = result.square().sum()
        gradients = tape.gradient(loss, tensors)
        penalty = sum(each.square().sum() for each in gradients)
    return [x.numpy() for x in (result, *gradients, *(outer.gradient(penalty, tensors) if second_order else ()))]


@pytest.mark.parametrize("poison", POISONS)
@pytest.mark.parametrize("path", ["fused", "dropout", "second order"])
@pytest.mark.parametrize("kind", ["bool", "added", "bool for each query", "added for each query"])
@pytest.mark.parametrize("queries", [1, 40])
def test_hidden_keys_and_values(queries, kind, path, poison):
    q, k, v = np.random.default_rng(0).normal(size=(3, 2, 40, 8)).astype("f")
    hidden = [0, 17, 39]
    mask = ~np.isin(np.arange(40), hidden)
    mask = np.tile(mask, (queries, 1)) if "each" in kind else mask
    mask = np.where(mask, 0, -np.inf).astype("f") if "added" in kind else mask

    def run():
        def attend(*operands):
            return pt.nn.attention(*operands, mask, dropout=1e-9 * (path == "dropout"))

        return result_and_gradients(attend, q[:, :queries], k, v, second_order=path == "second order")

    expected = run()
    k[:, hidden] = v[:, hidden] = poison
    for actual, clean in zip(run(), expected, strict=True):
        assert_allclose(actual, clean, atol=1e-5 * abs(clean).max(), equal_nan=False)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("dropout", [0, 1e-9])
@pytest.mark.parametrize("spoilt", [1, 2])
def test_a_causal_query_is_spoilt_only_by_what_it_sees(spoilt, dropout, dtype):
    operands = np.random.default_rng(0).normal(size=(3, 40, 8)).astype(dtype)
    expected = pt.nn.attention(*operands, causal=True).numpy()
    operands[spoilt, 30] = np.nan
    actual = pt.nn.attention(*operands, causal=True, dropout=dropout).numpy()
    assert_allclose(actual[:30], expected[:30], atol=20 * np.finfo(dtype).eps, equal_nan=False)
    assert np.isnan(actual[30:]).all()


@pytest.mark.parametrize("dropout", [0, 1e-9])
def test_a_query_that_sees_nothing(dropout):
    q, k, v = np.random.default_rng(0).normal(size=(3, 6, 8)).astype("f")
    q[2], mask = np.nan, np.arange(6)[:, None] != 2
    results = result_and_gradients(lambda *x: pt.nn.attention(*x, mask, dropout=dropout), q, k, v)
    assert all(np.isfinite(x).all() for x in results)
    assert not results[0][2].any()


@pytest.mark.parametrize("poison", POISONS)
@pytest.mark.parametrize("reduction", ["mean", "sum", "none"])
def test_ignored_rows(reduction, poison):
    def run(filling):
        options = {"ignore_index": -100, "label_smoothing": 0.1, "reduction": reduction}
        logits = [[1.0, 2.0], [filling, filling], [0.5, 0.0]]
        return result_and_gradients(lambda x: pt.nn.cross_entropy(x, [0, -100, 1], **options), logits)

    for actual, expected in zip(run(poison), run(0.0), strict=True):
        assert_allclose(actual, expected, equal_nan=False)


@pytest.mark.parametrize("poison", POISONS)
def test_weights_of_zero(poison):
    value, gradient = pt.value_and_grad(lambda x: pt.average(x, weights=[1, 0, 3]))(T([1e-20, poison, 5e-20]))
    assert value.item() == pytest.approx(4e-20, rel=1e-6, abs=0)
    assert_allclose(gradient, [0.25, 0, 0.75])


def test_a_weight_of_zero_has_a_gradient():
    assert pt.value_and_grad(lambda w: pt.average([1.0, 5.0], weights=w))(T([2.0, 0.0]))[1].tolist() == [0, 2]


def test_weights_outside_a_histogram():
    assert pt.histogram([0.5, 1.5, 9], [0, 1, 2], weights=[1, 3, np.nan], density=True)[0].tolist() == [0.25, 0.75]


@pytest.mark.parametrize("function", [pt.nanmean, pt.nanvar, pt.nanstd, pt.nansum, pt.nanmax])
def test_skipped_nans_have_no_gradient(function):
    gradient = pt.value_and_grad(function)(T([1.0, np.nan, 4.0]))[1].numpy()
    assert_allclose(gradient, np.insert(pt.value_and_grad(function)(T([1.0, 4.0]))[1].numpy(), 1, 0), rtol=1e-6)


def test_a_sum_of_no_exponentials():
    def function(x):
        return pt.logaddexp(pt.logsumexp(x[:2]), x[2])

    assert_array_equal(pt.value_and_grad(function)(T([-np.inf, -np.inf, 3]))[1], [0, 0, 1])
