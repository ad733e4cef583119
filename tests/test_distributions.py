"""The gamma family and the counts. Their goodness of fit is tested in peers/test_distributions.py."""

import math

import numpy as np
import pytest

import pytensor as pt
from pytensor.errors import InvalidArgumentError
from pytensor.random import default_rng

PARAMETERS = {
    "gamma": {"shape": 0.5, "scale": 2.0},
    "beta": {"a": 0.5, "b": 2.0},
    "dirichlet": {"alpha": [0.5, 2.0]},
    "exponential": {"scale": 2.0},
    "poisson": {"lam": 30.0},
    "binomial": {"n": 100, "p": 0.4},
}


@pytest.mark.parametrize("name", PARAMETERS)
def test_shapes_and_dtypes_follow_numpy(name):
    for size in (None, 0, 3, (2, 3)):
        ours = getattr(default_rng(0), name)(**PARAMETERS[name], size=size)
        theirs = np.asarray(getattr(np.random.default_rng(0), name)(**PARAMETERS[name], size=size))
        assert ours.shape == theirs.shape
        assert ours.dtype is (pt.int64 if theirs.dtype.kind == "i" else pt.get_default_dtype())


@pytest.mark.parametrize("name", PARAMETERS)
def test_a_draw_depends_only_on_its_position(name):
    short, long = (getattr(default_rng(0), name)(**PARAMETERS[name], size=size) for size in (1500, 9000))
    assert short.tolist() == long[:1500].tolist()
    assert long[:1024].tolist() != long[1024:2048].tolist()


@pytest.mark.parametrize("name", PARAMETERS)
def test_a_replay_draws_and_checks_as_the_body_does(name):
    recorded, eager = default_rng(0), default_rng(0)
    method = getattr(recorded, name)
    function = pt.function(lambda *values: method(*values, size=5))
    for scale in (1, 0.5, 2, 0.25):
        values = [pt.asarray(x, dtype="float32") * scale for x in PARAMETERS[name].values()]
        assert getattr(eager, name)(*values, size=5).tolist() == function(*values).tolist()
    assert "its body ran in 2" in function.explain()
    with pytest.raises(InvalidArgumentError, match="must be"):
        function(*(-x for x in values))


@pytest.mark.parametrize(("name", "argument"), [(name, each) for name in PARAMETERS for each in PARAMETERS[name]])
def test_a_wrong_argument_is_named(name, argument):
    method = getattr(default_rng(0), name)
    for wrong in ([1, -1], [1, math.nan], [1, math.inf], "many", [1j]):
        with pytest.raises((ValueError, TypeError), match=rf"\b{argument} must be"):
            method(**PARAMETERS[name] | {argument: wrong})
    with pytest.raises(ValueError, match=rf"{argument} of shape \(2, 2\)"):
        method(**PARAMETERS[name] | {argument: pt.ones((2, 2))}, size=3)


def test_parameters_at_their_limits():
    rng = default_rng(0)
    assert rng.gamma([0, 1], [1, 0]).tolist() == [0, 0]
    assert rng.poisson(0).item() == rng.exponential(0).item() == 0
    assert rng.binomial([[0], [7]], [0, 1]).tolist() == [[0, 0], [0, 7]]
    assert rng.dirichlet([0, 3]).tolist() == [0, 1]
    assert set(rng.beta(1e-9, 1e-9, 50).tolist()) == {0, 1}
    assert rng.dirichlet([1e-9] * 3, 4).sum(axis=-1).tolist() == [1] * 4
    with pytest.raises(ValueError, match="largest alpha must be"):
        rng.dirichlet([0, 0])
    with pytest.raises(ValueError, match="a must be"):
        rng.beta(0, 1)
    with pytest.raises(TypeError, match="dtype must be a float"):
        rng.gamma(1, dtype="int32")


@pytest.mark.parametrize(
    ("draw", "slope"),
    [
        (lambda rng, x: rng.gamma(x, x, 20_000), 4),
        (lambda rng, x: rng.exponential(x, 20_000), 1),
        (lambda rng, x: rng.beta(x, 3, 20_000), 3 / 25),
        (lambda rng, x: rng.dirichlet(x * pt.asarray([1, 0, 0]) + pt.asarray([0, 0, 3]), 20_000)[:, 0], 3 / 25),
    ],
)
def test_the_gradient_of_a_sample_mean_is_that_of_the_mean(draw, slope):
    _, gradient = pt.value_and_grad(lambda x: draw(default_rng(0), x).mean())(pt.asarray(2.0))
    assert gradient.item() == pytest.approx(slope, rel=0.03)
