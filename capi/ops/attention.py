"""Scaled dot-product attention."""

from .spec import BOOL, HALF, CGradient, Op, bool_attr, float_attr, int_attr, type_attr

WIDE = frozenset({"float32", "float64"})
ATTRS = [
    type_attr("T", WIDE),
    int_attr("M", minimum=0),
    type_attr("Tmask", WIDE | BOOL, "bool"),
    bool_attr("causal", False),
    float_attr("scale", 1.0),
    bool_attr("scale_by_depth", True),
]

OPS = [
    Op(
        "Attention",
        "query: T, key: T, value: T, mask: M * Tmask -> output: T",
        ATTRS,
        rule="attention_rule",
        kernel="attention_kernel",
        gradient=CGradient("attention_gradient", saves=["query", "key", "value", "mask"]),
        strided=True,
        doc="`softmax(query @ key.T * scale + mask) @ value` over the last two dimensions; the others broadcast. "
        "`scale_by_depth` also divides the scores by the root of the last dimension of `query`. There is at most one "
        "`mask`, and a boolean one is true where a query may see a key. With `causal`, the last query sees every key, "
        "and each earlier one sees one fewer. A query that sees no key gives zeros. A key that is hidden, also by an "
        "added -inf, has no effect, whatever it and its value hold.",
    ),
    Op(
        "MixedAttention",
        "query: float32, key: T, value: T, mask: M * Tmask -> output: float32",
        [type_attr("T", HALF), *ATTRS[1:]],
        rule="attention_rule",
        kernel="attention_kernel",
        gradient=CGradient("mixed_attention_gradient", saves=["query", "key", "value", "mask"]),
        strided=True,
        doc="`Attention` with `key` and `value` as float32. Only what is seen is widened, a head at a time.",
    ),
    Op(
        "AttentionWeights",
        "query: T, key: T, mask: M * Tmask -> weights: T",
        ATTRS,
        rule="attention_weights_rule",
        kernel="attention_weights_kernel",
        gradient=CGradient("attention_weights_gradient", saves=["query", "key", "weights"]),
        strided=True,
        doc="The softmax by which Attention multiplies its values.",
    ),
    Op(
        "AttentionGrad",
        "query: T, key: T, value: T, mask: M * Tmask, dy: T -> dquery: T, dkey: T, dvalue: T",
        ATTRS,
        rule="attention_grad_rule",
        kernel="attention_grad_kernel",
        strided=True,
        doc="The gradients of Attention, from its result's gradient `dy`. Their leading dimensions are those of `dy`.",
    ),
]
