import numpy as np

from .case import Case, Draw

EPSILON = 2**-10
IMAGES, LARGE = (3, 4, 5, 7), (16, 56, 56, 64)
RESPONSES = {
    "default": {},
    "alexnet": {"depth_radius": 2, "bias": 2.0, "alpha": 0.25, "beta": 0.75},
    "power": {"depth_radius": 1, "beta": 1.25},
}


def operands(kinds, shape, axis=-1):
    """A letter for each input: data, a value for each channel, or a positive one."""
    choices = {"x": Draw(shape), "c": Draw((shape[axis],)), "p": Draw((shape[axis],), 0.5, 2)}
    return [choices[kind] for kind in kinds]


def total(x):
    return x.reshape(-1, x.shape[-1]).sum(0)


def average(x):
    return x.reshape(-1, x.shape[-1]).mean(0)


def normalize(x, scale, offset, mean, variance):
    return (x - mean) / np.sqrt(variance + EPSILON) * scale + offset


def normalize_batch(x, scale, offset):
    mean, variance = average(x), x.reshape(-1, x.shape[-1]).var(0)
    return normalize(x, scale, offset, mean, variance), mean, variance


def standardize_batch(x, scale, offset):
    y, mean, variance = normalize_batch(x, scale, offset)
    return y, mean, variance, 1 / np.sqrt(variance + EPSILON)


def fused(label, axis=-1, training=True, rate=1.0):
    def forward(x, scale, offset, mean, variance):
        x = np.moveaxis(x, axis, -1)
        if not training:
            return np.moveaxis(normalize(x, scale, offset, mean, variance), -1, axis), mean, variance, None, None
        y, *used = normalize_batch(x, scale, offset)
        running = (1 - rate) * mean + rate * used[0], (1 - rate) * variance + rate * x.var((0, 1, 2), ddof=1)
        return np.moveaxis(y, -1, axis), *running, *used

    def backward(grad, x, scale, mean, variance):
        grad, unit = np.moveaxis(grad, axis, -1), normalize(np.moveaxis(x, axis, -1), 1, 0, mean, variance)
        inner = grad - average(grad) - unit * average(grad * unit) if training else grad
        x_grad = np.moveaxis(inner * scale / np.sqrt(variance + EPSILON), -1, axis)
        return x_grad, total(grad * unit), total(grad), np.zeros(0), np.zeros(0)

    attrs = {"epsilon": EPSILON, "is_training": training, "data_format": "NHWC" if axis == -1 else "NCHW"}
    for op, kinds, reference, options in [
        ("FusedBatchNorm", "xcccp", forward, {**attrs, "exponential_avg_factor": rate}),
        ("FusedBatchNormGrad", "xxccp", backward, attrs),
    ]:
        large = operands(kinds, LARGE) if label == "training" else None
        yield Case(op, operands(kinds, IMAGES, axis), reference, options, label=label, large=large)


def response(label, attrs):
    radius, bias, alpha, beta = ({"depth_radius": 5, "bias": 1, "alpha": 1, "beta": 0.5} | attrs).values()

    def nearby(x):
        channels = np.arange(x.shape[-1])
        return x @ (abs(channels - channels[:, None]) <= radius)

    def forward(x):
        return x / (bias + alpha * nearby(x * x)) ** beta

    def backward(grad, x, y):
        norm = bias + alpha * nearby(x * x)
        return grad / norm**beta - 2 * alpha * beta * x * nearby(grad * y / norm)

    for op, kinds, reference in [("LRN", "x", forward), ("LRNGrad", "xxx", backward)]:
        large = operands(kinds, (4, 27, 27, 96)) if label == "alexnet" else None
        yield Case(op, operands(kinds, (2, 3, 2, 13)), reference, attrs, label=label, large=large)


def own(op, kinds, reference, **attrs):
    yield Case(op, operands(kinds, IMAGES), reference, attrs, large=operands(kinds, LARGE))
    yield Case(op, operands(kinds, (9, 300)), reference, attrs, label="wide", slack=2)
    yield Case(op, operands(kinds, (7, 43, 41, 19)), reference, attrs, label="long", slack=4, gradient_order=0)


CASES = [
    *own("ScaleChannels", "xccc", lambda x, center, slope, offset: (x - center) * slope + offset),
    *own("BlendChannels", "xccccx", lambda x, center, slope, offset, w, y: (x - center) * slope + offset + w * y),
    *own("WeighChannels", "xccccx", lambda x, center, slope, offset, w, y: ((x - center) * slope + offset + y) * w),
    *own("StandardizeBatch", "xcc", standardize_batch, epsilon=EPSILON),
    *own("SumChannelProducts", "xcxc", lambda x, x_center, y, y_center: total((x - x_center) * (y - y_center))),
    *own("NormalizeChannels", "xcccp", normalize, epsilon=EPSILON),
    *own("NormalizeBatch", "xcc", normalize_batch, epsilon=EPSILON),
    *fused("training"),
    *fused("averaging-nchw", axis=1, rate=0.25),
    *fused("inference", training=False),
    *(case for label, attrs in RESPONSES.items() for case in response(label, attrs)),
]
