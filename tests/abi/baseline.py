"""Compares a library's ABI with capi/abi.xml. Run as a program, it rewrites that file."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BASELINE = ROOT / "capi" / "abi.xml"
# The installed copy is stripped of the types that abidw reads.
LIBRARY, HEADERS = ROOT / "build" / "python" / "capi" / "libpytensor.so", ROOT / "capi" / "include"
# The functions of earlier releases that are gone. They served only the Python package, and no manual named them.
REMOVALS = Path(__file__).with_name("removals.abignore")


def describe(library, headers):
    """The exported functions and the public types that they reach, with nothing of the machine that built them."""
    omit = ["architecture", "comp-dir-path", "corpus-path", "elf-needed", "parameter-names", "show-locs"]
    command = ["abidw", *(f"--no-{what}" for what in omit), "--short-locs", "--type-id-style", "hash"]
    command += ["--exported-interfaces-only", "--drop-undefined-syms", "--drop-private-types", "--headers-dir", headers]
    return subprocess.run([*command, library], check=True, stdout=subprocess.PIPE, text=True).stdout


def untyped_functions(description):
    """Those without debug information, whose signatures could change unseen."""
    return set(re.findall(r"<elf-symbol name='(\w+)'", description)) - set(
        re.findall(r"elf-symbol-id='(\w+)", description)
    )


def breaks(old, new):
    """abidiff's report of all but additions and REMOVALS between two descriptions, or an empty string."""
    command = ["abidiff", "--no-added-syms", "--suppressions", REMOVALS, old, new]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return f"abidiff ended with {result.returncode}:\n{result.stdout}{result.stderr}" if result.returncode else ""


if __name__ == "__main__":
    BASELINE.write_text(describe(LIBRARY, HEADERS))
