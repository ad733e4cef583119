"""Random numbers, from the counter-based generator Philox4x32-10.

The Sample ops and Dropout are pure functions of `state`: the generator's key, then the high and the low half of its
first counter. NextRandomState takes it from a variable. TensorFlow's ops keep that counter in the context.
"""

from collections.abc import Mapping

from .spec import CONSTANT, EVERY, FLOAT, INDEX, INTEGER, REAL, Op, int_attr, string_attr, type_attr

DTYPE = type_attr("dtype", FLOAT)
SEEDS = [int_attr("seed", 0), int_attr("seed2", 0)]
SEEDS_DOC = (
    " If `seed` and `seed2` are both zero, the results differ from run to run. Otherwise successive calls continue one "
    "sequence, which starts afresh in a new context and when its caches are cleared."
)


def seeded(name: str, compose: str, doc: str) -> Op:
    attrs = [*SEEDS, DTYPE, type_attr("T", INDEX)]
    signature = "shape: T -> output: dtype"
    return Op(name, signature, attrs, doc=doc + SEEDS_DOC, compose=compose, gradient=CONSTANT, stateful=True)


def by_rejection(name: str, signature: str, kernel: str, doc: str, gradient: Mapping[str, str] = CONSTANT) -> Op:
    """An op that makes one draw for each element of its parameters, which have one shape."""
    return Op(
        name,
        signature,
        doc=doc,
        rule="sample_each_rule",
        kernel=kernel,
        any_device=["state"],
        checks_values=EVERY,
        gradient=gradient,
    )


def by_standard(name: str) -> str:
    """The gradient for a sample's scale, from the same draw with a scale of one."""
    return f"grad * {name}(shape, state, 0, 1)"


