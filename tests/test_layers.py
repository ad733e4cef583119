"""The check of the C sources' layers, which `build.py lint` runs, can fail."""

import runpy
from pathlib import Path

import pytest

problems = runpy.run_path(Path(__file__).resolve().parents[1] / "tools" / "layers.py")["problems"]

SOUND = {
    "base/list.h": "void push(void);\n",
    "base/list.c": '#include "base/list.h"\nvoid push(void) {}\n',
    "runtime/calls/frame.h": '#include "base/list.h"\n',
    "runtime/calls/frame.c": '#include "op_functions.h"\nvoid own(void) {\n  push();  // not add()\n}\n',
    "runtime/calls/call.h": '#include "runtime/calls/frame.h"\n',
    "runtime/memory/storage.h": '#include "runtime/calls/frame.h"\n',
    "ops/add.c": '#include "ops.h"\nbool add(Call *call) { own(); }\n',
    "tensorflow/wire.h": "",
}


def report(folder, additions):
    for name in SOUND | additions:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(SOUND.get(name, "") + additions.get(name, ""))
    return problems(folder)


def test_sound_layers_pass(tmp_path):
    assert report(tmp_path, {}) == []


@pytest.mark.parametrize(
    ("name", "addition", "expected"),
    [
        ("ops/add.c", '#include "tensorflow/wire.h"\n', "ops/add depends on tensorflow/wire, which is above it"),
        ("base/list.c", "void pop(void) {\n  if (x) add(call);\n}\n", "base/list depends on ops/add"),
        ("runtime/calls/frame.c", '#include "ops.h"\n', "runtime/calls/frame depends on ops/ops.h"),
        ("runtime/calls/frame.c", '#include "runtime/calls/call.h"\n', "runtime/calls/frame -> runtime/calls/call"),
        ("runtime/calls/call.h", '#include "runtime/memory/storage.h"\n', "calls/call -> runtime/memory/storage"),
        ("extras/more.c", "", "extras is in no layer"),
    ],
)
def test_each_kind_of_fault_is_named(name, addition, expected, tmp_path):
    (problem,) = report(tmp_path, {name: addition})
    assert expected in problem
