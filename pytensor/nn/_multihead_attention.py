"""Attention with its projections."""

from __future__ import annotations

import math

from .. import random
from .._core._arguments import integer, probability
from .._functions._creation import zeros
from .._functions._joining import split
from .._functions._logic import where
from .._functions._promotion import as_tensors
from .._tensor import Tensor
from .._typing import DTypeLike, TensorLike
from .._variable import Variable
from ._attention import attention, attention_op, attention_with_weights
from ._functions import linear
from ._layers import Linear
from ._module import Module

__all__ = ["MultiheadAttention"]


def _glorot_parameter(outputs: int, inputs: int, dtype: DTypeLike) -> Variable:
    bound = math.sqrt(6 / (outputs + inputs))
    return Variable(random.uniform(-bound, bound, (outputs, inputs), dtype=dtype))


def _additive(name: str, mask: TensorLike, shapes: list[tuple[int, ...]], like: Tensor) -> Tensor:
    """What to add to the scores for a mask that must have one of ``shapes``."""
    mask = as_tensors(mask, like)[0]
    if mask.shape not in shapes:
        raise ValueError(f"{name} must have shape {' or '.join(map(str, shapes))}, not {mask.shape}")
    if mask.dtype.kind not in ("bool", "float"):
        raise TypeError(f"{name} must be boolean or floating, not {mask.dtype}")
    return mask if mask.dtype.kind == "float" else where(mask, -math.inf, zeros((), dtype=like.dtype))


class MultiheadAttention(Module):
    """PyTorch's layer, with its parameters, arguments and results.

    Sequences are (positions, batch, features), with ``batch_first`` (batch, positions, features), or have no batch.
    """

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        *,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        dtype: DTypeLike = None,
    ) -> None:
        self.embed_dim, self.num_heads = integer("embed_dim", embed_dim), integer("num_heads", num_heads)
        if embed_dim % num_heads:
            raise ValueError(f"num_heads must divide embed_dim, {embed_dim}, but is {num_heads}")
        self.kdim = embed_dim if kdim is None else integer("kdim", kdim)
        self.vdim = embed_dim if vdim is None else integer("vdim", vdim)
        self.dropout, self.batch_first = probability("dropout", dropout), batch_first
        is_packed = self.kdim == self.vdim == embed_dim
        self.in_proj_weight = _glorot_parameter(3 * embed_dim, embed_dim, dtype) if is_packed else None
        if not is_packed:
            self.q_proj_weight, self.k_proj_weight, self.v_proj_weight = (
                _glorot_parameter(embed_dim, width, dtype) for width in (embed_dim, self.kdim, self.vdim)
            )
        self.in_proj_bias = Variable(zeros(3 * embed_dim, dtype=dtype)) if bias else None
        self.out_proj = Linear(embed_dim, embed_dim, bias, dtype=dtype)
        if self.out_proj.bias is not None:
            self.out_proj.bias.assign(zeros(embed_dim))

    def _projected(self, query: Tensor, key: Tensor, value: Tensor) -> list[Tensor]:
        weights: list[Tensor]
        if self.in_proj_weight is None:
            weights = [self.q_proj_weight, self.k_proj_weight, self.v_proj_weight]
        elif query is key is value:
            return split(linear(query, self.in_proj_weight, self.in_proj_bias), 3, -1)
        else:
            weights = split(self.in_proj_weight, 3)
        biases = [None] * 3 if self.in_proj_bias is None else split(self.in_proj_bias, 3)
        return list(map(linear, (query, key, value), weights, biases))

    def _batch_leading(self, x: Tensor) -> Tensor:
        """Its own inverse."""
        return x if self.batch_first or x.ndim == 2 else x.swapaxes(0, 1)

    def _check_inputs(self, query: Tensor, key: Tensor, value: Tensor) -> None:
        if query.ndim not in (2, 3):
            raise ValueError(f"query must have two or three axes, but has shape {query.shape}")
        for name, x, width in ("query", query, self.embed_dim), ("key", key, self.kdim), ("value", value, self.vdim):
            if x.ndim != query.ndim or x.shape[-1] != width:
                raise ValueError(f"{name} must have {query.ndim} axes and {width} features, but has shape {x.shape}")
        batch = 0 if self.batch_first else 1
        if key.shape[:-1] != value.shape[:-1] or (query.ndim == 3 and query.shape[batch] != key.shape[batch]):
            raise ValueError(
                f"query, key and value must agree in their batch, which is axis {batch}, and key and value in their "
                f"positions, but have shapes {query.shape}, {key.shape} and {value.shape}"
            )

    def forward(
        self,
        query: TensorLike,
        key: TensorLike,
        value: TensorLike,
        key_padding_mask: TensorLike | None = None,
        need_weights: bool = True,
        attn_mask: TensorLike | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[Tensor, Tensor | None]:
        """The result, and the attention weights or None. Without ``need_weights`` it is faster and smaller.

        As in PyTorch, and unlike in ``attention``, a boolean mask is true where a key is *hidden*. A floating one is
        added. ``key_padding_mask`` is (batch, keys), and ``attn_mask`` (queries, keys) or (batch * heads, queries,
        keys). ``is_causal`` stands for a causal mask, unless ``attn_mask`` is given.
        """
        query, key, value = as_tensors(query, key, value)
        self._check_inputs(query, key, value)
        heads, depth = self.num_heads, self.embed_dim // self.num_heads
        projected = map(self._batch_leading, self._projected(query, key, value))
        q, k, v = (x.reshape(*x.shape[:-1], heads, depth).swapaxes(-2, -3) for x in projected)
        batch, queries, keys = q.shape[:-3], q.shape[-2], k.shape[-2]

        masks = []
        if key_padding_mask is not None:
            masks.append(_additive("key_padding_mask", key_padding_mask, [(*batch, keys)], q)[..., None, None, :])
        if attn_mask is not None:
            mask = _additive("attn_mask", attn_mask, [(queries, keys), (math.prod(batch) * heads, queries, keys)], q)
            mask = mask if mask.ndim == 2 else mask.reshape(*batch, heads, queries, keys)
            masks = [masks[0] + mask if masks else mask]

        causal, rate, weights = bool(is_causal) and attn_mask is None, self.dropout if self.training else 0.0, None
        if need_weights:
            y, weights = attention_with_weights(attention_op(causal, None), rate, q, k, v, *masks)
            weights = (weights.mean(-3) if average_attn_weights else weights).astype(y.dtype, copy=False)
        else:
            y = attention(q, k, v, masks[0] if masks else None, causal, dropout=rate)
        y = y.swapaxes(-2, -3).reshape(*batch, queries, self.embed_dim)
        return self._batch_leading(self.out_proj(y)), weights
