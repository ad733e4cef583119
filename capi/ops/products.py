"""Matrix products."""

from .spec import FLOAT, HALF, NUMBER, Op, bool_attr, int_attr, string_attr, type_attr

# Factors whose dtypes may differ, and which are widened to float32 a tile at a time.
MIXED = [type_attr("Tx", HALF | {"float32"}), type_attr("Ty", HALF | {"float32"})]
PRODUCT_GRADIENT = {
    "x": "left_factor_gradient(grad, x.layout, y, False, False)",
    "y": "right_factor_gradient(grad, x, y.layout, False, False)",
}
LINEAR_GRADIENT = {
    "x": "left_factor_gradient(grad, x.layout, weight, False, transpose_weight)",
    "weight": "right_factor_gradient(grad, x, weight.layout, False, transpose_weight)",
    "bias": "grad",
}

OPS = [
    Op(
        "MatMul",
        "a: T, b: T -> product: T",
        [
            bool_attr("transpose_a", False),
            bool_attr("transpose_b", False),
            type_attr("T", NUMBER),
            bool_attr("grad_a", False),
            bool_attr("grad_b", False),
        ],
        doc="The product of two matrices, each optionally transposed. `grad_a` and `grad_b` are only labels.",
        rule="matmul_rule",
        kernel="product_kernel",
        strided=True,
        gradient={
            "a": "MatMul(b, grad, transpose_a=transpose_b, transpose_b=True) if transpose_a"
            " else (MatMul(grad, b) if transpose_b else MatMul(grad, b, transpose_b=True))",
            "b": "MatMul(grad, a, transpose_a=True, transpose_b=transpose_a) if transpose_b"
            " else (MatMul(a, grad) if transpose_a else MatMul(a, grad, transpose_a=True))",
        },
    ),
    Op(
        "BatchMatMulV2",
        "x: T, y: T -> output: T",
        [
            type_attr("T", NUMBER),
            bool_attr("adj_x", False),
            bool_attr("adj_y", False),
            bool_attr("grad_x", False),
            bool_attr("grad_y", False),
        ],
        doc="The products of the matrices in the last two dimensions, each optionally replaced by its conjugate"
        " transpose. The other dimensions broadcast. `grad_x` and `grad_y` are only labels.",
        aliases=["BatchMatMul"],
        rule="batch_matmul_rule",
        kernel="product_kernel",
        strided=True,
        holomorphic=False,
        gradient={
            "x": "left_factor_gradient(grad, x.layout, y, adj_x, adj_y)",
            "y": "right_factor_gradient(grad, x, y.layout, adj_x, adj_y)",
        },
    ),
    Op(
        "MatrixProduct",
        "x: T, y: T -> output: T",
        [type_attr("T", NUMBER)],
        doc="Python's `x @ y`: a batched matrix product in which either operand may be a vector.",
        rule="matrix_product_rule",
        kernel="product_kernel",
        strided=True,
        holomorphic=False,
        gradient=PRODUCT_GRADIENT,
    ),
    Op(
        "Linear",
        "x: T, weight: T, bias: T -> output: T",
        [type_attr("T", FLOAT), bool_attr("transpose_weight", False)],
        doc="`x @ weight + bias` in one pass, for a matrix `weight`, optionally transposed, and a vector `bias`.",
        rule="linear_rule",
        kernel="product_kernel",
        strided=True,
        gradient=LINEAR_GRADIENT,
    ),
    Op(
        "MixedProduct",
        "x: Tx, y: Ty -> output: float32",
        MIXED,
        doc="`MatrixProduct` of the operands as float32, without a copy of either in that dtype.",
        rule="matrix_product_rule",
        kernel="product_kernel",
        strided=True,
        gradient=PRODUCT_GRADIENT,
    ),
    Op(
        "MixedLinear",
        "x: Tx, weight: Ty, bias: float32 -> output: float32",
        [*MIXED, bool_attr("transpose_weight", False)],
        doc="`Linear` of the operands as float32, without a copy of either factor in that dtype.",
        rule="linear_rule",
        kernel="product_kernel",
        strided=True,
        gradient=LINEAR_GRADIENT,
    ),
    Op(
        "MixedContract",
        "x: Tx, y: Ty -> output: float32",
        [*MIXED, string_attr("equation")],
        doc="`Contract` of two operands as float32. What enters a matrix product is not copied in that dtype.",
        compose="compose_contract",
    ),
    Op(
        "VectorDot",
        "x: T, y: T -> output: T",
        [type_attr("T", NUMBER)],
        doc="The dot products of the conjugate of `x` and `y` along the last axis. The other axes broadcast.",
        compose="vector_dot_compose",
    ),
    Op(
        "DiagonalSum",
        "input: T, offset: int64 -> output: T",
        [type_attr("T", NUMBER)],
        doc="The sum of the elements that Diagonal selects in each matrix.",
        compose="Sum(Diagonal(input, offset), -1, keep_dims=False)",
    ),
    Op(
        "Einsum",
        "inputs: N * T -> output: T",
        [string_attr("equation"), int_attr("N", minimum=1), type_attr("T", NUMBER)],
        doc="`Contract` of one or two inputs, by an equation that has `->`.",
        compose="compose_einsum",
    ),
    Op(
        "Contract",
        "inputs: N * T -> output: T",
        [string_attr("equation"), int_attr("N", minimum=1), type_attr("T", NUMBER)],
        doc="Einstein summation, as in `ij,jk->ik`, over any number of inputs. Labels are letters, `...` stands for"
        " the other dimensions, and dimensions of 1 broadcast. Without `->` the output has the labels that occur once,"
        " in alphabetical order.",
        compose="compose_contract",
    ),
]
