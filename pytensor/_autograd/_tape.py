"""Gradient tapes, as in TensorFlow, and the functions that are built on them."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

from .. import _bridge
from .._core._blocks import Block, Change
from .._core._execute import snapshot
from .._core._handles import SafeTapeHandle
from .._core._nest import flatten, flatten_like, rebuild
from .._core._overrides import overridable, own_piece
from .._core._state import State
from .._core._status import call, check_callable
from .._exchange._conversion import asarray
from .._functions._creation import zeros_like
from .._native import ffi, lib
from .._tensor import Tensor

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["GradientTape", "no_grad", "value_and_grad"]

Function = TypeVar("Function", bound=Callable[..., Any])


class no_grad(Block):
    """A ``with`` block, or a decorator, in which nothing is recorded for tapes or for ``backward()``."""

    @overload
    def __new__(cls) -> Self: ...

    @overload
    def __new__(cls, function: Function) -> Function: ...  # type: ignore[misc]

    def __new__(cls, function: Any = None) -> Any:
        block = super().__new__(cls)
        return block if function is None else block(function)

    def _applied_to(self, state: State) -> State:
        return state.child(records=False)

    def __call__(self, function: Function) -> Function:
        """Decorates a function, a coroutine function or a generator function."""
        check_callable(function, "what no_grad decorates")

        def plain(*args: Any, **kwargs: Any) -> Any:
            with no_grad():
                return function(*args, **kwargs)

        async def coroutine(*args: Any, **kwargs: Any) -> Any:
            with no_grad():
                return await function(*args, **kwargs)

        def generator(*args: Any, **kwargs: Any) -> Any:
            steps = function(*args, **kwargs)
            resume, sent = steps.send, None
            while True:
                try:
                    with no_grad():
                        item = resume(sent)
                except StopIteration as end:
                    return end.value
                try:
                    resume, sent = steps.send, (yield item)
                except BaseException as error:
                    resume, sent = steps.throw, error

        is_generator, is_coroutine = inspect.isgeneratorfunction(function), inspect.iscoroutinefunction(function)
        wrapper = generator if is_generator else coroutine if is_coroutine else plain
        return cast(Function, functools.wraps(function)(wrapper))


class _Pause(SafeTapeHandle):
    """Takes a tape's place in a state. One that was merely absent would still record, as in other threads."""

    def __init__(self, tape: GradientTape) -> None:
        self._make(lib.PT_NewTapePause, tape._pointer)


class GradientTape(Block, SafeTapeHandle):
    """Records the ops in its ``with`` block on watched tensors, and on those whose ``stop_gradient`` is off.

    While the block is open, it also follows those values into other threads. It gives gradients once, unless it is
    ``persistent``.
    """

    _paused: _Pause | None = None

    def __init__(self, persistent: bool = False) -> None:
        self._held = _bridge.new_tape(bool(persistent))
        self._tape = self._ticket = self._held.handle

    @property
    def _pointer(self) -> Any:
        return ffi.cast(self._C_TYPE, self._address)

    def _applied_to(self, state: State) -> State:
        others = self._others(state)
        if not state.records:
            others = [tape._pause() if isinstance(tape, GradientTape) else tape for tape in others]
        return state.child(tapes=(*others, self), records=True)

    def _others(self, state: State) -> list[SafeTapeHandle]:
        return [tape for tape in state.tapes if tape is not self and tape is not self._paused]

    def _pause(self) -> _Pause:
        if self._paused is None:
            self._paused = _Pause(self)
        return self._paused

    def watch(self, tensors: Any) -> None:
        """Records the ops on this tensor too, or on each one in nested lists, tuples and dicts."""
        for tensor in flatten(tensors):
            if not isinstance(tensor, Tensor):
                raise TypeError(f"a tape watches tensors, not a {type(tensor).__name__}")
            call(lib.PT_TapeWatch, self._pointer, own_piece(tensor)._pointer)

    def stop_recording(self) -> Change:
        """A ``with`` block that this tape does not record."""
        return Change(lambda state: state.child(tapes=(*self._others(state), self._pause())))

    def gradient(
        self, target: Any, sources: Any, output_gradients: Any = None, unconnected_gradients: str = "none"
    ) -> Any:
        """The gradients of the sum of ``target``, weighted by ``output_gradients``, in the structure of ``sources``.

        Each of the three is a tensor, or nested lists, tuples and dicts of them. A source that no target depends on
        gets None, or zeros if ``unconnected_gradients`` is "zero". To differentiate a gradient, ask for it inside
        another tape: ``backward()`` refuses to go through it.
        """
        if unconnected_gradients not in ("none", "zero"):
            raise ValueError(f"unconnected_gradients must be 'none' or 'zero', not {unconnected_gradients!r}")
        targets, flat = flatten(target), flatten(sources)
        weights: list[Tensor | None] = [None] * len(targets)
        if output_gradients is not None:
            given = zip(flatten_like(target, output_gradients), targets, strict=True)
            weights = [None if weight is None else asarray(weight, dtype=y.dtype) for weight, y in given]
        gradients = flat_gradients(self, targets, weights, flat)
        if unconnected_gradients == "zero":
            gradients = [zeros_like(x) if grad is None else grad for grad, x in zip(gradients, flat, strict=True)]
        return rebuild(sources, iter(gradients))


@overridable
def flat_gradients(tape: GradientTape, targets: list[Any], weights: list[Any], sources: list[Any]) -> list[Any]:
    return _bridge.tape_gradient(tape._address, targets, weights, sources)


def value_and_grad(
    function: Callable[..., Any], argnums: int | Sequence[int] = 0, *, has_aux: bool = False
) -> Callable[..., tuple[Any, Any]]:
    """Makes a function that gives the scalar value of ``function``, and its gradient for the arguments ``argnums``.

    An argument may be nested lists, tuples and dicts of tensors, and so is its gradient, with zeros for a tensor that
    the value does not depend on. With ``has_aux``, ``function`` returns a pair whose first item is the scalar.

    >>> [each.item() for each in pt.value_and_grad(lambda x: x**3)(pt.asarray(2.0))]
    [8.0, 12.0]
    """

    check_callable(function, "what value_and_grad differentiates")

    @functools.wraps(function)
    def differentiated(*args: Any, **kwargs: Any) -> tuple[Any, Any]:
        arguments, positions = list(args), list(argnums) if isinstance(argnums, Sequence) else [argnums]
        if not all(-len(args) <= position < len(args) for position in positions):
            raise TypeError(f"argnums is {argnums}, but there are {len(args)} positional arguments")
        # Each becomes a value of its own, so that other uses of the same tensor count as constants.
        for position in positions:
            arguments[position] = rebuild(args[position], (snapshot(x) for x in flatten(args[position])))
        sources = tuple(arguments[position] for position in positions)
        with GradientTape() as tape:
            tape.watch(sources)
            result = function(*arguments, **kwargs)
        value = asarray(result[0] if has_aux else result)
        if value.size != 1:
            raise ValueError(f"value_and_grad needs a scalar value, but the function gave shape {value.shape}")
        gradients = tape.gradient(value, sources, unconnected_gradients="zero")
        return result, gradients if isinstance(argnums, Sequence) else gradients[0]

    return differentiated
