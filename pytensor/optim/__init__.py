"""Optimizers, whose arithmetic is PyTorch's, and gradient clipping."""

from .. import _public_names
from ._clipping import *
from ._optimizers import *

_public_names.publish(globals())
