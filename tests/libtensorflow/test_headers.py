"""The public headers declare the same ABI as TensorFlow's."""

import re

import cffi
import pytest

from abi.test_headers import HEADERS, INCLUDE, includes
from c_programs import COMPILERS, run, tensorflow_library

COMPATIBLE_HEADERS = [header for header in HEADERS if header.startswith("tensorflow/")]

FUNCTION = re.compile(r"^(?:TF_CAPI_EXPORT|static inline)\s[^(;]*?\b(TFE?_\w+)\(", re.MULTILINE)
CONSTANT = re.compile(r"(?:^ +|enum \{ |^#define )(TFE?_\w+) (?:= )?\d", re.MULTILINE)

# A program that prints one fact about the ABI on each line. It calls nothing, so it needs no library.
PROBE = """
#include <cxxabi.h>
#include <cstddef>
#include <cstdio>
#include <typeinfo>
{includes}
using namespace tensorflow;
#define TYPE(key, ...) std::printf(key "=%s\\n", abi::__cxa_demangle(typeid(__VA_ARGS__).name(), 0, 0, 0));
#define NUMBER(key, ...) std::printf(key "=%ld\\n", (long)(__VA_ARGS__));
int main() {{
{facts}
}}
"""
# TensorFlow adds a C++ overload of this name. The cast compiles only if the C function has this type.
OVERLOADED = {"TFE_NewTensorHandle": "static_cast<TFE_TensorHandle *(*)(const TF_Tensor *, TF_Status *)>"}
# TensorFlow's names for types that we spell otherwise.
SYNONYMS = {"TSL_Status": "TF_Status", "TSL_Code": "TF_Code", "TStringOwnerCApi*": "void*", "void const (": "void ("}


def declared(pattern, include, headers):
    return {name for header in headers for name in pattern.findall((include / header).read_text())}


def parse_with_cffi(empty_headers):
    for name in ("stdbool.h", "stddef.h", "stdint.h", "stdlib.h", "string.h"):
        (empty_headers / name).touch()
    flags = ["-E", "-P", "-nostdinc", "-DPT_CFFI", f"-I{empty_headers}", f"-I{INCLUDE}", "-xc", "-"]
    ffi = cffi.FFI()
    ffi.cdef(run(*COMPILERS["c"], *flags, stdin=includes(COMPATIBLE_HEADERS)))
    return ffi


def layout_facts(ffi):
    for name in ffi.list_types()[0]:
        ctype = ffi.typeof(name)
        fields = ctype.fields if ctype.kind == "struct" else ()
        if fields is None:  # Opaque.
            continue
        yield f'NUMBER("layout {name} size", sizeof({name}))'
        yield f'NUMBER("layout {name} alignment", alignof({name}))'
        for field, _ in fields:
            yield f'NUMBER("layout {name}.{field} offset", offsetof({name}, {field}))'
            yield f'TYPE("layout {name}.{field} type", decltype({name}::{field}))'


def probe_source(ffi):
    facts = list(layout_facts(ffi))
    for name in sorted(declared(CONSTANT, INCLUDE, COMPATIBLE_HEADERS)):
        facts.append(f'NUMBER("constant {name}", {name})')
    for name in sorted(declared(FUNCTION, INCLUDE, COMPATIBLE_HEADERS)):
        facts.append(f'TYPE("signature {name}", decltype({OVERLOADED.get(name, "")}(&{name})))')
    return PROBE.format(includes=includes(COMPATIBLE_HEADERS), facts="\n".join(facts))


def run_probe(source, include, program):
    run(*COMPILERS["c++"], "-isystem", include, "-xc++", "-", "-o", program, stdin=source)
    text = run(program)
    for theirs, ours in SYNONYMS.items():
        text = text.replace(theirs, ours)
    return dict(line.split("=") for line in text.splitlines())


@pytest.fixture(scope="module")
def facts(tmp_path_factory):
    """What the probe prints under our headers, and under TensorFlow's."""
    folder = tmp_path_factory.mktemp("probe")
    source = probe_source(parse_with_cffi(folder))
    theirs = run_probe(source, tensorflow_library().include, folder / "theirs")
    return run_probe(source, INCLUDE, folder / "ours"), theirs


@pytest.mark.parametrize(
    ("kind", "landmark"),
    [("constant", "TF_UNAUTHENTICATED"), ("layout", "TF_TString size"), ("signature", "TFE_Execute")],
)
def test_declarations_agree_with_tensorflow(facts, kind, landmark):
    ours, theirs = ({key: value for key, value in side.items() if key.startswith(kind)} for side in facts)
    assert f"{kind} {landmark}" in ours
    assert ours == theirs


@pytest.mark.parametrize("pattern", [FUNCTION, CONSTANT], ids=["functions", "constants"])
def test_the_headers_leave_nothing_out(pattern):
    theirs = declared(pattern, tensorflow_library().include, COMPATIBLE_HEADERS)
    assert theirs
    assert theirs - declared(pattern, INCLUDE, COMPATIBLE_HEADERS) == set()
