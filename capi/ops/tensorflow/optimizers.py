"""The updates of TensorFlow's other optimizers. A sparse one updates the rows at `indices`, one after another."""

from ..optimizers import LOCKING, NESTEROV, T
from ..spec import CONSTANT, INDEX, Attr, Op, bool_attr, type_attr

SLOTS, BY_RATE = bool_attr("update_slots", True), bool_attr("multiply_linear_by_lr", False)


def update(name: str, method: str, variables: str, operands: str, doc: str, *options: Attr) -> Op:
    types = {"indices": "Tindices"}
    inputs = [f"{x}: resource" for x in variables.split()] + [f"{x}: {types.get(x, 'T')}" for x in operands.split()]
    attrs = [T, *([type_attr("Tindices", INDEX)] if "indices" in operands else []), LOCKING, *options]
    return Op(
        f"Resource{name}",
        f"{', '.join(inputs)} ->",
        attrs,
        doc=doc,
        kernel=f"{method}_formula_kernel",
        gradient=CONSTANT,
        stateful=True,
        writes_variables=True,
    )


def both(name: str, method: str, variables: str, operands: str, doc: str, *options: Attr) -> list[Op]:
    sparse = operands.replace("grad", "grad indices")
    return [
        update(f"Apply{name}", method, variables, operands, doc, *options),
        update(f"SparseApply{name}", method, variables, sparse, f"ResourceApply{name} on some rows.", *options),
    ]


OPS = [
    *both(
        "Adagrad",
        "adagrad",
        "var accum",
        "lr grad",
        "`accum += grad**2`, then `var -= lr * grad / sqrt(accum)`.",
        SLOTS,
    ),
    *both("AdagradV2", "adagrad", "var accum", "lr epsilon grad", "Adagrad, with `epsilon` added to the root.", SLOTS),
    *both(
        "Adadelta",
        "adadelta",
        "var accum accum_update",
        "lr rho epsilon grad",
        "A step of Adadelta, which averages the squares of `grad` in `accum`, and of its own steps in `accum_update`.",
    ),
    *both(
        "RMSProp",
        "rms_prop",
        "var ms mom",
        "lr rho momentum epsilon grad",
        "Moves `ms` toward `grad**2`, then `mom = mom * momentum + lr * grad / sqrt(ms + epsilon)` and `var -= mom`.",
    ),
    *both(
        "CenteredRMSProp",
        "rms_prop",
        "var mg ms mom",
        "lr rho momentum epsilon grad",
        "RMSProp, which also moves `mg` toward `grad`, and takes its square from `ms` under the root.",
    ),
    *both(
        "KerasMomentum",
        "keras_momentum",
        "var accum",
        "lr grad momentum",
        "`accum = accum * momentum - lr * grad`, then `var += accum`, or with `use_nesterov` "
        "`var += accum * momentum - lr * grad`.",
        NESTEROV,
    ),
    update(
        "SparseApplyMomentum",
        "momentum",
        "var accum",
        "lr grad indices momentum",
        "ResourceApplyMomentum on some rows.",
        NESTEROV,
    ),
    *both("Ftrl", "ftrl", "var accum linear", "grad lr l1 l2 lr_power", "A step of FTRL-Proximal.", BY_RATE),
    *both(
        "FtrlV2",
        "ftrl",
        "var accum linear",
        "grad lr l1 l2 l2_shrinkage lr_power",
        "Ftrl, with `2 * l2_shrinkage * var` added to the gradient that goes into `linear`.",
        BY_RATE,
    ),
    *both(
        "ProximalAdagrad",
        "proximal_adagrad",
        "var accum",
        "lr l1 l2 grad",
        "Adagrad, and then the shrinking of ResourceApplyProximalGradientDescent at Adagrad's rate.",
    ),
    update(
        "ApplyProximalGradientDescent",
        "proximal_descent",
        "var",
        "alpha l1 l2 delta",
        "`var -= alpha * delta`; then it moves up to `alpha * l1` toward zero, and is divided by `1 + alpha * l2`.",
    ),
    update(
        "ApplyAdaMax",
        "ada_max",
        "var m v",
        "beta1_power lr beta1 beta2 epsilon grad",
        "Moves `m` toward `grad`, sets `v = max(beta2 * v, abs(grad))`, then "
        "`var -= lr / (1 - beta1_power) * m / (v + epsilon)`.",
    ),
    update(
        "ApplyAdamWithAmsgrad",
        "amsgrad",
        "var m v vhat",
        "beta1_power beta2_power lr beta1 beta2 epsilon grad",
        "ResourceApplyAdam, dividing by the root of `vhat`, the largest `v` so far.",
    ),
]
