"""The public headers stand alone."""

import tempfile

import pytest

from c_programs import COMPILERS, ROOT, WARNINGS, run

INCLUDE = ROOT / "capi" / "include"


HEADERS = sorted(path.relative_to(INCLUDE).as_posix() for path in INCLUDE.rglob("*.h"))


def includes(headers):
    return "".join(f'#include "{header}"\n' for header in headers)


def compile_source(source, language, *flags):
    with tempfile.TemporaryDirectory() as folder:  # Zig's Clang has no working -fsyntax-only
        options = [*WARNINGS, *flags, f"-I{INCLUDE}", "-c", "-o", f"{folder}/source.o", f"-x{language}"]
        run(*COMPILERS[language], *options, "-", stdin=source)


@pytest.mark.parametrize("language", COMPILERS)
@pytest.mark.parametrize("header", HEADERS)
def test_header_compiles_alone(header, language):
    source = includes([header, header]) + "int main(void) { return 0; }\n"
    compile_source(source, language, "-Wpedantic")


def compile_words(words, language):
    source = includes(["pytensor.h"]) + f"int f(TFE_TensorHandle *x) {{ int64_t w[] = {{{words}}}; return w[0] && x; }}"
    compile_source(source, language)


@pytest.mark.parametrize("language", COMPILERS)
def test_the_compiler_reports_a_miswritten_operand(language):
    compile_words("PT_TENSOR(x), PT_FLOAT(0.1), PT_FLOAT(2), PT_INT(-3)", language)
    with pytest.raises(RuntimeError, match=r"write PT_FLOAT\(value\)"):
        compile_words("PT_LITERAL_FLOAT, 0.1", language)
    with pytest.raises(RuntimeError, match="invalid operands"):
        compile_words("PT_INT(0.1)", language)
