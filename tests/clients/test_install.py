"""Both ways to install the C library give one tree, which works wherever it is moved."""

import functools
import re
import shutil
import sys
from pathlib import Path

import pytest

from c_programs import COMPILERS, ROOT, run
from toolchains import require

CONSUMER = Path(__file__).parent / "consumer"
SINGULAR_VALUE = "101\n"  # of the identity plus a matrix of ones: one more than the side
CC = COMPILERS["c"]


def install_from_package(prefix, *, libtensorflow):
    run(sys.executable, "-m", "pytensor", "install-c", prefix, *["--libtensorflow"] * libtensorflow)


@functools.lru_cache(maxsize=1)
def build_with_cmake(libtensorflow):
    """Builds capi/ alone, with the settings of the build in place, so that a compiler cache has every object."""
    require("cmake", "ninja")
    cache, build = (ROOT / "build" / "python" / "CMakeCache.txt").read_text(), ROOT / "build" / "c"
    options = re.findall(r"^(?:CMAKE_C_COMPILER_LAUNCHER|PT_WIDEST_ISA|PT_WERROR):.*", cache, re.MULTILINE)
    options += [f"Python_EXECUTABLE={sys.executable}", f"PT_LIBTENSORFLOW={int(libtensorflow)}"]
    run("cmake", "-S", ROOT / "capi", "-B", build, "-GNinja", *(f"-D{option}" for option in options))
    run("cmake", "--build", build, timeout=1200)
    return build


def install_with_cmake(prefix, *, libtensorflow):
    run("cmake", "--install", build_with_cmake(libtensorflow), "--prefix", prefix)


ROUTES = (install_from_package, install_with_cmake)


def tree(prefix):
    return {path.relative_to(prefix).as_posix(): path.is_symlink() and path.readlink() for path in prefix.rglob("*")}


@pytest.fixture(scope="module")
def moved_prefixes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    for install in ROUTES:
        install(folder / "first", libtensorflow=True)
        (folder / "first").rename(folder / install.__name__)
    return [folder / install.__name__ for install in ROUTES]


@pytest.fixture(params=range(len(ROUTES)), ids=[install.__name__ for install in ROUTES])
def moved(request, moved_prefixes):
    return moved_prefixes[request.param]


def run_on(prefix, program):
    """Runs a consumer with a bare environment, and checks where its OpenBLAS came from."""
    log = program.with_name("loader")
    variables = [f"LD_LIBRARY_PATH={prefix / 'lib'}", "LD_DEBUG=libs", f"LD_DEBUG_OUTPUT={log}"]
    assert run("env", "-i", "ASAN_OPTIONS=detect_leaks=0", *variables, program) == SINGULAR_VALUE
    loaded = re.findall(r"calling init: (.*)", "".join(path.read_text() for path in program.parent.glob("loader.*")))
    assert [Path(path) for path in loaded if "openblas" in path] == [prefix / "lib/pytensor/libscipy_openblas.so"]
    assert not [path for path in loaded if "libpython" in path]


def test_the_routes_agree(moved_prefixes):
    assert tree(moved_prefixes[0]) == tree(moved_prefixes[1])


@pytest.mark.parametrize("package", ["pytensor = 0.1.0", "tensorflow >= 2.19"])
def test_pkg_config(moved, package, tmp_path):
    require("pkg-config")
    flags = run("pkg-config", "--cflags", "--libs", package, environment={"PKG_CONFIG_PATH": moved / "lib/pkgconfig"})
    run(*CC, CONSUMER / "consumer.c", *flags.split(), "-o", tmp_path / "consumer")
    run_on(moved, tmp_path / "consumer")


def test_cmake_package(moved, tmp_path):
    run("cmake", "-S", CONSUMER, "-B", tmp_path, "-GNinja", f"-DCMAKE_PREFIX_PATH={moved}")
    run("cmake", "--build", tmp_path)
    run_on(moved, tmp_path / "consumer")


def test_a_sanitized_program_finds_openblas(moved, tmp_path):
    flags = ["-fsanitize=address", f"-I{moved / 'include'}", f"-L{moved / 'lib'}", "-lpytensor"]
    run(*CC, CONSUMER / "consumer.c", *flags, "-o", tmp_path / "consumer")
    run_on(moved, tmp_path / "consumer")


def stand_ins(folder, name, version):
    """They leave in a program what the real pair does: their two sonames, and the symbols' version."""
    (folder / "version.map").write_text(f"{version} {{ *; }};")
    functions = "".join(f"int {each}() {{ return 0; }}" for each in (ROOT / "capi/exports.txt").read_text().split())
    pair = [folder / f"lib{name}.so.2", folder / "libtensorflow_framework.so.2"]
    for path in pair:
        linking = f"-Wl,-soname,{path.name},--version-script,{folder / 'version.map'}"
        run(*CC, "-shared", "-fPIC", linking, "-xc", "-", "-o", path, stdin=functions)
    return pair


