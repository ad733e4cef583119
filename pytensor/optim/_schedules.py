"""Schedules of learning rates. They count and compute in tensors, so that ``pt.function`` can replay their steps."""

from __future__ import annotations

import math
from collections.abc import Mapping

from .._core._arguments import integer
from .._core._dtypes import float64, int64
from .._exchange._conversion import asarray
from .._functions._logic import where
from .._saving._state_dict import load_variables, read_variables
from .._tensor import Tensor
from .._typing import TensorLike
from .._variable import Variable
from ._groups import checked
from ._optimizers import Optimizer

__all__ = ["CosineSchedule", "Schedule", "StepSchedule"]


class Schedule:
    """Raises each group's rate in a line, over ``warmup_steps``, to the one that it has now, and then follows ``rate``.

    Making one sets the rates for the first step. Call ``step()`` after each step of the optimizer.
    """

    def __init__(self, optimizer: Optimizer, *, warmup_steps: int = 0) -> None:
        if not isinstance(optimizer, Optimizer):
            raise TypeError(f"optimizer must be an Optimizer, not a {type(optimizer).__name__}")
        self.optimizer, self.warmup_steps = optimizer, integer("warmup_steps", warmup_steps, 0)
        self._peaks = Variable([group["lr"] for group in optimizer.param_groups], dtype=float64, trainable=False)
        self._step = Variable(0, dtype=int64)
        self._set_rates()

    def rate(self, step: Tensor, peak: Tensor) -> TensorLike:
        """The rates ``step`` steps after the warm-up. Here they stay at their ``peak``; a subclass overrides this.

        Both are float64: ``step`` is a scalar, and ``peak`` has one rate for each group.
        """
        return peak

    def _set_rates(self) -> None:
        step, peak, warmup = self._step.astype(float64), self._peaks.read_value(), self.warmup_steps
        later = asarray(self.rate((step - warmup).clip(0), peak), dtype=float64)
        rates = where(step < warmup, peak * ((step + 1) / (warmup + 1)), later)
        for number, group in enumerate(self.optimizer._groups):
            group.set_rate(rates[number])

    def step(self) -> None:
        """Sets the rates for the optimizer's next step."""
        self._step.assign_add(1)
        self._set_rates()

    def _state(self) -> dict[str, Variable]:
        return {"step": self._step, "peak_lr": self._peaks}

    def state_dict(self) -> dict[str, Tensor]:
        """The number of steps so far, and each group's peak rate, as tensors that ``save`` accepts."""
        return read_variables(self._state())

    def load_state_dict(self, state: Mapping[str, TensorLike]) -> None:
        """Restores what ``state_dict`` gave, and sets the optimizer's rates to match."""
        load_variables(self._state(), state)
        self._set_rates()

    def __repr__(self) -> str:
        settings = (f"{name}={value!r}" for name, value in vars(self).items() if isinstance(value, int | float))
        return f"{type(self).__name__}({', '.join(settings)})"


class CosineSchedule(Schedule):
    """After the warm-up, falls along half a cosine to ``min_lr`` in ``decay_steps``, and stays there."""

    def __init__(self, optimizer: Optimizer, decay_steps: int, min_lr: float = 0.0, *, warmup_steps: int = 0) -> None:
        self.decay_steps, self.min_lr = integer("decay_steps", decay_steps), checked("min_lr", min_lr)
        super().__init__(optimizer, warmup_steps=warmup_steps)

    def rate(self, step: Tensor, peak: Tensor) -> Tensor:
        """Between ``peak`` and ``min_lr``."""
        share = (1 + (math.pi * (step / self.decay_steps).clip(0, 1)).cos()) / 2
        return share * peak + (1 - share) * self.min_lr


class StepSchedule(Schedule):
    """After the warm-up, multiplies the rate by ``gamma`` every ``step_size`` steps."""

    def __init__(self, optimizer: Optimizer, step_size: int, gamma: float = 0.1, *, warmup_steps: int = 0) -> None:
        self.step_size, self.gamma = integer("step_size", step_size), checked("gamma", gamma)
        super().__init__(optimizer, warmup_steps=warmup_steps)

    def rate(self, step: Tensor, peak: Tensor) -> Tensor:
        """``peak * gamma ** (step // step_size)``."""
        return peak * self.gamma ** (step // self.step_size)
