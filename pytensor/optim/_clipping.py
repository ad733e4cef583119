"""Gradient clipping. Sparse gradients stay sparse, and None stays None."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .._autograd._selected_rows import SelectedRows, summed_repeats
from .._autograd._tape import no_grad
from .._core._dtypes import float64
from .._core._execute import assign, execute, execute_many
from .._core._followed import as_float
from .._core._nest import flatten, rebuild
from .._core._op import Op
from .._core._overrides import overridable
from .._exchange._conversion import asarray, astype
from .._functions._logic import where
from .._tensor import Tensor

__all__ = ["clip_by_global_norm", "clip_by_value", "clip_grad_norm_", "clip_grad_value_", "global_norm"]

_CLIP, _GLOBAL_NORM = Op("ClipByValue"), Op("GlobalNorm")
_RESCALE, _RESCALE_IN_PLACE = Op("Rescale"), Op("Rescale", in_place=True)


class _Gradient(NamedTuple):
    stored: Tensor  # writing to this changes the gradient
    values: Tensor  # what it stores, with no two elements that add up to one of the gradient's
    rows: Tensor | None = None
    height: int = 0

    def with_values(self, values: Tensor) -> Tensor:
        return values if self.rows is None else SelectedRows(self.rows, values, self.height)


def _opened(gradient: Any) -> _Gradient:
    if isinstance(gradient, SelectedRows) and (parts := gradient._parts(merged=False)):
        rows, stored = parts
        return _Gradient(stored, summed_repeats(rows, stored), rows, gradient.height)
    x = asarray(gradient)
    return _Gradient(x, x if x.dtype.is_inexact else astype(x, float64))


def _given(gradients: Any) -> list[_Gradient]:
    return [_opened(gradient) for gradient in flatten(gradients) if gradient is not None]


def _accumulated(parameters: Any) -> list[_Gradient]:
    tensors = flatten(list(parameters) if isinstance(parameters, Iterator) else parameters)
    try:
        grads = [x.grad for x in tensors]
    except AttributeError as error:
        raise TypeError(f"parameters must be tensors: {error}") from None
    return [_opened(grad) for grad in grads if grad is not None]


def _changed(structure: Any, gradients: list[_Gradient], change: Callable[[Tensor], Tensor]) -> Any:
    results = (gradient.with_values(change(gradient.values)) for gradient in gradients)
    return rebuild(structure, (None if leaf is None else next(results) for leaf in flatten(structure)))


@overridable
def with_same_norm(x: Tensor) -> Tensor:
    """A tensor with the same norm, which a proxy may make smaller."""
    return x


def _norm_of(gradients: list[_Gradient]) -> Tensor:
    return execute(_GLOBAL_NORM, *(with_same_norm(gradient.values) for gradient in gradients))


def _factor(norm: Tensor, max_norm: float) -> Tensor:
    if not max_norm >= 0:
        raise ValueError(f"max_norm must be zero or more, not {max_norm}")
    max_norm = as_float(max_norm, "max_norm")
    is_within = norm <= max_norm
    return where(is_within, 1.0, max_norm / where(is_within, 1.0, norm))


@overridable
def rescaled(x: Tensor, factor: Tensor) -> Tensor:
    return execute(_RESCALE, x, factor)


@overridable
def rescale(x: Tensor, factor: Tensor) -> None:
    execute_many(_RESCALE_IN_PLACE, 0, x, factor)


def _clamping(limit: float) -> Callable[[Tensor], Tensor]:
    if not limit >= 0:
        raise ValueError(f"the limit must be zero or more, not {limit}")
    limit = as_float(limit, "the limit")
    return lambda x: execute(_CLIP, x, -limit, limit)


def global_norm(gradients: Any) -> Tensor:
    """The Euclidean norm of all the elements of nested gradients, as a float64 scalar."""
    return _norm_of(_given(gradients))


def clip_by_global_norm(gradients: Any, max_norm: float) -> tuple[Any, Tensor]:
    """Nested gradients, scaled down together until their norm is at most ``max_norm``; and the norm that they had."""
    given = _given(gradients)
    norm = _norm_of(given)
    factor = _factor(norm, max_norm)
    return _changed(gradients, given, lambda x: rescaled(x, factor)), norm


def clip_by_value(gradients: Any, limit: float) -> Any:
    """Nested gradients, with each element clamped to within ``limit`` of zero."""
    return _changed(gradients, _given(gradients), _clamping(limit))


@no_grad()
def clip_grad_norm_(parameters: Any, max_norm: float) -> Tensor:
    """``clip_by_global_norm`` in place, on the ``grad`` of the parameters. Returns the norm that they had."""
    grads = _accumulated(parameters)
    norm = _norm_of(grads)
    factor = _factor(norm, max_norm)
    for grad in grads:
        if grad.rows is None:
            rescale(grad.stored, factor)
        else:
            assign(grad.stored, rescaled(grad.values, factor))
    return norm


@no_grad()
def clip_grad_value_(parameters: Any, limit: float) -> None:
    """``clip_by_value`` in place, on the ``grad`` of the parameters."""
    change = _clamping(limit)
    for grad in _accumulated(parameters):
        assign(grad.stored, change(grad.values))
