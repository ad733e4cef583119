"""Discrete Fourier transforms of any length: the Array API's extension.

``n`` and ``s`` crop the input or pad it with zeros. ``norm`` names the direction that is divided by the length;
"ortho" divides both by its square root. Integers and 16-bit floats are converted first.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from typing import Literal

from ._core._dtypes import DType, complex_of, float64, real_of
from ._core._execute import execute, unary
from ._core._op import Op
from ._exchange._conversion import asarray
from ._functions._creation import arange, float_or
from ._functions._products import conjugated
from ._functions._shapes import as_ints, normalized_axis, swapaxes
from ._tensor import Tensor
from ._typing import Axes, DTypeLike, TensorLike
from .errors import DTypeError, InvalidArgumentError

__all__ = [
    "fft",
    "fft2",
    "fftfreq",
    "fftn",
    "fftshift",
    "hfft",
    "ifft",
    "ifft2",
    "ifftn",
    "ifftshift",
    "ihfft",
    "irfft",
    "irfft2",
    "irfftn",
    "rfft",
    "rfft2",
    "rfftfreq",
    "rfftn",
]

Norm = Literal["backward", "ortho", "forward"] | None
Sizes = Sequence[int] | None

# For the forward and the inverse direction.
_DIVISORS = {
    None: ("one", "length"),
    "backward": ("one", "length"),
    "ortho": ("root", "root"),
    "forward": ("length", "one"),
}
_ROLL = Op("Roll")


@functools.lru_cache(maxsize=512)
def _plan(name: str, dtype: DType, n: int | None, axis: int, norm: Norm, inverse: bool) -> tuple[Op, DType]:
    """The op, and the dtype that it takes."""
    if norm not in _DIVISORS:
        raise InvalidArgumentError(f"norm must be 'backward', 'ortho' or 'forward', not {norm!r}")
    if n is not None and n < 1:
        raise InvalidArgumentError(f"the length of a transform must be at least 1, not {n}")
    if name == "RealToSpectrum" and dtype.kind == "complex":
        raise DTypeError(f"a transform of real signals cannot take {dtype}")
    spectrum = complex_of(dtype)
    op = functools.partial(Op, name, length=-1 if n is None else n, divisor=_DIVISORS[norm][inverse])
    if name == "RealToSpectrum":
        return op(Tcomplex=spectrum), real_of(spectrum)
    return op(Treal=real_of(spectrum)) if name == "SpectrumToReal" else op(axis=axis, inverse=inverse), spectrum


def _transform(name: str, x: TensorLike, n: int | None, axis: int, norm: Norm, inverse: bool) -> Tensor:
    x = asarray(x)
    given = x.dtype
    op, dtype = _plan(name, given, None if n is None else operator.index(n), operator.index(axis), norm, inverse)
    if given is not dtype:
        x = asarray(x, dtype=dtype)
    if axis == -1 or name == "FourierTransform":
        return unary(op, x)
    return swapaxes(unary(op, swapaxes(x, axis, -1)), axis, -1)


def fft(x: TensorLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward") -> Tensor:
    """The discrete Fourier transform along an axis."""
    return _transform("FourierTransform", x, n, axis, norm, False)


def ifft(x: TensorLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward") -> Tensor:
    """The inverse of ``fft``."""
    return _transform("FourierTransform", x, n, axis, norm, True)


def rfft(x: TensorLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward") -> Tensor:
    """The ``n // 2 + 1`` non-negative frequencies of real signals."""
    return _transform("RealToSpectrum", x, n, axis, norm, False)


