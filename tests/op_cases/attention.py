import numpy as np

from .case import Case, Draw
from .rows import softmax


def weights_of(q, k, masks, causal, scale):
    scores = q @ k.mT * (scale if scale is not None else max(q.shape[-1], 1) ** -0.5)
    for mask in masks:
        scores = np.where(mask, scores, -np.inf) if mask.dtype == bool else scores + mask
    queries, keys = scores.shape[-2:]
    if causal:
        scores = np.where(np.tri(queries, keys, keys - queries, dtype=bool), scores, -np.inf)
    return np.nan_to_num(softmax(scores))


def cases(label, q, k, v, mask=None, causal=False, scale=None, large=None):
    attrs = {"causal": causal} | ({} if scale is None else {"scale": scale, "scale_by_depth": False})

    def forward(q, k, v, masks):
        return weights_of(q, k, masks, causal, scale) @ v

    def backward(q, k, v, masks, dy):
        weights, of_weights = weights_of(q, k, masks, causal, scale), dy @ v.mT
        of_scores = weights * (of_weights - (weights * of_weights).sum(-1, keepdims=True))
        of_scores *= scale if scale is not None else max(q.shape[-1], 1) ** -0.5
        return of_scores @ k, of_scores.mT @ q, weights.mT @ dy

    inputs = [Draw(q), Draw(k), Draw(v), [] if mask is None else [mask]]
    dy = Draw((*np.broadcast_shapes(q[:-2], k[:-2], v[:-2]), q[-2], v[-1]))
    big = large and [Draw(large), Draw(large), Draw(large), []]
    # Without the values, the mask must fit the leading dimensions of the other two.
    heads = Draw((*dy.shape[:-1], q[-1]))
    return [
        Case(
            "AttentionWeights",
            [heads, Draw(k), inputs[3]],
            lambda q, k, masks: weights_of(q, k, masks, causal, scale),
            attrs,
            label=label,
            slack=8,
            large=big and big[1:],
        ),
        Case("Attention", inputs, forward, attrs, label=label, slack=8, large=big),
        Case(
            "AttentionGrad",
            [*inputs, dy],
            backward,
            attrs,
            label=label,
            slack=32,
            gradient_order=0,
            large=big and [*big, Draw(large)],
        ),
    ]


CASES = [
    *cases("plain", (2, 3, 5, 8), (2, 3, 7, 8), (2, 3, 7, 4), large=(8, 12, 128, 32)),
    *cases("one-query", (3, 1, 64), (3, 53, 64), (3, 53, 125), Draw((53,), dtype="bool")),
    *cases("few-queries", (3, 19), (9, 19), (9, 3), Draw((3, 9)), causal=True),
    *cases("causal", (2, 37, 17), (2, 45, 17), (2, 45, 33), causal=True, scale=0.3),
    *cases("more-queries-than-keys", (21, 4), (3, 4), (3, 2), causal=True),
    *cases("padding", (2, 2, 16, 16), (2, 2, 16, 16), (2, 2, 16, 16), Draw((2, 1, 1, 16), dtype="bool")),
    *cases("added-padding", (2, 6, 4), (2, 9, 4), (2, 9, 4), Draw((2, 1, 9))),
    *cases("blind-rows", (20, 4), (2, 4), (2, 4), Draw((20, 2), dtype="bool")),
    *cases("bias-broadcast", (2, 1, 6, 4), (5, 4), (3, 5, 2), Draw((3, 6, 5))),
    *cases("threads", (6, 70, 32), (6, 90, 32), (6, 90, 32), causal=True),
    Case(
        "MixedAttention",
        [
            Draw((2, 3, 20, 8), dtype="float32"),
            Draw((2, 1, 25, 8)),
            Draw((2, 1, 25, 4)),
            [Draw((20, 25), dtype="bool")],
        ],
        lambda q, k, v, masks: weights_of(q, k, masks, True, None) @ v,
        {"causal": True},
        slack=8,
    ),
    *cases("no-keys", (2, 5, 4), (2, 0, 4), (2, 0, 3)),
    *cases("no-queries", (2, 0, 4), (2, 3, 4), (2, 3, 3)),
    *cases("no-depth", (5, 0), (3, 0), (3, 2)),
]
