"""Element types, and how they promote."""

from __future__ import annotations

import builtins
import functools
import importlib
from typing import Any, Literal

import numpy as np

from .. import _bridge
from .._native import lib
from .._typing import DTypeLike

__all__ = [
    "DType",
    "bfloat16",
    "bool",
    "complex64",
    "complex128",
    "float16",
    "float32",
    "float64",
    "get_default_dtype",
    "int8",
    "int16",
    "int32",
    "int64",
    "qint8",
    "qint16",
    "qint32",
    "quint8",
    "quint16",
    "resource",
    "set_default_dtype",
    "string",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "variant",
]

Kind = Literal["bool", "signed", "unsigned", "float", "complex", "string", "storage"]

BY_CODE: dict[int, DType] = {}
BY_NAME: dict[str, DType] = {}


class DType:
    """An element type, such as ``pt.float32``. It equals its name, and the NumPy dtype of that name."""

    def __init__(self, name: str, code: int, kind: Kind) -> None:
        self.name = name
        self.code = code
        self.kind = kind
        self.itemsize: int = lib.TF_DataTypeSize(code)
        self.is_integer = kind in ("signed", "unsigned")
        self.is_inexact = kind in ("float", "complex")
        BY_CODE[code] = BY_NAME[name] = self
        _bridge.keep_for_good(self)

    @functools.cached_property
    def dtype(self) -> np.dtype[Any]:
        """NumPy's dtype for these elements. NumPy finds it here too."""
        if self.name == "bfloat16":
            importlib.import_module("ml_dtypes")  # which teaches NumPy the name
        if self.name in ("resource", "variant"):
            raise TypeError(f"NumPy has no dtype for {self.name} tensors")
        return np.dtype(object if self.kind == "string" else self.name.removeprefix("q"))

    def __eq__(self, other: object) -> builtins.bool:
        if isinstance(other, DType):
            return self is other
        try:
            return self is as_dtype(other)
        except (TypeError, ValueError):
            return NotImplemented

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"pytensor.{self.name}"

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> str:
        return self.name


bool = DType("bool", lib.TF_BOOL, "bool")
int8 = DType("int8", lib.TF_INT8, "signed")
int16 = DType("int16", lib.TF_INT16, "signed")
int32 = DType("int32", lib.TF_INT32, "signed")
int64 = DType("int64", lib.TF_INT64, "signed")
uint8 = DType("uint8", lib.TF_UINT8, "unsigned")
uint16 = DType("uint16", lib.TF_UINT16, "unsigned")
uint32 = DType("uint32", lib.TF_UINT32, "unsigned")
uint64 = DType("uint64", lib.TF_UINT64, "unsigned")
float16 = DType("float16", lib.TF_HALF, "float")
bfloat16 = DType("bfloat16", lib.TF_BFLOAT16, "float")
float32 = DType("float32", lib.TF_FLOAT, "float")
float64 = DType("float64", lib.TF_DOUBLE, "float")
complex64 = DType("complex64", lib.TF_COMPLEX64, "complex")
complex128 = DType("complex128", lib.TF_COMPLEX128, "complex")
string = DType("string", lib.TF_STRING, "string")
qint8 = DType("qint8", lib.TF_QINT8, "storage")
quint8 = DType("quint8", lib.TF_QUINT8, "storage")
qint16 = DType("qint16", lib.TF_QINT16, "storage")
quint16 = DType("quint16", lib.TF_QUINT16, "storage")
qint32 = DType("qint32", lib.TF_QINT32, "storage")
resource = DType("resource", lib.TF_RESOURCE, "storage")
variant = DType("variant", lib.TF_VARIANT, "storage")

# What Python's own values become.
DEFAULTS: dict[type, DType] = {
    builtins.bool: bool,
    int: int64,
    float: float32,
    complex: complex64,
    str: string,
    bytes: string,
}

_SIGNED_BY_SIZE = {dtype.itemsize: dtype for dtype in (int8, int16, int32, int64)}
_KIND_ORDER = {"bool": 0, "unsigned": 1, "signed": 1, "float": 2, "complex": 3}


@functools.lru_cache(maxsize=256)
def from_numpy(dtype: np.dtype[Any]) -> DType:
    if dtype.kind in "SUT":
        return string
    if dtype.name not in BY_NAME:
        raise TypeError(f"pytensor has no dtype for NumPy's {dtype}")
    return BY_NAME[dtype.name]


def as_dtype(value: DTypeLike) -> DType:
    """The dtype that ``value`` names. Python's types mean what they do to NumPy, so ``float`` is float64."""
    if isinstance(value, DType):
        return value
    if isinstance(value, str) and value in BY_NAME:
        return BY_NAME[value]
    if value is None:
        raise TypeError("None is not a dtype")
    if type(value) is int:
        raise TypeError(f"{value} is not a dtype: a shape is one argument, such as (2, 3)")
    if hasattr(type(value), "__dlpack__"):  # an older NumPy would take its dtype
        raise TypeError(f"a {type(value).__name__} is not a dtype: pass its .dtype")
    return from_numpy(np.dtype(value))


def set_default_dtype(dtype: DTypeLike) -> None:
    """Chooses the dtype of Python floats, and with it that of complex numbers, for the whole process."""
    chosen = as_dtype(dtype)
    if chosen.kind != "float":
        raise TypeError(f"the default dtype must be a real floating one, not {chosen}")
    DEFAULTS.update({float: chosen, complex: complex_of(chosen)})


def get_default_dtype() -> DType:
    """The dtype of Python floats."""
    return DEFAULTS[float]


def floating_of(dtype: DType) -> DType:
    """What a dtype becomes when it must be floating or complex."""
    if dtype.is_integer or dtype is bool:
        return float32 if dtype.itemsize <= 2 else float64
    return dtype


def complex_of(dtype: DType) -> DType:
    return complex128 if floating_of(dtype) in (float64, complex128) else complex64


def real_of(dtype: DType) -> DType:
    """The dtype of a complex number's parts. Other dtypes are their own."""
    return float32 if dtype is complex64 else float64 if dtype is complex128 else dtype


def _check_numeric(first: DType, second: DType) -> None:
    if first.kind not in _KIND_ORDER or second.kind not in _KIND_ORDER:
        raise TypeError(f"{first} and {second} have no common dtype")


@functools.cache
def promote(first: DType, second: DType) -> DType:
    """The dtype in which tensors of two dtypes combine."""
    if first is second:
        return first
    _check_numeric(first, second)
    low, high = sorted((first, second), key=lambda dtype: (_KIND_ORDER[dtype.kind], dtype.itemsize))
    if high.kind == "complex" and low.is_inexact:
        return complex128 if complex_of(low) is complex128 else high
    if low.kind == high.kind:
        return float32 if low.itemsize == high.itemsize else high
    if not (low.is_integer and high.is_integer):
        return high
    signed, unsigned = (low, high) if low.kind == "signed" else (high, low)
    if unsigned is uint64:
        raise TypeError(f"no integer dtype holds both {first} and {second}: cast one with astype")
    return _SIGNED_BY_SIZE[max(signed.itemsize, 2 * unsigned.itemsize)]


def promote_weakly(dtype: DType, literal: DType) -> DType:
    """The dtype in which a tensor combines with a Python value whose default dtype is ``literal``."""
    if dtype.kind == literal.kind:
        return dtype
    _check_numeric(dtype, literal)
    if _KIND_ORDER[literal.kind] <= _KIND_ORDER[dtype.kind]:
        return dtype
    return {"float": floating_of(dtype), "complex": complex_of(dtype)}.get(literal.kind, literal)
