"""The Tensor class. Most of its methods are functions of the modules for their families."""

from __future__ import annotations

import itertools
import math
from typing import TYPE_CHECKING, Any, ClassVar

from . import _bridge, _other_names, _pickling
from ._core import _devices
from ._core._dtypes import BY_CODE
from ._core._handles import SafeEagerTensorHandle
from ._core._status import call
from ._exchange import _conversion, _export
from ._functions import (
    _arithmetic,
    _complex,
    _elementary,
    _gathering,
    _logic,
    _operators,  # noqa: F401 (it registers the ops behind the operators)
    _products,
    _rearranging,
    _reductions,
    _scans,
    _shapes,
    _sorting,
    _statistics,
)
from ._methods import _backward, _construction, _hooks, _indexing, _namespace, _numpy_protocols, _printing, _resources
from ._native import ffi, lib
from ._typing import DTypeLike, ShapeLike, TensorLike, typed_property

if TYPE_CHECKING:
    from .distributed._mesh import ProcessMesh
    from .distributed._placements import PlacementsLike

_NO_VALUE: Any = object()
_name_numbers = itertools.count()


class Tensor(_bridge.TensorBase, SafeEagerTensorHandle):
    """An n-dimensional array. It is freed with its last reference, by ``close()``, or at the end of its scope."""

    persistable: bool = False  # a mark for the user's own code, which a tensor made from this one inherits
    is_initialized: bool = True  # False for Tensor(), which has no value
    _is_variable: ClassVar[bool] = False
    _not_copied: ClassVar[tuple[str, ...]] = ("_generated_name", "_hooks", "is_initialized")

    def __init__(
        self,
        value: TensorLike = _NO_VALUE,
        *,
        dtype: DTypeLike = None,
        device: str | None = None,
        shape: ShapeLike | None = None,
        name: str | None = None,
        stop_gradient: bool = True,
        persistable: bool = False,
        zero_copy: bool = False,
        process_mesh: ProcessMesh | None = None,
        placements: PlacementsLike | None = None,
    ) -> None:
        """Copies ``value`` as ``asarray`` does, or with ``zero_copy`` shares its memory. No gradient reaches it.

        ``shape`` reshapes the value, or repeats a scalar. With no value, ``dtype`` and ``shape`` give zeros or empty
        strings; with neither of those, the tensor is uninitialised. With ``process_mesh`` and ``placements`` it is a
        ``distributed.DistTensor``, as from ``shard_tensor``.
        """
        if process_mesh is not None or placements is not None:
            whole = Tensor(value, dtype=dtype, device=device, shape=shape)
            _construction.initialise(
                self, _construction.sharded(whole, process_mesh, placements, zero_copy), stop_gradient
            )
        elif value is not _NO_VALUE:
            _construction.initialise(
                self, _construction.new_leaf(value, dtype, device, shape, zero_copy), stop_gradient
            )
        elif zero_copy:
            raise ValueError("zero_copy needs a value to share")
        elif dtype is not None or shape is not None:
            _construction.initialise(
                self, _construction.zeroed(dtype, device, () if shape is None else shape), stop_gradient
            )
        elif device is not None or not stop_gradient:
            raise ValueError("an uninitialised tensor has no device and no gradient: give a value, a dtype or a shape")
        else:
            self._become_uninitialised()
        self._label(value, name, persistable)

    def _become(self, fresh: Tensor) -> None:
        self._take_handle(fresh)
        if not self.is_initialized:
            del self.is_initialized

    def _become_uninitialised(self) -> None:
        self._hold(0, False)
        self.is_initialized = False

    def _label(self, source: TensorLike, name: str | None, persistable: bool) -> None:
        if name is not None:
            self.name = name
        if persistable or (isinstance(source, Tensor) and source.persistable):
            self.persistable = True

    @property
    def name(self) -> str:
        """The name that it was given, or else a unique one, generated on first use."""
        attributes = vars(self)
        name: str | None = attributes.get("_name", attributes.get("_generated_name"))
        if name is None:
            name = attributes.setdefault("_generated_name", f"generated_tensor_{next(_name_numbers)}")
        return name

    @name.setter
    def name(self, name: str) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a tensor's name must be a str, not {name!r}")
        self._name = name

    def _info(self) -> Any:
        info = ffi.new("PT_TensorInfo *")
        call(lib.PT_TensorHandleInfo, self._pointer, info)
        return info

    @property
    def size(self) -> int:
        """The number of elements. Like a size in ``shape``, it is None if a custom device does not know it."""
        shape = self.shape
        try:
            return math.prod(shape)
        except TypeError:
            return None  # type: ignore[return-value]

    @property
    def itemsize(self) -> int:
        """The size of one element, in bytes."""
        return self.dtype.itemsize

    @property
    def nbytes(self) -> int:
        """The size of the elements, laid out densely."""
        return self.size * self.dtype.itemsize

    @property
    def id(self) -> int:
        """A number that no other value has, for use as a key."""
        return int(self._info().id)

    backing_device = typed_property(_devices.backing_device)
    to_device = _devices.to_device
    is_packed = typed_property(_devices.is_packed)
    handle_data = typed_property(_resources.get_handle_data, _resources.set_handle_data)

    def copy(self) -> Tensor:
        """A copy, which shares the memory only until either tensor is written to."""
        return _conversion.asarray(self, copy=True)

    clone = copy

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if name not in _other_names.METHODS or name in vars(self)]

    # Conversion
    astype = _conversion.astype
    numpy = _export.numpy
    to_numpy = _export.to_numpy
    item = _export.item
    tolist = _export.tolist
    data = typed_property(_export.data)
    __array__ = _export.array
    __array_ufunc__ = _numpy_protocols.array_ufunc
    __array_function__ = _numpy_protocols.array_function
    __buffer__ = _export.buffer
    __dlpack__ = _export.dlpack
    __dlpack_device__ = _export.dlpack_device
    __bool__ = _export.to_bool
    __int__ = _export.to_int
    __float__ = _export.to_float
    __complex__ = _export.to_complex
    __index__ = _export.to_index
    __repr__ = _printing.representation
    __format__ = _printing.formatted
    __reduce__ = _pickling.reduce
    __reduce_ex__ = _pickling.reduce_ex
    __getstate__ = _pickling.get_state
    __copy__ = _pickling.shallow_copy
    __deepcopy__ = _pickling.deep_copy

    # Gradients
    stop_gradient = typed_property(_backward.get_stop_gradient, _backward.set_stop_gradient)
    requires_grad = typed_property(_backward.get_requires_grad, _backward.set_requires_grad)
    grad = typed_property(_backward.get_grad, _backward.set_grad)
    is_leaf = typed_property(_backward.is_leaf)
    backward = _backward.backward
    clear_grad = _backward.clear_grad
    detach = _backward.detach
    register_hook = _hooks.register_hook

    # The base has the operators. NumPy's give way to them.
    __array_priority__ = 100

    # Element-wise methods
    __array_namespace__ = _namespace.array_namespace
    __divmod__ = _arithmetic.divmod
    __round__ = _arithmetic.round
    real, imag = typed_property(_complex.real, _complex.set_real), typed_property(_complex.imag, _complex.set_imag)
    conj = conjugate = _complex.conj
    clip = clamp = _arithmetic.clip
    abs = _arithmetic.abs
    ceil = _arithmetic.ceil
    floor = _arithmetic.floor
    pow = _arithmetic.pow
    reciprocal = _arithmetic.reciprocal
    round = _arithmetic.round
    sign = _arithmetic.sign
    square = _arithmetic.square
    trunc = _arithmetic.trunc
    cos = _elementary.cos
    erf = _elementary.erf
    exp = _elementary.exp
    expm1 = _elementary.expm1
    log = _elementary.log
    log1p = _elementary.log1p
    rsqrt = _elementary.rsqrt
    sigmoid = _elementary.sigmoid
    sin = _elementary.sin
    sqrt = _elementary.sqrt
    tanh = _elementary.tanh
    isfinite = _logic.isfinite
    isinf = _logic.isinf
    isnan = _logic.isnan

    def __rdivmod__(self, other: TensorLike, /) -> tuple[Tensor, Tensor]:
        return _arithmetic.divmod(other, self)

    # Reductions, scans and sorting
    sum = _reductions.sum
    prod = _reductions.prod
    mean = _reductions.mean
    max = _reductions.max
    min = _reductions.min
    all = _reductions.all
    any = _reductions.any
    argmax = _reductions.argmax
    argmin = _reductions.argmin
    var = _statistics.var
    std = _statistics.std
    median = _statistics.median
    logsumexp = _statistics.logsumexp
    cumsum = _scans.cumsum
    cumprod = _scans.cumprod
    sort = _sorting.sort_in_place
    argsort = _sorting.argsort
    top_k = _sorting.top_k

    # Shapes and indexing
    __contains__ = _indexing.contains
    T = _shapes.view_property(_shapes.REVERSE_AXES, "A view with the axes in reverse order.")
    mT = _shapes.view_property(_shapes.SWAP_LAST_AXES, _shapes.matrix_transpose.__doc__)
    reshape = _bridge.TensorBase.reshape
    view = _shapes.view
    transpose = permute = _bridge.TensorBase.transpose
    swapaxes = _shapes.swapaxes
    squeeze = _shapes.squeeze
    unsqueeze = _shapes.expand_dims
    ravel = _shapes.ravel
    flatten = _shapes.flatten
    repeat = _rearranging.repeat
    take = _gathering.take
    nonzero = _gathering.nonzero
    fill = _indexing.fill

    # Linear algebra
    matmul = _products.matmul
    dot = _products.dot
    diagonal = _products.diagonal
    trace = _products.trace


for _name in _other_names.METHODS:
    setattr(Tensor, _name, _other_names.AbsentMethod(_name))

_bridge.register(tensor_class=Tensor, dtypes=BY_CODE)
