"""Shows xarray NumPy's dtypes for tensors.

xarray computes through the Array API, but chooses a fill value only for a NumPy dtype, and decides whether to skip NaN
by NumPy's letters for kinds. It has no hook for either. Other data is treated as before.
"""

from __future__ import annotations

from typing import Any

from xarray import Variable
from xarray.core import dtypes

from .._core._dtypes import DType

_own_dtype: Any = Variable.dtype
_own_promotion: Any = dtypes.maybe_promote


def _for_numpy(dtype: Any) -> Any:
    return dtype.dtype if isinstance(dtype, DType) else dtype


def _dtype(variable: Variable) -> Any:
    return _for_numpy(_own_dtype.fget(variable))


def _maybe_promote(dtype: Any) -> Any:
    return _own_promotion(_for_numpy(dtype))


Variable.dtype = property(_dtype, doc=_own_dtype.__doc__)  # type: ignore[assignment, method-assign]
dtypes.maybe_promote = _maybe_promote
