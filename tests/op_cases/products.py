import functools

import numpy as np

from .case import Case, Draw

BOTH = (False, True)
MAIN = ("float32", "float64", "bfloat16", "int32", "complex64")


def adjoint_if(wanted, x):
    return x.mT.conj() if wanted else x


def matmul_case(left, right):
    return Case(
        "MatMul",
        [Draw((19, 7) if left else (7, 19)), Draw((21, 19) if right else (19, 21))],
        lambda a, b: (a.T if left else a) @ (b.T if right else b),
        {"transpose_a": left, "transpose_b": right},
        label=f"{left}-{right}",
        slack=2,
        large=None if left or right else [Draw((512, 512)), Draw((512, 512))],
    )


def batch_case(left, right):
    return Case(
        "BatchMatMulV2",
        [Draw((2, 1, 5, 3) if left else (2, 1, 3, 5)), Draw((4, 6, 5) if right else (4, 5, 6))],
        lambda x, y: adjoint_if(left, x) @ adjoint_if(right, y),
        {"adj_x": left, "adj_y": right},
        label=f"{left}-{right}",
        large=[Draw((96, 64, 32)), Draw((96, 64, 32))] if right and not left else None,
    )


def product_case(left, right, **options):
    label = "x".join(map(str, left)) + "@" + "x".join(map(str, right))
    return Case("MatrixProduct", [Draw(left), Draw(right)], np.matmul, label=label, **options)


def linear_case(shape, transposed, large=None):
    return Case(
        "Linear",
        [Draw(shape), Draw((17, 9) if transposed else (9, 17)), Draw((17,))],
        lambda x, weight, bias: x @ (weight.T if transposed else weight) + bias,
        {"transpose_weight": transposed},
        label=f"rank{len(shape)}-{transposed}",
        large=large,
    )


def einsum_case(equation, *shapes, large=(), dtypes=(*MAIN, "complex128")):
    return Case(
        "Einsum" if "->" in equation and len(shapes) <= 2 else "Contract",
        [[Draw(shape) for shape in shapes]],
        lambda inputs: functools.partial(np.einsum, equation)(*inputs),
        {"equation": equation},
        dtypes=dtypes,
        label=equation,
        slack=4,
        large=[[Draw(shape) for shape in large]] if large else None,
    )


CASES = [
    *(matmul_case(left, right) for left in BOTH for right in BOTH),
    *(batch_case(left, right) for left in BOTH for right in BOTH),
    product_case((5,), (5,)),
    product_case((5,), (2, 5, 3)),
    product_case((2, 3, 5), (5,)),
    product_case((2, 3, 5), (5, 4), large=[Draw((8, 64, 384)), Draw((384, 1536))]),
    product_case((3, 5), (2, 5, 4)),
    product_case((2, 1, 3, 5), (1, 4, 5, 2)),
    product_case((3, 1, 40), (3, 40, 1)),
    product_case((35, 20), (3, 20, 1)),
    product_case((2, 35, 20), (2, 20, 1)),
    product_case((1, 20), (20, 67), slack=2),
    product_case((3, 0), (0, 4)),
    product_case((0, 2, 3), (3, 4)),
    product_case((1, 300), (300, 530), slack=8, dtypes=(*MAIN, "float16"), large=[Draw((1, 768)), Draw((768, 3072))]),
    product_case((67, 130), (130, 75), slack=8, dtypes=(*MAIN, "float16")),
    linear_case((9,), False),
    linear_case((4, 9), True, large=[Draw((128, 784)), Draw((256, 784)), Draw((256,))]),
    linear_case((2, 3, 9), False),
    linear_case((2, 3, 9), True),
    Case("MixedProduct", [Draw((2, 3, 20)), Draw((20, 17), dtype="bfloat16")], np.matmul, slack=2),
    Case(
        "MixedLinear",
        [Draw((2, 3, 9)), Draw((17, 9), dtype="bfloat16"), Draw((17,), dtype="float32")],
        lambda x, weight, bias: x @ weight.T + bias,
        {"transpose_weight": True},
    ),
    Case(
        "MixedContract",
        [Draw((2, 3, 5)), Draw((4, 5, 2), dtype="bfloat16")],
        functools.partial(np.einsum, "bij,kjb->bk"),
        {"equation": "bij,kjb->bk"},
        slack=4,
    ),
    Case("VectorDot", [Draw((2, 1, 40)), Draw((3, 40))], np.vecdot, slack=4, large=[Draw((1024, 1024))] * 2),
    Case("VectorDot", [Draw((2, 5)), Draw((5,))], np.vecdot, label="one vector"),
    Case("DiagonalSum", [Draw((2, 4, 5)), 1], lambda x, offset: np.linalg.trace(x, offset=offset)),
    einsum_case("ij,ji->j", (40, 3), (3, 40)),
    einsum_case("ij,jk->ik", (3, 4), (4, 5), dtypes=None),
    einsum_case("bhqd,bhkd->bhqk", (2, 3, 4, 5), (2, 3, 6, 5), large=[(8, 12, 64, 32)] * 2),
    einsum_case("ji", (3, 4)),
    einsum_case("ii", (4, 4)),
    einsum_case("iij,jkk->ki", (3, 3, 2), (2, 4, 4)),
    einsum_case("...i,...i", (2, 1, 5), (3, 5)),
    einsum_case("i,j", (3,), (4,)),
    einsum_case("ab,bc,cd,d->a", (2, 3), (3, 4), (4, 5), (5,)),
    einsum_case("ij,ij,ij->j", (3, 4), (1, 4), (3, 4)),
    einsum_case(",ij->", (), (3, 4)),
]
