"""Where the time and the memory go, by op."""

from __future__ import annotations

import contextlib
import os
import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from .._core._status import call, call_for_handle, text
from .._native import ffi, lib

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["Profile", "profile"]

_KINDS = {lib.PT_EVENT_OP: "op", lib.PT_EVENT_QUEUEING: "queueing", lib.PT_EVENT_KERNEL: "kernel"}


class Event(NamedTuple):
    """An ``"op"`` that ran at once, the ``"queueing"`` of one, a queued ``"kernel"``, or a user's ``"region"``."""

    kind: str
    name: str
    thread: int
    start_ns: int
    duration_ns: int
    device: str = ""
    bytes: int = 0


class Row(NamedTuple):
    """The totals of one op. The bytes are those of its new outputs."""

    op: str
    calls: int
    seconds: float
    bytes: int


class Profile:
    """Records each op that any thread runs during its ``with`` block. The results are there once the block ends."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.dropped = 0  # events for which there was no room
        self._running: object = None

    def __enter__(self) -> Self:
        if self._running is not None:
            raise RuntimeError("this profile is already running")
        self._running = call_for_handle(lib.PT_StartProfile, lib.PT_DeleteProfile)
        return self

    def __exit__(self, *exception: object) -> None:
        running, self._running = self._running, None
        count, dropped = ffi.new("int64_t *"), ffi.new("int64_t *")
        events = call(lib.PT_StopProfile, running, count, dropped)
        self.dropped += dropped[0]
        self.events += (
            Event(_KINDS[e.kind], text(e.op), e.thread, e.start_ns, e.duration_ns, text(e.device), e.bytes)
            for e in map(events.__getitem__, range(count[0]))
        )

    @contextlib.contextmanager
    def region(self, name: str) -> Iterator[None]:
        """A ``with`` block that shows in the trace under this name."""
        start = time.perf_counter_ns()
        try:
            yield
        finally:
            self.events.append(
                Event("region", str(name), threading.get_native_id(), start, time.perf_counter_ns() - start)
            )

    def rows(self) -> list[Row]:
        """The totals by op, the slowest first. A queued op's time is that of its kernels."""
        totals: dict[str, list[int]] = {}
        for event in self.events:
            if event.kind != "region":
                total = totals.setdefault(event.name, [0, 0, 0])
                total[0] += event.kind != "kernel"
                total[1] += event.duration_ns if event.kind != "queueing" else 0
                total[2] += event.bytes
        rows = (Row(op, calls, nanoseconds / 1e9, size) for op, (calls, nanoseconds, size) in totals.items())
        return sorted(rows, key=lambda row: -row.seconds)

    def table(self) -> str:
        """The rows as text."""
        rows = self.rows()
        width, total = max((len(row.op) for row in rows), default=2), sum(row.seconds for row in rows) or 1
        lines = [f"{'Op':{width}} {'Calls':>9} {'Time, ms':>11} {'Share':>6} {'Bytes':>15}"]
        lines += (f"{op:{width}} {n:9,} {1e3 * t:11.3f} {t / total:6.1%} {size:15,}" for op, n, t, size in rows)
        if self.dropped:
            lines.append(f"{self.dropped:,} later events were dropped")
        return "\n".join(lines)

    __str__ = table

    def save_trace(self, path: str | os.PathLike[str]) -> None:
        """Writes the events in Chrome's trace format, which Perfetto also reads."""
        import json  # which is slow to import

        trace = [
            {
                "name": event.name,
                "cat": event.kind,
                "ph": "X",
                "ts": event.start_ns / 1000,
                "dur": event.duration_ns / 1000,
                "pid": os.getpid(),
                "tid": event.thread,
                "args": {"device": event.device, "bytes": event.bytes} if event.device else {},
            }
            for event in self.events
        ]
        with open(os.fspath(path), "w", encoding="ascii") as file:
            json.dump({"traceEvents": trace}, file)


def profile() -> Profile:
    """A ``with`` block that records the time and the bytes of each op."""
    return Profile()
