"""Attention."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

from .. import random
from .._core import _dtypes
from .._core._dtypes import DType
from .._core._execute import execute
from .._core._followed import as_float
from .._core._op import Op, cached_op
from .._exchange._conversion import asarray, astype
from .._functions._logic import where
from .._functions._mixed import is_narrow
from .._functions._promotion import as_tensors, promoted
from .._functions._range import widened
from .._tensor import Tensor
from .._typing import TensorLike

__all__ = ["attention"]


def _masks(masks: Sequence[Any], q: Tensor) -> list[Tensor]:
    """A mask of integers is true where it is not zero."""
    given = (as_tensors(mask, q)[0] for mask in masks)
    return [astype(x, q.dtype if x.dtype.kind == "float" else _dtypes.bool, copy=False) for x in given]


def _widened(operands: Sequence[Any], masks: Sequence[Any]) -> tuple[DType, list[Tensor], list[Tensor]]:
    """16-bit floats are computed in float32."""
    tensors = promoted(*operands, rule=_dtypes.floating_of)
    wide = list(map(widened, tensors))
    return tensors[0].dtype, wide, _masks(masks, wide[0])


def _promoting(op: Op, *operands: Any) -> Tensor:
    q, k, v, *masks = operands
    if all(map(is_narrow, (q, k, v))) and k.dtype is v.dtype is not _dtypes.float32:  # a cache is not copied
        wide = widened(q)
        result = execute(cached_op("MixedAttention", **op.attrs), wide, k, v, *_masks(masks, wide))
        return astype(result, k.dtype, copy=False) if q.dtype is k.dtype else result
    dtype, tensors, masks = _widened(operands[:3], operands[3:])
    return astype(execute(cached_op(op.name, **op.attrs), *tensors, *masks), dtype, copy=False)


@functools.lru_cache(maxsize=256)
def attention_op(causal: bool, scale: float | None) -> Op:
    factor = 1.0 if scale is None else scale
    return Op("Attention", adapt=_promoting, causal=causal, scale=factor, scale_by_depth=scale is None)


def attention_with_weights(op: Op, rate: float, *operands: Any) -> tuple[Tensor, Tensor]:
    """The result, and the widened weights after dropout. The fused op never holds them all."""
    dtype, (q, k, v), masks = _widened(operands[:3], operands[3:])
    weights = execute(cached_op("AttentionWeights", **op.attrs), q, k, *masks)
    weights = random.dropout(weights, rate) if rate else weights
    # A value that is not finite spoils only the results in which it has some weight.
    is_finite = v.isfinite()
    result = weights @ where(is_finite, v, 0)
    is_spoilt = weights.detach() @ (~is_finite).any(-1, keepdims=True).astype(v.dtype) > 0
    result = result + where(is_spoilt, math.nan, asarray(0, dtype=v.dtype))
    return astype(result, dtype, copy=False), weights


def _in_groups(q: Tensor, k: Tensor, v: Tensor, mask: TensorLike | None) -> tuple[Tensor, Tensor, Tensor, Any]:
    """Views in which the query heads that share a key head have an axis of their own, along which it broadcasts."""
    if min(q.ndim, k.ndim, v.ndim) < 3 or not 0 < k.shape[-3] == v.shape[-3] or q.shape[-3] % k.shape[-3]:
        raise ValueError(
            "enable_gqa needs shapes (..., heads, positions, depth), with as many heads in k as in v and a multiple "
            f"of that in q, not {q.shape}, {k.shape} and {v.shape}"
        )
    heads, groups = q.shape[-3], k.shape[-3]

    def grouped(x: Tensor) -> Tensor:
        return x.reshape(*x.shape[:-3], groups, heads // groups, *x.shape[-2:])

    if mask is not None and (mask := as_tensors(mask, q)[0]).ndim >= 3:
        if mask.shape[-3] not in (1, heads):
            raise ValueError(f"mask must have one head or {heads}, but has shape {mask.shape}")
        mask = grouped(mask) if mask.shape[-3] == heads else mask[..., None, :, :]
    return grouped(q), k[..., None, :, :], v[..., None, :, :], mask


def attention(
    q: TensorLike,
    k: TensorLike,
    v: TensorLike,
    mask: TensorLike | None = None,
    causal: bool = False,
    scale: float | None = None,
    *,
    dropout: float = 0.0,
    enable_gqa: bool = False,
) -> Tensor:
    """``softmax(q @ k.mT * scale + mask) @ v`` in one op, which reads strided heads and caches where they lie.

    The shapes are (..., queries, depth), (..., keys, depth) and (..., keys, width), and ``scale`` defaults to
    ``depth ** -0.5``. A boolean or integer ``mask`` is true where a query may see a key, and a floating one is added.
    With ``causal``, the queries are the last of the keys' positions, and see nothing later. A query that sees no key
    gives zeros. A key that is hidden, also by an added -inf, has no effect, whatever it and its value hold.
    ``dropout`` is the probability with which each weight is dropped: pass zero outside training.

    With ``enable_gqa``, the third axis from the end holds heads, and each head of ``k`` and ``v`` serves a run of
    consecutive heads of ``q``. They are not repeated in memory.
    """
    if enable_gqa:
        q, k, v = as_tensors(q, k, v)
        y = attention(*_in_groups(q, k, v, mask), causal, scale, dropout=dropout)
        return y.reshape(*y.shape[:-4], q.shape[-3], *y.shape[-2:])
    op = attention_op(bool(causal), None if scale is None else as_float(scale, "scale"))
    if dropout:
        return attention_with_weights(op, dropout, q, k, v, *(() if mask is None else (mask,)))[0]
    return execute(op, q, k, v) if mask is None else execute(op, q, k, v, mask)
