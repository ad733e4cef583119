"""The records in which ops are declared.

Each other module here is a family with a list ``OPS``. The generator derives the C registry, the ``op_Name`` functions
that C code composes with, the gradients, and every language's wrappers from those lists.

A *formula* is a Python expression that the generator turns into C. It may use:

- the op's inputs, outputs and attributes by name, and ``grad``, the gradient of the first output
  (``grad_<name>`` for any output);
- ops, as in ``Sum(x, 0, keep_dims=True)``, and the operators ``+ - * / ** & | ~`` and comparisons;
- numbers, which take the dtype of the operands beside them, and lists of ints, which become int64 vectors;
- ``x.shape`` (an int64 vector), ``x.dtype`` and ``x.layout`` (the tensor, for a helper that reads only its dtype and
  shape), none of which keeps the elements of ``x`` alive;
- ``a if attribute else b``;
- a lower-case name as a function: the C helper ``Tensor *name(Frame *, ...)``, which is called only with non-NULL
  tensors.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

# Each dtype's name, its TF_DataType constant and that constant's value.
DTYPES: dict[str, tuple[str, int]] = {
    "float32": ("TF_FLOAT", 1),
    "float64": ("TF_DOUBLE", 2),
    "int32": ("TF_INT32", 3),
    "uint8": ("TF_UINT8", 4),
    "int16": ("TF_INT16", 5),
    "int8": ("TF_INT8", 6),
    "string": ("TF_STRING", 7),
    "complex64": ("TF_COMPLEX64", 8),
    "int64": ("TF_INT64", 9),
    "bool": ("TF_BOOL", 10),
    "qint8": ("TF_QINT8", 11),
    "quint8": ("TF_QUINT8", 12),
    "qint32": ("TF_QINT32", 13),
    "bfloat16": ("TF_BFLOAT16", 14),
    "qint16": ("TF_QINT16", 15),
    "quint16": ("TF_QUINT16", 16),
    "uint16": ("TF_UINT16", 17),
    "complex128": ("TF_COMPLEX128", 18),
    "float16": ("TF_HALF", 19),
    "resource": ("TF_RESOURCE", 20),
    "variant": ("TF_VARIANT", 21),
    "uint32": ("TF_UINT32", 22),
    "uint64": ("TF_UINT64", 23),
}

DTypes = frozenset[str]

BOOL = frozenset({"bool"})
STRING = frozenset({"string"})
SIGNED = frozenset({"int8", "int16", "int32", "int64"})
UNSIGNED = frozenset({"uint8", "uint16", "uint32", "uint64"})
INDEX = frozenset({"int32", "int64"})
HALF = frozenset({"float16", "bfloat16"})
FLOAT = HALF | {"float32", "float64"}
COMPLEX = frozenset({"complex64", "complex128"})
INTEGER = SIGNED | UNSIGNED
REAL = INTEGER | FLOAT
INEXACT = FLOAT | COMPLEX
NUMBER = REAL | COMPLEX
EVERY = frozenset(DTYPES)
# Whatever can be copied element by element.
DATA = EVERY - {"resource", "variant"}

AttrKind = Literal["string", "int", "float", "bool", "type", "shape", "tensor", "func"]
AttrValue = str | int | float | bool | Sequence[int] | Sequence[float] | Sequence[str]

# The value of a shape attribute whose rank is not known.
UNKNOWN_SHAPE = "unknown"


@dataclass(frozen=True)
class Attr:
    """An attribute. One without a default is required, unless the inputs imply it."""

    name: str
    kind: AttrKind
    default: AttrValue | None = None
    is_list: bool = False
    allowed: DTypes = EVERY
    choices: Sequence[str] = ()
    minimum: int | None = None


def type_attr(name: str, allowed: DTypes, default: str | None = None) -> Attr:
    return Attr(name, "type", default, allowed=allowed)


def int_attr(name: str, default: int | None = None, minimum: int | None = None) -> Attr:
    return Attr(name, "int", default, minimum=minimum)


def float_attr(name: str, default: float | None = None) -> Attr:
    return Attr(name, "float", default)


def bool_attr(name: str, default: bool | None = None) -> Attr:
    return Attr(name, "bool", default)


def string_attr(name: str, default: str | None = None, choices: Sequence[str] = ()) -> Attr:
    return Attr(name, "string", default, choices=choices)


def ints_attr(name: str, default: Sequence[int] | None = None, minimum: int | None = None) -> Attr:
    """A list of ints, at least ``minimum`` long."""
    return Attr(name, "int", default, is_list=True, minimum=minimum)


@dataclass(frozen=True)
class Arg:
    """An input or output: ``type`` is a dtype or an attribute, and the attribute ``count`` gives a list's length."""

    name: str
    type: str
    count: str | None = None


