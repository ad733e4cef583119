"""One run of a body that is recorded and watched, and the test of whether two such runs allow a replay."""

from __future__ import annotations

from collections.abc import Callable
from types import CodeType
from typing import Any, NamedTuple

from .. import _bridge
from .._core._status import call
from .._native import ffi, lib
from .._tensor import Tensor
from ..errors import Error
from ._arrays import GivenArrays
from ._guards import Guards
from ._names import Names
from ._reach import Reach
from ._refusal import Refusal, place_of
from ._structure import arguments_in, template_of, tensors_in
from ._walk import Walk
from ._watching import USER, Watcher

# A guard costs about a fiftieth of what an op does in the body.
_FREE_GUARDS, _GUARDS_PER_OP = 2000, 50
_KEEPS = "it keeps a tensor"


def pointer_of(recording: _bridge.Recording) -> Any:
    """Its ``PT_Function*``, which is valid for as long as it lives."""
    return ffi.cast("PT_Function *", recording.address)


class Call(NamedTuple):
    body: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


class Replay(NamedTuple):
    """bindings/python/function.c reads the first three."""

    checker: _bridge.Guards
    recording: _bridge.Recording  # empty if the body keeps a tensor, and the guards are to tell where
    template: Any
    guards: Guards
    names: Names


class Attempt:
    """Runs the body, whose errors pass. ``candidates`` are from earlier runs, each with the state that it left.

    A run ``for_saving`` that is recorded is then undone, and gradients may follow its result.
    """

    def __init__(self, call: Call, candidates: list[Replay], for_saving: bool = False) -> None:
        self._call, self._is_for_saving = call, for_saving
        self._arrays = GivenArrays(call.args, call.kwargs)
        self._watcher = Watcher(self._arrays if self._arrays.tensors else None)
        self._recording = _bridge.Recording()
        self._refusal: Refusal | None = None
        self._names: Names | None = None
        self._before = [(candidate, candidate.checker.check(*call)) for candidate in reversed(candidates)]
        self.arguments: list[Tensor] = []
        self.result = self._run()

    @property
    def was_recorded(self) -> bool:
        return self._recording.address != 0

    def _run(self) -> Any:
        results: list[Any] = []
        stack: list[tuple[CodeType, int]] = []
        has_begun = False

        def run() -> list[Tensor]:
            nonlocal has_begun
            has_begun = True
            results.append(self._watcher.call(*self._call))
            return [tensor for tensor in tensors_in(results[0]) if not tensor._is_proxy]

        try:
            self.arguments = arguments_in(self._call.args, self._call.kwargs)
            converted = self._arrays.tensors.values()
            convert = self._arrays.convert if converted else None
            self._recording = _bridge.record([*self.arguments, *converted], run, convert, stack, self._is_for_saving)
        except (Error, Refusal) as error:
            if has_begun and not results:
                raise
            self._refusal = Refusal(str(error), self._watcher.users_place(stack))
        return results[0] if has_begun else self._call.body(*self._call.args, **self._call.kwargs)

    def judge(self) -> tuple[Replay | None, bool, str]:
        """Gives this run as a candidate if it can be one, whether an earlier one confirms it, and if not, why."""
        try:
            refusal = self._watcher.refusal or self._refusal
            if refusal is not None and not str(refusal).startswith(_KEEPS):
                raise refusal
            for candidate, values in self._before:
                if isinstance(values, list):
                    self._check_is_unchanged(candidate, values)
                    if self._agrees_with(candidate, values):
                        return candidate, True, ""
            return self._as_candidate(), False, self._doubt()
        except Refusal as refusal:
            return None, False, self._explained(refusal.with_traceback(None))  # whose frames hold this attempt
        except Exception as error:  # the body has run, so its result must reach the caller
            return None, False, f"its state could not be examined: {error!r}"

    def _check_is_unchanged(self, candidate: Replay, before: list[Any]) -> None:
        after = candidate.checker.check(*self._call)
        if isinstance(after, list):
            after = next((index for index in candidate.guards.replaceable if before[index] is not after[index]), -1)
        if after >= 0 and self._watcher.is_within(candidate.names.ran):
            self._names = candidate.names
            spelling, name = candidate.guards.spelling(after)
            raise Refusal(f"it changes {spelling}, which outlives the call", name=name)

    def _agrees_with(self, candidate: Replay, values: list[Any]) -> bool:
        if not (self.was_recorded and candidate.recording.address and self._watcher.is_within(candidate.names.ran)):
            return False
        if not call(lib.PT_FunctionsAgree, pointer_of(candidate.recording), pointer_of(self._recording)):
            return False
        reached = {id(values[position]): position for position in candidate.guards.objects}
        return repr(template_of(self.result, reached, len(values))) == repr(candidate.template)

    def _as_candidate(self) -> Replay:
        info = ffi.new("PT_FunctionInfo *")
        if self.was_recorded:
            call(lib.PT_GetFunctionInfo, pointer_of(self._recording), info)
        if info.returns_followed and not self._is_for_saving:
            raise Refusal("gradients still follow its result: call it under no_grad(), or call backward() within it")
        names = self._names = Names(self._watcher.ran)
        names.check_catches_nothing(info.can_fail)
        arguments = [*self.arguments, *self._arrays.arrays]
        most_guards = _FREE_GUARDS + _GUARDS_PER_OP * (info.num_instructions + len(arguments))
        was_open = None
        while was_open is not names.is_open:  # a walk may find that more is read than is named
            was_open = names.is_open
            walk = Walk(Guards(self._recording), arguments, most_guards)
            Reach(walk, names, self._arrays.only_converted()).guard_call(*self._call)
        template = template_of(self.result, walk.positions, len(walk.guards))
        return Replay(walk.guards.checker, self._recording, template, walk.guards, names)

    def _doubt(self) -> str:
        """What speaks against a replay so far, if anything does."""
        if self._refusal is not None:
            return self._explained(self._refusal)
        if not self._before:
            return ""
        candidate, values = self._before[0]
        if isinstance(values, list):
            return self._explained(Refusal("its work, or its tensors' layout, differs from call to call"))
        spelling, name = candidate.guards.spelling(values)
        return self._explained(Refusal(f"{spelling} changes between its calls", name=name))

    def _explained(self, refusal: Refusal) -> str:
        place = refusal.place or (self._names.place_of(refusal.name) if self._names else "")
        place = place or next((place_of(ran.code) for ran in self._watcher.ran.values() if ran.origin is USER), "")
        return f"{place}: {refusal}" if place else str(refusal)
