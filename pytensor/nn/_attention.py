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
from .._functions._promotion import as_tensors, promoted
from .._functions._range import widened
from .._tensor import Tensor
from .._typing import TensorLike

__all__ = ["attention"]


def _widened(operands: Sequence[Any], masks: Sequence[Any]) -> tuple[DType, list[Tensor], list[Tensor]]:
    """16-bit floats are computed in float32, and a mask of integers is true where it is not zero."""
    tensors = promoted(*operands, rule=_dtypes.floating_of)
    wide = list(map(widened, tensors))
    given = (as_tensors(mask, wide[0])[0] for mask in masks)
    masks = [astype(x, wide[0].dtype if x.dtype.kind == "float" else _dtypes.bool, copy=False) for x in given]
    return tensors[0].dtype, wide, masks


def _promoting(op: Op, *operands: Any) -> Tensor:
    dtype, tensors, masks = _widened(operands[:3], operands[3:])
    return astype(execute(cached_op(op.name, **op.attrs), *tensors, *masks), dtype, copy=False)


@functools.lru_cache(maxsize=256)
def _attention_op(causal: bool, scale: float | None) -> Op:
    factor = 1.0 if scale is None else scale
    return Op("Attention", adapt=_promoting, causal=causal, scale=factor, scale_by_depth=scale is None)


def _with_dropout(op: Op, rate: float, *operands: Any) -> Tensor:
    """The fused op never holds all the weights, which dropping some of them needs."""
    dtype, (q, k, v), masks = _widened(operands[:3], operands[3:])
    weights = random.dropout(execute(cached_op("AttentionWeights", **op.attrs), q, k, *masks), rate)
    # A value that is not finite spoils only the results in which it has some weight.
    is_finite = v.isfinite()
    result = weights @ where(is_finite, v, 0)
    is_spoilt = weights.detach() @ (~is_finite).any(-1, keepdims=True).astype(v.dtype) > 0
    result = result + where(is_spoilt, math.nan, asarray(0, dtype=v.dtype))
    return astype(result, dtype, copy=False)


def attention(
    q: TensorLike,
    k: TensorLike,
    v: TensorLike,
    mask: TensorLike | None = None,
    causal: bool = False,
    scale: float | None = None,
    *,
    dropout: float = 0.0,
) -> Tensor:
    """``softmax(q @ k.mT * scale + mask) @ v`` in one op, which reads strided heads and caches where they lie.

    The shapes are (..., queries, depth), (..., keys, depth) and (..., keys, width), and ``scale`` defaults to
    ``depth ** -0.5``. A boolean or integer ``mask`` is true where a query may see a key, and a floating one is added.
    With ``causal``, the queries are the last of the keys' positions, and see nothing later. A query that sees no key
    gives zeros. A key that is hidden, also by an added -inf, has no effect, whatever it and its value hold.
    ``dropout`` is the probability with which each weight is dropped: pass zero outside training.
    """
    op = _attention_op(bool(causal), None if scale is None else as_float(scale, "scale"))
    if dropout:
        return _with_dropout(op, dropout, q, k, v, *(() if mask is None else (mask,)))
    return execute(op, q, k, v) if mask is None else execute(op, q, k, v, mask)
