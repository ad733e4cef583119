"""Ops that change the dtype: casts, and the parts of complex numbers."""

from .elementwise_forms import elementwise, unary
from .spec import BOOL, COMPLEX, CONSTANT, DATA, FLOAT, NUMBER, STRING, Op, bool_attr, type_attr

PART = frozenset({"float32", "float64"})
PLAIN_BITS = DATA - BOOL - STRING


def real_valued(name: str, doc: str, gradient: str, argument: str = "input", result: str = "output") -> Op:
    return elementwise(
        name,
        f"{argument}: T -> {result}: Tout",
        [type_attr("T", COMPLEX, "complex64"), type_attr("Tout", PART, "float32")],
        doc,
        {argument: gradient},
        rule="same_precision_rule",
        holomorphic=False,
    )


def part_view(name: str, doc: str, gradient: str) -> Op:
    attrs = [type_attr("T", COMPLEX, "complex64"), type_attr("Tout", PART, "float32")]
    return Op(
        name,
        "input: T -> output: Tout",
        attrs,
        doc=doc,
        compose="part_view_compose",
        gradient={"input": gradient},
        mask="passes",
        holomorphic=False,
    )


TIMES_I = "Complex(ZerosLike(grad), grad, input.dtype)"

OPS = [
    Op(
        "Cast",
        "x: SrcT -> y: DstT",
        [type_attr("SrcT", DATA), type_attr("DstT", DATA), bool_attr("Truncate", False)],
        doc="Converts between bool and the numeric types. Floats round to nearest; to an integer they round toward "
        "zero and saturate, and NaN gives 0. Integers wrap. A complex number gives its real part.",
        rule="cast_rule",
        kernel="cast_kernel",
        gradient={"x": "grad"},
        mask="passes",
        strided=True,
        holomorphic=False,
    ),
    Op(
        "IsNonzero",
        "x: SrcT -> y: DstT",
        [type_attr("SrcT", DATA), type_attr("DstT", BOOL, "bool")],
        doc="`Cast` to bool, except that the imaginary part counts too.",
        rule="cast_rule",
        kernel="convert_kernel",
        gradient=CONSTANT,
        strided=True,
    ),
    Op(
        "Bitcast",
        "input: T -> output: type",
        [type_attr("T", PLAIN_BITS), type_attr("type", PLAIN_BITS)],
        doc="The same bytes as another dtype. A narrower one adds a last dimension, and a wider one uses it up.",
        compose="bitcast_compose",
        gradient=CONSTANT,
    ),
    elementwise(
        "Complex",
        "real: T, imag: T -> out: Tout",
        [type_attr("T", PART, "float32"), type_attr("Tout", COMPLEX, "complex64")],
        "The complex numbers with these parts.",
        {"real": "Real(grad, real.dtype)", "imag": "Imag(grad, imag.dtype)"},
        rule="same_precision_rule",
        holomorphic=False,
    ),
    real_valued("Real", "The real part.", "Cast(grad, input.dtype)"),
    real_valued("Imag", "The imaginary part.", TIMES_I),
    part_view("RealView", "`Real`, as a view.", "Cast(grad, input.dtype)"),
    part_view("ImagView", "`Imag`, as a view.", TIMES_I),
    real_valued("Angle", "The angle from the positive real axis, from -pi to pi.", f"DivNoNan({TIMES_I}, Conj(input))"),
    unary("RealAngle", FLOAT, "`Angle`, for floats: pi if the sign bit is set, and else 0.", "ZerosLike(grad)"),
    real_valued("ComplexAbs", "The magnitude of a complex number.", "Cast(grad, x.dtype) * Sign(x)", "x", "y"),
    unary(
        "ComplexConj",
        COMPLEX,
        "`Conj`, for complex numbers only.",
        "Conj(grad)",
        variant="conj",
        holomorphic=False,
    ),
    Op(
        "Conj",
        "input: T -> output: T",
        [type_attr("T", NUMBER, "complex64")],
        doc="The complex conjugate. A real number is its own.",
        compose="conj_compose",
    ),
]
