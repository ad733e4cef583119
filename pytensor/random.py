"""Seeded random numbers.

A generator's results depend on its seed and on the order of its calls, and not on the number of threads. The module's
functions are the methods of one generator, which ``seed`` restarts.
"""

from __future__ import annotations

import contextvars
import hashlib
import math
import operator
import os
import sys
from typing import Any

from ._core import _devices, _dtypes
from ._core._dtypes import DType, as_dtype
from ._core._execute import execute
from ._core._followed import as_float
from ._core._op import Op, cached_op
from ._exchange._conversion import asarray, astype, convert
from ._functions._arithmetic import nextafter
from ._functions._creation import float_or, operand_of, typed_op
from ._functions._elementary import exp, log, log1p, sigmoid
from ._functions._gathering import take
from ._functions._logic import isinf, where
from ._functions._shapes import as_ints, broadcast_shapes, broadcast_to, normalized_axis
from ._runtime._generator_state import default_generator_state, new_generator_state
from ._system import after_fork_in_child
from ._tensor import Tensor
from ._typing import DTypeLike, ShapeLike, TensorLike
from ._variable import Variable
from .errors import DTypeError

__all__ = [
    "Generator",
    "bernoulli",
    "beta",
    "binomial",
    "categorical",
    "choice",
    "default_generator",
    "default_rng",
    "dirichlet",
    "dropout",
    "exponential",
    "gamma",
    "integers",
    "normal",
    "permutation",
    "poisson",
    "random",
    "seed",
    "shuffle",
    "standard_exponential",
    "standard_gamma",
    "standard_normal",
    "truncated_normal",
    "uniform",
]

_BERNOULLI, _CATEGORICAL, _PERMUTATION = Op("SampleBernoulli"), Op("SampleCategorical"), Op("SamplePermutation")
_DROPOUT, _NEXT_STATE = Op("Dropout"), Op("NextRandomState")
_LOG_GAMMA, _POISSON, _BINOMIAL = Op("SampleLogGamma"), Op("SamplePoisson"), Op("SampleBinomial")
_SOFTMAX = Op("Softmax")
# A smaller concentration would take the logarithm of a draw out of range.
_LEAST_CONCENTRATION = 1e-300
_NUMBERS = (int, float)
# The widest gaps between floats of any dtype: as a share of their size, and near zero.
_COARSEST_EPS, _COARSEST_STEP = 2**-7, 2**-24


def _float_dtype(dtype: DTypeLike, *values: TensorLike) -> DType:
    """The dtype that was asked for, or that of the first float tensor, or the default."""
    if dtype is None:
        dtype = next((x.dtype for x in values if isinstance(x, Tensor) and x.dtype.kind == "float"), None)
    chosen = float_or(dtype)
    if chosen.kind != "float":
        raise DTypeError(f"dtype must be a float, not {chosen.name}")
    return chosen


def _parameters(shape: ShapeLike | None, dtype: DTypeLike, *values: TensorLike) -> tuple[Any, ...]:
    """The result's shape and dtype, and the values as tensors of that dtype which broadcast to it."""
    dtype = _float_dtype(dtype, *values)
    tensors = [convert(value, dtype=dtype) for value in values]
    shape = broadcast_shapes(*(x.shape for x in tensors)) if shape is None else as_ints(shape)
    for x in tensors:
        broadcast_to(x, shape)  # refuses one that would widen the result
    return shape, dtype, *tensors


def _double(name: str, value: TensorLike) -> Tensor:
    try:
        return convert(value, dtype=_dtypes.float64)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} must be real numbers: {error}") from None


def _spread(size: ShapeLike | None, **values: TensorLike) -> list[Tensor]:
    """The parameters in float64, with one element for each draw."""
    tensors = {name: _double(name, value) for name, value in values.items()}
    size = None if size is None else as_ints(size)
    try:
        shape = broadcast_shapes(*(x.shape for x in tensors.values())) if size is None else size
        return [broadcast_to(x, shape) for x in tensors.values()]
    except ValueError:
        given = " and ".join(f"{name} of shape {x.shape}" for name, x in tensors.items())
        raise ValueError(f"cannot broadcast {given}{'' if size is None else f' to size {size}'}") from None


