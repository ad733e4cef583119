"""Optimizers. A step of SGD or Adam is one C call for each parameter group."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import Any

from .._autograd._selected_rows import SelectedRows
from .._autograd._tape import no_grad
from .._core._dtypes import DType, float16, float32, int64
from .._core._execute import assign, execute, execute_many, snapshot
from .._core._nest import flatten, flatten_like
from .._core._op import Op, cached_op
from .._core._overrides import overridable, own_piece
from .._exchange._conversion import asarray
from .._functions._creation import zeros, zeros_like
from .._functions._logic import where
from .._functions._range import widened
from .._methods._backward import clear_grads
from .._saving._state_dict import load_variables, read_variables
from .._tensor import Tensor
from .._typing import TensorLike
from .._variable import Variable
from ._groups import Betas, Group, ParameterGroup, Rate, Setting, checked, checked_betas, flag, fraction, settings_of

__all__ = ["SGD", "Adam", "AdamW", "Optimizer", "RMSprop"]

# The slot in which a 16-bit parameter's small updates add up. It counts only while it rounds to the parameter.
_MASTER = "master"


def _are_groups(parameters: Any, settings: Container[str]) -> bool:
    """Whether these are parameter groups, rather than nested parameters of which some are named "params"."""
    if not isinstance(parameters, list | tuple) or not all(isinstance(x, Mapping) for x in parameters):
        return False
    others = [value for x in parameters for key, value in x.items() if key != "params" and key not in settings]
    return any("params" in x for x in parameters) and not any(isinstance(x, Tensor) for x in flatten(others))


def _own_copy(parameters: Any) -> Any:
    """Of a list, which its owner may change, or of an iterable that can be read only once."""
    is_lazy = isinstance(parameters, Iterable) and not isinstance(parameters, Tensor | Mapping | Sequence)
    return list(parameters) if is_lazy or isinstance(parameters, list) else parameters


class Optimizer:
    """What the optimizers share. ``parameters`` holds variables or leaf tensors, in any nested structure.

    It may also be a list of parameter groups: dicts with the key "params", and any settings that are their own. Each of
    the constructor's other arguments is an attribute, which may be set between steps, and then holds for every group.
    """

    _OP: str
    _OWN_SLOTS: tuple[str, ...] = ()  # those that the op does not take

    lr = Rate()
    weight_decay = Setting("weight_decay", checked)

    def __init__(self, parameters: Any, lr: float, **options: Any) -> None:
        given, settings = _own_copy(parameters), settings_of(type(self))
        if _are_groups(given, settings):
            if not all("params" in group for group in given):
                raise ValueError('each parameter group needs the key "params"')
            self._structure = [{"params": _own_copy(group["params"])} for group in given]
            sizes = [len(flatten(group)) for group in self._structure]
        else:
            self._structure, sizes, given = given, [len(flatten(given))], [{}]
        self.parameters: list[Tensor] = flatten(self._structure)
        self._check_parameters()
        # The update ops work on variables, so a plain tensor is stepped through a stand-in.
        self._variables = [x if isinstance(x, Variable) else Variable(x, trainable=False) for x in self.parameters]
        self._stand_ins = [
            pair for pair in zip(self.parameters, self._variables, strict=True) if pair[0] is not pair[1]
        ]
        self._slots: list[dict[str, Variable]] = [{} for _ in self.parameters]
        self._start([(size, lr, options) for size in sizes])
        for group, own in zip(self.param_groups, given, strict=True):
            for name in own:
                if name != "params":
                    group[name] = own[name]

    def _start(self, groups: list[tuple[int, float, dict[str, Any]]]) -> None:
        """Makes what a pickle leaves out, from each group's size, rate and options."""
        pieces = list(map(own_piece, self.parameters))
        self._pieces = self.parameters if all(map(operator.is_, pieces, self.parameters)) else pieces
        self._groups: list[Group] = []
        start = 0
        for size, lr, options in groups:
            self._groups.append(group := Group(start, size, self._variables[0].handle.device))
            group.set_rate(checked("lr", lr))
            self._configure(group, options)
            start += size

    def _configure(self, group: Group, options: dict[str, Any]) -> None:
        """Changes the attributes of a group's op, and fits its slots to them."""
        group.options = group.options | options
        for index in group.indices:
            self._slots[index] = self._fitted_slots(group, self.parameters[index], self._slots[index])
        group.plan = self._plan_for(group, group.indices)

    @property
    def param_groups(self) -> list[ParameterGroup]:
        """Each group's "params" and settings, by name. Setting an item takes effect in the next step."""
        return [ParameterGroup(self, group) for group in self._groups]

    def __repr__(self) -> str:
        lines = [type(self).__name__]
        for group in self.param_groups:
            count, settings = len(group["params"]), (f"{key}={group[key]!r}" for key in group if key != "params")
            lines.append(f"  {count} parameter{'s' * (count != 1)}: {', '.join(settings)}")
        return "\n".join(lines)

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
        return ": pass model.parameters()" if callable(mistake) or isinstance(mistake, str) else ""

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name not in ("_pieces", "_groups")}
        return kept | {"_groups": [(len(group.indices), float(group.rate), group.options) for group in self._groups]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "_groups" in state:
            self._start(state["_groups"])
        else:  # a pickle of 0.1.0
            self._start([(len(self.parameters), vars(self).pop("_lr"), vars(self).pop("_options"))])
        self._mend_loaded_state()

    def _mend_loaded_state(self) -> None:
        """Makes up for what a state that was stored in 16 bits has lost."""

    def _slot_names(self, options: dict[str, Any]) -> tuple[str, ...]:
        """The state that the method keeps for each parameter, in the order that the op takes it."""
        return ()

    def _fitted_slots(self, group: Group, parameter: Tensor, slots: dict[str, Variable]) -> dict[str, Variable]:
        is_half = parameter.dtype.itemsize < float32.itemsize
        names = (*self._slot_names(group.options), _MASTER) if is_half else self._slot_names(group.options)
        dtype = float32 if is_half else parameter.dtype
        return {name: _slot(name, parameter, dtype, slots.get(name)) for name in names}

    def _plan_for(self, group: Group, indices: Sequence[int]) -> tuple[Op, list[Tensor]]:
        """The op that steps these parameters, and its operands before the gradients."""
        slots = [slot.handle for i in indices for name, slot in self._slots[i].items() if name not in self._OWN_SLOTS]
        op = cached_op(self._OP, N=len(indices), S=len(slots), **self._attributes(group.options))
        return op, [*(self._variables[index].handle for index in indices), *slots, group.rate]

    def _attributes(self, options: dict[str, Any]) -> dict[str, Any]:
        """Those of the op."""
        return options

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
        count = len(targets)
        if targets is self._pieces and type(gradients) is list and list(map(type, gradients)) == [Tensor] * count:
            if len(self._groups) == 1 and not self._OWN_SLOTS:
                op, operands = self._groups[0].plan
                execute_many(op, 0, *operands, *gradients)
                return
        else:
            gradients = self._one_for_each(gradients)
        for group in self._groups:
            present = [index for index in group.indices if gradients[index] is not None]
            self._update(group, present, [gradients[i] for i in present], [targets[i] for i in present])

    def _update(self, group: Group, indices: list[int], gradients: list[Any], targets: list[Tensor]) -> None:
        op, operands = group.plan if len(indices) == len(group.indices) else self._plan_for(group, indices)
        parts = map(gradient_operands, gradients, targets)
        execute_many(op, 0, *operands, *itertools.chain.from_iterable(parts))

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
        return {name: Variable(group.rate, trainable=False) for name, group in self._rate_names()} | named

    def _rate_names(self) -> list[tuple[str, Group]]:
        return [(f"lr.{number}" if number else "lr", group) for number, group in enumerate(self._groups)]

    def state_dict(self) -> dict[str, Tensor]:
        """Each group's learning rate and each parameter's state, as tensors that ``save`` accepts."""
        return read_variables(self._state())

    def load_state_dict(self, state: Mapping[str, TensorLike]) -> None:
        """Restores what ``state_dict`` gave, for the same parameters in the same order."""
        variables = self._state()
        # Without its master copy, a parameter goes on from the value that it has.
        blank = {
            name: zeros_like(slot) for name, slot in variables.items() if name.endswith(_MASTER) and name not in state
        }
        # The state of an optimizer without groups has one rate for all.
        rates = {name: state["lr"] for name, _ in self._rate_names() if "lr" in state and "lr.1" not in state}
        load_variables(variables, {**blank, **rates, **state})
        for name, group in self._rate_names():
            group.set_rate(checked(name, float(variables[name])))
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

    momentum = Setting("momentum", checked)
    nesterov = Setting("use_nesterov", flag)
    lazy = Setting("lazy", flag)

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
            momentum=checked("momentum", momentum),
            weight_decay=checked("weight_decay", weight_decay),
            use_nesterov=bool(nesterov),
            lazy=bool(lazy),
        )

    def _slot_names(self, options: dict[str, Any]) -> tuple[str, ...]:
        return ("momentum_buffer",) if options["momentum"] else ()


