"""SciPy, given tensors."""

import numpy as np
import pytest
import scipy.optimize
import scipy.special

import pytensor as pt


def minimize(add_up):
    objective = pt.value_and_grad(lambda x: add_up((x - 3) ** 2))
    return scipy.optimize.minimize(lambda x: [y.numpy() for y in objective(pt.asarray(x))], np.zeros(2), jac=True)


def test_minimize_follows_the_gradient_or_says_why_it_cannot():
    np.testing.assert_allclose(minimize(pt.sum).x, [3, 3])
    with pytest.raises(pt.errors.FailedPreconditionError, match=r"pt\.sum"):
        minimize(np.sum)


def test_a_special_function_cannot_cut_a_gradient():
    assert scipy.special.gammaln(pt.asarray(2.0)) == 0
    with pytest.raises(pt.errors.FailedPreconditionError, match="gammaln"):
        pt.value_and_grad(lambda x: scipy.special.gammaln(x) + x)(pt.asarray(2.0))
