"""Optimizers. A step over all the parameters is one C call."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from .._autograd._selected_rows import SelectedRows
from .._autograd._tape import no_grad
from .._core._dtypes import DType, float16, float32, float64, int64
from .._core._execute import assign, execute_many
from .._core._nest import flatten, flatten_like
from .._core._op import Op, cached_op
from .._core._overrides import overridable, own_piece
from .._exchange._conversion import asarray
from .._functions._creation import zeros, zeros_like
from .._functions._logic import where
from .._methods._backward import clear_grads
from .._saving._state_dict import load_variables, read_variables
from .._tensor import Tensor
from .._typing import TensorLike
from .._variable import Variable

__all__ = ["SGD", "Adam", "AdamW", "Optimizer"]

Value = TypeVar("Value")

# The slot in which a 16-bit parameter's small updates add up. It counts only while it rounds to the parameter.
_MASTER = "master"
_SET_RATE = Op("AssignVariableOp", dtype=float64)


def _checked(name: str, value: float, below: float = math.inf) -> float:
    if not 0 <= float(value) < below:
        raise ValueError(f"{name} must be in [0, {below}), not {value}")
    return float(value)


def _checked_betas(betas: tuple[float, float]) -> dict[str, float]:
    beta1, beta2 = betas
    return {"beta1": _checked("betas[0]", beta1, 1), "beta2": _checked("betas[1]", beta2, 1)}


def _flag(_name: str, value: bool) -> bool:
    return bool(value)


class _Setting(Generic[Value]):
    """An attribute of an optimizer that is an attribute of its op, so that setting it takes effect in the next step."""

    def __init__(self, option: str, check: Callable[[str, Any], Value]) -> None:
        self._option, self._check = option, check

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, optimizer: Optimizer | None, owner: type) -> Value:
        return self if optimizer is None else optimizer._options[self._option]  # type: ignore[return-value]

    def __set__(self, optimizer: Optimizer, value: Value) -> None:
        optimizer._configure(**{self._option: self._check(self._name, value)})


class Optimizer:
    """What the optimizers share. ``parameters`` holds variables or leaf tensors, in any nested structure.

    Each of the constructor's other arguments is an attribute, which may be set between steps.
    """

    _OP: str

    weight_decay = _Setting("weight_decay", _checked)
    lazy = _Setting("lazy", _flag)

    def __init__(self, parameters: Any, lr: float, **options: Any) -> None:
        is_lazy = isinstance(parameters, Iterable) and not isinstance(parameters, Tensor | Mapping | Sequence)
        self._structure = list(parameters) if is_lazy or isinstance(parameters, list) else parameters
        self.parameters: list[Tensor] = flatten(self._structure)
        self._check_parameters()
        self._options = options
        # The update ops work on variables, so a plain tensor is stepped through a stand-in.
        self._variables = [x if isinstance(x, Variable) else Variable(x, trainable=False) for x in self.parameters]
        self._stand_ins = [
            pair for pair in zip(self.parameters, self._variables, strict=True) if pair[0] is not pair[1]
        ]
        self._slots: list[dict[str, Variable]] = [{} for _ in self.parameters]
        self._start(lr)

    def _start(self, lr: float) -> None:
        """Makes what a pickle leaves out."""
        pieces = list(map(own_piece, self.parameters))
        self._pieces = self.parameters if all(map(operator.is_, pieces, self.parameters)) else pieces
        self._rate = Variable(0.0, dtype=float64, device=self._variables[0].handle.device, trainable=False)
        self.lr = lr
        self._configure()

    def _configure(self, **options: Any) -> None:
        """Changes the op's attributes, and fits the slots to them."""
        self._options = self._options | options
        self._slots = list(map(self._fitted_slots, self.parameters, self._slots))
        self._plan = self._plan_for(range(len(self.parameters)))

    def _check_parameters(self) -> None:
        if not self.parameters:
            raise ValueError("an optimizer needs at least one parameter")
        for index, x in enumerate(self.parameters):
            if not isinstance(x, Tensor) or not x.dtype.is_inexact:
                kind = x.dtype if isinstance(x, Tensor) else f"{type(x).__name__}{self._advice(x)}"
                raise TypeError(f"parameter {index} must be a floating or complex tensor, not {kind}")
            if not x.is_leaf:
                raise ValueError(f"parameter {index} is the result of a recorded op: make it a Variable")
        if len(set(map(id, self.parameters))) < len(self.parameters):
            raise ValueError("a parameter is given more than once")

    def _advice(self, mistake: object) -> str:
        """What to do about the usual mistakes."""
        if isinstance(self._structure, list) and any(isinstance(x, Mapping) and "params" in x for x in self._structure):
            return ": for parameter groups, make an optimizer for each group"
        return ": pass model.parameters()" if callable(mistake) or isinstance(mistake, str) else ""

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name not in ("_pieces", "_rate", "_plan")}
        return kept | {"_lr": self.lr}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start(vars(self).pop("_lr"))
        self._mend_loaded_state()

    def _mend_loaded_state(self) -> None:
        """Makes up for what a state that was stored in 16 bits has lost."""

    def _slot_names(self) -> tuple[str, ...]:
        """The state that the method keeps for each parameter, in the order that the op takes it."""
        return ()

    def _fitted_slots(self, parameter: Tensor, slots: dict[str, Variable]) -> dict[str, Variable]:
        is_half = parameter.dtype.itemsize < float32.itemsize
        names = (*self._slot_names(), _MASTER) if is_half else self._slot_names()
        dtype = float32 if is_half else parameter.dtype
        return {name: _slot(name, parameter, dtype, slots.get(name)) for name in names}

    def _plan_for(self, indices: Sequence[int]) -> tuple[Op, list[Tensor]]:
        """The op that steps these parameters, and its operands before the gradients."""
        slots = [slot.handle for index in indices for slot in self._slots[index].values()]
        op = cached_op(self._OP, N=len(indices), S=len(slots), **self._options)
        return op, [*(self._variables[index].handle for index in indices), *slots, self._rate]

    @property
    def lr(self) -> float:
        """The learning rate."""
        return float(self._rate)

    @lr.setter
    def lr(self, value: float) -> None:
        execute_many(_SET_RATE, 0, self._rate.handle, _checked("lr", value))

    def step(self, gradients: Any = None) -> None:
        """Updates the parameters from ``gradients``, which is structured as they are, or else from their ``grad``.

        A parameter whose gradient is None is left alone.
        """
        if self._stand_ins:
            self._step_with_stand_ins(gradients)
        elif gradients is None:
            self._apply([x.grad for x in self._pieces], self._pieces)
        else:
            self._apply(gradients, self.parameters)

    def _step_with_stand_ins(self, gradients: Any) -> None:
        for tensor, stand_in in self._stand_ins:
            stand_in.assign(tensor)
        self._apply([x.grad for x in self.parameters] if gradients is None else gradients, self.parameters)
        with no_grad():
            for tensor, stand_in in self._stand_ins:
                assign(tensor, stand_in)

    def _apply(self, gradients: Any, targets: list[Tensor]) -> None:
        """``targets`` are what the gradients are of: the parameters, or this process's pieces of them."""
        (op, operands), count = self._plan, len(targets)
        if targets is not self._pieces or type(gradients) is not list or list(map(type, gradients)) != [Tensor] * count:
            flat = self._one_for_each(gradients)
            present = [index for index in range(count) if flat[index] is not None]
            op, operands = self._plan if len(present) == count else self._plan_for(present)
            gradients = [part for index in present for part in gradient_operands(flat[index], targets[index])]
        execute_many(op, 0, *operands, *gradients)

    def _one_for_each(self, gradients: Any) -> list[Any]:
        is_flat = isinstance(gradients, list | tuple) and all(isinstance(grad, Tensor | None) for grad in gradients)
        if is_flat and len(gradients) == len(self.parameters):
            return list(gradients)
        try:
            return flatten_like(self._structure, list(gradients) if isinstance(gradients, Iterator) else gradients)
        except ValueError as error:
            raise ValueError(f"the gradients are not structured as the parameters are: {error}") from None

    def clear_grad(self) -> None:
        """Drops the gradients that the parameters have accumulated."""
        clear_grads(self._pieces)

    zero_grad = clear_grad

    def _state(self) -> dict[str, Variable]:
        named = {f"{index}.{name}": slot for index, slots in enumerate(self._slots) for name, slot in slots.items()}
        return {"lr": Variable(self.lr, dtype=float64), **named}

    def state_dict(self) -> dict[str, Tensor]:
        """The learning rate and each parameter's state, as tensors that ``save`` accepts."""
        return read_variables(self._state())

    def load_state_dict(self, state: Mapping[str, TensorLike]) -> None:
        """Restores what ``state_dict`` gave, for the same parameters in the same order."""
        variables = self._state()
        # Without its master copy, a parameter goes on from the value that it has.
        blank = {
            name: zeros_like(slot) for name, slot in variables.items() if name.endswith(_MASTER) and name not in state
        }
        load_variables(variables, {**blank, **state})
        self.lr = float(variables["lr"])
        self._mend_loaded_state()


