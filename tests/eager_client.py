"""Runs ops on NumPy arrays through the eager C API, so that one piece of code drives either library."""

import ctypes
import itertools
from contextlib import ExitStack
from ctypes import c_char_p, c_float, c_int, c_int64, c_size_t, c_void_p
from dataclasses import dataclass

import numpy as np

from op_cases import all_cases
from op_cases.case import RECORDS, numpy_dtype
from ops.spec import DTYPES

NAMES = {code: name for name, (_, code) in DTYPES.items()}
MAX_OUTPUTS = 256
RETURN_POINTERS = (
    *("TF_NewStatus", "TF_AllocateTensor", "TF_TensorData", "TF_GetAllOpList", "TFE_NewContextOptions"),
    *("TFE_NewContext", "TFE_NewOp", "TFE_NewTensorHandle", "TFE_TensorHandleResolve"),
)
SMALL_STRING, LARGE_STRING, STRING_VIEW = 0, 1, 3


class Pointer(c_void_p):
    """Unlike its base, ctypes does not turn it into an int."""


class RefusalError(Exception):
    """The message of a status that failed."""


@dataclass(frozen=True)
class Proto:
    """An attribute as a serialized AttrValue."""

    data: bytes


@dataclass(frozen=True)
class Call:
    """``inputs`` follow the op's signature, with a list for a list, and a variable's first value for a resource."""

    op: str
    inputs: list
    attrs: dict


def rows_of(name):
    """An alias takes the rows of the op that it stands for."""
    record = RECORDS[name]
    names = {other.name for other in RECORDS.values() if (other.doc, other.signature) == (record.doc, record.signature)}
    return [case for case in all_cases() if case.op in names]


def call_of(case, dtype, *, seed=0, large=False):
    """A row of op_cases, with its Python values made into arrays."""
    inputs = case.grouped(case.draw(dtype, seed=seed, large=large), large=large)
    groups = [(arg, value if arg.count else [value]) for arg, value in zip(case.record.inputs, inputs, strict=True)]
    dtypes = {arg.type: x.dtype for arg, group in groups for x in group if hasattr(x, "dtype")}

    def array(arg, value):
        if hasattr(value, "dtype"):
            return np.asarray(value)
        usual = "float32" if np.size(value) and np.asarray(value).dtype.kind == "f" else "int32"
        return np.asarray(value, arg.type if arg.type in DTYPES else dtypes.get(arg.type, usual))

    arrays = [[array(arg, x) for x in group] if arg.count else array(arg, *group) for arg, group in groups]
    return Call(case.op, arrays, case.options(dtype))


def dtype_name(array):
    return "string" if array.dtype == object else array.dtype.name


def load(library):
    lib = ctypes.CDLL(str(library.files[0]))
    for name in RETURN_POINTERS:
        getattr(lib, name).restype = Pointer
    lib.TF_Message.restype, lib.TF_Dim.restype = c_char_p, c_int64
    return lib


def serialized_op_list(lib):
    buffer = lib.TF_GetAllOpList()
    data = ctypes.string_at(*(c_size_t * 2).from_address(buffer.value))
    lib.TF_DeleteBuffer(buffer)
    return data


def _string_of(cell):
    kind = cell[0] & 3
    if kind == SMALL_STRING:
        return cell[1 : 1 + (cell[0] >> 2)].tobytes()
    words = cell.view(np.uint64).tolist()
    return ctypes.string_at(words[2 if kind == LARGE_STRING else 1], words[0] >> 2)


