"""Python's promotion, for an engine that is strict about dtypes."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .._bridge import is_tensor, operand_types
from .._core import _dtypes, _execute, _op
from .._core._dtypes import DType
from .._exchange import _conversion, _elements
from .._typing import TensorLike

if TYPE_CHECKING:
    from .._tensor import Tensor

Rule = Callable[[DType], DType]

_ARRAY_PROTOCOLS = ("__array__", "__array_interface__", "__dlpack__", "buffer_info")


def is_operand(tensor: Tensor, other: object) -> bool:
    """Whether an operator of ``tensor`` takes ``other``, rather than leaving it to Python."""
    if isinstance(other, str | bytes):
        return tensor.dtype is _dtypes.string
    if isinstance(other, int | float | complex | list | tuple | range | memoryview):
        return True
    gives_way = isinstance(other, type) or getattr(other, "__array_ufunc__", True) is None
    return not gives_way and any(hasattr(other, name) for name in _ARRAY_PROTOCOLS)


def combine(firm: list[DType], weak: list[DType]) -> DType:
    """The dtype of a result. The ``weak`` ones, of Python values, give way to the others."""
    if not firm:
        return functools.reduce(_dtypes.promote, weak)
    # Floats go first: beside one, uint64 and int64 need no common dtype of their own.
    if len(firm) > 2:
        firm.sort(key=lambda dtype: not dtype.is_inexact)
    dtype = functools.reduce(_dtypes.promote, firm)
    return functools.reduce(_dtypes.promote_weakly, weak, dtype) if weak else dtype


def common_dtype(*operands: TensorLike) -> DType:
    """The dtype in which tensors, dtypes and Python values combine. Python values give way to the others."""
    firm, weak = [], []
    for x in operands:
        if isinstance(x, DType):
            firm.append(x)
        elif literal := _conversion.python_dtype(x):
            weak.append(literal)
        else:
            firm.append(_conversion.asarray(x).dtype)
    return combine(firm, weak)


def _read(operands: Sequence[TensorLike]) -> tuple[list[Any], list[DType | None], list[DType]]:
    """The operands, converted unless they are Python values; the default dtypes of those; and the others' dtypes."""
    literals = [None if is_tensor(x) else _conversion.python_dtype(x) for x in operands]
    values = [x if literal else _conversion.asarray(x) for x, literal in zip(operands, literals, strict=True)]
    return values, literals, [x.dtype for x, literal in zip(values, literals, strict=True) if not literal]


def as_tensors(*operands: TensorLike) -> Sequence[Tensor]:
    """``asarray`` of each, except that Python floats and complex numbers take the precision of the other operands."""
    for x in operands:
        if not is_tensor(x):
            break
    else:
        return operands
    values, literals, firm = _read(operands)
    return [
        _conversion.asarray(x, dtype=combine(firm, [literal]) if literal and literal.is_inexact else None)
        for x, literal in zip(values, literals, strict=True)
    ]


def _shared_dtype(operands: Sequence[TensorLike]) -> DType | None:
    """The dtype of the operands, if they are all tensors of one."""
    shared = None
    for x in operands:
        if not is_tensor(x) or (shared is not None and x.dtype is not shared):
            return None
        shared = x.dtype
    return shared


def agreed(operands: Sequence[TensorLike], rule: Rule | None) -> tuple[DType, list[Tensor]]:
    """The common dtype, or what ``rule`` makes of it; and the operands as tensors, of which none has been cast."""
    values, literals, firm = _read(operands)
    dtype = combine(firm, list(filter(None, literals)))
    if rule is not None:
        dtype = _dtypes.get_default_dtype() if not firm and rule(dtype).kind == "float" else rule(dtype)
    return dtype, [
        _conversion.asarray(x, dtype=dtype) if literal else x for x, literal in zip(values, literals, strict=True)
    ]


def promoted(*operands: TensorLike, rule: Rule | None = None) -> Sequence[Tensor]:
    """The operands as tensors of their common dtype, or of what ``rule`` makes of that."""
    if (shared := _shared_dtype(operands)) is not None and (rule is None or rule(shared) is shared):
        return operands
    dtype, tensors = agreed(operands, rule)
    return [x if x.dtype is dtype else _execute.unary(_elements.cast_op(dtype), x) for x in tensors]


@functools.lru_cache(maxsize=2048)
def converting(op: _op.Op, dtype: DType) -> _op.Op:
    """The op in ``dtype``, to which it converts its operands as it goes: most kernels need no whole cast for that."""
    attrs: dict[str, Any] = op.attrs | {"T": dtype}
    return _op.Op(op.name, view=op.view, in_place=op.in_place, **attrs)


def in_common(op: _op.Op, operands: Sequence[TensorLike]) -> tuple[_op.Op, list[Tensor]]:
    """The op in the common dtype of these operands, and the tensors to give it for them."""
    dtype, tensors = agreed(operands, None)
    return converting(op, dtype), tensors


def as_floats(x: TensorLike) -> Tensor:
    """``x`` as a floating or complex tensor."""
    return promoted(x, rule=_dtypes.floating_of)[0]


def promoting(rule: Rule | None = None, **by_kind: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """An ``Op.adapt`` that promotes every operand. ``by_kind`` stands in for the op on a kind of dtype."""

    @functools.lru_cache(maxsize=1024)
    def plan(op: _op.Op, types: tuple[Any, ...]) -> Callable[..., Tensor] | None:
        """What takes the operands as they are, if they are tensors beside ints and floats that stay literals."""
        firm = [x for x in types if isinstance(x, DType)]
        weak = [_dtypes.DEFAULTS[x] for x in types if x is int or x is float]
        if not firm or len(firm) + len(weak) < len(types):
            return None
        dtype = combine(firm, weak) if rule is None else rule(combine(firm, weak))
        is_mixed = any(x is not dtype for x in firm)
        # A stand-in takes tensors of one dtype. The op itself has just refused these operands, so one must change.
        if dtype.kind in by_kind:
            return None if weak or is_mixed else by_kind[dtype.kind]
        return functools.partial(_execute.execute, converting(op, dtype)) if is_mixed else None

    def adapt(op: _op.Op, *operands: Any) -> Tensor:
        if run := plan(op, operand_types(operands)):
            return run(*operands)
        dtype, tensors = agreed(operands, rule)
        if dtype.kind in by_kind:
            return by_kind[dtype.kind](*(_conversion.astype(x, dtype, copy=False) for x in tensors))
        return _execute.execute(converting(op, dtype), *tensors)

    return adapt


to_common = promoting()
to_floating = promoting(_dtypes.floating_of)
# For the ops in which NumPy takes bools as small integers.
counting_bools = promoting(lambda dtype: _dtypes.int8 if dtype is _dtypes.bool else dtype)
