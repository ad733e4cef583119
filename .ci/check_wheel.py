"""Checks what a wheel holds: ``check_wheel.py WHEEL``."""

import platform
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIBRARY, *MODULES = "lib/libpytensor.so", "_native.abi3.so", "_bridge.abi3.so"
BUILT = {LIBRARY, *MODULES, "raw_ops.py", "lib/pkgconfig/pytensor.pc", "lib/pytensor/tensorflow.pc"}
BUILT |= {f"lib/cmake/pytensor/pytensorConfig{part}.cmake" for part in ("", "Version", "-release")}
BUILT |= {f"lib/pytensor/libtensorflow{part}.so" for part in ("", "_cc", "_framework")}


def names(folder: Path, *patterns: str) -> set[str]:
    return {
        path.relative_to(folder).as_posix() for pattern in patterns for path in folder.glob(pattern) if path.is_file()
    }


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def check(wheel: Path, folder: Path) -> None:
    size = wheel.stat().st_size
    assert wheel.name.endswith(f"-cp310-abi3-manylinux_2_28_{platform.machine()}.whl"), wheel.name
    assert size < 5_000_000, f"the wheel has {size:,} bytes"
    zipfile.ZipFile(wheel).extractall(folder)
    assert not list(folder.glob("*.libs/*")), "auditwheel had to add libraries"
    package = folder / "pytensor"
    expected = BUILT | names(ROOT / "pytensor", "**/*.py", "*.pyi", "py.typed") | names(ROOT / "capi", "include/**/*.h")
    assert not (odd := names(package, "**/*") ^ expected), f"missing or stray: {sorted(odd)}"
    for binary in (LIBRARY, *MODULES):
        assert ".symtab" not in output("readelf", "--sections", package / binary), f"{binary} is not stripped"
    library_size = (package / LIBRARY).stat().st_size
    assert library_size <= 7_000_000, f"the library has {library_size:,} bytes"
    if platform.machine() == "x86_64":
        code = output("objdump", "--disassemble", "--no-show-raw-insn", package / LIBRARY)
        assert "%ymm" in code and "%zmm" in code, "the AVX2 or the AVX-512 kernels are missing"
    print(f"{wheel.name}: {size:,} bytes, with a library of {library_size:,}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(sys.argv[1]), Path(scratch))
