import numpy as np

from .case import Case, Draw

IMAGES, PHOTOS = (2, 5, 7, 3), (4, 480, 640, 3)
CORNERS = {"plain": {}, "aligned": {"align_corners": True}, "centers": {"half_pixel_centers": True}}
SOURCES = np.int32([1, 0, 1])
# Results are float32 whatever the images are, so that is the precision in which to differentiate.
PIXELS = {"dtypes": ["uint8", "int32", "float16", "float32"], "slack": 4}


def weights(at, length, nearest=False):
    """The matrix that interpolates a line of pixels at the coordinates. Its rows are zero outside."""
    at = np.asarray(at, float)[..., None]
    hat = np.maximum(0, 1 - abs((np.floor(at + 0.5) if nearest else at) - np.arange(length)))
    return hat * ((at >= 0) & (at <= length - 1))


def grids(count, shape, rows, columns, nearest):
    pairs = zip((rows, columns), shape[1:3], strict=True)
    return [weights(np.broadcast_to(at, (count, at.shape[1])), length, nearest) for at, length in pairs]


def sample(images, sources, rows, columns, nearest=False, outside=0.0):
    down, across = grids(len(sources), images.shape, rows, columns, nearest)
    inside = np.einsum("nyh,nxw->nyx", down, across)[..., None] > 0
    return np.where(inside, np.einsum("nyh,nxw,nhwc->nyxc", down, across, images[sources], optimize=True), outside)


def sample_grad(shape, sources, rows, columns, grad, nearest=False):
    down, across = grids(len(sources), shape, rows, columns, nearest)
    result = np.zeros(shape)
    np.add.at(result, sources, np.einsum("nyh,nxw,nyxc->nhwc", down, across, grad, optimize=True))
    return result


def coordinates(*shape):
    """Some outside the images, and none near a pixel's center or edge, where the slope jumps."""
    return Draw(shape, -1, 6, then=lambda at: np.floor(2 * at) / 2 + 0.25, dtype="float32")


def sampling(label, grids, channels, nearest=False):
    shape, places = (*IMAGES[:3], channels), [SOURCES, coordinates(grids, 4), coordinates(grids, 6)]
    large = [np.arange(4, dtype=np.int32), *(Draw((1, 224), 0, 479, np.sort, "float32"),) * 2]
    yield Case(
        "SampleImages",
        [Draw(shape, 0, 9), *places],
        lambda *inputs: sample(*inputs, nearest, 1.5),
        {"nearest": nearest, "outside": 1.5},
        label=label,
        large=None if nearest else [Draw(PHOTOS, 0, 9), *large],
        **PIXELS,
    )
    yield Case(
        "SampleImagesGrad",
        [np.int32(shape), *places, Draw((3, 4, 6, channels), 0, 9, dtype="float32")],
        lambda *inputs: sample_grad(*inputs, nearest),
        {"nearest": nearest},
        label=label,
        large=None if nearest else [np.int32(PHOTOS), *large, Draw((4, 224, 224, 3), dtype="float32")],
    )


def resizer(old, new, nearest, align_corners=False, half_pixel_centers=False):
    """The matrix that resizes one axis."""
    scale = (old - 1) / (new - 1) if align_corners and new > 1 else old / new
    at = (np.arange(new) + half_pixel_centers / 2) * scale
    if nearest:
        return weights(np.minimum(np.floor(at + align_corners / 2), old - 1), old)
    return weights(np.clip(at - half_pixel_centers / 2, 0, old - 1), old)


