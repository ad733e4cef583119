import collections
import concurrent.futures

import numpy as np
import pytest

import pytensor as pt
from pytensor import errors, nn


def draw(*shape, seed=0):
    return pt.asarray(np.random.default_rng([seed, *shape]).normal(size=shape))


def looped(function):
    return lambda *stacks: pt.stack([function(*rows) for rows in zip(*stacks, strict=True)])


def assert_close(found, expected):
    assert found.shape == expected.shape
    np.testing.assert_allclose(found.detach().numpy(), expected.detach().numpy(), rtol=1e-9, atol=1e-11)


def rows_turn(carry, rows):
    count, h = carry
    h = h + pt.scan(lambda total, item: (pt.sin(total + item), total), rows[1][0], rows[0] * h)[1]
    return (count + 1, h), h * count


def branching_turn(h, given):
    return pt.cond(given[1], lambda: pt.sin(h) * given[0], lambda: h @ WEIGHTS), None


TABLE, WEIGHTS = draw(600, 2), draw(4, 4)
PROGRAMS = {
    "identity": lambda x: x,
    "shared": lambda x: WEIGHTS,
    "broadcast": lambda x: x.sum() * WEIGHTS + x[0],
    "promotion": lambda x: (x > 0) * 2 + x.astype(pt.float32),
    "products": lambda x: (WEIGHTS @ x[0]) @ WEIGHTS @ x.T @ x @ x[1] + pt.outer(x[0], x[:, 1]),
    "einsum": lambda x: pt.einsum("ij,jk,lk->li", x, WEIGHTS, x),
    "slices": lambda x: x[::-1, None, 1:][..., 0] + x[-1, -1],
    "index arrays": lambda x: x[x.argmax(axis=0), [0, 1, 2, 3]] + x[:, x[0].argmin()].sum(),
    "embedding": lambda x: nn.embedding(x.argsort(axis=1), TABLE),
    "along": lambda x: pt.take_along_axis(x, x.argsort(axis=0), axis=0),
    "joins": lambda x: pt.stack([pt.concat([x, WEIGHTS]), pt.concat([WEIGHTS, x])], axis=-1),
    "rearranging": lambda x: pt.roll(pt.pad(pt.tile(x, (2, 1)), 1), 2, axis=1).T.reshape(-1),
    "statistics": lambda x: pt.std(x, axis=0) + pt.median(x) + pt.logsumexp(x) + pt.cumsum(x, axis=1),
    "where": lambda x: pt.where(x > 0, pt.sqrt(x), pt.zeros_like(x)),
    "clip": lambda x: pt.clip(x, -0.5, x[0] + 9) + pt.tril(x),
    "solve": lambda x: pt.linalg.solve(x.T @ x + pt.eye(4), x[0]) + pt.linalg.norm(x),
    "fft": lambda x: abs(pt.fft.fft2(x)) + pt.fft.irfft(pt.fft.rfft(x)),
    "loss": lambda x: nn.cross_entropy(nn.layer_norm(x, WEIGHTS[0], WEIGHTS[1]), x.argmax(axis=1)),
    "attention": lambda x: nn.attention(x, WEIGHTS, WEIGHTS * x[0], causal=True),
    "detach": lambda x: x * x.detach(),
    "scan": lambda x: pt.scan(lambda h, row: (pt.tanh(h @ WEIGHTS + row), h), WEIGHTS[0], x)[1],
    "scan of scans": lambda x: pt.scan(rows_turn, (0, WEIGHTS[0]), (x, WEIGHTS[1:]), reverse=True)[1],
    "scan with a closure": lambda x: pt.scan(lambda h, row: (pt.tanh(h * x[0] + row), h), WEIGHTS[0], WEIGHTS)[1],
    "scan with a cond": lambda x: pt.scan(branching_turn, x[0], (x, pt.asarray([True, False, True])))[0],
    "scan with a mapped cond": lambda x: pt.scan(branching_turn, x[0], (x, x[:, 0] > 0))[0],
    "while": lambda x: pt.while_loop(lambda s: s[0] < 3, lambda s: (s[0] + 1, pt.sin(s[1] @ WEIGHTS)), (0, x))[1],
    "mapped cond": lambda x: pt.cond(x[0, 0] > 0, lambda: pt.sqrt(x[0, 0]) * x, lambda: pt.sqrt(-x[0, 0]) + x),
    "group norm": lambda x: nn.group_norm(x[None], 2, WEIGHTS[0], WEIGHTS[1]),
    "convolution": lambda x: nn.conv1d(x[None], WEIGHTS.reshape(2, 4, 2)),
    "vmap": lambda x: pt.vmap(lambda row: pt.vmap(lambda column: row * column.sum(), 1)(x))(x),
    "grad": lambda x: pt.grad(lambda w: pt.tanh(x @ w).sum())(WEIGHTS),
    "hessian": lambda x: pt.hessian(lambda v: pt.sin(x @ v).prod())(x[0]),
    "jvp": lambda x: pt.jvp(lambda w: pt.sin(x @ w), (WEIGHTS,), (x.T @ x,))[1],
}
programs = pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)


