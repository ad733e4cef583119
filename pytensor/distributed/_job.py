"""The processes that were launched together: how they start, and how they end."""

from __future__ import annotations

import atexit
import contextlib
import functools
import os
import sys
import time
from typing import Any

from .._runtime._process import get_num_threads, set_num_threads
from .._system import allowed_cpus
from ._group import Group, MismatchError, mpi
from ._launcher import is_child_of_a_rank, is_launched

__all__ = ["MismatchError", "barrier", "get_rank", "get_world_size"]

# The launcher drops whatever output it has not yet passed on when the job aborts.
_SECONDS_FOR_OUTPUT = 0.2
_THREAD_VARIABLES = ("PYTENSOR_NUM_THREADS", "TF_NUM_INTRAOP_THREADS", "OMP_NUM_THREADS")


def _divide_cores(communicator: Any) -> None:
    """Shares the default thread count with the ranks that may run on the same cores. A chosen count stays."""
    host, cores = communicator.Split_type(mpi().COMM_TYPE_SHARED), allowed_cpus()
    sharers = sum(not cores.isdisjoint(theirs) for theirs in host.allgather(cores))
    host.Free()
    count = get_num_threads()
    set_num_threads(0)
    is_chosen = count != get_num_threads() or any(map(os.environ.get, _THREAD_VARIABLES))
    set_num_threads(count if is_chosen else max(count // sharers, 1))


def _end_together(everyone: Group) -> None:
    """Left alone, a process that ends early waits in MPI_Finalize for ever, while the others wait for it."""
    report, owner = sys.excepthook, os.getpid()

    def is_running() -> bool:
        return os.getpid() == owner and not mpi().Is_finalized()

    def abort(*exception: Any) -> None:
        try:
            report(*exception)
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            if is_running():
                time.sleep(_SECONDS_FOR_OUTPUT)
                mpi().COMM_WORLD.Abort(1)

    def wait_for_the_others() -> None:
        while is_running():
            with contextlib.suppress(MismatchError):
                return everyone.agree("exit")

    sys.excepthook = abort
    atexit.register(wait_for_the_others)


@functools.cache
def world() -> Group:
    """All the processes. The first call starts MPI."""
    communicator = mpi().COMM_WORLD.Dup()  # so that the program's own messages never meet ours
    everyone = Group(communicator, range(communicator.Get_size()))
    if everyone.size > 1:
        _end_together(everyone)
        _divide_cores(communicator)
    return everyone


def get_rank() -> int:
    """This process's number in the job, from zero."""
    return world().index


def get_world_size() -> int:
    """The number of processes in the job: one, without a launcher."""
    return world().size


def barrier() -> None:
    """Waits until every process has called it."""
    world().agree("wait at a barrier")


# Once MPI has started, the failure of one process ends the whole job.
if is_launched() and not is_child_of_a_rank():
    world()