REAL_LIBRARIES = [("tensorflow", "VERS_1.0"), ("tensorflow_cc", "tensorflow")]


@pytest.mark.parametrize(("name", "version"), REAL_LIBRARIES)
def test_a_program_that_was_linked_against_libtensorflow(moved, name, version, tmp_path):
    pair = stand_ins(tmp_path, name, version)
    run(*CC, f"-I{moved / 'include'}", CONSUMER / "consumer.c", "-Wl,--no-as-needed", *pair, "-o", tmp_path / "old")
    run_on(moved, tmp_path / "old")


@pytest.mark.parametrize(("name", "version"), REAL_LIBRARIES)
def test_a_program_can_go_back_to_libtensorflow(moved, name, version, tmp_path):
    source = 'char *TF_Version(); int puts(const char *); int main() { puts(TF_Version() ? "ours" : "theirs"); }'
    flags = [f"-L{moved / 'lib'}", "-Wl,--no-as-needed", f"-l{name}", "-ltensorflow_framework"]
    run(*CC, "-xc", "-", *flags, "-o", tmp_path / "program", stdin=source)
    stand_ins(tmp_path, name, version)
    assert run(tmp_path / "program", environment={"LD_LIBRARY_PATH": moved / "lib"}) == "ours\n"
    assert run(tmp_path / "program", environment={"LD_LIBRARY_PATH": tmp_path}) == "theirs\n"


def test_a_binding_can_open_the_library_by_its_linker_name(moved):
    program = "import ctypes, sys; f = ctypes.CDLL(sys.argv[1]).TF_Version; f.restype = ctypes.c_char_p; print(f())"
    assert "+pytensor" in run(sys.executable, "-c", program, moved / "lib/libtensorflow.so")


@pytest.mark.parametrize("install", ROUTES)
def test_the_links_of_an_older_installation_are_replaced(install, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/libtensorflow.so").symlink_to("libpytensor.so")
    install(tmp_path, libtensorflow=True)
    assert (tmp_path / "lib/libtensorflow.so").readlink() == Path("pytensor/libtensorflow.so")


@pytest.mark.parametrize("install", ROUTES)
def test_libtensorflows_names_are_optional_and_installing_may_be_repeated(install, tmp_path):
    install(tmp_path, libtensorflow=False)
    assert not list(tmp_path.glob("lib/*tensorflow*")) + list(tmp_path.glob("lib/pkgconfig/tensorflow*"))
    for _ in range(2):
        install(tmp_path, libtensorflow=True)
    assert (tmp_path / "lib/libtensorflow.so.2").samefile(tmp_path / "lib/libpytensor.so")


@pytest.mark.parametrize("install", ROUTES)
@pytest.mark.parametrize(
    "name", ["lib/libtensorflow.so.2", "lib/pkgconfig/tensorflow.pc", "include/tensorflow/c/c_api.h"]
)
def test_a_real_libtensorflow_is_left_alone(install, name, tmp_path):
    path = tmp_path / name
    path.parent.mkdir(parents=True)
    if ".so" in name:
        path.symlink_to("libtensorflow.so.2.19.1")
    path.write_text("Copyright The TensorFlow Authors")
    before = tree(tmp_path)
    with pytest.raises(RuntimeError, match=rf"{name}\s+is\s+not\s+pytensor's"):
        install(tmp_path, libtensorflow=not name.endswith(".h"))
    assert tree(tmp_path) == before


def test_a_prefix_that_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(RuntimeError, match=r"ended with 1:\ncannot install: .*Not a directory.*\n$"):
        install_from_package(tmp_path / "file", libtensorflow=False)


@pytest.mark.parametrize("source", ["capi", "bindings"])
def test_a_missing_compiler_is_named(source, tmp_path):
    require("cmake", "ninja")
    options = ["-GNinja", f"-DCMAKE_MAKE_PROGRAM={shutil.which('ninja')}"]
    with pytest.raises(RuntimeError, match=r"needs a C compiler: install gcc"):
        run("cmake", "-S", ROOT / source, "-B", tmp_path, *options, environment={"CC": "no-such-compiler"})


def test_an_old_compiler_is_named(tmp_path):
    require("cmake", "gcc")
    with pytest.raises(RuntimeError, match=r"needs GCC 11 or Clang 14 or later, but \S+ is GNU 10\."):
        run("cmake", "-S", ROOT / "capi", "-B", tmp_path, environment={"CC": "gcc -w -U__GNUC__ -D__GNUC__=10"})
