"""A row of the table, and how to run one."""

import keyword
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import ml_dtypes
import numpy as np

import pytensor as pt
from generator import registry
from pytensor._core._execute import execute
from pytensor._core._op import Op

RECORDS = {op.name: op for op in registry.wrapped(registry.load_records())}
TRANSPOSE, REVERSE = Op("Transpose", view=True), Op("ReverseV2", view=True)
NUMERIC = (
    *("bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"),
    *("float16", "bfloat16", "float32", "float64", "complex64", "complex128"),
)
# The error allowed in an element, as a share of its own size plus the typical one's.
TOLERANCES = {
    "float16": 2e-3,
    "bfloat16": 2e-2,
    "float32": 2e-6,
    "complex64": 4e-6,
    "float64": 1e-13,
    "complex128": 1e-13,
}


def numpy_dtype(name):
    return np.dtype(ml_dtypes.bfloat16 if name == "bfloat16" else name)


@dataclass(frozen=True)
class Draw:
    """A random input in the dtype under test, uniform from ``low`` to ``high``.

    Integers stay in their dtype's range. ``then`` makes the draw into something else, such as a symmetric matrix.
    An input with a ``dtype`` of its own is not differentiated, unless it is inexact.
    """

    shape: Sequence[int]
    low: float = -2
    high: float = 2
    then: Callable | None = None
    dtype: str | None = None

    def values(self, rng, name):
        dtype = numpy_dtype(self.dtype or name)
        if dtype.kind == "b":
            drawn = rng.random(self.shape) < 0.5
        elif dtype.kind in "iu":
            low = max(int(np.ceil(self.low)), np.iinfo(dtype).min)
            drawn = rng.integers(low, min(max(low, int(self.high)), np.iinfo(dtype).max), self.shape, endpoint=True)
        else:
            drawn = rng.uniform(self.low, self.high, self.shape)
            drawn = drawn + 1j * rng.uniform(self.low, self.high, self.shape) if dtype.kind == "c" else drawn
        return np.asarray(self.then(np.asarray(drawn)) if self.then else drawn).astype(dtype)


