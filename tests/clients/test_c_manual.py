"""Each C block of the manual is a whole program. It must print the text of its `// prints` comments."""

import re

import pytest

from c_programs import ROOT, Library, compile_program, run

BLOCKS = {
    f"{page.stem}-{index}": source
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for index, source in enumerate(re.findall(r"^```c\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL))
    if "int main(" in source or page.stem == "c-api"
}


@pytest.mark.parametrize("name", BLOCKS)
def test_program(name, prefix, tmp_path):
    (tmp_path / "main.c").write_text(BLOCKS[name])
    library = Library("pytensor", prefix / "include", (prefix / "lib/libpytensor.so",))
    output = run(compile_program([tmp_path / "main.c"], tmp_path / "main", library))
    if expected := re.findall(r"// prints (.*)", BLOCKS[name]):
        assert output.splitlines() == expected
