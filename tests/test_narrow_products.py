"""Products with factors of 16-bit floats."""

import numpy as np
import pytest

import pytensor as pt
from pytensor import nn

PAIRS = [
    (pt.bfloat16, pt.bfloat16),
    (pt.float16, pt.float16),
    (pt.float32, pt.bfloat16),
    (pt.bfloat16, pt.float32),
    (pt.float16, pt.bfloat16),
]
# m, k and n, to reach each method and each edge of a tile.
SHAPES = [
    (3, 0, 4),
    (1, 70000, 1),
    (2, 40, 40000),
    (4, 33, 17),
    (7, 257, 65),
    (250, 531, 300),
    (500, 9, 1),
    (13, 5000, 9),
]


def whole(*shape, dtype=pt.float32):
    """Small integers, whose products are exact in any order."""
    return pt.asarray(np.random.default_rng(shape).integers(-5, 6, shape)).astype(dtype)


def layouts(x):
    return [x, x.T.copy().T, pt.repeat(x, 2, axis=1)[:, ::2], x[::-1].copy()[::-1]]


def assert_rounds_to(actual, exact, dtype):
    assert actual.dtype is dtype and actual.shape == exact.shape
    assert (actual == exact.astype(dtype)).all()


@pytest.mark.parametrize(("left", "right"), PAIRS, ids=str)
@pytest.mark.parametrize(("m", "k", "n"), SHAPES)
def test_sums_are_float32_in_every_layout(left, right, m, k, n):
    a, b, bias = whole(m, k, dtype=left), whole(k, n, dtype=right), whole(n, dtype=right)
    exact, dtype = a.astype(pt.float64) @ b.astype(pt.float64), pt.result_type(left, right)
    for x in layouts(a):
        for y in layouts(b):
            assert_rounds_to(x @ y, exact, dtype)
        assert_rounds_to(nn.linear(x, b.T, bias), exact + bias, dtype)


@pytest.mark.parametrize(("left", "right"), [(-130, 120), (120, -130), (-65, -65), (-56, -56)])
def test_subnormal_bfloat16_is_kept(left, right):
    a = (whole(40, 300, dtype=pt.float64) * 2.0**left).astype(pt.bfloat16)
    b = (whole(300, 70, dtype=pt.float64) * 2.0**right).astype(pt.bfloat16)
    exact = a.astype(pt.float64) @ b.astype(pt.float64)
    for y in layouts(b):
        assert_rounds_to(a @ y, exact, pt.bfloat16)
    bias = pt.full(70, 2.0**-130, dtype=pt.bfloat16)
    assert (nn.linear(a * 0, whole(70, 300, dtype=pt.bfloat16), bias) == bias).all()


def test_what_is_not_finite_spoils_only_its_row_or_column():
    a, b = pt.ones((9, 35), dtype=pt.bfloat16), pt.ones((35, 19), dtype=pt.bfloat16)
    a[-1, -1], b[-1, -1] = pt.inf, pt.nan
    for y in layouts(b):
        c = a @ y
        assert (c[:-1, :-1] == 35).all() and (c[-1, :-1] == pt.inf).all() and c[:, -1].isnan().all()


@pytest.mark.parametrize(("left", "right"), PAIRS, ids=str)
def test_bits_do_not_depend_on_threads(left, right):
    a, b = pt.random.normal(shape=(500, 600)).astype(left), pt.random.normal(shape=(600, 300)).astype(right)
    a[100, 7] = 1e-39
    threads, results = pt.get_num_threads(), []
    try:
        for count in 1, 3:
            pt.set_num_threads(count)
            results.append(pt.concat([a @ b, a[:2] @ b]))
    finally:
        pt.set_num_threads(threads)
    assert (results[0] == results[1]).all()


PRODUCTS = {
    "matmul": lambda x, w: x @ w.T,
    "from the left": lambda x, w: w @ x.T,
    "a column": lambda x, w: w @ x[0],
    "linear": lambda x, w: nn.relu(nn.linear(x, w, w[:, 0])),
    "einsum": lambda x, w: pt.einsum("ik,jk->ji", x, w),
    "tensordot": lambda x, w: pt.tensordot(w, x, (1, 1)),
    "vecdot": lambda x, w: pt.vecdot(w, x[0]),
}


@pytest.mark.parametrize("name", PRODUCTS)
def test_mixed_factors_act_as_if_widened(name):
    product, x, w = PRODUCTS[name], whole(20, 300), whole(70, 300, dtype=pt.bfloat16)

    def widened(x, w):
        return product(x, w.astype(pt.float32))

    fast = pt.function(product)
    for result in product(x, w), *(fast(x, w) for _ in range(4)):
        assert_rounds_to(result, widened(x, w), pt.float32)
    stacks = pt.stack([x, -x]), pt.stack([w, w[::-1]])
    assert_rounds_to(pt.vmap(product)(*stacks), pt.vmap(widened)(*stacks), pt.float32)
    x, w = x[:3, :5], w[:4, :5]
    actual, expected = (pt.grad(lambda x, w, f=f: f(x, w).sum(), (0, 1))(x, w) for f in (product, widened))
    assert_rounds_to(actual[0], expected[0], pt.float32)
    assert_rounds_to(actual[1], expected[1], pt.bfloat16)


@pytest.mark.parametrize("dtype", [pt.float32, pt.bfloat16], ids=str)
@pytest.mark.parametrize("name", PRODUCTS)
def test_no_factor_is_copied(name, dtype):
    with pt.Context(memory_limit=3 << 20) as context, context.use():
        x, w = pt.ones((8, 1024), dtype=dtype), pt.ones((1024, 1024), dtype=pt.bfloat16)
        assert (PRODUCTS[name](x, w) >= 1024).all()
        with pytest.raises(MemoryError):
            w.copy() + 1


@pytest.mark.parametrize(("left", "right"), [pair for pair in PAIRS if pair[1] is not pt.float32], ids=str)
@pytest.mark.parametrize("queries", [1, 40])
def test_attention_widens_only_what_it_sees(left, right, queries):
    q, k, v = whole(4, queries, 8, dtype=left), whole(2, 300, 8, dtype=right), whole(2, 9, 300, dtype=right).mT
    mask = pt.arange(300) <= pt.arange(queries)[:, None] + 100
    expected = nn.attention(*(x.astype(pt.float32) for x in (q, k, v.copy())), mask, enable_gqa=True)
    k[:, 140:] = pt.nan
    assert_rounds_to(nn.attention(q, k, v, mask, enable_gqa=True), expected, pt.result_type(left, right))
    with pt.Context(memory_limit=1 << 20) as context, context.use():
        cache = pt.ones((4, 10000, 8), dtype=right)
        np.testing.assert_allclose(nn.attention(q, cache, cache).astype(pt.float32), 1, rtol=1e-3)


@pytest.mark.parametrize("dtype", [pt.float16, pt.bfloat16], ids=str)
def test_every_value_is_widened_exactly(dtype):
    values = pt.arange(1 << 16).astype(pt.uint16).view(dtype)
    np.testing.assert_array_equal(pt.ones(1) @ values[None], values.astype(pt.float32))