class Client(ExitStack):
    """A context of one library. Each method that makes objects leaves their deletion to ``held``."""

    def __init__(self, lib):
        super().__init__()
        self.lib, self.serial_numbers = lib, itertools.count()
        self.status = lib.TF_NewStatus()
        self.callback(lib.TF_DeleteStatus, self.status)
        options = lib.TFE_NewContextOptions()
        self.callback(lib.TFE_DeleteContextOptions, options)
        self.context = self.checked(lib.TFE_NewContext, options)
        self.callback(lib.TFE_DeleteContext, self.context)

    def checked(self, function, *arguments):
        result = function(*arguments, self.status)
        if self.lib.TF_GetCode(self.status):
            raise RefusalError(self.lib.TF_Message(self.status).decode(errors="replace"))
        return result

    def tensor(self, held, array):
        code, dims = DTYPES[dtype_name(array)][1], (c_int64 * array.ndim)(*array.shape)
        if array.dtype == object:
            texts = held.enter_context(memoryview(b"".join(array.flat) + b"\0"))
            starts = np.cumsum([np.frombuffer(texts, np.uint8).ctypes.data, *map(len, array.flat)])
            array = np.uint64([(len(x) << 2 | STRING_VIEW, at, 0) for x, at in zip(array.flat, starts, strict=False)])
        tensor = self.lib.TF_AllocateTensor(code, dims, len(dims), c_size_t(array.nbytes))
        held.callback(self.lib.TF_DeleteTensor, tensor)
        ctypes.memmove(self.lib.TF_TensorData(tensor), array.tobytes(), array.nbytes)
        return tensor

    def handle(self, held, array):
        """As in real clients, the tensor goes at once, unless it holds views of strings."""
        with ExitStack() as brief:
            tensor = self.tensor(held if array.dtype == object else brief, array)
            handle = self.checked(self.lib.TFE_NewTensorHandle, tensor)
        held.callback(self.lib.TFE_DeleteTensorHandle, handle)
        return handle

    def variable(self, held, array):
        attrs = {"dtype": dtype_name(array), "shape": None, "shared_name": str(next(self.serial_numbers))}
        (resource,) = self.execute(held, "VarHandleOp", [], attrs)
        held.callback(self.destroy, resource)
        self.execute(held, "AssignVariableOp", [resource, self.handle(held, array)], {})
        return resource

    def destroy(self, resource):
        with ExitStack() as held:
            self.execute(held, "DestroyResourceOp", [resource], {})

    def set_attr(self, held, op, attr, value):
        lib, name = self.lib, attr.name.encode()
        if isinstance(value, Proto):
            self.checked(lib.TFE_OpSetAttrValueProto, op, name, value.data, c_size_t(len(value.data)))
        elif attr.kind == "tensor":
            self.checked(lib.TFE_OpSetAttrTensor, op, name, self.tensor(held, np.asarray(value)))
        elif attr.is_list:
            self.set_list(op, name, attr.kind, value)
        elif attr.kind == "shape":
            dims = None if value is None else (c_int64 * len(value))(*value)
            self.checked(lib.TFE_OpSetAttrShape, op, name, dims, -1 if value is None else len(value))
        elif attr.kind == "string":
            text = value.encode() if isinstance(value, str) else value
            lib.TFE_OpSetAttrString(op, name, text, c_size_t(len(text)))
        else:
            convert = {"int": c_int64, "float": c_float, "bool": bool, "type": lambda name: DTYPES[name][1]}[attr.kind]
            getattr(lib, f"TFE_OpSetAttr{attr.kind.title()}")(op, name, convert(value))

    def set_list(self, op, name, kind, values):
        def array(item_type, items):
            return (item_type * len(values))(*items)

        if kind == "shape":
            dims = [(c_int64 * len(shape))(*shape) for shape in values]
            pointers, ranks = array(c_void_p, map(ctypes.addressof, dims)), array(c_int, map(len, dims))
            self.checked(self.lib.TFE_OpSetAttrShapeList, op, name, pointers, ranks, len(values))
        elif kind == "string":
            texts = [text.encode() for text in values]
            lengths = array(c_size_t, map(len, texts))
            self.lib.TFE_OpSetAttrStringList(op, name, array(c_char_p, texts), lengths, len(values))
        else:
            items = [DTYPES[dtype][1] for dtype in values] if kind == "type" else values
            item_type = {"int": c_int64, "float": c_float, "type": c_int}[kind]
            getattr(self.lib, f"TFE_OpSetAttr{kind.title()}List")(op, name, array(item_type, items), len(values))

    def execute(self, held, name, handles, attrs):
        op = self.checked(self.lib.TFE_NewOp, self.context, name.encode())
        held.callback(self.lib.TFE_DeleteOp, op)
        for attr in RECORDS[name].attrs:
            if attr.name in attrs:
                self.set_attr(held, op, attr, attrs[attr.name])
        lists = [(arg, group) for arg, group in zip(RECORDS[name].inputs, handles, strict=False) if arg.count]
        for arg, group in lists[1:]:
            if arg.count == arg.type:  # after another list, TensorFlow would infer these from the wrong inputs
                dtypes = [NAMES[self.lib.TFE_TensorHandleDataType(handle)] for handle in group]
                self.set_list(op, arg.type.encode(), "type", dtypes)
        for handle in handles:
            if isinstance(handle, list):
                self.checked(self.lib.TFE_OpAddInputList, op, (Pointer * len(handle))(*handle), len(handle))
            else:
                self.checked(self.lib.TFE_OpAddInput, op, handle)
        results, count = (Pointer * MAX_OUTPUTS)(), c_int(MAX_OUTPUTS)
        self.checked(self.lib.TFE_Execute, op, results, ctypes.byref(count))
        outputs = [results[i] for i in range(count.value)]
        for output in outputs:
            held.callback(self.lib.TFE_DeleteTensorHandle, output)
        return outputs

    def array(self, held, handle):
        """A resource reads as whether its variable has a value."""
        lib, name = self.lib, NAMES[self.lib.TFE_TensorHandleDataType(handle)]
        if name == "resource":
            return self.array(held, *self.execute(held, "VarIsInitializedOp", [handle], {}))
        tensor = self.checked(lib.TFE_TensorHandleResolve, handle)
        held.callback(lib.TF_DeleteTensor, tensor)
        shape = [lib.TF_Dim(tensor, axis) for axis in range(lib.TF_NumDims(tensor))]
        data = ctypes.string_at(lib.TF_TensorData(tensor), lib.TF_TensorByteSize(tensor))
        if name == "string":
            cells = np.frombuffer(data, np.uint8).reshape(-1, 24)
            return np.array([_string_of(cell) for cell in cells], object).reshape(shape)
        return np.frombuffer(data, numpy_dtype(name)).reshape(shape)

    def inputs(self, held, call):
        makers = (self.variable if arg.type == "resource" else self.handle for arg in RECORDS[call.op].inputs)
        return [
            [make(held, x) for x in value] if isinstance(value, list) else make(held, value)
            for make, value in zip(makers, call.inputs, strict=True)
        ]

    def run(self, call):
        """The outputs, and then the last value of each variable that has one."""
        with ExitStack() as held:
            handles = self.inputs(held, call)
            outputs = self.execute(held, call.op, handles, call.attrs)
            for arg, handle, value in zip(RECORDS[call.op].inputs, handles, call.inputs, strict=True):
                if arg.type == "resource" and self.array(held, handle):
                    outputs += self.execute(held, "ReadVariableOp", [handle], {"dtype": dtype_name(value)})
            return [self.array(held, output) for output in outputs]

    def outcome(self, call):
        """What ``run`` returns, or the message of its refusal."""
        try:
            return self.run(call)
        except RefusalError as refusal:
            return str(refusal)
