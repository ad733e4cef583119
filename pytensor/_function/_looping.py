"""What ``while_loop`` and ``scan`` do."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .. import _bridge
from .._core._execute import snapshot
from .._exchange._conversion import array
from .._functions._creation import zeros
from .._functions._joining import stack
from .._tensor import Tensor
from ._dry_runs import DryRunner, Like, as_condition, likes_of
from ._mapped_tests import chosen, holds_for_any, is_mapped
from ._trees import Tree, as_tensors, check_alike, takes_dtype


class _Loop:
    """The carried tensors, and the dry runs of a body that gives them again."""

    _NAME: str  # of what is carried

    def __init__(self, state: Any, stacks: list[Tensor]) -> None:
        self._leaves: list[Any] = []
        self._tree = Tree(state, self._leaves)
        self._state, self._stacks = as_tensors(self._leaves), stacks
        # The positions that the op carries. The body changes the other tensors in place, and gives them back.
        self._carried = list(range(len(self._state)))
        self._returned_as_given: list[int] = []
        self._likes: list[Like] | None = None  # of the state after a turn

    def _turn(self, state: list[Tensor], rows: list[Tensor]) -> tuple[list[Tensor], list[Tensor]]:
        """Calls the body, for the next state and the rows to stack."""
        raise NotImplementedError

    def _next_state(self, result: Any, state: list[Tensor]) -> list[Tensor]:
        return as_tensors(self._tree.leaves_of(result, f"the new {self._NAME}", "the first"), state)

    def _check_state(self, after: list[Any], before: list[Tensor]) -> None:
        check_alike(self._tree, after, before, f"the new {self._NAME}", "the first")

    def _with_numbers_like(self, likes: list[Any]) -> list[Tensor]:
        """The first state, in which each of Python's numbers has the dtype that the body makes of it."""
        return [
            as_tensors([leaf], [like])[0] if like.dtype != tensor.dtype and takes_dtype(leaf, like) else tensor
            for leaf, tensor, like in zip(self._leaves, self._state, likes, strict=True)
        ]

    def _state_with(self, carried: list[Tensor]) -> list[Tensor]:
        state = self._state.copy()
        for position, tensor in zip(self._carried, carried, strict=False):
            state[position] = tensor
        return state

    def _examples(self) -> list[Tensor]:
        return [*(self._state[position] for position in self._carried), *self._stacks]

    def _run_dry(self, placeholders: list[Tensor]) -> list[Tensor]:
        before = self._state_with(placeholders)
        after, rows = self._turn(before, placeholders[len(self._carried) :])
        self._likes = likes_of(after)
        self._returned_as_given = [i for i, tensor in enumerate(after) if tensor is before[i]]
        if not {*self._carried, *self._returned_as_given}.issuperset(range(len(after))):
            raise ValueError("the body does not always give back what it writes to")
        return [*(after[position] for position in self._carried), *rows]

    def _record_body(self, runner: DryRunner) -> object | None:
        """Each further try changes the dtype of a number, or stops carrying a tensor."""
        while True:
            self._likes = None
            body = runner.record(self._run_dry, self._examples(), len(self._stacks), len(self._carried))
            if self._likes is None:
                return None
            state = self._with_numbers_like(self._likes)
            kept = [] if body else [i for i in self._carried if i in self._returned_as_given]
            if any(new is not old for new, old in zip(state, self._state, strict=True)):
                self._leaves = [
                    leaf if new is old else new for leaf, new, old in zip(self._leaves, state, self._state, strict=True)
                ]
                self._state = state
            elif kept:
                self._carried = [i for i in self._carried if i not in kept]
            else:
                if body:
                    self._check_state(self._likes, self._state)
                return body

    def _check_none_was_rounded(self, wanted: list[Tensor]) -> None:
        """Without a dry run, only the first turn shows the dtype that a number should have had in it."""
        for index, (leaf, used, exact) in enumerate(zip(self._leaves, self._state, wanted, strict=True)):
            if exact is not used and used.dtype.is_inexact and leaf == leaf and used.item() != exact.item():
                raise TypeError(
                    f"{self._tree.paths(self._NAME)[index]} is the number {leaf}, which the first turn had as "
                    f"{used.dtype.name}, but the body makes it {exact.dtype.name}: give a tensor of that dtype"
                )

    def _take_turn(self, rows: list[Tensor]) -> list[Tensor]:
        after, stacked = self._turn(self._state, rows)
        before = self._with_numbers_like(after)
        self._check_state(after, before)
        self._check_none_was_rounded(before)
        self._leaves = self._state = after
        return stacked