def irfft(x: TensorLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward") -> Tensor:
    """The inverse of ``rfft``, for signals of ``n`` samples: by default, the even number that fits."""
    return _transform("SpectrumToReal", x, n, axis, norm, True)


def hfft(x: TensorLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward") -> Tensor:
    """The real spectrum of a Hermitian signal of ``n`` samples, given its first half."""
    return _transform("SpectrumToReal", conjugated(asarray(x)), n, axis, norm, False)


def ihfft(x: TensorLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward") -> Tensor:
    """The inverse of ``hfft``."""
    return conjugated(_transform("RealToSpectrum", x, n, axis, norm, True))


def _passes(x: Tensor, s: Sizes, axes: Sizes) -> list[tuple[int | None, int]]:
    """The length and the axis of each one-dimensional transform."""
    shape = x.shape
    if axes is None:
        axes = range(-len(shape if s is None else s), 0)
    if (s is not None and len(s) != len(axes)) or len(axes) == 0:
        raise InvalidArgumentError(
            f"a transform needs one axis or more, and a length for each: axes is {axes}, s is {s}"
        )
    axes = [normalized_axis(axis, len(shape)) - len(shape) for axis in axes]
    lengths = [None] * len(axes) if s is None else s
    return [(shape[axis] if n == -1 else n, axis) for n, axis in zip(lengths, axes, strict=True)]


def _each(x: Tensor, passes: list[tuple[int | None, int]], norm: Norm, inverse: bool) -> Tensor:
    for n, axis in reversed(passes):
        x = _transform("FourierTransform", x, n, axis, norm, inverse)
    return x


def fftn(x: TensorLike, /, s: Sizes = None, axes: Sizes = None, norm: Norm = "backward") -> Tensor:
    """The transform over several axes: by default all of them, or the last ``len(s)``."""
    x = asarray(x)
    return _each(x, _passes(x, s, axes), norm, False)


def ifftn(x: TensorLike, /, s: Sizes = None, axes: Sizes = None, norm: Norm = "backward") -> Tensor:
    """The inverse of ``fftn``."""
    x = asarray(x)
    return _each(x, _passes(x, s, axes), norm, True)


def rfftn(x: TensorLike, /, s: Sizes = None, axes: Sizes = None, norm: Norm = "backward") -> Tensor:
    """``rfft`` along the last of ``axes``, and ``fft`` along the others."""
    x = asarray(x)
    *others, last = _passes(x, s, axes)
    return _each(rfft(x, *last, norm), others, norm, False)


def irfftn(x: TensorLike, /, s: Sizes = None, axes: Sizes = None, norm: Norm = "backward") -> Tensor:
    """The inverse of ``rfftn``, for signals of the shape ``s``."""
    x = asarray(x)
    *others, last = _passes(x, s, axes)
    return irfft(_each(x, others, norm, True), *last, norm)


def fft2(x: TensorLike, /, s: Sizes = None, axes: Sizes = (-2, -1), norm: Norm = "backward") -> Tensor:
    """``fftn`` over the last two axes."""
    return fftn(x, s, axes, norm)


def ifft2(x: TensorLike, /, s: Sizes = None, axes: Sizes = (-2, -1), norm: Norm = "backward") -> Tensor:
    """``ifftn`` over the last two axes."""
    return ifftn(x, s, axes, norm)


def rfft2(x: TensorLike, /, s: Sizes = None, axes: Sizes = (-2, -1), norm: Norm = "backward") -> Tensor:
    """``rfftn`` over the last two axes."""
    return rfftn(x, s, axes, norm)


def irfft2(x: TensorLike, /, s: Sizes = None, axes: Sizes = (-2, -1), norm: Norm = "backward") -> Tensor:
    """``irfftn`` over the last two axes."""
    return irfftn(x, s, axes, norm)


def _frequencies(first: int, end: int, n: int, d: float, dtype: DTypeLike, device: str | None) -> Tensor:
    chosen = float_or(dtype)
    if chosen.kind != "float":
        raise DTypeError(f"frequencies need a real floating dtype, not {chosen}")
    if operator.index(n) < 1:
        raise InvalidArgumentError(f"the length of a transform must be at least 1, not {n}")
    return (arange(first, end, dtype=float64, device=device) / (n * d)).astype(chosen, copy=False)


def fftfreq(n: int, /, d: float = 1.0, *, dtype: DTypeLike = None, device: str | None = None) -> Tensor:
    """The frequency of each element that ``fft`` gives for ``n`` samples that are ``d`` apart."""
    return execute(_ROLL, _frequencies(-(n // 2), (n + 1) // 2, n, d, dtype, device), -(int(n) // 2), 0)


def rfftfreq(n: int, /, d: float = 1.0, *, dtype: DTypeLike = None, device: str | None = None) -> Tensor:
    """The frequency of each element that ``rfft`` gives for ``n`` samples that are ``d`` apart."""
    return _frequencies(0, n // 2 + 1, n, d, dtype, device)


def _roll_by_half(x: Tensor, axes: Axes, direction: int) -> Tensor:
    shape = x.shape
    listed = tuple(range(len(shape))) if axes is None else as_ints(axes)
    shifts = tuple(direction * (shape[normalized_axis(axis, len(shape))] // 2) for axis in listed)
    return execute(_ROLL, x, shifts, listed) if listed else x.copy()


def fftshift(x: TensorLike, /, axes: Axes = None) -> Tensor:
    """Moves the zero frequency to the middle of ``axes``, or of every axis."""
    return _roll_by_half(asarray(x), axes, 1)


def ifftshift(x: TensorLike, /, axes: Axes = None) -> Tensor:
    """The inverse of ``fftshift``."""
    return _roll_by_half(asarray(x), axes, -1)


def __dir__() -> list[str]:
    return __all__
