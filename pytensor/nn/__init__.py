"""The parts of neural networks, as plain functions and as small classes that hold their parameters."""

from .. import _public_names
from ._activations import *
from ._attention import *
from ._batch_norm import *
from ._convolution import *
from ._functions import *
from ._interpolation import *
from ._layers import *
from ._losses import *
from ._module import *
from ._multihead_attention import *
from ._normalization import *
from ._pooling import *
from ._recurrent import *

_public_names.publish(globals())
