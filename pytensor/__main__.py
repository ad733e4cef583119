"""pytensor's command line."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from ._install import install_c
from .errors import Error
from .saved_model._showing import describe, printable


def _install(options: argparse.Namespace) -> None:
    try:
        install_c(options.prefix, libtensorflow=options.libtensorflow)
    except OSError as error:
        sys.exit(f"cannot install: {error}")
    print(f"Installed in {options.prefix}. Add {options.prefix.resolve() / 'lib' / 'pkgconfig'} to PKG_CONFIG_PATH.")


def _show(options: argparse.Namespace) -> None:
    try:
        print(describe(options.model))
    except (OSError, Error) as error:
        sys.exit(printable(f"cannot read {options.model}: {error}"))


def main() -> None:
    """Runs the command that the arguments name."""
    parser = argparse.ArgumentParser(prog="python -m pytensor", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    install = commands.add_parser("install-c", help="install the C library, which then needs no Python")
    install.add_argument("prefix", type=Path, help="the folder that gets include/ and lib/")
    install.add_argument("--libtensorflow", action="store_true", help="also under libtensorflow's file names")
    install.set_defaults(run=_install)
    show = commands.add_parser("show", help="print a TensorFlow model's signatures, and any op that pytensor lacks")
    show.add_argument("model", type=Path, help="a SavedModel's folder, or a GraphDef's file")
    show.set_defaults(run=_show)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
