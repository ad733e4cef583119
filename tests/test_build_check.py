import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pytensor as pt


def complaint_in_a_clone(folder, *built):
    ignored = shutil.ignore_patterns("*.so", "*.pyd", "lib", "include", "__pycache__")
    shutil.copytree(Path(pt.__file__).parent, folder / "pytensor", ignore=ignored)
    for name in built:
        (folder / "pytensor" / name).touch()
    result = subprocess.run([sys.executable, "-c", "import pytensor"], cwd=folder, capture_output=True, text=True)
    return result.stderr.splitlines()[-1]


def test_an_unbuilt_clone_says_what_to_do(tmp_path):
    complaint = complaint_in_a_clone(tmp_path)
    assert complaint.startswith("ImportError") and tmp_path.name in complaint and "another folder" in complaint


@pytest.mark.only_if("free-threading" in sys.version)
def test_a_free_threaded_python_refuses_the_build_for_the_others(tmp_path):
    assert "not been built for this Python" in complaint_in_a_clone(tmp_path, "_native.abi3.so", "_bridge.abi3.so")
