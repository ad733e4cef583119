"""A run under no_grad is rewritten for its shapes. One that gradients could follow is not, and is the reference."""

import numpy as np
import pytest

import pytensor as pt
from pytensor import errors

pytestmark = pytest.mark.filterwarnings("ignore")  # TensorFlow's, about its own older interfaces
tf = pytest.importorskip("tensorflow")


def drawn(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).uniform(-1, 1, shape).astype(np.float32)


def loaded(function, shape, folder):
    concrete = tf.function(function, autograph=False).get_concrete_function(tf.TensorSpec(shape))
    (folder / "graph.pb").write_bytes(concrete.graph.as_graph_def().SerializeToString())
    return pt.saved_model.load_graph(folder / "graph.pb", [concrete.inputs[0].name], [y.name for y in concrete.outputs])


def rewritten(run, *inputs):
    """The results, and the names of the ops that gave them."""
    inputs = [pt.asarray(x) for x in inputs]
    with pt.no_grad():
        with pt.profile() as profile:
            first = run(*inputs)
        results = run(*inputs)
        run(*(x / 2 for x in inputs))
    for planned, watched in zip(results, first, strict=True):
        np.testing.assert_array_equal(planned.numpy(), watched.numpy(), strict=True)
    return results, {row.op for row in profile.rows()}


def check(function, shape, folder, has="", lacks=""):
    run, x = loaded(function, [None] * len(shape) if "any_size" in function.__name__ else shape, folder), drawn(*shape)
    results, ops = rewritten(run, x)
    for ours, plain, theirs in zip(results, run(x), tf.nest.flatten(function(tf.constant(x))), strict=True):
        np.testing.assert_allclose(ours.numpy(), plain.numpy(), rtol=2e-5, atol=2e-5, strict=True)
        np.testing.assert_allclose(ours.numpy(), theirs, rtol=1e-4, atol=1e-4, strict=True)
    assert ops >= set(has.split())
    assert not ops & set(lacks.split())


def conv(x, outputs=5, padding="SAME", **options):
    return tf.nn.conv2d(x, drawn(3, 3, x.shape[-1], outputs), 1, padding, **options)


def fused_norm(x, **options):
    n = x.shape[-1]
    statistics = drawn(n, seed=1), drawn(n, seed=2), drawn(n, seed=3), drawn(n, seed=4) + 1.5
    return tf.compat.v1.nn.fused_batch_norm(x, *statistics, is_training=False, **options)[0]


def affine(x):
    return (0.5 * (x + drawn(x.shape[-1], seed=1)) * drawn(1, 1, x.shape[-1]) - 3) / (drawn(x.shape[-1], seed=2) + 2)


def in_blocks(x, blocks, crops):
    return tf.batch_to_space(conv(tf.space_to_batch(x, [2, 2], [[0, 0], [0, 0]]), padding="VALID"), blocks, crops)


def shared_convolution(x):
    y = conv(x)
    return y * drawn(5) + 1, y


