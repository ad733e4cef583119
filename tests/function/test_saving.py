"""A function's ``save``, and ``pt.load_function``."""

import collections
import dataclasses
import json
import os
import random
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pytensor as pt
from pytensor import errors, nn, optim
from pytensor._function._loaded import write_functions

X = np.linspace(-1, 1, 24, dtype=np.float32).reshape(4, 6)
LABELS = np.array([0, 2, 1, 2])
Pair = collections.namedtuple("Pair", "first second")


@dataclasses.dataclass
class Batch:
    x: pt.Tensor
    scale: float


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saved.ptf"


@pytest.fixture
def reloaded(path):
    def reloaded(body, *examples):
        pt.function(body).save(path, *examples)
        return pt.load_function(path)

    return reloaded


def assert_same_bits(actual, expected):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    assert actual.tolist() == expected.tolist()


def new_model():
    pt.random.seed(0)
    return nn.Sequential(nn.Linear(6, 8), nn.tanh, nn.Linear(8, 3))


@pytest.mark.parametrize("saved_under_no_grad", [False, True])
def test_inference_over_trainable_variables_replays_by_a_plan(reloaded, saved_under_no_grad):
    model = new_model()
    loaded = (pt.no_grad(reloaded) if saved_under_no_grad else reloaded)(lambda x: model(x), (X[:1],), (X,))
    assert loaded.signatures == ["(x=float32[1, 6])", "(x=float32[4, 6])"]
    for x in [X * 2, X[1:2], X + 1, X[2:3]]:
        result = loaded(x)
        assert_same_bits(result, model(pt.asarray(x)))
        assert result.stop_gradient
    assert loaded.explain().count("A plan of") == 2

    x = pt.asarray(X)
    with pt.GradientTape(persistent=True) as tape:
        tape.watch(x)
        ours, theirs = loaded(x), model(x)
    assert_same_bits(tape.gradient(ours, x), tape.gradient(theirs, x))
    variable = pt.Variable(X)
    loaded(variable).sum().backward()
    assert_same_bits(variable.grad, tape.gradient(theirs, x))


def test_a_body_that_needs_no_grad_is_saved_under_it(reloaded):
    doubled = pt.Variable(3.0) * 2
    with pytest.raises(errors.FailedPreconditionError, match="call it under no_grad"):
        reloaded(lambda x: x * doubled, (X,))
    with pt.no_grad(), pytest.warns(RuntimeWarning, match="stays changed"):
        loaded = reloaded(lambda x: x * doubled, (X,))
    np.testing.assert_array_equal(loaded(X), X * 6)


def test_another_signature_is_refused(reloaded):
    loaded = reloaded(lambda x, power=2: x**power, (X,), (X[0], 3))
    own = r"takes \(x=float32\[4, 6\]\) or \(x=float32\[6\], power=3\), but was given "
    for args, given in [((X[1:],), "3, 6"), ((X.astype(float),), "float64"), ((X[0], 3.0), "power=3.0"), ((), r"\(\)")]:
        with pytest.raises(errors.InvalidArgumentError, match=f"{own}.*{given}"):
            loaded(*args)
    with pytest.raises(TypeError, match="two values for 'x'"):
        loaded(X, x=X)
    assert_same_bits(loaded(power=3, x=X[1]), pt.asarray(X[1]) ** 3)


def test_python_arguments_choose_among_signatures_of_one_shape(reloaded):
    loaded = reloaded(lambda x, negate: -x if negate else (x + 1,), (X, False), {"negate": True, "x": X})
    np.testing.assert_array_equal(loaded(X, True), -X)
    np.testing.assert_array_equal(loaded(X, False)[0], X + 1)


def test_arguments_and_results_nest(reloaded):
    def body(parts, batch, *rest, offset=4):
        total = parts["b"][0] - parts["a"] + batch.x * batch.scale + rest[0] / offset
        constants = None, 1, 2.5, "é", b"\0", 1j, pt.int8, np.float16(2), float("inf")
        return {"pair": Pair(total, [total, parts["a"]]), (1, 2): constants, "batch": Batch(-total, 2.0)}

    one = pt.asarray(1.0)
    loaded = reloaded(body, ({"b": [one], "a": one}, Batch(one, 0.5), one))
    a, b, x, last = map(pt.asarray, [1.0, 20.0, 600.0, 16000.0])
    result = loaded({"a": a, "b": (b,)}, Batch(x, 0.5), last)
    assert list(result) == ["pair", (1, 2), "batch"]
    assert (result["pair"].first, result["batch"].x, result["batch"].scale) == (4319, -4319, 2)
    assert result["pair"].second[0] is result["pair"].first
    assert result["pair"].second[1] == 1
    assert repr(result[1, 2]) == repr((None, 1, 2.5, "é", b"\0", 1j, pt.int8, np.float16(2), float("inf")))


