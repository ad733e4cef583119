"""Where an op with TensorFlow's name follows TensorFlow, and the Python function follows NumPy."""

import numpy as np
import pytest

import pytensor as pt

NAN = float("nan")


@pytest.mark.parametrize("dtype", [pt.float16, pt.float32, pt.float64])
def test_arg_extremes_pass_over_nan(dtype):
    x = pt.asarray([[NAN, 1, 3], [2, NAN, 0], [4, 5, NAN], [1, 2, 3]], dtype=dtype)
    assert pt.raw_ops.ArgMax(input=x, dimension=1).tolist() == [2, 0, 1, 2]
    assert pt.raw_ops.ArgMin(input=x, dimension=0).tolist() == [3, 0, 1]
    assert pt.argmax(x, 1).tolist() == [0, 1, 2, 2]


@pytest.mark.parametrize("channels", [1, 43])
def test_max_pool_passes_over_nan(channels):
    values = np.float32([[NAN, 2], [3, NAN], [4, 5]]).reshape(1, 3, 2, 1).repeat(channels, -1)
    x = pt.Tensor(values, stop_gradient=False)
    y = pt.raw_ops.MaxPool(input=x, ksize=[1, 1, 2, 1], strides=[1, 1, 1, 1], padding="VALID")
    y.sum().backward()
    assert y[0, :, 0].mT.tolist() == [[2, 3, 5]] * channels
    assert x.grad.reshape((6, channels)).mT.tolist() == [[0, 1, 1, 0, 0, 1]] * channels


def test_cast_to_bool_reads_the_real_part():
    x = pt.asarray([1 + 1j, 1j, 0j])
    assert pt.raw_ops.Cast(x=x, DstT=pt.bool).tolist() == [True, False, False]
    assert pt.astype(x, pt.bool).tolist() == [True, True, False]
    assert pt.all(x[:2]).item()


def test_einsum_needs_an_arrow_and_two_inputs_at_most():
    x = pt.ones(2)
    for equation, count, message in [
        ("i,i", 2, "exactly one"),
        ("i,i,i->", 3, "more than 2"),
        ("i->", 2, "Expected 1"),
    ]:
        with pytest.raises(ValueError, match=message):
            pt.raw_ops.Einsum(inputs=[x] * count, equation=equation)
    assert pt.einsum("i,i,i", x, x, x).item() == 2


def test_an_empty_batch_flattens_like_a_full_one():
    assert pt.raw_ops.Reshape(tensor=pt.zeros((0, 3, 4)), shape=[0, -1]).shape == (0, 12)
    with pytest.raises(ValueError, match="cannot reshape"):
        pt.raw_ops.Reshape(tensor=pt.zeros((3, 4)), shape=[0, -1])


def test_a_cast_to_the_same_dtype_is_a_value_of_its_own():
    x = pt.ones(3)
    y, z = (pt.raw_ops.Cast(x=x, DstT=x.dtype) for _ in range(2))
    x += 1
    y += 2
    assert [x.tolist(), y.tolist(), z.tolist()] == [[2] * 3, [3] * 3, [1] * 3]


def test_truncation_is_refused_only_where_it_would_matter():
    x = pt.asarray([1.1], dtype=pt.float32)
    assert pt.raw_ops.Cast(x=x, DstT=pt.float64, Truncate=True).item() == x.item()
    with pytest.raises(pt.errors.UnimplementedError, match="Truncate"):
        pt.raw_ops.Cast(x=x, DstT=pt.bfloat16, Truncate=True)


@pytest.mark.parametrize(("length", "before", "after"), [(0, 2, 1), (1, 0, 2), (1, 7, 1), (5, 4, 6), (6, 0, 0)])
def test_blocks_with_any_margins(length, before, after):
    x = np.arange(1, 2 * length + 1).reshape(2, length)
    blocks = pt.raw_ops.SpaceToBatchND(input=x, block_shape=[3], paddings=[[before, after]])
    padded = np.pad(x, [(0, 0), (before, after)])
    assert blocks.tolist() == np.concatenate([padded[:, i::3] for i in range(3)]).tolist()
    assert pt.raw_ops.BatchToSpaceND(input=blocks, block_shape=[3], crops=[[before, after]]).tolist() == x.tolist()


def test_uint64_keeps_its_order_in_a_window():
    x = np.uint64([1, 2**63 + 1]).reshape(1, 1, 2, 1)
    options = {"strides": [1] * 4, "rates": [1] * 4, "padding": "VALID"}
    assert pt.raw_ops.Dilation2D(input=x, filter=np.ones((1, 2, 1), np.uint64), **options).item() == 2**63 + 2


def test_infinite_steps_and_boxes():
    one, infinity = np.float32(1), np.float32("inf")
    assert pt.raw_ops.LinSpace(start=one, stop=infinity, num=2).tolist() == [1, infinity]
    with pytest.raises(ValueError, match="cannot step"):
        pt.raw_ops.Range(start=one, limit=-one, delta=infinity)
    with pytest.raises(ValueError, match="box 0 holds inf"):
        boxes = np.float32([[0, 0, 1, infinity]])
        pt.raw_ops.CropAndResize(image=pt.ones((1, 2, 2, 1)), boxes=boxes, box_ind=[0], crop_size=[1, 1])


def sparse_to_dense(indices, shape, **options):
    values = pt.arange(1.0, len(indices) + 1)
    return pt.raw_ops.SparseToDense(
        sparse_indices=indices, output_shape=shape, sparse_values=values, default_value=0.0, **options
    )


@pytest.mark.parametrize("shape", [(9,), (3, 4), (2, 3, 4)])
@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_sparse_to_dense_follows_its_indices_from_call_to_call(shape, dtype):
    replayed = pt.function(lambda indices: sparse_to_dense(indices, np.array(shape, dtype)))
    for first in range(6):
        expected = np.zeros(shape)
        expected.flat[[first, 6, -1]] = 1, 2, 3
        assert replayed(pt.asarray(np.argwhere(expected).astype(dtype))).tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("second", "complaint"),
    [([1, 1], "repeated"), ([0, 3], "out of order"), ([1, 4], "out of range"), ([2, -1], "out of range")],
)
def test_sparse_to_dense_names_a_bad_index(second, complaint):
    with pytest.raises(pt.errors.InvalidArgumentError, match=rf"indices\[1\] = .* is {complaint}"):
        sparse_to_dense(np.array([[1, 1], second]), np.array([3, 4]))
