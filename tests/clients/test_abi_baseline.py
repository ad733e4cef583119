"""The ABI only grows. `python tests/abi/baseline.py` takes additions into the baseline."""

import pytest

from abi.baseline import BASELINE, HEADERS, LIBRARY, breaks, describe, untyped_functions
from c_programs import COMPILERS, run
from toolchains import require

HEADER = """
typedef enum { PT_A = 0, PT_B = 1 } PT_Kind;
typedef struct { int rank; long size; } PT_Info;
"""
SOURCE = """
#include "api.h"
struct Private { int field; };
int PT_Size(PT_Info *info, PT_Kind kind, int axis, struct Private *object) { return 0; }
void PT_Trim(void) {}
"""


@pytest.fixture(autouse=True)
def abigail():
    require("abidw", "abidiff")


def test_the_library_keeps_its_baseline(tmp_path):
    description = describe(LIBRARY, HEADERS)
    assert untyped_functions(description) == untyped_functions(BASELINE.read_text()) == set()
    (tmp_path / "abi.xml").write_text(description)
    assert breaks(BASELINE, tmp_path / "abi.xml") == ""


def test_a_changed_signature_of_the_real_library_is_caught(tmp_path):
    """The baseline is made to say that TFE_Execute once took one more argument."""
    before, name, after = BASELINE.read_text().partition("<function-decl name='TFE_Execute'")
    first = next(line for line in after.splitlines() if "<parameter" in line)
    (tmp_path / "old.xml").write_text(before + name + after.replace(first, first * 2, 1))
    (tmp_path / "new.xml").write_text(describe(LIBRARY, HEADERS))
    assert "TFE_Execute" in breaks(tmp_path / "old.xml", tmp_path / "new.xml")


def report_of_edit(folder, old, new):
    for name, edit in (("old", lambda text: text), ("new", lambda text: text.replace(old, new))):
        (folder / name / "include").mkdir(parents=True)
        (folder / name / "include/api.h").write_text(edit(HEADER))
        (folder / name / "api.c").write_text(edit(SOURCE))
        library, include = folder / name / "api.so", folder / name / "include"
        run(*COMPILERS["c"], "-g", "-shared", "-fPIC", f"-I{include}", folder / name / "api.c", "-o", library)
        (folder / f"{name}.xml").write_text(describe(library, include))
    assert old in HEADER + SOURCE
    return breaks(folder / "old.xml", folder / "new.xml")


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("int axis", "long axis", "PT_Size"),
        ("int PT_Size", "double PT_Size", "PT_Size"),
        ("PT_Trim(void)", "PT_Trim(int level)", "PT_Trim"),
        ("void PT_Trim(void) {}", "", "PT_Trim"),
        ("long size;", "long size, stride;", "PT_Info"),
        ("PT_B = 1", "PT_B = 2", "PT_B"),
    ],
)
def test_changes_are_caught(old, new, named, tmp_path):
    assert named in report_of_edit(tmp_path, old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [("{}", "{} void PT_New(void) {}"), ("PT_B = 1", "PT_B = 1, PT_C = 2"), ("int field;", "double x, y;")],
)
def test_additions_and_private_changes_pass(old, new, tmp_path):
    assert report_of_edit(tmp_path, old, new) == ""
