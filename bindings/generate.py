"""Writes the generated sources of one target into a folder: ``generate.py c build/generated``."""

from __future__ import annotations

import argparse
import importlib
import sys
from pathlib import Path

# Each target's modules in the generator package. Each has generate(records) -> {file name: text}.
TARGETS = {
    "c": ["c_registry", "elementwise_loops", "op_list"],
    "python": ["cffi_module", "python_ops"],
    "csharp": ["csharp_ops"],
    "rust": ["rust_ops"],
    "docs": ["reference"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--without-tensorflow", action="store_true", help="leave out the ops of capi/ops/tensorflow")
    arguments = parser.parse_args()

    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "capi"))
    records = importlib.import_module("generator.registry").load_records(tensorflow=not arguments.without_tensorflow)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for module in TARGETS[arguments.target]:
        for name, text in importlib.import_module(f"generator.{module}").generate(records).items():
            path = arguments.folder / name
            # An unchanged file keeps its date, so that nothing is rebuilt for it.
            if not path.exists() or path.read_text(encoding="utf-8") != text:
                path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