@programs
@pytest.mark.parametrize("size", [1, 3, 4])
def test_it_gives_what_a_loop_gives(program, size):
    x = draw(size, 3, 4)
    assert_close(pt.vmap(program)(x), looped(program)(x))


@programs
def test_an_empty_batch_has_the_shape_of_any_other(program):
    assert pt.vmap(program)(draw(0, 3, 4)).shape == (0, *program(draw(3, 4)).shape)


@programs
def test_it_nests(program):
    x = draw(2, 3, 3, 4)
    assert_close(pt.vmap(pt.vmap(program))(x), looped(looped(program))(x))


@programs
def test_gradients_within_it_and_through_it(program):
    def loss(x):
        return pt.sin(program(x)).sum() + x.sum()

    x = draw(2, 3, 4)
    expected = looped(pt.grad(loss))(x)
    assert_close(pt.vmap(pt.grad(loss))(x), expected)
    assert_close(pt.grad(lambda x: pt.vmap(loss)(x).sum())(x), expected)
    assert_close(pt.jacobian(pt.vmap(loss))(x).sum(axis=0), expected)
    x.stop_gradient = False
    pt.vmap(loss)(x).sum().backward()
    assert_close(x.grad, expected)


@programs
def test_a_function_replays_it(program):
    function = pt.function(pt.vmap(program))
    for seed in range(4):
        x = draw(2, 3, 4, seed=seed)
        expected = pt.vmap(program)(x)  # first, since a call that fills a cache costs one more recording
        np.testing.assert_array_equal(function(x), expected)
    assert "its body ran in 2" in function.explain()


def test_it_maps_a_function_that_has_been_recorded():
    function = pt.function(lambda x: pt.tanh(x) @ WEIGHTS)
    for seed in range(8):
        x = draw(4, 4, seed=seed)
        assert_close(pt.vmap(function)(x) if seed > 2 else function(x), pt.tanh(x) @ WEIGHTS)
        assert_close(pt.vmap(function)(x[None]), function(x)[None])


def test_axes_follow_containers():
    Pair = collections.namedtuple("Pair", "a b")
    a, b, c = draw(2, 5), draw(5, 3), draw(7)

    def function(tree, label, *, scale):
        return {"sum": Pair(tree["x"][0].sum() * scale, tree["x"][1]), "same": tree["y"], label: None, "one": 1.0}

    out_axes = {"one": 0, "sum": (0, -1), "same": None, "none": 0}
    found = pt.vmap(function, ({"y": None, "x": [-1, 0]}, None), out_axes)(
        {"x": [a, b.numpy()], "y": c}, "none", scale=pt.arange(5)
    )
    assert_close(found["sum"].a, a.sum(axis=0) * pt.arange(5))
    assert_close(found["sum"].b, b.T)
    assert found["same"] is c
    assert found["none"] is None
    assert found["one"].tolist() == [1] * 5
    assert pt.vmap(lambda: c, axis_size=2)().shape == (2, 7)


def test_results_are_tensors_of_their_own():
    x = pt.zeros((2, 3))
    for result in (pt.vmap(lambda row: row)(x), pt.vmap(lambda row: row, 1, 1)(x), pt.vmap(lambda row: x[0])(x)):
        result[0] = 1
        assert result.sum().item() == 3
    assert x.sum().item() == 0


