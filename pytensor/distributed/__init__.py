"""Tensors that are laid over a mesh of MPI processes. Every process runs the same program."""

from .. import _public_names
from . import _checkpoints, _dispatch, _gradients, _optimizers  # noqa: F401 (for their overrides)
from ._creation import *
from ._job import *
from ._mesh import *
from ._placements import *
from ._tensor import *

_public_names.publish(globals())
