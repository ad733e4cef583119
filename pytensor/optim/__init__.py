"""Optimizers, whose arithmetic is PyTorch's, schedules for their rates, and gradient clipping."""

from .. import _public_names
from ._clipping import *
from ._optimizers import *
from ._schedules import *

_public_names.publish(globals())
