"""Modules: callables that hold variables."""

from __future__ import annotations

import copy
import types
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, Protocol, TypeVar, overload

from .._core._dtypes import DType, as_dtype
from .._core._status import check_callable
from .._methods._construction import initialise
from .._saving._state_dict import Mismatch, load_variables, read_variables
from .._tensor import Tensor
from .._typing import DTypeLike, TensorLike
from .._variable import Variable

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

__all__ = ["Module", "Sequential"]

Arguments = ParamSpec("Arguments")
Result_co = TypeVar("Result_co", covariant=True)
_Layers = tuple[Callable[[Any], Any], ...]
if TYPE_CHECKING:
    import typing_extensions

    Output_co = typing_extensions.TypeVar("Output_co", covariant=True, default=Tensor)
else:
    Output_co = TypeVar("Output_co", covariant=True)


class _HasForward(Protocol[Arguments, Result_co]):
    """Lends the signature of a module's ``forward`` to its ``__call__``."""

    def forward(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result_co: ...


class ForwardHook:
    """A hook on a module's calls. As a ``with`` block, it removes itself at the end."""

    def __init__(self, hooks: list[ForwardHook], function: Callable[..., Any], is_before: bool) -> None:
        self._hooks, self._function, self._is_before = hooks, function, is_before

    def remove(self) -> None:
        """Stops the hook from running. Removing it again does nothing."""
        if self in self._hooks:
            self._hooks.remove(self)

    def __enter__(self) -> None:
        return None

    def __exit__(self, *exception: object) -> None:
        self.remove()


def _members(name: str, value: Any, enclosing: tuple[int, ...] = ()) -> Iterator[tuple[str, Any]]:
    """Each module, tensor and plain function within ``value``, under its dotted name."""
    if id(value) in enclosing:
        return
    if isinstance(value, Module | Tensor | types.FunctionType):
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
        plain = {
            key
            for key, member in _members(name, new)
            if isinstance(member, Tensor) and not isinstance(member, Variable)
        }
        lost = [key for key, member in _members(name, old) if key in plain and isinstance(member, Variable)]
    if lost:
        raise TypeError(
            f"{lost[0]} is a variable, and only another can take its place: change its value with assign(), or wrap "
            "the new one in pt.Variable"
        )


def _is_setting(value: Any) -> bool:
    return (
        all(map(_is_setting, value)) and bool(value) if type(value) is tuple else isinstance(value, int | float | str)
    )


def _heading(module: Module) -> str:
    """Its class, and those of its public attributes that are numbers, strings or tuples of them."""
    public = ((name, value) for name, value in vars(module).items() if name[:1] != "_" and name != "training")
    settings = ", ".join(f"{name}={value!r}" for name, value in public if _is_setting(value))
    return type(module).__name__ + (f"({settings})" if settings else "")


def _is_trainable_tensor(member: object) -> bool:
    if not isinstance(member, Tensor) or member.closed or not member.is_initialized:
        return False
    return bool(member.requires_grad and member.is_leaf)


class Module:
    """A callable whose state is the variables among its attributes, and in their modules, lists, tuples and dicts.

    A subclass defines ``forward``.
    """

    training = True
    _forward_hooks: Sequence[ForwardHook] = ()

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        """What calling the module computes."""
        raise NotImplementedError(f"{type(self).__name__} must define forward()")

    if TYPE_CHECKING:

        def __call__(
            self: _HasForward[Arguments, Result_co], *args: Arguments.args, **kwargs: Arguments.kwargs
        ) -> Result_co: ...

    else:

        def __call__(self, *args: Any, **kwargs: Any) -> Any:
            return self._call_with_hooks(args, kwargs) if self._forward_hooks else self.forward(*args, **kwargs)

    def _call_with_hooks(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        hooks = list(self._forward_hooks)  # one may remove itself
        for hook in hooks:
            if hook._is_before and (replacement := hook._function(self, args)) is not None:
                args = replacement if isinstance(replacement, tuple) else (replacement,)
        result = self.forward(*args, **kwargs)
        for hook in hooks:
            if not hook._is_before and (replacement := hook._function(self, args, result)) is not None:
                result = replacement
        return result

    def _add_hook(self, function: Callable[..., Any], is_before: bool) -> ForwardHook:
        check_callable(function, "a hook")
        hooks: list[ForwardHook] = vars(self).setdefault("_forward_hooks", [])
        hooks.append(hook := ForwardHook(hooks, function, is_before))
        return hook

    def register_forward_hook(self, hook: Callable[[Self, tuple[Any, ...], Any], Any]) -> ForwardHook:
        """Calls ``hook(module, args, result)`` after each call. What it returns, unless None, replaces the result."""
        return self._add_hook(hook, is_before=False)

    def register_forward_pre_hook(self, hook: Callable[[Self, tuple[Any, ...]], Any]) -> ForwardHook:
        """Calls ``hook(module, args)`` before each call. What it returns, unless None, replaces ``args``."""
        return self._add_hook(hook, is_before=True)

    def __setattr__(self, name: str, value: Any) -> None:
        old = vars(self).get(name)
        if old is not value and isinstance(old, Variable | list | tuple | dict):
            _check_keeps_variables(name, old, value)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        lines = [_heading(self)]
        for name, member in list(_members("", self))[1:]:
            if isinstance(member, Variable):
                lines.append(f"  {name}: {member.dtype.name}{list(member.shape)}")
            elif isinstance(member, Module):
                lines.append(f"  {name}: {_heading(member)}")
            elif isinstance(member, types.FunctionType):
                lines.append(f"  {name}: {member.__name__}")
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

    def load_state_dict(self, state: Mapping[str, TensorLike], strict: bool = True) -> Mismatch:
        """Assigns the variables by name, and returns the ``missing_keys`` and the ``unexpected_keys``.

        Unless ``strict`` is off, either kind is an error.
        """
        return load_variables(self._variables(), state, strict)

    def astype(self, dtype: DTypeLike) -> Self:
        """A deep copy whose real floating variables and tensors have ``dtype``. Tied variables stay tied."""
        if (dtype := as_dtype(dtype)).kind != "float":
            raise TypeError(f"dtype must be a real floating one, not {dtype}")
        twin = copy.deepcopy(self)
        wide = {id(x): wanted for module in twin.modules() for x, wanted in module._own_dtypes(dtype)}
        for name, x in _members("", twin):
            wanted = wide.get(id(x), dtype)
            if isinstance(x, Tensor) and x.is_initialized and x.dtype.kind == "float" and x.dtype is not wanted:
                if x._is_proxy:
                    raise TypeError(f"{name} is distributed: change the module's dtype before distributing it")
                # Nothing has seen the twin's tensors yet, so each can start again where it is.
                initialise(x, x.detach().astype(wanted), x.stop_gradient)
        return twin

    def _own_dtypes(self, dtype: DType) -> Iterable[tuple[Tensor, DType]]:
        """The tensors that may need another dtype than the ``dtype`` of the module, each with its own."""
        return ()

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


class Sequential(Module, Generic[Output_co]):
    """Applies modules, or plain functions, one after another."""

    @overload
    def __init__(self, *layers: Unpack[tuple[Unpack[_Layers], Callable[[Any], Output_co]]]) -> None: ...

    @overload
    def __init__(self: Sequential[Tensor], *layers: Callable[[Any], Any]) -> None: ...

    def __init__(self, *layers: Callable[[Any], Any]) -> None:  # type: ignore[misc]
        for layer in layers:
            check_callable(layer, "each argument of Sequential")
        self.layers = list(layers)

    def _attributes(self) -> Iterable[tuple[Any, Any]]:
        return [*enumerate(self.layers), *(item for item in vars(self).items() if item[0] != "layers")]

    def forward(self, x: Any) -> Output_co:
        """The last layer's result."""
        for layer in self.layers:
            x = layer(x)
        result: Output_co = x
        return result

    def __getitem__(self, index: int) -> Any:
        return self.layers[index]

    def __len__(self) -> int:
        return len(self.layers)
