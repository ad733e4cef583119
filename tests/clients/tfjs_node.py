"""Installs npm's tfjs-node under build/, and links its addon to either library. Each step's result is kept."""

import hashlib
import shutil
from pathlib import Path

from c_programs import COMPILERS, ROOT, Library, run

HOME = ROOT / "build" / "clients" / "tfjs-node"
PACKAGE = HOME / "node_modules" / "@tensorflow" / "tfjs-node"
PACKAGES = ("@tensorflow/tfjs-node@4.22.0", "jasmine@4", "esbuild@0.28", "tmp@0.2")
TOOLS = ("node", "npm", COMPILERS["c++"][0])


def install() -> None:
    """Its install script, which would download libtensorflow, does not run."""
    if not all((HOME / "node_modules" / package.rpartition("@")[0]).exists() for package in PACKAGES):
        HOME.mkdir(parents=True, exist_ok=True)
        run("npm", "install", "--prefix", HOME, "--ignore-scripts", "--no-audit", "--no-fund", *PACKAGES, timeout=900)


def link_addon(library: Library, headers: Library) -> None:
    """The addon is compiled again only when the headers change."""
    install()
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(headers.include.glob("tensorflow/**/*.h"))))
    compiled = HOME / f"addon-{digest.hexdigest()[:16]}.o"
    if not compiled.exists():
        node_headers = Path(str(shutil.which("node"))).resolve().parents[1] / "include" / "node"
        flags = ["-O2", "-fPIC", "-w", "-DNAPI_VERSION=8", f"-I{node_headers}", f"-I{headers.include}"]
        run(*COMPILERS["c++"], *flags, "-r", *PACKAGE.glob("binding/*.cc"), "-o", compiled, timeout=600)
    addon = PACKAGE / "lib" / "napi-v8" / "tfjs_binding.node"
    addon.parent.mkdir(parents=True, exist_ok=True)
    run(*COMPILERS["c++"], "-shared", compiled, "-o", addon, *library.link_flags)


def bundle_specs(runner: Path = PACKAGE / "dist" / "run_tests.js") -> Path:
    """The runner and its specs, in one script. They are ES modules without extensions, which Node cannot load."""
    install()
    bundle = PACKAGE / "dist" / f"bundled_{runner.name}"
    if not bundle.exists() or bundle.stat().st_mtime < runner.stat().st_mtime:
        options = ["--bundle", "--platform=node", "--main-fields=module,main", "--ignore-annotations"]
        external = [f"--external:{name}" for name in ("jasmine", "@mapbox/node-pre-gyp", "yargs")]
        esbuild = HOME / "node_modules" / ".bin" / "esbuild"
        text = run("env", f"NODE_PATH={HOME}/node_modules", esbuild, runner, *options, *external, timeout=600)
        # In the bundle the backend and the callbacks, ES5 classes, have ES6 bases, which must be constructed.
        start = text.index("function NodeJSKernelBackend")
        construct = "((...given) => Reflect.construct(_super, given, new.target))("
        text = text[:start] + text[start:].replace("_super.call(this) || this", construct + ")", 1)
        bundle.write_text(text.replace("_super.call(this, {", construct + "{"), encoding="utf-8")
    return bundle
