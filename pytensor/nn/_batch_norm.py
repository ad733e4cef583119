"""Batch normalisation."""

from __future__ import annotations

from typing import Any

from .._autograd._tape import no_grad
from .._core._dtypes import DType, float32, floating_of
from .._core._execute import assign, execute, execute_many
from .._core._followed import as_float
from .._core._op import cached_op
from .._exchange._conversion import asarray, astype
from .._functions._creation import ones, zeros
from .._functions._shapes import moveaxis
from .._tensor import Tensor
from .._typing import DTypeLike, TensorLike
from .._variable import Variable
from ._module import Module

__all__ = ["BatchNorm", "batch_norm"]


def _wide(dtype: DType) -> DType:
    return float32 if dtype.itemsize < float32.itemsize else dtype


def _move_toward(running: Any, current: Tensor, momentum: float) -> None:
    if not isinstance(running, Tensor):
        raise TypeError(f"training updates the running statistics, so they must be tensors, not {type(running)}")
    if running.shape != current.shape:
        raise ValueError(f"the running statistics must have shape {current.shape}, not {running.shape}")
    before = astype(running, _wide(running.dtype), copy=False)
    assign(running, astype(before * (1 - momentum) + current * momentum, running.dtype, copy=False))


def batch_norm(
    x: TensorLike,
    running_mean: TensorLike | None,
    running_var: TensorLike | None,
    weight: TensorLike | None = None,
    bias: TensorLike | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
    *,
    channels_first: bool = False,
) -> Tensor:
    """Normalises each channel, then scales it by ``weight`` and shifts it by ``bias``.

    The channels are the last axis of ``x``, or with ``channels_first`` the second, as in PyTorch. In ``training`` the
    batch's own mean and variance are used, and the running ones, unless they are None, move toward them in place by
    the fraction ``momentum``. The result has the dtype of ``x``; 16-bit floats are computed in float32.
    """
    x = asarray(x)
    if x.ndim < 2:
        raise ValueError(f"x must have an axis for the batch and one for the channels, but has shape {x.shape}")
    x = moveaxis(x, 1, -1) if channels_first else x
    channels, dtype = x.shape[-1], floating_of(x.dtype)
    wide = _wide(dtype)
    operands = [x, ones(channels) if weight is None else weight, zeros(channels) if bias is None else bias]
    if not training:
        if running_mean is None or running_var is None:
            raise ValueError("running_mean and running_var are needed unless training is set")
        operands += running_mean, running_var
    operands = [asarray(operand, dtype=wide) for operand in operands]

    if training:
        count = x.size // max(channels, 1)
        if count < 2:
            raise ValueError(f"training needs more than one value for each channel, but there are {count}")
        y, mean, variance = execute_many(cached_op("NormalizeBatch", epsilon=as_float(eps, "eps")), 3, *operands)
        with no_grad():
            for running, current in (running_mean, mean), (running_var, variance * (count / (count - 1))):
                if running is not None:
                    _move_toward(running, current, momentum)
    else:
        y = execute(cached_op("NormalizeChannels", epsilon=as_float(eps, "eps")), *operands)
    y = y if wide is dtype else astype(y, dtype)
    return moveaxis(y, -1, 1) if channels_first else y


class BatchNorm(Module):
    """``batch_norm`` of inputs of any rank. Channels are last, unless ``channels_first`` is set.

    It has the variables of PyTorch's layers, ``num_batches_tracked`` included, so that their state loads. The running
    statistics of a 16-bit layer are float32, since they move by less than 16 bits can tell.
    """

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float = 0.1,
        *,
        channels_first: bool = False,
        dtype: DTypeLike = None,
    ) -> None:
        self.weight, self.bias = Variable(ones(num_features, dtype=dtype)), Variable(zeros(num_features, dtype=dtype))
        wide = _wide(self.weight.dtype)
        self.running_mean = Variable(zeros(num_features, dtype=wide), trainable=False)
        self.running_var = Variable(ones(num_features, dtype=wide), trainable=False)
        self.num_batches_tracked = Variable(0)
        self.eps, self.momentum, self.channels_first = eps, momentum, channels_first

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        for name in "running_mean", "running_var":
            running = state.get(name)
            if isinstance(running, Variable) and running.dtype is not _wide(running.dtype):
                setattr(self, name, Variable(running, dtype=float32, trainable=False))

    def _own_dtypes(self, dtype: DType) -> list[tuple[Tensor, DType]]:
        return [(self.running_mean, _wide(dtype)), (self.running_var, _wide(dtype))]

    def forward(self, x: TensorLike) -> Tensor:
        """Normalises by the batch's statistics while ``training`` is set, and by the running ones after ``eval()``."""
        state = self.running_mean, self.running_var, self.weight, self.bias
        y = batch_norm(x, *state, self.training, self.momentum, self.eps, channels_first=self.channels_first)
        if self.training:
            self.num_batches_tracked.assign_add(1)
        return y
