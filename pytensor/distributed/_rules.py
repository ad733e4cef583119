"""Placement rules, by op family.

A rule labels the axes of an op's operands and result, as in einsum. The work may be split along any label; one that the
result lacks leaves it partial. An axis labelled None must be whole. A rule sees a Layout in place of each tensor, and
gives None for operands that it does not cover, or that are wrong: those are gathered, and the op itself judges them.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from .._core._execute import execute
from .._core._op import Op, cached_op
from .._functions._creation import arange, zeros
from .._functions._shapes import broadcast_shapes, broadcast_to
from .._tensor import Tensor
from ._placements import Layout

Labels = Sequence[Hashable]
Kernel = Callable[..., Tensor]


class Signature(NamedTuple):
    operands: Sequence[Labels]  # for the first operands; the rest are literals
    result: Labels
    shape: Sequence[int]
    linear: bool = False  # partial operands give a partial result
    addend: int | None = None  # the operand that is added once to a contraction
    # What runs on the pieces, if not the op itself, given the layouts of the result and of the first operand.
    kernel: Callable[[Layout, Layout], Kernel | None] | None = None


def _shape(x: Any) -> tuple[int, ...]:
    return x.shape if isinstance(x, Layout) else (len(x),) if isinstance(x, tuple) else ()


def _broadcast(*shapes: tuple[int, ...]) -> tuple[tuple[int, ...], list[list[Hashable]]] | None:
    """The common shape, and labels for each operand and then for the result."""
    try:
        common = broadcast_shapes(*shapes)
    except ValueError:
        return None
    ranges = [(shape, range(-len(shape), 0)) for shape in (*shapes, common)]
    return common, [[axis if shape[axis] == common[axis] else None for axis in axes] for shape, axes in ranges]


def _elementwise(op: Op, *operands: Any) -> Signature | None:
    if any(isinstance(x, tuple) for x in operands) or not (found := _broadcast(*map(_shape, operands))):
        return None
    shape, (*labels, result) = found
    return Signature(labels, result, shape, linear=op.name in _LINEAR_ELEMENTWISE)


def _product(op: Op, *operands: Any) -> Signature | None:
    x, y, *bias = map(_shape, operands)
    if not all(isinstance(each, Layout) for each in operands) or not x or not y:
        return None
    if not (found := _broadcast(x[:-2], y[:-2])):
        return None
    batch, (left, right, result) = found
    flips = [op.attrs.get("transpose_a"), op.attrs.get("transpose_b") or op.attrs.get("transpose_weight")]
    left += "k" if len(x) == 1 else "km" if flips[0] else "mk"
    right += "k" if len(y) == 1 else "nk" if flips[1] else "kn"
    of_x, of_y = dict(zip(left, x, strict=True)), dict(zip(right, y, strict=True))
    if of_x["k"] != of_y["k"] or (bias and (len(y) != 2 or bias[0] != (of_y["n"],))):
        return None
    own = {label: sizes[label] for label, sizes in (("m", of_x), ("n", of_y)) if label in sizes}
    return Signature([left, right, *("n" for _ in bias)], [*result, *own], (*batch, *own.values()), addend=2)


def reduced_axes(op: Op, rank: int, literal: Any = None) -> list[int] | None:
    """The axes that a reduction removes, unless they are wrong."""
    given = range(rank) if op.attrs.get("all_axes") else op.attrs.get("axes", literal)
    if not isinstance(given, tuple | range) or not all(-rank <= axis < rank for axis in given):
        return None
    axes = [axis % rank for axis in given]
    return axes if len(set(axes)) == len(axes) else None


def _weighted(op: Op, axes: Sequence[int], _: Layout, x: Layout) -> Kernel | None:
    """A mean over a shard counts for that shard's share of the elements."""
    if all(x.parts(axis) == 1 for axis in axes):
        return None
    share = math.prod(x.local_shape[axis] / x.shape[axis] for axis in axes if x.parts(axis) > 1)
    return lambda *pieces: execute(op, *pieces) * share


def _for_mean(x: Layout, axis: int) -> Hashable:
    """An empty shard has no mean."""
    return axis if x.shape[axis] >= x.mesh.size else None