class WhileLoop(_Loop):
    _NAME = "state"

    def __init__(self, test: Callable[[Any], Any], body: Callable[[Any], Any], state: Any) -> None:
        super().__init__(state, [])
        self._test, self._body = test, body

    def _turn(self, state: list[Tensor], rows: list[Tensor]) -> tuple[list[Tensor], list[Tensor]]:
        return self._next_state(self._body(self._tree.build(iter(state))), state), []

    def _verdict(self, state: list[Tensor]) -> Tensor:
        return as_condition(self._test(self._tree.build(iter(state))), "the result of test")

    def _as_op(self) -> list[Tensor] | None:
        runner = DryRunner(self._test, self._body)
        body, count = self._record_body(runner), len(self._carried)
        test = body and runner.record(lambda carried: [self._verdict(self._state_with(carried))], self._examples())
        return _bridge.try_loop(test, body, self._examples(), count, count, 0, False) if test else None

    def run(self) -> Any:
        if (results := self._as_op()) is not None:
            return self._tree.build(iter(self._state_with(results)))
        while holds_for_any(verdict := self._verdict(self._state)):
            before = list(map(snapshot, self._state)) if is_mapped(verdict) else None
            self._take_turn([])
            if before is not None:
                ended = [old.astype(new.dtype, copy=False) for old, new in zip(before, self._state, strict=True)]
                self._leaves = self._state = chosen(verdict, self._state, ended)
        return self._tree.build(iter(self._state))


def _length_of(tree: Tree, stacks: list[Tensor], length: int | None) -> int:
    if length is None and not stacks:
        raise ValueError("scan needs xs or a length")
    if length is not None and not 0 <= length < 2**63:
        raise ValueError(f"length must be neither negative nor above 2**63 - 1, but is {length}")
    source = "length is"
    for index, x in enumerate(stacks):
        if x.ndim == 0:
            raise ValueError(f"{tree.paths('xs')[index]} has no axis to scan over")
        if length is None:
            length, source = len(x), f"{tree.paths('xs')[0]} has"
        if len(x) != length:
            raise ValueError(f"{tree.paths('xs')[index]} has {len(x)} rows, but {source} {length}")
    return length or 0


class Scan(_Loop):
    _NAME = "carry"

    def __init__(self, f: Callable[[Any, Any], Any], carry: Any, xs: Any, length: int | None, reverse: bool) -> None:
        leaves: list[Any] = []
        self._xs_tree = Tree(xs, leaves)
        super().__init__(carry, as_tensors(leaves))
        self._f, self._length, self._reverse = f, _length_of(self._xs_tree, self._stacks, length), reverse
        self._y_tree: Tree | None = None
        self._y_likes: list[Like] = []

    def _turn(self, state: list[Tensor], rows: list[Tensor]) -> tuple[list[Tensor], list[Tensor]]:
        result = self._f(self._tree.build(iter(state)), self._xs_tree.build(iter(rows)))
        if not isinstance(result, tuple | list) or len(result) != 2:
            raise TypeError(f"f must return a pair, the new carry and y, not {Tree(result, [])}")
        leaves: list[Any] = []
        if self._y_tree is None:
            self._y_tree = Tree(result[1], leaves)
        else:
            leaves = self._y_tree.leaves_of(result[1], "y", "the first turn's")
        y = as_tensors(leaves)
        self._y_likes = likes_of(y)
        return self._next_state(result[0], state), y

    def _as_python_loop(self) -> list[Tensor]:
        if self._length == 0:
            return [zeros((0, *like.shape), dtype=like.dtype) for like in self._y_likes]
        self._y_tree, turns = None, list[list[Tensor]]()
        for index in range(self._length)[:: -1 if self._reverse else 1]:
            # Later turns may write to what this one gives.
            turns.append([array(y) for y in self._take_turn([x[index] for x in self._stacks])])
            if self._y_tree is not None and len(turns) > 2:  # in the first, a number may not have its last dtype yet
                check_alike(self._y_tree, turns[-1], turns[1], "y", "an earlier turn's")
        if len(turns) > 1:
            turns[0] = [y.astype(later.dtype, copy=False) for y, later in zip(turns[0], turns[1], strict=True)]
        return [stack(rows[:: -1 if self._reverse else 1]) for rows in zip(*turns, strict=True)]

    def run(self) -> tuple[Any, Any]:
        body, count = self._record_body(DryRunner(self._f)), len(self._carried)
        arguments = self._examples(), count + len(self._y_likes), count, self._length, self._reverse
        results = _bridge.try_loop(None, body, *arguments) if body else None
        if results is None:
            ys = self._as_python_loop()
        else:
            self._state, ys = self._state_with(results), results[count:]
        return self._tree.build(iter(self._state)), self._y_tree and self._y_tree.build(iter(ys))
