"""What a group of processes does together. Every message goes through here."""

from __future__ import annotations

import functools
import hashlib
from array import array
from collections.abc import Sequence
from typing import Any

from ..errors import FailedPreconditionError
from ._launcher import starting_mpi

# Before version 4, MPI counts in 32 bits. This is a multiple of every element's size.
MESSAGE_BYTES = 1 << 30


class MismatchError(FailedPreconditionError, ValueError):
    """The processes disagree about a mesh, a shape, or what they are doing. Each of them raises it."""


@functools.cache
def mpi() -> Any:
    """mpi4py's module, whose import starts MPI."""
    try:
        with starting_mpi():
            from mpi4py import MPI
    except (ImportError, RuntimeError) as error:  # the second when mpi4py finds no MPI library
        raise ImportError("pt.distributed needs mpi4py and an MPI library: pip install mpi4py mpich") from error
    return MPI


@functools.lru_cache(maxsize=4096)
def _fingerprint(intent: str) -> array[int]:
    """A hash and its negation, so that one maximum gives the largest hash and the least."""
    digest = int.from_bytes(hashlib.blake2b(intent.encode(), digest_size=7).digest(), "little")
    return array("q", (digest, -digest))


def _messages(memory: memoryview) -> list[memoryview]:
    return [memory[start : start + MESSAGE_BYTES] for start in range(0, len(memory), MESSAGE_BYTES)]


class Group:
    """An MPI communicator. ``ranks`` are its members' ranks in the job, and ``index`` is this one's place in them."""

    def __init__(self, communicator: Any, ranks: Sequence[int]) -> None:
        self.communicator, self.ranks = communicator, tuple(ranks)
        self.size, self.index = len(ranks), int(communicator.Get_rank())

    def agree(self, intent: str) -> None:
        """Raises on every member unless all mean to do the same. Only after this do their messages surely match."""
        if self.size == 1:
            return
        extremes = array("q", (0, 0))
        self.communicator.Allreduce(_fingerprint(intent), extremes, mpi().MAX)
        if extremes[0] != -extremes[1]:
            holders: dict[str, list[int]] = {}
            for rank, theirs in zip(self.ranks, self.share(intent), strict=True):
                holders.setdefault(theirs, []).append(rank)
            lines = "".join(f"\n  ranks {ranks}: {theirs}" for theirs, ranks in holders.items())
            raise MismatchError(f"the processes disagree:{lines}")

    def share(self, value: Any) -> list[Any]:
        """Each member's small Python value."""
        return list(self.communicator.allgather(value))

    def exchange(self, outgoing: Sequence[memoryview], incoming: Sequence[memoryview]) -> None:
        """Sends ``outgoing[i]`` to member ``i``, and fills ``incoming[i]`` from it."""
        requests = []
        for step in range(1, self.size):
            source, target = (self.index - step) % self.size, (self.index + step) % self.size
            # Messages between two processes arrive in the order in which they were sent.
            requests += [self.communicator.Irecv(part, source) for part in _messages(incoming[source])]
            requests += [self.communicator.Isend(part, target) for part in _messages(outgoing[target])]
        incoming[self.index][:] = outgoing[self.index]
        mpi().Request.Waitall(requests)

    def add_up(self, addend: memoryview, total: memoryview, code: str) -> None:
        """Fills ``total`` with the sum of the members' addends, whose elements have this NumPy type code."""
        datatype, operation = mpi().Datatype.fromcode(code), mpi().LOR if code == "?" else mpi().SUM
        for part, result in zip(_messages(addend), _messages(total), strict=True):
            self.communicator.Allreduce((part, datatype), (result, datatype), operation)