def _reduction(op: Op, x: Any, literal: Any = None) -> Signature | None:
    if not isinstance(x, Layout) or (axes := reduced_axes(op, len(x.shape), literal)) is None:
        return None
    skips_nan, every = "Nan" in op.name, range(len(x.shape))
    is_sum, is_mean = op.name.endswith("Sum"), "Mean" in op.name and not skips_nan
    labels = [axis if is_sum or axis not in axes else _for_mean(x, axis) if is_mean else None for axis in every]
    kept = [axis for axis in every if axis not in axes or op.attrs.get("keep_dims")]
    result, shape = [None if i in axes else i for i in kept], [1 if i in axes else x.shape[i] for i in kept]
    kernel = functools.partial(_weighted, op, axes) if is_mean else None
    return Signature([labels], result, shape, linear=op.name.endswith(("Sum", "Mean")) and not skips_nan, kernel=kernel)


def _viewed_shape(op: Op, x: Layout, *literals: Any) -> tuple[int, ...]:
    """Runs a view op on a stand-in that has the global shape and takes no memory."""
    name = "Reshape" if op.name.startswith("Reshape") else op.name
    return execute(cached_op(name, view=True, **op.attrs), broadcast_to(zeros(()), x.shape), *literals).shape


def _transpose(op: Op, x: Layout, order: tuple[int, ...]) -> Signature:
    shape, rank = _viewed_shape(op, x, order), len(x.shape)
    return Signature([range(rank)], [axis % rank for axis in order], shape, linear=True)


def _reverse_axes(op: Op, x: Layout) -> Signature:
    shape, axes = _viewed_shape(op, x), range(len(x.shape))
    first = -2 if op.attrs.get("last_two") else 0
    return Signature([axes], [*axes[:first], *reversed(axes[first:])], shape, linear=True)


def _reshape(op: Op, x: Layout, *literals: Any) -> Signature:
    """An axis stays sharded if one of the result starts at the same stride, and their shards hold the same runs."""
    shape = _viewed_shape(op, x, *literals)
    starting = {math.prod(shape[:axis]): axis for axis, size in enumerate(shape) if size > 1}
    labels: list[Hashable] = []
    for axis, size in enumerate(x.shape):
        to, parts = starting.get(math.prod(x.shape[:axis])) if size > 1 and 0 not in shape else None, x.parts(axis)
        labels.append(to if to is not None and (shape[to] == size or shape[to] % parts == size % parts == 0) else None)
    local = cached_op(op.name if op.name.startswith("Reshape") else "Reshape", view=op.view)

    def kernel(result: Layout, _: Layout) -> Kernel:
        return lambda piece, *_: execute(local, piece, result.local_shape)

    return Signature([labels], range(len(shape)), shape, linear=True, kernel=kernel)


def _basic_index(op: Op, x: Layout, spec: tuple[int, ...]) -> Signature:
    """An axis that is taken whole stays sharded."""
    shape, items = _viewed_shape(op, x, spec), [spec[i : i + 3] for i in range(0, len(spec), 3)]
    new_axis, ellipsis = (0, 1, 0), (0, 2, 0)
    at = items.index(ellipsis) if ellipsis in items else len(items)
    skipped = len(x.shape) - sum(item not in (new_axis, ellipsis) for item in items)
    items[at : at + 1] = [(0, 2**62, 1)] * skipped
    labels: list[Hashable] = []
    result: list[Hashable] = []
    for item in items:
        if item == new_axis:
            result.append(None)
            continue
        axis = len(labels)
        labels.append(axis if item[2] == 1 and shape[len(result)] == x.shape[axis] else None)
        result += labels[-1:] if item[2] else []
    return Signature([labels], result, shape, linear=True)


def _rows(op: Op, x: Any, *vectors: Any) -> Signature | None:
    if not (shape := _shape(x)) or any(_shape(vector) != shape[-1:] for vector in vectors):
        return None
    labels = [*range(len(shape) - 1), None]
    return Signature([labels, *([None] for _ in vectors)], labels, shape)


def _cross_entropy(op: Op, logits: Any, labels: Any) -> Signature | None:
    if not isinstance(logits, Layout) or not isinstance(labels, Layout) or not logits.shape:
        return None
    rows = range(len(logits.shape) - 1)
    axes = [*(_for_mean(logits, axis) for axis in rows), None]
    fits = labels.shape in (logits.shape, logits.shape[:-1])
    kernel = functools.partial(_weighted, op, rows)
    return Signature([axes, axes[: len(labels.shape)]], (), (), kernel=kernel) if fits else None