def test_a_method_is_saved_without_its_instance(path):
    @dataclasses.dataclass
    class Scaler:
        scale: pt.Tensor

        @pt.function
        def apply(self, x):
            return x * self.scale

    Scaler(pt.asarray(3.0)).apply.save(path, (X,))
    np.testing.assert_array_equal(pt.load_function(path)(x=X), X * 3)


class Trainer:
    """It draws, keeps running statistics, and has a table whose gradient is sparse."""

    def __init__(self, make_optimizer):
        self.model, self.norm, self.table = new_model(), nn.BatchNorm(6), nn.Embedding(500, 6)
        self.generator = pt.random.Generator(5)
        self.parameters = [*self.model.parameters(), *self.norm.parameters(), *self.table.parameters()]
        self.optimizer = make_optimizer(self.parameters)

    def step(self, x, labels):
        self.optimizer.zero_grad()
        hidden = self.generator.dropout(self.norm(x + self.table(labels)), 0.25)
        loss = nn.cross_entropy(self.model(hidden), labels)
        loss.backward()
        self.optimizer.step()
        return loss

    def state(self):
        tensors = [*self.parameters, *self.norm.state_dict().values(), *(each.grad for each in self.parameters)]
        return [None if tensor is None else tensor.tolist() for tensor in tensors], self.generator.state


@pytest.mark.parametrize("make_optimizer", [lambda x: optim.SGD(x, 0.1), lambda x: optim.Adam(x, 0.01)])
def test_a_training_step_goes_on_from_where_it_was_saved(reloaded, path, make_optimizer):
    trainer, x, labels = Trainer(make_optimizer), pt.asarray(X), pt.asarray(LABELS)
    trainer.step(x, labels)
    before = trainer.state()
    loaded = reloaded(trainer.step, (x, labels), (x[:2], labels[:2]))
    assert trainer.state() == before
    for rows in [4, 2, 4, 2, 4]:
        assert_same_bits(loaded(x[:rows], labels[:rows]), trainer.step(x[:rows], labels[:rows]))
    loaded.save(path)
    assert_same_bits(pt.load_function(path)(x, labels), trainer.step(x, labels))


def test_a_gradient_that_is_accumulating_is_saved(reloaded):
    weight = pt.Tensor([1.0, 2.0], stop_gradient=False)

    def accumulate(x):
        (weight * x).sum().backward()
        return weight.grad + 0

    accumulate(pt.asarray([10.0, 20.0]))
    loaded = reloaded(accumulate, (pt.ones(2),))
    assert weight.grad.tolist() == [10, 20]
    assert [loaded(pt.ones(2)).tolist() for _ in range(3)] == [[11, 21], [12, 22], [13, 23]]


def test_a_first_call_that_creates_variables_counts_and_says_so(reloaded):
    made = []

    def count(x):
        if not made:
            made.append(pt.Variable(0.0))
        made[0].assign_add(x)
        return made[0] + 0

    with pytest.warns(RuntimeWarning, match="what it changed stays changed.*creates a variable") as caught:
        loaded = reloaded(count, (pt.asarray(5.0),))
    assert caught[0].filename == __file__
    assert (made[0], loaded(pt.asarray(1.0))) == (5, 6)


@pytest.mark.parametrize("is_borrowed", [False, True])
def test_captures_alias_as_they_did(reloaded, is_borrowed):
    memory = np.arange(12, dtype=np.int32).reshape(3, 4)
    whole = pt.from_dlpack(memory) if is_borrowed else pt.asarray(memory, copy=True)
    column = pt.from_dlpack(memory[:, 1]) if is_borrowed else whole[::-1, 1]
    part = pt.from_dlpack(memory.view(np.uint8)[0, 3:7]) if is_borrowed else whole[0, 1:2]
    apart = whole.copy()

    def body(x):
        column[...] += x
        return column + 0, part + 0, apart + 0

    loaded = reloaded(body, (np.ones(3, np.int32),))
    np.testing.assert_array_equal(whole, np.arange(12).reshape(3, 4))
    for step in range(3):
        x = pt.asarray([step, 7, 300], dtype=pt.int32)
        for ours, theirs in zip(loaded(x), body(x), strict=True):
            assert_same_bits(ours, theirs)


def test_only_what_the_function_can_reach_is_stored_and_only_once(reloaded, path):
    data = pt.arange(1_000_000.0).reshape(1000, 1000)
    row = data[500]
    loaded = reloaded(lambda x: x + row, (X[:1, :1],), (X[:, :1],))
    assert 4000 < path.stat().st_size < 6000
    np.testing.assert_array_equal(loaded(X[:, :1]), X[:, :1] + row.numpy())


