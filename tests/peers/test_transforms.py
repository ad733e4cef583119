"""The transforms, against JAX's, on one program that is written in the same words for both."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import pytensor as pt

RNG = np.random.default_rng(0)
PARAMETERS = {"b": RNG.normal(size=2), "w": RNG.normal(size=(3, 2))}
X = RNG.normal(size=(4, 3))


def results(name, xp, t):
    parameters, x = {key: xp.asarray(value) for key, value in PARAMETERS.items()}, xp.asarray(X)

    def layer(p, row):
        return xp.tanh(row @ p["w"] + p["b"])

    def loss(p, row):
        return (layer(p, row) ** 2).sum() * row[0]

    def with_aux(p, row):
        return (layer(p, row), loss(p, row)), row[1:]

    def pulled_back():
        value, pull_back, aux = t.vjp(with_aux, parameters, x[0], has_aux=True)
        return value, pull_back((x[1, :2], x[2, 0])), aux

    return {
        "grad": lambda: t.grad(loss, (1, 0))(parameters, x[0]),
        "vjp": pulled_back,
        "jvp": lambda: t.jvp(with_aux, (parameters, x[0]), (parameters, x[1]), has_aux=True),
        "jacobian": lambda: t.jacobian(with_aux, (0, 1), has_aux=True)(parameters, x[0]),
        "hessian": lambda: t.hessian(layer, (0, 1))(parameters, x[0]),
        "vmap": lambda: t.vmap(t.grad(loss), ({"b": 0, "w": None}, 1), {"b": -1, "w": 1})(
            {"b": x[:, :2], "w": parameters["w"]}, x.T
        ),
        "hessian of vmap": lambda: t.hessian(lambda p: t.vmap(loss, (None, 0))(p, x).mean())(parameters),
        "vmap of jvp": lambda: t.vmap(lambda v: t.jvp(lambda r: t.grad(loss)(parameters, r), (x[0],), (v,)))(x),
    }[name]()


@pytest.mark.parametrize(
    "name", ["grad", "vjp", "jvp", "jacobian", "hessian", "vmap", "hessian of vmap", "vmap of jvp"]
)
def test_values_and_structures(name):
    with jax.enable_x64():
        expected, expected_structure = jax.tree.flatten(jax.jit(lambda: results(name, jnp, jax))())
    found, structure = jax.tree.flatten(results(name, pt, pt))
    assert structure == expected_structure
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours.numpy(), np.asarray(theirs), rtol=1e-10, atol=1e-12, strict=True)
