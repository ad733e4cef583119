"""Runs programs under mpiexec, on this host's shared memory alone, or on the hosts that .ci/hosts makes."""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
HAS_HOSTS = "PYTENSOR_TEST_LAUNCHER" in os.environ
LAUNCHER = os.environ.get("PYTENSOR_TEST_LAUNCHER", "-launcher fork -iface lo").split()
TRANSPORTS = (
    {"UCX_TLS": "self,tcp", "FI_PROVIDER": "tcp"} if HAS_HOSTS else {"UCX_TLS": "self,sm", "FI_PROVIDER": "shm"}
)
# A waiting rank sleeps rather than spins, since there may be more ranks than cores.
POLITE = {"MPIR_CVAR_POLLS_BEFORE_YIELD": "1", "MPIR_CVAR_ENABLE_HEAVY_YIELD": "1"}


def launch(count, *arguments, timeout=240, **environment):
    """Runs Python with these arguments on ``count`` processes, or with no launcher for None."""
    mpiexec = [str(Path(sys.executable).with_name("mpiexec")), *LAUNCHER, "-n", str(count)]
    command = [*(mpiexec if count else []), sys.executable, *map(str, arguments)]
    inherited = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    paths = os.pathsep.join(str(ROOT / folder) for folder in (".", "tests", "examples"))
    environment = inherited | TRANSPORTS | POLITE | {"PYTHONPATH": paths} | environment
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as job:
        try:
            output, errors = job.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            job.send_signal(signal.SIGTERM)  # which mpiexec passes on
            raise AssertionError(f"the job hangs, after printing {job.communicate()}") from None
    return subprocess.CompletedProcess(command, job.returncode, output, errors)
