"""Random numbers that are functions of a seed. They are the numbers that TensorFlow draws on a CPU."""

from ..random import SEEDS, SEEDS_DOC
from ..spec import CONSTANT, DATA, EVERY, FLOAT, INDEX, Attr, Op, type_attr

SEED_TYPE = type_attr("Tseed", INDEX, "int64")
FLOATS = type_attr("dtype", FLOAT, "float32")


def versions(name: str, stem: str, dtype: Attr, doc: str, bounds: str = "") -> list[Op]:
    return [
        Op(
            f"Stateless{name}V2",
            f"shape: Tshape, key: uint64, counter: uint64, alg: int32{bounds} -> output: dtype",
            [dtype, type_attr("Tshape", INDEX, "int32")],
            doc=f"{doc} `alg` must be 1, for Philox, or 3, which stands for it.",
            rule="stateless_rule",
            kernel=f"stateless_{stem}_kernel",
            checks_values=EVERY,
            gradient=CONSTANT,
        ),
        Op(
            f"Stateless{name}",
            f"shape: T, seed: Tseed{bounds} -> output: dtype",
            [dtype, type_attr("T", INDEX, None if bounds else "int32"), SEED_TYPE],
            doc=f"Stateless{name}V2, from a seed of two integers.",
            compose="stateless_from_seed_compose",
            gradient=CONSTANT,
        ),
    ]


OPS = [
    Op(
        "StatelessRandomGetKeyCounter",
        "seed: Tseed -> key: uint64, counter: uint64",
        [SEED_TYPE],
        doc="Scrambles a seed of two integers into Philox's key and counter.",
        rule="key_counter_rule",
        kernel="key_counter_kernel",
        gradient=CONSTANT,
    ),
    Op(
        "StatelessRandomGetKeyCounterAlg",
        "seed: Tseed -> key: uint64, counter: uint64, alg: int32",
        [SEED_TYPE],
        doc="StatelessRandomGetKeyCounter and StatelessRandomGetAlg.",
        rule="key_counter_rule",
        kernel="key_counter_kernel",
        gradient=CONSTANT,
    ),
    Op("StatelessRandomGetAlg", "-> alg: int32", doc="1, for Philox.", compose="get_alg_compose", gradient=CONSTANT),
    *versions("RandomUniform", "uniform", FLOATS, "Numbers spread evenly over [0, 1)."),
    *versions("RandomNormal", "normal", FLOATS, "Normal numbers of mean 0 and standard deviation 1."),
    *versions("TruncatedNormal", "truncated_normal", FLOATS, "Standard normal numbers that lie between -2 and 2."),
    *versions(
        "RandomUniformFullInt", "integer", type_attr("dtype", INDEX | {"uint32", "uint64"}, "uint64"), "Any integers."
    ),
    *versions(
        "RandomUniformInt",
        "integer",
        type_attr("dtype", INDEX),
        "Integers from `minval` up to but not including `maxval`.",
        ", minval: dtype, maxval: dtype",
    ),
    Op(
        "RandomShuffle",
        "value: T -> output: T",
        [*SEEDS, type_attr("T", DATA)],
        doc="The rows of `value` in a random order." + SEEDS_DOC,
        compose="random_shuffle_compose",
        stateful=True,
    ),
    Op(
        "RngReadAndSkip",
        "resource: resource, alg: int32, delta: uint64 -> value: int64",
        doc="The counter and key in a generator's variable, whose counter then moves past `delta` samples.",
        compose="rng_read_and_skip_compose",
        gradient=CONSTANT,
        stateful=True,
    ),
]
