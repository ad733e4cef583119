"""Losses."""

from __future__ import annotations

from typing import Any, Literal

from .._core._dtypes import floating_of, int64
from .._core._execute import execute, execute_many
from .._core._followed import as_float
from .._core._op import Op, cached_op
from .._exchange._conversion import asarray
from .._functions._logic import where
from .._functions._promotion import as_floats, as_tensors, common_dtype, promoted
from .._functions._range import masked_mean, widened
from .._functions._reductions import mean
from .._tensor import Tensor
from .._typing import TensorLike
from ._functions import log_softmax

__all__ = ["cross_entropy", "mse_loss"]


def _operands(logits: Any, labels: Any) -> tuple[Tensor, Tensor]:
    """Probabilities lend their precision to Python's numbers, and classes do not."""
    if common_dtype(labels).is_inexact:
        logits, labels = as_tensors(logits, labels)
    return as_floats(logits), asarray(labels)


def _converting(op: Op, logits: Any, labels: Any) -> Tensor:
    return execute(cached_op(op.name), *_operands(logits, labels))


_MEAN_CROSS_ENTROPY = Op("MeanCrossEntropy", adapt=_converting)
_MEAN_SQUARE = Op("ReduceMeanSquare", all_axes=True)
_OF_CLASSES, _OF_CHANCES = Op("SparseSoftmaxCrossEntropyWithLogits"), Op("SoftmaxCrossEntropyWithLogits")


def cross_entropy(
    logits: TensorLike,
    labels: TensorLike,
    *,
    ignore_index: int | None = None,
    label_smoothing: float = 0.0,
    reduction: Literal["mean", "sum", "none"] = "mean",
) -> Tensor:
    """The cross-entropy of the softmax along the last axis of ``logits``: its mean, its sum, or one for each row.

    ``labels`` holds an integer class for each row, or probabilities in the shape of ``logits``. A row whose class is
    ``ignore_index`` has no loss, and is left out of the mean. ``label_smoothing`` is the share of each label that is
    spread evenly over all the classes.
    """
    if ignore_index is None and not label_smoothing and reduction == "mean":
        return execute(_MEAN_CROSS_ENTROPY, logits, labels)
    if reduction not in ("mean", "sum", "none"):
        raise ValueError(f"reduction must be 'mean', 'sum' or 'none', not {reduction!r}")
    if not 0 <= label_smoothing <= 1:
        raise ValueError(f"label_smoothing must be in [0, 1], not {label_smoothing}")
    logits, labels = _operands(logits, labels)
    dtype, logits, counted = logits.dtype, widened(logits), None
    if labels.dtype.is_integer:
        labels = labels.astype(int64, copy=False)
        if ignore_index is not None:
            counted = labels != ignore_index
            labels = where(counted, labels, 0)
            if counted.shape == logits.shape[:-1]:  # or else the op refuses them
                logits = where(counted[..., None], logits, 0)
        losses = execute_many(_OF_CLASSES, 2, logits, labels)[0]
    elif ignore_index is not None:
        raise TypeError(f"ignore_index needs integer classes as labels, not {labels.dtype}")
    elif labels.shape != logits.shape:
        raise ValueError(f"labels that are not integers must have the shape {logits.shape}, not {labels.shape}")
    else:
        losses = execute_many(_OF_CHANCES, 2, logits, labels.astype(logits.dtype, copy=False))[0]
    if label_smoothing:
        share = as_float(label_smoothing, "label_smoothing")
        losses = (1 - share) * losses - share * mean(log_softmax(logits), -1)
    if reduction == "mean":
        losses = mean(losses) if counted is None else masked_mean(losses, counted, None, False)
    else:
        losses = losses if counted is None else where(counted, losses, 0)
        losses = losses.sum() if reduction == "sum" else losses
    return losses.astype(dtype, copy=False)


def mse_loss(prediction: TensorLike, target: TensorLike) -> Tensor:
    """The mean of the squared differences. One operand may broadcast to the other's shape."""
    prediction, target = promoted(prediction, target, rule=floating_of)
    errors = prediction - target
    if errors.shape not in (prediction.shape, target.shape):
        shapes = f"{prediction.shape} and {target.shape}"
        raise ValueError(f"mse_loss would compare every prediction with every target, since their shapes are {shapes}")
    if errors.dtype.kind == "complex":
        return execute(_MEAN_SQUARE, abs(errors)).astype(errors.dtype)
    return execute(_MEAN_SQUARE, errors)
