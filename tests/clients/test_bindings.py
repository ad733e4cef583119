"""The C# and Rust bindings' own tests, examples and documented programs, on an installed library."""

import re
import sys

import pytest

from c_programs import ROOT, run
from generator import registry, rust_ops
from toolchains import require

BINDINGS = ROOT / "bindings"


def documented(language):
    (program,) = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs/languages.md").read_text(), re.M | re.S)
    return program


def check_training(output):
    losses = [float(loss) for loss in re.findall(r"loss (\S+)", output)]
    assert losses[-1] < losses[0] / 4
    assert float(re.search(r"held-out accuracy: (\S+)", output)[1]) > 0.95


@pytest.fixture
def cargo(prefix):
    require("cargo", "pkg-config")
    environment = {"PKG_CONFIG_PATH": prefix / "lib/pkgconfig", "CARGO_TARGET_DIR": ROOT / "build/rust"}
    environment |= {"RUSTFLAGS": "-Dwarnings", "LD_LIBRARY_PATH": prefix / "lib"}

    def cargo(command, *options, crate=BINDINGS / "rust"):
        manifest = f"--manifest-path={crate / 'Cargo.toml'}"
        return run("cargo", command, "--offline", manifest, *options, environment=environment, timeout=600)

    return cargo


@pytest.fixture
def dotnet():
    require("dotnet")
    quiet = {"DOTNET_CLI_TELEMETRY_OPTOUT": 1, "DOTNET_NOLOGO": 1, "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "true"}

    def dotnet(command, *options, **environment):
        return run("dotnet", command, "--disable-build-servers", *options, environment=quiet | environment, timeout=600)

    return dotnet


def test_the_rust_wrappers_are_current():
    for name, text in rust_ops.generate(registry.load_records()).items():
        is_current = (BINDINGS / "rust/src/generated" / name).read_text("utf-8") == text
        assert is_current, "run python bindings/generate.py rust bindings/rust/src/generated"


def test_rust(cargo):
    assert "threads_share_a_context_and_a_variable ... ok" in cargo("test")


def test_rust_example(cargo):
    check_training(cargo("run", "--example", "train"))


def test_rust_manual_on_the_packaged_crate(cargo, tmp_path):
    cargo("package", "--allow-dirty", "--no-verify")
    run("tar", "-xf", max((ROOT / "build/rust/package").glob("*.crate")), "-C", tmp_path)
    (unpacked,) = tmp_path.iterdir()
    manifest = '[package]\nname = "manual"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\n'
    (tmp_path / "Cargo.toml").write_text(f'{manifest}pytensor = {{ path = "{unpacked.name}" }}\n')
    (tmp_path / "src").mkdir()
    (tmp_path / "src/main.rs").write_text(documented("rust"))
    assert cargo("run", crate=tmp_path) == "[6.0, 6.0, 14.0, 14.0]\n"


def test_csharp(dotnet, prefix):
    output = dotnet("run", "--project", BINDINGS / "csharp/Tests", LD_LIBRARY_PATH=prefix / "lib")
    assert "ok NestedTapesGiveSecondDerivatives" in output


def test_csharp_example(dotnet, prefix):
    check_training(dotnet("run", "--project", BINDINGS / "csharp/Example", LD_LIBRARY_PATH=prefix / "lib"))


NEEDS_OPENBLAS = """
using var singularValues = context.Svd(x).Item1;
System.Console.WriteLine(System.Math.Round(singularValues.ToArray<float>()[0]));
System.Console.Write(System.IO.File.ReadAllText("/proc/self/maps"));
"""


def test_csharp_manual_on_the_package(dotnet, tmp_path):
    dotnet("pack", BINDINGS / "csharp/PyTensor", "-o", tmp_path / "feed", f"-p:Python={sys.executable}")
    project = (BINDINGS / "csharp/Example/Example.csproj").read_text()
    project = re.sub("<ProjectReference .*>", '<PackageReference Include="PyTensor" Version="*" />', project)
    (folder := tmp_path / "manual").mkdir()
    (folder / "Manual.csproj").write_text(project)
    (folder / "Program.cs").write_text(documented("csharp") + NEEDS_OPENBLAS)
    dotnet("build", folder, "--source", tmp_path / "feed", "-o", tmp_path / "app", NUGET_PACKAGES=tmp_path / "cache")
    gradient, largest, *mapped = run("dotnet", tmp_path / "app/Manual.dll").splitlines()
    assert (gradient, largest) == ("6 6 14 14", "5")
    libraries = [line.split()[-1] for line in mapped if re.search(r"/lib(pytensor|openblas)", line)]
    assert libraries and all(path.startswith(str(tmp_path / "app")) for path in libraries)
