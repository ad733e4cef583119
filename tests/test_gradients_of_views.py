"""The gradients of many views of one tensor are added into one total."""

import numpy as np
import pytest

import pytensor as pt
from pytensor import asarray as T

WALKS = {
    "rows": lambda w: list(w),
    "columns": lambda w: [z[:, t] for z in [w.T] for t in range(len(w))],
    "elements": lambda w: [w[i, 1] for i in range(len(w))],
    "windows": lambda w: [w[i : i + 3] for i in range(len(w))],
    "rows of a result": lambda w: list(w.exp()),
    "gathered rows": lambda w: [w[T([i])] for i in range(len(w))],
    "gathered columns": lambda w: [z[:, T([t, 0])] for z in [w.T.exp()] for t in range(len(w))],
    "gathers and views": lambda w: [z[:, key] for z in [w.T.exp()] for t in range(len(w)) for key in (t, T(t))],
    "along an axis": lambda w: [pt.take_along_axis(z, T([[t, 0, 0, 1]]), 0) for z in [w.exp()] for t in range(len(w))],
    "by two arrays": lambda w: [z[T([t, 0]), T([1, -1])] for z in [w.exp()] for t in range(len(w))],
    "GatherV2": lambda w: [
        pt.raw_ops.GatherV2(params=z, indices=T([t]), axis=T(1)) for z in [w.T.exp()] for t in range(len(w))
    ],
    "two axes in turn": lambda w: [
        part
        for z in [w.reshape(2, -1, 2).exp()]
        for t in range(len(w))
        for part in (z[:, T([t])], z[T([0]), T([t])], z[:, T([t]), T([1])])
    ],
}


def bytes_made_by_pass(walk, rows):
    w = pt.Variable(pt.ones((rows, 4)))
    loss = sum(part.sum() for part in walk(w))
    with pt.profile() as profile:
        loss.backward()
    return sum(event.bytes for event in profile.events)


@pytest.mark.parametrize("name", WALKS)
def test_the_pass_is_linear(name):
    assert bytes_made_by_pass(WALKS[name], 2048) < 6 * bytes_made_by_pass(WALKS[name], 512)


GATHERS = [
    np.s_[:, np.array([1, 1, -1])],
    np.s_[:, np.array([[0], [8]], "uint8")],
    np.s_[:, 2],
    np.s_[..., np.array([3], "int32")],
    np.s_[:, np.array(4)],
    np.s_[:, np.array([], "int64")],
    np.s_[np.array([1])],
    np.s_[np.array([[1], [-2]]), np.array([3, -1, 3])],
    np.s_[:, np.array([5, 5]), np.array(-1)],
] * 3


@pytest.mark.parametrize("transform", [lambda f: f, pt.function, lambda f: lambda x: pt.vmap(f)(x[None])[0]])
@pytest.mark.parametrize("count", [1, 2, len(GATHERS)])
def test_overlapping_gathers_add_up(transform, count):
    # What no gather reads is zero, where the root's slope is infinite.
    x, uses = np.zeros((2, 60, 5)), np.zeros(600)
    for weight, key in enumerate(GATHERS[:count], 1):
        x[key] = 4
        np.add.at(uses, np.arange(600).reshape(x.shape)[key], weight)
    keys = [tuple(T(item) if isinstance(item, np.ndarray) else item for item in np.index_exp[key]) for key in GATHERS]

    def total(x):
        roots = pt.sqrt(x)
        return sum((roots[key] ** 3 * weight).sum() for weight, key in enumerate(keys[:count], 1))

    slopes, curvatures = transform(pt.grad(total)), transform(pt.grad(lambda x: pt.grad(total)(x).sum()))
    for _ in range(5):
        assert slopes(T(x)).numpy().ravel().tolist() == (3 * uses).tolist()
        assert curvatures(T(x + (x == 0))).numpy().ravel().tolist() == (0.375 * uses).tolist()


