"""The variables that hold the state of random generators."""

from __future__ import annotations

import contextvars

from .._core._dtypes import int64
from .._variable import Variable


def new_generator_state() -> Variable:
    """A variable for a key and a number of draws. The blocks in force, such as a device, have no bearing on it."""
    return contextvars.Context().run(Variable, (0, 0), dtype=int64)


# Made with the package, as the default context is. On the first use of ``pt.random``, it would look like a leak.
default_generator_state = new_generator_state()
