"""Very large, very small and constant inputs, and what it is for a result to be right on them."""

import functools

import ml_dtypes
import numpy as np

from op_cases.case import TOLERANCES, numpy_dtype, widen

FLOATS = ("float16", "bfloat16", "float32", "float64")
_INEXACT = set(map(numpy_dtype, TOLERANCES))
# Each makes an input from ordinary values, of which the largest magnitude is 1, and the limits of its dtype.
EXTREMES = {
    "huge": lambda x, top, least, eps: x * (0.9 * top),
    "huge constant": lambda x, top, least, eps: 0 * x + 0.9 * top,
    "large": lambda x, top, least, eps: x * (3 * top**0.5),
    "very large": lambda x, top, least, eps: x * top**0.7,
    "small": lambda x, top, least, eps: x * least**0.7,
    "tiny": lambda x, top, least, eps: x * (64 * least),
    "constant": lambda x, top, least, eps: 0 * x + 1000.1,
    "far from zero": lambda x, top, least, eps: 8 * x + 1 / eps,
}
# Where the terms of a plain sum of products may overflow, though the answer fits.
NEAR_THE_LIMIT = ("huge", "huge constant", "large")
# Where rows are equal, or nearly: a matrix is singular, and the terms of a product with differences cancel.
DEGENERATE = ("huge constant", "constant", "far from zero")


@functools.cache
def limits(dtype):
    info = ml_dtypes.finfo(numpy_dtype(dtype))
    return float(info.max), float(info.smallest_normal), float(info.eps)


def is_inexact(value):
    return isinstance(value, np.ndarray) and value.dtype in _INEXACT


def extreme_inputs(inputs, positions, dtype, without=()):
    """Each extreme's name, and the inputs with the first of ``positions`` made so; and then with all of them."""
    for name, extreme in EXTREMES.items():
        for chosen in [positions[:1], positions][: 0 if name in without else len(positions)]:
            made = list(inputs)
            for i in chosen:
                x = widen(inputs[i])
                made[i] = np.asarray(extreme(x / (np.nanmax(abs(x), initial=0) or 1), *limits(dtype))).astype(
                    inputs[i].dtype
                )
            yield name, made


def _rerounded(x, eps, seed, plain):
    """Moves each element by a rounding error. Unless ``plain``, equal ones stay so, having been rounded alike."""
    places = np.arange(x.size) if plain else np.unique(x, return_inverse=True)[1]
    signs = np.random.default_rng(seed).choice([-1, 1], x.size)
    return np.asarray(x * (1 + eps * signs[places].reshape(x.shape)))


def _numbers(x):
    x = np.asarray(x)
    return x.astype(np.clongdouble if x.dtype.kind == "c" else np.longdouble)


def _sizes_that_fit(exact, dtype):
    sizes = abs(_numbers(exact)).ravel()
    return sizes[sizes < limits(dtype)[0]]


def _excess(actual, exact, dtype, slack, typical):
    """By how much each element whose exact value fits is further from it than rounding the result explains."""
    actual, exact = np.asarray(actual), _numbers(exact)
    assert actual.shape == exact.shape
    is_rounded, actual = is_inexact(actual), _numbers(widen(actual))
    if (actual == exact).all():
        return np.zeros(())
    top, least, _ = limits(dtype)
    fits = abs(exact) < 0.99 * top
    allowed = slack * TOLERANCES[dtype] * (abs(exact) + typical) + least if is_rounded else 0
    return np.where(fits, np.where(np.isfinite(actual), abs(actual - exact) - allowed, np.inf), 0)


def find_error(outputs, reference, inputs, dtype, slack=1, plain=False):
    """Describes an element that fits its dtype, and is less accurate than rounding the inputs allows; or gives None.

    ``reference`` takes the inputs in 64 bits, and gives a list like ``outputs``, in which None is not compared.
    The error of a ``plain`` sum of products goes by the size of its terms: it is measured against the largest element
    of the outputs and not the typical one, and equal terms need not cancel exactly.
    """
    wide = [widen(x) if is_inexact(x) else x for x in inputs]
    expected = reference(wide)
    sizes = {i: np.sort(_sizes_that_fit(exact, dtype)) for i, exact in enumerate(expected) if exact is not None}
    largest = max(
        (each[-1] for i, each in sizes.items() if each.size and is_inexact(np.asarray(outputs[i]))), default=0
    )
    assert len(outputs) == len(expected)
    for i in sizes:
        actual, exact = outputs[i], expected[i]
        typical = largest if plain else sizes[i][sizes[i].size // 2] if sizes[i].size else 0
        excess = _excess(actual, exact, dtype, slack, typical)
        for seed in range(64):
            if (excess <= 0).all():
                break
            nearby = [
                _rerounded(x, limits(dtype)[2], [seed, j], plain) if is_inexact(x) else x for j, x in enumerate(wide)
            ]
            moved = np.nan_to_num(abs(_numbers(reference(nearby)[i]) - _numbers(exact)), nan=np.inf, posinf=np.inf)
            if not is_inexact(np.asarray(actual)):
                moved = np.where(moved > 0, np.inf, 0)  # an index or a truth that rounding changes may be any
            # However sensitive an answer is, it must be finite, unless rounding the inputs takes it out of range.
            explained = (excess <= 4 * moved) & np.isfinite(excess) | (abs(_numbers(exact)) + moved > limits(dtype)[0])
            excess = np.where(explained, 0, excess)
        if (excess > 0).any():
            worst = np.unravel_index(excess.argmax(), excess.shape)
            return f"output {i} has {np.asarray(actual)[worst]!s} for {np.asarray(exact)[worst]!s}"
    return None