def _attention(op: Op, *operands: Any) -> Signature | None:
    shapes = list(map(_shape, operands))
    weighs = op.name == "AttentionWeights"  # and has no values
    if min(map(len, shapes[: 3 - weighs])) < 2 or not (found := _broadcast(*(shape[:-2] for shape in shapes))):
        return None
    batch, (*labels, result) = found
    labels = [[*each, None, None][: len(shape)] for each, shape in zip(labels, shapes, strict=True)]
    return Signature(labels, [*result, None, None], (*batch, shapes[0][-2], shapes[1][-2] if weighs else shapes[2][-1]))


def _lookup(op: Op, table: Any, indices: Any, *rest: Any) -> Signature | None:
    """Embedding. Where the rows are sharded, each process gives those that it has, and zeros for the others."""
    axis = op.attrs.get("axis", 0) if op.name == "IndexGather" else rest[0]
    is_simple = (
        len(rest) == (op.name == "GatherV2") and not op.attrs.get("along") and set(op.attrs) <= {"axis", "along"}
    )
    if not (is_simple and isinstance(table, Layout) and isinstance(indices, Layout) and type(axis) is int):
        return None
    if not 0 <= axis < len(table.shape):
        return None
    labels, positions = range(len(table.shape)), range(-len(indices.shape), 0)
    checking = cached_op(op.name)

    def kernel(_: Layout, held: Layout) -> Kernel | None:
        def look_up(piece: Tensor, wanted: Tensor, *literals: int) -> Tensor:
            numbers = arange(-held.start[axis], held.shape[axis] - held.start[axis])
            own = execute(checking, numbers, wanted, *(0 for _ in literals))  # which refuses a row out of range
            return execute(cached_op("IndexGather", axis=axis, bounds="skip"), piece, own)

        return look_up if held.parts(axis) > 1 else None

    shape = (*table.shape[:axis], *indices.shape, *table.shape[axis + 1 :])
    return Signature([labels, positions], [*labels[:axis], *positions, *labels[axis + 1 :]], shape, kernel=kernel)


def _of_literals(rule: Callable[..., Signature]) -> Callable[..., Signature | None]:
    """For a rule that must read every operand but the first."""
    return lambda op, x, *rest: None if any(isinstance(each, Layout) for each in rest) else rule(op, x, *rest)


_LINEAR_ELEMENTWISE = "Add AddV2 Sub Neg Identity Snapshot StopGradient ZerosLike".split()  # noqa: SIM905
_FAMILIES: dict[Callable[..., Signature | None], str] = {
    _elementwise: " ".join(_LINEAR_ELEMENTWISE)
    + """ Mul MulNoNan RealDiv Div FloorDiv FloorMod Mod Pow SquaredDifference Maximum Minimum ClipByValue CopySign
    NextAfter Abs Sign Square Reciprocal Floor Ceil Trunc Round Sqrt Rsqrt Exp Exp2 Expm1 Log Log1p Log2 Log10 LogAddExp
    Erf Hypot Sin Cos Tan Sinc Asin Acos Atan Atan2 Sinh Cosh Tanh Asinh Acosh Atanh Sigmoid Relu Relu6 LeakyRelu Elu
    Selu Softplus Softsign Silu Gelu GeluTanh Equal NotEqual Less LessEqual Greater GreaterEqual IsNan IsInf IsFinite
    SignBit LogicalAnd LogicalOr LogicalXor LogicalNot BitwiseAnd BitwiseOr BitwiseXor Invert LeftShift RightShift
    SelectV2 Cast Complex Real Imag Angle RealAngle ComplexAbs Conj OnesLike
    RoundToMultiple""",
    _product: "MatrixProduct MatMul Linear MixedProduct MixedLinear",
    _reduction: """Sum Mean ReduceSum ReduceMean ReduceProd ReduceMax ReduceMin ReduceAll ReduceAny ReduceArgMax
    ReduceArgMin ReduceVariance ReduceLogSumExp ReduceMedian ReduceMeanSquare ReduceNanSum ReduceScale
    ReduceNanMean ReduceNanMax ReduceNanMin ReduceScaledSum""",
    _of_literals(_transpose): "Transpose",
    _reverse_axes: "ReverseAxes",
    _of_literals(_reshape): "Reshape ReshapeView ReshapeCopy ExpandDims Squeeze",
    _of_literals(_basic_index): "BasicIndex",
    _rows: "Softmax LogSoftmax LayerNorm",
    _cross_entropy: "MeanCrossEntropy",
    _attention: "Attention AttentionWeights MixedAttention",
    _lookup: "GatherV2 IndexGather",
}
RULES = {name: rule for rule, names in _FAMILIES.items() for name in names.split()}
