"""Answers that fit their dtype, though the obvious way to them overflows or cancels."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pytensor as pt

T = pt.asarray


def gradient(function, x):
    return pt.value_and_grad(function)(T(x))[1].numpy()


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
@pytest.mark.parametrize(("count", "value"), [(768, 1000.1), (7, 7.7e9), (100_003, 0.1), (3, 1e-30)])
def test_equal_elements_have_no_spread(dtype, count, value):
    x = pt.full((2, count), min(value, pt.finfo(dtype).max), dtype=dtype)
    for spread in (pt.var, pt.std, pt.nanvar, pt.nanstd):
        assert spread(x, 1).tolist() == spread(x.T.copy(), 0).tolist() == [0, 0]
    assert not pt.cov(x).any()
    assert not pt.nn.layer_norm(x).any()
    assert not pt.value_and_grad(pt.std)(x)[1].any()


def test_only_some_rows_need_care():
    x = np.array([[1, 2, 4], [3e25, -4e25, 0], [0, 0, 0], [3e-30, 4e-30, 0], [1e8, 1e8 + 8, 1e8], [np.inf, 0, 1]], "f")
    with np.errstate(invalid="ignore"):
        exact = x.astype("d")
        assert_allclose(pt.std(x, 1), exact.std(1), rtol=1e-6)
        assert_allclose(pt.linalg.vector_norm(x.T, axis=0), np.linalg.norm(exact, axis=1), rtol=1e-6)
        normalised = (exact - exact.mean(1, keepdims=True)) / np.sqrt(exact.var(1, keepdims=True) + 1e-5)
    assert_allclose(pt.nn.layer_norm(x), normalised, rtol=1e-5, atol=1e-30)


@pytest.mark.parametrize("dtype", ["bfloat16", "float32", "float64"])
def test_means_of_the_largest_floats(dtype):
    top = pt.finfo(dtype).max
    assert pt.mean(pt.full(1001, top, dtype=dtype)).item() == pytest.approx(top)
    assert pt.median(pt.full(2, top, dtype=dtype)).item() == top
    assert pt.mean(T([[top, top, -np.inf], [1, 2, 3]], dtype=dtype), 1).tolist() == [-np.inf, 2]


def test_half_precision_attention_with_dropout():
    q, v = pt.full((4, 64), 100.0, dtype="float16"), pt.arange(8, dtype="float16").reshape(4, 2)
    assert pt.nn.attention(q, q, v, dropout=1e-9).tolist() == pt.nn.attention(q, q, v).tolist() == [[3, 4]] * 4


@pytest.mark.parametrize(("offset", "dtype"), [(1e7, "float32"), (1024, "bfloat16")])
def test_label_smoothing_ignores_an_offset(offset, dtype):
    loss = pt.nn.cross_entropy(T([[offset, offset + 8, offset]], dtype=dtype), [1], label_smoothing=0.1)
    assert loss.dtype == dtype
    assert loss.item() == pytest.approx(0.534, abs=2e-3)


def test_a_mean_loss_fits_though_one_row_does_not():
    logits = T([[-6e4, 6e4], [0, 100], [0, 100]], dtype="float16")
    assert pt.nn.cross_entropy(logits, [0, 1, 1]).item() == pytest.approx(4e4, rel=1e-3)


def test_norms():
    assert pt.linalg.vector_norm([3e25, 4e25]).item() == pytest.approx(5e25)
    assert pt.linalg.vector_norm([300.0, 400.0], ord=20).item() == pytest.approx(400.0633)


@pytest.mark.parametrize("order", [0.5, 1, 1.5, 2, 3, 20, np.inf, -0.5, -1, -2, -np.inf])
def test_the_gradient_of_a_zero_norm_is_zero(order):
    assert_array_equal(gradient(lambda x: pt.linalg.vector_norm(x, ord=order), [0.0, 0.0]), [0, 0])
    expected = [0, 1] if order > 0 else [0, 0]
    assert_allclose(gradient(lambda x: pt.linalg.vector_norm(x, ord=order), [0.0, 4.0]), expected, rtol=1e-6)


def test_half_precision_summaries():
    assert pt.cov(T([10, -10] * 500, dtype="float16")).item() == pytest.approx(100.1, rel=1e-3)
    ones = pt.ones(70_000, dtype="float16")
    assert pt.average(ones, weights=ones).item() == 1
    assert pt.nn.mse_loss(T([300, 0], dtype="float16"), 0).item() == pytest.approx(45_000, rel=1e-3)


def test_histograms_of_narrow_ranges():
    density, edges = pt.histogram([1e8, 1e8 + 8], 4, density=True)
    assert (density.tolist(), (edges - 1e8).tolist()) == ([0.25, 0, 0, 0.25], [0, 2, 4, 6, 8])
    assert pt.histogram([1e30, 1e30], 3)[0].tolist() == [0, 2, 0]
    with pytest.raises(ValueError, match="too narrow for 4 bins"):
        pt.histogram(np.array([1, 1 + 2**-52]), 4)
    with pytest.raises(ValueError, match="no width"):
        pt.histogram([1.0], [0, 1, 1], density=True)


@pytest.mark.parametrize(
    ("start", "stop", "dtype"),
    [(2**53 + 1, 2**53 + 5, "int64"), (2**63 - 1, -(2**63), "int64"), (0, 2**64 - 1, "uint64"), (255, 0, "uint8")],
)
@pytest.mark.parametrize("num", [0, 1, 3, 8])
@pytest.mark.parametrize("endpoint", [False, True])
def test_integers_are_spaced_exactly(start, stop, dtype, num, endpoint):
    expected = [start + i * (stop - start) // max(num - endpoint, 1) for i in range(num)]
    assert pt.linspace(start, stop, num, dtype=dtype, endpoint=endpoint).tolist() == expected


def test_linspace_over_the_whole_range():
    assert pt.linspace(-1.5e308, 1.5e308, 3, dtype="float64").tolist() == [-1.5e308, 0, 1.5e308]
    with pytest.raises(OverflowError, match="do not fit in uint8"):
        pt.linspace(0, 256, 3, dtype="uint8")


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_matrix_that_is_not_finite_has_no_rank(value):
    with pytest.raises(pt.linalg.LinAlgError, match="an infinity or a NaN"):
        pt.linalg.matrix_rank([[1, 0], [0, value]])


@pytest.mark.parametrize("queries", [1, 20])
def test_attentions_largest_score_may_overflow_downwards_on_the_way(queries):
    q, k = np.full((queries, 3), 2.0**64, "f"), np.array([[-1.5, 0.9, 0.9], [0, 0, 0]], "f") * 2.0**64
    assert (pt.nn.attention(q, k, pt.asarray([[1.0], [0.0]]), scale=1) == 1).all()
