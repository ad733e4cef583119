"""Python scalars and nested sequences, converted a level at a time rather than an element at a time."""

from __future__ import annotations

import functools
import math
import operator
import reprlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core import _dtypes, _execute, _op
from .._core._dtypes import DEFAULTS, DType
from .._native import lib
from ..errors import ResourceExhaustedError
from . import _elements

if TYPE_CHECKING:
    from .._tensor import Tensor

NESTING = (list, tuple, range)
_SCALARS = (np.generic, *DEFAULTS)
_PLAIN = frozenset(DEFAULTS)
_LAYOUT = operator.attrgetter("dtype", "shape")
_MAX_RANK: int = lib.PT_MAX_RANK
_SURELY_FITS = 2**24

# The shape of the nesting, the leaves in order, and their types.
Flat = tuple[tuple[int, ...], Sequence[Any], set[type]]
# ``asarray``, which lies above this module, for the items that are no Python scalars.
Convert = Callable[..., "Tensor"]


def _check_extent(value: Any) -> None:
    """Follows first items alone, since a few lists that repeat one another can spell out more than memory holds."""
    shape: list[int] = []
    while isinstance(value, NESTING) and value:
        if len(shape) == _MAX_RANK:
            raise ValueError(f"the sequence contains itself, or is nested more than {_MAX_RANK} deep")
        shape.append(len(value))
        value = value[0]
    count = math.prod(shape)
    if count > lib.PT_MAX_ELEMENTS:
        raise ValueError(f"a sequence of shape {shape} has more elements than a tensor can hold")
    if count > _SURELY_FITS:
        try:
            np.empty(count, np.intp)  # as large as the list of leaves, but never touched
        except MemoryError:
            raise ResourceExhaustedError(f"there is no memory for a sequence of shape {shape}") from None


def _as_row(item: Any, axis: int, convert: Convert) -> Sequence[Any]:
    """An item that stands beside a sequence."""
    if isinstance(item, NESTING):
        return item
    if item is not None and not isinstance(item, _SCALARS):
        array = item if isinstance(item, np.ndarray) else convert(item)
        if array.ndim:
            return list(array)
    raise ValueError(f"the sequence is ragged: at depth {axis}, {reprlib.repr(item)} stands beside a sequence")


def flatten(items: Sequence[Any], convert: Convert) -> Flat:
    shape: tuple[int, ...] = (len(items),)
    kinds = set(map(type, items))
    while not kinds <= _PLAIN:
        if not kinds.issubset(NESTING):
            if not any(issubclass(kind, NESTING) for kind in kinds):
                break
            items = [_as_row(item, len(shape), convert) for item in items]
        _check_extent(items)
        lengths = set(map(len, items))
        if len(lengths) > 1:
            raise ValueError(
                f"the sequence is ragged: at depth {len(shape)}, lengths run from {min(lengths)} to {max(lengths)}"
            )
        shape += (*lengths,)
        items = functools.reduce(operator.iadd, items, [])
        kinds = set(map(type, items))
    return shape, items, kinds


def _plain_type(kind: type) -> type | None:
    """Which of Python's scalar types ``kind`` is, or derives from."""
    return None if issubclass(kind, np.generic) else next((base for base in DEFAULTS if issubclass(kind, base)), None)


def default_dtype(kinds: set[type]) -> DType | None:
    """What Python scalars of these types become together, or None if any is no Python scalar."""
    plain = kinds if kinds <= _PLAIN else set(map(_plain_type, kinds))
    if None in plain:
        return None
    dtypes = [DEFAULTS[kind] for kind in plain if kind is not None]
    if _dtypes.string in dtypes:
        return _dtypes.string
    return functools.reduce(_dtypes.promote, dtypes) if dtypes else DEFAULTS[float]


def _common_dtype(firm: set[DType], weak: set[type]) -> DType:
    dtype, literal = functools.reduce(_dtypes.promote, firm), default_dtype(weak)
    return _dtypes.promote_weakly(dtype, literal) if weak and literal else dtype


def _from_plain(shape: tuple[int, ...], leaves: Sequence[Any], kinds: set[type], dtype: DType) -> Tensor:
    for kind in kinds:
        if not _elements.converts(DEFAULTS.get(kind) or DEFAULTS[_plain_type(kind) or kind], dtype):
            raise _elements.refusal(next(leaf for leaf in leaves if type(leaf) is kind), dtype)
    if dtype is _dtypes.string:
        return _elements.from_strings(leaves, shape)
    return _elements.from_numbers(leaves, shape, dtype)


def _stack(
    shape: tuple[int, ...], leaves: Sequence[Any], kinds: set[type], dtype: DType | None, convert: Convert
) -> Tensor:
    """For leaves that include arrays or tensors. Gradients flow to the tensors."""
    weak = set(filter(_plain_type, kinds))
    if kinds == {np.ndarray} and len(set(map(_LAYOUT, leaves))) == 1 and leaves[0].dtype != object:
        return convert(np.array(leaves).reshape(shape + leaves[0].shape), dtype=dtype)
    if dtype is None:
        leaves = [leaf if type(leaf) in weak else convert(leaf) for leaf in leaves]
        dtype = _common_dtype({leaf.dtype for leaf in leaves if type(leaf) not in weak}, weak)
    parts = [convert(leaf, dtype=dtype) for leaf in leaves]
    inner, *others = {part.shape: None for part in parts}
    if others:
        raise ValueError(f"the sequence is ragged: it has items of shapes {inner} and {others[0]}")
    stacked = _execute.execute(_op.cached_op("Pack"), *parts)
    return stacked if len(shape) == 1 else _execute.execute(_op.cached_op("Reshape"), stacked, shape + inner)


def from_leaves(
    shape: tuple[int, ...], leaves: Sequence[Any], kinds: set[type], dtype: DType | None, convert: Convert
) -> Tensor:
    if default := default_dtype(kinds):
        return _from_plain(shape, leaves, kinds, dtype or default)
    if not all(issubclass(kind, _SCALARS) for kind in kinds):
        return _stack(shape, leaves, kinds, dtype, convert)
    weak = set(filter(_plain_type, kinds))
    firm = {_dtypes.from_numpy(np.dtype(kind)) for kind in kinds - weak}
    if len(kinds) == 1 and _dtypes.string not in firm:
        return convert(np.array(leaves, *kinds).reshape(shape), dtype=dtype)
    leaves = [leaf if type(leaf) in weak else leaf.item() for leaf in leaves]
    return _from_plain(shape, leaves, set(map(type, leaves)), dtype or _common_dtype(firm, weak))


def from_range(numbers: range, dtype: DType | None, convert: Convert) -> Tensor:
    if max(abs(numbers.start), abs(numbers.stop), abs(numbers.step)) >= 2**52:  # where arange may miscount
        return from_leaves((len(numbers),), numbers, {int}, dtype, convert)
    return convert(np.arange(numbers.start, numbers.stop, numbers.step, dtype=np.int64), dtype=dtype)
