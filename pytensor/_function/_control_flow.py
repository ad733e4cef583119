"""``cond``, ``while_loop`` and ``scan``. Each is one op if its callables can be recorded."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from .._core._status import check_callable

__all__ = ["cond", "scan", "while_loop"]

Result = TypeVar("Result")
State = TypeVar("State")


def cond(test: Any, if_true: Callable[..., Result], if_false: Callable[..., Result], /, *operands: Any) -> Result:
    """``if_true(*operands)`` if ``test`` holds, and otherwise ``if_false(*operands)``.

    Both must give the same structure, dtypes and shapes. Within ``function``, one recording serves both.

    >>> pt.cond(pt.asarray(3) > 2, pt.negative, pt.square, pt.asarray(5)).item()
    -5
    """
    from ._branching import branch  # only now, so that the package starts at once

    check_callable(if_true, "if_true")
    check_callable(if_false, "if_false")
    result: Result = branch(test, if_true, if_false, operands)
    return result


def while_loop(test: Callable[[Any], Any], body: Callable[[Any], State], state: Any) -> State:
    """Does ``state = body(state)`` for as long as ``test(state)`` holds, and gives the last state.

    The state keeps its structure, dtypes and shapes. Within ``function``, one recording serves any number of turns.

    >>> pt.while_loop(lambda x: x < 100, lambda x: 2 * x, 1).item()
    128
    """
    from ._looping import WhileLoop

    check_callable(test, "test")
    check_callable(body, "body")
    result: State = WhileLoop(test, body, state).run()
    return result


def scan(
    f: Callable[[Any, Any], tuple[State, Any]],
    carry: Any,
    xs: Any = None,
    length: int | None = None,
    reverse: bool = False,
) -> tuple[State, Any]:
    """Does ``carry, y = f(carry, x)`` for each row ``x`` of ``xs``, and gives the last carry and the stacked ``y``.

    The carry keeps its structure, dtypes and shapes. Without ``xs``, ``x`` is None and ``length`` counts the turns.
    With ``reverse``, the last row comes first, and each ``y`` stays at the position of its ``x``.

    >>> total, before = pt.scan(lambda total, x: (total + x, total), 0, pt.asarray([1, 2, 3]))
    >>> total.item(), before.tolist()
    (6, [0, 1, 3])
    """
    from ._looping import Scan

    check_callable(f, "f")
    return Scan(f, carry, xs, None if length is None else operator.index(length), bool(reverse)).run()
