"""The functions of ``raw_ops`` for the ops that C code has registered."""

from __future__ import annotations

import inspect
import itertools
import keyword
from collections.abc import Callable
from typing import Any

from .._core._dtypes import BY_CODE
from .._core._op import attr_value
from .._core._status import text
from .._native import ffi, lib
from ._raw import Argument, run_raw


def definitions() -> dict[str, Any]:
    """Each ``PT_UserOp*``, by its name."""
    return {text(op.name): op for op in itertools.takewhile(bool, map(lib.PT_GetUserOp, itertools.count()))}


def _arguments(args: Any, count: int) -> list[Argument]:
    return [(BY_CODE[args[i].dtype].name if args[i].dtype else "T", None) for i in range(count)]


def _parameter(name: str, default: Any = inspect.Parameter.empty) -> inspect.Parameter:
    spelled = f"{name}_" if keyword.iskeyword(name) or name == "name" else name
    return inspect.Parameter(spelled, inspect.Parameter.KEYWORD_ONLY, default=default)


def function_of(op_name: str) -> Callable[..., Any]:
    op = definitions().get(op_name)
    if op is None:
        raise AttributeError(f"there is no op named {op_name!r}")
    takes, gives = _arguments(op.inputs, op.num_inputs), _arguments(op.outputs, op.num_outputs)
    attrs = {text(op.attrs[i].name): op.attrs[i] for i in range(op.num_attrs)}
    parameters = [_parameter(text(op.inputs[i].name)) for i in range(op.num_inputs)]
    for name, attr in attrs.items():
        default = text(attr.text) if attr.text != ffi.NULL else attr_value(attr)
        parameters.append(_parameter(name, default) if attr.is_set else _parameter(name))
    signature = inspect.Signature([*parameters, _parameter("_", None).replace(name="name")])

    def function(**arguments: Any) -> Any:
        bound = signature.bind(**arguments)
        bound.apply_defaults()
        *values, name = bound.arguments.values()
        options = dict(zip(attrs, values[len(takes) :], strict=True))
        return run_raw(op_name, takes, gives, values[: len(takes)], options, name)

    function.__name__ = function.__qualname__ = op_name
    function.__doc__ = "An op that C code has registered."
    function.__signature__ = signature  # type: ignore[attr-defined]
    return function
