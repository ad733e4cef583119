"""A script that a rank runs while it starts MPI. It ends the job if another rank on this host has ended meanwhile.

Its arguments are the launcher's process number, the number of ranks that the launcher has started on this host, and the
seconds for which to wait for other hosts.
"""

import contextlib
import os
import signal
import sys
import time

_SECONDS_BETWEEN_LOOKS = 1


def _living_children(parent: int) -> list[int]:
    """Empty if the system does not list a process's children."""
    try:
        with open(f"/proc/{parent}/task/{parent}/children") as listing:
            children = listing.read().split()
    except OSError:
        return []
    living = []
    for child in children:
        with contextlib.suppress(FileNotFoundError, ProcessLookupError), open(f"/proc/{child}/stat", "rb") as stat:
            if stat.read().rpartition(b")")[2].split()[0] != b"Z":
                living.append(int(child))
    return living


def _end_job(rank: int, reason: str) -> None:
    print(f"pytensor: ending the job, since {reason}", file=sys.stderr)
    os.kill(rank, signal.SIGKILL)  # the launcher does see this, and ends the rest


def watch(launcher: int, expected: int, patience: float) -> None:
    rank, earlier, deadline = os.getppid(), None, time.monotonic() + patience
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        ranks = _living_children(launcher)
        if os.getppid() != rank:
            return
        if 0 < len(ranks) < expected and ranks == earlier:  # and so the launcher is not still starting them
            return _end_job(rank, "one of its processes ended before it started MPI")
        if time.monotonic() > deadline:
            slow = f"needs more than {patience:g} s (PYTENSOR_START_TIMEOUT)"
            return _end_job(rank, f"a process on another host ended before it started MPI, or {slow}")
        earlier = ranks


if __name__ == "__main__":
    watch(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]))
