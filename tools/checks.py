"""Runs the comparisons with peers, and the tests on other builds and instruction sets. `build.py check` calls it."""

from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILDS = ROOT / "build"
JOBS = str(len(os.sched_getaffinity(0)))
OLDEST_GCC, OLDEST_CLANG = "gcc-11", "clang-14"
SOAK_OPS = 100_000_000
# The quick tests and the comparisons, less those that only run other programs.
LIBRARY_TESTS = ["-o", "norecursedirs=abi clients examples"]
LIBRARY_TESTS += [f"--ignore=tests/libtensorflow/test_{name}.py" for name in ("headers", "scenario")]
# The plugin skips the tests that import a peer.
INSTRUMENTED_PYTEST = ["-q", "-n", JOBS, *LIBRARY_TESTS, "--ignore=tests/peers", "-p", "instrumented_run"]
# Every mesh runs the same C code.
INSTRUMENTED_PYTEST += [f"--deselect=tests/distributed/test_jobs.py::test_every_check_passes[{n}]" for n in (3, "2x2")]
SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "allocator_may_return_null=1:max_allocation_size_mb=3072:detect_odr_violation=0",
    "TSAN_OPTIONS": "allocator_may_return_null=1:halt_on_error=1:atexit_sleep_ms=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


def run(*command: str | Path, cwd: Path = ROOT, env: Mapping[str, str] = {}, quiet: bool = False) -> str:
    """Ends the program if the command fails. A quiet command's output is returned, and is shown only on failure."""
    output = subprocess.PIPE if quiet else None
    result = subprocess.run(command, cwd=cwd, env={**os.environ, **env}, stdout=output, text=True)
    if result.returncode:
        sys.exit(f"{result.stdout or ''}{shlex.join(map(str, command))} ended with {result.returncode}")
    return result.stdout or ""


def build(name: str, source: str, *options: str) -> Path:
    folder = BUILDS / name
    common = ["-GNinja", f"-DPython_EXECUTABLE={sys.executable}", "-DPT_TESTS=ON"]
    extra = shlex.split(os.environ.get("CMAKE_ARGS", ""))
    run("cmake", "-S", source, "-B", folder, *common, *extra, *options, quiet=True)
    run("cmake", "--build", folder, "-j", JOBS, quiet=True)
    return folder


def build_instrumented(name: str, source: str, isa: str, *options: str) -> Path:
    return build(name, source, *options, f"-DPT_INSTRUMENT={name}", f"-DPT_WIDEST_ISA={isa}", "-DCMAKE_BUILD_TYPE=None")


def ctest(folder: Path, *options: str, env: Mapping[str, str] = {}) -> None:
    run("ctest", "--test-dir", folder, "-j", JOBS, "--output-on-failure", "--no-tests=error", *options, env=env)


def checkout_with(folder: Path) -> Path:
    """A copy of the sources with that build in it, so that the tests and the programs they start import no other."""
    tree = folder / "tree"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".*", "build", "__pycache__", "*.so", "target"))
    run("cmake", "--install", folder, "--prefix", tree / "pytensor", quiet=True)
    return tree


def our_reports(logs: Path) -> list[str]:
    """Every error, and each leak of memory that our code allocated."""
    text = "".join(path.read_text(errors="replace") for path in logs.iterdir())
    ours = re.compile(r"\ADirect leak.*\n.*\n.*(capi/|bindings/|libpytensor)|ERROR: AddressSanitizer|runtime error:")
    return [paragraph for paragraph in text.split("\n\n") if ours.search(paragraph)]


def peers(arguments: list[str]) -> None:
    """The comparisons with PyTorch, TensorFlow and other libraries, the pretrained models, and the C API's clients."""
    folders = ["-o", "testpaths=tests/peers tests/libtensorflow tests/clients"]
    run(sys.executable, "-m", "pytest", "-q", "-rfEs", "-n", JOBS, "--dist", "loadfile", *folders, *arguments)


