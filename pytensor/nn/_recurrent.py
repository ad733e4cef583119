"""Recurrent layers. Each direction of each layer is one product over all its inputs, and then one scan."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import random
from .._core._arguments import integer, probability
from .._core._dtypes import floating_of
from .._function._control_flow import scan
from .._functions._creation import zeros
from .._functions._joining import concat, split, stack
from .._functions._promotion import promoted
from .._functions._range import widened
from .._native import lib
from .._tensor import Tensor
from .._typing import DTypeLike, TensorLike
from ._activations import sigmoid, tanh
from ._functions import linear
from ._layers import uniform_parameter
from ._module import Module

__all__ = ["GRU", "LSTM"]

State = tuple[Tensor, ...]


class _Cell(NamedTuple):
    """The parameters of one direction of one layer."""

    weight_ih: Tensor
    weight_hh: Tensor
    bias_ih: Tensor | None = None
    bias_hh: Tensor | None = None


class _Recurrent(Module):
    _GATES: int
    _STATE_NAMES: tuple[str, ...]

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        *,
        dtype: DTypeLike = None,
    ) -> None:
        self.input_size, self.hidden_size = integer("input_size", input_size), integer("hidden_size", hidden_size)
        self.num_layers = integer("num_layers", num_layers, most=lib.PT_MAX_LIST_LENGTH // 2)  # states are stacked
        self.bias, self.batch_first = bool(bias), bool(batch_first)
        self.dropout, self.bidirectional = probability("dropout", dropout), bool(bidirectional)
        rows, directions = self._GATES * hidden_size, 1 + self.bidirectional
        for index, names in enumerate(self._names()):
            inputs = input_size if index < directions else directions * hidden_size
            for name, shape in zip(names, [(rows, inputs), (rows, hidden_size), (rows,), (rows,)], strict=False):
                setattr(self, name, uniform_parameter(shape, hidden_size, dtype))

    def _names(self) -> list[list[str]]:
        """Those of each cell's parameters, in the order of the states."""
        kinds = _Cell._fields if self.bias else _Cell._fields[:2]
        directions = ("", "_reverse") if self.bidirectional else ("",)
        return [[f"{kind}_l{n}{way}" for kind in kinds] for n in range(self.num_layers) for way in directions]

    def _scan(self, cell: _Cell, x: Tensor, state: State, reverse: bool) -> tuple[State, Tensor]:
        """The last state and each step's output, for ``x`` of shape (steps, batch, features)."""
        raise NotImplementedError

    def _first_state(self, given: Sequence[Tensor], x: Tensor, is_batched: bool) -> list[Tensor]:
        """Each part as (cells, batch, hidden)."""
        shape = (self.num_layers * (1 + self.bidirectional), x.shape[1], self.hidden_size)
        wanted = shape if is_batched else shape[::2]
        for name, part in zip(self._STATE_NAMES, given, strict=False):
            if part.shape != wanted:
                raise ValueError(f"{name} must have shape {wanted}, not {part.shape}")
        return [widened(part).reshape(shape) for part in given] or [zeros(shape, dtype=x.dtype)] * len(
            self._STATE_NAMES
        )

    def _run(self, x: TensorLike, given: Sequence[TensorLike]) -> tuple[Tensor, list[Tensor]]:
        # Read through vars(), so that pt.function guards every variable, whatever its name.
        cells = [[vars(self)[name] for name in names] for names in self._names()]
        x, _, *parts = promoted(x, cells[0][0], *given, rule=floating_of)
        if x.ndim not in (2, 3) or x.shape[-1] != self.input_size:
            layout = f"({'batch, steps' if self.batch_first else 'steps, batch'}, {self.input_size})"
            raise ValueError(f"x must have shape {layout} or (steps, {self.input_size}), not {x.shape}")
        is_batched = x.ndim == 3
        y = widened(x[:, None] if not is_batched else x.swapaxes(0, 1) if self.batch_first else x)
        first, last = self._first_state(parts, y, is_batched), list[State]()
        for layer in range(self.num_layers):
            if layer and self.dropout and self.training:
                y = random.dropout(y, self.dropout)
            outputs = []
            for reverse in (False, True) if self.bidirectional else (False,):
                index = len(last)
                cell = _Cell(*(parameter.astype(y.dtype, copy=False) for parameter in cells[index]))
                state, output = self._scan(cell, y, tuple(part[index] for part in first), reverse)
                last.append(state)
                outputs.append(output)
            y = concat(outputs, -1) if self.bidirectional else outputs[0]
        results: list[Any] = [
            y.swapaxes(0, 1) if is_batched and self.batch_first else y,
            *map(stack, zip(*last, strict=True)),
        ]
        y, *final = ((each if is_batched else each.squeeze(1)).astype(x.dtype, copy=False) for each in results)
        return y, final


class LSTM(_Recurrent):
    """Long short-term memory, with PyTorch's parameters and results. 16-bit floats are computed in float32.

    ``dropout`` applies between the layers, while training.
    """

    _GATES, _STATE_NAMES = 4, ("h", "c")

    def _scan(self, cell: _Cell, x: Tensor, state: State, reverse: bool) -> tuple[State, Tensor]:
        recurrent = cell.weight_hh.T.copy()

        def step(state: State, projected: Tensor) -> tuple[State, Tensor]:
            h, c = state
            admit, keep, candidate, emit = split(projected + h @ recurrent, 4, 1)
            c = sigmoid(keep) * c + sigmoid(admit) * tanh(candidate)
            h = sigmoid(emit) * tanh(c)
            return (h, c), h

        bias = None if cell.bias_ih is None else cell.bias_ih + cell.bias_hh
        return scan(step, state, linear(x, cell.weight_ih, bias), reverse=reverse)

    def forward(
        self, x: TensorLike, state: tuple[TensorLike, TensorLike] | None = None
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """The last layer's output at each step, and the final ``(h, c)``.

        ``x`` is (steps, batch, input_size), with ``batch_first`` (batch, steps, input_size), or has no batch. ``h`` and
        ``c`` are (layers * directions, batch, hidden_size), and start as zeros unless ``state`` gives them.
        """
        if state is not None and (not isinstance(state, tuple | list) or len(state) != 2):
            raise TypeError(f"state must be a pair (h, c), not a {type(state).__name__}")
        y, (h, c) = self._run(x, state or ())
        return y, (h, c)


class GRU(_Recurrent):
    """Gated recurrent units, with PyTorch's parameters and results, and the options of ``LSTM``."""

    _GATES, _STATE_NAMES = 3, ("h",)

    def _scan(self, cell: _Cell, x: Tensor, state: State, reverse: bool) -> tuple[State, Tensor]:
        recurrent, bias = cell.weight_hh.T.copy(), cell.bias_hh

        def step(state: State, projected: Tensor) -> tuple[State, Tensor]:
            (h,) = state
            reset_x, keep_x, candidate_x = split(projected, 3, 1)
            reset_h, keep_h, candidate_h = split(h @ recurrent if bias is None else h @ recurrent + bias, 3, 1)
            candidate = tanh(candidate_x + sigmoid(reset_x + reset_h) * candidate_h)
            h = candidate + sigmoid(keep_x + keep_h) * (h - candidate)
            return (h,), h

        return scan(step, state, linear(x, cell.weight_ih, cell.bias_ih), reverse=reverse)

    def forward(self, x: TensorLike, h: TensorLike | None = None) -> tuple[Tensor, Tensor]:
        """The last layer's output at each step, and the final ``h``. The shapes are those of ``LSTM``."""
        y, (last,) = self._run(x, () if h is None else (h,))
        return y, last
