"""Recording a function on examples, to save it."""

from __future__ import annotations

import inspect
import json
import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from .._core._blocks import Change
from .._core._nest import check_depth
from .._core._state import current_state
from .._exchange._conversion import asarray
from .._tensor import Tensor
from .._variable import Variable
from ..errors import Error, FailedPreconditionError
from ._attempt import Attempt, Call, Replay, pointer_of
from ._loaded import METADATA_KEY, METADATA_VERSION, write_functions
from ._refusal import Refusal
from ._signatures import encoded_result, signature_of
from ._structure import maker_of, tensors_in

Example = tuple[Any, ...] | Mapping[str, Any]

_MOST_RUNS = 4
_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
_WAS_REAL = "ran as an ordinary call, so what it changed stays changed"


def _with_new_tensors(value: Any, depth: int = 0) -> Any:
    """Each is dense and apart from all others, so that the recording holds for any tensors of its shape."""
    if isinstance(value, Variable):
        return value
    if isinstance(value, Tensor | np.ndarray):
        tensor = asarray(value)
        copy = tensor.detach().copy()
        copy.stop_gradient = tensor.stop_gradient or not tensor.is_leaf
        return copy
    try:
        make, items = maker_of(value)
    except Refusal:
        return value
    check_depth(depth)
    return (make or tuple)(tuple(_with_new_tensors(item, depth + 1) for item in items))


def _confirmed(call: Call) -> tuple[Attempt, Replay]:
    """Runs the body until two recordings agree. Each is undone, but a run that cannot be recorded cannot be."""
    candidates: list[Replay] = []
    first_reason = ""
    for run in range(_MOST_RUNS):
        attempt = Attempt(call, candidates, for_saving=True)
        replay, is_confirmed, reason = attempt.judge()
        if replay is not None and is_confirmed:
            if first_reason:
                warnings.warn(f"the first example call {_WAS_REAL}: {first_reason}", RuntimeWarning, stacklevel=5)
            return attempt, replay
        candidates = [] if replay is None else [replay]
        if not attempt.was_recorded:
            # A first call may create variables, or fill a cache.
            first_reason = first_reason or reason
            if run > 0 or not any(words in reason for words in ("it creates a variable", "it keeps a tensor")):
                break
    note = f". An example {_WAS_REAL}" if first_reason else ""
    raise FailedPreconditionError(f"cannot save a function that has to stay eager: {reason}{note}")


def _recorded(call: Call) -> tuple[Attempt, Replay]:
    """With gradients on if the body allows that, so that the loaded function can be differentiated."""
    if not current_state().records:
        try:
            with Change(lambda state: state.child(records=True)):
                return _confirmed(call)
        except Error as error:
            if "no_grad" not in str(error):
                raise
            warnings.warn(f"an example call with gradients on {_WAS_REAL}", RuntimeWarning, stacklevel=4)
    return _confirmed(call)


def save(body: Callable[..., Any], path: str | os.PathLike[str], examples: Sequence[Example]) -> None:
    os.fspath(path)
    if not examples or not all(isinstance(example, tuple | Mapping) for example in examples):
        raise TypeError("save takes a path, and then for each signature a tuple of arguments or a dict of keywords")
    names = [name for name, parameter in inspect.signature(body).parameters.items() if parameter.kind in _POSITIONAL]
    signatures, recordings = {}, []
    for example in examples:
        args, kwargs = _with_new_tensors(((), dict(example)) if isinstance(example, Mapping) else (example, {}))
        text, tensors = signature_of(names, args, kwargs)
        if text in signatures:
            continue
        if len(set(map(id, tensors))) < len(tensors):
            raise ValueError("an example holds one variable twice")
        attempt, replay = _recorded(Call(body, args, kwargs))
        given = {id(tensor): index for index, tensor in enumerate(tensors)}
        results = {id(tensor): index for index, tensor in enumerate(tensors_in(attempt.result))}
        signatures[text] = {
            "arguments": text,
            "order": [given[id(tensor)] for tensor in attempt.arguments],
            "result": encoded_result(attempt.result, results),
        }
        recordings.append(replay.recording)
    metadata = {METADATA_KEY: METADATA_VERSION, "names": names, "signatures": list(signatures.values())}
    write_functions(path, [pointer_of(each) for each in recordings], json.dumps(metadata).encode())
