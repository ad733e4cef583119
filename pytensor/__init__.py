"""A small, very fast eager tensor library. The package is an Array API namespace."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from . import _build_check as _build_check
from . import _other_names, _public_names
from . import _system as _system  # before the extension modules
from . import errors as errors
from ._autograd._custom_gradient import *
from ._autograd._selected_rows import *
from ._autograd._tape import *
from ._core._devices import *
from ._core._dtypes import *
from ._core._handles import *
from ._core._scope import *
from ._exchange._conversion import *
from ._function._control_flow import *
from ._function._function import *
from ._function._loaded import *
from ._functions._arithmetic import *
from ._functions._calculus import *
from ._functions._complex import *
from ._functions._constants import *
from ._functions._coordinates import *
from ._functions._creation import *
from ._functions._dtype_functions import *
from ._functions._elementary import *
from ._functions._gathering import *
from ._functions._joining import *
from ._functions._logic import *
from ._functions._nan_reductions import *
from ._functions._products import *
from ._functions._quantiles import *
from ._functions._rearranging import *
from ._functions._reductions import *
from ._functions._scans import *
from ._functions._sets import *
from ._functions._shapes import *
from ._functions._sorting import *
from ._functions._statistics import *
from ._functions._summaries import *
from ._functions._writes import *
from ._methods._hooks import *
from ._methods._namespace import *
from ._methods._resources import *
from ._pickling import *
from ._runtime._context import *
from ._runtime._custom_device import *
from ._runtime._executors import *
from ._runtime._inspection import *
from ._runtime._leaks import *
from ._runtime._packing import *
from ._runtime._process import *
from ._runtime._profile import *
from ._saving._checkpoints import *
from ._tensor import Tensor as Tensor
from ._transforms._derivatives import *
from ._transforms._vmap import *
from ._variable import *

__version__ = "0.1.0"

_public_names.publish(globals())
_public_names.alias_moved_modules()
importlib.import_module("._neighbours", __name__)  # last, since its adapters use the rest

if TYPE_CHECKING:
    from . import distributed as distributed
    from . import fft as fft
    from . import linalg as linalg
    from . import nn as nn
    from . import optim as optim
    from . import random as random
    from . import raw_ops as raw_ops
    from . import saved_model as saved_model
    from . import special as special
else:
    # Imported on first use, so that the package starts at once.
    _SUBMODULES = ("distributed", "fft", "linalg", "nn", "optim", "random", "raw_ops", "saved_model", "special")

    def __getattr__(name: str) -> Any:
        if name in _SUBMODULES:
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}{_other_names.advice(name)}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *_SUBMODULES} - {"annotations", "importlib", "Any", "TYPE_CHECKING"})
