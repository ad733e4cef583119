"""Tensors made from a few numbers."""

from __future__ import annotations

import math
import operator
from typing import TYPE_CHECKING, Any, Literal

from .._bridge import is_tensor
from .._core import _devices, _dtypes
from .._core._caches import op_cache
from .._core._dtypes import DEFAULTS, DType, as_dtype
from .._core._execute import execute, unary
from .._core._followed import as_float
from .._core._op import Op, cached_op
from .._exchange import _conversion
from .._typing import DTypeLike, Scalar, ShapeLike, TensorLike
from ._logic import where
from ._promotion import as_tensors, common_dtype
from ._shapes import as_ints, as_offset, broadcast_to

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "arange",
    "empty",
    "empty_like",
    "eye",
    "full",
    "full_like",
    "identity",
    "linspace",
    "logspace",
    "meshgrid",
    "one_hot",
    "ones",
    "ones_like",
    "zeros",
    "zeros_like",
]

_ZEROS_LIKE, _ONES_LIKE, _RESHAPE_COPY = Op("ZerosLike"), Op("OnesLike"), Op("ReshapeCopy")


def execute_on(device: str | None, op: Op, *operands: Any) -> Tensor:
    """``execute``, on the named device."""
    if device is None:
        return execute(op, *operands)
    if device == _devices.current_device():
        for x in operands:
            if is_tensor(x) and x.device != device:
                break
        else:
            return execute(op, *operands)
    with _devices.device(device):
        return execute(op, *operands)


@op_cache()
def typed_op(name: str, dtype: DType) -> Op:
    """An op with the attribute ``dtype``."""
    return Op(name, dtype=dtype)


@op_cache()
def _fill(dtype: DType) -> Op:
    return Op("Fill", T=dtype)


@op_cache()
def _progression(dtype: DType) -> Op:
    return Op("Progression", dtype=dtype, T=_dtypes.int64 if dtype.is_integer else _dtypes.float64)


_COUNT_UP = _progression(_dtypes.int64)


def float_or(dtype: DTypeLike) -> DType:
    """The dtype that was asked for, or else the default floating one."""
    return DEFAULTS[float] if dtype is None else dtype if type(dtype) is DType else as_dtype(dtype)


def operand_of(value: Any, dtype: DType) -> Any:
    """A value as an operand of that dtype: a literal where one will do."""
    kind = type(value)
    if (kind is float and dtype.is_inexact) or (
        kind is int and (dtype.is_integer or dtype.is_inexact) and -(2**63) <= value < 2**63
    ):
        return value
    return _conversion.convert(value, dtype=dtype)


def _constant(name: str, shape: ShapeLike, dtype: DTypeLike, device: str | None) -> Tensor:
    return execute_on(device, typed_op(name, float_or(dtype)), as_ints(shape))


def zeros(shape: ShapeLike, dtype: DTypeLike = None, *, device: str | None = None) -> Tensor:
    """Zeros, or empty strings.

    >>> pt.zeros((2, 3), pt.int32).tolist()
    [[0, 0, 0], [0, 0, 0]]
    """
    return _constant("Zeros", shape, dtype, device)


def ones(shape: ShapeLike, dtype: DTypeLike = None, *, device: str | None = None) -> Tensor:
    """Ones.

    >>> pt.ones(2).dtype
    pytensor.float32
    """
    return _constant("Ones", shape, dtype, device)


def empty(shape: ShapeLike, dtype: DTypeLike = None, *, device: str | None = None) -> Tensor:
    """A tensor whose elements are unspecified until they are written."""
    return _constant("Uninitialized", shape, dtype, device)


def full(shape: ShapeLike, fill_value: TensorLike, dtype: DTypeLike = None, *, device: str | None = None) -> Tensor:
    """A tensor filled with ``fill_value``, which is broadcast, and gives the dtype unless one is named.

    >>> pt.full(3, 7).tolist()
    [7, 7, 7]
    """
    if type(fill_value) is float or type(fill_value) is int:
        dtype = DEFAULTS[type(fill_value)] if dtype is None else as_dtype(dtype)
        return execute_on(device, _fill(dtype), as_ints(shape), operand_of(fill_value, dtype))
    value, shape = _conversion.convert(fill_value, dtype), as_ints(shape)
    return execute_on(device, _RESHAPE_COPY, broadcast_to(value, shape), shape)


def _like(x: TensorLike, dtype: DTypeLike, device: str | None) -> tuple[tuple[int, ...], DTypeLike, str]:
    x = _conversion.asarray(x)
    return x.shape, x.dtype if dtype is None else dtype, x.device if device is None else device


def zeros_like(x: TensorLike, /, *, dtype: DTypeLike = None, device: str | None = None) -> Tensor:
    """Zeros in the shape of ``x``, and by default in its dtype and on its device."""
    if dtype is None and device is None:
        return unary(_ZEROS_LIKE, x)
    return _constant("Zeros", *_like(x, dtype, device))


