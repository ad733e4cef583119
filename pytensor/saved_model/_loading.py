"""Models, and their signatures as functions."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from .._bridge import SignatureBase
from .._core._dtypes import BY_CODE
from .._exchange._conversion import convert
from .._tensor import Tensor
from .._typing import TensorLike
from .._variable import Variable
from ..errors import FailedPreconditionError, InvalidArgumentError
from ._message import Message
from ._meta_graph import INIT_SIGNATURE, SignatureSpec, TensorSpec, node_of, signatures_of, variables_of
from ._session import Names, Session


def _fed(key: str, spec: TensorSpec, value: TensorLike) -> Tensor:
    """A tensor keeps its dtype, so that the wrong one is refused. Anything else is converted."""
    tensor = value if isinstance(value, Tensor) else convert(value, dtype=spec.dtype)
    # Older exporters wrote a scalar's shape where they meant any.
    if spec.shape and not (
        len(spec.shape) == tensor.ndim
        and all(size in (None, given) for size, given in zip(spec.shape, tensor.shape, strict=True))
    ):
        raise InvalidArgumentError(f"{key} must be {spec}, but has shape {tensor.shape}")
    return tensor


def _described(key: str, spec: TensorSpec) -> tuple[str, int, tuple[int, ...]]:
    return key, spec.dtype.code if spec.dtype else 0, tuple(-1 if size is None else size for size in spec.shape or ())


class Signature(SignatureBase):
    """A function of a model. It takes ``inputs`` by keyword, or a sole one by position, and gives ``outputs``.

    An input that has a default in the graph may be left out.
    """

    def __init__(self, session: Session, spec: SignatureSpec) -> None:
        self._session = session
        self.inputs: Mapping[str, TensorSpec] = MappingProxyType(spec.inputs)
        self.outputs: Mapping[str, TensorSpec] = MappingProxyType(spec.outputs)
        self._fetches = Names([output.name for output in spec.outputs.values()])
        self._feeds = Names([each.name for each in spec.inputs.values()])
        inputs = tuple(_described(*item) for item in spec.inputs.items())
        self._description = (*session.addresses(self._feeds, self._fetches), inputs, tuple(spec.outputs))

    def _convert_and_run(self, /, *only: TensorLike, **inputs: TensorLike) -> dict[str, Tensor]:
        if len(only) == len(self.inputs) == 1 and not inputs:
            inputs = dict(zip(self.inputs, only, strict=True))
        elif only or not inputs.keys() <= self.inputs.keys():
            raise TypeError(f"expected the keywords {list(self.inputs)}, not {len(only)} arguments and {list(inputs)}")
        given = {key: spec for key, spec in self.inputs.items() if key in inputs}
        feeds = self._feeds if len(given) == len(self.inputs) else Names([spec.name for spec in given.values()])
        values = [_fed(key, spec, inputs[key]) for key, spec in given.items()]
        return dict(zip(self.outputs, self._session.run(feeds, values, self._fetches), strict=True))

    def __repr__(self) -> str:
        inputs, outputs = (
            ", ".join(f"{key}: {spec}" for key, spec in side.items()) for side in (self.inputs, self.outputs)
        )
        return f"<Signature ({inputs}) -> ({outputs})>"


class Model:
    """A SavedModel: its ``signatures`` by key, and the ``variables`` that they use."""

    def __init__(self, session: Session, meta_graph: Message) -> None:
        specs = {key: spec for key, spec in signatures_of(meta_graph).items() if key != INIT_SIGNATURE}
        self.signatures: Mapping[str, Signature] = MappingProxyType(
            {key: Signature(session, spec) for key, spec in specs.items()}
        )
        used = variables_of(meta_graph, [output.name for spec in specs.values() for output in spec.outputs.values()])
        self.variables: list[Variable] = []
        for spec, resource in zip(used, session.resources(Names([spec.node for spec in used])), strict=True):
            try:
                self.variables.append(Variable._of_resource(resource, spec.name, spec.trainable))
            except FailedPreconditionError:  # it has no value until some signature gives it one
                continue

    @property
    def trainable_variables(self) -> list[Variable]:
        """Those of the variables that gradients follow."""
        return [variable for variable in self.variables if variable.trainable]

    def __repr__(self) -> str:
        return f"<Model with the signatures {list(self.signatures)} and {len(self.variables)} variables>"


def load(folder: str | os.PathLike[str], tags: Sequence[str] = ("serve",)) -> Model:
    """The MetaGraph of a SavedModel that has just these tags, with its variables restored and its tables filled."""
    session = Session()
    return Model(session, Message(session.load_saved_model(folder, tags)))


def load_graph(
    file: str | os.PathLike[str], inputs: Sequence[str], outputs: Sequence[str]
) -> Callable[..., list[Tensor]]:
    """A function from the ``inputs`` of a frozen GraphDef to a list of its ``outputs``, each named as in ``"x:0"``."""
    session, feeds, fetches = Session(), Names(inputs), Names(outputs)
    session.load_graph_def(Path(file).read_bytes())
    session.prepare(feeds, fetches, Names([]))
    codes = (session.type_code(node_of(name), int(name.partition(":")[2] or 0)) for name in inputs)
    specs = [TensorSpec(name, BY_CODE.get(code), None) for name, code in zip(inputs, codes, strict=True)]

    def run(*values: TensorLike) -> list[Tensor]:
        if len(values) != len(specs):
            raise TypeError(f"the graph takes {len(specs)} inputs, but got {len(values)}")
        return session.run(
            feeds, [_fed(spec.name, spec, value) for spec, value in zip(specs, values, strict=True)], fetches
        )

    return run
