"""Ops on bands of diagonals. `k` holds one diagonal's number, or those of the lowest and the highest."""

from ..spec import DATA, Op, string_attr, type_attr

T = type_attr("T", DATA)
ALIGN = string_attr("align", "RIGHT_LEFT", ["LEFT_RIGHT", "RIGHT_LEFT", "LEFT_LEFT", "RIGHT_RIGHT"])


def versions(name: str, signature: str, compose: str, doc: str) -> list[Op]:
    aligned = "where `align` says whether short diagonals lie to the left or the right: those above, then those below."
    return [
        Op(f"{name}V2", signature, [T], doc=doc, compose=compose),
        Op(f"{name}V3", signature, [T, ALIGN], doc=f"{name}V2, {aligned}", compose=compose),
    ]


OPS = [
    *versions(
        "MatrixDiagPart",
        "input: T, k: int32, padding_value: T -> diagonal: T",
        "band_part_compose",
        "Diagonal `k` of each matrix, or the diagonals from `k[1]` down to `k[0]`, each padded at its end.",
    ),
    *versions(
        "MatrixSetDiag",
        "input: T, diagonal: T, k: int32 -> output: T",
        "set_band_compose",
        "A copy of `input` in which `diagonal` replaces what MatrixDiagPartV2 would read.",
    ),
    *versions(
        "MatrixDiag",
        "diagonal: T, k: int32, num_rows: int32, num_cols: int32, padding_value: T -> output: T",
        "band_matrix_compose",
        "MatrixSetDiagV2 of matrices of `padding_value`. A size of -1 is the least that fits, and two give squares.",
    ),
    Op(
        "MatrixSetDiag",
        "input: T, diagonal: T -> output: T",
        [T],
        doc="MatrixSetDiagV2 for the main diagonal.",
        compose="MatrixSetDiagV2(input, diagonal, 0)",
    ),
    Op("DiagPart", "input: T -> diagonal: T", [T], doc="The inverse of Diag.", compose="diag_part_compose"),
]
