"""Ops that make and edit strings."""

from ..spec import CONSTANT, DATA, Attr, Op, bool_attr, int_attr, string_attr, type_attr

OPS = [
    Op(
        "TensorSummary",
        "tensor: T -> summary: string",
        [
            type_attr("T", DATA),
            string_attr("description", ""),
            Attr("labels", "string", (), is_list=True),
            string_attr("display_name", ""),
        ],
        doc="A serialized `Summary` that holds the tensor, under the op's name. The other attributes are unused.",
        kernel="tensor_summary_kernel",
        gradient=CONSTANT,
    ),
    Op(
        "Assert",
        "condition: bool, data: T ->",
        [Attr("T", "type", is_list=True, minimum=1), int_attr("summarize", 3)],
        doc="Fails unless the scalar `condition` is true. The message shows `summarize` elements of each of `data`.",
        compose="assert_compose",
        gradient=CONSTANT,
        stateful=True,
    ),
    Op(
        "StringFormat",
        "inputs: T -> output: string",
        [
            Attr("T", "type", is_list=True, minimum=0),
            string_attr("template", "%s"),
            string_attr("placeholder", "%s"),
            int_attr("summarize", 3),
        ],
        doc="`template`, with an input in place of each `placeholder`. Of each axis, the first and the last "
        "`summarize` entries are shown, or all if it is negative.",
        rule="string_format_rule",
        kernel="string_format_kernel",
        gradient=CONSTANT,
    ),
    Op(
        "StaticRegexReplace",
        "input: string -> output: string",
        [string_attr("pattern"), string_attr("rewrite"), bool_attr("replace_global", True)],
        doc="Replaces each match of `pattern`, or the first, with `rewrite`, in which `\\0` to `\\9` stand for the "
        "match and its groups. The syntax is RE2's, without flags, named groups and Unicode classes.",
        kernel="regex_replace_kernel",
        gradient=CONSTANT,
    ),
]
