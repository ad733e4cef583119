"""Parameter groups, and the settings that each has."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .._core._dtypes import float64
from .._core._execute import execute_many
from .._core._op import Op
from .._tensor import Tensor
from .._variable import Variable

if TYPE_CHECKING:
    from ._optimizers import Optimizer

Value = TypeVar("Value")

_SET_RATE = Op("AssignVariableOp", dtype=float64)


def checked(name: str, value: float, below: float = math.inf) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a number, not {value!r}") from None
    if not 0 <= number < below:
        raise ValueError(f"{name} must be in [0, {below}), not {value}")
    return number


def fraction(name: str, value: float) -> float:
    return checked(name, value, 1)


def checked_betas(betas: tuple[float, float]) -> dict[str, float]:
    beta1, beta2 = betas
    return {"beta1": fraction("betas[0]", beta1), "beta2": fraction("betas[1]", beta2)}


def flag(_name: str, value: bool) -> bool:
    return bool(value)


class Group:
    """A run of an optimizer's parameters, which one op steps. Its rate is a variable, so a replay sees it change."""

    plan: tuple[Op, list[Tensor]]  # the op, and its operands before the gradients

    def __init__(self, start: int, size: int, device: str) -> None:
        self.indices = tuple(range(start, start + size))
        self.options: dict[str, Any] = {}
        self.rate = Variable(0.0, dtype=float64, device=device, trainable=False)

    def set_rate(self, rate: float | Tensor) -> None:
        execute_many(_SET_RATE, 0, self.rate.handle, rate)


class _Attribute(Generic[Value]):
    """An attribute of an optimizer that each group has a value of. Setting it takes effect in the next step."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def read(self, group: Group) -> Value:
        raise NotImplementedError

    def write(self, optimizer: Optimizer, group: Group, value: Value) -> None:
        raise NotImplementedError

    def __get__(self, optimizer: Optimizer | None, owner: type) -> Value:
        if optimizer is None:
            return self  # type: ignore[return-value]
        first, *others = map(self.read, optimizer._groups)
        if any(other != first for other in others):
            raise ValueError(f"the groups differ in {self._name}: read param_groups[i][{self._name!r}]")
        return first

    def __set__(self, optimizer: Optimizer, value: Value) -> None:
        for group in optimizer._groups:
            self.write(optimizer, group, value)


class Setting(_Attribute[Value]):
    """One of a group's options."""

    def __init__(self, option: str, check: Callable[[str, Any], Value]) -> None:
        self._option, self._check = option, check

    def read(self, group: Group) -> Value:
        value: Value = group.options[self._option]
        return value

    def write(self, optimizer: Optimizer, group: Group, value: Value) -> None:
        optimizer._configure(group, {self._option: self._check(self._name, value)})


class Betas(_Attribute[tuple[float, float]]):
    """How much of each moment a step keeps."""

    def read(self, group: Group) -> tuple[float, float]:
        return group.options["beta1"], group.options["beta2"]

    def write(self, optimizer: Optimizer, group: Group, value: tuple[float, float]) -> None:
        optimizer._configure(group, checked_betas(value))


class Rate(_Attribute[float]):
    """The learning rate."""

    def read(self, group: Group) -> float:
        return float(group.rate)

    def write(self, optimizer: Optimizer, group: Group, value: float) -> None:
        group.set_rate(checked("lr", value))


def settings_of(kind: type[Optimizer]) -> dict[str, _Attribute[Any]]:
    members = (item for base in reversed(kind.__mro__) for item in vars(base).items())
    return {name: member for name, member in members if isinstance(member, _Attribute)}


class ParameterGroup(Mapping[str, Any]):
    """A view of a group's "params" and its settings. The settings can be assigned."""

    def __init__(self, optimizer: Optimizer, group: Group) -> None:
        self._optimizer, self._group, self._settings = optimizer, group, settings_of(type(optimizer))

    def __getitem__(self, name: str) -> Any:
        if name == "params":
            return [self._optimizer.parameters[index] for index in self._group.indices]
        return self._settings[name].read(self._group)

    def __setitem__(self, name: str, value: Any) -> None:
        if name not in self._settings:
            kind = type(self._optimizer).__name__
            raise ValueError(f"{kind} has no setting {name!r}: a group can set {', '.join(self._settings)}")
        self._settings[name].write(self._optimizer, self._group, value)

    def __iter__(self) -> Iterator[str]:
        return iter(["params", *self._settings])

    def __len__(self) -> int:
        return 1 + len(self._settings)

    def __repr__(self) -> str:
        return repr(dict(self))
