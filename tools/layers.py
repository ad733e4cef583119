"""Checks that the C sources are in layers: includes and calls go down only, and form no cycle.

A unit is a source file together with the header of the same name. Within any folder, its units and its subfolders
must not depend on each other in a circle. Upward calls go through a table or an interface: the
generated `op_X` functions, a device, an interceptor or an observer.
"""

from __future__ import annotations

import graphlib
import itertools
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

SOURCES = Path(__file__).resolve().parent.parent / "capi" / "src"
# From the bottom.
LAYERS = ["base", "core", "runtime", "autograd", "ops", "cpu", "function", "api", "tensorflow"]
# The generated headers, each with the lowest layer that may include it.
GENERATED = {"op_functions.h": "runtime", "ops.h": "ops"}

Unit = tuple[str, ...]  # its path, without the suffix

# Each system's folder defines the units whose headers are in base/os.
SYSTEM_FOLDER = re.compile(r"(?<=^base/os/)\w+/")
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
EXTERNAL_DEFINITION = re.compile(r"^(?!static|ALWAYS_INLINE)\w[\w *]*?[ *](\w+)\([^;{}]*\) \{", re.MULTILINE)
# From the brace that opens a function's body to the end of the line, and then the indented lines.
BODY = re.compile(r"\) \{.*(?:\n(?: .*)?)*")
COMMENT_OR_STRING = re.compile(r'//.*|"(?:\\.|[^"\\\n])*"')
CALL = re.compile(r"(?<![\w.>])(\w+)\(")
STATIC_DEFINITION = re.compile(r"^(?:static|ALWAYS_INLINE).*?(\w+)\(", re.MULTILINE)


def unit_of(path: str) -> Unit:
    return PurePosixPath(SYSTEM_FOLDER.sub("", path)).with_suffix("").parts


def dependencies(texts: dict[str, str]) -> Iterator[tuple[Unit, Unit]]:
    """Each unit with one that it includes or calls."""
    homes = {name: unit_of(path) for path, text in texts.items() for name in EXTERNAL_DEFINITION.findall(text)}
    for path, text in texts.items():
        bodies = "".join(BODY.findall(COMMENT_OR_STRING.sub("", text)))
        for name in set(CALL.findall(bodies)) - set(STATIC_DEFINITION.findall(text)):
            if name in homes:
                yield unit_of(path), homes[name]
        for header in INCLUDE.findall(text):
            if header in texts:
                yield unit_of(path), unit_of(header)
            elif header in GENERATED and not path.startswith(f"{GENERATED[header]}/"):
                yield unit_of(path), (GENERATED[header], header)


def cycles(edges: set[tuple[Unit, Unit]]) -> Iterator[str]:
    """One cycle for each folder that has any, with a dependency for each of its steps."""
    folders: dict[Unit, dict[Unit, dict[Unit, str]]] = defaultdict(lambda: defaultdict(dict))
    for user, used in sorted(edges):
        for depth, (left, right) in enumerate(zip(user, used, strict=False), 1):
            if left != right:
                folders[user[: depth - 1]][user[:depth]][used[:depth]] = f"{'/'.join(user)} -> {'/'.join(used)}"
                break
    for graph in folders.values():
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            members = error.args[1][::-1]
            yield "a cycle: " + ", ".join(graph[user][used] for user, used in itertools.pairwise(members))


def problems(sources: Path) -> list[str]:
    texts = {path.relative_to(sources).as_posix(): path.read_text("utf-8") for path in sources.rglob("*.[ch]")}
    if strays := {unit_of(path)[0] for path in texts} - set(LAYERS):
        return [f"{name} is in no layer" for name in sorted(strays)]
    edges = set(dependencies(texts))
    upward = {(user, used) for user, used in edges if LAYERS.index(used[0]) > LAYERS.index(user[0])}
    found = [f"{'/'.join(user)} depends on {'/'.join(used)}, which is above it" for user, used in sorted(upward)]
    return [*found, *cycles(edges - upward)]


if __name__ == "__main__":
    sys.exit("\n".join(problems(SOURCES)) or None)