def ones_like(x: TensorLike, /, *, dtype: DTypeLike = None, device: str | None = None) -> Tensor:
    """Ones in the shape of ``x``, and by default in its dtype and on its device."""
    if dtype is None and device is None:
        return unary(_ONES_LIKE, x)
    return _constant("Ones", *_like(x, dtype, device))


def empty_like(x: TensorLike, /, *, dtype: DTypeLike = None, device: str | None = None) -> Tensor:
    """``empty`` in the shape of ``x``, and by default in its dtype and on its device."""
    return _constant("Uninitialized", *_like(x, dtype, device))


def full_like(
    x: TensorLike, /, fill_value: TensorLike, *, dtype: DTypeLike = None, device: str | None = None
) -> Tensor:
    """``full`` in the shape of ``x``, and by default in its dtype and on its device."""
    shape, dtype, device = _like(x, dtype, device)
    return full(shape, fill_value, dtype, device=device)


def _number(value: Any) -> Any:
    """A Python number from any scalar."""
    return value.item() if hasattr(value, "item") else value


def _spaced_dtype(*numbers: Any) -> DType:
    """The dtype of fractional steps between numbers: that of the floats among them, or else the default one."""
    typed = [x for x in numbers if type(x) is complex or (hasattr(x, "dtype") and common_dtype(x).is_inexact)]
    return common_dtype(*typed) if typed else DEFAULTS[float]


def _check_integers(first: int, last: int, dtype: DType) -> None:
    bits = 8 * dtype.itemsize
    lowest = -(1 << bits - 1) if dtype.kind == "signed" else 0
    if (first - lowest | last - lowest) >> bits:
        raise OverflowError(f"the numbers from {first} to {last} do not fit in {dtype}")


def _integer_range(start: int, count: int, step: int, dtype: DType, device: str | None) -> Tensor:
    # The op's arithmetic wraps, so only the low 64 bits matter.
    start, step = (start + 2**63) % 2**64 - 2**63, (step + 2**63) % 2**64 - 2**63
    return execute_on(device, _progression(dtype), start, step, count)


