"""Running sums and products. float32 and 16-bit floats are accumulated in float64, and integers wrap."""

from .spec import INDEX, INEXACT, NUMBER, Op, bool_attr, type_attr

REVERSE = bool_attr("reverse", False)
AXIS_TYPE = type_attr("Tidx", INDEX, "int32")


def scan(name: str, total: str, gradient: str) -> Op:
    return Op(
        name,
        "x: T, axis: Tidx -> out: T",
        [bool_attr("exclusive", False), REVERSE, type_attr("T", NUMBER), AXIS_TYPE],
        doc=f"The running {total} along `axis`, from its end if `reverse`. `exclusive` leaves out each element itself.",
        rule="scan_rule",
        kernel=f"{name.lower()}_kernel",
        converts=True,
        gradient={"x": gradient},
    )


def backwards(factors: str, terms: str) -> str:
    return f"LinearRecurrence({factors}, {terms}, axis, not reverse)"


OPS = [
    scan("Cumsum", "sum", "Cumsum(grad, axis, exclusive, not reverse)"),
    # Nothing is divided, so zeros are no special case at any order.
    scan(
        "Cumprod",
        "product",
        f"out * {backwards('x', 'grad')} if exclusive"
        f" else Cumprod(x, axis, True, reverse) * (grad + {backwards('x', 'x * grad')})",
    ),
    Op(
        "LinearRecurrence",
        "factors: T, terms: T, axis: Tidx -> out: T",
        [REVERSE, type_attr("T", INEXACT), AXIS_TYPE],
        doc="`out[0] = 0` and `out[i + 1] = factors[i] * out[i] + terms[i]` along `axis`, from its end if `reverse`.",
        rule="recurrence_rule",
        kernel="recurrence_kernel",
        gradient={"factors": f"out * {backwards('factors', 'grad')}", "terms": backwards("factors", "grad")},
    ),
]
