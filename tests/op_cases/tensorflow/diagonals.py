import numpy as np

from ..case import Case, Draw

MATRICES, PADDING = Draw((2, 3, 4)), Draw(())
FEW = ["int8", "float32", "float64", "complex128"]


def band_cases(version, low, high, align=None):
    above, below = (align or "LEFT_LEFT").split("_")
    longest = max(len(np.diagonal(np.empty((3, 4)), k)) for k in range(low, high + 1))
    shape = (2, longest) if low == high else (2, high - low + 1, longest)

    def part(x, _k, padding):
        out = np.full((2, high - low + 1, longest), padding)
        for k in range(low, high + 1):
            diagonal = np.diagonal(x, k, 1, 2)
            start = 0 if (above if k > 0 else below) == "LEFT" else longest - diagonal.shape[1]
            out[:, high - k, start : start + diagonal.shape[1]] = diagonal
        return out.reshape(shape)

    def put(x, diagonals, k):
        places, x = part(np.arange(24).reshape(x.shape), k, -1), x.copy()
        x.flat[places[places >= 0]] = diagonals[places >= 0]
        return x

    def make(diagonals, k, rows, columns, padding):
        return put(np.full((2, rows, columns), padding), diagonals, k)

    k, options = np.array([low, high], np.int32), ({"align": align} if align else {}, FEW, f"{low}-{high}")
    yield Case(f"MatrixDiagPart{version}", [MATRICES, k, PADDING], part, *options)
    yield Case(f"MatrixSetDiag{version}", [MATRICES, Draw(shape), k], put, *options)
    yield Case(f"MatrixDiag{version}", [Draw(shape), k, np.int32(3), np.int32(4), PADDING], make, *options)


CASES = [
    *band_cases("V2", -2, 2),
    *band_cases("V3", -1, -1, "RIGHT_LEFT"),
    *band_cases("V3", -2, 3, "RIGHT_LEFT"),
    *band_cases("V3", -2, -1, "LEFT_RIGHT"),
    Case(
        "MatrixDiagV3",
        [Draw((3,)), np.int32(1), np.int32(-1), np.int32(-1), PADDING],
        lambda x, k, _rows, _columns, padding: np.where(np.eye(4, k=k), np.diag(x, k), padding),
        label="square",
    ),
    Case("MatrixSetDiag", [Draw((3, 3)), Draw((3,))], lambda x, diagonal: np.where(np.eye(3), diagonal, x)),
    Case("DiagPart", [Draw((2, 3, 2, 3))], lambda x: np.einsum("ijij->ij", x)),
]