@overridable
def gradient_operands(gradient: TensorLike, parameter: Tensor) -> list[Tensor]:
    if isinstance(gradient, SelectedRows) and gradient.shape == parameter.shape:
        *rows, values = gradient._parts(merged=False) or [gradient]
        return [*rows, asarray(values, dtype=parameter.dtype)]
    return [asarray(gradient, dtype=parameter.dtype)]


def _slot(name: str, parameter: Tensor, dtype: DType, existing: Variable | None) -> Variable:
    """The slot that exists, widened to ``dtype`` if need be, or else a new one."""
    if name == "step":
        return Variable(zeros((), dtype=int64)) if existing is None else existing
    if existing is not None and existing.dtype is dtype:
        return existing
    return Variable(zeros_like(parameter) if existing is None else existing, dtype=dtype, trainable=False)


class SGD(Optimizer):
    """Gradient descent, with optional momentum.

    With ``lazy``, a sparse gradient updates only its own rows, where momentum and decay would move the others too.
    """

    _OP = "SGDUpdate"

    momentum = _Setting("momentum", _checked)
    nesterov = _Setting("use_nesterov", _flag)

    def __init__(
        self,
        parameters: Any,
        lr: float = 1e-3,
        momentum: float = 0.0,
        *,
        weight_decay: float = 0.0,
        nesterov: bool = False,
        lazy: bool = False,
    ) -> None:
        super().__init__(
            parameters,
            lr,
            momentum=_checked("momentum", momentum),
            weight_decay=_checked("weight_decay", weight_decay),
            use_nesterov=bool(nesterov),
            lazy=bool(lazy),
        )

    def _slot_names(self) -> tuple[str, ...]:
        return ("momentum_buffer",) if self.momentum else ()


