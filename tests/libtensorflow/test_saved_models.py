"""Models that TensorFlow exports here, and what it makes of them."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pytensor as pt
from pytensor import errors

pytestmark = pytest.mark.filterwarnings("ignore")  # TensorFlow's, about its own older interfaces
tf = pytest.importorskip("tensorflow")
keras = pytest.importorskip("keras")
layers, v1 = keras.layers, tf.compat.v1


def drawn(*shape):
    return np.random.default_rng(sum(shape)).uniform(-1, 1, shape).astype(np.float32)


def assert_agrees(ours, theirs):
    np.testing.assert_allclose(ours.numpy(), np.asarray(theirs), rtol=1e-4, atol=1e-5, strict=True)


def attention(x):
    return layers.LayerNormalization()(x + layers.MultiHeadAttention(2, 4)(x, x, use_causal_mask=True))


KERAS = {
    "dense": lambda: [keras.Input((20,)), layers.Dense(8, "gelu"), layers.Dropout(0.5), layers.Dense(3, "softmax")],
    "convolutions": lambda: [
        keras.Input((9, 9, 3)),
        *(layers.Conv2D(4, 3), layers.BatchNormalization(), layers.ReLU(6), layers.ZeroPadding2D(((0, 1), (0, 1)))),
        *(layers.DepthwiseConv2D(3, 2, depth_multiplier=2, use_bias=False), layers.BatchNormalization()),
        layers.GlobalAveragePooling2D(),
    ],
    "recurrent": lambda: [keras.Input((5, 3)), layers.LSTM(4, return_sequences=True), layers.GRU(2)],
    "attention": lambda: [keras.Input((5, 8)), attention, layers.Flatten()],
}


@pytest.fixture(scope="module", params=KERAS)
def exported(request, tmp_path_factory):
    y, *steps = KERAS[request.param]()
    x = y
    for step in steps:
        y = step(y)
    model, folder = keras.Model(x, y), tmp_path_factory.mktemp(request.param)
    for weight in model.weights:
        if weight.dtype == "float32":
            weight.assign(drawn(*weight.shape) / 2 + ("variance" in weight.path))
    model.export(folder, verbose=False)
    return model, folder


def test_an_export_agrees_at_any_batch_size_and_on_many_threads(exported):
    model, folder = exported
    serve = pt.saved_model.load(folder).signatures["serving_default"]
    x = drawn(12, *model.input_shape[1:])
    expected = model(x).numpy()

    def check(size):
        with pt.no_grad():
            assert_agrees(serve(x[:size])["output_0"], expected[:size])

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(check, [*range(1, 13)] * 3))


def frozen(function, spec, folder):
    """Freezing also turns If, Case and While into Switch and Merge."""
    from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

    concrete = convert_variables_to_constants_v2(tf.function(function).get_concrete_function(spec))
    (folder / "frozen.pb").write_bytes(concrete.graph.as_graph_def().SerializeToString())
    return pt.saved_model.load_graph(folder / "frozen.pb", [concrete.inputs[0].name], [concrete.outputs[0].name])


def test_a_frozen_export_agrees(exported, tmp_path):
    model, _ = exported
    x = drawn(3, *model.input_shape[1:])
    run = frozen(model, tf.TensorSpec(model.input_shape), tmp_path)
    for _ in range(2):
        assert_agrees(run(x)[0], model(x))


def test_gradients_reach_the_inputs_and_the_trainable_variables(exported):
    model, folder = exported
    x = tf.constant(drawn(2, *model.input_shape[1:]))
    with tf.GradientTape() as tape:
        tape.watch(x)
        loss = tf.reduce_sum(tf.sin(3 * model(x)))
    expected = tape.gradient(loss, [x, *model.trainable_weights])
    loaded, followed = pt.saved_model.load(folder), pt.Tensor(x.numpy(), stop_gradient=False)
    pt.sin(3 * loaded.signatures["serving_default"](followed)["output_0"]).sum().backward()
    assert_agrees(followed.grad, expected[0])
    assert len(loaded.trainable_variables) == len(model.trainable_weights)
    for weight, gradient in zip(model.trainable_weights, expected[1:], strict=True):
        ours = [each.grad for each in loaded.trainable_variables if np.array_equal(each.numpy(), weight.numpy())]
        assert any(np.allclose(each.numpy(), gradient, rtol=1e-3, atol=1e-4) for each in ours), weight.path


class Counter(tf.Module):
    def __init__(self, vocabulary):
        self.total = tf.Variable(1.0)
        self.table = tf.lookup.StaticHashTable(
            tf.lookup.TextFileInitializer(str(vocabulary), tf.string, -2, tf.int64, -1), -1
        )

    @tf.function(input_signature=[tf.TensorSpec([], tf.float32)])
    def add(self, amount):
        before = self.total.read_value()
        self.total.assign_add(amount)
        return {"before": before, "after": self.total.read_value()}

    @tf.function(input_signature=[tf.TensorSpec([None], tf.float32)])
    def scale(self, x):
        return x * self.total

    @tf.function(input_signature=[tf.TensorSpec([None], tf.string)])
    def look_up(self, words):
        return self.table.lookup(words)

    @tf.function(input_signature=[tf.TensorSpec([], tf.int32)])
    def collatz(self, n):
        steps = 0
        while n > 1:
            n = n // 2 if n % 2 == 0 else 3 * n + 1
            steps += 1
        return tf.switch_case(steps % 3, [lambda: steps, lambda: -steps, lambda: 100 * steps])

    @tf.function(input_signature=[tf.TensorSpec([], tf.int32)])
    def noise(self, n):
        return tf.random.uniform([n])

    @tf.function(input_signature=[tf.TensorSpec([None], tf.float32)])
    def lacking(self, x):
        return tf.numpy_function(
            abs,
            [
                tf.raw_ops.CollectiveReduce(
                    input=x,
                    group_size=1,
                    group_key=1,
                    instance_key=1,
                    merge_op="Add",
                    final_op="Id",
                    subdiv_offsets=[0],
                )
            ],
            tf.float32,
        )


@pytest.fixture(scope="module")
def counter_folder(tmp_path_factory):
    vocabulary, folder = tmp_path_factory.mktemp("words") / "words.txt", tmp_path_factory.mktemp("counter")
    vocabulary.write_text("zero\none\ntwo\n", encoding="utf-8")
    counter = Counter(vocabulary)
    names = ("add", "scale", "look_up", "collatz", "noise", "lacking")
    tf.saved_model.save(counter, str(folder), {name: getattr(counter, name) for name in names})
    vocabulary.unlink()
    return folder


@pytest.fixture
def counter(counter_folder):
    with pt.no_grad():
        yield pt.saved_model.load(counter_folder)


def test_reads_and_writes_keep_their_order_and_every_run_sees_the_latest_value(counter, counter_folder):
    for turn in range(1, 4):
        for _ in range(100 if turn == 1 else 2):
            assert counter.signatures["scale"](x=[1, 2])["output_0"].tolist() == [turn, 2 * turn]
        assert {key: value.item() for key, value in counter.signatures["add"](1).items()} == {
            "before": turn,
            "after": turn + 1,
        }
    counter.variables[0].assign(10)
    assert counter.signatures["scale"](x=[1])["output_0"].tolist() == [10]
    assert pt.saved_model.load(counter_folder).variables[0].item() == 1


def test_a_table_is_filled_from_its_asset(counter):
    assert counter.signatures["look_up"](["two", "three", "zero"])["output_0"].tolist() == [2, -1, 0]


def test_loops_and_branches(counter):
    assert [counter.signatures["collatz"](n)["output_0"].item() for n in (1, 2, 6, 27, 1)] == [0, -1, 800, 111, 0]


def test_a_draw_takes_its_shape_from_each_run(counter):
    assert [counter.signatures["noise"](n)["output_0"].shape for n in (2, 2, 3)] == [(2,), (2,), (3,)]


def test_a_run_names_every_op_that_it_lacks(counter):
    with pytest.raises(errors.NotFoundError, match=r"lacks: CollectiveReduce, PyFunc$"):
        counter.signatures["lacking"]([1])


def test_wrong_feeds_are_refused(counter):
    scale = counter.signatures["scale"]
    with pytest.raises(errors.DTypeError, match="has dtype float32, but is fed float64"):
        scale(pt.asarray(np.ones(2)))
    with pytest.raises(errors.InvalidArgumentError, match=r"x must be float32 \(\?\), but has shape \(1, 1\)"):
        scale([[1]])
    with pytest.raises(errors.InvalidArgumentError, match="must be fed for the placeholder 'scale_x'"):
        scale()
    with pytest.raises(TypeError, match="expected the keywords"):
        scale(y=[1])


def test_show_prints_signatures_and_what_is_lacking(counter_folder):
    shown = subprocess.run(
        [sys.executable, "-m", "pytensor", "show", counter_folder], capture_output=True, text=True, check=True
    ).stdout
    assert "signature scale\n    input x: float32 (?), at scale_x:0\n" in shown
    assert shown.count("cannot run") == 1
    assert "CollectiveReduce, PyFunc" in shown


SHARD, INDEX = "variables/variables.data-00000-of-00001", "variables/variables.index"


def flipped(data):
    return bytes([data[0] ^ 1]) + data[1:]


@pytest.mark.parametrize(
    ("file", "damage", "error", "message"),
    [
        ("saved_model.pb", None, errors.NotFoundError, "saved_model.pb: No such file"),
        ("saved_model.pb", lambda data: data[: len(data) // 2], errors.DataLossError, "cut short"),
        ("saved_model.pb", lambda data: b"\x89HDF\r\n\x1a\n" * 9, errors.DataLossError, "is not a SavedModel"),
        ("saved_model.pb", lambda data: b"", errors.DataLossError, "is not a SavedModel"),
        (
            "saved_model.pb",
            lambda data: data.replace(b"words.txt", b"../../a.b"),
            errors.PermissionDeniedError,
            "outside",
        ),
        (SHARD, None, errors.NotFoundError, "data-00000-of-00001: No such file"),
        (SHARD, lambda data: data[:2], errors.DataLossError, "cut short"),
        (SHARD, flipped, errors.DataLossError, "total/.*checksum is wrong"),
        (INDEX, lambda data: data[:-1], errors.DataLossError, "not the index of a checkpoint"),
        (INDEX, flipped, errors.DataLossError, "wrong checksum"),
        ("assets/words.txt", None, errors.NotFoundError, "words.txt: No such file"),
    ],
)
def test_a_damaged_model_is_refused_with_the_cause(counter_folder, tmp_path, file, damage, error, message):
    path = shutil.copytree(counter_folder, tmp_path / "copy") / file
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    with pytest.raises(error, match=message):
        pt.saved_model.load(tmp_path / "copy")


def test_wrong_tags_are_shown_beside_the_models(counter_folder):
    with pytest.raises(errors.NotFoundError, match=r"tags \{ serve gpu \}; the model has \{ serve \}"):
        pt.saved_model.load(counter_folder, ["serve", "gpu"])


def save_older_model(folder, build):
    """`build` gives the inputs, the outputs and the init op."""
    with tf.Graph().as_default(), v1.Session() as session:
        inputs, outputs, init_op = build()
        session.run(v1.global_variables_initializer())
        builder = v1.saved_model.Builder(str(folder))
        signature = v1.saved_model.predict_signature_def(inputs, outputs)
        builder.add_meta_graph_and_variables(session, ["serve"], {"run": signature}, main_op=init_op)
        builder.save()


def test_an_older_model_trains_its_references_and_restores_a_partitioned_variable(tmp_path):
    def build():
        x = v1.placeholder(tf.float32, [])
        weight = v1.get_variable("weight", initializer=1.0, use_resource=False)
        parts = v1.get_variable(
            "parts",
            [200, 2],
            initializer=v1.ones_initializer(),
            partitioner=v1.fixed_size_partitioner(3),
            use_resource=False,
        )
        with tf.control_dependencies(
            [v1.train.GradientDescentOptimizer(0.25).minimize((weight - x) ** 2, var_list=[weight])]
        ):
            return {"x": x}, {"weight": weight.read_value(), "sum": tf.reduce_sum(parts)}, None

    save_older_model(tmp_path / "model", build)
    model = pt.saved_model.load(tmp_path / "model")
    with pt.no_grad():
        results = [model.signatures["run"](5) for _ in range(3)]
    assert [(each["weight"].item(), each["sum"].item()) for each in results] == [(3, 400), (4, 400), (4.5, 400)]
    assert model.variables[0].name == "weight"
    assert model.variables[0].item() == 4.5


@pytest.mark.parametrize("action", ["write", "read"])
def test_loading_touches_nothing_outside_the_folder(tmp_path, action):
    outside = str(tmp_path / "outside")

    def build():
        x = v1.placeholder(tf.float32, [])
        ops = {
            "write": tf.raw_ops.SaveV2(prefix=outside, tensor_names=["a"], shape_and_slices=[""], tensors=[1.0]),
            "read": tf.raw_ops.RestoreV2(
                prefix=outside, tensor_names=["a"], shape_and_slices=[""], dtypes=[tf.float32]
            )[0].op,
        }
        return {"x": x}, {"y": -x}, ops[action]

    save_older_model(tmp_path / "model", build)
    with pytest.raises(errors.PermissionDeniedError, match="while it loads"):
        pt.saved_model.load(tmp_path / "model")
    assert os.listdir(tmp_path) == ["model"]


def nested_conditionals(n):
    return v1.cond(
        n > 2,
        lambda: v1.cond(n > 4, lambda: n * 2, lambda: 100 // (n - 2)),
        lambda: n - v1.cond(n > 2, lambda: n, lambda: -n),
    )


def nested_loops(n):
    def row(i, total):
        return i + 1, v1.while_loop(
            lambda j, _: j < i, lambda j, t: (j + 1, t + nested_conditionals(j) * n), [0, total]
        )[1]

    return v1.while_loop(lambda i, _: i < n, row, [0, 1])[1]


def loop_in_a_branch(n):
    return v1.cond(n % 2 > 0, lambda: nested_loops(n), lambda: nested_loops(n + 1) + nested_loops(n // 2))


def growing_loop(n):
    shapes = [tf.TensorShape([]), tf.TensorShape([None])]
    return v1.while_loop(
        lambda i, _: i < n, lambda i, all_: (i + 1, tf.concat([all_, [i]], 0)), [0, tf.zeros([0], tf.int32)], shapes
    )[1]


def many_branches(n):
    return tf.switch_case(n, [lambda: n + 10, lambda: nested_loops(n + 2), lambda: n * n])


def guarded_assertion(n):
    with tf.control_dependencies([v1.Assert(n < 100, [n])]):
        return tf.identity(n)


@pytest.mark.parametrize("functional", [False, True], ids=["switches", "functions"])
@pytest.mark.parametrize(
    "build", [nested_conditionals, nested_loops, loop_in_a_branch, growing_loop, many_branches, guarded_assertion]
)
def test_both_forms_of_control_flow(tmp_path, monkeypatch, build, functional):
    from tensorflow.python.ops import control_flow_util

    monkeypatch.setattr(control_flow_util, "ENABLE_CONTROL_FLOW_V2", functional)
    with tf.Graph().as_default() as graph, v1.Session() as session:
        result = build(v1.placeholder(tf.int32, [], "n"))
        expected = [session.run(result, {"n:0": n}) for n in range(7)]
    (tmp_path / "graph.pb").write_bytes(graph.as_graph_def().SerializeToString())
    has_switches = not functional and build not in (many_branches, guarded_assertion)
    assert any(node.op == "Merge" for node in graph.as_graph_def().node) == has_switches
    run = pt.saved_model.load_graph(tmp_path / "graph.pb", ["n:0"], [result.name])
    assert [run(n)[0].tolist() for n in range(7)] == [each.tolist() for each in expected]
    if build is guarded_assertion:
        with pytest.raises(errors.InvalidArgumentError, match="assertion failed"):
            run(100)


@pytest.mark.parametrize("build", [loop_in_a_branch, many_branches, guarded_assertion])
def test_frozen_control_flow(tmp_path, build):
    run = frozen(build, tf.TensorSpec([], tf.int32), tmp_path)
    assert [run(n)[0].item() for n in range(-1, 5)] == [int(build(tf.constant(n))) for n in range(-1, 5)]


TENSORS = {
    "floats": drawn(300, 4),
    "empty": np.zeros((0, 2), np.int16),
    "flags": np.array([True, False]),
    "text": np.array([[b"", b"a"], [b"\0b", b"c" * 200]], object),
    **{f"many/{'long' * 50}/{index}": np.array(index) for index in range(1500)},
}


def test_each_library_reads_the_others_checkpoints(tmp_path):
    names, values = list(TENSORS), list(TENSORS.values())
    for writer, reader in ((pt.raw_ops, tf.raw_ops), (tf.raw_ops, pt.raw_ops)):
        prefixes = [str(tmp_path / writer.__name__ / name) for name in ("parts/a", "parts/b", "whole")]
        os.makedirs(os.path.dirname(prefixes[0]))
        rows = [f"300 4 {extent}:-" for extent in ("0,70", "70,230")]
        writer.SaveV2(
            prefix=prefixes[0],
            tensor_names=[*names, "sliced"],
            shape_and_slices=[""] * len(names) + rows[:1],
            tensors=[*values, values[0][:70]],
        )
        writer.SaveV2(prefix=prefixes[1], tensor_names=["sliced"], shape_and_slices=rows[1:], tensors=[values[0][70:]])
        writer.MergeV2Checkpoints(checkpoint_prefixes=prefixes[:2], destination_prefix=prefixes[2])
        assert not os.path.exists(os.path.dirname(prefixes[0]))
        expected = [*values, values[0], values[0][60:80, 1:3], values[0][:, 3:]]
        read = reader.RestoreV2(
            prefix=prefixes[2],
            tensor_names=[*names, "sliced", "sliced", "floats"],
            shape_and_slices=[""] * (len(names) + 1) + ["300 4 60,20:1,2", "300 4 -:3,1"],
            dtypes=["string" if value.dtype == object else value.dtype.name for value in expected],
        )
        assert [each.numpy().tolist() for each in read] == [value.tolist() for value in expected]


def test_an_older_model_fills_a_table_that_has_a_reference_for_a_handle(tmp_path):
    def build():
        x, table = v1.placeholder(tf.string, [None]), tf.raw_ops.HashTable(key_dtype=tf.string, value_dtype=tf.int64)
        fill = tf.raw_ops.InitializeTable(table_handle=table, keys=["a", "b"], values=np.int64([4, 5]))
        found = tf.raw_ops.LookupTableFind(table_handle=table, keys=x, default_value=np.int64(-1))
        return {"x": x}, {"found": found, "size": tf.raw_ops.LookupTableSize(table_handle=table)}, fill

    save_older_model(tmp_path / "model", build)
    results = pt.saved_model.load(tmp_path / "model").signatures["run"](np.array([b"b", b"c", b"a"], object))
    assert {name: value.tolist() for name, value in results.items()} == {"found": [5, -1, 4], "size": 2}


def test_stored_gradients_of_loops_and_branches(tmp_path):
    """They add lists, make lists of zeros, and pass optionals."""

    @tf.function(input_signature=[tf.TensorSpec([None, 2])], autograph=False)
    def slope(x):
        with tf.GradientTape() as tape:
            tape.watch(x)
            y = tf.scan(lambda total, row: tf.sin(total) * row, x)
            y = tf.cond(x[0, 0] > 0, lambda: tf.exp(y * y) * y, lambda: tf.cos(y + y))
            items = tf.TensorArray(tf.float32, tf.shape(x)[0]).unstack(y)
            z = items.read(0) * items.read(1) + items.write(1, x[0]).stack()
        return tape.gradient(z, x)

    tf.saved_model.save(tf.Module(), str(tmp_path), signatures=slope)
    serve = pt.saved_model.load(tmp_path).signatures["serving_default"]
    for x in [sign * drawn(rows, 2) for rows in (3, 3, 5) for sign in (1, -1)]:
        assert_agrees(serve(x)["output_0"], slope(x))
