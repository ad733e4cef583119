"""Reductions over any set of axes.

TensorFlow's ops take their axes as an input. Each has a twin, named ``Reduce...``, that takes them as attributes and
follows the Array API: it can reduce every axis without knowing the rank, and it is the cheaper one to call.
"""

from collections.abc import Callable, Sequence

from .spec import (
    BOOL,
    CONSTANT,
    FLOAT,
    HALF,
    INDEX,
    INEXACT,
    INTEGER,
    NUMBER,
    REAL,
    Attr,
    DTypes,
    MaskRule,
    Op,
    bool_attr,
    float_attr,
    ints_attr,
    type_attr,
)

KEEP_DIMS = bool_attr("keep_dims", False)
AXIS_TYPE = type_attr("Tidx", INDEX, "int32")
AXES = [ints_attr("axes", ()), bool_attr("all_axes", False), KEEP_DIMS]
CONVERTING_KERNELS = {"sum", "prod", "scaled_sum", "mean", "variance", "max", "min"}

# Makes the formula of a gradient from that of the axes.
Gradient = Callable[[str], str]


def restored(name: str, axes: str) -> str:
    """The formula for a result, or its gradient, with the reduced axes back in place."""
    return f"restore_axes({name}, input.layout, {axes})"


def sum_gradient(axes: str) -> str:
    return restored("grad", axes)


def mean_gradient(axes: str) -> str:
    return f"per_element({restored('grad', axes)}, input.layout)"


def mean_square_gradient(axes: str) -> str:
    return f"2 * {mean_gradient(axes)} * at_least_float32(input)"


def variance_gradient(axes: str) -> str:
    return f"variance_gradient({restored('grad', axes)}, input, {restored('output', axes)}, {axes}, correction, root)"


def nan_sum_gradient(axes: str) -> str:
    return f"SelectV2(IsNan(input), 0, {restored('grad', axes)})"


def scaled_sum_gradient(axes: str) -> str:
    return f"scaled({restored('grad', axes)}, scale)"


def nan_mean_gradient(axes: str) -> str:
    return f"share_among({restored('grad', axes)}, input == input, {axes})"


def nan_extreme_gradient(axes: str) -> str:
    return f"share_among({restored('grad', axes)}, input == {restored('output', axes)}, {axes})"


def prod_gradient(axes: str) -> str:
    return f"times_the_others({restored('grad', axes)}, input, {axes})"


def extreme_gradient(axes: str) -> str:
    return f"share_among({restored('grad', axes)}, (input == {restored('output', axes)}) | (input != input), {axes})"


def by_input(name: str, dtypes: DTypes, kernel: str, gradient: Gradient | None, doc: str) -> Op:
    dtype, type_attrs = ("bool", []) if dtypes == BOOL else ("T", [type_attr("T", dtypes)])
    return Op(
        name,
        f"input: {dtype}, reduction_indices: Tidx -> output: {dtype}",
        [KEEP_DIMS, *type_attrs, AXIS_TYPE],
        rule="axes_input_rule",
        kernel=f"{kernel}_kernel",
        strided=True,
        gradient={"input": gradient("reduction_indices")} if gradient else CONSTANT,
        doc=doc,
    )


def by_attrs(
    name: str,
    dtypes: DTypes,
    kernel: str,
    gradient: Gradient | None,
    doc: str,
    *,
    rule: str = "axes_attr",
    output: str = "T",
    attrs: Sequence[Attr] = (),
    mask: MaskRule = "ends",
) -> Op:
    return Op(
        f"Reduce{name}",
        f"input: T -> output: {output}",
        [*AXES, *attrs, type_attr("T", dtypes)],
        rule=f"{rule}_rule",
        kernel=f"{kernel}_kernel",
        strided=True,
        converts=kernel in CONVERTING_KERNELS,
        gradient={"input": gradient("listed_axes(input.layout, axes, all_axes)")} if gradient else CONSTANT,
        mask=mask,
        doc=doc,
    )


def accumulation(name: str, gradient: Gradient, doc: str) -> list[Op]:
    twin = (
        f"`{name}` over `axes`, or over all of them. `out_type` is the input's dtype, or else a 64-bit integer for "
        "integers and bool, or float32 for 16-bit floats."
    )
    out_type = type_attr("out_type", NUMBER)
    return [
        by_input(name, NUMBER, name.lower(), gradient, doc),
        by_attrs(
            name, NUMBER | BOOL, name.lower(), gradient, twin, rule="accumulation", output="out_type", attrs=[out_type]
        ),
    ]


