"""The parts of complex numbers. A real number is one whose imaginary part is 0."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._core._dtypes import real_of
from .._core._execute import snapshot, unary
from .._core._op import Op, cached_op
from .._exchange import _conversion
from .._typing import TensorLike
from ._out import written
from ._promotion import to_floating
from ._shapes import broadcast_to

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["angle", "conj", "conjugate", "imag", "real"]

_CONJ = Op("ComplexConj")
_REAL_ANGLE = Op("RealAngle", adapt=to_floating)
_ZEROS_LIKE = Op("ZerosLike")


def _real_valued(name: str, z: Tensor, view: bool = False) -> Tensor:
    return unary(cached_op(name, view=view, Tout=real_of(z.dtype)), z)


def real(x: TensorLike, /) -> Tensor:
    """A view of the real part."""
    x = _conversion.asarray(x)
    return _real_valued("RealView", x, True) if x.dtype.kind == "complex" else x[...]


def imag(x: TensorLike, /) -> Tensor:
    """A view of the imaginary part. That of a real tensor is read-only."""
    x = _conversion.asarray(x)
    if x.dtype.kind == "complex":
        return _real_valued("ImagView", x, True)
    # Only a broadcast that repeats something is read-only, as its views then are.
    return broadcast_to(unary(_ZEROS_LIKE, x), (2, *x.shape))[0, ...]


def set_real(self: Tensor, value: TensorLike) -> None:
    real(self)[...] = value


def set_imag(self: Tensor, value: TensorLike) -> None:
    imag(self)[...] = value


def angle(x: TensorLike, /) -> Tensor:
    """The angle from the positive real axis, from -pi to pi."""
    x = _conversion.asarray(x)
    return _real_valued("Angle", x) if x.dtype.kind == "complex" else unary(_REAL_ANGLE, x)


def conj(x: TensorLike, /, out: Tensor | None = None) -> Tensor:
    """The complex conjugate."""
    x = _conversion.asarray(x)
    result = unary(_CONJ, x) if x.dtype.kind == "complex" else snapshot(x)
    return result if out is None else written(result, out)


# The names that NumPy or PyTorch gives them.
conjugate = conj
