"""Sets up a virtual environment, builds pytensor in place, and runs the demo, the tests or the benchmarks."""

from __future__ import annotations

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import venv
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BUILD = ROOT / "build" / "python"
SCRIPTS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")
ENVIRONMENT = {**os.environ, "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
JOBS = str(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count())
# Each command, and the dependency group that it needs.
GROUPS = {
    "build": "build",
    "demo": "build",
    "test": "test",
    "lint": "check",
    "check": "check",
    "coverage": "check",
    "bench": "bench",
}


def run(*command: str | Path, cwd: Path | None = ROOT, quiet: bool = False) -> None:
    """Ends the program if the command fails. A quiet command's output is shown only then."""
    output = subprocess.PIPE if quiet else None
    # Windows would search this process's PATH.
    command = (shutil.which(str(command[0]), path=ENVIRONMENT["PATH"]) or command[0], *command[1:])
    result = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, stdout=output, stderr=output and subprocess.STDOUT)
    if result.returncode:
        sys.stderr.buffer.write(result.stdout or b"")
        sys.exit(result.returncode)


def install(group: str) -> None:
    """Installs one of pyproject.toml's dependency groups, unless that has been done."""
    stamp = VENV / f"{group}-{zlib.crc32((ROOT / 'pyproject.toml').read_bytes()):x}.stamp"
    if stamp.exists():
        return
    print(f"Installing the {group} dependencies in {VENV.name} ...", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
        next(VENV.rglob("site-packages")).joinpath("pytensor.pth").write_text(f"{ROOT}\n")
    run(PYTHON, "-m", "pip", "install", "pip>=25.1", quiet=True)
    run(PYTHON, "-m", "pip", "install", "--group", group, quiet=True)
    stamp.touch()


def build(*, everything: bool = False) -> None:
    if not (BUILD / "build.ninja").exists():
        print("Compiling, which takes a few minutes the first time ...", flush=True)
        options = ["-GNinja", f"-DPython_EXECUTABLE={PYTHON}", "-DPT_TESTS=ON", "-DPT_WERROR=ON"]
        options += shlex.split(os.environ.get("CMAKE_ARGS", ""))
        run("cmake", "-S", "bindings", "-B", BUILD, *options, quiet=True)
    target = "all" if everything else "_native"
    run("cmake", "--build", BUILD, "-j", JOBS, "-t", target, quiet=not sys.stdout.isatty())
    run("cmake", "--install", BUILD, "--strip", "--prefix", ROOT / "pytensor", quiet=True)
    run(PYTHON, "-m", "compileall", "pytensor", quiet=True)  # as pip would


def lint() -> None:
    run("ruff", "check", "--quiet")
    run("ruff", "format", "--check", "--quiet")
    run("mypy")
    run(PYTHON, "tools/layers.py")
    run("lint-imports", "--no-cache")
    folders = ["capi", "bindings/python", "benchmarks", "examples", "tests"]
    run(
        "clang-format",
        "--dry-run",
        "--Werror",
        *(path for name in folders for path in (ROOT / name).rglob("*.[ch]")),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=GROUPS)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for the demo, pytest or the benchmarks")
    options = parser.parse_args()

    install(GROUPS[options.command])
    build(everything=options.command in ("test", "check"))
    if options.command == "demo":
        run(PYTHON, ROOT / "examples" / "char_model.py", *options.arguments, cwd=None)
    elif options.command == "test":
        # Allocations can be made to fail only in the builds of `check`.
        run("ctest", "--test-dir", BUILD / "capi", "-j", JOBS, "--output-on-failure", "-E", "allocation_failure")
        run(PYTHON, "-m", "pytest", "-q", "-rfEs", "-n", JOBS, "--dist", "worksteal", *options.arguments)
    elif options.command == "bench":
        run(PYTHON, "-m", "benchmarks", *options.arguments)
        if not options.arguments:
            run(PYTHON, "-m", "pytest", "benchmarks", "--benchmark-columns=min,median,iqr,rounds")
    elif options.command == "lint":
        lint()
    elif options.command == "check":
        run(PYTHON, "tools/checks.py", *options.arguments)
    elif options.command == "coverage":
        run(PYTHON, "tools/checks.py", "coverage", *options.arguments)


if __name__ == "__main__":
    main()
