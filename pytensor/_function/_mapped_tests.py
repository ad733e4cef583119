"""Control flow whose test ``vmap`` maps over. All the work is done for every example, and each keeps its own part."""

from __future__ import annotations

from .._core._batches import innermost_batch
from .._functions._logic import where
from .._tensor import Tensor


def is_mapped(test: Tensor) -> bool:
    return not test._is_proxy and innermost_batch(test).level > 0


def holds_for_any(test: Tensor) -> bool:
    while is_mapped(test):
        test = innermost_batch(test).leave(test).any()
    return bool(test)


def chosen(test: Tensor, if_true: list[Tensor], if_false: list[Tensor]) -> list[Tensor]:
    return [where(test.astype(bool), *pair) for pair in zip(if_true, if_false, strict=True)]
