"""What ``cond`` does."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import _bridge
from .._tensor import Tensor
from ._dry_runs import DryRunner, Like, as_condition, likes_of
from ._mapped_tests import chosen, is_mapped
from ._trees import Tree, as_tensors, check_alike, takes_dtype


class _Branch:
    """A dry run of one. Its results are in the order of the other's, and its numbers take their dtypes."""

    tree: Tree
    numbers: list[Any]  # its leaves, with None for those that are tensors
    likes: list[Like]  # empty if the run ended early

    def __init__(self, runner: DryRunner, call: Callable[[], Any], name: str, other: _Branch | None = None) -> None:
        self._call, self._other, self.name, self.likes = call, other, name, []
        self._mismatch: TypeError | None = None
        self.function = runner.record(self._run, [])
        if self._mismatch is not None:
            raise TypeError(*self._mismatch.args)

    def _run(self, _: list[Tensor]) -> list[Tensor]:
        result, leaves = self._call(), list[Any]()
        self.tree = Tree(result, leaves)
        if self._other is not None:
            self.tree = self._other.tree
            try:
                leaves = self.tree.leaves_of(result, f"{self.name}'s result", f"{self._other.name}'s")
            except TypeError as error:
                self._mismatch = TypeError(*error.args)
                raise
        tensors = as_tensors(leaves, self._other.likes if self._other else ())
        self.numbers, self.likes = [None if isinstance(leaf, Tensor) else leaf for leaf in leaves], likes_of(tensors)
        return tensors


def _as_op(condition: Tensor, calls: list[Callable[[], Any]], runner: DryRunner) -> tuple[Tree, list[Tensor]] | None:
    first = _Branch(runner, calls[0], "if_true")
    second = _Branch(runner, calls[1], "if_false", first) if first.function else first
    if second.function and first.likes != second.likes and any(map(takes_dtype, first.numbers, second.likes)):
        first = _Branch(runner, calls[0], "if_true", second)
    if not first.function or not second.function:
        return None
    check_alike(first.tree, second.likes, first.likes, "if_false's result", "if_true's")
    results = _bridge.try_if(first.function, second.function, [condition], len(first.likes))
    return None if results is None else (first.tree, results)


def _for_each_example(test: Tensor, calls: list[Callable[[], Any]]) -> Any:
    leaves: list[Any] = []
    tree = Tree(calls[0](), leaves)
    others = as_tensors(tree.leaves_of(calls[1](), "if_false's result", "if_true's"), as_tensors(leaves))
    tensors = as_tensors(leaves, others)
    check_alike(tree, others, tensors, "if_false's result", "if_true's")
    return tree.build(iter(chosen(test, tensors, others)))


def _with_tensors(result: Any, dry_run_of_other: Callable[[], _Branch]) -> Any:
    """The result of the branch that was taken, whose numbers take the other's dtypes if those can be found."""
    leaves: list[Any] = []
    tree, likes = Tree(result, leaves), []
    if not all(isinstance(leaf, Tensor) for leaf in leaves) and (other := dry_run_of_other()).likes:
        by_path = dict(zip(other.tree.paths(""), other.likes, strict=True))
        likes = [by_path[path] for path in tree.paths("")] if by_path.keys() == {*tree.paths("")} else []
    return tree.build(iter(as_tensors(leaves, likes)))


def branch(test: Any, if_true: Callable[..., Any], if_false: Callable[..., Any], operands: tuple[Any, ...]) -> Any:
    leaves: list[Any] = []
    given = Tree(operands, leaves)
    if any(isinstance(leaf, np.ndarray) for leaf in leaves):
        operands = given.build(as_tensors([leaf])[0] if isinstance(leaf, np.ndarray) else leaf for leaf in leaves)
    calls = [lambda: if_true(*operands), lambda: if_false(*operands)]
    if isinstance(test, Tensor):
        test = as_condition(test, "test")
        if is_mapped(test):
            return _for_each_example(test, calls)
        if outcome := _as_op(test, calls, DryRunner(if_true, if_false, operands)):
            return outcome[0].build(iter(outcome[1]))
    untaken = 1 if test else 0
    other = (if_true, if_false)[untaken]
    return _with_tensors(calls[1 - untaken](), lambda: _Branch(DryRunner(other, operands), calls[untaken], "the other"))
