"""TensorLists and TensorArrays, beside Python's lists."""

import numpy as np
import pytest

import pytensor as pt
from pytensor import raw_ops as ops

ANY, F64 = np.int32(-1), {"element_dtype": pt.float64}
ROWS, FLOW = np.arange(12.0).reshape(4, 3), np.float32(0)


def ints(*values):
    return np.array(values, np.int32)


def listed(x):
    return ops.TensorListFromTensor(tensor=x, element_shape=ANY)


def stacked(items, shape=ANY):
    return ops.TensorListStack(input_handle=items, element_shape=shape, **F64)


def item(items, index):
    return ops.TensorListGetItem(input_handle=items, index=np.int32(index), element_shape=ANY, **F64)


def with_item(items, index, value):
    return ops.TensorListSetItem(input_handle=items, index=np.int32(index), item=value)


def test_every_older_list_stays_right():
    rng = np.random.default_rng(0)
    versions = [(ops.TensorListReserve(element_shape=ints(1), num_elements=np.int32(70), **F64), [0.0] * 70)]
    for value in map(float, range(1, 400)):
        items, expected = versions[-rng.integers(1, min(len(versions), 4) + 1)]
        choice, size = rng.integers(5) if expected else 0, int(rng.integers(100))
        if choice == 0:
            versions.append((ops.TensorListPushBack(input_handle=items, tensor=np.array([value])), [*expected, value]))
        elif choice == 1:
            rest, last = ops.TensorListPopBack(input_handle=items, element_shape=ANY, **F64)
            assert last.item() == expected[-1]
            versions.append((rest, expected[:-1]))
        elif choice == 2:
            resized = ops.TensorListResize(input_handle=items, size=np.int32(size))
            versions.append((resized, (expected + [0.0] * size)[:size]))
        else:
            at = size % len(expected)
            versions.append((with_item(items, at, np.array([value])), [*expected[:at], value, *expected[at + 1 :]]))
    for items, expected in versions:
        assert ops.TensorListLength(input_handle=items).item() == len(expected)
        assert stacked(items).numpy()[:, 0].tolist() == expected


def test_a_list_does_not_see_later_writes():
    x = pt.asarray(ROWS.copy())
    rows, whole = listed(x), with_item(listed(ROWS), 0, x)
    x[0] = -1
    taken = item(rows, 1)
    taken[0] = -1
    np.testing.assert_array_equal(stacked(rows), ROWS)
    np.testing.assert_array_equal(item(whole, 0), ROWS)


def test_scattering_gathering_splitting_and_joining():
    items = ops.TensorListScatterV2(tensor=ROWS[:2], indices=ints(3, 1), element_shape=ANY, num_elements=np.int32(5))
    items = ops.TensorListScatterIntoExistingList(input_handle=items, tensor=ROWS[2:3], indices=ints(5))
    gathered = ops.TensorListGather(input_handle=items, indices=ints(3, 1, 5, 0), element_shape=ANY, **F64)
    np.testing.assert_array_equal(gathered, [*ROWS[:3], np.zeros(3)])
    backwards = ops.TensorListScatter(tensor=ROWS, indices=ints(3, 2, 1, 0), element_shape=ANY)
    np.testing.assert_array_equal(stacked(backwards), ROWS[::-1])

    parts = ops.TensorListSplit(tensor=ROWS, element_shape=ints(-1, 3), lengths=np.array([1, 0, 3]))
    assert ops.TensorListElementShape(input_handle=parts, shape_type=pt.int32).numpy().tolist() == [-1, 3]
    joined, lengths = ops.TensorListConcat(
        input_handle=ops.TensorListConcatLists(input_a=parts, input_b=parts, **F64), **F64
    )
    np.testing.assert_array_equal(joined, np.tile(ROWS, (2, 1)))
    assert lengths.numpy().tolist() == [1, 0, 3] * 2
    longer = ops.TensorListResize(input_handle=parts, size=np.int32(4))
    joined, _ = ops.TensorListConcatV2(
        input_handle=longer, element_shape=ANY, leading_dims=np.array([1, 0, 3, 2]), **F64
    )
    np.testing.assert_array_equal(joined, np.pad(ROWS, [(0, 2), (0, 0)]))


def empty(shape=ANY, most=-1):
    return ops.EmptyTensorList(element_shape=shape, max_num_elements=np.int32(most), **F64)


@pytest.mark.parametrize(
    ("message", "mistake"),
    [
        ("no index 4", lambda: item(listed(ROWS), 4)),
        ("no index -1", lambda: with_item(listed(ROWS), -1, ROWS)),
        ("items are float32", lambda: item(listed(ROWS.astype(np.float32)), 0)),
        ("does not fit", lambda: ops.TensorListPushBack(input_handle=empty(ints(2)), tensor=ROWS)),
        ("from 0 to 0 items", lambda: ops.TensorListPushBack(input_handle=empty(most=0), tensor=ROWS)),
        ("is empty", lambda: ops.TensorListPopBack(input_handle=empty(), element_shape=ANY, **F64)),
        ("is unknown", lambda: stacked(empty())),
        ("shape", lambda: stacked(with_item(listed(ROWS), 1, ROWS))),
        ("a row for each", lambda: listed(np.float64(1))),
        ("add up", lambda: ops.TensorListSplit(tensor=ROWS, element_shape=ANY, lengths=np.array([3, 2]))),
        ("holds no list", lambda: ops.TensorArraySizeV3(handle=pt.Variable(ROWS).handle, flow_in=FLOW)),
    ],
)
def test_mistakes(message, mistake):
    with pytest.raises(pt.errors.Error, match=message):
        mistake()