def address(arguments: list[str]) -> None:
    """The C tests and the Python suite under AddressSanitizer, UndefinedBehaviorSanitizer and the leak checker."""
    folder = build_instrumented("address", "bindings", "avx2")
    if not arguments:
        ctest(folder / "capi", env=SANITIZER_OPTIONS)
    tree = checkout_with(folder)
    (logs := tree / "logs").mkdir()
    compiler = shlex.split(os.environ.get("CC", "cc"))
    # The sanitizer wraps C++'s throw, which it has to find as it starts.
    runtimes = [
        run(*compiler, f"-print-file-name=lib{name}", quiet=True).strip() for name in ("asan.so", "stdc++.so.6")
    ]
    env = {name: f"{value}:log_path={logs / 'report'}" for name, value in SANITIZER_OPTIONS.items()}
    env["ASAN_OPTIONS"] += ":leak_check_at_exit=0:malloc_context_size=8:quarantine_size_mb=32"
    env |= {"LD_PRELOAD": " ".join(runtimes), "PYTHONMALLOC": "malloc", "PYTHONPATH": f"{tree}:{tree / 'tests'}"}
    try:
        run(sys.executable, "-m", "pytest", *INSTRUMENTED_PYTEST, *arguments, cwd=tree, env=env)
    finally:
        if reports := our_reports(logs):
            sys.exit("\n\n".join([*reports, f"The sanitizers' full reports are in {logs}"]))


def thread(arguments: list[str]) -> None:
    """The C tests that use threads, under ThreadSanitizer, with the oldest Clang."""
    folder = build_instrumented("thread", "capi", "baseline", f"-DCMAKE_C_COMPILER={OLDEST_CLANG}")
    ctest(folder, "-E", "baseline|fuzz|parsers|soak", *arguments, env=SANITIZER_OPTIONS)


def baseline(arguments: list[str]) -> None:
    """The C tests and the op suite on the code for the oldest x86-64."""
    env = {"PYTENSOR_ISA": "baseline"}
    ctest(BUILDS / "python" / "capi", "-E", "baseline|limits", env=env)
    run(sys.executable, "-m", "pytest", "-q", "-n", JOBS, *(arguments or ["tests/ops"]), env=env)


def engine(arguments: list[str]) -> None:
    """The C tests on a build without capi/src/tensorflow, with the oldest GCC."""
    folder = build("engine", "capi", "-DPT_TENSORFLOW=OFF", "-DPT_WERROR=ON", f"-DCMAKE_C_COMPILER={OLDEST_GCC}")
    ctest(folder, "-E", "baseline|limits|allocation_failure", *arguments)


def aarch64(arguments: list[str]) -> None:
    """The C tests, cross-compiled and emulated."""
    target = [
        "-DCMAKE_SYSTEM_NAME=Linux",
        "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
        "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc",
    ]
    emulator = "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64;-L;/usr/aarch64-linux-gnu"
    ctest(build("aarch64", "capi", *target, emulator, "-DPT_WERROR=ON"), "-E", "baseline|limits", *arguments)


def soak(arguments: list[str]) -> None:
    """A long run of mixed ops, in flat memory."""
    run(BUILDS / "python" / "capi" / "test_soak", *(arguments or [str(SOAK_OPS)]))


def coverage(arguments: list[str]) -> None:
    """The lines that the C tests and the Python suite reach. The reports list the others."""
    folder = build_instrumented("coverage", "bindings", "avx2")
    for counts in folder.rglob("*.gcda"):
        counts.unlink()
    tree = checkout_with(folder)
    env = {"PYTHONPATH": f"{tree}:{tree / 'tests'}"}
    ctest(folder / "capi")
    options = ["-q", "-n", JOBS, *LIBRARY_TESTS, "--cov=pytensor", "--cov-report=term-missing:skip-covered"]
    run(sys.executable, "-m", "pytest", *options, *arguments, cwd=tree, env=env)
    filters = ["--filter", "capi/src/", "--filter", "bindings/python/"]
    filters += ["--merge-lines", "--merge-mode-functions=merge-use-line-min"]
    run("gcovr", "-j", JOBS, "--root", ROOT, *filters, "--gcov-ignore-parse-errors=suspicious_hits.warn", folder)


CHECKS = [peers, engine, aarch64, address, thread, baseline, soak]


def main() -> None:
    stages: dict[str, Callable[[list[str]], None]] = {stage.__name__: stage for stage in [*CHECKS, coverage]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", nargs="?", choices=stages, help="by default, all but coverage")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for the stage's test runner")
    options = parser.parse_args()
    for stage in [stages[options.stage]] if options.stage else CHECKS:
        print(f"== {stage.__name__}: {stage.__doc__}", flush=True)
        start, cpu = time.monotonic(), sum(os.times()[2:4])
        stage(options.arguments)
        print(
            f"== {stage.__name__} took {time.monotonic() - start:.0f} s, and {sum(os.times()[2:4]) - cpu:.0f} s of CPU"
        )


if __name__ == "__main__":
    main()
