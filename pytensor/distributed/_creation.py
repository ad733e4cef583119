"""The ways into a DistTensor."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from .._exchange._conversion import asarray, convert
from .._functions._creation import empty, zeros_like
from .._functions._shapes import as_ints
from .._methods._construction import sharded
from .._tensor import Tensor
from .._typing import DTypeLike, ShapeLike, TensorLike
from .._variable import Variable
from ._collectives import exchange, recut, run_of
from ._group import Group, MismatchError
from ._mesh import ProcessMesh
from ._moves import move, with_gradient
from ._overrides import overrides
from ._placements import PARTIAL, Layout, Placements, PlacementsLike, Shard, as_placements, dual, layout_of, runs
from ._tensor import DistTensor, DistVariable, wrap

__all__ = ["from_local", "shard_tensor"]


def _agreed(verb: str, x: Tensor, mesh: ProcessMesh, placements: PlacementsLike, shape: object) -> Placements:
    """Compares the processes' arguments before it judges them, so that all raise or none does."""
    if not isinstance(mesh, ProcessMesh):
        raise TypeError(f"a distributed tensor needs a ProcessMesh, not {mesh!r}")
    if mesh.coordinate is None:
        raise ValueError(f"this process is not in {mesh}, so it can hold no tensor there")
    mesh._members.agree(f"{verb} a {x.ndim}-d {x.dtype} tensor of shape {shape} as {placements} on {mesh}")
    if x.dtype.kind in ("string", "storage"):
        raise TypeError(f"a distributed tensor holds numbers or bools, not {x.dtype}")
    return as_placements(placements, mesh, x.ndim)


def _cut_for(rank: int, x: Tensor, layout: Layout) -> Tensor:
    coordinate = layout.mesh.coordinate_of(rank)
    for axis, (start, length) in enumerate(zip(*layout.box(coordinate), strict=True)):
        x = x if length == layout.shape[axis] else run_of(x, axis, start, length)
    adds_nothing = any(index and each == PARTIAL for index, each in zip(coordinate, layout.placements, strict=True))
    return zeros_like(x) if adds_nothing else x


def _scattered(x: Tensor, layout: Layout) -> Tensor:
    """This process's piece of the value that the lowest rank has."""
    members = layout.mesh._members
    if members.index:
        blocks = [empty((0, *layout.local_shape), dtype=x.dtype)]
    else:
        blocks = [_cut_for(rank, x, layout)[None] for rank in members.ranks]
    return exchange(members, blocks, 0, [1] + [0] * (members.size - 1)).reshape(layout.local_shape)


@overrides(sharded)
def shard_tensor(
    value: TensorLike, mesh: ProcessMesh, placements: PlacementsLike, *, dtype: DTypeLike = None
) -> DistTensor:
    """Lays a whole value over a mesh. Every process gives one of the same shape, and the lowest rank's counts.

    ``placements`` has one for each dimension of the mesh, or is a dict by name in which the rest are replicated. A
    variable gives a new variable. Gradients flow back to any other tensor.
    """
    x = convert(value, dtype=dtype)
    if isinstance(x, DistTensor):
        result = x.reshard(placements, mesh=mesh)
    else:
        layout = layout_of(mesh, _agreed("shard", x, mesh, placements, x.shape), x.shape)
        back = move(layout.placed(dual(layout.placements)), layout.whole)
        result = wrap(with_gradient(x, lambda x: _scattered(x, layout), back), layout)
    if isinstance(value, Variable):
        name = vars(value).get("_name")
        return DistVariable(result, name=name, trainable=value.trainable, persistable=value.persistable)
    return result


def _rebalanced(line: Group, axis: int, old: Sequence[int], new: Sequence[int], x: Tensor) -> Tensor:
    back = functools.partial(_rebalanced, line, axis, new, old)
    return with_gradient(x, lambda x: recut(line, x, axis, old, new), back)


def _lengths_along(dim: int, axis: int, shapes: dict[tuple[int, ...], tuple[int, ...]], count: int) -> list[int]:
    """The lengths of an axis on the first line of the mesh along ``dim``."""
    rank = len(next(iter(shapes)))
    return [shapes[tuple(index * (each == dim) for each in range(rank))][axis] for index in range(count)]


def from_local(
    local: TensorLike, mesh: ProcessMesh, placements: PlacementsLike, shape: ShapeLike | None = None
) -> DistTensor:
    """The tensor of which each process gives its piece. ``shape``, the global one, is checked if it is given.

    Shards may have any lengths, and are moved if those are not the usual ones. Gradients flow back to the pieces.
    """
    piece, shape = asarray(local, copy=True), None if shape is None else as_ints(shape)
    if isinstance(piece, DistTensor):
        raise TypeError("from_local takes this process's piece, not a DistTensor")
    placements = _agreed("join", piece, mesh, placements, shape)
    members = mesh._members
    by_rank = dict(zip(members.ranks, members.share(piece.shape), strict=True))
    shapes = {mesh.coordinate_of(rank): each for rank, each in by_rank.items()}

    totals, uneven = [], {}
    for axis in range(piece.ndim):
        dims = [dim for dim, each in enumerate(placements) if each == Shard(axis)]
        others = [dim for dim in range(mesh.ndim) if dim not in dims]
        totals.append(sum(each[axis] for at, each in shapes.items() if not any(at[dim] for dim in others)))
        if len(dims) == 1:
            uneven[axis] = dims[0], _lengths_along(dims[0], axis, shapes, mesh.shape[dims[0]])
    layout = layout_of(mesh, placements, tuple(totals))
    for at, actual in shapes.items():
        expected = list(layout.box(at)[1])
        for axis, (dim, lengths) in uneven.items():
            expected[axis] = lengths[at[dim]]
        if actual != tuple(expected) or shape not in (None, layout.shape):
            wanted = "one tensor" if shape is None else f"shape {shape}"
            raise MismatchError(
                f"the processes disagree: pieces of the shapes {by_rank}, by rank, do not make {wanted} as "
                f"{list(placements)} on {mesh}"
            )

    for axis, (dim, lengths) in uneven.items():
        if lengths != (usual := runs(totals[axis], len(lengths))):
            piece = _rebalanced(mesh._lines[dim], axis, lengths, usual, piece)
    return wrap(piece, layout)
