import json
import os
import subprocess
import sys
from pathlib import Path

import pytensor as pt


def test_pyright_finds_the_types_that_mypy_does():
    program = Path(__file__).with_name("typed_program.py")
    command = [sys.executable, "-m", "pyright", "--outputjson", "--pythonpath", sys.executable, program]
    environment = {**os.environ, "PYTHONPATH": str(Path(pt.__file__).parent.parent)}
    report = json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=False).stdout)
    assert (report["summary"]["filesAnalyzed"], report["generalDiagnostics"]) == (1, [])
