"""The functions that reshape, join, rearrange and gather: their values, and whether they view, against NumPy."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import pytensor as pt

CALLS = [
    "xp.reshape(x, [4, -1])",
    "x.reshape(np.int64(6), 4)",
    "x.T.reshape(-1)",
    "xp.reshape(x, 24, copy=True)",
    "xp.reshape(x[:, :, ::2], (6, 2), copy=False)",
    "x.transpose(1, 0, 2), x.transpose([2, 0, 1]), x.transpose(), xp.permute_dims(x, (0, -1, 1)), x.mT",
    "xp.moveaxis(x, (0, 1), (-1, 0)), xp.swapaxes(x, 0, -1)",
    "xp.expand_dims(x, -1), xp.expand_dims(x, (4, 0)), xp.squeeze(x[:1, :1], 1), xp.squeeze(x[:1], ())",
    "xp.flip(x), xp.flip(x, 1), xp.flip(x, ())",
    "x.ravel(), x.flatten(), x[0, 0, :1].squeeze().flatten()",
    "xp.broadcast_arrays(x[:, :1], x[0])",
    "xp.concat([x, x.astype('float64')], axis=-1), xp.concat((x, x[0]), axis=None), xp.concat([x])",
    "xp.concatenate(x, 1), xp.concat([x[0, 0], np.ones(2, 'int64')])",
    "xp.stack([x, x], axis=-2), xp.stack([x[0, 0, 0], x[1, 1, 1]]), xp.stack([[1, 2], [3, 4]], 1)",
    "xp.vstack([x[0], x[1, 0]]), xp.hstack([x[0], x[1]]), xp.hstack([x[0, 0], x[1, 1, 1]])",
    "xp.dstack([x[0], x[1]]), xp.dstack([x[0, 0], x[1, 1]]), xp.dstack([x, x]), xp.dstack([x[0, 0, 0]])",
    "xp.append(x, x[0]), xp.append(x, x[:1], axis=0), xp.append(x[0, 0], x[1, 1, 1])",
    "xp.delete(x, 3), xp.delete(x, [0, -1, 0], 2), xp.delete(x, slice(1, None), 1), xp.delete(x, [], -1)",
    "xp.delete(x, [True, False], 0)",
    "xp.atleast_1d(x), xp.atleast_2d(x[0, 0]), xp.atleast_1d(x[0, 0, 0, ...]), xp.fliplr(x), xp.flipud(x)",
    "[xp.rot90(x, k, axes) for k in range(-1, 5) for axes in [(0, 1), (-1, 0)]]",
    "xp.unstack(x, axis=1)",
    "xp.unstack(x[0, 0])",
    "xp.split(x, 2, -1)",
    "xp.split(x, [1, 1, 9], 1)",
    "xp.split(x, np.array([3, -3]), 2)",
    "xp.array_split(x, 3, 2)",
    "xp.tile(x, 2), xp.tile(x[0, 0], (2, 1, 2)), xp.tile(x, (1, 1, 1))",
    "xp.repeat(x, 2), x.repeat([2, 0, 1], axis=1), xp.repeat(x, np.array([3]), axis=0), xp.repeat(x, 1, axis=2)",
    "xp.roll(x, 29), xp.roll(x, -1, (0, 2)), xp.roll(x, (1, 2), 1), xp.roll(x[:0], 1), xp.roll(x, 0, 0)",
    "xp.tril(x), xp.triu(x, k=-1), xp.tril(x, k=9)",
    "xp.diag(x[0], 1), xp.diag(x[0, 0], -2)",
    "xp.pad(x, 1), xp.pad(x, (0, 2), constant_values=7), xp.pad(x, 0, 'edge')",
    "xp.pad(x[0], ((1, 2), (0, 3)), constant_values=((4, 5), (6, 7)))",
    *(f"xp.pad(x[:1], ((2, 1), (0, 9), (7, 2)), {mode!r})" for mode in ("edge", "reflect", "symmetric", "wrap")),
    "xp.take(x, [[5, -1]]), x.take([], axis=1), xp.take(x, 2, axis=-1)",
    "xp.take_along_axis(x, np.array([[[3, -4]]]), axis=-1)",
    "[xp.argwhere(x % 5), *xp.nonzero(x % 3)]",
]


@pytest.mark.parametrize("call", CALLS)
def test_as_in_numpy(call):
    array = np.arange(24, dtype=np.int32).reshape(2, 3, 4)
    tensor = pt.asarray(array)
    results = [eval(call, {"xp": xp, "x": x, "np": np}) for xp, x in ((pt, tensor), (np, array))]
    pairs = list(zip(*(each if isinstance(each, tuple | list) else [each] for each in results), strict=True))
    for _ in ("as they are made", "after a write to the source"):
        for actual, expected in pairs:
            assert_array_equal(actual.numpy(), expected, strict=True)
        array[...] = tensor[...] = -1


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("pt.reshape(x.T, -1, copy=False)", ValueError, "without a copy"),
        ("x.reshape(5)", ValueError, "cannot reshape"),
        ("x.transpose(0, 0)", ValueError, "permutation"),
        ("x[0].mT", ValueError, "rank 2 or more"),
        ("pt.moveaxis(x, (0, 0), (0, 1))", ValueError, "different axes"),
        ("pt.expand_dims(x, 3)", IndexError, "axis 3"),
        ("pt.squeeze(x, 0)", ValueError, "not 1"),
        ("pt.broadcast_arrays(x, x.T)", ValueError, "broadcast"),
        ("pt.concat([])", ValueError, "at least one"),
        ("pt.concat([x, x.T])", ValueError, r"values\[1\]"),
        ("pt.concat([x], axis=2)", IndexError, "axis 2"),
        ("pt.split(x, 2, 1)", ValueError, "equal parts"),
        ("pt.repeat(x, [1, 2], 1)", ValueError, "repeats"),
        ("pt.repeat(x, -1)", ValueError, "repeats"),
        ("pt.pad(x, -1)", ValueError, "negative"),
        ("pt.pad(x, [1, 2, 3])", ValueError, "pad_width"),
        ("pt.pad(x, 1, 'mean')", ValueError, "mode"),
        ("pt.pad(x[:0], 1, 'edge')", ValueError, "axis 0"),
        ("pt.take(x, [6])", IndexError, "index 6"),
        ("pt.shape_slice([x, x[0]], 1)", IndexError, r"tensors\[1\]"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        eval(call, {"pt": pt, "x": pt.zeros((2, 3))})


def test_what_numpy_lacks():
    x = pt.zeros((3, 2, 4))
    sizes = pt.shape_slice([x, x.T, [1]], -1)
    assert (sizes.tolist(), sizes.dtype) == ([4, 3, 1], pt.int64)
    assert pt.tril(x + 1, k=2**70).all() and pt.triu(x + 1, k=-(2**70)).all()
    assert x.flatten(1).shape == (3, 8)
    assert pt.index_add(pt.ones((2, 3)), [2, 0, 2], [[1], [2]], axis=1).tolist() == [[2, 1, 3], [3, 1, 5]]


def test_gradients_through_padding_and_repeats():
    x = pt.Tensor([1.0, 2.0, 3.0], stop_gradient=False)
    (pt.pad(x, (4, 0), "reflect").sum() + 10 * pt.repeat(x, [0, 1, 2]).sum()).backward()
    assert x.grad.tolist() == [2, 13, 22]


def test_several_results_come_as_a_tuple():
    assert type(pt.broadcast_arrays(1, [2])) is type(pt.meshgrid([1], [2])) is tuple


@pytest.mark.parametrize("shift", [1, 3, 7, 8, -1])
def test_long_rows_are_copied_whole_at_any_offset(shift):
    array = np.arange(5 * 3001, dtype=np.float32).reshape(5, -1)
    np.testing.assert_array_equal(pt.roll(array, shift, 1).numpy(), np.roll(array, shift, 1))


def test_concat_refuses_scalars():
    with pytest.raises(ValueError, match="stack them"):
        pt.concat([pt.asarray(1), pt.asarray(2)])


@pytest.mark.parametrize("dtype", ["uint8", "float32", "complex128"])
@pytest.mark.parametrize("shape", [(5000, 2, 3), (2, 700, 3, 30), (40, 7, 17), (3, 999, 5, 2)], ids=str)
def test_copies_whose_innermost_dimensions_are_short(shape, dtype):
    whole = np.random.default_rng(0).integers(0, 99, [size + 1 for size in shape]).astype(dtype)
    part = tuple(map(slice, shape))
    for view in (whole[part], np.broadcast_to(whole[part][..., :1, :], shape), whole[part][..., ::-1, :]):
        target = pt.zeros(whole.shape, dtype)
        target[part] = pt.from_dlpack(view)
        np.testing.assert_array_equal(target.numpy(), np.pad(view, (0, 1)))
