"""Ops that combine slices into the rows that indices name: reductions by segment, and scatters."""

from ..indexing import POLICY, TINDICES
from ..spec import CONSTANT, DATA, EVERY, INDEX, NUMBER, REAL, Attr, Op, bool_attr, string_attr, type_attr
from .arrays import OUT_TYPE, SLICE_ATTRS

COUNT_TYPE = type_attr("Tnumsegments", INDEX, "int32")
COUNTED = "data: T, segment_ids: Tindices, num_segments: Tnumsegments -> output: T"
DTYPES = {"Update": DATA, "Max": REAL, "Min": REAL}


def spread(rows: str) -> str:
    """Gives each slice of the data the row of its segment."""
    return f"IndexGather({rows}, [segment_ids], bounds='skip_negative')"


def by_segment(reduction: str, values: str) -> str:
    return f"UnsortedSegment{reduction}({values}, segment_ids, num_segments)"


_WINS, _IS_ZERO, _NONZERO = f"data == {spread('output')}", "Cast(data == 0, data.dtype)", "SelectV2(data == 0, 1, data)"
# Ties share the gradient.
_TIES = by_segment("Sum", f"Cast({_WINS}, data.dtype)")
_TO_WINNERS = f"SelectV2({_WINS}, {spread(f'DivNoNan(grad, {_TIES})')}, 0)"
_TIMES_OTHERS = (
    f"SelectV2({spread(by_segment('Sum', _IS_ZERO))} == {_IS_ZERO},"
    f" {spread('grad * ' + by_segment('Prod', _NONZERO))} / {_NONZERO}, 0)"
)


def unsorted(name: str, combiner: str, empty: str, gradient: str) -> Op:
    return Op(
        f"UnsortedSegment{name}",
        COUNTED,
        [type_attr("T", DTYPES.get(name, NUMBER)), TINDICES, COUNT_TYPE],
        doc=f"Like UnsortedSegmentSum, with `{name}` for the sum. An empty segment gives {empty}.",
        compose=f"reduce_segments(data, segment_ids, num_segments, '{combiner}')",
        gradient={"data": gradient},
    )


def resource_scatter(name: str, signature: str, attrs: list[Attr], compose: str, doc: str) -> Op:
    return Op(name, signature, attrs, doc=doc, compose=compose, gradient=CONSTANT, stateful=True)


OPS = [
    Op(
        "CombineRows",
        "input: T, rows: int64, updates: T -> output: T",
        [type_attr("T", NUMBER), string_attr("combiner", choices=["Mul", "Div", "Min", "Max"])],
        doc="A copy of `input` in which each row of `updates` in turn is combined with the one that the vector `rows` "
        "names for it. Those with a negative index are dropped.",
        rule="combine_rows_rule",
        kernel="combine_rows_kernel",
        checks_values=EVERY,
        gradient=CONSTANT,
    ),
    unsorted("Max", "Max", "the lowest finite number", _TO_WINNERS),
    unsorted("Min", "Min", "the highest finite number", _TO_WINNERS),
    unsorted("Prod", "Mul", "one", _TIMES_OTHERS),
    *(
        Op(
            f"Segment{name}",
            "data: T, segment_ids: Tindices -> output: T",
            [type_attr("T", DTYPES.get(name, NUMBER)), TINDICES],
            doc=f"`{name}` of the rows of each segment, for a vector of ascending ids. An empty segment gives "
            f"{'one' if name == 'Prod' else 'zero'}.",
            compose="sorted_segments_compose",
        )
        for name in ("Sum", "Mean", "Prod", "Max", "Min")
    ),
    *(
        Op(
            f"Segment{name}V2",
            COUNTED,
            [type_attr("T", DTYPES.get(name, NUMBER)), TINDICES, COUNT_TYPE],
            doc=f"UnsortedSegment{name}.",
            compose=by_segment(name, "data"),
        )
        for name in ("Sum", "Prod", "Max", "Min")
    ),
    Op(
        "TensorScatterSub",
        "tensor: T, indices: Tindices, updates: T -> output: T",
        [type_attr("T", NUMBER), TINDICES, POLICY],
        doc="TensorScatterAdd, subtracting.",
        compose="TensorScatterAdd(tensor, indices, ZerosLike(updates) - updates, bad_indices_policy)",
    ),
    *(
        Op(
            f"TensorScatter{name}",
            "tensor: T, indices: Tindices, updates: T -> output: T",
            [type_attr("T", REAL), TINDICES, POLICY],
            doc=f"Like TensorScatterAdd, with `{name}` for the sum.",
            compose=f"scatter_extremes(tensor, indices, updates, bad_indices_policy, '{name}')",
        )
        for name in ("Max", "Min")
    ),
    *(
        resource_scatter(
            f"ResourceScatter{name}",
            "resource: resource, indices: Tindices, updates: dtype ->",
            [type_attr("dtype", DTYPES.get(name, NUMBER)), TINDICES],
            "resource_scatter_compose",
            f"Atomically applies `{name}` to the variable's rows at `indices`, with `updates` or a scalar.",
        )
        for name in ("Update", "Add", "Sub", "Mul", "Div", "Max", "Min")
    ),
    *(
        resource_scatter(
            f"ResourceScatterNd{name}",
            "ref: resource, indices: Tindices, updates: T ->",
            [type_attr("T", DTYPES.get(name, NUMBER)), TINDICES, bool_attr("use_locking", True), POLICY],
            "resource_write_compose",
            f"Atomically applies TensorScatter{name} to the variable.",
        )
        for name in ("Update", "Add", "Sub", "Max", "Min")
    ),
    resource_scatter(
        "ResourceStridedSliceAssign",
        "ref: resource, begin: Index, end: Index, strides: Index, value: T ->",
        SLICE_ATTRS,
        "resource_write_compose",
        "Atomically applies TensorStridedSliceUpdate to the variable.",
    ),
    Op(
        "ResourceGatherNd",
        "resource: resource, indices: Tindices -> output: dtype",
        [type_attr("dtype", DATA), TINDICES],
        doc="GatherNd of the variable's value.",
        compose="GatherNd(ReadVariableOp(resource, dtype), indices)",
        stateful=True,
    ),
    Op(
        "VariableShape",
        "input: resource -> output: out_type",
        [OUT_TYPE],
        doc="The shape of the variable's value.",
        compose="Shape(variable_value(input), out_type)",
        gradient=CONSTANT,
        stateful=True,
    ),
    Op(
        "DisableCopyOnRead",
        "resource: resource ->",
        doc="Only checks that this is a variable, since no read makes a copy.",
        compose="disable_copy_on_read_compose",
        stateful=True,
    ),
]
