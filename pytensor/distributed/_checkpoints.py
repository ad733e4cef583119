"""Checkpoints hold whole tensors, so they load on any mesh, or on none."""

from __future__ import annotations

import os
from typing import Any

from .._autograd._tape import no_grad
from .._core._nest import rebuild
from .._saving import _checkpoints
from ._overrides import overrides
from ._tensor import DistTensor


@overrides(_checkpoints.write_checkpoint)
@no_grad()
def _save(path: str | os.PathLike[str], tensors: Any, leaves: list[Any]) -> None:
    """``pt.save``. The lowest rank writes, and every process returns, or raises, once it has done so."""
    members = next(x for x in leaves if isinstance(x, DistTensor)).process_mesh._members
    for position, leaf in enumerate(leaves):
        if isinstance(leaf, DistTensor):
            gathered = leaf.full()
            leaves[position] = None if members.index else gathered
    members.agree("write a checkpoint")
    failure = None
    if not members.index:
        try:
            _checkpoints.save(path, rebuild(tensors, iter(leaves)))
        except Exception as error:
            failure = error
    if (shared := members.share(failure)[0]) is not None:
        raise failure or shared
