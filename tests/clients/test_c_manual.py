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
OP_NAME = re.compile(r'(TFE_NewOp\(context, "|\b(?:run|prepare)\(")')
PROGRAMS = BLOCKS | {name: (ROOT / "examples" / name).read_text() for name in ("gradient.c", "train.c")}


@pytest.fixture
def output_of(prefix, tmp_path):
    def output_of(source, *arguments):
        (tmp_path / "main.c").write_text(source)
        library = Library("pytensor", prefix / "include", (prefix / "lib/libpytensor.so",))
        return run(compile_program([tmp_path / "main.c"], tmp_path / "main", library), *arguments)

    return output_of


@pytest.mark.parametrize("name", BLOCKS)
def test_program(name, output_of):
    output = output_of(BLOCKS[name])
    if expected := re.findall(r"// prints (.*)", BLOCKS[name]):
        assert output.splitlines() == expected


@pytest.mark.parametrize("name", [name for name, source in PROGRAMS.items() if OP_NAME.search(source)])
def test_a_misspelt_op_is_reported(name, output_of, tmp_path):
    with pytest.raises(RuntimeError, match=r"(?s)ended with 1:.*Misspelt"):
        output_of(OP_NAME.sub(r"\1Misspelt", PROGRAMS[name]), tmp_path / "saved")