def _at_least(least: float, name: str, value: TensorLike) -> Tensor:
    """A parameter in float64. An op checks it, so that a recorded function checks it at each call."""
    check = cached_op("CheckRange", message=f"{name} must be finite and at least {least}")
    return execute(check, _double(name, value), float(least), sys.float_info.max)


def _rounded_below(low: float, high: float, dtype: DType, device: str | None) -> Tensor:
    """``low`` in the dtype, rounded down if the nearest number is not below ``high``."""
    nearest = asarray(low, dtype=dtype, device=device)
    return where(astype(nearest, _dtypes.float64) < high, nearest, nextafter(nearest, -math.inf))


def _between(low: Tensor, high: Tensor, fraction: Tensor) -> Tensor:
    """The points that fraction of the way from ``low`` to ``high``, which rounding never takes them to."""
    end = high.detach()
    # Bounds whose distance overflows are halved.
    unit = astype(isinf(end - low.detach()), fraction.dtype) + 1
    start = low / unit
    points = (fraction * (high / unit - start) + start) * unit
    return where(points == end, high - (end - nextafter(end, low.detach())), points)


def _either(shape: ShapeLike | None, size: ShapeLike | None) -> ShapeLike | None:
    if shape is not None and size is not None:
        raise TypeError("size is another name for shape: give only one")
    return size if shape is None else shape


