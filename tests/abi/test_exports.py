"""The library exports the names in capi/exports.txt, and no others."""

from c_programs import ROOT, pytensor_library, run
from systems import linux_only

LISTED = (ROOT / "capi" / "exports.txt").read_text().splitlines()


def exported_names(library):
    rows = (line.split() for line in run("nm", "--dynamic", "--defined-only", library).splitlines())
    # The linker defines each version's name as an absolute symbol, of type A.
    return {name.partition("@")[0] for _, kind, name in rows if kind != "A"}


@linux_only
def test_exports_equal_the_list():
    assert exported_names(pytensor_library().files[0]) == set(LISTED)


def test_list_is_sorted_and_holds_only_api_names():
    assert sorted(set(LISTED)) == LISTED
    assert [name for name in LISTED if not name.startswith(("TF_", "TFE_", "PT_"))] == []


@linux_only
def test_libtensorflows_functions_have_both_versions():
    symbols = set(run("nm", "--dynamic", "--defined-only", pytensor_library().files[0]).split())
    assert {f"{name}@@VERS_1.0" for name in LISTED} <= symbols
    assert {f"{name}@tensorflow" for name in LISTED if not name.startswith("PT_")} <= symbols
