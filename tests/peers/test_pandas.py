"""Columns and tables of pandas as tensors."""

import pandas as pd

import pytensor as pt
from test_conversion import T, assert_holds


def test_pandas():
    table = pd.DataFrame({"x": [1.5, 2.5], "n": pd.array([1, 2], "Int64"), "s": ["a", "é"]}, index=[7, 3])
    assert_holds(T(table["x"]), [1.5, 2.5])
    assert_holds(T(table["n"]), [1, 2])
    assert_holds(T(table[["x", "n"]], dtype=pt.float64), [[1.5, 1], [2.5, 2]])
    assert T(table["s"]).tolist() == [b"a", "é".encode()]
