"""Landmarks, dtypes, errors and replay. The comparisons with SciPy are in peers/test_special_functions.py."""

import math

import numpy as np
import pytest

import pytensor as pt
from pytensor import special

UNARY = sorted(set(special.__all__) - {"betaln", "polygamma", "xlogy"})


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("log_ndtr", [-40], -804.6084420137539),
        ("log_ndtr", [10], -7.619853024160526e-24),
        ("ndtri", [1e-300], -37.0470962993612),
        ("erfinv", [1e-300], 1e-300 * math.sqrt(math.pi) / 2),
        ("betaln", [1, 1e18], -math.log(1e18)),
        ("betaln", [1e9, 2], -math.log(1e9 * (1e9 + 1))),
        ("polygamma", [1, 1], math.pi**2 / 6),
        ("polygamma", [2, 0], -math.inf),
        ("betaln", [1, math.inf], -math.inf),
        ("betaln", [math.inf, -0.5], math.inf),
        ("logit", [0.5 + 2**-40], 2**-38),
        ("i0", [-math.inf], math.inf),
        ("i1", [-math.inf], -math.inf),
        ("xlogy", [0, 0], 0),
        ("xlogy", [0, math.nan], math.nan),
    ],
)
def test_landmarks(name, arguments, expected):
    result = getattr(special, name)(*map(np.float64, arguments))
    assert result.item() == pytest.approx(expected, rel=1e-13, abs=0, nan_ok=True)


@pytest.mark.parametrize("name", special.__all__)
def test_dtypes(name):
    function, count = getattr(special, name), 1 if name in UNARY else 2
    for dtype in (pt.float16, pt.bfloat16, pt.float32, pt.float64):
        assert function(*[pt.ones((2, 0), dtype=dtype)] * count).dtype is dtype
    assert function(*[1] * count).dtype is pt.get_default_dtype()
    assert function(*[pt.asarray([1])] * count).dtype is pt.exp(pt.asarray([1])).dtype


def test_wrong_arguments_are_named():
    for order in (-1, 0.5, math.nan, math.inf):
        with pytest.raises(ValueError, match="n must be a whole number"):
            special.polygamma(order, 1.0)
    with pytest.raises(TypeError, match="a and b must be real"):
        special.betaln(1j, 1)


def test_every_function_replays():
    def body(x):
        pairs = [special.betaln(x, 1 / x), special.xlogy(x, x), special.polygamma(2, x)]
        return pt.stack([getattr(special, name)(x) for name in UNARY] + pairs)

    function = pt.function(body)
    for scale in (0.5, 0.9, 1e-4, 0.1):
        x = pt.linspace(0.01, 1, 50) * scale
        assert body(x).tolist() == function(x).tolist()
    assert "its body ran in 2" in function.explain()
