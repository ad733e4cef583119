import numpy as np
import pytest

import pytensor as pt
from pytensor import nn

CLASSES = np.array([[0, 3, 1], [1, 2, 1]])
CHANCES = np.random.default_rng(1).dirichlet(np.ones(4), size=(2, 3))


@pytest.mark.parametrize(
    ("labels", "options", "complaint"),
    [
        (CLASSES, {"reduction": "average"}, "not 'average'"),
        (CLASSES, {"label_smoothing": 2}, "not 2"),
        (CHANCES, {"ignore_index": 0}, "needs integer classes"),
        (CHANCES[0], {"reduction": "sum"}, "must have the shape"),
    ],
)
def test_bad_options(labels, options, complaint):
    with pytest.raises((ValueError, TypeError), match=complaint):
        nn.cross_entropy(pt.zeros((2, 3, 4)), labels, **options)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("classes", [2, 200])
def test_a_tiny_loss_keeps_its_digits(dtype, classes):
    logits = np.zeros((3, classes), dtype)
    logits[:, 1] = [10, 20, 60]
    expected = np.log1p((classes - 1) * np.exp(-logits[:, 1].astype(np.float64)))
    for labels in [1, 1, 1], np.eye(classes, dtype=dtype)[[1, 1, 1]]:
        np.testing.assert_allclose(pt.nn.cross_entropy(logits, labels, reduction="none").numpy(), expected, rtol=1e-5)
    np.testing.assert_allclose(pt.nn.log_softmax(logits).numpy()[:, 1], -expected, rtol=1e-5)
