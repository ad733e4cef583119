import numpy as np

from .case import NUMERIC, Case, Draw, numpy_dtype
from .elementwise_forms import binary, unary

COMPLEX = ["complex64", "complex128"]
PAIRED = {"float32": "complex64", "float64": "complex128", "complex64": "float32", "complex128": "float64"}


def paired(dtype):
    return {"Tout": PAIRED[dtype]}


def cast(target):
    def reference(x):
        x, dtype = x if target in COMPLEX else x.real, numpy_dtype(target)
        if x.dtype.kind == "f" and dtype.kind in "iu":
            limits = np.iinfo(dtype)
            return np.array([min(max(int(v), limits.min), limits.max) for v in x.flat], dtype).reshape(x.shape)
        return x.astype(dtype)

    # Central differences need the result to have 64 bits.
    order = 2 if target in ("float64", "complex128") else 0
    return unary("Cast", reference, 0, 100, attrs={"DstT": target}, label=f"to-{target}", gradient_order=order)


def bitcast(shape, source, target, result_shape):
    def reference(x):
        return np.ascontiguousarray(x, source).view(target).reshape(result_shape)

    return Case("Bitcast", [Draw(shape, -100, 100)], reference, {"type": target}, [source], f"{source}-to-{target}")


CASES = [
    *map(cast, NUMERIC),
    Case("IsNonzero", [Draw((5, 37), -1, 1, then=np.round)], lambda x: x != 0),
    bitcast((3, 4), "float32", "int32", (3, 4)),
    bitcast((3, 4), "int32", "uint8", (3, 4, 4)),
    bitcast((3, 4), "int16", "int64", (3,)),
    binary("Complex", lambda real, imag: real + 1j * imag, attrs=paired),
    unary("Real", np.real, attrs=paired),
    unary("Imag", np.imag, attrs=paired),
    unary("RealView", np.real, attrs=paired),
    unary("ImagView", np.imag, attrs=paired),
    unary("Angle", np.angle, attrs=paired),
    unary("RealAngle", np.angle),
    unary("ComplexAbs", np.abs, attrs=paired),
    unary("ComplexConj", np.conj),
    unary("Conj", np.conj),
]
