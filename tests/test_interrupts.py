"""A signal may come at any moment: no block stays in force, no handle leaks, and its handler decides what follows."""

import gc
import signal
import sys

import pytest

import pytensor as pt
from pytensor._core._state import current_state
from systems import posix_only

BLOCKS = {
    "no_grad": pt.no_grad,
    "tape": pt.GradientTape,
    "scope": pt.scope,
    "device": lambda: pt.device("CPU:0"),
    "context": pt.Context,
    "executor": lambda: pt.Executor(asynchronous=False),
    "use": lambda: pt.CancellationManager().use(),
    "hook": lambda: pt.on_tensor_created(id),
    "leaks": pt.track_leaks,
}


@pytest.mark.parametrize("block", BLOCKS)
def test_an_interrupt_at_any_step_ends_the_block(block):
    def interrupt(frame, event, argument):
        nonlocal left
        is_ours = frame.f_globals["__name__"].startswith(("pytensor", "contextlib"))
        if is_ours and event in ("call", "c_return") and (left := left - 1) < 0:
            raise KeyboardInterrupt

    before = current_state()
    for steps in range(1000):
        left = steps
        sys.setprofile(interrupt)
        try:
            with BLOCKS[block]():
                pass
            break
        except KeyboardInterrupt:
            assert current_state() is before
        finally:
            sys.setprofile(None)
    gc.collect()
    assert steps > 1 and current_state() is before


@posix_only
def test_real_interrupts_never_leave_no_grad_in_force():
    w = pt.Variable(1.0)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    gc.disable()  # Python drops what is raised in a finalizer or in a callback of the collector, as Hypothesis has
    try:
        for attempt in range(1000):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, 2e-5 + attempt * 1e-8)
                for _ in range(10**6):
                    with pt.no_grad():
                        pass
            assert (w * 2).requires_grad
    finally:
        gc.enable()
        signal.signal(signal.SIGALRM, previous)