def test_writes_to_arguments(reloaded):
    def body(x, total):
        x[0] = 0
        total.assign_add(x)

    x, total = pt.ones(2), pt.Variable([5.0, 5.0])
    loaded = reloaded(body, (x, total))
    assert (x.tolist(), total.tolist()) == ([1, 1], [5, 5])
    assert loaded(x, total) is None
    assert (x.tolist(), total.tolist()) == ([0, 1], [5, 6])


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint64", "float16", "bfloat16", "float64", "complex128", "string"])
def test_every_dtype_is_stored(reloaded, dtype):
    values = pt.asarray([b"", b"a\0", b"long" * 20]) if dtype == "string" else pt.asarray([0, 1, 3]).astype(dtype)
    variable, backward, empty = pt.Variable(values), values[::-1], values[:0]
    loaded = reloaded(lambda i: pt.concat([pt.take(variable, i), backward, empty]), (pt.asarray([0]),))
    assert_same_bits(loaded(pt.asarray([2])), pt.concat([values[2:], backward]))
    with pytest.raises(IndexError):
        loaded(pt.asarray([3]))


def test_it_is_replayed_within_a_function_and_shared_by_threads(reloaded):
    model = new_model()
    loaded = reloaded(lambda x: {"y": model(x)}, (X,))
    outer = pt.function(lambda x: loaded(x * 2)["y"] + 1)
    inputs = [pt.asarray(X + step) for step in range(16)]
    for x in inputs[:4]:
        assert_same_bits(outer(x), model(x * 2) + 1)
    assert "its body ran in 2." in outer.explain()
    with ThreadPoolExecutor(8) as pool:
        for x, result in zip(inputs, pool.map(loaded, inputs), strict=True):
            assert_same_bits(result["y"], model(x))


def appending(losses):
    return lambda x: losses.append(1) or x


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (
            lambda x: x * x.sum().item(),
            r"test_saving.py:\d+: it reads a tensor's values. An example ran as",
        ),
        (lambda x: x[x > 0], "depends on a tensor's values"),
        (lambda x: x * random.random(), "random"),
        (appending([]), "it changes losses"),
    ],
)
def test_a_body_that_must_stay_eager_is_refused(path, body, reason):
    path.write_bytes(b"old")
    with pytest.raises(errors.FailedPreconditionError, match=f"has to stay eager: .*{reason}"):
        pt.function(body).save(path, (X,))
    assert path.read_bytes() == b"old"


def test_bad_examples_are_refused(path):
    function = pt.function(lambda x: x)
    for examples in [(), (pt.ones(2),), ([pt.ones(2)],)]:
        with pytest.raises(TypeError, match="a tuple of arguments"):
            function.save(path, *examples)
    with pytest.raises(TypeError, match="not a Sequential"):
        function.save(path, (new_model(),))
    assert not path.exists()


def test_the_file_is_written_as_open_would_write_it(path, tmp_path):
    function = pt.function(lambda x: -x)
    path.write_bytes(b"old")
    os.link(path, tmp_path / "link")
    function.save(path, (X,))
    np.testing.assert_array_equal(pt.load_function(tmp_path / "link")(X), -X)
    with pytest.raises(FileNotFoundError, match="missing"):
        function.save(tmp_path / "missing" / "file", (X,))
    with pytest.raises(FileNotFoundError):
        pt.load_function(tmp_path / "missing")
    with open(__file__) as file:
        with pytest.raises(TypeError):
            pt.load_function(file.fileno())
        assert file.read()


def test_bad_files_are_refused(reloaded, path):
    reloaded(lambda x: -x, (X,))
    good = path.read_bytes()
    pt.save(path, {"x": X})
    for data, kind, cause in [
        (path.read_bytes(), errors.DataLossError, "not a function that pytensor saved"),
        (good[:-1], errors.DataLossError, "truncated"),
        (good.replace(b"Neg", b"Abs"), errors.DataLossError, "checksum"),
        (good[:8] + b"\2" + good[9:], errors.UnimplementedError, "newer pytensor.*version 2"),
    ]:
        path.write_bytes(data)
        with pytest.raises(kind, match=f"cannot load {re.escape(str(path))}: .*{cause}"):
            pt.load_function(path)


def test_metadata_is_not_trusted(reloaded, path):
    functions = reloaded(lambda x: -x, (X,))._functions

    def load_with(metadata):
        write_functions(path, functions, metadata)
        return pt.load_function(path)

    for foreign in [b"", b"\xff from C"]:
        np.testing.assert_array_equal(load_with(foreign)(X), [-X])
    with pytest.raises(errors.UnimplementedError, match="version 2"):
        load_with(b'{"pytensor": 2}')
    good = {"arguments": "(x=float32[4, 6])", "order": [0], "result": 0}
    entries = [{}, good | {"order": []}, *(good | {"result": bad} for bad in [1, None, ["os.system"], ["dict", 0]])]
    damaged = [json.dumps({"pytensor": 1, "names": ["x"], "signatures": [entry]}) for entry in entries]
    for metadata in [*damaged, '{"pytensor":', '{"pytensor":' + "[" * 100_000]:
        with pytest.raises(errors.DataLossError, match="its metadata is damaged"):
            load_with(metadata.encode())
