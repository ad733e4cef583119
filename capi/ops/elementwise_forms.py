"""The forms that the records of element-wise ops take.

An op's scalar function, in ``capi/src/cpu/scalar``, is named for its ``variant``: by default, its name in snake case.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from .spec import CONSTANT, Attr, DTypes, Op, type_attr

Gradient = Mapping[str, str]


def elementwise(name: str, signature: str, attrs: Sequence[Attr], doc: str, gradient: Gradient, **more: Any) -> Op:
    variant = re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()
    usual: dict[str, Any] = {
        "rule": "broadcast_rule",
        "kernel": "elementwise_kernel",
        "variant": variant,
        "strided": True,
        "converts": True,
        "mask": "passes",
    }
    return Op(name, signature, attrs, doc=doc, gradient=gradient, **(usual | more))


def unary(name: str, dtypes: DTypes, doc: str, x: str | None = None, **more: Any) -> Op:
    """``y = name(x)``, with the formula of the gradient for ``x``."""
    return elementwise(name, "x: T -> y: T", [type_attr("T", dtypes)], doc, {"x": x} if x else CONSTANT, **more)


def binary(name: str, dtypes: DTypes, doc: str, gradient: Gradient = CONSTANT, **more: Any) -> Op:
    """``z = name(x, y)``."""
    return elementwise(name, "x: T, y: T -> z: T", [type_attr("T", dtypes)], doc, gradient, **more)