IMAGE, ROWS = (2, 6, 7, 4), (2, 5, 8)
FRAME = [[0, 0], [1, 2], [0, 1], [0, 0]]
ARITHMETIC = "Mul AddV2 Sub RealDiv BiasAdd ScaleChannels FusedBatchNormV3"
LAYERS = {
    "spelt-out norm": (lambda x: affine(tf.nn.bias_add(conv(x), drawn(5))), IMAGE, "ConvolveWithBias", ARITHMETIC),
    "fused norm": (lambda x: fused_norm(conv(x)), IMAGE, "ConvolveWithBias", ARITHMETIC),
    "depthwise": (
        lambda x: fused_norm(tf.nn.depthwise_conv2d(x, drawn(3, 3, 4, 2), [1, 2, 2, 1], "VALID")),
        *(IMAGE, "ConvolveWithBias", ARITHMETIC),
    ),
    "one axis": (
        lambda x: affine(tf.nn.conv1d(tf.pad(x, [[0, 0], [4, 0], [0, 0]]), drawn(3, 8, 6), 1, "VALID")),
        *(ROWS, "ConvolveWithBias", f"{ARITHMETIC} Pad"),
    ),
    "tensordot": (lambda x: affine(tf.tensordot(x, drawn(8, 3), 1)), ROWS, "Linear", f"{ARITHMETIC} Transpose Shape"),
    "heads": (lambda x: tf.einsum("btf,fnh->btnh", x, drawn(8, 2, 3)) + drawn(2, 3), ROWS, "Linear", ARITHMETIC),
    "transposed weight": (lambda x: tf.matmul(x, drawn(3, 8), transpose_b=True) * 2 + 1, ROWS, "Linear", ARITHMETIC),
    "large weight": (lambda x: affine(x @ drawn(8, 4096)), ROWS, "Mul AddV2", "Sub RealDiv Linear"),
    "classifier": (lambda x: tf.reshape(x, [2, 40]) @ drawn(40, 10) + drawn(10), ROWS, "Linear", ARITHMETIC),
    "padding": (lambda x: conv(tf.pad(x, FRAME), padding="VALID", dilations=2), IMAGE, "Convolve", "Pad"),
    "dilation": (
        lambda x: affine(tf.nn.atrous_conv2d(x, drawn(3, 2, 4, 5), 3, "SAME")),
        *(IMAGE, "ConvolveWithBias", f"{ARITHMETIC} SpaceToBatchND"),
    ),
    "causal dilation": (
        lambda x: tf.nn.convolution(tf.pad(x, [[0, 0], [4, 0], [0, 0]]), drawn(3, 8, 6), dilations=2),
        *(ROWS, "Convolve", "Pad SpaceToBatchND"),
    ),
    # These must be left as they are.
    "cropped blocks": (lambda x: in_blocks(x, [2, 2], [[1, 0], [0, 0]]), (2, 8, 8, 4), "SpaceToBatchND", ""),
    "other blocks": (lambda x: in_blocks(x, [1, 4], [[0, 0], [0, 0]]), (2, 8, 8, 4), "SpaceToBatchND", ""),
    "padded channels": (lambda x: conv(tf.pad(x, [[0, 0]] * 3 + [[1, 0]]), padding="VALID"), IMAGE, "Pad", ""),
    "padded twice": (lambda x: conv(tf.pad(x, FRAME)), IMAGE, "Pad", ""),
    "padding reshaped": (lambda x: conv(tf.reshape(tf.pad(x, FRAME), [2, 8, 9, 4]), 2, "VALID"), IMAGE, "Pad", ""),
    "scaled rows": (lambda x: conv(x) * drawn(7, 1), IMAGE, "Mul", ""),
    "broadcast": (lambda x: conv(x, 1) + drawn(3), IMAGE, "AddV2", ""),
    "other channels": (lambda x: tf.reshape(conv(x, 6), [2, 6, 6, 7]) * drawn(7), IMAGE, "Mul", ""),
    "reversed": (lambda x: 2 / (3 - conv(x) / 100), IMAGE, "Sub RealDiv", ""),
    "fetched too": (shared_convolution, IMAGE, "Mul AddV2", ""),
    "infinite scale": (lambda x: conv(x) * np.float32([1, 2, 3, 4, np.inf]), IMAGE, "Mul", ""),
    "weight that would overflow": (lambda x: (x * 1e-30) @ (drawn(8, 2) * 1e20) * 1e20 * 1e-10, ROWS, "Mul", ""),
}


@pytest.mark.parametrize("case", LAYERS)
def test_constants_fold_into_a_layer(case, tmp_path):
    function, shape, has, lacks = LAYERS[case]
    check(function, shape, tmp_path, has, lacks)


@pytest.mark.parametrize("batch", [1, 2])
def test_a_gate_scales_the_weight_if_there_is_one_image(batch, tmp_path):
    def excite(x):
        return conv(tf.sigmoid(tf.reduce_mean(x, [1, 2], keepdims=True)) * x, 2) + 1

    shape = (batch, 9, 9, 4)
    check(excite, shape, tmp_path)
    run, x = loaded(excite, shape, tmp_path), pt.asarray(drawn(*shape))
    with pt.no_grad(), pt.profile() as profile:
        run(x)
    assert [row.bytes for row in profile.rows() if row.op == "Mul"] == [3 * 3 * 4 * 2 * 4 if batch == 1 else x.nbytes]


ACTIVATIONS = {
    "swish": (tf.nn.silu, "Silu"),
    "gelu": (tf.nn.gelu, "Gelu"),
    "gelu by erf": (lambda x: x * (0.5 * (1 + tf.math.erf(x / np.sqrt(2, dtype="f")))), "Gelu"),
    "gelu halved last": (lambda x: (1 + tf.math.erf(x * 0.5**0.5)) * x * 0.5, "Gelu"),
    "gelu by tanh": (lambda x: tf.nn.gelu(x, approximate=True), "GeluTanh"),
    "another gate": (lambda x: x * tf.sigmoid(1.702 * x), "Sigmoid"),
    "another width": (lambda x: 0.5 * x * (1 + tf.math.erf(x * 0.707)), "Erf"),
    "another input": (lambda x: 0.5 * x * (1 + tf.math.erf(tf.abs(x) * 0.5**0.5)), "Erf"),
}


