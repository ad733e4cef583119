"""A graph's static shapes agree with what each op gives when it runs."""

import re

import numpy as np
import pytest

import pytensor as pt
from eager_client import call_of
from op_cases import all_cases
from ops.spec import DTYPES
from pytensor._native import ffi, lib

CASES = [
    case
    for case in all_cases()
    if "float32" in case.tested_dtypes()
    and case.op != "Const"
    and not re.search("resource|string", case.record.signature)
]


def code_of(dtype):
    return DTYPES[dtype if isinstance(dtype, str) else np.dtype(dtype).name.replace("object", "string")][1]


def add_input(graph, name, array, unknown_axes):
    """Floats are placeholders, and the rest, such as axes and sizes, are constants."""
    description = lib.TF_NewOperation(graph, b"Placeholder" if array.dtype.kind == "f" else b"Const", name.encode())
    lib.TF_SetAttrType(description, b"dtype", code_of(array.dtype))
    if array.dtype.kind == "f":
        dims = [-1 if axis < unknown_axes else size for axis, size in enumerate(array.shape)]
        lib.TF_SetAttrShape(description, b"shape", dims, len(dims))
    else:
        tensor = pt.asarray(array)
        value = ffi.gc(lib.TFE_TensorHandleResolve(tensor._pointer, ffi.NULL), lib.TF_DeleteTensor)
        lib.TF_SetAttrTensor(description, b"value", value, ffi.NULL)
    return lib.TF_FinishOperation(description, ffi.NULL), 0


def set_attr(description, attr, value):
    setter = getattr(lib, f"TF_SetAttr{attr.kind.title()}{'List' * attr.is_list}")
    if attr.kind == "type":
        value = [code_of(item) for item in value] if attr.is_list else code_of(value)
    if attr.kind == "string" and attr.is_list:
        texts = [ffi.from_buffer(item.encode()) for item in value]
        return setter(description, attr.name.encode(), texts, list(map(len, texts)), len(texts))
    value = value.encode() if isinstance(value, str) else value
    return setter(description, attr.name.encode(), value, *[len(value)] if hasattr(value, "__len__") else [])


def static_shapes(case, call, unknown_axes):
    graph = ffi.gc(lib.TF_NewGraph(), lib.TF_DeleteGraph)
    description = lib.TF_NewOperation(graph, case.op.encode(), b"op")
    for arg, value in zip(case.record.inputs, call.inputs, strict=True):
        if arg.count:
            inputs = [add_input(graph, f"{arg.name}_{i}", x, unknown_axes) for i, x in enumerate(value)]
            lib.TF_AddInputList(description, inputs, len(inputs))
        else:
            lib.TF_AddInput(description, add_input(graph, arg.name, value, unknown_axes))
    for attr in (attr for attr in case.record.attrs if attr.name in call.attrs):
        set_attr(description, attr, call.attrs[attr.name])
    operation, shapes = lib.TF_FinishOperation(description, ffi.NULL), []
    assert operation
    for output in ((operation, index) for index in range(lib.TF_OperationNumOutputs(operation))):
        rank, dims = lib.TF_GraphGetTensorNumDims(graph, output, ffi.NULL), ffi.new("int64_t[]", lib.PT_MAX_RANK)
        lib.TF_GraphGetTensorShape(graph, output, dims, rank, ffi.NULL)
        shapes.append(None if rank < 0 else tuple(dims[0:rank]))
    return shapes


def shapes_of(case, unknown_axes):
    real = [tuple(output.shape) for output in case.run(case.draw("float32"), "float32")]
    return static_shapes(case, call_of(case, "float32"), unknown_axes), real


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_static_shape_is_never_wrong(case):
    for unknown_axes in (0, 1, lib.PT_MAX_RANK):
        for static, real in zip(*shapes_of(case, unknown_axes), strict=True):
            assert static is None or all(a in (-1, b) for a, b in zip(static, real, strict=True))


@pytest.mark.parametrize("op", ["AddV2", "Relu", "MatMul", "Conv2D", "MaxPool", "Softmax", "Reshape", "Sum", "Slice"])
def test_known_inputs_give_known_shapes(op):
    static, real = shapes_of(next(case for case in CASES if case.op == op), unknown_axes=0)
    assert static == real


@pytest.mark.parametrize("op", ["Relu", "MaxPool", "Softmax", "Cast"])
def test_an_unknown_batch_leaves_the_other_dimensions_known(op):
    case = next(case for case in CASES if case.op == op)
    (static,), (real,) = shapes_of(case, unknown_axes=1)
    assert static == (-1, *real[1:])
