"""Ops that run functions. Each is a whole instruction in the plan of a function that holds it."""

from .spec import Attr, CGradient, Op, bool_attr, int_attr, string_attr

TYPES = [Attr("Tin", "type", is_list=True, minimum=0), Attr("Tout", "type", is_list=True, minimum=0)]
OUTPUT_SHAPES = Attr("output_shapes", "shape", (), is_list=True)

OPS = [
    Op(
        "If",
        "cond: Tcond, input: Tin -> output: Tout",
        [Attr("Tcond", "type"), *TYPES, Attr("then_branch", "func"), Attr("else_branch", "func"), OUTPUT_SHAPES],
        doc="`then_branch(input)` if `cond` holds, and otherwise `else_branch(input)`. A scalar holds if it is not "
        "zero or an empty string, and any other tensor if it has elements.",
        compose="if_compose",
        gradient=CGradient("if_gradient", saves=["cond", "input", "output"]),
        holomorphic=False,
        aliases=["StatelessIf"],
        stateful=True,
    ),
    Op(
        "Case",
        "branch_index: int32, input: Tin -> output: Tout",
        [*TYPES, Attr("branches", "func", is_list=True, minimum=1), OUTPUT_SHAPES],
        doc="`branches[branch_index](input)`. An index out of range takes the last branch.",
        compose="case_compose",
        aliases=["StatelessCase"],
        stateful=True,
    ),
    Op(
        "While",
        "input: T -> output: T",
        [
            Attr("T", "type", is_list=True, minimum=0),
            Attr("cond", "func"),
            Attr("body", "func"),
            OUTPUT_SHAPES,
            int_attr("parallel_iterations", 10),
        ],
        doc="Replaces the tensors with `body` of them for as long as `cond` of them holds, as in `If`. Their shapes "
        "may change. If `body` has fewer results than arguments, the last tensors stay as they are.",
        compose="while_compose",
        aliases=["StatelessWhile"],
        stateful=True,
    ),
    Op(
        "Scan",
        "input: Tin -> output: Tout",
        [
            *TYPES,
            Attr("cond", "func", (), is_list=True),
            Attr("body", "func"),
            int_attr("num_carried", minimum=0),
            int_attr("num_scanned", minimum=0),
            int_attr("length", -1, minimum=-1),
            bool_attr("reverse", False),
        ],
        doc="A loop that stacks results. Its `body` takes `num_carried` tensors, a row of each of the next "
        "`num_scanned`, and the rest whole. It gives the carried tensors again, and a row of each other output. There "
        "are `length` turns; for -1, one for each row, or as many as the one function in `cond` allows.",
        compose="scan_compose",
        gradient=CGradient("scan_gradient", saves=["input", "output"]),
        holomorphic=False,
        stateful=True,
    ),
    Op(
        "PartitionedCall",
        "args: Tin -> output: Tout",
        [
            *TYPES,
            Attr("f", "func"),
            string_attr("config", ""),
            string_attr("config_proto", ""),
            string_attr("executor_type", ""),
        ],
        doc="`f(args)`.",
        compose="call_compose",
        aliases=["StatefulPartitionedCall"],
        stateful=True,
    ),
]
