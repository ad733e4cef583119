"""einops gives NumPy's answers on tensors, through its backends and as a client of the Array API standard."""

import einops
import einops.array_api
import numpy as np
import pytest

import pytensor as pt
from fresh_process import run_quietly

IMAGES = np.random.default_rng(0).normal(size=(2, 4, 6, 3))
CALLS = [
    lambda e, x: e.rearrange(x, "b (h p) (w q) c -> b (h w) (p q c)", p=2, q=3),
    lambda e, x: e.rearrange([x, x], "n b ... c -> c (n b) ... 1"),
    lambda e, x: e.repeat(x, "b h w c -> b (h 2) w c k", k=3),
    *(lambda e, x, how=how: e.reduce(x, "b (h 2) w c -> b c h", how) for how in ("min", "max", "sum", "mean", "prod")),
    *(lambda e, x, how=how: e.reduce(x > 0, "b h w c -> w h", how) for how in ("any", "all")),
    lambda e, x: e.pack([x, x[:, 0], x[:, 0, 0]], "b * c")[0],
    lambda e, x: e.unpack(x, [[1], [], [-1]], "b * w c")[2],
]


@pytest.fixture(params=[einops, einops.array_api], ids=["backend", "array_api"])
def interface(request):
    return request.param


@pytest.mark.parametrize("call", CALLS)
def test_matches_numpy(interface, call):
    result = call(interface, pt.asarray(IMAGES))
    assert type(result) is pt.Tensor
    np.testing.assert_allclose(interface.asnumpy(result), call(interface, IMAGES), rtol=1e-12, strict=True)


def test_gradients_flow_through(interface):
    x = pt.Tensor(IMAGES, stop_gradient=False)
    interface.reduce(interface.repeat(x, "b h w c -> b h w c 3"), "... ->", "sum").backward()
    assert (x.grad.numpy() == 3).all()


def test_einsum_shapes_and_variables():
    weights = pt.Variable(IMAGES[0, 0])
    product = einops.einsum(pt.asarray(IMAGES), weights, "b h w c, w c -> h b")
    np.testing.assert_allclose(product.numpy(), np.einsum("bhwc,wc->hb", IMAGES, IMAGES[0, 0]), rtol=1e-12)
    assert einops.parse_shape(weights, "w c") == {"w": 6, "c": 3}
    with pytest.raises(NotImplementedError, match="floating"):
        einops.reduce(pt.arange(3), "i ->", "mean")


@pytest.mark.parametrize(
    "imports",
    [
        "import einops, pytensor",
        "import pytensor; assert 'einops' not in sys.modules; import einops",
        "import pytensor, einops.array_api",
        "import einops; einops.rearrange(np.ones(1), 'a -> a'); import pytensor",
    ],
)
def test_in_any_order_of_imports(imports):
    run_quietly(f"""
        import sys, numpy as np
        {imports}
        for x in (np.ones((2, 3)), pytensor.ones((2, 3))):
            y = einops.rearrange(x, "a b -> b a")
            assert (type(y), y.shape) == (type(x), (3, 2))
        assert type(einops.__loader__) is type(np.__loader__)
    """)
