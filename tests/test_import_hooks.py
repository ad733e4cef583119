import subprocess
import sys


def test_a_library_that_its_adapter_does_not_fit_still_imports(tmp_path):
    (tmp_path / "xarray.py").write_text("answer = 42")
    program = f"import sys, pytensor; sys.path.insert(0, {str(tmp_path)!r}); import xarray; print(xarray.answer)"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout == "42\n"
    assert "this version of xarray may not work" in result.stderr