@pytest.mark.parametrize("case", ACTIVATIONS)
def test_activations(case, tmp_path):
    function, op = ACTIVATIONS[case]
    check(lambda x: function(4 * x), ROWS, tmp_path, op)


SCALE, OFFSET = drawn(8, seed=1), drawn(8, seed=2)


def by_moments(x, axes=(2,)):
    return tf.nn.batch_normalization(x, *tf.nn.moments(x, axes, keepdims=True), OFFSET, SCALE, 1e-3)


def row_mean(x):
    return tf.reduce_mean(x, -1, keepdims=True)


def by_squares(x):
    slope = tf.math.rsqrt(row_mean(tf.square(x)) - tf.square(row_mean(x)) + 1e-3) * SCALE
    return x * slope + (-row_mean(x) * slope + OFFSET)


def by_division(x, center=row_mean):
    return SCALE * ((x - row_mean(x)) / tf.sqrt(row_mean(tf.square(x - center(x))) + 1e-5)) + OFFSET


def by_batch_norm(x, scale=1.0):
    image = tf.reshape(x, [1, 10, 8, 1])
    y, _, _ = tf.compat.v1.nn.fused_batch_norm(image, tf.fill([10], scale), tf.zeros(10), data_format="NCHW")
    return tf.reshape(y, tf.shape(x)) * SCALE + OFFSET


@pytest.mark.parametrize("function", [by_moments, by_squares, by_division, by_batch_norm])
def test_layer_norms(function, tmp_path):
    check(function, ROWS, tmp_path, "LayerNorm", "Mean Mul FusedBatchNormV3")


@pytest.mark.parametrize(("shape", "axes"), [((2, 3, 5, 4, 8), [1, 2, 4]), ((1, 5, 8), [1]), ((2, 3, 5, 8), [1, 2])])
def test_group_norms(shape, axes, tmp_path):
    check(lambda x: by_moments(x, axes), shape, tmp_path, "GroupNorm", "Mean Mul")


@pytest.mark.parametrize(
    "function",
    [
        lambda x: by_moments(x, [0, 1]),
        lambda x: by_moments(x, [0]),
        lambda x: by_division(x, lambda x: tf.reduce_mean(x, 1, keepdims=True)),
        lambda x: by_moments(x, [1, 2]),
        lambda x: by_division(x, tf.sin),
        lambda x: by_batch_norm(x, 2.0),
    ],
)
def test_other_norms_are_left(function, tmp_path):
    check(function, ROWS, tmp_path, lacks="LayerNorm GroupNorm")


def attend(x, scores=lambda s: s / 2, gives_weights=False, after=lambda w: w, keys=3):
    query, key, value = (tf.einsum("btf,fnh->btnh", x, drawn(8, 2, 4, seed=seed)) for seed in range(3))
    weights = after(tf.nn.softmax(scores(tf.einsum("btnh,bsnh->bnts", query, key[:, :keys]))))
    result = tf.einsum("bnts,bsnh->btnh", weights, value[:, :keys])
    return (result, weights) if gives_weights else result


@pytest.mark.parametrize("batch", [1, 2])
def test_attention(batch, tmp_path):
    shape = (batch, 5, 8)
    check(attend, shape, tmp_path, "Attention", "Softmax")
    check(lambda x: attend(x, lambda s: s * drawn(3)), shape, tmp_path, "Softmax")
    check(lambda x: attend(x, gives_weights=True), shape, tmp_path, "Softmax")


def unpadded(x):
    """A mask that hides some keys from every query, and every key from some."""
    is_token = x[:, None, :, 0] > 0
    return is_token[..., None] & is_token[:, :, None]


def hidden(mask, score=-1e9):
    return lambda scores: tf.where(mask, scores / 2, score)


def cleared(mask):
    return lambda weights: tf.where(mask, weights, 0.0)