def arange(
    start: float, /, stop: float | None = None, step: float = 1, dtype: DTypeLike = None, *, device: str | None = None
) -> Tensor:
    """The numbers from ``start`` in steps of ``step``, up to but not including ``stop``. One argument is the stop.

    >>> pt.arange(1, 10, 3).tolist()
    [1, 4, 7]
    """
    if stop is None:
        if type(start) is int and step == 1 and type(step) is int and dtype is None and 0 <= start < 2**63:
            return execute_on(device, _COUNT_UP, 0, 1, start)
        start, stop = 0, start
    given = start, stop, step
    start, stop, step = _number(start), _number(stop), _number(step)
    exact = isinstance(start, int) and isinstance(stop, int) and isinstance(step, int)
    dtype = as_dtype(dtype) if dtype is not None else DEFAULTS[int] if exact else _spaced_dtype(*given)
    steps = math.nan if step == 0 else -((start - stop) // step) if exact else (stop - start) / step
    if not steps < 2**63:
        raise ValueError(f"cannot step from {start} to {stop} by {step}")
    count = math.ceil(max(steps, 0))
    if dtype.is_integer:
        if start % 1 or step % 1:
            raise TypeError(f"the numbers from {start} in steps of {step} are not {dtype}")
        if count:
            _check_integers(int(start), int(start) + (count - 1) * int(step), dtype)
        return _integer_range(int(start), count, int(step), dtype, device)
    start, step = as_float(given[0], "start"), as_float(given[2], "step")
    reals = execute_on(device, _progression(_dtypes.real_of(dtype)), start, step, count)
    return reals if dtype.kind == "float" else _conversion.astype(reals, dtype)


def _spaced_integers(start: int, stop: int, num: int, steps: int, dtype: DType, device: str | None) -> Tensor:
    """Exact, where floats would round beyond 2**53."""
    if num > 0:
        _check_integers(start, start + (num - 1) * (stop - start) // steps, dtype)
    whole, rest = divmod(stop - start, steps)
    wholes, rests = (_integer_range(a, num, b, _dtypes.int64, device) for a, b in ((start, whole), (0, rest)))
    return _conversion.astype(wholes + rests // steps, dtype, copy=False)


def _spaced_by_ops(start: Any, stop: Any, num: int, steps: int, dtype: DType, device: str | None) -> Tensor:
    """For bounds that a gradient may follow, or whose difference overflows: this works with their halves."""
    wide = _dtypes.promote(dtype, _dtypes.float64)
    start, stop = (_conversion.asarray(x, dtype=wide, device=device).reshape(()) for x in (start, stop))
    places = execute_on(device, _progression(_dtypes.float64), 0.0, 1.0, num)
    spaced = (start / 2 + places * ((stop / 2 - start / 2) / steps)) * 2
    return _conversion.astype(where(places == steps, stop, spaced), dtype, copy=False)


def linspace(
    start: Scalar | Tensor,
    stop: Scalar | Tensor,
    /,
    num: int = 50,
    *,
    dtype: DTypeLike = None,
    device: str | None = None,
    endpoint: bool = True,
) -> Tensor:
    """``num`` evenly spaced numbers from ``start`` to ``stop``, which is left out without ``endpoint``.

    The dtype is by default that of the bounds which are floating tensors. For an integer one, they are rounded down.

    >>> pt.linspace(0, 1, 5).tolist()
    [0.0, 0.25, 0.5, 0.75, 1.0]
    """
    num = operator.index(num)
    steps, dtype = max(num - bool(endpoint), 1), _spaced_dtype(start, stop) if dtype is None else as_dtype(dtype)
    if dtype.is_inexact and (is_tensor(start) or is_tensor(stop)):
        return _spaced_by_ops(start, stop, num, steps, dtype, device)
    start, stop = _number(start), _number(stop)
    if dtype.kind == "complex":
        options: Any = {"dtype": _dtypes.real_of(dtype), "device": device, "endpoint": endpoint}
        parts = linspace(start.real, stop.real, num, **options), linspace(start.imag, stop.imag, num, **options)
        return execute(cached_op("Complex", Tout=dtype), *parts)
    if dtype.is_integer:
        if isinstance(start, int) and isinstance(stop, int):
            return _spaced_integers(start, stop, num, steps, dtype, device)
        reals = linspace(start, stop, num, dtype=_dtypes.float64, device=device, endpoint=endpoint)
        return _conversion.astype(reals // 1, dtype)
    start, stop = float(start), float(stop)
    if math.isinf(stop - start) and math.isfinite(stop / 2 - start / 2):
        return _spaced_by_ops(start, stop, num, steps, dtype, device)
    result = execute_on(device, _progression(dtype), start, (stop - start) / steps if num > 1 else 0.0, num)
    if endpoint and num > 1:
        result[-1] = stop
    return result


def logspace(
    start: Scalar, stop: Scalar, /, num: int = 50, *, base: float = 10.0, dtype: DTypeLike = None, endpoint: bool = True
) -> Tensor:
    """``base`` to the powers that ``linspace`` gives."""
    exponents = linspace(start, stop, num, dtype=_dtypes.float64, endpoint=endpoint)
    return _conversion.astype(
        as_float(base, "base") ** exponents, _spaced_dtype(start, stop) if dtype is None else dtype, copy=False
    )


def eye(
    n_rows: int, n_cols: int | None = None, /, *, k: int = 0, dtype: DTypeLike = None, device: str | None = None
) -> Tensor:
    """A matrix with ones on diagonal ``k``, which is above the main one if positive, and zeros elsewhere.

    >>> pt.eye(2, k=1).tolist()
    [[0.0, 1.0], [0.0, 0.0]]
    """
    shape = as_ints((n_rows, n_rows if n_cols is None else n_cols))
    return execute_on(device, typed_op("Eye", float_or(dtype)), shape, as_offset(k))


def identity(n: int, /, dtype: DTypeLike = None, *, device: str | None = None) -> Tensor:
    """The square ``eye``."""
    return eye(n, dtype=dtype, device=device)


def one_hot(indices: TensorLike, /, depth: int, *, axis: int = -1, dtype: DTypeLike = None) -> Tensor:
    """Adds an ``axis`` of size ``depth`` with a one at each index, and none for an index outside it."""
    dtype = float_or(dtype)
    on, off = (1, 0) if dtype.kind != "bool" else (_conversion.asarray(True), _conversion.asarray(False))
    return execute(
        cached_op("OneHot", axis=axis, T=dtype), _conversion.asarray(indices), operator.index(depth), on, off
    )


def meshgrid(*arrays: TensorLike, indexing: Literal["xy", "ij"] = "xy") -> tuple[Tensor, ...]:
    """For each vector, a copy repeated along an axis for each of the others. ``"xy"`` swaps the first two axes."""
    if indexing not in ("xy", "ij"):
        raise ValueError(f"indexing must be 'xy' or 'ij', not {indexing!r}")
    vectors = as_tensors(*arrays)
    axes = list(range(len(vectors)))
    if indexing == "xy":
        axes[:2] = axes[1::-1]
    shape = tuple(vectors[axis].size for axis in axes)
    return tuple(
        full(shape, x.reshape((x.size,) + (1,) * (len(shape) - 1 - axis)))
        for x, axis in zip(vectors, axes, strict=True)
    )