class Adam(Optimizer):
    """Adam. ``weight_decay`` is added to the gradient.

    With ``lazy``, a sparse gradient updates only its own rows, where the moments would move the others too.
    """

    _OP = "AdamUpdate"
    _DECOUPLED = False

    betas = Betas()
    eps = Setting("epsilon", checked)
    lazy = Setting("lazy", flag)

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
            **checked_betas(betas),
            epsilon=checked("eps", eps),
            weight_decay=checked("weight_decay", weight_decay),
            decoupled=self._DECOUPLED,
            lazy=bool(lazy),
        )

    def _slot_names(self, options: dict[str, Any]) -> tuple[str, ...]:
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


def _by_parts(function: Callable[..., Tensor], *operands: Tensor) -> Tensor:
    """A complex number counts as two real ones."""
    dtype = operands[0].dtype
    if dtype.kind != "complex":
        return function(*operands)
    real, imag = function(*(x.real for x in operands)), function(*(x.imag for x in operands))
    return execute(cached_op("Complex", Tout=dtype), real, imag)


class RMSprop(Optimizer):
    """Divides each gradient by the root of its running mean square, or with ``centered`` of its running variance."""

    # The quotients are computed by several ops, and then stand for the gradients in a step of SGD.
    _OP = "SGDUpdate"
    _OWN_SLOTS = ("square_avg", "grad_avg")

    alpha = Setting("alpha", fraction)
    eps = Setting("epsilon", checked)
    momentum = Setting("momentum", checked)
    centered = Setting("centered", flag)

    def __init__(
        self,
        parameters: Any,
        lr: float = 1e-2,
        alpha: float = 0.99,
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        momentum: float = 0.0,
        centered: bool = False,
    ) -> None:
        super().__init__(
            parameters,
            lr,
            alpha=fraction("alpha", alpha),
            epsilon=checked("eps", eps),
            weight_decay=checked("weight_decay", weight_decay),
            momentum=checked("momentum", momentum),
            centered=bool(centered),
        )

    def _slot_names(self, options: dict[str, Any]) -> tuple[str, ...]:
        optional = {"grad_avg": options["centered"], "momentum_buffer": options["momentum"]}
        return "square_avg", *(name for name, is_needed in optional.items() if is_needed)

    def _attributes(self, options: dict[str, Any]) -> dict[str, Any]:
        return {"momentum": options["momentum"]}

    def _quotient(self, options: dict[str, Any], index: int, gradient: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
        """For this process's piece of a parameter; and the new values of its running means."""
        x, alpha = own_piece(self._variables[index]), options["alpha"]
        if gradient.shape != x.shape:
            raise ValueError(f"parameter {index} has shape {x.shape}, but its gradient has shape {gradient.shape}")
        gradient = widened(gradient)
        if options["weight_decay"]:
            gradient = gradient + options["weight_decay"] * widened(x)
        news = {"square_avg": _by_parts(Tensor.square, gradient)} | (
            {"grad_avg": gradient} if options["centered"] else {}
        )
        means = {name: alpha * own_piece(self._slots[index][name]) + (1 - alpha) * new for name, new in news.items()}

        def divide(gradient: Tensor, square: Tensor, mean: Tensor | None = None) -> Tensor:
            spread = square if mean is None else (square - mean.square()).clip(0)
            return gradient / (spread.sqrt() + float(options["epsilon"]))

        return _by_parts(divide, gradient, *means.values()), means

    def _update(self, group: Group, indices: list[int], gradients: list[Any], targets: list[Tensor]) -> None:
        with no_grad():
            dense = (snapshot(x) if isinstance(x, SelectedRows) else x for x in gradients)
            pieces = (operands[0] for operands in map(gradient_operands, dense, targets))
            results = [self._quotient(group.options, *pair) for pair in zip(indices, pieces, strict=True)]
            super()._update(group, indices, [quotient for quotient, _ in results], list(map(own_piece, targets)))
            for index, (_, means) in zip(indices, results, strict=True):
                for name, mean in means.items():
                    assign(own_piece(self._slots[index][name]), mean)