MASKS = {
    "causal": lambda x: (hidden(np.tri(5, dtype=bool), -np.inf), tf.identity),
    "strictly causal": lambda x: (hidden(np.tri(5, k=-1, dtype=bool)), tf.identity),
    "selected": lambda x: (hidden(unpadded(x)), tf.identity),
    "selected with -inf": lambda x: (hidden(unpadded(x), -np.inf), tf.identity),
    "spread": lambda x: (hidden(np.ones((x.shape[0], 2, 5, 5), bool) & unpadded(x), -2e38), tf.identity),
    "both": lambda x: (hidden(np.tri(5, dtype=bool) & unpadded(x)), tf.identity),
    "cleared": lambda x: (hidden(unpadded(x)), cleared(unpadded(x))),
    "added": lambda x: (lambda s: s / 2 + tf.cast(~unpadded(x), tf.float32) * -1e9, tf.identity),
    "bias": lambda x: (lambda s: drawn(2, 5, 5) + s, tf.identity),
    # These must be left as they are.
    "not hidden": lambda x: (hidden(unpadded(x), -1.0), tf.identity),
    "not cleared alike": lambda x: (hidden(unpadded(x)), cleared(unpadded(-x))),
    "not hidden but cleared": lambda x: (tf.identity, cleared(unpadded(x))),
}


@pytest.mark.parametrize("case", MASKS)
def test_masked_attention(case, tmp_path):
    def masked(x):
        scores, after = MASKS[case](x)
        return attend(x, scores, after=after, keys=5)

    for shape in (ROWS, (1, 5, 8)):
        check(masked, shape, tmp_path, *(["Softmax"] if case.startswith("not") else ["Attention", "Softmax"]))


def test_a_hidden_key_may_be_nan(tmp_path):
    def masked(x):
        is_token = x[..., :1] > 0
        scores = x @ tf.linalg.matrix_transpose(tf.where(is_token, x, np.nan))
        return tf.nn.softmax(hidden(tf.linalg.matrix_transpose(is_token))(scores)) @ x

    check(masked, ROWS, tmp_path, "Attention", "Softmax")


def test_a_mask_over_one_key_is_not_causal(tmp_path):
    check(lambda x: attend(x, hidden([[True]]), keys=1), ROWS, tmp_path)


def widened(x):
    return tf.nn.relu(x @ drawn(x.shape[-1], 64) / 4)


def self_attention(x):
    heads = tf.transpose(tf.reshape(x, [-1, 64, 2, 32]), [0, 2, 1, 3])
    return tf.nn.softmax(tf.matmul(heads, heads, transpose_b=True) / 8) @ heads


def embedded(x):
    return tf.gather(drawn(9, 64), tf.cast(4 * x[:, :, 0] + 4, tf.int32))


BATCHES = {
    "layers": lambda x: (tf.nn.softmax(widened(x)), x),
    "rows joined": lambda x: tf.reshape(widened(tf.reshape(x, [-1, 64])), [-1, 64 * 64]) + drawn(1, 64 * 64),
    "images": lambda x: tf.reduce_mean(
        tf.nn.max_pool2d(conv(tf.reshape(x, [-1, 16, 16, 16]), 8), 2, 2, "SAME"), [1, 2]
    ),
    "side by side": lambda x: tf.concat([x, widened(x)], -1),
    "attention": self_attention,
    "first token": lambda x: widened(x)[:, 0],
    "embedding": lambda x: widened(embedded(x)),
    # In these, one example affects another or its place matters.
    "not: mean": lambda x: widened(x) - tf.reduce_mean(x, 0, keepdims=True),
    "not: sum": lambda x: tf.reduce_sum(widened(x), -3),
    "not: running sum": lambda x: tf.cumsum(widened(x)) / 8,
    "not: reversed": lambda x: widened(x)[::-1],
    "not: first example": lambda x: widened(x)[0],
    "not: gathered": lambda x: tf.gather(widened(x), np.arange(64)[::-1]),
    "not: transposed": lambda x: tf.transpose(widened(x), [1, 0, 2]),
    "not: stacked": lambda x: tf.concat([x, widened(x)], 0),
    "not: beside a constant": lambda x: tf.concat([drawn(64, 64, 1), widened(x)], 2),
    "not: constant for each": lambda x: widened(x) + drawn(64, 1, 1),
    "not: lower rank": lambda x: widened(x) + tf.reduce_max(x, 2),
    "not: as a weight": lambda x: widened(x) @ tf.reduce_mean(x, 2),
    "not: along the batch": lambda x: tf.nn.softmax(tf.reshape(widened(x), [-1])),
    "not: constant result": lambda x: (widened(x), tf.cast(tf.shape(x), tf.float32)),
}


@pytest.mark.parametrize("case", BATCHES)
def test_a_batch_is_cut_into_pieces_if_its_examples_stay_apart(case, tmp_path):
    check(BATCHES[case], (64, 64, 64), tmp_path, *(["", "Split"] if case.startswith("not") else ["Split"]))