def extreme(name: str, which: str) -> list[Op]:
    dtypes, kernel = REAL | BOOL, name.lower()
    value = f"The {which} element along the given axes, or NaN if there is one. Ties share the gradient evenly."
    index = f"The index of the first {which} element along an axis. NaN is passed over."
    twin = f"`{name}` over `axes`, or over all of them. None of those may be empty."
    nan_twin = f"`Reduce{name}` of the elements that are not NaN, or NaN if all are."
    index_twin = f"`Arg{name}` along the one axis in `axes`, or in the flattened input; but NaN counts as the {which}."
    return [
        by_input(name, dtypes, kernel, extreme_gradient, value),
        by_attrs(name, dtypes, kernel, extreme_gradient, twin, rule="extreme"),
        by_attrs(f"Nan{name}", FLOAT, f"nan_{kernel}", nan_extreme_gradient, nan_twin, rule="extreme", mask="starts"),
        Op(
            f"Arg{name}",
            "input: T, dimension: Tidx -> output: output_type",
            [
                type_attr("T", dtypes),
                type_attr("Tidx", INDEX | {"int16"}, "int32"),
                type_attr("output_type", INTEGER - {"int8", "uint8", "uint32", "uint64"}, "int64"),
            ],
            rule="arg_extreme_rule",
            kernel=f"arg_{kernel}_number_kernel",
            gradient=CONSTANT,
            doc=index,
        ),
        by_attrs(f"Arg{name}", dtypes, f"arg_{kernel}", None, index_twin, rule="reduce_arg_extreme", output="int64"),
    ]


OPS = [
    *accumulation(
        "Sum",
        sum_gradient,
        "Adds the elements along the given axes, in blocks. 16-bit floats are added in float32, and integers wrap.",
    ),
    *accumulation("Prod", prod_gradient, "Multiplies the elements along the given axes. Integers wrap."),
    by_input(
        "Mean",
        NUMBER,
        "mean",
        mean_gradient,
        "The mean along the given axes. Integers are added in 64 bits, and their mean is rounded toward zero.",
    ),
    by_attrs("Mean", INEXACT, "mean", mean_gradient, "`Mean` over `axes`, or over all of them."),
    by_attrs(
        "NanSum",
        FLOAT,
        "nan_sum",
        nan_sum_gradient,
        "The sum over `axes` of the elements that are not NaN.",
        mask="starts",
    ),
    by_attrs(
        "NanMean",
        FLOAT,
        "nan_mean",
        nan_mean_gradient,
        "The mean over `axes` of the elements that are not NaN, or NaN if all are.",
        mask="starts",
    ),
    by_attrs(
        "ScaledSum",
        INEXACT - HALF,
        "scaled_sum",
        scaled_sum_gradient,
        "`scale` times the sum over `axes`, which may be in range when the sum is not.",
        attrs=[float_attr("scale", 1.0)],
    ),
    by_attrs("MeanSquare", FLOAT, "mean_square", mean_square_gradient, "The mean of the squares over `axes`."),
    by_attrs(
        "Variance",
        FLOAT,
        "variance",
        variance_gradient,
        "The sum of squared deviations from the mean over `axes`, divided by their number less `correction`; or "
        "with `root` its square root, whose gradient is zero where nothing varies.",
        attrs=[float_attr("correction", 0.0), bool_attr("root", False)],
    ),
    Op(
        "ReduceScale",
        "input: T -> output: T",
        [*AXES, type_attr("T", FLOAT - HALF)],
        doc="A power of two by which to divide the elements over `axes`, so that sums of their squares and products "
        "stay in range. It is the one just below the largest magnitude, or 1 if that is ordinary, zero or not finite.",
        compose="scale_compose",
        gradient=CONSTANT,
    ),
    Op(
        "ReduceLogSumExp",
        "input: T -> output: T",
        [*AXES, type_attr("T", FLOAT)],
        doc="The logarithm of the sum of exponentials over `axes`, computed without overflow.",
        compose="log_sum_exp_compose",
        converts=True,
    ),
    Op(
        "ReduceMedian",
        "input: T -> output: T",
        [*AXES, type_attr("T", FLOAT)],
        doc="The middle element over `axes`, or the mean of the middle two. It is NaN if any element is.",
        compose="median_compose",
        converts=True,
    ),
    *extreme("Max", "largest"),
    *extreme("Min", "smallest"),
    by_input("All", BOOL, "min", None, "Whether every element along the given axes is true."),
    by_attrs("All", BOOL, "min", None, "`All` over `axes`, or over all of them."),
    by_input("Any", BOOL, "max", None, "Whether some element along the given axes is true."),
    by_attrs("Any", BOOL, "max", None, "`Any` over `axes`, or over all of them."),
]