def test_a_tape_within_it_gives_a_module_a_gradient_for_each_example():
    model = nn.Sequential(nn.Embedding(600, 4), nn.LayerNorm(4), nn.Linear(4, 3))

    def gradients(tokens):
        with pt.GradientTape() as tape:
            loss = nn.cross_entropy(model(tokens), tokens % 3)
        return tape.gradient(loss, list(model.parameters()))

    tokens = pt.asarray([[1, 599], [7, 7], [0, 5]])
    found = pt.vmap(gradients)(tokens)
    for i, row in enumerate(tokens):
        for stack, expected in zip(found, gradients(row), strict=True):
            np.testing.assert_allclose(stack[i].numpy(), (expected + 0).numpy(), atol=1e-5)
    with pytest.raises(errors.FailedPreconditionError, match="cannot go through a gradient from a tape"):
        (found[-1].sum() + model(tokens).sum()).backward()


def test_a_shared_variable_gets_the_sum_of_the_gradients():
    w, x = pt.Variable(WEIGHTS), draw(5, 4)
    pt.vmap(lambda row: pt.sin(w @ row))(x).sum().backward()
    assert_close(w.grad, pt.cos(x @ WEIGHTS.T).T @ x)
    with pt.no_grad():
        assert pt.vmap(lambda row: w @ row)(x).stop_gradient
    assert pt.vmap(pt.no_grad(lambda row: w @ row))(x).stop_gradient


@pt.custom_gradient
def misreported(x, w):
    return x * w, lambda grad: (10 * grad * w, 100 * grad * x)


def test_custom_gradients_hold_on_both_sides():
    x, w = draw(2, 3, 4), draw(4)
    mapped = pt.vmap(misreported, (0, None))
    for function, stack in ((mapped, x[0]), (pt.vmap(mapped, (0, None)), x)):
        dx, dw = pt.grad(lambda x, w, function=function: function(x, w).sum(), (0, 1))(stack, w)
        assert_close(dx, 10 * pt.broadcast_to(w, stack.shape))
        assert_close(dw, 100 * stack.reshape(-1, 4).sum(axis=0))
    assert_close(pt.vmap(pt.grad(lambda x, w: misreported(x, w).sum(), 1), (0, None))(x[0], w), 100 * x[0])
    assert_close(pt.jvp(lambda x: mapped(x, w), (x[0],), (x[1],))[1], 10 * w * x[1])
    assert_close(pt.jacobian(misreported)(w, w), 10 * pt.diag(w))
    with pytest.raises(NotImplementedError, match="custom gradient within vmap"):
        pt.jacobian(mapped)(x[0], w)


def test_control_flow_runs_if_its_tests_are_the_same_for_all_examples():
    def function(x):
        count, y = pt.while_loop(lambda state: state[0] < 3, lambda state: (state[0] + 1, state[1] * x), (0, x))
        return pt.cond(count == 3, lambda: y + x, lambda: y)

    x = draw(5, 2)
    assert_close(pt.vmap(function)(x), x**4 + x)


def test_a_clock_that_the_examples_share_stays_shared_under_a_gradient():
    def loss(x):
        time, y = pt.while_loop(lambda s: s[0] < 1, lambda s: (s[0] + 0.25, pt.sin(s[1]) + s[0]), (0.0, x))
        return y.sum() * time.item()

    x = draw(3, 2)
    assert_close(pt.vmap(pt.grad(loss))(x), looped(pt.grad(loss))(x))


def test_each_example_may_loop_for_a_number_of_turns_of_its_own():
    def roots(x):
        return pt.while_loop(lambda s: s[1].sum() > 2.5, lambda s: (s[0] + 1, pt.sqrt(s[1])), (0, x))

    def last_root(x):
        return roots(x)[1].prod()

    x = pt.asarray([[[0, 1], [4, 9]], [[1e9, 5], [3, 0.5]]], dtype=pt.float64)
    assert pt.vmap(pt.vmap(roots))(x)[0].tolist() == [[0, 4], [6, 1]]
    expected = looped(looped(pt.grad(last_root)))(x)
    assert_close(pt.vmap(pt.vmap(pt.grad(last_root)))(x), expected)
    assert_close(pt.grad(lambda x: pt.vmap(pt.vmap(last_root))(x).sum())(x), expected)


