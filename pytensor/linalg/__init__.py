"""Linear algebra on stacks of matrices: the Array API's extension, and a few of NumPy's and SciPy's functions."""

from .. import _public_names
from .._functions._products import matmul as matmul
from .._functions._products import tensordot as tensordot
from .._functions._products import vecdot as vecdot
from .._functions._shapes import matrix_transpose as matrix_transpose
from ..errors import LinAlgError as LinAlgError
from ._decompositions import *
from ._exponential import *
from ._norms import *
from ._products import *
from ._solvers import *

_public_names.publish(globals())
