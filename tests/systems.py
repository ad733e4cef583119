"""What tests need of the operating system, and marks for those whose subject only some systems have."""

import _thread
import contextlib
import os
import signal
import sys
import time

import numpy as np
import pytest

IS_LINUX, IS_WINDOWS = sys.platform == "linux", sys.platform == "win32"
# NumPy's is only a double on Windows and on macOS.
HAS_LONG_DOUBLE = np.finfo(np.longdouble).bits > 64

# /proc, affinity, a limit on address space, extended attributes, ELF.
linux_only = pytest.mark.only_if(IS_LINUX)
# fork, timers that signal, resource limits, owners and modes, and links that anybody may make.
posix_only = pytest.mark.only_if(os.name == "posix")


@contextlib.contextmanager
def interrupts():
    """Gives a function that has KeyboardInterrupt raised in the main thread after so many seconds."""

    def sleep_and_interrupt(seconds):
        time.sleep(seconds)
        signal.raise_signal(number)

    def interrupt_after(seconds):
        if IS_WINDOWS:  # where Ctrl-C too comes on a new thread
            _thread.start_new_thread(sleep_and_interrupt, (seconds,))
        else:
            signal.setitimer(signal.ITIMER_REAL, seconds)

    number = signal.SIGINT if IS_WINDOWS else signal.SIGALRM
    previous = signal.signal(number, signal.default_int_handler)
    try:
        yield interrupt_after
    finally:
        signal.signal(number, previous)
