import numpy as np

from ..case import Case, Draw
from ..image import PIXELS, suppress


def area_matrix(old, new):
    """Both sizes divide their product, so each new pixel is a plain mean of repeated old ones."""
    return np.eye(old).repeat(new, 0).reshape(new, old, old).mean(1)


def cubic_matrix(old, new, centered):
    a, places = (-0.5, (np.arange(new) + 0.5) * old / new - 0.5) if centered else (-0.75, np.arange(new) * old / new)
    taps = np.arange(old) if centered else np.arange(-2, old + 2)
    x = np.abs(places[:, None] - taps)
    weights = np.select([x <= 1, x < 2], [np.polyval([a + 2, -a - 3, 0, 1], x), a * np.polyval([1, -5, 8, -4], x)])
    return weights / weights.sum(1, keepdims=True) @ np.eye(old)[taps.clip(0, old - 1)]


def resizing(op, label, size, matrix, **attrs):
    def reference(images, size):
        return np.einsum("bhwc,yh,xw->byxc", images, *map(matrix, images.shape[1:3], size))

    large = [Draw((8, 224, 224, 3)), np.int32([128, 128])]
    inputs = [Draw((2, 5, 6, 3), 1, 9), np.int32(size)]
    return Case(op, inputs, reference, attrs, label=label, large=large, **PIXELS)


def summing_taps(label, axis, shape):
    def reference(images, places, weights):
        return np.einsum("bytwc,yt->bywc" if axis == 1 else "bhxtc,xt->bhxc", images.take(places, axis), weights)

    places = np.int64([[0, 1], [3, 3], [4, 0], [2, 4], [1, 2]])
    weights = np.linspace(-1, 2, 10, dtype=np.float32).reshape(5, 2)
    return Case("SumTaps", [Draw(shape, 1, 9), places, weights], reference, {"axis": axis}, label=label, **PIXELS)


def suppression(op, *threshold, **attrs):
    inputs = [Draw((40, 4), 0, 9), Draw((40,), -1, 1), np.int32(30), *threshold]
    return Case(op, inputs, lambda *given: suppress(*given[:3], 0.25, -np.inf)[0], attrs, ["float32"], gradient_order=0)


def detecting(label, variants, room, **attrs):
    def detect(boxes, scores, per_class, _, *limits):
        corners = np.broadcast_to(boxes, (*scores.shape, 4))
        found = [
            (*corners[pick, kind], scores[pick, kind], kind)
            for kind in range(scores.shape[1])
            for pick in suppress(corners[:, kind], scores[:, kind], per_class, *limits)[0]
        ]
        best = np.reshape(sorted(found, key=lambda row: -row[4])[:room], (-1, 6))
        return np.pad(best, [(0, room - len(best)), (0, 0)]), len(best)

    def reference(boxes, scores, *limits):
        rows, counts = map(
            np.array, zip(*(detect(*pair, *limits) for pair in zip(boxes, scores, strict=True)), strict=True)
        )
        corners = rows[..., :4].clip(0, 1) if attrs.get("clip_boxes", True) else rows[..., :4]
        return corners, rows[..., 4], rows[..., 5], counts

    limits = [np.int32(4), np.int32(10 if variants == 1 else 20), np.float32(0.25), np.float32(0.6)]
    inputs = [Draw((2, 12, variants, 4), -0.2, 1.2), Draw((2, 12, 3), 0, 1), *limits]
    return Case("CombinedNonMaxSuppression", inputs, reference, attrs, label=label, gradient_order=0)


CASES = [
    summing_taps("rows", 1, (2, 5, 3, 3)),
    summing_taps("columns", 2, (2, 3, 5, 3)),
    summing_taps("gray", 2, (2, 3, 5, 1)),
    resizing("ResizeArea", "smaller", (2, 4), area_matrix),
    resizing("ResizeArea", "larger", (8, 16), area_matrix),
    resizing("ResizeBicubic", "plain", (8, 4), lambda old, new: cubic_matrix(old, new, False)),
    resizing(
        "ResizeBicubic", "centers", (4, 16), lambda old, new: cubic_matrix(old, new, True), half_pixel_centers=True
    ),
    suppression("NonMaxSuppression", iou_threshold=0.25),
    suppression("NonMaxSuppressionV2", np.float32(0.25)),
    detecting("shared", 1, 10),
    detecting("by-class", 3, 12, pad_per_class=True, clip_boxes=False),
]
