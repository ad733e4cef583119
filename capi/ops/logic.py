"""Element-wise comparisons, tests, logic, bit operations and selection."""

from .elementwise_forms import binary, elementwise, unary
from .spec import (
    BOOL,
    CONSTANT,
    DATA,
    FLOAT,
    INEXACT,
    INTEGER,
    NUMBER,
    REAL,
    STRING,
    DTypes,
    Op,
    bool_attr,
    type_attr,
)

BITS = BOOL | INTEGER
COMPARISON = "x: T, y: T -> z: bool"
SELECTION = "condition: bool, t: T, e: T -> output: T"


def equality(name: str, doc: str) -> Op:
    return elementwise(
        name,
        COMPARISON,
        [type_attr("T", BOOL | NUMBER | STRING), bool_attr("incompatible_shape_error", True)],
        f"{doc} Without `incompatible_shape_error`, shapes that do not broadcast give one answer for the whole.",
        CONSTANT,
        rule="equality_rule",
        kernel="equality_kernel",
    )


def ordering(name: str, doc: str) -> Op:
    return elementwise(name, COMPARISON, [type_attr("T", BOOL | REAL)], doc, CONSTANT)


def predicate(name: str, dtypes: DTypes, doc: str) -> Op:
    return elementwise(name, "x: T -> y: bool", [type_attr("T", dtypes)], doc, CONSTANT)


def connective(name: str, variant: str, doc: str) -> Op:
    return elementwise(name, "x: bool, y: bool -> z: bool", [], doc, CONSTANT, variant=variant)


OPS = [
    equality("Equal", "`x == y`."),
    equality("NotEqual", "`x != y`."),
    ordering("Less", "`x < y`."),
    ordering("LessEqual", "`x <= y`."),
    ordering("Greater", "`x > y`."),
    ordering("GreaterEqual", "`x >= y`."),
    predicate("IsNan", INEXACT, "Whether `x`, or either of its parts, is NaN."),
    predicate("IsInf", INEXACT, "Whether `x`, or either of its parts, is infinite."),
    predicate("IsFinite", INEXACT, "Whether `x` is neither infinite nor NaN."),
    predicate("SignBit", FLOAT, "Whether the sign bit is set, as it is for -0."),
    connective("LogicalAnd", "bitwise_and", "Whether both are true."),
    connective("LogicalOr", "bitwise_or", "Whether either is true."),
    connective("LogicalXor", "bitwise_xor", "Whether exactly one is true."),
    elementwise("LogicalNot", "x: bool -> y: bool", [], "Whether `x` is false.", CONSTANT, variant="invert"),
    binary("BitwiseAnd", BITS, "The bits that are set in both.", overwrites=BITS),
    binary("BitwiseOr", BITS, "The bits that are set in either.", overwrites=BITS),
    binary("BitwiseXor", BITS, "The bits that are set in exactly one.", overwrites=BITS),
    unary("Invert", BITS, "Flips every bit."),
    binary(
        "LeftShift",
        INTEGER,
        "`x << y`. A count that is negative, or the width or more, shifts every bit out.",
        overwrites=INTEGER,
    ),
    binary(
        "RightShift",
        INTEGER,
        "`x >> y`, keeping the sign. A count out of range shifts every bit out.",
        overwrites=INTEGER,
    ),
    elementwise(
        "SelectV2",
        SELECTION,
        [type_attr("T", DATA)],
        "`t` where `condition` is true, and `e` elsewhere. All three broadcast.",
        {"t": "SelectV2(condition, grad, 0)", "e": "SelectV2(condition, 0, grad)"},
        variant="select",
        holomorphic=False,
        mask="starts",
    ),
    Op(
        "Select",
        SELECTION,
        [type_attr("T", DATA)],
        doc="`SelectV2` for `t` and `e` of one shape. `condition` has it too, is a scalar, or is a vector over rows.",
        compose="select_compose",
    ),
]