class Generator:
    """A source of random tensors, which threads may share. A copy or a pickle continues from where it stands.

    The parameters of a distribution may be tensors, but for the bounds of ``integers``. They broadcast to ``shape``,
    which is by default their own, and gradients flow to those of the continuous distributions. Where NumPy has the
    method, its ``size`` is another name for ``shape``, except in the two gamma methods.
    """

    __slots__ = ("_is_seeded", "_variable")

    _variable: Variable  # holds the state, and is never replaced: recorded ops name it

    def __init__(self, seed: int | None = None) -> None:
        self._variable = new_generator_state()
        self.seed(seed)

    def seed(self, seed: int | None = None) -> None:
        """Starts the sequence that an integer names, or an unpredictable one."""
        digest = os.urandom(8) if seed is None else hashlib.sha256(hex(seed).encode()).digest()
        self.state = int.from_bytes(digest[:8], "little", signed=True), 0
        self._is_seeded = seed is not None

    @property
    def state(self) -> tuple[int, int]:
        """The key, and the number of draws so far. Assign to it to go back there."""
        key, draws = self._variable.tolist()
        return key, draws

    @state.setter
    def state(self, state: tuple[int, int]) -> None:
        key, draws = map(operator.index, state)
        with _devices.device(self._variable.device):
            self._variable.assign((key, draws))
        self._is_seeded = True

    def __getstate__(self) -> tuple[int, int]:
        return self.state

    def __setstate__(self, state: tuple[int, int]) -> None:
        self._variable = new_generator_state()
        self.state = state

    def next_state(self) -> Tensor:
        """The ``state`` operand for one call of a raw Sample op or of Dropout."""
        return execute(_NEXT_STATE, self._variable.handle)

    def spawn(self, count: int) -> list[Generator]:
        """Generators that are independent of this one and of each other: one for each worker, say."""
        key, stream, _ = self.next_state().tolist()
        return [Generator(key << 128 | stream << 64 | child) for child in range(count)]

    def _draw(self, device: str | None, op: Op, subject: Any, *parameters: Any) -> Tensor:
        if device is None:
            return execute(op, subject, execute(_NEXT_STATE, self._variable.handle), *parameters)
        with _devices.device(device):
            return self._draw(None, op, subject, *parameters)

    def _sample(self, name: str, shape: Any, dtype: DType, device: str | None, first: Any, second: Any) -> Tensor:
        shape = () if shape is None else as_ints(shape)
        return self._draw(device, typed_op(name, dtype), shape, first, second)

    def uniform(
        self,
        low: TensorLike = 0.0,
        high: TensorLike = 1.0,
        shape: ShapeLike | None = None,
        *,
        size: ShapeLike | None = None,
        dtype: DTypeLike = None,
        device: str | None = None,
    ) -> Tensor:
        """Numbers spread evenly from ``low`` up to but not including ``high``."""
        shape = _either(shape, size)
        if isinstance(low, _NUMBERS) and isinstance(high, _NUMBERS):
            dtype, low, high = float_or(dtype), float(low), float(high)
            if 0 < high - low < _COARSEST_EPS * abs(high) + _COARSEST_STEP:
                low = _rounded_below(low, high, dtype, device)
            return self._sample("SampleUniform", shape, dtype, device, low, high)
        shape, dtype, low, high = _parameters(shape, dtype, low, high)
        return _between(low, high, self._sample("SampleUniform", shape, dtype, device, 0, 1))

    def _bell(self, name: str, mean: Any, std: Any, shape: Any, dtype: DTypeLike, device: str | None) -> Tensor:
        if isinstance(mean, _NUMBERS) and isinstance(std, _NUMBERS):
            return self._sample(name, shape, float_or(dtype), device, float(mean), float(std))
        shape, dtype, mean, std = _parameters(shape, dtype, mean, std)
        return self._sample(name, shape, dtype, device, 0, 1) * std + mean  # type: ignore[no-any-return]

    def normal(
        self,
        mean: TensorLike = 0.0,
        std: TensorLike = 1.0,
        shape: ShapeLike | None = None,
        *,
        size: ShapeLike | None = None,
        dtype: DTypeLike = None,
        device: str | None = None,
    ) -> Tensor:
        """Normally distributed numbers."""
        shape = _either(shape, size)
        return self._bell("SampleNormal", mean, std, shape, dtype, device)

    def random(
        self, size: ShapeLike | None = None, dtype: DTypeLike = None, *, shape: ShapeLike | None = None
    ) -> Tensor:
        """``uniform`` from 0 up to 1."""
        return self.uniform(shape=shape, size=size, dtype=dtype)

    def standard_normal(
        self, size: ShapeLike | None = None, dtype: DTypeLike = None, *, shape: ShapeLike | None = None
    ) -> Tensor:
        """``normal`` with mean 0 and standard deviation 1."""
        return self.normal(shape=shape, size=size, dtype=dtype)

    def truncated_normal(
        self,
        mean: TensorLike = 0.0,
        std: TensorLike = 1.0,
        shape: ShapeLike | None = None,
        *,
        dtype: DTypeLike = None,
        device: str | None = None,
    ) -> Tensor:
        """``normal``, drawing again for each number that is two ``std`` or more from the mean."""
        return self._bell("SampleTruncatedNormal", mean, std, shape, dtype, device)

    def integers(
        self,
        low: int,
        high: int | None = None,
        shape: ShapeLike | None = None,
        *,
        size: ShapeLike | None = None,
        dtype: DTypeLike = None,
        endpoint: bool = False,
        device: str | None = None,
    ) -> Tensor:
        """Integers from ``low`` up to ``high``, which is left out without ``endpoint``. One bound is the high one."""
        shape = _either(shape, size)
        low, high = (0, operator.index(low)) if high is None else (operator.index(low), operator.index(high))
        last = high if endpoint else high - 1
        if last < low:
            raise ValueError(f"there are no integers from low {low} up to high {high}")
        dtype = _dtypes.int64 if dtype is None else as_dtype(dtype)
        return self._sample("SampleInteger", shape, dtype, device, operand_of(low, dtype), operand_of(last, dtype))

    def bernoulli(
        self, p: TensorLike = 0.5, shape: ShapeLike | None = None, *, dtype: DTypeLike = bool, device: str | None = None
    ) -> Tensor:
        """True, or one, with probability ``p``."""
        if isinstance(p, _NUMBERS):
            events = self._draw(device, _BERNOULLI, () if shape is None else as_ints(shape), float(p))
        else:
            shape, _, p = _parameters(shape, _dtypes.float64, p)
            events = self.uniform(shape=shape, dtype=p.dtype, device=device) < p
        return events if dtype is bool else astype(events, dtype, copy=False)

    def standard_gamma(self, shape: TensorLike, size: ShapeLike | None = None, dtype: DTypeLike = None) -> Tensor:
        """``gamma`` with a scale of 1."""
        return self.gamma(shape, size=size, dtype=dtype)

    def gamma(
        self, shape: TensorLike, scale: TensorLike = 1.0, size: ShapeLike | None = None, *, dtype: DTypeLike = None
    ) -> Tensor:
        """Numbers of density proportional to ``x ** (shape - 1) * exp(-x / scale)``. ``size`` is the result's shape."""
        dtype = _float_dtype(dtype, shape, scale)
        shape, scale = _spread(size, shape=_at_least(0, "shape", shape), scale=_at_least(0, "scale", scale))
        return astype(exp(self._draw(None, _LOG_GAMMA, shape)) * scale, dtype, copy=False)

    def beta(
        self,
        a: TensorLike,
        b: TensorLike,
        size: ShapeLike | None = None,
        *,
        shape: ShapeLike | None = None,
        dtype: DTypeLike = None,
    ) -> Tensor:
        """Numbers from 0 to 1, of density proportional to ``x ** (a - 1) * (1 - x) ** (b - 1)``."""
        dtype = _float_dtype(dtype, a, b)
        a, b = _at_least(_LEAST_CONCENTRATION, "a", a), _at_least(_LEAST_CONCENTRATION, "b", b)
        a, b = _spread(_either(shape, size), a=a, b=b)
        return astype(sigmoid(self._draw(None, _LOG_GAMMA, a) - self._draw(None, _LOG_GAMMA, b)), dtype, copy=False)

    def dirichlet(
        self,
        alpha: TensorLike,
        size: ShapeLike | None = None,
        *,
        shape: ShapeLike | None = None,
        dtype: DTypeLike = None,
    ) -> Tensor:
        """Shares that add up to 1 along the last axis of ``alpha``, which ``size`` leaves out."""
        dtype, size, alpha = _float_dtype(dtype, alpha), _either(shape, size), _double("alpha", alpha)
        if not alpha.ndim:
            raise ValueError("alpha must have an axis of classes, but is a scalar")
        if alpha.size:
            _at_least(_LEAST_CONCENTRATION, "the largest alpha", alpha.max(axis=-1))
        (alpha,) = _spread(None if size is None else (*as_ints(size), alpha.shape[-1]), alpha=alpha)
        return astype(execute(_SOFTMAX, self._draw(None, _LOG_GAMMA, alpha)), dtype, copy=False)

    def standard_exponential(
        self, size: ShapeLike | None = None, dtype: DTypeLike = None, *, shape: ShapeLike | None = None
    ) -> Tensor:
        """``exponential`` with a mean of 1."""
        return self.exponential(shape=shape, size=size, dtype=dtype)

    def exponential(
        self,
        scale: TensorLike = 1.0,
        size: ShapeLike | None = None,
        *,
        shape: ShapeLike | None = None,
        dtype: DTypeLike = None,
    ) -> Tensor:
        """Exponentially distributed numbers, whose mean is ``scale``."""
        dtype = _float_dtype(dtype, scale)
        (scale,) = _spread(_either(shape, size), scale=_at_least(0, "scale", scale))
        fractions = self.uniform(shape=scale.shape, dtype=scale.dtype)
        return astype(-log1p(-fractions) * scale, dtype, copy=False)

    def poisson(
        self, lam: TensorLike = 1.0, size: ShapeLike | None = None, *, shape: ShapeLike | None = None
    ) -> Tensor:
        """Counts of independent events, whose mean is ``lam``."""
        return self._draw(None, _POISSON, *_spread(_either(shape, size), lam=lam))

    def binomial(
        self, n: TensorLike, p: TensorLike, size: ShapeLike | None = None, *, shape: ShapeLike | None = None
    ) -> Tensor:
        """The number of successes in ``n`` trials, each of probability ``p``. A fraction of a trial does not count."""
        return self._draw(None, _BINOMIAL, *_spread(_either(shape, size), n=n, p=p))

    def categorical(self, logits: TensorLike, num_samples: int | None = None) -> Tensor:
        """Classes drawn with the probabilities ``softmax(logits)``, over the last axis.

        The result lacks that axis, or has ``num_samples`` draws along it.
        """
        logits = asarray(logits)
        if not logits.ndim:
            raise ValueError("logits must have an axis of classes, but are a scalar")
        *batch, classes = logits.shape
        samples = () if num_samples is None else (operator.index(num_samples),)
        rows = logits.reshape(math.prod(batch), classes)
        return self._draw(None, _CATEGORICAL, rows, math.prod(samples)).reshape((*batch, *samples))

    def permutation(self, x: TensorLike, axis: int = 0, *, device: str | None = None) -> Tensor:
        """A shuffled copy of ``x`` along ``axis``, or for an integer, of ``arange(x)``."""
        count, population = _population(x, axis)
        order = self._draw(device, _PERMUTATION, count)
        return order if population is None else take(population, order, axis=axis)

    def shuffle(self, x: Tensor, axis: int = 0) -> None:
        """Shuffles a tensor along ``axis``, in place."""
        if not isinstance(x, Tensor):
            raise TypeError(f"shuffle writes to a tensor, not to a {type(x).__name__}: use permutation")
        normalized_axis(axis, x.ndim)
        x[...] = self.permutation(x, axis)

    def choice(
        self,
        x: TensorLike,
        shape: ShapeLike | None = None,
        replace: bool = True,
        p: TensorLike = None,
        axis: int = 0,
        *,
        size: ShapeLike | None = None,
    ) -> Tensor:
        """Picks from ``x`` along ``axis``, or for an integer, from ``arange(x)``. ``p`` weighs the items."""
        shape = _either(shape, size)
        count, population = _population(x, axis)
        shape = () if shape is None else as_ints(shape)
        wanted, available = math.prod(shape), count
        if p is not None:
            p = asarray(p, dtype=_dtypes.float64)
            if p.shape != (count,) or not ((p >= 0) & (p < math.inf)).all():
                raise ValueError(f"p must be {count} finite weights of at least 0, but is {p!r}")
            available = int((p > 0).sum())
        if wanted > available and not (replace and available):
            raise ValueError(f"cannot pick {wanted} of {available} items{'' if replace else ' without replacement'}")
        if p is None or not wanted:
            picks = self.integers(count, shape=wanted) if replace and wanted else self.permutation(count)[:wanted]
        elif replace:
            picks = self.categorical(log(p), wanted)
        else:
            # Each item waits an exponential time at the rate of its weight, and the earliest are picked.
            waits = -log(self.uniform(shape=count, dtype=p.dtype)) / p
            picks = waits.argsort()[:wanted]
        return picks.reshape(shape) if population is None else take(population, picks.reshape(shape), axis=axis)

    def dropout(self, x: TensorLike, rate: float = 0.5) -> Tensor:
        """Zeroes each element with probability ``rate``, and divides the others by ``1 - rate``."""
        return self._draw(None, _DROPOUT, x if isinstance(x, Tensor) else asarray(x), as_float(rate, "rate"))