@dataclass(frozen=True)
class CGradient:
    """A gradient too long for formulas: ``bool function(Backward *)``, which reads the elements of ``saves``."""

    function: str
    saves: Sequence[str] = ()


# What an op's gradient does with the mask that says which elements the target depends on (autograd/gradient.h):
# - "ends": nothing; every element of the inputs counts.
# - "passes": the op is element-wise, so each input takes the output's mask.
# - "moves": the gradient only moves and adds elements, or scales them by a positive number, so it can move a mask.
# - "starts": likewise, and it may leave elements out, so a mask arises here.
MaskRule = Literal["ends", "passes", "moves", "starts"]

# The gradient of an op whose results do not vary smoothly with its inputs.
CONSTANT: Mapping[str, str] = {}


@dataclass(frozen=True)
class Op:
    """An op.

    ``signature`` reads ``"values: N * T, axis: Tidx -> output: T"``. An op has a ``kernel`` (and a ``rule``, unless
    its output shapes depend on the elements), or it has ``compose``: a formula, or the name of a C function.
    ``gradient`` maps inputs to formulas. A composition that declares none is differentiated through its parts.
    """

    name: str
    signature: str
    attrs: Sequence[Attr] = ()
    doc: str = field(kw_only=True)
    rule: str | None = field(default=None, kw_only=True)
    kernel: str | None = field(default=None, kw_only=True)
    compose: str | None = field(default=None, kw_only=True)
    gradient: Mapping[str, str] | CGradient | None = field(default=None, kw_only=True)
    mask: MaskRule = field(default="ends", kw_only=True)
    # Other names for the same op.
    aliases: Sequence[str] = field(default=(), kw_only=True)
    # Tells apart the ops that share a kernel: OpDef.variant is the constant VARIANT_<this>.
    variant: str | None = field(default=None, kw_only=True)
    # These are described on OpDef, in runtime/calls/op.h.
    strided: bool = field(default=False, kw_only=True)
    converts: bool = field(default=False, kw_only=True)
    shares: bool = field(default=False, kw_only=True)
    updates: bool = field(default=False, kw_only=True)
    overwrites: DTypes = field(default=frozenset(), kw_only=True)
    checks_values: DTypes = field(default=frozenset(), kw_only=True)
    stateful: bool = field(default=False, kw_only=True)
    holomorphic: bool = field(default=True, kw_only=True)
    # The inputs that the library adds to a caller's own, which no placement policy should refuse.
    any_device: Sequence[str] = field(default=(), kw_only=True)
    # Its first inputs are resources, and its kernel is given their variables' values to change: see write_to_variables.
    writes_variables: bool = field(default=False, kw_only=True)

    @property
    def inputs(self) -> list[Arg]:
        return self._parse_args(self.signature.partition("->")[0])

    @property
    def outputs(self) -> list[Arg]:
        return self._parse_args(self.signature.partition("->")[2])

    @property
    def options(self) -> list[Attr]:
        """The attributes that a caller gives, since the inputs do not imply them."""
        inferred = {name for arg in self.inputs for name in (arg.type, arg.count)}
        return [attr for attr in self.attrs if attr.name not in inferred]

    @property
    def runs_functions(self) -> bool:
        """Such an op has no wrapper outside C, since only C can give it its functions."""
        return any(attr.kind == "func" for attr in self.attrs)

    def _parse_args(self, text: str) -> list[Arg]:
        type_lists = {attr.name for attr in self.attrs if attr.is_list}
        args = []
        for item in filter(str.strip, text.split(",")):
            name, _, declared = item.partition(":")
            count, _, type_name = (part.strip() for part in declared.rpartition("*"))
            args.append(Arg(name.strip(), type_name, type_name if type_name in type_lists else count or None))
        return args
