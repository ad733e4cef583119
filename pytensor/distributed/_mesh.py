"""Meshes: processes arranged in a grid."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._group import Group, mpi
from ._job import world
from ._overrides import OVERRIDES

__all__ = ["ProcessMesh"]


@functools.cache
def _own_group(groups: tuple[tuple[int, ...], ...]) -> Any:
    """Splits the job into these groups, and gives this process's, if it has one. MPI has few communicators to give."""
    everyone = world()
    if groups == (everyone.ranks,):
        return everyone
    own = next((ranks for ranks in groups if everyone.index in ranks), None)
    if own is None:
        everyone.communicator.Split(mpi().UNDEFINED)
        return None
    return Group(everyone.communicator.Split(own[0], own.index(everyone.index)), own)


class ProcessMesh:
    """A grid of processes, given as nested lists of their ranks. Every process of the job must make it."""

    shape: tuple[int, ...]
    process_ids: tuple[int, ...]  # in row-major order
    dim_names: tuple[str, ...]
    coordinate: tuple[int, ...] | None  # of this process, if it is in the mesh

    _overrides = OVERRIDES

    def __init__(self, mesh: Any, dim_names: Sequence[str] | None = None) -> None:
        everyone, grid = world(), np.array(mesh, dtype=object)
        names = [f"d{dim}" for dim in range(grid.ndim)] if dim_names is None else dim_names
        for position, rank in np.ndenumerate(grid):
            grid[position] = rank.item() if isinstance(rank, np.generic) else rank
        self.shape, self.process_ids = grid.shape, tuple(grid.flat)
        self.dim_names = (names,) if isinstance(names, str) else tuple(names)
        self._text = f"ProcessMesh({grid.tolist()}, dim_names={list(self.dim_names)})"
        everyone.agree(f"make {self}")
        self._check(everyone.size)

        self._members: Group = _own_group((tuple(sorted(self.process_ids)),))
        lines = (np.moveaxis(grid, dim, -1).reshape(-1, size).tolist() for dim, size in enumerate(self.shape))
        self._lines: list[Group] = [_own_group(tuple(map(tuple, ranks))) for ranks in lines]
        self.coordinate = self.coordinate_of(everyone.index) if everyone.index in self.process_ids else None

    def _check(self, job_size: int) -> None:
        ranks, names = self.process_ids, self.dim_names
        if not self.shape or not ranks or any(type(rank) is not int for rank in ranks):
            raise ValueError(f"a mesh is a rectangular nest of lists of integer ranks, unlike {self}")
        if len(set(ranks)) < len(ranks) or not all(0 <= rank < job_size for rank in ranks):
            raise ValueError(f"the ranks of {self} must differ, and be below the job's size, which is {job_size}")
        if not len(names) == len(set(names)) == self.ndim or not all(isinstance(name, str) for name in names):
            raise ValueError(f"{self} needs a different name for each of its {self.ndim} dimensions")

    @property
    def ndim(self) -> int:
        """The number of dimensions."""
        return len(self.shape)

    @property
    def size(self) -> int:
        """The number of processes."""
        return len(self.process_ids)

    def coordinate_of(self, rank: int) -> tuple[int, ...]:
        """Where a process stands in the grid."""
        return tuple(map(int, np.unravel_index(self.process_ids.index(rank), self.shape)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ProcessMesh) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __deepcopy__(self, memo: Any) -> ProcessMesh:
        return self

    def __repr__(self) -> str:
        return self._text
