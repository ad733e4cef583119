import re

import numpy as np
import pytest

import pytensor as pt

X = pt.asarray([0.5, -1.0, 2.0], dtype=pt.float64)


def assert_close(found, expected):
    assert found.shape == np.shape(expected)
    np.testing.assert_allclose(found.detach().numpy(), expected, rtol=1e-12, atol=1e-14)


def test_grad_follows_argnums_containers_and_aux():
    def function(tree, power, b, *, scale):
        return scale * (tree["x"][0] ** power).sum() * b, {"note": "text", "b": b}

    (tree, b), aux = pt.grad(function, (0, -1), has_aux=True)({"x": [X], "unused": X}, 2, X[0], scale=3)
    assert_close(tree["x"][0], 3 * X.numpy())
    assert_close(tree["unused"], np.zeros(3))
    assert (b.item(), aux["note"], aux["b"].item()) == (15.75, "text", 0.5)


def test_an_inner_derivative_takes_an_outer_argument_as_a_constant():
    assert pt.grad(lambda x: x * pt.grad(lambda y: x + y)(x))(2.0).item() == 1
    assert pt.jvp(lambda x: x * pt.jvp(lambda y: x * y, (x,), (1.0,))[1], (2.0,), (1.0,))[1].item() == 4


def test_any_order_by_any_mix():
    def forward(function):
        return lambda x: pt.jvp(function, (x,), (1.0,))[1]

    assert_close(forward(pt.grad(pt.hessian(forward(pt.sin))))(X[0]), np.cos(0.5))


def test_a_pullback_serves_many_cotangents():
    (y, count), pull_back, aux = pt.vjp(lambda a, b: ((a * b, (a > 0).sum()), 7), X, X[2], has_aux=True)
    assert (y.tolist(), count.item(), aux) == ([1, -2, 4], 2, 7)
    assert [part.tolist() for part in pull_back((X, 0))] == [[1, -2, 4], 5.25]
    assert_close(pt.vmap(lambda v: pull_back((v, 0))[0])(pt.eye(3)), 2 * np.eye(3))


def test_jvp_of_results_that_are_constant_repeated_or_the_arguments():
    found = pt.jvp(lambda a, b: (a, a, X, a.argmax(), b * 2), (X, X), (X + 1, X))[1]
    assert [part.tolist() for part in found] == [[1.5, 0, 3], [1.5, 0, 3], [0, 0, 0], 0, [1, -2, 4]]


def test_jvp_leaves_out_the_branch_not_taken():
    assert_close(pt.jvp(lambda x: pt.where(x > 0, pt.log(x), x), (X,), (pt.ones(3),))[1], [2, 1, 0.5])


def test_the_function_may_write_to_its_argument():
    def function(x):
        x[0] = x[1] * x[2]
        return x

    assert_close(pt.jacobian(function)(X), [[0, 2, -1], [0, 1, 0], [0, 0, 1]])
    assert X[0].item() == 0.5


def test_the_structures_of_jacobians_and_hessians():
    found, aux = pt.jacobian(lambda a, b: ({"m": pt.outer(a, b), "s": b.sum()}, 1), (0, 1), True)(X, X[:2])
    assert [block.shape for block in (*found["m"], *found["s"])] == [(3, 2, 3), (3, 2, 2), (3,), (2,)]
    assert_close(found["m"][0], np.einsum("ik,j->ijk", np.eye(3), X[:2].numpy()))
    found, aux = pt.hessian(lambda p: ((p["a"] ** 3).sum() * p["b"], aux), has_aux=True)({"a": X, "b": X[2]})
    assert_close(found["a"]["a"], np.diag(12 * X.numpy()))
    assert_close(found["b"]["a"], 3 * X.numpy() ** 2)
    assert (found["b"]["b"].item(), aux) == (0, 1)
    assert pt.jacobian(pt.sin)(X[:0]).shape == (0, 0)


@pytest.mark.parametrize(
    ("derivative", "expected"),
    [
        (lambda f: pt.vmap(pt.grad(f))(X), 3 * X**2),
        (lambda f: pt.jvp(f, (X,), (X,))[1], 3 * X**3),
        (lambda f: pt.vjp(f, X)[1](X)[0], 3 * X**3),
        (lambda f: pt.jacobian(f)(X), 3 * X**2),
        (lambda f: pt.hessian(f)(X), 6 * X),
    ],
)
def test_backward_tapes_and_functions_go_through_a_derivative(derivative, expected):
    w, expected = pt.Variable(2.0, dtype=pt.float64), 4 * expected.sum().numpy()

    def loss():
        return derivative(lambda x: w**2 * x**3).sum()

    @pt.function
    def step():
        w.clear_grad()
        loss().backward()

    for _ in range(5):
        step()
        assert_close(w.grad, expected)
    assert re.search("its body ran in [23]", step.explain())
    with pt.GradientTape() as tape:
        value = loss()
    assert_close(tape.gradient(value, w), expected)
    with pt.no_grad():
        assert_close(loss(), expected)
        assert loss().stop_gradient


def test_nothing_that_leaves_no_grad_is_followed():
    w = pt.Variable(X)
    with pt.no_grad():
        assert all(x.stop_gradient for x in pt.jvp(lambda x: (x * w, x + w), (w,), (X,), has_aux=True))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pt.grad(3), "what grad differentiates"),
        (lambda: pt.hessian(pt.sum, "0"), "argnums must be"),
        (lambda: pt.grad(pt.sum, 1)(X), "argnums is 1, but there are 1"),
        (lambda: pt.grad(pt.sum, (0, -1))(X), "names an argument twice"),
        (lambda: pt.grad(pt.sum)(3), "must be floating or complex, not int"),
        (lambda: pt.grad(pt.sum)(object()), "an argument to differentiate must be a tensor"),
        (lambda: pt.grad(pt.sin)(X), r"scalar result, not one of shape \(3,\)"),
        (lambda: pt.grad(lambda x: (x.sum(), x))(X), "has_aux=True"),
        (lambda: pt.grad(lambda x: None)(X), "a result to differentiate must be a tensor"),
        (lambda: pt.grad(pt.argmax)(X), "real and floating, not int64"),
        (lambda: pt.grad(pt.sum, has_aux=True)(X), "with has_aux, the function must return a pair"),
        (lambda: pt.jacobian(pt.fft.fft)(X), "real and floating, not complex128"),
        (lambda: pt.jvp(pt.sin, X, (X,)), "primals must be a tuple"),
        (lambda: pt.jvp(pt.sin, (X,), (X, X)), "in tangents: expected a list or tuple of 1"),
        (lambda: pt.jvp(pt.sin, (X,), (X[:1],)), r"in tangents: expected shape \(3,\)"),
        (lambda: pt.vjp(pt.sin, X)[1](1.0), r"in the cotangent: expected shape \(3,\)"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