def _population(x: TensorLike, axis: int) -> tuple[int, Tensor | None]:
    """How many items there are, and the tensor that holds them unless they are just numbered."""
    if type(x) is not int:
        x = asarray(x)
        if x.ndim:
            return x.shape[normalized_axis(axis, x.ndim)], x
    return operator.index(x), None


def default_rng(seed: int | Generator | None = None) -> Generator:
    """A new generator. One that is given in place of a seed is returned as it is."""
    return seed if isinstance(seed, Generator) else Generator(seed)


def _reseed_after_fork() -> None:
    """Forked workers would all draw the same numbers, which only a seed asks for."""
    if not default_generator._is_seeded:
        default_generator.seed()


default_generator = Generator.__new__(Generator)
default_generator._variable = default_generator_state
default_generator.seed()
after_fork_in_child(lambda: contextvars.Context().run(_reseed_after_fork))

seed = default_generator.seed
uniform = default_generator.uniform
random = default_generator.random
normal = default_generator.normal
standard_normal = default_generator.standard_normal
truncated_normal = default_generator.truncated_normal
integers = default_generator.integers
bernoulli = default_generator.bernoulli
beta = default_generator.beta
binomial = default_generator.binomial
dirichlet = default_generator.dirichlet
exponential = default_generator.exponential
gamma = default_generator.gamma
poisson = default_generator.poisson
standard_exponential = default_generator.standard_exponential
standard_gamma = default_generator.standard_gamma
categorical = default_generator.categorical
permutation = default_generator.permutation
shuffle = default_generator.shuffle
choice = default_generator.choice
dropout = default_generator.dropout


def __dir__() -> list[str]:
    return __all__
