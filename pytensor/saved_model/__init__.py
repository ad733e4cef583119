"""Loads TensorFlow's SavedModels and frozen graphs, with no TensorFlow."""

from .. import _public_names
from ._loading import Model, Signature, load, load_graph
from ._meta_graph import TensorSpec

__all__ = ["Model", "Signature", "TensorSpec", "load", "load_graph"]

_public_names.publish(globals())