@pytest.mark.parametrize("batch", [7, 30])
def test_pieces_give_the_same_bits_on_any_number_of_threads(batch, tmp_path):
    shape = (batch, 64, 64)
    run, x = loaded(lambda x: widened(widened(widened(widened(x)))), shape, tmp_path), drawn(*shape)
    [expected], ops = rewritten(run, x)
    assert "Split" in ops
    threads = pt.get_num_threads()
    try:
        for count in (1, 2, 3, 5):
            pt.set_num_threads(count)
            with pt.no_grad():
                for _ in range(10):
                    np.testing.assert_array_equal(run(x)[0].numpy(), expected.numpy())
    finally:
        pt.set_num_threads(threads)


@pytest.mark.parametrize("example", [0, 63])
def test_a_failure_in_any_piece_is_reported(example, tmp_path):
    run, x = loaded(BATCHES["embedding"], (64, 64, 64), tmp_path), drawn(64, 64, 64)
    [expected], _ = rewritten(run, x)
    wrong = x.copy()
    wrong[example, 5, 0] = 10
    with pt.no_grad():
        with pytest.raises((errors.InvalidArgumentError, IndexError), match="44"):
            run(wrong)
        np.testing.assert_array_equal(run(x)[0].numpy(), expected.numpy())


def test_a_function_replays_a_model_that_is_cut_into_pieces(tmp_path):
    serve = tf.function(widened, input_signature=[tf.TensorSpec([None, 64, 64])])
    tf.saved_model.save(tf.Module(), tmp_path, serve)
    signature = pt.saved_model.load(tmp_path).signatures["serving_default"]
    function = pt.function(lambda x: signature(x)["output_0"])
    with pt.no_grad():
        for seed in range(4):
            x = drawn(16, 64, 64, seed=seed)
            np.testing.assert_allclose(function(x).numpy(), widened(x), atol=1e-5)
            strided = pt.asarray(x)[::-1]
            np.testing.assert_array_equal(signature(strided)["output_0"].numpy()[::-1], function(x).numpy())
    assert "SessionRun" in function.explain()


def recur(x, goes_on=lambda state: True, turns=None):
    steps = tf.TensorArray(tf.float32, x.shape[1]).unstack(tf.transpose(x, [1, 0, 2]))

    def turn(i, state, states):
        state = tf.tanh(steps.read(i) @ drawn(8, 3) + drawn(3) + state @ drawn(3, 3))
        return i + 1, state, states.write(i, state)

    start = 0, tf.zeros([x.shape[0], 3]), tf.TensorArray(tf.float32, x.shape[1], element_shape=[x.shape[0], 3])
    _, state, states = tf.while_loop(lambda i, s, _: (i < (turns or x.shape[1])) & goes_on(s), turn, start)
    return state, states.stack()


@pytest.mark.parametrize("shape", [ROWS, (3000, 9, 8)], ids=["one product", "several"])
def test_a_loop_of_known_length_is_unrolled(shape, tmp_path):
    check(recur, shape, tmp_path, "Linear Slice", "While TensorListStack TensorListFromTensor TensorListReserve")


def test_a_list_with_items_that_are_not_set_stays_a_list(tmp_path):
    check(lambda x: recur(x, turns=3), ROWS, tmp_path, "TensorListStack", "While")


def test_a_loop_goes_on_from_the_turn_where_values_decide(tmp_path):
    check(lambda x: recur(x, lambda state: tf.reduce_max(state) < 0.9), ROWS, tmp_path, "While")


def test_a_long_loop_is_not_unrolled(tmp_path):
    def add_often(x):
        return tf.while_loop(lambda i, _: i < 8000, lambda i, y: (i + 1, y + 0.5), (0, x * 0))[1]

    check(add_often, (3,), tmp_path, "While", "AddV2")


def test_a_branch_that_the_shapes_decide_is_taken_ahead(tmp_path):
    def of_any_size(x):
        return tf.cond(tf.size(x) > 4, lambda: tf.sin(x), lambda: tf.cos(x))

    check(of_any_size, (5,), tmp_path, "Sin", "If Size")
    check(of_any_size, (4,), tmp_path, "Cos", "If Size")


