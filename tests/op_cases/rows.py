import numpy as np

from .case import Case, Draw

# Rows below, at and above the vector width; one longer than a block; and enough of them for threads.
SHAPES = [(1,), (70, 3), (5, 8), (2, 3, 10), (3, 77), (2, 4200), (130, 300)]
LARGE = Draw((1024, 1024))


def log_softmax(x):
    x = x - x.max(-1, keepdims=True) if x.size else x
    return x - np.logaddexp.reduce(x, -1, keepdims=True)


def softmax(x):
    return np.exp(log_softmax(x))


def total(x):
    return x.sum(-1, keepdims=True)


def cross_entropy(features, labels):
    features, labels = np.broadcast_arrays(features, labels)
    return -(labels * log_softmax(features)).sum(-1), softmax(features) - labels


def sparse_cross_entropy(features, labels):
    return cross_entropy(features, labels[..., None] == np.arange(features.shape[-1]))


def normalized(x):
    deviation = np.sqrt(x.var(-1, keepdims=True) + 1e-3)
    return (x - x.mean(-1, keepdims=True)) / deviation, deviation


def layer_norm(x, scale, offset):
    return normalized(x)[0] * scale + offset


def layer_norm_grad(x, scale, dy):
    (z, deviation), h, leading = normalized(x), dy * scale, tuple(range(x.ndim - 1))
    dx = (h - (total(h) + z * total(h * z)) / x.shape[-1]) / deviation
    return dx, (dy * z).sum(leading), dy.sum(leading)


def operands(shape):
    x, row, epsilon = Draw(shape), Draw(shape[-1:]), {"epsilon": 1e-3}
    return {
        "Softmax": ([Draw(shape, -5, 5)], softmax),
        "LogSoftmax": ([Draw(shape, -5, 5)], log_softmax),
        "SoftmaxGrad": ([Draw(shape, then=softmax), x], lambda y, dy: (dy - total(dy * y)) * y),
        "LogSoftmaxGrad": ([Draw(shape, then=log_softmax), x], lambda y, dy: dy - np.exp(y) * total(dy)),
        "SoftmaxCrossEntropyWithLogits": ([x, Draw(shape, then=softmax)], cross_entropy),
        "SparseSoftmaxCrossEntropyWithLogits": (
            [x, Draw(shape[:-1], 0, shape[-1] - 1, dtype="int64")],
            sparse_cross_entropy,
        ),
        "LayerNorm": ([x, row, row], layer_norm, epsilon),
        "LayerNormGrad": ([x, row, x], layer_norm_grad, epsilon),
    }


CASES = [
    *(
        Case(
            name,
            *arguments,
            label="x".join(map(str, shape)),
            slack=8,
            gradient_order=2 if np.prod(shape) < 1000 else 0,
            large=operands(LARGE.shape)[name][0] if shape == SHAPES[-1] else None,
        )
        for shape in SHAPES
        for name, arguments in operands(shape).items()
    ),
    Case(
        "SoftmaxCrossEntropyWithLogits", [Draw((4, 9)), Draw((1, 9), 0, 1)], cross_entropy, label="broadcast", slack=8
    ),
]
