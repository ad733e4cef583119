"""Each page's Python blocks run as they stand: in order, in one namespace, in a process of their own."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from systems import linux_only

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
# That page needs several processes, so tests/distributed runs it.
PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if page.name != "distributed.md"]


def program(text):
    """The blocks, each on the lines that it has in the page, so that a traceback points there."""
    source = ""
    for block in BLOCK.finditer(text):
        source += "\n" * (text.count("\n", 0, block.start(1)) - source.count("\n")) + block[1]
    return source


def run(text):
    return subprocess.run([sys.executable, "-c", program(text)], cwd=ROOT, capture_output=True, text=True, check=False)


def case(page):
    names_linuxs_libraries = re.search(r"\.so\b", program(page.read_text("utf-8")))
    return pytest.param(page, id=page.name, marks=[linux_only] if names_linuxs_libraries else [])


@pytest.mark.parametrize("page", [case(page) for page in PAGES if BLOCK.search(page.read_text("utf-8"))])
def test_page(page):
    result = run(page.read_text("utf-8"))
    assert result.returncode == 0, result.stderr


def test_a_wrong_example_is_found_by_its_line():
    result = run("```python\nx = 1\n```\n\nText.\n\n```python\nassert x == 2\n```\n")
    assert "line 8" in result.stderr and "AssertionError" in result.stderr
