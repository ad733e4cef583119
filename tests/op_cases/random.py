"""A draw is compared with its distribution: by their quantiles or frequencies, to within what chance allows."""

from statistics import NormalDist

import numpy as np

from .case import Case, Draw

COUNT = 40_001
SHAPE, LARGE, STATE = np.int64([COUNT]), np.int64([2**20]), np.int64([7, 1, 0])
FLOAT = ["float16", "bfloat16", "float32", "float64"]
SEEDS = {"seed": 3, "seed2": 4}
LEVELS = (np.arange(COUNT) + 0.5) / COUNT
LOGITS = np.log(np.float32([[0.1, 0.2, 0.7], [0.5, 0.4, 0.1]]))


def quantiles(low=0.0, high=1.0):
    return np.array([NormalDist().inv_cdf(level) for level in low + LEVELS * (high - low)])


def shares_below(*points):
    """The share of each row below each point, to the nearest twentieth: over ten standard errors either way."""
    return lambda x: [np.rint(20 * (x.astype(np.float64)[..., None] < points).mean(-2)).astype(int), np.array(x.shape)]


def truncated():
    return quantiles(NormalDist().cdf(-2), NormalDist().cdf(2))


def classes(*_):
    return np.stack([np.searchsorted(np.cumsum(np.exp(row)), LEVELS) for row in LOGITS])


def fixed(value):
    return Draw((), value, value)


def seeded(dtype):
    return {"dtype": dtype, **SEEDS}


def sampled(name, first, second, reference, *points, dtypes=None):
    inputs = [STATE, fixed(first), fixed(second)]
    return Case(
        name, [SHAPE, *inputs], reference, dtypes=dtypes, canonical=shares_below(*points), large=[LARGE, *inputs]
    )


def standard(name, reference, *points):
    return Case(name, [SHAPE], reference, seeded, FLOAT, canonical=shares_below(*points), large=[LARGE])


CASES = [
    Case("NextRandomState", [np.int64([-7, 4])], lambda _: (np.int64([-7, 4, 0]), np.int64([-7, 5]))),
    sampled("SampleUniform", -1, 3, lambda *_: LEVELS * 4 - 1, -1, 0, 2, 3),
    sampled("SampleNormal", 1, 2, lambda *_: quantiles() * 2 + 1, -1.56, 1, 2.05),
    sampled("SampleTruncatedNormal", 1, 2, lambda *_: truncated() * 2 + 1, -3.1, -1.36, 1, 5.1),
    sampled("SampleInteger", 3, 7, lambda *_: np.floor(LEVELS * 5) + 3, 3, 4, 6, 7, 8),
    Case(
        "SampleBernoulli",
        [SHAPE, STATE, np.float64(0.3)],
        lambda *_: LEVELS < 0.3,
        canonical=shares_below(1),
        large=[LARGE, STATE, np.float64(0.3)],
    ),
    Case("SampleCategorical", [LOGITS, STATE, np.int64(COUNT)], classes, canonical=shares_below(1, 2, 3)),
    Case(
        "SamplePermutation",
        [np.int64(1031), STATE],
        lambda count, _: np.arange(count)[::-1],
        canonical=lambda order: [np.sort(order), np.array((order == np.arange(order.size)).sum() < 9)],
        large=[np.int64(2**20), STATE],
    ),
    Case(
        "SampleLogGamma",
        [np.ones(COUNT), STATE],
        lambda *_: np.log(-np.log(LEVELS)),
        canonical=shares_below(-2.25, -0.37, 0.83),
        large=[np.full(LARGE, 2.5), STATE],
    ),
    # Far to the left, the distribution function is x^alpha / gamma(alpha + 1).
    Case(
        "SampleLogGammaGrad",
        [np.float64([1, 2]), np.float64([-50, -60])],
        lambda alpha, sample: (np.cumsum(1 / alpha) - np.euler_gamma - sample) / alpha,
    ),
    Case(
        "SamplePoisson",
        [np.full(COUNT, np.log(2)), STATE],
        lambda *_: np.searchsorted([0.5, 0.847, 0.967], LEVELS),
        canonical=shares_below(0, 1, 2),
        large=[np.full(LARGE, 30.0), STATE],
    ),
    Case(
        "SampleBinomial",
        [np.full(COUNT, 2.0), STATE, np.full(COUNT, 0.5)],
        lambda *_: np.searchsorted([0.25, 0.75], LEVELS),
        canonical=shares_below(0, 1, 2, 3),
        large=[np.full(LARGE, 100.0), STATE, np.full(LARGE, 0.3)],
    ),
    Case(
        "CheckRange",
        [np.float64([0, 1.5, 3]), np.float64(0), np.float64(3)],
        lambda x, *_: x,
        {"message": "x must be small"},
    ),
    Case(
        "Dropout",
        [Draw((COUNT,), 1, 1.25), STATE, np.float64(0.75)],
        lambda x, *_: np.where(LEVELS < 0.75, 0, x * 4),
        canonical=shares_below(1e-3, 4, 5.1),
        large=[Draw((1024, 1024)), STATE, np.float64(0.1)],
    ),
    standard("RandomUniform", lambda _: LEVELS, 0, 0.25, 0.75, 1),
    standard("RandomStandardNormal", lambda _: quantiles(), -1.28, 0, 0.52),
    standard("TruncatedNormal", lambda _: truncated(), -2.1, -1.18, 0, 2.1),
    Case(
        "RandomUniformInt",
        [SHAPE, fixed(-2), fixed(3)],
        lambda *_: np.floor(LEVELS * 5) - 2,
        SEEDS,
        canonical=shares_below(-2, -1, 2, 3),
        large=[LARGE, fixed(-2), fixed(1000)],
    ),
    Case(
        "Multinomial",
        [LOGITS, np.int32(COUNT)],
        classes,
        {"output_dtype": "int32", **SEEDS},
        canonical=shares_below(1, 2, 3),
        large=[Draw((256, 4096), dtype="float32"), np.int32(1)],
    ),
]
