"""The public headers stand alone."""

import pytest

from c_programs import COMPILERS, ROOT, WARNINGS, run

INCLUDE = ROOT / "capi" / "include"


HEADERS = sorted(path.relative_to(INCLUDE).as_posix() for path in INCLUDE.rglob("*.h"))


def includes(headers):
    return "".join(f'#include "{header}"\n' for header in headers)


@pytest.mark.parametrize("language", COMPILERS)
@pytest.mark.parametrize("header", HEADERS)
def test_header_compiles_alone(header, language):
    source = includes([header, header]) + "int main(void) { return 0; }\n"
    flags = [*WARNINGS, "-Wpedantic", "-fsyntax-only", f"-I{INCLUDE}", f"-x{language}", "-"]
    run(*COMPILERS[language], *flags, stdin=source)
