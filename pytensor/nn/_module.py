"""Modules: callables that hold variables."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._core._status import check_callable
from .._saving._state_dict import load_variables, read_variables
from .._tensor import Tensor
from .._typing import TensorLike
from .._variable import Variable

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["Module", "Sequential"]


def _members(name: str, value: Any, enclosing: tuple[int, ...] = ()) -> Iterator[tuple[str, Module | Tensor]]:
    """Each module and tensor within ``value``, under its dotted name."""
    if id(value) in enclosing:
        return
    if isinstance(value, Module | Tensor):
        yield name, value
    items: Iterable[tuple[Any, Any]] = ()
    if isinstance(value, Module):
        items = value._attributes()
    elif isinstance(value, Mapping):
        items = value.items()
    elif isinstance(value, list | tuple):
        items = enumerate(value)
    for key, item in items:
        yield from _members(f"{name}.{key}" if name else str(key), item, (*enclosing, id(value)))


def _check_keeps_variables(name: str, old: Any, new: Any) -> None:
    """A value in a variable's place would silently leave the parameters and the checkpoints."""
    if isinstance(old, Variable):
        lost = [] if new is None or isinstance(new, Variable | Module) else [name]
    else:
        plain = {key for key, member in _members(name, new) if not isinstance(member, Variable | Module)}
        lost = [key for key, member in _members(name, old) if key in plain and isinstance(member, Variable)]
    if lost:
        raise TypeError(
            f"{lost[0]} is a variable, and only another can take its place: change its value with assign(), or wrap "
            "the new one in pt.Variable"
        )


def _is_trainable_tensor(member: Module | Tensor) -> bool:
    if not isinstance(member, Tensor) or member.closed or not member.is_initialized:
        return False
    return bool(member.requires_grad and member.is_leaf)


class Module:
    """A callable whose state is the variables among its attributes, and in their modules, lists, tuples and dicts.

    A subclass defines ``forward``.
    """

    training = True

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        """What calling the module computes."""
        raise NotImplementedError(f"{type(self).__name__} must define forward()")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.forward(*args, **kwargs)

    def __setattr__(self, name: str, value: Any) -> None:
        old = vars(self).get(name)
        if old is not value and isinstance(old, Variable | list | tuple | dict):
            _check_keeps_variables(name, old, value)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        lines = [type(self).__name__]
        for name, member in list(_members("", self))[1:]:
            if isinstance(member, Variable):
                lines.append(f"  {name}: {member.dtype.name}{list(member.shape)}")
            elif isinstance(member, Module):
                lines.append(f"  {name}: {type(member).__name__}")
        return "\n".join(lines)

    def _attributes(self) -> Iterable[tuple[Any, Any]]:
        return vars(self).items()

    def _variables(self) -> dict[str, Variable]:
        variables = {}
        for name, member in _members("", self):
            if isinstance(member, Variable):
                variables[name] = member
            elif _is_trainable_tensor(member):
                raise TypeError(
                    f"{name} is a plain tensor that requires gradients, which a module neither trains nor saves: make "
                    "it a pt.Variable, or detach() it"
                )
        return variables

    def modules(self) -> list[Module]:
        """This module and those within it. One that is shared appears once."""
        return list({id(member): member for _, member in _members("", self) if isinstance(member, Module)}.values())

    def named_parameters(self) -> list[tuple[str, Variable]]:
        """The trainable variables with their dotted names. One that is shared appears once."""
        first_names: dict[Variable, str] = {}
        for name, variable in self._variables().items():
            first_names.setdefault(variable, name)
        return [(name, variable) for variable, name in first_names.items() if variable.trainable]

    def parameters(self) -> list[Variable]:
        """The trainable variables."""
        return [variable for _, variable in self.named_parameters()]

    def state_dict(self) -> dict[str, Tensor]:
        """The current value of every variable, trainable or not, by its dotted name. Nothing is copied."""
        return read_variables(self._variables())

    def load_state_dict(self, state: Mapping[str, TensorLike], strict: bool = True) -> None:
        """Assigns the variables by name. Unless ``strict`` is off, a missing or an unknown name is an error."""
        load_variables(self._variables(), state, strict)

    def train(self, mode: bool = True) -> Self:
        """Sets ``training`` on this module and on those within it."""
        for module in self.modules():
            module.training = mode
        return self

    def eval(self) -> Self:
        """``train(False)``."""
        return self.train(False)

    def clear_grad(self) -> None:
        """Drops the gradients that the variables have accumulated."""
        for _, member in _members("", self):
            if isinstance(member, Variable):
                member.clear_grad()

    zero_grad = clear_grad


class Sequential(Module):
    """Applies modules, or plain functions, one after another."""

    def __init__(self, *layers: Callable[[Any], Any]) -> None:
        for layer in layers:
            check_callable(layer, "each argument of Sequential")
        self.layers = list(layers)

    def _attributes(self) -> Iterable[tuple[Any, Any]]:
        return [*enumerate(self.layers), *(item for item in vars(self).items() if item[0] != "layers")]

    def forward(self, x: Any) -> Any:
        """The last layer's result."""
        for layer in self.layers:
            x = layer(x)
        return x

    def __getitem__(self, index: int) -> Any:
        return self.layers[index]

    def __len__(self) -> int:
        return len(self.layers)
