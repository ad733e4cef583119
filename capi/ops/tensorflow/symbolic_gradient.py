"""The op that TF_AddGradients adds to a graph."""

from ..spec import Attr, Op

OPS = [
    Op(
        "SymbolicGradient",
        "input: Tin -> output: Tout",
        [
            Attr("Tin", "type", is_list=True, minimum=1),
            Attr("Tout", "type", is_list=True, minimum=1),
            Attr("f", "func"),
        ],
        doc="The gradients of `f` with respect to its first arguments, one for each output. `input` holds all of its "
        "arguments, and then a gradient for each of its results.",
        compose="symbolic_gradient_compose",
        stateful=True,
    ),
]