@dataclass(frozen=True)
class Case:
    """One call of an op.

    ``inputs`` follow the op's signature. Each is a Draw, a fixed value, or for a list input a list of those.
    ``reference`` takes them as NumPy arrays, floats widened to 64 bits, and returns the output or a tuple of the
    outputs, in which None marks one that is not compared. A resource input is given as its variable's first value, and
    the variables' last values follow the outputs. A variable with no value, given or made, counts as False.
    """

    op: str
    inputs: Sequence
    reference: Callable
    attrs: Mapping | Callable = field(default_factory=dict)  # or a function of the dtype's name
    dtypes: Sequence[str] | None = None  # by default, each numeric one that the first drawn input may have
    label: str = ""
    slack: float = 1  # multiplies the tolerance, for long sums and ill-conditioned work
    canonical: Callable | None = None  # removes the outputs' freedom, such as eigenvectors' signs; sees both sides
    gradient_order: int = 2  # how often it can be differentiated here
    has_values: bool = True  # or else its outputs are uninitialised
    large: Sequence | None = None  # inputs of a realistic size, for timing

    def __str__(self):
        return "-".join(filter(None, [self.op, self.label]))

    @property
    def record(self):
        return RECORDS[self.op]

    def tested_dtypes(self):
        if self.dtypes is not None:
            return list(self.dtypes)
        for arg, value in zip(self.record.inputs, self.inputs, strict=True):
            first = value[0] if arg.count and value else value
            if isinstance(first, Draw) and first.dtype is None:
                allowed = next((attr.allowed for attr in self.record.attrs if attr.name == arg.type), {arg.type})
                return [name for name in NUMERIC if name in allowed]
        return ["float32"]

    def options(self, dtype):
        return dict(self.attrs(dtype) if callable(self.attrs) else self.attrs)

    def draw(self, dtype, *, seed=0, large=False):
        """The inputs, with lists flattened. Fixed Python values stay as they are."""
        rng = np.random.default_rng([seed, zlib.crc32(str(self).encode())])
        flat = self._flat(self.large if large else self.inputs)
        return [value.values(rng, dtype) if isinstance(value, Draw) else value for value in flat]

    def draws(self):
        """The random inputs, by their flat positions."""
        return {i: value for i, value in enumerate(self._flat(self.inputs)) if isinstance(value, Draw)}

    def drawn(self):
        """For each flat input, whether it is random."""
        return [isinstance(value, Draw) for value in self._flat(self.inputs)]

    def _flat(self, inputs):
        pairs = zip(self.record.inputs, inputs, strict=True)
        return [item for arg, value in pairs for item in (value if arg.count else [value])]

    def grouped(self, flat, *, large=False):
        """Undoes the flattening of lists."""
        remaining = iter(flat)
        pairs = zip(self.record.inputs, self.large if large else self.inputs, strict=True)
        return [[next(remaining) for _ in value] if arg.count else next(remaining) for arg, value in pairs]

    def arguments(self, flat, dtype, *, large=False):
        """The keyword arguments of the op's function in raw_ops."""
        names = [arg.name for arg in self.record.inputs]
        given = dict(zip(names, self.grouped(flat, large=large), strict=True)) | self.options(dtype)
        return {name + "_" * keyword.iskeyword(name): value for name, value in given.items()}

    def run(self, flat, dtype):
        """The op's outputs, with lists flattened, and then its variables."""
        variables = {i: pt.Variable(flat[i], trainable=False) for i in self.resources()}
        flat = [variables[i].handle if i in variables else value for i, value in enumerate(flat)]
        outputs = flatten(getattr(pt.raw_ops, self.op)(**self.arguments(flat, dtype)))
        outputs = [pt.raw_ops.VarIsInitializedOp(resource=x) if x.dtype.name == "resource" else x for x in outputs]
        exist = [pt.raw_ops.VarIsInitializedOp(resource=variable.handle) for variable in variables.values()]
        return outputs + [variable if flag else flag for variable, flag in zip(variables.values(), exist, strict=True)]

    def flat_arguments(self):
        """For each flat input, the argument of the record that it belongs to."""
        pairs = zip(self.record.inputs, self.inputs, strict=True)
        return [arg for arg, value in pairs for _ in (value if arg.count else [value])]

    def resources(self):
        """The positions of the flat inputs that are variables."""
        return [i for i, arg in enumerate(self.flat_arguments()) if arg.type == "resource"]

    def expected(self, flat):
        with np.errstate(all="ignore"):
            return flatten(self.reference(*self.grouped([widen(np.asarray(value)) for value in flat])))


def flatten(outputs):
    if isinstance(outputs, tuple | list):
        return [item for output in outputs for item in (output if isinstance(output, list) else [output])]
    return [] if outputs is None else [outputs]


def strided(array):
    """The same values, stored transposed and backwards."""
    if not isinstance(array, np.ndarray) or array.ndim == 0:
        return array
    axes = tuple(reversed(range(array.ndim)))
    return execute(TRANSPOSE, execute(REVERSE, pt.asarray(np.flip(array.T)), axes), axes)


def widen(array):
    if array.dtype.name in TOLERANCES:
        return array.astype(np.complex128 if array.dtype.kind == "c" else np.float64)
    return array


def assert_close(actual, expected, slack=1):
    """Compares an output, as an array, with its reference."""
    expected = np.asarray(expected)
    assert actual.shape == expected.shape
    if actual.dtype.name not in TOLERANCES:
        assert (actual.dtype == bool) == (expected.dtype == bool)
        # Integers wrap, so a reference in a wider dtype is narrowed.
        np.testing.assert_array_equal(
            actual, expected.astype(actual.dtype) if expected.dtype.kind in "iu" else expected
        )
        return
    assert (actual.dtype.kind == "c") >= (expected.dtype.kind == "c")
    with np.errstate(over="ignore"):
        rounded = widen(expected.astype(actual.dtype))
    finite = np.abs(rounded[np.isfinite(rounded)])
    tolerance = slack * TOLERANCES[actual.dtype.name]
    typical = np.median(finite) if finite.size else 0
    np.testing.assert_allclose(widen(actual), rounded, rtol=tolerance, atol=tolerance * typical)
