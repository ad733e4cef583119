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