@pytest.mark.parametrize("kind", [nn.GRU, nn.LSTM])
def test_the_transforms_go_through_recurrent_layers(kind):
    layer, x = kind(2, 3, 2, bidirectional=True, dtype=pt.float64), draw(4, 3, 2)

    def loss(x):
        return pt.sin(layer(x)[0]).sum()

    def gradient_of_weight(x):
        with pt.GradientTape() as tape:
            value = loss(x)
        return tape.gradient(value, layer.weight_hh_l0)

    directions = pt.eye(6, dtype=pt.float64).reshape(6, 3, 2)
    rows = looped(lambda direction: pt.jvp(pt.grad(loss), (x[0],), (direction,))[1])(directions)
    assert_close(pt.hessian(loss)(x[0]), rows.reshape(3, 2, 3, 2))
    for function in (loss, gradient_of_weight):
        assert_close(pt.vmap(function)(x), looped(function)(x))


@pytest.mark.parametrize("name", ["scan", "scan of scans", "scan with a cond", "while"])
def test_hessians_through_control_flow_replay(name):
    def loss(x):
        return pt.sin(PROGRAMS[name](x)).sum()

    hessian = pt.function(pt.hessian(loss))
    for seed in range(3):
        x, direction = draw(2, 3, 4, seed=seed)
        assert_close(pt.tensordot(hessian(x), direction), pt.jvp(pt.grad(loss), (x,), (direction,))[1])
    assert "its body ran in 2" in hessian.explain()


def test_a_batched_scan_is_one_op_that_draws_and_writes_as_a_loop_does():
    turns = pt.Variable(0)

    def turn(h, row):
        turns.assign_add(1)
        return h + row * pt.random.normal(shape=(), dtype=row.dtype), None

    x, function = draw(2, 3), pt.function(pt.vmap(lambda x: pt.scan(turn, x[0], x)[0]))
    for seed in range(4):
        pt.random.seed(seed)
        expected = pt.scan(turn, x[:, 0], x.T)[0]
        pt.random.seed(seed)
        assert_close(function(x), expected)
    assert turns.item() == 24 and function.explain().count("Scan") == 1


def test_it_runs_in_the_body_of_a_scan():
    def turn(h, row):
        return pt.vmap(pt.grad(lambda v: pt.sin(v @ WEIGHTS + row).sum()))(h), None

    h, rows = draw(2, 4), draw(3, 4)
    found = pt.scan(turn, h, rows)[0]
    for row in rows:
        h = pt.cos(h @ WEIGHTS + row) @ WEIGHTS.T
    assert_close(found, h)


def test_a_saved_function_may_hold_it(tmp_path):
    function, x = pt.vmap(PROGRAMS["grad"]), draw(2, 3, 4)
    pt.function(function).save(tmp_path / "f.ptf", (draw(2, 3, 4, seed=1),))
    assert_close(pt.load_function(tmp_path / "f.ptf")(x), function(x))


def test_ops_with_a_resource_no_outputs_or_the_most_axes():
    table = pt.Variable(TABLE)
    gather = pt.vmap(lambda i: pt.raw_ops.ResourceGather(resource=table.handle, indices=i, dtype=table.dtype))
    assert_close(gather(pt.asarray([5, 2])), TABLE[[5, 2]])
    assert pt.vmap(lambda x: pt.raw_ops.Unpack(value=x, num=0))(draw(2, 0)) == []
    assert pt.vmap(lambda x: x * 2)(pt.ones((2,) + (1,) * 31)).sum().item() == 4
    with pytest.raises(ValueError, match="32"):
        pt.vmap(lambda x: x[None])(pt.ones((1,) * 32))


def test_singular_matrices_have_a_gradient_of_the_determinant():
    matrices = pt.asarray([[[1.0, 2], [2, 4]], [[1, 2], [3, 4]]], dtype=pt.float64)
    assert_close(pt.vmap(pt.grad(pt.linalg.det))(matrices), pt.asarray([[[4, -2], [-2, 1]], [[4, -3], [-2, 1]]]))


def test_the_examples_share_a_random_draw():
    first, second = pt.vmap(lambda x: nn.dropout(x, 0.5) + pt.random.normal(shape=(50,)))(pt.ones((2, 50)))
    assert first.tolist() == second.tolist()


def test_threads_and_executors():
    function, x = PROGRAMS["hessian"], draw(3, 3, 4)
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        results = list(pool.map(pt.vmap(function), [x] * 8))
    with pt.Executor():
        results.append(pt.vmap(function)(x))
    for found in results:
        assert_close(found, looped(function)(x))


