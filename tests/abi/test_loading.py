"""The installed library can be loaded by its path, under libtensorflow's name."""

import sys

import pytest

from c_programs import COMPILERS, ROOT, pytensor_library, run
from pytensor._install import install_c
from systems import IS_LINUX

NAME = {"win32": "tensorflow.dll", "darwin": "libtensorflow.2.dylib"}.get(sys.platform, "libtensorflow.so.2")


def test_a_program_elsewhere_loads_it(tmp_path):
    prefix, program = tmp_path / "prefix", tmp_path / "loader.exe"
    for _ in range(2):  # over itself too
        install_c(prefix, libtensorflow=True)
    source = ROOT / "tests" / "abi" / "loader.c"
    run(*COMPILERS["c"], f"-I{pytensor_library().include}", source, "-o", program, *(["-ldl"] if IS_LINUX else []))
    run(program, prefix / "lib" / NAME)


def test_the_real_library_is_not_overwritten(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / NAME).write_bytes(b"TF_Version")
    with pytest.raises(FileExistsError, match=NAME):
        install_c(tmp_path, libtensorflow=True)
