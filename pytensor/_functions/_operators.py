"""The ops behind Python's operators."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .. import _bridge
from .._bridge import is_tensor
from .._core import _dtypes
from .._core._execute import SNAPSHOT, assign, binary, execute, execute_many, snapshot, unary
from .._core._op import Op, cached_op
from .._core._overrides import overridable
from .._exchange import _conversion
from ..errors import DTypeError
from ._fallbacks import execute_otherwise
from ._mixed import mixing
from ._out import may_narrow, narrowed
from ._promotion import common_dtype, converting, counting_bools, is_operand, promoting, to_common, to_floating

if TYPE_CHECKING:
    from .._tensor import Tensor


def _running(name: str) -> Callable[..., Tensor]:
    op = Op(name)
    return lambda *tensors: execute(op, *tensors)


def _complex_abs(z: Tensor) -> Tensor:
    return unary(cached_op("ComplexAbs", Tout=_dtypes.real_of(z.dtype)), z)


def _arithmetic(name: str, adapt: Callable[..., Tensor]) -> Op:
    return Op(name, adapt=adapt, update=Op(name, in_place=True))


ADD = _arithmetic("AddV2", promoting(bool=_running("LogicalOr")))
SUBTRACT = _arithmetic("Sub", to_common)
MULTIPLY = _arithmetic("Mul", promoting(bool=_running("LogicalAnd")))
DIVIDE = _arithmetic("RealDiv", to_floating)
FLOOR_DIVIDE = _arithmetic("FloorDiv", counting_bools)
REMAINDER = _arithmetic("FloorMod", counting_bools)
POW = _arithmetic("Pow", counting_bools)
MATMUL = _arithmetic("MatrixProduct", mixing(to_common, "MixedProduct"))
BITWISE_AND = _arithmetic("BitwiseAnd", to_common)
BITWISE_OR = _arithmetic("BitwiseOr", to_common)
BITWISE_XOR = _arithmetic("BitwiseXor", to_common)
LEFT_SHIFT = _arithmetic("LeftShift", counting_bools)
RIGHT_SHIFT = _arithmetic("RightShift", counting_bools)
EQUAL: Op = Op("Equal", adapt=to_common)
NOT_EQUAL: Op = Op("NotEqual", adapt=to_common)
LESS = Op("Less", adapt=to_common)
LESS_EQUAL = Op("LessEqual", adapt=to_common)
GREATER = Op("Greater", adapt=to_common)
GREATER_EQUAL = Op("GreaterEqual", adapt=to_common)
NEGATIVE = Op("Neg")
POSITIVE = SNAPSHOT
INVERT = Op("Invert")
ABS = Op("Abs", adapt=promoting(bool=snapshot, complex=_complex_abs))


def _operate_otherwise(op: Op, left: Any, right: Any) -> Any:
    tensor, other = (left, right) if is_tensor(left) else (right, left)
    return execute_otherwise(op, left, right) if is_operand(tensor, other) else NotImplemented


@overridable
def update_atomically(op: Op, target: Tensor, other: Any) -> bool:
    """Runs the op into the target, if converting the operand is all that it takes, and says whether it did."""
    own, common = target.dtype, common_dtype(target, other)
    # For the sake of an atomic update, a floating variable rounds a wider operand.
    dtype = own if target._is_variable and own.is_inexact and common.kind == own.kind else common
    if dtype is own or (may_narrow(dtype, own) and op is not MATMUL):
        with contextlib.suppress(DTypeError):  # from an op that has no kernel for this dtype
            operand = _conversion.asarray(other, dtype=dtype if _conversion.python_dtype(other) else None)
            execute_many(converting(op.update, dtype), 0, target, operand)
            return True
    return False


def _update_otherwise(op: Op, target: Tensor, other: Any) -> Any:
    """An in-place operator whose operand does not suit the target as it is."""
    if not is_operand(target, other):
        return NotImplemented
    if update_atomically(op, target, other):
        return target
    result = binary(op, target, other)
    if op is MATMUL and result.shape != target.shape:
        raise ValueError(f"the product has shape {result.shape}, and cannot be written in place to {target.shape}")
    assign(target, narrowed(result, target))
    return target


_bridge.register(operate_otherwise=_operate_otherwise, update_otherwise=_update_otherwise)
_bridge.register(add=ADD, sub=SUBTRACT, mul=MULTIPLY, truediv=DIVIDE, floordiv=FLOOR_DIVIDE, mod=REMAINDER, pow=POW)
_bridge.register(and_=BITWISE_AND, or_=BITWISE_OR, xor=BITWISE_XOR, lshift=LEFT_SHIFT, rshift=RIGHT_SHIFT)
_bridge.register(eq=EQUAL, ne=NOT_EQUAL, lt=LESS, le=LESS_EQUAL, gt=GREATER, ge=GREATER_EQUAL)
_bridge.register(matmul=MATMUL, neg=NEGATIVE, pos=POSITIVE, invert=INVERT, abs=ABS)
