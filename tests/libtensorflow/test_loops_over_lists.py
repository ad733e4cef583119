"""Saved loops that read and fill lists, beside TensorFlow, as their shapes change from call to call."""

import numpy as np
import pytest

import pytensor as pt

tf = pytest.importorskip("tensorflow")


class Loops(tf.Module):
    def __init__(self):
        self.weight = tf.Variable(np.random.default_rng(0).normal(size=(3, 3)).astype(np.float32))

    def recurrent(self, x):
        return tf.scan(lambda state, row: tf.tanh(state @ self.weight + row), x)

    def mapped(self, x):
        """Only the list tells the body what shape a row has."""
        return tf.map_fn(lambda row: tf.sin(row) * 2, x)

    def ragged(self, x):
        items = tf.TensorArray(tf.float32, 0, dynamic_size=True, infer_shape=False, element_shape=[None, None, 3])
        for i in tf.range(tf.shape(x)[0]):
            items = items.write(i, x[: i // 3 + 1])
        total = 0.0
        for i in tf.range(items.size()):
            total += tf.reduce_sum(tf.square(items.read(i)))
        return total + items.concat()


NAMES = ("recurrent", "mapped", "ragged")


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    theirs, folder, spec = Loops(), tmp_path_factory.mktemp("loops"), tf.TensorSpec([None, None, 3])
    signatures = {name: tf.function(getattr(theirs, name)).get_concrete_function(spec) for name in NAMES}
    tf.saved_model.save(theirs, str(folder), signatures)
    return pt.saved_model.load(folder), signatures, theirs


@pytest.mark.parametrize("name", NAMES)
def test_values(models, name):
    ours, theirs, _ = models
    rng = np.random.default_rng(1)
    for steps, batch in [(3, 2)] * 3 + [(3, 5), (8, 2), (1, 1), (8, 5), (3, 2), (8, 2)]:
        x = rng.normal(size=(steps, batch, 3)).astype(np.float32)
        with pt.no_grad():
            (y,) = ours.signatures[name](x=x).values()
        np.testing.assert_allclose(y, theirs[name](x), rtol=1e-4, atol=1e-5)


def test_gradients_reach_the_input_and_the_weights(models):
    ours, theirs, module = models
    x = np.random.default_rng(2).normal(size=(6, 2, 3)).astype(np.float32)
    with tf.GradientTape() as tape:
        tape.watch(given := tf.constant(x))
        loss = tf.reduce_sum(theirs["recurrent"](given) ** 2)
    expected = tape.gradient(loss, [given, module.weight])
    with pt.GradientTape() as tape:
        tape.watch(given := pt.asarray(x))
        (y,) = ours.signatures["recurrent"](x=given).values()
        loss = pt.sum(y**2)
    for actual, reference in zip(tape.gradient(loss, [given, *ours.trainable_variables]), expected, strict=True):
        np.testing.assert_allclose(actual, reference, rtol=1e-3, atol=1e-4)
