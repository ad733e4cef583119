"""``pt.function``, and its choice of which calls to record. bindings/python/function.c serves the others."""

from __future__ import annotations

import functools
import os
import sys
import threading
import types
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

from .. import _bridge
from .._core._state import current_state
from .._core._status import check_callable
from .._native import ffi
from ._loaded import description_of

if TYPE_CHECKING:
    from ._attempt import Attempt, Replay
    from ._saving import Example

__all__ = ["Function", "function"]

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_MOST_SIGNATURES, _MOST_REPLAYS, _MOST_REPLAYS_PER_SIGNATURE, _MOST_CANDIDATES = 64, 64, 8, 4
# Recording costs many runs of a small body. So a signature waits after a few recordings that lead nowhere, and for
# longer each time; and the function as a whole may run up only a small debt of recordings, which calls pay off.
_FIRST_TRIES, _WAIT_GROWTH, _LONGEST_WAIT = 4, 8, 2**20
_MOST_DEBT, _REPLAYS_PER_RECORDING, _RUNS_PER_RECORDING = 128, 32, 1024
_DEBT_FOR_FORGETTING = 8  # a signature that was never confirmed
_NEW_SIGNATURES_AT_ONCE = 8


class _Signature:
    """What is known of the calls with one kind of arguments."""

    def __init__(self) -> None:
        self.candidates: list[Replay] = []
        self.tries = 0  # since a recording was last confirmed
        self.reason = ""  # why the latest was not


