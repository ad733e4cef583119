"""The DistTensor class."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from .._autograd._tape import no_grad
from .._core._dtypes import DType
from .._core._execute import snapshot, unary
from .._core._op import Op
from .._exchange._conversion import asarray, convert
from .._exchange._export import check_implicit_conversion, uncopied_array
from .._functions._shapes import broadcast_to
from .._methods._construction import initialise
from .._methods._hooks import HookHandle
from .._tensor import Tensor
from .._typing import TensorLike
from .._variable import Variable
from ._mesh import ProcessMesh
from ._moves import move
from ._overrides import OVERRIDES, overrides
from ._placements import Layout, Placement, PlacementsLike, as_placements, dual, layout_of, whole_layout

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["DistTensor", "DistVariable"]

_VIEW = Op("Identity", view=True)


class Origin(NamedTuple):
    """What a tensor would be a view of, had its elements not come from other processes."""

    base: DistTensor
    view: Callable[[Tensor], Tensor]  # takes the same view of a plain tensor


def _of_whole(name: str) -> Any:
    """A method that gathers the tensor first."""

    def method(self: DistTensor, /, *args: Any, **kwargs: Any) -> Any:
        return getattr(self.full(), name)(*args, **kwargs)

    method.__name__, method.__doc__ = name, f"``full().{name}()``, which every process of the mesh must call."
    return method


def _converting_whole(name: str) -> Any:
    """The same for an implicit conversion. It is the tensor that gradients may follow, and not its gathered copy."""
    convert = no_grad(_of_whole(name))

    @functools.wraps(convert)
    def method(self: DistTensor, /, *args: Any, **kwargs: Any) -> Any:
        check_implicit_conversion(self)
        return convert(self, *args, **kwargs)

    return method


class DistTensor(Tensor):
    """A tensor of which each process of a mesh holds a piece. ``shape`` and every op refer to the whole of it.

    ``shard_tensor`` and ``from_local`` make one.
    """

    _overrides = OVERRIDES
    _local: Tensor
    _layout: Layout
    _origin: Origin | None = None
    _not_copied = (*Tensor._not_copied, "_local", "_layout", "_origin")

    @property
    def process_mesh(self) -> ProcessMesh:
        """The processes that hold it."""
        return self._layout.mesh

    @property
    def placements(self) -> list[Placement]:
        """How it lies along each dimension of the mesh."""
        return list(self._layout.placements)

    def local(self) -> Tensor:
        """A view of this process's piece, as a plain tensor."""
        return unary(_VIEW, self._local)

    def full(self) -> Tensor:
        """The whole value, as a plain tensor on every process."""
        return self._fresh_piece(self._layout.whole)

    def reshard(self, placements: PlacementsLike, *, mesh: ProcessMesh | None = None) -> DistTensor:
        """The same value under other placements, and if asked on another mesh of the same processes."""
        if mesh is not None and mesh != self.process_mesh:
            if sorted(mesh.process_ids) != sorted(self.process_mesh.process_ids):
                raise ValueError(f"cannot reshard from {self.process_mesh} to {mesh}, which has other processes")
            return wrap(self.full(), whole_layout(mesh, self.shape)).reshard(placements)
        layout = self._layout.placed(as_placements(placements, self.process_mesh, self.ndim))
        return wrap(self._fresh_piece(layout), layout)

    def _fresh_piece(self, layout: Layout) -> Tensor:
        piece = move(self._layout, layout)(self._local)
        return snapshot(piece) if piece is self._local else piece

    def _become(self, fresh: Tensor) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} needs a process_mesh and placements: see shard_tensor")

    @property
    def shape(self) -> tuple[int, ...]:
        """The size of each dimension of the whole tensor."""
        return self._layout.shape

    @property
    def ndim(self) -> int:
        """The number of dimensions."""
        return len(self._layout.shape)

    @property
    def dtype(self) -> DType:
        """The type of the elements."""
        return self._local.dtype

    @property
    def device(self) -> str:
        """The device of this process's piece."""
        return self._local.device

    backing_device = property(lambda self: self._local.backing_device)
    is_packed = property(lambda self: False)

    def to_device(self, device: str) -> Tensor:  # type: ignore[override]
        """A copy in which each piece is on that device of its process."""
        return wrap(self._local.to_device(device), self._layout)

    def _info(self) -> Any:
        return self._local._info()

    @property
    def _handle(self) -> int:
        return self._local._handle

    @property
    def _pointer(self) -> NoReturn:
        raise TypeError("a DistTensor is not one native tensor: use its local() or its full()")

    @property
    def closed(self) -> bool:
        """Whether this process's piece has been closed."""
        return self._local.closed

    def close(self) -> None:
        """Frees this process's piece."""
        self._local.close()
        self._origin = None

    numpy, item, tolist = _of_whole("numpy"), _of_whole("item"), _of_whole("tolist")
    __array__, __buffer__ = _converting_whole("__array__"), _converting_whole("__buffer__")
    __dlpack__ = _of_whole("__dlpack__")
    __bool__, __int__, __float__ = _of_whole("__bool__"), _of_whole("__int__"), _of_whole("__float__")
    __complex__, __index__ = _of_whole("__complex__"), _of_whole("__index__")
    data = property(lambda self: self.full().data)

    def __format__(self, spec: str, /) -> str:
        return format(self.full(), spec) if spec else repr(self)

    def __repr__(self) -> str:
        if self.closed:
            return f"<closed {type(self).__name__}>"
        parts = f"shape={self.shape}, placements={self.placements}, process_mesh={self.process_mesh}"
        return f"{type(self).__name__}({parts}, local={self._local!r})"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a DistTensor cannot be pickled: use pt.save, or pickle its full() or its local()")

    # Gradients

    @property
    def stop_gradient(self) -> bool:
        """Unless this is set, ``backward()`` and tapes follow the tensor."""
        return bool(self._local.stop_gradient)

    @stop_gradient.setter
    def stop_gradient(self, stop: bool) -> None:
        self._local.stop_gradient = stop

    @property
    def grad(self) -> DistTensor | None:
        """What ``backward()`` has accumulated, or None. It is sharded as the tensor is."""
        grad = self._local.grad
        return None if grad is None else wrap(grad, self._layout.of_gradient)

    @grad.setter
    def grad(self, grad: TensorLike | None) -> None:
        self._local.grad = None if grad is None else piece_of(grad, self._layout.of_gradient, self.dtype)

    def backward(
        self, gradient: TensorLike | None = None, retain_graph: bool = False, create_graph: bool = False
    ) -> None:
        """As for a plain tensor. ``gradient`` weights the elements of the whole."""
        self._local.backward(None if gradient is None else gradient_piece(gradient, self), retain_graph, create_graph)

    def clear_grad(self) -> None:
        """Drops the accumulated gradient."""
        self._local.clear_grad()

    def register_hook(self, hook: Callable[[Tensor], Any]) -> HookHandle:
        """As for a plain tensor. The hook sees a DistTensor."""
        layout = self._layout.of_gradient

        def on_piece(grad: Tensor) -> Tensor | None:
            result = hook(wrap(grad, layout))
            return None if result is None else piece_of(result, layout, grad.dtype)

        return self._local.register_hook(on_piece)


