"""The parts of neural networks, as plain functions and as small classes that hold their parameters."""

from .. import _public_names
from ._attention import *
from ._batch_norm import *
from ._convolution import *
from ._functions import *
from ._layers import *
from ._losses import *
from ._module import *
from ._pooling import *

_public_names.publish(globals())
