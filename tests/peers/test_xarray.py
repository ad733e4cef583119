"""xarray keeps tensors as tensors, and gives the values that it gives for arrays."""

import numpy as np
import pytest
import xarray as xr

import pytensor as pt

REDUCTIONS = "sum prod mean std var min max median cumsum cumprod count"
CALLS = [
    *(f"a.{name}('t')" for name in REDUCTIONS.split()),
    *(f"a.{name}(skipna=False)" for name in ("sum", "mean", "std", "max", "median")),
    *(
        f"a.rolling(t=3, min_periods=2).{name}()"
        for name in ("sum", "mean", "std", "var", "max", "min", "median", "count")
    ),
    "a.mean()",
    "a.argmax('t', skipna=False)",
    "a.median(['t', 'x'])",
    "a.sum('t', min_count=6)",
    "a.std('t', ddof=1)",
    "(a > 0).any('t')",
    "(a > 0).all()",
    "a.quantile([0.2, 0.5], 't')",
    "a.where(a > 0)",
    "a.where(a > 0, -1)",
    "xr.where(a > 0, a, 2 * a)",
    "a.fillna(0)",
    "a.shift(t=2)",
    "a.shift(x=-1, fill_value=0)",
    "a.pad(t=(1, 2))",
    "a.pad(t=1, constant_values=3)",
    "a.pad(x=2, mode='reflect')",
    "a.rolling(t=3, x=2, center=True).mean()",
    "a.rolling(t=2).construct('window')",
    "a.coarsen(t=2).mean()",
    "a.differentiate('t')",
]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("dtype", ["float64", "float32", "int64"])
@pytest.mark.parametrize("call", CALLS)
def test_the_result_is_that_for_an_array(call, dtype):
    values = np.random.default_rng(0).normal(0, 3, (6, 4)).astype(dtype)
    if dtype != "int64":
        values[2, 1] = np.nan
    actual, expected = (
        eval(call, {"xr": xr, "a": xr.DataArray(data, dims=("t", "x"), coords={"t": np.arange(6) ** 2})}).data
        for data in (pt.asarray(values), values)
    )
    assert isinstance(actual, pt.Tensor)
    np.testing.assert_allclose(actual.numpy(), expected, rtol=1e-5, atol=1e-6)
