import numpy as np

from .case import Case, Draw

FLOATS = ("float16", "bfloat16", "float32", "float64")
SHARE, LARGE = Draw((), 0.25, 0.75), (1000, 1000)
FACTOR = Draw((), 0.25, 0.75, dtype="float64")


def descent(var, alpha, delta):
    return var - alpha * delta


def momentum(nesterov):
    def reference(var, accum, lr, grad, momentum):
        accum = accum * momentum + grad
        return var - lr * (grad + momentum * accum if nesterov else accum), accum

    return reference


def adam(nesterov):
    def reference(var, m, v, power1, power2, lr, beta1, beta2, epsilon, grad):
        m, v = beta1 * m + (1 - beta1) * grad, beta2 * v + (1 - beta2) * grad**2
        direction = beta1 * m + (1 - beta1) * grad if nesterov else m
        return var - lr * np.sqrt(1 - power2) / (1 - power1) * direction / (np.sqrt(v) + epsilon), m, v

    return reference


def sgd_step(variables, slots, lr, gradients):
    steps = [momentum(False)(x, v, lr, g + 0.5 * x, 0.25) for x, v, g in zip(variables, slots, gradients, strict=True)]
    return (*(x for x, _ in steps), *(v for _, v in steps))


def adam_step(variables, slots, lr, gradients):
    (x,), (m, v, steps), (rows, values) = variables, slots, gradients
    grad = np.zeros_like(x)
    np.add.at(grad, rows, values)
    m, v, steps = 0.9 * m + 0.1 * grad, 0.999 * v + 0.001 * grad**2, steps + 1
    return x - lr * m / (1 - 0.9**steps) / (np.sqrt(v / (1 - 0.999**steps)) + 1e-8), m, v, steps


def global_norm(values):
    return np.sqrt(sum((abs(x) ** 2).sum() for x in values))


def update(op, inputs, reference, shape, label="", **attrs):
    large = inputs(LARGE) if shape == (7,) else None
    label = "-".join(filter(None, [label, "x".join(map(str, shape))]))
    return Case(op, inputs(shape), reference, attrs, FLOATS, label, slack=2, gradient_order=0, large=large)


def momentum_inputs(shape):
    return [Draw(shape), Draw(shape), SHARE, Draw(shape), SHARE]


def adam_inputs(shape):
    return [Draw(shape), Draw(shape), Draw(shape, 0.5, 2), *[SHARE] * 6, Draw(shape)]


def sgd_step_inputs(shape):
    pair = [Draw(shape), Draw((3,))]
    return [pair, pair, np.array(0.5), pair]


def adam_step_inputs(shape):
    slots = [Draw(shape), Draw(shape, 0.5, 2), np.array(3)]
    return [[Draw(shape)], slots, np.array(0.5), [Draw((5,), 0, shape[0] - 1, dtype="int64"), Draw((5, *shape[1:]))]]


CASES = [
    case
    for shape in ((), (0,), (7,), (4, 16), (301, 131))
    for case in (
        update("ResourceApplyGradientDescent", lambda shape: [Draw(shape), SHARE, Draw(shape)], descent, shape),
        update("ResourceApplyMomentum", momentum_inputs, momentum(False), shape),
        update("ResourceApplyMomentum", momentum_inputs, momentum(True), shape, "nesterov", use_nesterov=True),
        update("ResourceApplyAdam", adam_inputs, adam(False), shape),
        update("ResourceApplyAdam", adam_inputs, adam(True), shape, "nesterov", use_nesterov=True),
        *(
            update(op, sgd_step_inputs, sgd_step, shape, momentum=0.25, weight_decay=0.5)
            for op in ("SGDStep", "SGDUpdate")
        ),
        *(update(op, adam_step_inputs, adam_step, shape, "sparse") for op in ("AdamStep", "AdamUpdate") if any(shape)),
    )
]
CASES += [
    Case("CheckRows", [Draw((9,), 0, 99)], lambda rows: rows, {"height": 100}),
    Case("GlobalNorm", [[Draw((5, 7)), Draw((0,)), Draw(())]], global_norm, large=[[Draw(LARGE)]]),
    Case("GlobalNorm", [[Draw((301, 131))]], global_norm, label="long", gradient_order=0),
    Case("Rescale", [Draw((5, 7)), FACTOR], np.multiply, large=[Draw(LARGE), FACTOR]),
    Case("Rescale", [Draw((5, 7)), np.array(1.0)], np.multiply, label="one"),
]
