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


def as_rows(x, channels_first):
    """(..., groups, channels * pixels), and a function that undoes it."""
    x = x if channels_first else np.moveaxis(x, -3, -1)

    def restore(rows):
        return rows.reshape(x.shape) if channels_first else np.moveaxis(rows.reshape(x.shape), -1, -3)

    return x.reshape(*x.shape[:-2], -1), restore


def group_cases(samples, groups, channels, pixels, channels_first):
    along_pixels = -1 if channels_first else -3
    shape = (*samples, *((groups, channels, pixels) if channels_first else (pixels, groups, channels)))

    def forward(x, scale, offset):
        rows, restore = as_rows(x, channels_first)
        return restore(normalized(rows)[0]) * np.expand_dims(scale, along_pixels) + np.expand_dims(offset, along_pixels)

    def backward(x, scale, dy):
        rows, restore = as_rows(x, channels_first)
        dx = layer_norm_grad(rows, 1, as_rows(dy * np.expand_dims(scale, along_pixels), channels_first)[0])[0]
        return restore(dx), (dy * restore(normalized(rows)[0])).sum(along_pixels), dy.sum(along_pixels)

    x, vector, options = Draw(shape), Draw((groups, channels)), {"epsilon": 1e-3, "channels_first": channels_first}
    large = [Draw((8, 32, 8, 512) if channels_first else (8, 512, 32, 8)), Draw((32, 8))] if pixels > 1000 else None
    for name, function, last in (("GroupNorm", forward, 1), ("GroupNormGrad", backward, 0)):
        yield Case(
            name,
            [x, vector, (x, vector)[last]],
            function,
            options,
            label="x".join(map(str, shape)) + ("-first" if channels_first else "-last"),
            slack=8,
            gradient_order=2 if np.prod(shape) < 1000 else 0,
            large=large and [*large, large[last]],
        )


# One pixel; blocks of rows that end within a sample; and rows longer than a block, for threads.
GROUPS = [((), 2, 3, 5), ((3,), 2, 9, 1), ((2, 2), 3, 2, 17), ((15,), 5, 3, 20), ((2,), 7, 3, 1100)]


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
    *(case for sizes in GROUPS for channels_first in (False, True) for case in group_cases(*sizes, channels_first)),
    Case(
        "SoftmaxCrossEntropyWithLogits", [Draw((4, 9)), Draw((1, 9), 0, 1)], cross_entropy, label="broadcast", slack=8
    ),
]