class _History:
    """What a function has tried. Only the thread that has its lock changes it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.signatures: dict[int, _Signature] = {}
        self.debt = self.paid = 0.0


class Function(_bridge.FunctionBase, Generic[Parameters, Result]):
    """What ``function`` returns."""

    __slots__ = ("__dict__", "__weakref__", "_history")

    def __init__(self, body: Callable[Parameters, Result], /) -> None:
        check_callable(body, "what function decorates")
        super().__init__(body)
        self._history = _History()
        # Not with the package, which is to start at once, and not in the first call either.
        # On Python 3.10, importlib.import_module would lock each time, and could lose a Ctrl-C as it unlocked.
        from . import _attempt  # noqa: F401

        functools.update_wrapper(self, body, updated=("__dict__",) if isinstance(body, types.FunctionType) else ())

    if TYPE_CHECKING:

        def __call__(self, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Result: ...

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None or not hasattr(self._body, "__get__") else Method(self, instance)

    def __repr__(self) -> str:
        return f"pytensor.function({self._body!r})"

    def __reduce__(self) -> Any:
        """By name, as for any function, or else as a new function of a copy of the body."""
        name, module = vars(self).get("__qualname__", ""), sys.modules.get(self.__module__)
        found: object = functools.reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)
        return name if found is self else (function, (self._body,))

    def explain(self) -> str:
        """Says what is replayed and fused, or which line keeps the function eager, and why."""
        name = vars(self).get("__qualname__", type(self._body).__name__)
        lines = [
            f"{name} has been called {self._run_count + self._replay_count} times; its body ran in {self._run_count}."
        ]
        for replays in list(self._replays.values()):
            kept = [each for each in replays if not each.recording.is_dropped]
            lines += [f"Replayed, under {len(each.guards)} guards: {_described(each.recording)}" for each in kept]
        for key, known in list(self._history.signatures.items()):
            if known.reason:
                lines.append(f"It stays eager{' at times' if key in self._replays else ''}: {known.reason}.")
            elif known.candidates:
                lines.append("One recording waits for another call to agree with it.")
        return "\n".join(dict.fromkeys(lines))

    def save(self, path: str | os.PathLike[str], *examples: Example) -> None:
        """Writes one file, with the weights as they are now and a signature for each example: see ``load_function``.

        An example is a tuple of arguments, or a dict of keywords. The body runs on copies of its tensors, and what that
        does to variables, generators and gradients is undone. Only a call that cannot be recorded, such as a first one
        that creates variables, stays in effect, and a warning or the error says so. Raises if the body has to stay
        eager.
        """
        from ._saving import save

        save(self._body, path, examples)

    def _learn(self, signature: int, args: tuple[Any, ...], kwargs: dict[str, Any] | None = None) -> Any:
        """Serves a call that nothing could replay, and that is due to be recorded."""
        from ._attempt import Attempt, Call
        from ._watching import Watcher

        history, kwargs, state = self._history, kwargs or {}, current_state()
        if state.executor or state.cancellation or not Watcher.is_possible() or not history.lock.acquire(False):
            return self._body(*args, **kwargs)
        try:
            known = self._count_recording(signature)
            attempt = Attempt(Call(self._body, args, kwargs), known.candidates)
            self._conclude(signature, known, attempt)
        finally:
            history.lock.release()
        return attempt.result

    def _count_recording(self, signature: int) -> _Signature:
        history = self._history
        known = history.signatures.pop(signature, None) or _Signature()
        history.signatures[signature] = known
        for oldest in list(history.signatures)[:-_MOST_SIGNATURES]:
            history.debt += _DEBT_FOR_FORGETTING if history.signatures.pop(oldest).tries else 0
            self._waits.pop(oldest, None)
        known.tries += 1
        pairs, is_within_pair = divmod(known.tries - _FIRST_TRIES, 2)
        wait = 0 if pairs < 0 or is_within_pair else min(_WAIT_GROWTH ** (pairs + 1), _LONGEST_WAIT)
        self._waits[signature] = self._run_count + wait
        untried = sum(each.tries == 1 for each in list(history.signatures.values()))
        self._first_wait = int(untried >= _NEW_SIGNATURES_AT_ONCE)
        paid = self._replay_count / _REPLAYS_PER_RECORDING + self._run_count / _RUNS_PER_RECORDING
        history.debt, history.paid = max(history.debt - (paid - history.paid), 0) + 1, paid
        if history.debt > _MOST_DEBT:
            self._paused_until = self._run_count + self._replay_count + _RUNS_PER_RECORDING * 2
            history.debt = _MOST_DEBT - 1
        return known

    def _conclude(self, signature: int, known: _Signature, attempt: Attempt) -> None:
        replay, is_confirmed, known.reason = attempt.judge()
        known.candidates = [each for each in known.candidates if each is not replay and not each.recording.is_dropped]
        if replay is not None and not is_confirmed:
            known.candidates = [*known.candidates, replay][-_MOST_CANDIDATES:]
        elif replay is not None:
            known.tries = self._waits[signature] = 0
            self._keep(signature, replay)

    def _keep(self, signature: int, replay: Replay) -> None:
        """Makes room by dropping the recordings whose objects have died, and then the oldest."""
        kept = {signature: (replay, *self._replays.get(signature, ()))[:_MOST_REPLAYS_PER_SIGNATURE]}
        room = _MOST_REPLAYS
        for key, replays in ({**kept, **dict(reversed(self._replays.items()))} | kept).items():
            kept[key] = tuple(each for each in replays if not each.recording.is_dropped)[:room]
            room -= len(kept[key])
        self._replays.clear()
        self._replays.update((key, replays) for key, replays in reversed(kept.items()) if replays)


class Method(functools.partial):  # type: ignore[type-arg]
    """A function that is bound to an instance. All instances share its recordings' bounds, and none is kept alive."""

    __slots__ = ()
    func: Function[..., Any]

    __func__ = property(lambda self: self.func)
    __self__ = property(lambda self: self.args[0])

    def __get__(self, instance: object, owner: type | None = None) -> Method:
        """From Python 3.14 on, a partial would be bound again."""
        return self

    def __getattr__(self, name: str) -> Any:
        if name == "__wrapped__":
            return types.MethodType(self.func._body, self.args[0])
        return getattr(self.func, name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Method) and self.func is other.func and self.args[0] is other.args[0]

    def __hash__(self) -> int:
        return hash((self.func, id(self.args[0])))

    def save(self, path: str | os.PathLike[str], *examples: Example) -> None:
        """As for a function. The examples leave the instance out."""
        Function(self.__wrapped__).save(path, *examples)


def _described(recording: _bridge.Recording) -> str:
    return description_of(ffi.cast("PT_Function *", recording.address))


def function(body: Callable[Parameters, Result], /) -> Function[Parameters, Result]:
    """Decorates a function or a method so that its ops are recorded, and later calls replay them in one step, fused.

    A call gives the bits that the body would give, and leaves tensors, variables and generators as the body would.
    Where a replay cannot ensure that, the body runs, and ``explain()`` says why. Output, such as ``print``, happens
    only when the body runs.

    >>> step = pt.function(lambda x: 2 * x + 1)
    >>> [step(pt.asarray(x)).item() for x in range(4)]
    [1, 3, 5, 7]
    """
    return Function(body)
