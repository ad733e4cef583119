"""Runs a script in a new interpreter, whose threads, imports and memory no other test has touched."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytensor as pt


def run_quietly(script, **environment):
    """The script must end with status 0, and report nothing. It inherits no limit on threads."""
    inherited = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    result = subprocess.run(
        [sys.executable, "-W", "ignore::DeprecationWarning", "-c", textwrap.dedent(script)],
        capture_output=True,
        text=True,
        timeout=120,
        env=inherited | environment,
        cwd=Path(pt.__file__).parents[1],
    )
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
