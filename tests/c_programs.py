"""Build and run one C program against pytensor's library or against TensorFlow's."""

import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from systems import IS_WINDOWS

ROOT = Path(__file__).resolve().parent.parent
WARNINGS = ("-Wall", "-Wextra", "-Werror")
LIBRARY_FILE = {"win32": "pytensor.dll", "darwin": "libpytensor.dylib"}.get(sys.platform, "libpytensor.so")


def compiler(variable, name):
    """Windows has none of its own, so there it is the one that builds the package."""
    usual = [sys.executable, "-m", "ziglang", name] if IS_WINDOWS else [name]
    return shlex.split(os.environ.get(variable, "")) or usual


COMPILERS = {"c": (*compiler("CC", "cc"), "-std=c11"), "c++": (*compiler("CXX", "c++"), "-std=c++17")}


@dataclass(frozen=True)
class Library:
    """An implementation of the eager C API: its headers and its shared objects."""

    name: str
    include: Path
    files: tuple[Path, ...]

    @property
    def link_flags(self):
        folder = self.files[0].parent
        if IS_WINDOWS:
            return [file.with_suffix(".lib") for file in self.files]
        if sys.platform == "darwin":
            return [*self.files, f"-Wl,-rpath,{folder}"]
        return [f"-L{folder}", f"-Wl,-rpath,{folder}", *(f"-l:{file.name}" for file in self.files)]


def pytensor_library():
    import pytensor

    library = Path(pytensor.__file__).parent / "lib" / LIBRARY_FILE
    return Library("pytensor", Path(pytensor.get_include()), (library,))


def tensorflow_library():
    """The libraries in TensorFlow's wheel, found without the slow import. Skips the test if there is none."""
    spec = importlib.util.find_spec("tensorflow")
    if spec is None or spec.origin is None:
        pytest.skip("tensorflow is not installed")
    package = Path(spec.origin).parent
    files = (package / "libtensorflow_cc.so.2", package / "libtensorflow_framework.so.2")
    return Library("tensorflow", package / "include", files)


def run(*command, stdin="", timeout=120, environment=None):
    """Return what a command prints. If it fails, raise with everything that it printed."""
    words = [str(word) for word in command]
    variables = os.environ | {name: str(value) for name, value in (environment or {}).items()}
    result = subprocess.run(words, input=stdin, capture_output=True, text=True, timeout=timeout, env=variables)
    if result.returncode != 0:
        raise RuntimeError(f"{shlex.join(words)} ended with {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


def compile_program(sources, output, library, *, headers=None):
    """Compile C sources into the program `output`, linked to `library`, and return its path.

    `headers` names another library whose headers to use, as a client that was built for that one did.
    """
    include, output = (headers or library).include, f"{output}.exe" if IS_WINDOWS else output
    flags = ["-O2", "-pthread", "-D_GNU_SOURCE", *WARNINGS, "-isystem", include]
    run(*COMPILERS["c"], *flags, *sources, "-o", output, *library.link_flags, "-lm")
    if IS_WINDOWS:  # which has no run paths
        for file in library.files:
            shutil.copy(file, Path(output).parent)
    return Path(output)