def test_nothing_leaks():
    function, x = pt.vmap(PROGRAMS["hessian"]), draw(3, 3, 4)
    function(x)
    before = pt.memory()
    function(x)
    assert (pt.memory().live_bytes, pt.memory().live_handles) == (before.live_bytes, before.live_handles)


def test_an_example_prints_its_shape():
    texts = []
    pt.vmap(lambda x: texts.extend([repr(x), str(x), f"{x}"]))(draw(5))
    assert set(texts) == {"<Tensor for each of 5 examples, shape=(), dtype=float64>"}


def write_to_it(x):
    x[0] = 1


def write_it(x):
    pt.zeros(3, dtype=x.dtype)[...] = x


def ask_an_outer_tape(x):
    with pt.GradientTape() as tape:
        tape.watch(x)
        return pt.vmap(lambda row: tape.gradient(row * 2, x))(x)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda x: x if x.sum() > 0 else -x, "cannot be read"),
        (lambda x: pt.cond(x[0] > 0, lambda: x, lambda: x[1:]), "if_false's result is float64 of shape"),
        (lambda x: x.numpy(), "vmap"),
        (lambda x: np.asarray(x), "vmap"),
        (lambda x: x.tolist(), "vmap"),
        (lambda x: x[x > 0], "one shape for all examples"),
        (lambda x: x.sum(axis=-2), "axis"),
        (lambda x: x @ WEIGHTS, r"\[3\]"),
        (write_to_it, "a write in place cannot take"),
        (write_it, "written into another tensor"),
        (lambda x: pt.Variable(draw(3)).assign(x), "vmap"),
        (lambda x: pt.Variable(draw(3)).assign_add(x), "vmap"),
        (lambda x: pt.Variable(x), "vmap"),
        (lambda x: (x * pt.Variable(draw(3))).sum().backward(), r"backward\(\) cannot take"),
        (lambda x: (x * pt.Variable(draw(3))).register_hook(print), "hook cannot take"),
        (lambda x: setattr(x, "stop_gradient", False), "stop_gradient cannot take"),
        (lambda x: setattr(pt.Variable(draw(3)), "grad", x), "vmap"),
        (ask_an_outer_tape, "from a whole batch to one of vmap's examples"),
    ],
)
def test_what_it_cannot_do_is_an_error(body, message):
    with pytest.raises((errors.Error, ValueError, BufferError), match=message):
        pt.vmap(body)(pt.asarray([[1.0, 2, 3], [-1, 2, -3]], dtype=pt.float64))


def test_a_tensor_that_escapes_is_an_error():
    kept = []
    with pytest.raises(errors.FailedPreconditionError, match="escaped"):
        pt.vmap(lambda x: (pt.vmap(kept.append)(x), kept[0]))(draw(2, 2))


@pytest.mark.parametrize(
    ("options", "arguments", "message"),
    [
        ({"in_axes": "x"}, [], "in_axes must be an int or None"),
        ({"out_axes": [0.5]}, [], "out_axes must be an int or None"),
        ({"axis_size": -1}, [], "axis_size must be"),
        ({"in_axes": (0, 0)}, [WEIGHTS], r"in_axes has \(0, 0\) in the place of a sequence of length 1"),
        ({"in_axes": ({"a": 0},)}, [{"b": WEIGHTS}], r"in_axes has .* a mapping with the keys \['b'\]"),
        ({"in_axes": 2}, [WEIGHTS], r"in_axes has 2 for an argument of shape \(4, 4\)"),
        ({}, [WEIGHTS, 1.0], r"in_axes has 0 for an argument of shape \(\)"),
        ({}, [object()], "an argument that in_axes maps over must be a tensor"),
        ({}, [WEIGHTS, TABLE], r"one size, and not \[4, 600\]"),
        ({"axis_size": 3}, [WEIGHTS], "axis_size is 3"),
        ({"in_axes": None}, [WEIGHTS], "needs axis_size"),
        ({"out_axes": None}, [WEIGHTS], "out_axes has None"),
        ({"out_axes": -3}, [WEIGHTS], "out_axes has -3"),
        ({"out_axes": (0, 0)}, [WEIGHTS], "out_axes has .* one value"),
    ],
)
def test_a_wrong_argument_is_named(options, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        pt.vmap(lambda x, *others: x, **options)(*arguments)
