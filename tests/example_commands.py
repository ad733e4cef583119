"""Runs an example as a command."""

import os
import subprocess
import sys
from pathlib import Path

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
_WITHOUT_TORCH = "import runpy, sys; sys.modules['torch'] = None; runpy.run_path(sys.argv.pop(1), run_name='__main__')"


def run_without_torch(example, *arguments, **environment):
    paths = os.pathsep.join(filter(None, [str(Path(example.__file__).parent), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-c", _WITHOUT_TORCH, example.__file__, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment | {"PYTHONPATH": paths})


def complaint_of(example, *arguments, **environment):
    """The single line that a command fails with."""
    result = run_without_torch(example, *arguments, **environment)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1), result.stderr
    return result.stderr
