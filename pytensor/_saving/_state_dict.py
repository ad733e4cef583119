"""The named state of modules and optimizers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .._exchange._conversion import convert
from .._tensor import Tensor
from .._typing import TensorLike
from .._variable import Variable


class Mismatch(NamedTuple):
    """The names of the variables that a state had no value for, and its names that no variable has."""

    missing_keys: list[str]
    unexpected_keys: list[str]


def read_variables(variables: Mapping[str, Variable]) -> dict[str, Tensor]:
    """Their current values, which no gradient follows."""
    return {name: variable.detach().copy() for name, variable in variables.items()}


def _differ(a: Tensor, b: Tensor) -> bool:
    """NaN does not differ from NaN."""
    return bool(((a != b) & ((a == a) | (b == b))).any())


def load_variables(variables: Mapping[str, Variable], state: Mapping[str, TensorLike], strict: bool = True) -> Mismatch:
    """Assigns each variable the value of its name. Everything is checked before anything changes.

    A variable with several names, such as a tied weight, needs only one of them.
    """
    first_names = {variables[name]: name for name in reversed(list(variables)) if name in state}
    missing = [name for name, variable in variables.items() if variable not in first_names]
    unknown = [name for name in state if name not in variables]
    if strict and (missing or unknown):
        raise ValueError(f"the state does not match: it lacks {missing}, and has the unknown names {unknown}")
    values = {name: convert(state[name], dtype=variables[name].dtype) for name in variables if name in state}
    for name, value in values.items():
        if value.shape != variables[name].shape:
            raise ValueError(f"{name} has shape {variables[name].shape}, but the state's has shape {value.shape}")
        if (first := first_names[variables[name]]) != name and _differ(values[first], value):
            raise ValueError(f"{first} and {name} are one variable, but the state gives them different values")
    for name, value in values.items():
        if first_names[variables[name]] == name:
            variables[name].assign(value)
    return Mismatch(missing, unknown)