OPS = [
    Op(
        "NextRandomState",
        "generator: resource -> state: int64",
        doc="The `state` for one call of a Sample op or of Dropout. The variable holds two int64 numbers: a key, and "
        "the number of draws so far, to which this atomically adds one.",
        rule="next_random_state_rule",
        kernel="next_random_state_kernel",
        gradient=CONSTANT,
        stateful=True,
        writes_variables=True,
    ),
    Op(
        "SampleUniform",
        "shape: int64, state: int64, low: dtype, high: dtype -> output: dtype",
        [DTYPE],
        doc="Numbers spread evenly from `low` up to but not including `high`.",
        rule="sample_uniform_rule",
        kernel="sample_uniform_kernel",
        any_device=["state"],
        gradient={"low": f"grad - {by_standard('SampleUniform')}", "high": by_standard("SampleUniform")},
    ),
    Op(
        "SampleNormal",
        "shape: int64, state: int64, mean: dtype, stddev: dtype -> output: dtype",
        [DTYPE],
        doc="Normally distributed numbers.",
        rule="sample_normal_rule",
        kernel="sample_normal_kernel",
        any_device=["state"],
        gradient={"mean": "grad", "stddev": by_standard("SampleNormal")},
    ),
    Op(
        "SampleTruncatedNormal",
        "shape: int64, state: int64, mean: dtype, stddev: dtype -> output: dtype",
        [DTYPE],
        doc="SampleNormal, drawing again for each number that is two `stddev` or more from the mean.",
        rule="sample_normal_rule",
        kernel="sample_truncated_normal_kernel",
        any_device=["state"],
        gradient={"mean": "grad", "stddev": by_standard("SampleTruncatedNormal")},
    ),
    Op(
        "SampleInteger",
        "shape: int64, state: int64, low: dtype, high: dtype -> output: dtype",
        [type_attr("dtype", INTEGER)],
        doc="Integers from `low` to `high`, both included, each as likely as the next.",
        rule="sample_integer_rule",
        kernel="sample_integer_kernel",
        any_device=["state"],
        gradient=CONSTANT,
    ),
    Op(
        "SampleBernoulli",
        "shape: int64, state: int64, probability: float64 -> output: bool",
        doc="Booleans, each true with the given probability.",
        rule="sample_bernoulli_rule",
        kernel="sample_bernoulli_kernel",
        any_device=["state"],
        gradient=CONSTANT,
    ),
    Op(
        "SampleCategorical",
        "logits: T, state: int64, num_samples: int64 -> output: int64",
        [type_attr("T", REAL)],
        doc="For each row of the matrix `logits`, `num_samples` classes drawn with the probabilities of its softmax.",
        rule="sample_categorical_rule",
        kernel="sample_categorical_kernel",
        any_device=["state"],
        checks_values=EVERY,
        gradient=CONSTANT,
    ),
    Op(
        "SamplePermutation",
        "count: int64, state: int64 -> output: int64",
        doc="The integers from zero up to `count`, shuffled.",
        rule="sample_permutation_rule",
        kernel="sample_permutation_kernel",
        any_device=["state"],
        gradient=CONSTANT,
    ),
    by_rejection(
        "SampleLogGamma",
        "alpha: float64, state: int64 -> output: float64",
        "sample_log_gamma_kernel",
        "The logarithm of a draw from the gamma distribution of each shape `alpha`. The draw itself may underflow.",
        {"alpha": "grad * SampleLogGammaGrad(alpha, output)"},
    ),
    Op(
        "SampleLogGammaGrad",
        "alpha: float64, sample: float64 -> slope: float64",
        doc="The derivative by `alpha` of a result of SampleLogGamma, which stays at its quantile.",
        rule="sample_log_gamma_grad_rule",
        kernel="sample_log_gamma_grad_kernel",
    ),
    by_rejection(
        "SamplePoisson",
        "lam: float64, state: int64 -> output: int64",
        "sample_poisson_kernel",
        "A draw from the Poisson distribution of each mean `lam`.",
    ),
    by_rejection(
        "SampleBinomial",
        "n: float64, state: int64, p: float64 -> output: int64",
        "sample_binomial_kernel",
        "The number of successes in each `floor(n)` trials of probability `p`, which has the shape of `n`.",
    ),
    Op(
        "CheckRange",
        "x: float64, low: float64, high: float64 -> y: float64",
        [string_attr("message")],
        doc="`x`, if every element is from `low` to `high`. Otherwise it fails with `message` and the culprit.",
        rule="check_range_rule",
        kernel="check_range_kernel",
        checks_values=EVERY,
        gradient={"x": "grad"},
    ),
    Op(
        "Dropout",
        "x: T, state: int64, rate: float64 -> y: T",
        [type_attr("T", FLOAT)],
        doc="Zeroes each element with probability `rate`, and divides the others by `1 - rate`. The gradient draws "
        "the same mask again, so none is stored.",
        rule="dropout_rule",
        kernel="dropout_kernel",
        any_device=["state"],
        gradient={"x": "Dropout(grad, state, rate)"},
        mask="moves",
    ),
    seeded("RandomUniform", "random_uniform_compose", "Numbers spread evenly over [0, 1)."),
    seeded("RandomStandardNormal", "random_normal_compose", "Normal numbers of mean 0 and standard deviation 1."),
    seeded("TruncatedNormal", "truncated_normal_compose", "Standard normal numbers that lie between -2 and 2."),
    Op(
        "RandomUniformInt",
        "shape: T, minval: Tout, maxval: Tout -> output: Tout",
        [*SEEDS, type_attr("Tout", INDEX), type_attr("T", INDEX)],
        doc="Integers from `minval` up to but not including `maxval`." + SEEDS_DOC,
        compose="random_integer_compose",
        gradient=CONSTANT,
        stateful=True,
    ),
    Op(
        "Multinomial",
        "logits: T, num_samples: int32 -> output: output_dtype",
        [*SEEDS, type_attr("T", REAL), type_attr("output_dtype", INDEX, "int64")],
        doc="SampleCategorical, from seeds." + SEEDS_DOC,
        compose="multinomial_compose",
        gradient=CONSTANT,
        stateful=True,
    ),
]