def test_gradients_of_two_orders_pass_through():
    x = pt.asarray(ROWS)
    with pt.GradientTape() as outer:
        outer.watch(x)
        with pt.GradientTape() as inner:
            inner.watch(x)
            items = listed(x)
            y = pt.sum(stacked(with_item(items, 0, item(items, 3) ** 3)))
        first = inner.gradient(y, x)
        total = pt.sum(first)
    np.testing.assert_array_equal(first, [[0] * 3, [1] * 3, [1] * 3, 1 + 3 * ROWS[3] ** 2])
    np.testing.assert_array_equal(outer.gradient(total, x), np.pad(6 * ROWS[3:], [(3, 0), (0, 0)]))


def test_an_array_and_its_gradient():
    handle, flow = ops.TensorArrayV3(size=np.int32(1), dtype=pt.float64, dynamic_size=True)
    flow = ops.TensorArrayScatterV3(handle=handle, indices=ints(2, 0), value=ROWS[:2], flow_in=flow)
    flow = ops.TensorArrayWriteV3(handle=handle, index=np.int32(1), value=ROWS[2], flow_in=flow)
    with pytest.raises(pt.errors.Error, match="written already"):
        ops.TensorArrayWriteV3(handle=handle, index=np.int32(1), value=ROWS[3], flow_in=flow)
    assert ops.TensorArraySizeV3(handle=handle, flow_in=flow).item() == 3
    gathered = ops.TensorArrayGatherV3(handle=handle, indices=ints(2, 0, 1), flow_in=flow, dtype=pt.float64)
    np.testing.assert_array_equal(gathered, ROWS[:3])

    for source in "aba":
        gradient, _ = ops.TensorArrayGradV3(handle=handle, flow_in=flow, source=source)
        ops.TensorArraySplitV3(handle=gradient, value=ROWS[1], lengths=np.array([3]), flow_in=flow)
    np.testing.assert_array_equal(
        ops.TensorArrayReadV3(handle=gradient, index=np.int32(0), flow_in=flow, dtype=pt.float64), 2 * ROWS[1]
    )
    joined, _ = ops.TensorArrayConcatV3(handle=gradient, flow_in=flow, dtype=pt.float64)
    np.testing.assert_array_equal(joined, np.pad(2 * ROWS[1], (0, 6)))
    ops.TensorArrayCloseV3(handle=handle)
    with pytest.raises(pt.errors.Error, match="destroyed"):
        ops.TensorArraySizeV3(handle=handle, flow_in=flow)


@pytest.mark.parametrize("wrap", [lambda f: f, pt.function], ids=["eager", "function"])
def test_stop_gradient_of_a_list_stops_those_of_its_items(wrap):
    product = wrap(lambda x: pt.sum(stacked(ops.StopGradient(input=listed(x))) * stacked(listed(x))))
    x = pt.asarray(ROWS)
    for _ in range(3):
        with pt.GradientTape() as tape:
            tape.watch(x)
            y = product(x)
        np.testing.assert_array_equal(tape.gradient(y, x), ROWS)


def test_sums_and_zeros_of_lists():
    unset = ops.TensorListReserve(element_shape=ANY, num_elements=np.int32(4), **F64)
    total = ops.TensorListAddN(inputs=[unset, listed(ROWS), with_item(unset, 1, ROWS[0])])
    np.testing.assert_array_equal(stacked(total), ROWS + np.outer([0, 1, 0, 0], ROWS[0]))
    np.testing.assert_array_equal(stacked(ops.TensorListZerosLike(input_handle=total)), 0 * ROWS)
    with pytest.raises(pt.errors.InvalidArgumentError, match="list of 2 float64 items cannot be added"):
        ops.TensorListAddN(inputs=[total, listed(ROWS[:2])])


def test_optionals():
    def opened(optional, *dtypes):
        return ops.OptionalGetValue(optional=optional, output_types=dtypes, output_shapes=[()] * len(dtypes))

    full, empty = ops.OptionalFromValue(components=[ROWS, ints(7)]), ops.OptionalNone()
    assert [ops.OptionalHasValue(optional=x).item() for x in (full, empty)] == [True, False]
    assert [x.tolist() for x in opened(full, pt.float64, pt.int32)] == [ROWS.tolist(), [7]]
    with pytest.raises(pt.errors.InvalidArgumentError, match="holds 0 tensors"):
        opened(empty, pt.float64)
    with pytest.raises(pt.errors.DTypeError, match="is int32, not int64"):
        opened(full, pt.float64, pt.int64)
    with pytest.raises(pt.errors.InvalidArgumentError, match="holds no optional"):
        opened(listed(ROWS), pt.float64)
    for _ in range(63):
        full = ops.OptionalFromValue(components=[full])
    with pytest.raises(pt.errors.InvalidArgumentError, match="nest at most 64"):
        ops.OptionalFromValue(components=[full])
