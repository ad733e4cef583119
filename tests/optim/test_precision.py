"""Optimizers and clipping on 16-bit parameters, and on very large and very small gradients."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pytensor as pt
from pytensor import optim

HALVES = ["float16", "bfloat16"]
METHODS = {
    "SGD": lambda x, **options: optim.SGD(x, 1e-4, **options),
    "momentum": lambda x, **options: optim.SGD(x, 2e-5, 0.9, weight_decay=0.1, **options),
    "Adam": lambda x, **options: optim.Adam(x, 1e-4, **options),
    "AdamW": lambda x, **options: optim.AdamW(x, 1e-4, weight_decay=1, **options),
}
EXTREMES = {"bfloat16": (1e-36, 3e38), "float16": (6e-8, 6e4), "float32": (1e-36, 3e38), "float64": (1e-305, 1e308)}


def wide(x):
    return pt.astype(x, pt.float64).numpy()


def trained(optimizer, gradients):
    (w,) = optimizer.parameters
    for gradient in gradients:
        optimizer.step([pt.full(w.shape, gradient, dtype=w.dtype)])
    return wide(w)


def test_float16_adam_keeps_a_small_second_moment():
    assert_allclose(trained(optim.Adam([pt.Variable(1.0, dtype="float16")]), [1e-3] + [0] * 9), 0.996, atol=5e-4)


def test_bfloat16_adam_adds_up_small_updates():
    assert_allclose(trained(optim.Adam([pt.Variable(1.0, dtype="bfloat16")]), [1] * 200), 0.8, atol=2e-3)


@pytest.mark.parametrize("dtype", HALVES)
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("form", ["dense", "leaf", "sparse", "lazy"])
def test_a_16_bit_parameter_is_the_rounding_of_a_float32_one(dtype, method, form):
    make = (lambda x: pt.Tensor(x, stop_gradient=False)) if form == "leaf" else pt.Variable
    parameters = [make(pt.ones((3, 300), dtype=each)) for each in (dtype, "float32", dtype)]
    optimizer = METHODS[method](parameters, lazy=form == "lazy")
    for _ in range(100):
        for x in parameters:
            grad = pt.SelectedRows([2, 0, 2], pt.full((3, 300), 0.5, dtype=x.dtype), 3)
            x.grad = grad if form in ("sparse", "lazy") else grad.to_dense()
        optimizer.step()
    first, exact, last = parameters
    assert (wide(first)[2] < 1).all()
    assert_array_equal([wide(first), wide(last)], [wide(pt.astype(exact, dtype))] * 2)


@pytest.mark.parametrize("dtype", HALVES)
@pytest.mark.parametrize("method", METHODS)
def test_a_write_to_a_16_bit_parameter_stands(dtype, method):
    w = pt.Variable([1000.0, 1000.0, 1000.0], dtype=dtype)
    optimizer = METHODS[method]([w])
    trained(optimizer, [1] * 50)
    optimizer.lr = 0
    w.assign([0.0, 2.0, 4.0])
    assert trained(optimizer, [1]).tolist() == [0, 2, 4]
    w[1] = -3
    assert trained(optimizer, [1]).tolist() == [0, -3, 4]


def test_a_checkpoint_has_the_updates_that_have_yet_to_show():
    first, second = (optim.SGD([pt.Variable(1.0, dtype="bfloat16")], 1e-3) for _ in range(2))
    assert trained(first, [1]) == 1
    second.load_state_dict(first.state_dict())
    assert trained(second, [1]) == trained(first, [1]) == 1 - 2**-8


def test_adam_goes_on_from_a_float16_checkpoint_whose_second_moment_underflowed():
    optimizer = optim.Adam([pt.Variable(1.0, dtype="float16")])
    optimizer.load_state_dict({"lr": 1e-3, "0.exp_avg": np.float16(1e-4), "0.exp_avg_sq": np.float16(0), "0.step": 1})
    assert 0.996 < trained(optimizer, [0] * 9) < 1


def unit_adam(gradients):
    """Where Adam takes zero without an epsilon, which the gradients' scale has no bearing on."""
    x = m = v = 0
    for step, g in enumerate(gradients, 1):
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
        x -= 0.125 * m / (1 - 0.9**step) / np.sqrt(v / (1 - 0.999**step))
    return x


@pytest.mark.parametrize(("dtype", "scale"), [(dtype, scale) for dtype, both in EXTREMES.items() for scale in both])
def test_adam_on_extreme_gradients(dtype, scale):
    pattern = np.array([1, 1, -1, 0, 0, 1, 1])
    w = pt.Variable(pt.zeros(3, dtype=dtype))
    for step, g in enumerate(pattern):
        resumed = optim.Adam([w], 0.125, eps=0)
        if step:
            resumed.load_state_dict(optimizer.state_dict())  # noqa: F821
        optimizer = resumed
        optimizer.step([pt.asarray([g * scale, g, 0], dtype=dtype)])
    assert_allclose(wide(w), [unit_adam(pattern)] * 2 + [0], rtol=max(8 * pt.finfo(dtype).eps, 1e-13))


def test_adam_recovers_from_one_huge_gradient():
    narrow, exact = (optim.Adam([pt.Variable(0.0, dtype=each)], 0.1, (0.5, 0.5)) for each in ("float32", "float64"))
    gradients = [1e25] + [1] * 250
    assert_allclose(trained(narrow, gradients), trained(exact, gradients), rtol=1e-4)
    assert_allclose(narrow.state_dict()["0.exp_avg_sq"], 1, rtol=1e-5)


@pytest.mark.parametrize(
    ("dtype", "size", "limit"),
    [
        ("float32", 3e19, 1),
        ("float32", 3e38, 1e-6),
        ("float32", 1e-30, 1e-31),
        ("float32", 1e-8, 1e-7),
        ("float32", 0, 0),
        ("float32", 1, np.inf),
        ("float16", 6e4, 1e-3),
        ("bfloat16", 3e38, 1),
        ("float64", 1e300, 1),
        ("float64", 1e-300, 1e-301),
        ("complex64", 3e38, 1),
    ],
)
def test_clipping_extreme_gradients(dtype, size, limit):
    w = pt.Variable(pt.zeros(4, dtype=dtype))
    w.grad = pt.full(4, size, dtype=dtype)
    size = w.grad[0].item()
    (copy,), norm = optim.clip_by_global_norm([w.grad], limit)
    assert_allclose([norm.item(), optim.clip_grad_norm_([w], limit).item()], 2 * size, rtol=1e-15)
    assert_allclose([copy.tolist(), w.grad.tolist()], min(abs(size), limit / 2), rtol=2 * pt.finfo(dtype).eps)


@pytest.mark.parametrize("dtype", ["int8", "int32", "bool"])
@pytest.mark.parametrize("name", ["SGDStep", "AdamStep"])
@pytest.mark.parametrize("gradient", ["int8", "float32", None])
def test_only_inexact_variables_take_steps(dtype, name, gradient):
    x, m, v = (pt.Variable(pt.zeros(2**20, dtype=dtype)) for _ in range(3))
    slots = [m.handle, v.handle, pt.Variable(0).handle] if name == "AdamStep" else []
    gradients = [pt.ones(2**20, dtype=gradient)] if gradient else []
    with pytest.raises(TypeError, match=f"floating or complex.*not {dtype}"):
        getattr(pt.raw_ops, name)(variables=[x.handle], slots=slots, lr=np.float64(1), gradients=gradients)
