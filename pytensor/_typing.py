"""Names for what the public functions accept, and the types of properties."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, overload

# A tensor, a Python scalar, a nested sequence, a NumPy value, or anything else that asarray converts.
TensorLike: TypeAlias = Any
# A pytensor or NumPy dtype, its name, or one of the types bool, int, float, complex, str and bytes.
DTypeLike: TypeAlias = Any
Scalar: TypeAlias = bool | int | float | complex
ShapeLike: TypeAlias = int | Sequence[int]
Axes: TypeAlias = int | Sequence[int] | None

if TYPE_CHECKING:
    Value = TypeVar("Value")

    class typed_property(Generic[Value]):
        """Type checkers lose the type of a ``property`` that is not written as a decorator."""

        def __init__(
            self,
            get: Callable[[Any], Value],
            set: Callable[[Any, Any], None] | None = None,
            /,
            *,
            doc: str | None = None,
        ) -> None: ...
        @overload
        def __get__(self, instance: None, owner: type, /) -> typed_property[Value]: ...
        @overload
        def __get__(self, instance: object, owner: type, /) -> Value: ...
        def __get__(self, instance: object, owner: type, /) -> Any: ...
        def __set__(self, instance: object, value: Any, /) -> None: ...

else:
    typed_property = property
