"""The references follow the formulas in TensorFlow's documentation."""

import inspect

import numpy as np

from ..case import RECORDS, Case, Draw

INDICES = np.array([3, 0, 3], np.int32)
RANGES = {"var": (-2, 2), "grad": (-2, 2), "mg": (0, 0.2), "ms": (2, 3), "lr_power": (-0.7, -0.3), "linear": (-2, 2)}


def adagrad(var, accum, lr, grad, epsilon=0):
    accum = accum + grad**2
    return var - lr * grad / (np.sqrt(accum) + epsilon), accum


def adadelta(var, accum, accum_update, lr, rho, epsilon, grad):
    accum = rho * accum + (1 - rho) * grad**2
    update = np.sqrt(accum_update + epsilon) / np.sqrt(accum + epsilon) * grad
    return var - lr * update, accum, rho * accum_update + (1 - rho) * update**2


def rms_prop(var, ms, mom, lr, rho, momentum, epsilon, grad, mg=None):
    ms, means = rho * ms + (1 - rho) * grad**2, [] if mg is None else [rho * mg + (1 - rho) * grad]
    mom = momentum * mom + lr * grad / np.sqrt(ms - sum(means) ** 2 + epsilon)
    return var - mom, *means, ms, mom


def keras_momentum(var, accum, lr, grad, momentum, use_nesterov=False):
    accum = accum * momentum - lr * grad
    return var + (accum * momentum - lr * grad if use_nesterov else accum), accum


def momentum(var, accum, lr, grad, momentum, use_nesterov=False):
    accum = accum * momentum + grad
    return var - lr * (grad + accum * momentum if use_nesterov else accum), accum


def ftrl(var, accum, linear, grad, lr, l1, l2, lr_power, l2_shrinkage=0, multiply_linear_by_lr=False):
    total, unit = accum + grad**2, lr if multiply_linear_by_lr else 1
    linear = linear / unit + grad + 2 * l2_shrinkage * var - (total**-lr_power - accum**-lr_power) / lr * var
    var = np.where(abs(linear) > l1, (np.sign(linear) * l1 - linear) / (total**-lr_power / lr + 2 * l2), 0)
    return var, total, linear * unit


def proximal(var, alpha, l1, l2, delta):
    moved = var - alpha * delta
    return (np.sign(moved) * np.maximum(abs(moved) - alpha * l1, 0) / (1 + alpha * l2),)


def proximal_adagrad(var, accum, lr, l1, l2, grad):
    return *proximal(var, lr / np.sqrt(accum + grad**2), l1, l2, grad), accum + grad**2


def ada_max(var, m, v, beta1_power, lr, beta1, beta2, epsilon, grad):
    m, v = beta1 * m + (1 - beta1) * grad, np.maximum(beta2 * v, abs(grad))
    return var - lr / (1 - beta1_power) * m / (v + epsilon), m, v


def amsgrad(var, m, v, vhat, beta1_power, beta2_power, lr, beta1, beta2, epsilon, grad):
    m, v = beta1 * m + (1 - beta1) * grad, beta2 * v + (1 - beta2) * grad**2
    vhat = np.maximum(vhat, v)
    return var - lr * np.sqrt(1 - beta2_power) / (1 - beta1_power) * m / (np.sqrt(vhat) + epsilon), m, v, vhat


def case(op, formula, attrs):
    names = [arg.name for arg in RECORDS[op].inputs]
    variables = [arg.name for arg in RECORDS[op].inputs if arg.type == "resource"]
    shapes = {**dict.fromkeys([*variables, "delta"], (4, 3)), "grad": (3 if "indices" in names else 4, 3)}

    def reference(*values):
        given = dict(zip(names, map(np.copy, values), strict=True)) | attrs
        if "indices" not in given:
            return formula(**given)
        for row, grad in zip(given.pop("indices"), given["grad"], strict=True):
            rows = formula(**given | {name: given[name][row] for name in variables} | {"grad": grad})
            for name, value in zip(variables, rows, strict=True):
                given[name][row] = value
        return tuple(given[name] for name in variables)

    inputs = [INDICES if x == "indices" else Draw(shapes.get(x, ()), *RANGES.get(x, (0.2, 0.8))) for x in names]
    # The reference does not round the state between two updates of one row.
    dtypes = ["float32", "float64"] + ["float16"] * ("indices" not in names)
    return Case(op, inputs, reference, attrs, dtypes, "-".join(attrs), 8, gradient_order=0)


FORMULAS = {
    **dict.fromkeys(["Adagrad", "AdagradV2"], adagrad),
    **dict.fromkeys(["RMSProp", "CenteredRMSProp"], rms_prop),
    **dict.fromkeys(["Ftrl", "FtrlV2"], ftrl),
    "Adadelta": adadelta,
    "KerasMomentum": keras_momentum,
    "Momentum": momentum,
    "ProximalGradientDescent": proximal,
    "ProximalAdagrad": proximal_adagrad,
    "AdaMax": ada_max,
    "AdamWithAmsgrad": amsgrad,
}
CASES = [
    case(op, formula, attrs)
    for name, formula in FORMULAS.items()
    for op in (f"ResourceApply{name}", f"ResourceSparseApply{name}")
    if op in RECORDS and op != "ResourceApplyMomentum"
    for attrs in [{}, *({x.name: True} for x in inspect.signature(formula).parameters.values() if x.default is False)]
]
# A negative rate makes the threshold negative, which moves `linear` away from zero on both sides.
CASES.append(
    Case(
        "ResourceApplyFtrl",
        [*map(np.float32, ([0, 0], [1, 1], [2, -2], [0, 0], -1, 0.5, 0, -0.5))],
        lambda var, accum, linear, *_: (np.array([-2.5, 2.5]), accum, linear),
        {"multiply_linear_by_lr": True},
        label="negative-rate",
        gradient_order=0,
    )
)
