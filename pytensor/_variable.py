"""Variables: tensors whose updates are atomic, and which outlive scopes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._bridge import is_tensor
from ._core import _devices
from ._core._execute import execute_many, snapshot
from ._core._handles import call_for_tensor
from ._core._op import Op, cached_op
from ._core._scope import unscoped
from ._core._state import current_state
from ._exchange._casting import check_converts
from ._exchange._conversion import asarray, convert
from ._functions._operators import ADD, SUBTRACT
from ._functions._promotion import converting
from ._methods._construction import initialise
from ._native import lib
from ._tensor import Tensor
from ._typing import DTypeLike, TensorLike

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["Variable"]

# The shared name under which each variable is a new one.
_ANONYMOUS = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"
_ASSIGN = Op("AssignVariableOp", validate_shape=True)
_ASSIGN_ADD, _ASSIGN_SUB = Op("AssignAddVariableOp"), Op("AssignSubVariableOp")
# These do the same, and can convert their operand without a whole cast.
_OPERATORS = {_ASSIGN_ADD: ADD.update, _ASSIGN_SUB: SUBTRACT.update}


class Variable(Tensor):
    """A place that holds one value at a time, and stands for that value wherever a tensor is accepted.

    Tapes and ``backward()`` follow one that is ``trainable``, as floating and complex ones are by default.
    """

    handle: Tensor  # the resource tensor, for raw ops
    _is_variable = True
    _not_copied = (*Tensor._not_copied, "handle")

    def __init__(
        self,
        value: TensorLike,
        *,
        dtype: DTypeLike = None,
        device: str | None = None,
        name: str | None = None,
        trainable: bool | None = None,
        persistable: bool = False,
    ) -> None:
        with _devices.device(device):
            initial = convert(value, dtype=dtype, device=device)
            initialise(self, initial, not (initial.dtype.is_inexact if trainable is None else trainable))
        self._label(value, name, persistable)

    def _become(self, fresh: Tensor) -> None:
        create = cached_op("VarHandleOp", dtype=fresh.dtype, shape=fresh.shape, shared_name=_ANONYMOUS)
        with _devices.device(current_state().device or fresh.device):
            self.handle = unscoped(execute_many(create, 1)[0])
            execute_many(_ASSIGN, 0, self.handle, fresh)
        self._take_handle(call_for_tensor(lib.PT_VariableValueHandle, self.handle._pointer))

    @classmethod
    def _of_resource(cls, resource: Tensor, name: str, trainable: bool) -> Self:
        """Stands for a variable that exists already. Raises if that has no value."""
        variable = cls.__new__(cls)
        variable.handle, variable.name = resource, name
        variable._take_handle(call_for_tensor(lib.PT_VariableValueHandle, resource._pointer))
        variable.trainable = variable.dtype.is_inexact and trainable
        return variable

    trainable = Tensor.requires_grad

    def read_value(self) -> Tensor:
        """The current value, which later updates leave alone. Nothing is copied."""
        return snapshot(self)

    def _update(self, op: Op, value: TensorLike) -> Self:
        dtype = self.dtype  # asarray is the quicker, and casts nothing to a float that convert would refuse
        if (
            is_tensor(value)
            and value.dtype is not dtype
            and dtype.is_inexact
            and op in _OPERATORS
            and not value._is_proxy
        ):
            check_converts(value, value.dtype, dtype)
            execute_many(converting(_OPERATORS[op], dtype), 0, self, value)
        else:
            execute_many(op, 0, self.handle, asarray(value, dtype) if dtype.is_inexact else convert(value, dtype))
        return self

    def assign(self, value: TensorLike) -> Self:
        """Replaces the value with another of the same shape."""
        return self._update(_ASSIGN, value)

    def assign_add(self, delta: TensorLike) -> Self:
        """Adds to the value, atomically."""
        return self._update(_ASSIGN_ADD, delta)

    def assign_sub(self, delta: TensorLike) -> Self:
        """Subtracts from the value, atomically."""
        return self._update(_ASSIGN_SUB, delta)

    def close(self) -> None:
        """Frees the variable. Values that were read from it stay valid."""
        super().close()
        self.handle.close()

    __iadd__ = assign_add
    __isub__ = assign_sub
    __hash__ = object.__hash__