def resizing(label, attrs, size):
    def matrices(nearest):
        return [resizer(old, new, nearest, **attrs) for old, new in zip(IMAGES[1:3], size, strict=True)]

    def forward(nearest):
        return lambda images, _: np.einsum("yh,xw,nhwc->nyxc", *matrices(nearest), images)

    def backward(nearest):
        return lambda grad, _: np.einsum("yh,xw,nyxc->nhwc", *matrices(nearest), grad)

    def case(op, inputs, reference, large, **options):
        return Case(op, inputs, reference, attrs, label=label, large=None if attrs else large, **options)

    images, grad = [Draw(IMAGES, 0, 9), np.int32(size)], Draw((2, *size, 3), 0, 9)
    photos, photo_grad = [Draw(PHOTOS, 0, 9), np.int32([224, 224])], Draw((4, 224, 224, 3), 0, 9)
    yield case("ResizeBilinear", images, forward(False), photos, **PIXELS)
    yield case("ResizeNearestNeighbor", images, forward(True), photos)
    yield case("ResizeBilinearGrad", [grad, images[0]], backward(False), [photo_grad, photos[0]], slack=4)
    sizes = np.int32(IMAGES[1:3]), np.int32(PHOTOS[1:3])
    yield case("ResizeNearestNeighborGrad", [grad, sizes[0]], backward(True), [photo_grad, sizes[1]], **PIXELS)


def cropping(method, size):
    def crop(images, boxes, sources, _):
        steps = [np.linspace(0, 1, count) if count > 1 else np.array([0.5]) for count in size]
        lines = [(boxes[:, [i]] * (1 - steps[i]) + boxes[:, [i + 2]] * steps[i]) * (IMAGES[i + 1] - 1) for i in (0, 1)]
        return sample(images, sources, *lines, method == "nearest", -1)

    boxes = np.float32([[0.1, 0.2, 0.8, 0.9], [0.9, 0.7, 0.2, 0.1], [-0.3, 0.4, 0.7, 1.3]])
    large = [Draw(PHOTOS), Draw((64, 4), 0, 1, dtype="float32"), np.arange(64, dtype=np.int32) % 4, np.int32([56, 56])]
    attrs = {"method": method, "extrapolation_value": -1.0}
    inputs = [Draw(IMAGES, 0, 9), boxes, SOURCES, np.int32(size)]
    return Case("CropAndResize", inputs, crop, attrs, label=method, large=large, **PIXELS)


def suppress(boxes, scores, most, overlap, least, sigma=0.0):
    """The picks, and their scores."""
    low, high = np.minimum(boxes[:, :2], boxes[:, 2:]), np.maximum(boxes[:, :2], boxes[:, 2:])
    areas, scores, picks = (high - low).prod(1), scores.copy(), {}
    while len(picks) < most and scores.max() > least:
        best = scores.argmax()
        picks[best], scores[best] = scores[best], -np.inf
        shared = np.maximum(np.minimum(high, high[best]) - np.maximum(low, low[best]), 0).prod(1)
        iou = np.nan_to_num(shared / (areas + areas[best] - shared))
        scores = scores * np.exp(-(iou**2) / (2 * sigma)) if sigma else np.where(iou > overlap, -np.inf, scores)
    return np.array(list(picks), int), np.array(list(picks.values()))


def suppression(version, label, *sigma, padded=False):
    def reference(*inputs):
        picks, scores = suppress(*inputs)
        filled = [np.pad(values, (0, 30 - len(picks) if padded else 0)) for values in (picks, scores)]
        return {3: filled[0], 4: (filled[0], len(picks)), 5: (*filled, len(picks))}[version]

    def inputs(count):
        return [Draw((count, 4), 0, 9), Draw((count,), 0, 1), np.int32(30), *np.float32([0.25, 0.3, *sigma])]

    attrs = {"pad_to_max_output_size": True} if padded else {}
    options = {"dtypes": ["float32"], "label": label, "gradient_order": 0, "large": inputs(10_000)}
    return Case(f"NonMaxSuppressionV{version}", inputs(40), reference, attrs, **options)


CASES = [
    *sampling("photos", 3, 3),
    *sampling("one-grid", 1, 10),
    *sampling("nearest", 3, 2, nearest=True),
    *resizing("plain", CORNERS["plain"], (8, 4)),
    *resizing("aligned", CORNERS["aligned"], (9, 1)),
    *resizing("centers", CORNERS["centers"], (4, 16)),
    cropping("bilinear", (4, 3)),
    cropping("nearest", (1, 4)),
    suppression(3, ""),
    suppression(4, "padded", padded=True),
    suppression(5, "hard", 0),
    suppression(5, "soft", 0.5, padded=True),
]
