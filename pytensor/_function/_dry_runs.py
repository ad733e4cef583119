"""Recording a callable without running its kernels, and with no effect on tensors or on Python's objects."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from .. import _bridge
from .._core._dtypes import DType
from .._tensor import Tensor
from ._side_effects import Irreversible, Snapshot
from ._trees import as_tensors


class Like(NamedTuple):
    """All that is known of a dry run's result."""

    dtype: DType
    shape: tuple[int, ...]


def likes_of(tensors: list[Tensor]) -> list[Like]:
    return [Like(tensor.dtype, tensor.shape) for tensor in tensors]


def as_condition(value: Any, name: str) -> Tensor:
    [tensor] = as_tensors([value])
    if tensor.size != 1:
        raise ValueError(f"{name} must have one element, but has shape {tensor.shape}")
    return tensor.reshape(()) if tensor.ndim else tensor


class DryRunner:
    """Makes dry runs of callables that reach nothing but ``roots``."""

    def __init__(self, *roots: Any) -> None:
        self._snapshot: Snapshot | None
        try:
            self._snapshot = Snapshot(*roots)
        except Irreversible:
            self._snapshot = None

    def record(
        self, run: Callable[[list[Tensor]], list[Tensor]], examples: list[Tensor], stacks: int = 0, carried: int = 0
    ) -> object | None:
        """The function of ``run``, or None if only running the callable itself will do, which also shows its errors."""
        if self._snapshot is None:
            return None
        try:
            function = _bridge.dry_run(run, examples, stacks, carried)
        except Exception:
            function = None
        finally:
            if self._snapshot.restore():
                self._snapshot = None
        return None if self._snapshot is None else function
