"""This process and the launcher that may have started it, before MPI has started."""

from __future__ import annotations

import contextlib
import math
import multiprocessing
import os
import socket
import struct
import subprocess
import sys
from collections.abc import Iterator

# Names the process that has taken the rank which the launcher's variables describe. Its children inherit both.
_RANK_HOLDER = "PYTENSOR_RANK_HOLDER"
_LAUNCHER_PREFIXES = ("PMI_", "PMIX_", "OMPI_COMM_WORLD_")


def is_launched() -> bool:
    return "PMI_RANK" in os.environ or "PMIX_RANK" in os.environ


def _launcher_process() -> int | None:
    """The process at the other end of the socket that MPICH's launcher gives each rank, if this one has that."""
    if sys.platform != "linux":
        return None
    try:
        with socket.fromfd(int(os.environ["PMI_FD"]), socket.AF_UNIX, socket.SOCK_STREAM) as connection:
            credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, struct.calcsize("3i"))
    except (KeyError, OSError):
        return None
    return int(struct.unpack("3i", credentials)[0])


def is_child_of_a_rank() -> bool:
    """Whether the launcher's variables are only inherited."""
    if _RANK_HOLDER in os.environ:
        return os.environ[_RANK_HOLDER] != str(os.getpid())
    # A spawned worker learns of its parent only after it has imported the main module.
    is_worker = multiprocessing.parent_process() is not None or "--multiprocessing-fork" in sys.orig_argv
    return is_worker or (sys.platform == "linux" and "PMI_FD" in os.environ and _launcher_process() is None)


def _seconds_for_other_hosts() -> float:
    text = os.environ.get("PYTENSOR_START_TIMEOUT") or "1800"
    with contextlib.suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise ValueError(f"PYTENSOR_START_TIMEOUT must be a positive number of seconds, or inf, not {text!r}")


@contextlib.contextmanager
def _watching_the_other_ranks() -> Iterator[None]:
    """MPICH's launcher overlooks a rank that ends without starting MPI, for which the rest would wait for ever."""
    launcher, count = _launcher_process(), os.environ.get("MPI_LOCALNRANKS", "1")
    # The end of another host's last rank cannot be seen from here.
    patience = _seconds_for_other_hosts() if os.environ.get("PMI_SIZE", count) != count else math.inf
    if not launcher or (count == "1" and patience == math.inf):
        yield
        return
    # It takes a process, since mpi4py keeps the GIL while MPI starts.
    script = os.path.join(os.path.dirname(__file__), "_watchdog.py")
    with subprocess.Popen([sys.executable, "-I", "-S", script, str(launcher), count, str(patience)]) as watchdog:
        try:
            yield
        finally:
            watchdog.kill()


@contextlib.contextmanager
def starting_mpi() -> Iterator[None]:
    """Within this, MPI starts a rank as a part of its job, and a rank's child as a job of its own."""
    if is_launched() and is_child_of_a_rank():
        for name in [name for name in os.environ if name.startswith(_LAUNCHER_PREFIXES)]:
            del os.environ[name]
    with _watching_the_other_ranks():
        yield
    if is_launched():
        os.environ[_RANK_HOLDER] = str(os.getpid())
