"""Optimizers' updates, each one pass over a variable and its state, in place; and what prepares gradients for them."""

from dataclasses import replace

from .spec import (
    CONSTANT,
    EVERY,
    FLOAT,
    INEXACT,
    INTEGER,
    Attr,
    CGradient,
    Op,
    bool_attr,
    float_attr,
    int_attr,
    type_attr,
)

T, LOCKING, NESTEROV = type_attr("T", FLOAT), bool_attr("use_locking", False), bool_attr("use_nesterov", False)
STEP_SIGNATURE = "variables: N * resource, slots: S * resource, lr: float64, gradients: Tgradients ->"
STEP_OPERANDS = ("lr", "gradients")
STEP_ATTRS = [
    int_attr("N", minimum=0),
    int_attr("S", minimum=0),
    Attr("Tgradients", "type", is_list=True, allowed=INEXACT | INTEGER, minimum=0),
    float_attr("weight_decay", 0.0),
    bool_attr("lazy", False),
]
STEP_DOC = (
    " `gradients` has an entry for each variable, or two for a sparse one: its rows, which may repeat, then their "
    "values. With `lazy`, a sparse gradient leaves the other rows and their state alone; without, they count as having "
    "a gradient of zero. The state of a 16-bit variable may be float32. Either each such variable or none has one more "
    "slot, after its others: a float32 master copy, in which small updates add up. An element of that copy counts only "
    "while it rounds to the variable's, so it may start as zeros."
)


def update(name: str, signature: str, attrs: list[Attr], stem: str, doc: str) -> Op:
    rule, kernel = f"{stem}_rule", f"{stem}_kernel"
    return Op(
        name,
        signature,
        attrs,
        rule=rule,
        kernel=kernel,
        gradient=CONSTANT,
        stateful=True,
        writes_variables=True,
        doc=doc,
    )


def step(method: str, options: list[Attr], doc: str) -> list[Op]:
    """The update from given gradients, and the step that can also find them."""
    attrs = [*STEP_ATTRS, *options]
    given = update(f"{method}Update", STEP_SIGNATURE, attrs, f"{method.lower()}_update", doc + STEP_DOC)
    return [
        replace(given, rule="step_rule", any_device=STEP_OPERANDS),
        Op(
            f"{method}Step",
            STEP_SIGNATURE,
            attrs,
            compose=f"{method.lower()}_step_compose",
            gradient=CONSTANT,
            stateful=True,
            any_device=STEP_OPERANDS,
            doc=f"{method}Update. When `gradients` is empty, each variable that has accumulated a gradient uses that.",
        ),
    ]


OPS = [
    update(
        "ResourceApplyGradientDescent",
        "var: resource, alpha: T, delta: T ->",
        [type_attr("T", INEXACT), LOCKING],
        "apply_gradient_descent",
        "`var -= alpha * delta`. Like every update, it is atomic whatever `use_locking` says.",
    ),
    update(
        "ResourceApplyMomentum",
        "var: resource, accum: resource, lr: T, grad: T, momentum: T ->",
        [T, LOCKING, NESTEROV],
        "apply_momentum",
        "`accum = accum * momentum + grad`, then `var -= lr * accum`, or with `use_nesterov` "
        "`var -= lr * (grad + momentum * accum)`.",
    ),
    update(
        "ResourceApplyAdam",
        "var: resource, m: resource, v: resource, beta1_power: T, beta2_power: T, lr: T, beta1: T, beta2: T, "
        "epsilon: T, grad: T ->",
        [T, LOCKING, NESTEROV],
        "apply_adam",
        "Moves `m` and `v` toward `grad` and its square, then "
        "`var -= lr * sqrt(1 - beta2_power) / (1 - beta1_power) * m / (sqrt(v) + epsilon)`.",
    ),
    *step(
        "SGD",
        [float_attr("momentum", 0.0), NESTEROV],
        "A step of gradient descent on many variables. Unless `momentum` is zero, `slots` holds their velocities.",
    ),
    *step(
        "Adam",
        [
            float_attr("beta1", 0.9),
            float_attr("beta2", 0.999),
            float_attr("epsilon", 1e-8),
            bool_attr("decoupled", False),
        ],
        "A step of Adam on many variables, or of AdamW if the weight decay is `decoupled`. For each in turn, `slots` "
        "holds the two moments and an int64 count of steps. A second moment that its dtype cannot hold is stored as "
        "its square root, negated.",
    ),
    Op(
        "CheckRows",
        "rows: T -> checked: T",
        [type_attr("T", INTEGER), int_attr("height")],
        rule="same_shape_rule",
        kernel="check_rows_kernel",
        checks_values=EVERY,
        gradient=CONSTANT,
        doc="A copy of the rows of a sparse gradient. It is an error for one to lie outside [0, `height`).",
    ),
    Op(
        "GlobalNorm",
        "values: Tvalues -> norm: float64",
        [Attr("Tvalues", "type", is_list=True, allowed=INEXACT, minimum=0)],
        rule="global_norm_rule",
        kernel="global_norm_kernel",
        gradient=CGradient("global_norm_gradient", ["values", "norm"]),
        doc="The Euclidean norm of all the elements of `values`. No square overflows or underflows on the way.",
    ),
    Op(
        "Rescale",
        "x: T, factor: float64 -> y: T",
        [type_attr("T", INEXACT)],
        rule="rescale_rule",
        kernel="rescale_kernel",
        gradient={"x": "Rescale(grad, factor)", "factor": "grad * x"},
        strided=True,
        updates=True,
        doc="`x * factor`, for a scalar `factor` that the dtype of `x` need not hold.",
    ),
]
