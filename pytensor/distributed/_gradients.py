"""Tapes and custom gradients. The recorder sees only the pieces, among whose ops the moves stand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._autograd._custom_gradient import record
from .._autograd._tape import GradientTape, flat_gradients
from .._core._overrides import own_piece
from .._tensor import Tensor
from ._overrides import overrides
from ._tensor import DistTensor, gradient_piece, wrap


@overrides(own_piece)
def _own_piece(x: DistTensor) -> Tensor:
    return x._local


def _as_gradient_of(x: Any, piece: Tensor | None) -> Tensor | None:
    return wrap(piece, x._layout.of_gradient) if piece is not None and isinstance(x, DistTensor) else piece


def _pieces_for(tensors: list[Any], grads: list[Any]) -> list[Tensor | None]:
    return [None if grad is None else gradient_piece(grad, x) for grad, x in zip(grads, tensors, strict=True)]


@overrides(flat_gradients)
def _gradients(tape: GradientTape, targets: list[Any], weights: list[Any], sources: list[Any]) -> list[Any]:
    pieces = flat_gradients(
        tape, list(map(own_piece, targets)), _pieces_for(targets, weights), list(map(own_piece, sources))
    )
    return list(map(_as_gradient_of, sources, pieces))


@overrides(record)
def _record(inputs: list[Any], outputs: list[Any], apply: Callable[[list[Any]], list[Any]]) -> list[Any]:
    def on_pieces(grads: list[Any]) -> list[Any]:
        return _pieces_for(inputs, apply(list(map(_as_gradient_of, outputs, grads))))

    pieces = record(list(map(own_piece, inputs)), list(map(own_piece, outputs)), on_pieces)
    return [
        wrap(piece, y._layout) if isinstance(y, DistTensor) else piece for piece, y in zip(pieces, outputs, strict=True)
    ]