class DistVariable(DistTensor, Variable):
    """A variable of which each process holds a piece: what ``pt.Variable`` makes of a DistTensor."""

    _local: Variable

    @property
    def handle(self) -> Tensor:  # type: ignore[override]
        """The resource tensor of this process's piece."""
        return self._local.handle

    def _update(self, op: Op, value: TensorLike) -> Self:
        self._local._update(op, piece_of(value, self._layout, self.dtype))
        return self


@overrides(initialise)
def _initialise(owner: Any, fresh: Tensor, stop_gradient: bool) -> None:
    """Makes a Tensor or a Variable that is being constructed a distributed one."""
    if not isinstance(fresh, DistTensor):
        return owner._become(fresh)  # type: ignore[no-any-return]
    if type(owner) in (Tensor, Variable):
        owner.__class__ = DistTensor if type(owner) is Tensor else DistVariable
    elif not isinstance(owner, DistTensor):
        raise TypeError(f"a {type(owner).__name__} cannot be distributed: derive it from DistTensor")
    if isinstance(owner, Variable):
        layout = fresh._layout.of_gradient
        piece: Tensor = Variable(piece_of(fresh, layout), trainable=False)
    else:
        layout, piece = fresh._layout, fresh._local
    piece.stop_gradient = stop_gradient
    owner._is_proxy = True
    vars(owner).update(_local=piece, _layout=layout)


overrides(uncopied_array)(DistTensor.numpy)


def wrap(piece: Tensor, layout: Layout) -> DistTensor:
    """The tensor that owns this piece."""
    result = object.__new__(DistTensor)
    result._local, result._layout, result._is_proxy = piece, layout, True
    return result


def piece_of(value: TensorLike, layout: Layout, dtype: DType | None = None) -> Tensor:
    """This process's piece of any value of the layout's shape. It may be the value's own."""
    value = convert(value, dtype=dtype)
    if value.shape != layout.shape:
        raise ValueError(f"a value of shape {value.shape} does not fit a distributed tensor of shape {layout.shape}")
    if not isinstance(value, DistTensor):
        return move(layout.whole, layout)(value)
    if value._layout is layout:
        return value._local
    return (
        move(value._layout, layout)(value._local)
        if value.process_mesh == layout.mesh
        else piece_of(value.full(), layout)
    )


def whole(value: Any) -> Any:
    """Any value, gathered if it is distributed. It may be the value's own piece."""
    return move(value._layout, value._layout.whole)(value._local) if isinstance(value, DistTensor) else value


def gradient_piece(gradient: TensorLike, of: Tensor) -> Tensor:
    """This process's piece of a gradient that is given for a whole tensor, distributed or not."""
    gradient = asarray(gradient, dtype=of.dtype)
    if not isinstance(of, DistTensor):
        return whole(gradient)  # type: ignore[no-any-return]
    layout = layout_of(of.process_mesh, dual(of._layout.placements), of.shape)
    return piece_of(gradient if gradient.shape == of.shape else broadcast_to(gradient, of.shape), layout)