def test_what_comes_before_a_shape_that_depends_on_values_runs_apart(tmp_path):
    def detect(x):
        for _ in range(5):
            x = tf.nn.relu(conv(x) / 4)
        return tf.boolean_mask(x, x > 0.1) + tf.reduce_mean(x), tf.sin(x)

    check(detect, IMAGE, tmp_path, "PartitionedCall Where", "Convolve")


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda x: recur(tf.reshape(x, ROWS), turns=6)[0], "no index 5"),
        (lambda x: [tf.debugging.assert_less(x, 0.0, "too high"), x][1], "too high"),
        (lambda x: [tf.debugging.assert_equal(tf.size(x), 1, "too many"), x][1], "too many"),
        (lambda x: tf.ensure_shape(x, [3, 5, 8]), "shape"),
    ],
)
def test_failures_stay(function, message, tmp_path):
    run = loaded(function, [None, 5, 8], tmp_path)
    with pt.no_grad(), pytest.raises((errors.InvalidArgumentError, IndexError), match=message):
        run(drawn(*ROWS))


def test_a_tensor_within_a_layer_can_be_fed(tmp_path):
    with tf.Graph().as_default() as graph:
        x = tf.compat.v1.placeholder(tf.float32, ROWS)
        product = x @ drawn(8, 3)
        y = product * 2 + 1
    (tmp_path / "graph.pb").write_bytes(graph.as_graph_def().SerializeToString())
    run = pt.saved_model.load_graph(tmp_path / "graph.pb", [product.name], [y.name])
    assert rewritten(run, np.float32([1, 2]))[0][0].tolist() == [3, 5]


def scaling_model(folder):
    module = tf.Module()
    module.scale = tf.Variable([1.0, 2.0])
    serve = tf.function(lambda x: x @ np.eye(2, dtype="f") * module.scale, input_signature=[tf.TensorSpec([1, 2])])
    tf.saved_model.save(module, folder, serve)
    return pt.saved_model.load(folder)


def test_a_folded_variable_can_be_assigned(tmp_path):
    model = scaling_model(tmp_path)
    signature, x = model.signatures["serving_default"], pt.asarray([[2.0, 3]])
    function = pt.function(lambda x: signature(x)["output_0"])
    with pt.no_grad():
        for scale in range(3, 6):
            model.variables[0].assign([scale, 1])
            for _ in range(50):
                assert signature(x)["output_0"].tolist() == function(x).tolist() == [[2 * scale, 3]]
    assert "SessionRun" in function.explain()


def test_a_run_is_rewritten_again_once_its_variables_have_settled(tmp_path):
    model, x = scaling_model(tmp_path), pt.asarray([[2.0, 3]])

    def ops_of(runs):
        with pt.no_grad(), pt.profile() as profile:
            for _ in range(runs):
                model.signatures["serving_default"](x)
        return {row.op for row in profile.rows()}

    assert "Mul" not in ops_of(1)
    model.variables[0].assign([5, 1])
    assert {"Mul", "MatMul"} <= ops_of(64)
    assert ops_of(1) & {"Mul", "MatMul", "MatrixProduct"} == {"MatrixProduct"}


def test_a_profile_sees_a_planned_run_as_a_whole(tmp_path):
    run, x = loaded(tf.sin, ROWS, tmp_path), pt.asarray(drawn(*ROWS))
    rewritten(run, x)
    with pt.no_grad(), pt.profile() as profile:
        run(x)
    assert [(row.op, row.calls) for row in profile.rows()] == [("SessionRun", 1)]


def test_a_function_does_not_replay_a_model_whose_shapes_depend_on_values(tmp_path):
    serve = tf.function(lambda x: x[x > 0], input_signature=[tf.TensorSpec([3])])
    tf.saved_model.save(tf.Module(), tmp_path, serve)
    signature = pt.saved_model.load(tmp_path).signatures["serving_default"]
    function = pt.function(lambda x: signature(x)["output_0"] + 1)
    with pt.no_grad():
        for x, expected in [([1.0, 2, 3], [2, 3, 4])] * 5 + [([1.0, -2, 3], [2, 4])]:
            assert function(pt.asarray(x)).tolist() == expected
    assert "shapes depend on values" in function.explain()


def test_vmap_maps_over_a_model(tmp_path):
    run, x = loaded(lambda x: tf.nn.gelu(affine(conv(x))), IMAGE, tmp_path), drawn(3, *IMAGE)
    with pt.no_grad():
        mapped = pt.vmap(lambda x: run(x)[0])(pt.asarray(x))
        np.testing.assert_allclose(mapped.numpy(), [run(each)[0].numpy() for each in x], rtol=1e-5, atol=1e-5)