class Adam(Optimizer):
    """Adam. ``weight_decay`` is added to the gradient.

    With ``lazy``, a sparse gradient updates only its own rows, where the moments would move the others too.
    """

    _OP = "AdamUpdate"
    _DECOUPLED = False

    eps = _Setting("epsilon", _checked)

    def __init__(
        self,
        parameters: Any,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        *,
        lazy: bool = False,
    ) -> None:
        super().__init__(
            parameters,
            lr,
            **_checked_betas(betas),
            epsilon=_checked("eps", eps),
            weight_decay=_checked("weight_decay", weight_decay),
            decoupled=self._DECOUPLED,
            lazy=bool(lazy),
        )

    @property
    def betas(self) -> tuple[float, float]:
        """How much of each moment a step keeps."""
        return self._options["beta1"], self._options["beta2"]

    @betas.setter
    def betas(self, betas: tuple[float, float]) -> None:
        self._configure(**_checked_betas(betas))

    def _slot_names(self) -> tuple[str, ...]:
        return "exp_avg", "exp_avg_sq", "step"

    def _mend_loaded_state(self) -> None:
        # A second moment that underflowed would divide the first by epsilon alone.
        for parameter, slots in zip(self.parameters, self._slots, strict=True):
            if parameter.dtype is float16:
                mean, square = slots["exp_avg"], slots["exp_avg_sq"]
                square.assign(where(square == 0, mean * mean, square))


class AdamW(Adam):
    """Adam whose ``weight_decay`` shrinks the parameters directly."""

    _DECOUPLED = True

    def __init__(
        self,
        parameters: Any,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        *,
        lazy: bool = False,
    ) -> None:
        super().__init__(parameters, lr, betas, eps, weight_decay, lazy=lazy)