@pytest.mark.parametrize(
    "gather",
    [
        lambda x: pt.take_along_axis(x, T([[[-1, 3, 3]], [[0, 2, 39]]]), 1),
        lambda x: pt.take_along_axis(x, T([[[7]]], dtype="int32"), -2),
        lambda x: pt.raw_ops.GatherV2(params=x, indices=T([[[1]], [[30]]]), axis=T(1), batch_dims=1),
        lambda x: pt.raw_ops.GatherV2(params=x, indices=T([[5, 5], [0, 9]]), axis=T(-2), batch_dims=-1),
        lambda x: pt.raw_ops.GatherV2(params=x, indices=T(3), axis=T(1)),
        lambda x: pt.raw_ops.GatherNd(params=x, indices=T([[1, 4], [0, 2], [1, 4]])),
    ],
)
def test_each_form_of_a_small_gather_sends_its_gradient_home(gather):
    places = pt.arange(240).reshape(2, 40, 3)
    picked = gather(places).numpy()
    weights = np.arange(1.0, picked.size + 1).reshape(picked.shape)
    slopes = pt.grad(lambda x: (gather(x) * weights).sum() + gather(x).sum())(pt.zeros((3, 40, 2)).T)
    assert slopes.ravel().tolist() == np.bincount(picked.ravel(), weights.ravel() + 1, 240).tolist()


@pytest.mark.parametrize("dtype", ["float16", "float64", "complex64"])
def test_overlapping_views_add_up(dtype):
    keys = [np.s_[1], np.s_[:, 2], np.s_[::-2, None, 1:], np.s_[0, 0], np.s_[...], np.s_[2:2], np.s_[1:], np.s_[1]] * 2
    w, expected = pt.Variable(pt.zeros((4, 3), dtype=dtype)), np.zeros((4, 3))
    for weight, key in enumerate(keys):
        expected[key] += weight
    sum((w[key] * weight).sum() for weight, key in enumerate(keys)).backward()
    assert w.grad.dtype == dtype
    assert w.grad.tolist() == expected.tolist()


def test_views_and_gathers_add_up():
    w = pt.Variable(pt.zeros((600, 1)))
    (sum(w[T([i, 7])].sum() for i in range(7)) + w[7].sum() + w[6:8].sum()).backward()
    assert w.grad[:9, 0].tolist() == [1, 1, 1, 1, 1, 1, 2, 9, 0]


def test_higher_orders():
    w = pt.Variable([1.0, 2.0, 3.0])
    with pt.GradientTape() as outer:
        with pt.GradientTape() as inner:
            y = sum(item**3 for item in w) + w[0] * w[1]
        slope = inner.gradient(y, w)
    assert (slope.tolist(), outer.gradient(slope, w).tolist()) == ([5, 13, 27], [7, 13, 18])


@pytest.mark.parametrize(
    "key", [1, (slice(None), 2), (..., slice(None, None, -2)), (1, ..., 0), (0, 1, 1), (None, 1), (..., None)], ids=str
)
@pytest.mark.parametrize(
    "permute", [lambda x: x.T, lambda x: x.mT, lambda x: x.transpose(2, 0, -2), lambda x: x.mT.transpose(1, 2, 0)]
)
def test_gradients_of_parts_of_a_transposed_tensor(permute, key):
    places = np.arange(60).reshape(3, 4, 5)
    chosen = permute(places)[key]
    gradient = pt.grad(lambda z: (permute(z.sqrt())[key] * (chosen + 1.0)).sum())
    is_chosen = np.isin(places, chosen)
    np.testing.assert_array_equal(gradient(pt.asarray(is_chosen * 0.25)), np.where(is_chosen, places + 1, 0))


def test_a_loop_over_a_transposed_tensor_makes_no_whole_gradient_in_each_turn():
    z = pt.Variable(pt.ones((64, 100)))
    total = sum(z.T[t].sum() for t in range(100))
    with pt.profile() as profile:
        total.backward()
    assert z.grad.tolist() == [[1] * 100] * 64
    assert sum(event.bytes for event in profile.events) < 10 * z.size * 4
