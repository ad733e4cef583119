"""Losses."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from .._core._dtypes import DType, floating_of, int64, real_of
from .._core._execute import execute, execute_many
from .._core._followed import as_float
from .._core._op import Op, cached_op
from .._exchange._conversion import asarray
from .._functions._arithmetic import clip
from .._functions._logic import where
from .._functions._promotion import as_floats, as_tensors, common_dtype, promoted
from .._functions._range import masked_mean, widened
from .._functions._reductions import mean
from .._functions._shapes import broadcast_shapes
from .._tensor import Tensor
from .._typing import TensorLike
from ._activations import softplus
from ._functions import log_softmax

__all__ = ["binary_cross_entropy_with_logits", "cross_entropy", "huber_loss", "kl_div", "l1_loss", "mse_loss"]

Reduction: TypeAlias = Literal["mean", "sum", "none"]
_REDUCTIONS = ("mean", "sum", "none")


def _check_reduction(reduction: Reduction) -> None:
    if reduction not in _REDUCTIONS:
        raise ValueError(f"reduction must be 'mean', 'sum' or 'none', not {reduction!r}")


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
    reduction: Reduction = "mean",
) -> Tensor:
    """The cross-entropy of the softmax along the last axis of ``logits``: its mean, its sum, or one for each row.

    ``labels`` holds an integer class for each row, or probabilities in the shape of ``logits``. A row whose class is
    ``ignore_index`` has no loss, and is left out of the mean. ``label_smoothing`` is the share of each label that is
    spread evenly over all the classes.
    """
    if ignore_index is None and not label_smoothing and reduction == "mean":
        return execute(_MEAN_CROSS_ENTROPY, logits, labels)
    _check_reduction(reduction)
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


def _compared(name: str, prediction: TensorLike, target: TensorLike) -> Sequence[Tensor]:
    """Both as floats of one dtype. One may broadcast to the other's shape."""
    prediction, target = promoted(prediction, target, rule=floating_of)
    if prediction.shape != target.shape:
        shapes = prediction.shape, target.shape
        if broadcast_shapes(*shapes) not in shapes:
            reason = f"since their shapes are {prediction.shape} and {target.shape}"
            raise ValueError(f"{name} would compare every prediction with every target, {reason}")
    return prediction, target


def _reduced(losses: Tensor, reduction: Reduction, dtype: DType) -> Tensor:
    _check_reduction(reduction)
    if reduction != "none":
        losses = mean(losses) if reduction == "mean" else losses.sum()
    return losses.astype(dtype, copy=False)


def _weighted(losses: Tensor, weight: TensorLike | None, name: str) -> Tensor:
    if weight is None:
        return losses
    weight = asarray(weight, dtype=losses.dtype)
    sizes = zip(reversed(weight.shape), reversed(losses.shape), strict=False)
    if weight.ndim > losses.ndim or any(own not in (1, wanted) for own, wanted in sizes):
        raise ValueError(f"{name} must broadcast to the shape {losses.shape}, but has shape {weight.shape}")
    return losses * weight


def mse_loss(prediction: TensorLike, target: TensorLike, *, reduction: Reduction = "mean") -> Tensor:
    """The squared differences: their mean, their sum, or each. One operand may broadcast to the other's shape."""
    prediction, target = _compared("mse_loss", prediction, target)
    errors = prediction - target
    sizes = abs(errors) if errors.dtype.kind == "complex" else errors
    if reduction != "mean":
        return _reduced(widened(sizes).square(), reduction, errors.dtype)
    loss = execute(_MEAN_SQUARE, sizes)
    return loss if sizes is errors else loss.astype(errors.dtype)


def _half_errors(prediction: Tensor, target: Tensor) -> Tensor:
    """A whole difference may overflow where the mean of them does not."""
    return 0.5 * widened(prediction) - 0.5 * widened(target)


def l1_loss(prediction: TensorLike, target: TensorLike, *, reduction: Reduction = "mean") -> Tensor:
    """The absolute differences, with the options of ``mse_loss``."""
    prediction, target = _compared("l1_loss", prediction, target)
    halves = abs(_half_errors(prediction, target))
    return (2 * _reduced(halves, reduction, halves.dtype)).astype(real_of(prediction.dtype), copy=False)


def huber_loss(
    prediction: TensorLike, target: TensorLike, *, delta: float = 1.0, reduction: Reduction = "mean"
) -> Tensor:
    """Half the square of each difference up to ``delta``, and a line of that slope beyond it."""
    if not (delta := as_float(delta, "delta")) > 0:
        raise ValueError(f"delta must be positive, not {delta}")
    prediction, target = _compared("huber_loss", prediction, target)
    halves = _half_errors(prediction, target)
    slopes = clip(2 * halves, -delta, delta)
    return (2 * _reduced(slopes * (halves - 0.25 * slopes), reduction, halves.dtype)).astype(
        prediction.dtype, copy=False
    )


def binary_cross_entropy_with_logits(
    logits: TensorLike,
    target: TensorLike,
    weight: TensorLike | None = None,
    *,
    pos_weight: TensorLike | None = None,
    reduction: Reduction = "mean",
) -> Tensor:
    """The cross-entropy of each logit's sigmoid with the probability in ``target``.

    ``weight`` scales each loss, and ``pos_weight`` only the share that comes from the positive class.
    """
    logits, target = _compared("binary_cross_entropy_with_logits", logits, target)
    x, chance = widened(logits), widened(target)
    losses = _weighted(chance * softplus(-x), pos_weight, "pos_weight") + (1 - chance) * softplus(x)
    return _reduced(_weighted(losses, weight, "weight"), reduction, logits.dtype)


def kl_div(
    log_prediction: TensorLike,
    target: TensorLike,
    *,
    log_target: bool = False,
    reduction: Literal[Reduction, "batchmean"] = "mean",
) -> Tensor:
    """``target * (log(target) - log_prediction)``, or zero where ``target`` is zero.

    With ``log_target``, ``target`` holds logarithms too. "batchmean" divides the sum by the length of the first axis,
    which gives the mean Kullback-Leibler divergence of a batch; "mean" divides it by the number of elements.
    """
    if reduction not in ("batchmean", *_REDUCTIONS):
        raise ValueError(f"reduction must be 'batchmean', 'mean', 'sum' or 'none', not {reduction!r}")
    log_prediction, target = _compared("kl_div", log_prediction, target)
    given = widened(target)
    chance, log_chance = (given.exp(), given) if log_target else (given, given.log())
    losses = where(chance != 0, chance * (log_chance - widened(log_prediction)), 0)
    if reduction == "batchmean":
        return (losses.sum() / (len(losses) if losses.ndim else 1)).astype(target.dtype, copy=False)
    return _reduced(losses, reduction, target.dtype)
