"""A script that a rank runs while it starts MPI. It ends the job if another rank on this host has ended meanwhile.

Its arguments are the launcher's process number and the number of ranks that the launcher has started.
"""

import contextlib
import os
import signal
import sys
import time

_SECONDS_BETWEEN_LOOKS = 1


def _living_children(parent: int) -> list[int]:
    with open(f"/proc/{parent}/task/{parent}/children") as listing:
        children = listing.read().split()
    living = []
    for child in children:
        with contextlib.suppress(FileNotFoundError, ProcessLookupError), open(f"/proc/{child}/stat", "rb") as stat:
            if stat.read().rpartition(b")")[2].split()[0] != b"Z":
                living.append(int(child))
    return living


def watch(launcher: int, expected: int) -> None:
    rank, earlier = os.getppid(), None
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        ranks = _living_children(launcher)
        if os.getppid() != rank or not ranks:
            return
        if len(ranks) < expected and ranks == earlier:  # and so the launcher is not still starting them
            print("pytensor: ending the job, since one of its processes ended before it started MPI", file=sys.stderr)
            os.kill(rank, signal.SIGKILL)  # the launcher does see this, and ends the rest
            return
        earlier = ranks


if __name__ == "__main__":
    with contextlib.suppress(OSError):  # the system may not list a process's children
        watch(*map(int, sys.argv[1:]))
