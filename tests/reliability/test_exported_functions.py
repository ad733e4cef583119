"""Every exported function, on arguments drawn by their C types. The memory given is valid; nothing else need be."""

import collections
import contextlib
import ctypes
import random

import numpy as np
import pytest

import pytensor as pt
from c_programs import ROOT
from instruments import C_LIBRARY, EFFORT, capped, failing_allocations, leak_checked
from pytensor._native import ffi, lib

DELETERS = {
    "TFE_TensorHandle *": lib.TFE_DeleteTensorHandle,
    "TF_Tensor *": lib.TF_DeleteTensor,
    "TFE_Op *": lib.TFE_DeleteOp,
    "TFE_OpAttrs *": lambda attrs: None,
    "TFE_Context *": lib.TFE_DeleteContext,
    "TFE_ContextOptions *": lib.TFE_DeleteContextOptions,
    "TF_DeviceList *": lib.TF_DeleteDeviceList,
    "TFE_TensorDebugInfo *": lib.TFE_DeleteTensorDebugInfo,
    "TFE_Executor *": lib.TFE_DeleteExecutor,
    "TFE_CancellationManager *": lib.TFE_DeleteCancellationManager,
    "PT_Profile *": lib.PT_DeleteProfile,
    "PT_Tape *": lib.PT_DeleteTape,
    "PT_Mode *": lib.PT_DeleteMode,
    "PT_PreparedOp *": lib.PT_DeletePreparedOp,
    "PT_Function *": lib.PT_DeleteFunction,
    "TF_Graph *": lib.TF_DeleteGraph,
    "TF_Operation *": lambda operation: None,
    "TF_OperationDescription *": lambda description: lib.TF_FinishOperation(description, ffi.NULL),
    "TF_ImportGraphDefOptions *": lib.TF_DeleteImportGraphDefOptions,
    "TF_ImportGraphDefResults *": lib.TF_DeleteImportGraphDefResults,
    "TF_Function *": lib.TF_DeleteFunction,
    "TF_SessionOptions *": lib.TF_DeleteSessionOptions,
    "TF_Session *": lambda session: lib.TF_DeleteSession(session, ffi.NULL),
    "TF_DeprecatedSession *": lambda session: lib.TF_DeleteDeprecatedSession(session, ffi.NULL),
    "TF_ApiDefMap *": lib.TF_DeleteApiDefMap,
    "TFE_MonitoringBuckets *": lib.TFE_MonitoringDeleteBuckets,
}
EXPORTS = (ROOT / "capi" / "exports.txt").read_text().split()
# Such as "Counter0".
METRICS = [name.removeprefix("TFE_MonitoringGetCell") for name in EXPORTS if name.startswith("TFE_MonitoringGetCell")]
DELETERS |= {f"TFE_Monitoring{metric} *": getattr(lib, f"TFE_MonitoringDelete{metric}") for metric in METRICS}
DELETERS |= {f"TFE_Monitoring{metric[:-1]}Cell *": lambda cell: None for metric in METRICS}
# What frees the results that are not handles.
DISPOSERS = {
    "TFE_HandleToDLPack": lib.TFE_CallDLManagedTensorDeleter,
    "PT_HandleToDLPackVersioned": lib.PT_CallDLPackVersionedDeleter,
    "TFE_GetDLDevice": lambda device: C_LIBRARY.free(ctypes.c_void_p(int(ffi.cast("uintptr_t", device)))),
    "TF_NewStatus": lib.TF_DeleteStatus,
    **dict.fromkeys(["TF_NewBuffer", "TF_NewBufferFromString", "TF_GetAllOpList"], lib.TF_DeleteBuffer),
    **dict.fromkeys(["PT_DescribeFunction", "PT_FunctionMetadata"], lib.TF_DeleteBuffer),
    **dict.fromkeys(["TF_GetAllRegisteredKernels", "TF_GetRegisteredKernelsForOp"], lib.TF_DeleteBuffer),
    **dict.fromkeys(["TF_ApiDefMapGet", "TF_GetHandleShapeAndType"], lib.TF_DeleteBuffer),
    "TF_NewWhile": lambda loop: lib.TF_AbortWhile(ffi.addressof(loop)),
}
# These change the whole process, or free an address.
LEFT_OUT = {"PT_SetBlasPath", "PT_SetBlockingHook", "PT_SetInterruptHook", "PT_SetTensorHook", "PT_SetNumThreads"}
LEFT_OUT |= {"TF_DeleteBuffer", "TF_DeleteStatus", "TF_StringCopy", "TF_DeletePRunHandle"}
FUNCTIONS = [name for name in EXPORTS if name not in LEFT_OUT]

OPS = [b"AddV2", b"Mul", b"Identity", b"IdentityN", b"Transpose", b"Sum", b"Unpack", b"Const", b"Cast", b"Squeeze"]
OPS += [b"BasicIndex", b"BasicIndexUpdate", b"ConcatV2"]
OPS += [b"ReadVariableOp", b"AssignAddVariableOp", b"DestroyResourceOp"]
TEXTS = [*OPS, b"", b"CPU:0", b"CPU:1", b"T", b"N", b"num", b"value", b"dtype", b"DstT", b"squeeze_dims", b"x", b"%s%n"]
TEXTS += [b"Placeholder", b"shape", b"y", b"function", b"_output_shapes"]
BUSY = ("Execute", "AddInput", "Assign", "Grad", "Backward", "Watch", "RunFunction", "ReplayFunction", "EndRecording")
ARRAY_LENGTH, MEMORY_BYTES = 40, 8192


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    """Functions are saved under the names that are drawn."""
    monkeypatch.chdir(tmp_path)


def spelling(ctype):
    return ctype.cname.removeprefix("struct ").removeprefix("enum ")


class World:
    """Handles of every kind, live and deleted, and the memory that calls have been given."""

    def __init__(self, seed):
        self.rng, self.handles, self.memory = random.Random(seed), collections.defaultdict(list), []
        self.known = set()
        self.status = ffi.gc(lib.TF_NewStatus(), lib.TF_DeleteStatus)
        options = self.make("TFE_NewContextOptions")
        self.make("PT_ContextOptionsSetCounts", options, 2, 0, ffi.NULL)
        self.make("TFE_ContextOptionsSetAsync", options, seed % 4 == 3)
        context = self.make("TFE_NewContext", options, ffi.NULL)
        self.make("TFE_ContextListDevices", context, ffi.NULL)
        self.make("TFE_NewExecutor", False, False, 0)
        self.make("TFE_NewCancellationManager")
        self.make("PT_StartProfile", ffi.NULL)
        mode = self.make("PT_NewMode", context, ffi.NULL, [self.make("PT_NewTape", True, ffi.NULL)], 1, True, ffi.NULL)
        for name in OPS:
            op = self.make("TFE_NewOp", context, name, ffi.NULL)
            self.make("PT_PrepareOp", op, self.rng.random() < 0.5, ffi.NULL)
            self.make("PT_PrepareUpdate", op, ffi.NULL)
        self.make("TFE_OpGetAttrs", op)
        x, variable = pt.asarray([[1.0, 2], [3, 4]]), pt.Variable([1.0, 2])
        leaf = pt.Tensor([1.0, 2], stop_gradient=False)
        tensors = [x, x.mT, pt.asarray([0, 1]), variable, variable.handle, leaf, leaf * leaf, pt.asarray([b"x" * 40])]
        first, _, rows, *_ = (self.make("TFE_TensorHandleCopySharingTensor", t._pointer, ffi.NULL) for t in tensors)
        self.make("PT_NewSelectedRows", mode, rows, first, 2, ffi.NULL)
        self.make("TFE_CreatePackedTensorHandle", context, [first], [1], ffi.NULL)
        self.make("TFE_TensorHandleTensorDebugInfo", first, ffi.NULL)
        self.make("TFE_TensorHandleResolve", rows, ffi.NULL)
        self.record_functions(self.make("PT_NewMode", context, ffi.NULL, ffi.NULL, 0, True, ffi.NULL), context, first)

    def record_functions(self, mode, context, x):
        """A context that queues its ops cannot record, so one is loaded too."""
        self.make("PT_BeginRecording", mode, [x], 1, ffi.NULL, ffi.NULL)
        op, results = self.make("TFE_NewOp", context, b"Neg", ffi.NULL), ffi.new("TFE_TensorHandle *[]", [x])
        self.make("TFE_OpAddInput", op, x, ffi.NULL)
        self.make("TFE_Execute", op, results, [1], ffi.NULL)
        self.make("PT_EndRecording", results, 1, ffi.NULL)
        self.make("PT_LoadFunction", bytes(ROOT / "tests" / "stored" / "version1.ptf"), ffi.NULL)
        self.add_graphs()
        self.add_metrics()

    def add_graphs(self):
        for _ in range(2):
            graph = self.make("TF_NewGraph")
            description = self.make("TF_NewOperation", graph, b"Placeholder", b"x")
            lib.TF_SetAttrType(description, b"dtype", lib.TF_FLOAT)
            lib.TF_SetAttrShape(description, b"shape", [-1, 2], 2)
            x = (self.make("TF_FinishOperation", description, ffi.NULL), 0)
            description = self.make("TF_NewOperation", graph, b"AddN", b"y")
            lib.TF_AddInputList(description, [x, x], 2)
            y = (self.make("TF_FinishOperation", description, ffi.NULL), 0)
        self.handles["TF_OperationDescription *"].clear()
        self.make("TF_NewOperation", graph, b"Identity", b"z")
        self.make("TF_GraphToFunction", graph, b"function", False, -1, ffi.NULL, 1, [x], 1, [y], *[ffi.NULL] * 4)
        self.graph_def = ffi.gc(lib.TF_NewBuffer(), lib.TF_DeleteBuffer)
        lib.TF_GraphToGraphDef(graph, self.graph_def, ffi.NULL)
        options = self.make("TF_NewImportGraphDefOptions")
        lib.TF_ImportGraphDefOptionsSetUniquifyNames(options, True)
        self.make("TF_GraphImportGraphDefWithResults", graph, self.graph_def, options, ffi.NULL)
        self.make("TF_NewSession", graph, self.make("TF_NewSessionOptions"), ffi.NULL)
        older = self.make("TF_NewDeprecatedSession", ffi.NULL, ffi.NULL)
        lib.TF_ExtendGraph(older, self.graph_def.data, self.graph_def.length, ffi.NULL)
        self.make("TF_NewApiDefMap", ffi.new("TF_Buffer *"), ffi.NULL)

    def add_metrics(self):
        self.make("TFE_MonitoringNewExponentialBuckets", 1, 2, 3)
        for name in (f"TFE_Monitoring{verb}{metric}" for metric in METRICS for verb in ("New", "GetCell")):
            self.make(name, *self.arguments(name, mistakes=0))

    def close(self):
        while lib.PT_IsRecording():
            lib.PT_DeleteFunction(lib.PT_EndRecording(ffi.NULL, 0, ffi.NULL))
        lib.PT_SetThreadMode(ffi.NULL, ffi.NULL)
        for context in self.handles["TFE_Context *"]:
            lib.TFE_ContextAsyncWait(context, ffi.NULL)
        for kind, handles in self.handles.items():
            for handle in handles:
                DELETERS[kind](handle)

    def make(self, name, *arguments):
        """Calls a function, and takes charge of what it gives."""
        result = getattr(lib, name)(*arguments)
        arrays = [x for x in arguments if isinstance(x, ffi.CData) and ffi.typeof(x).kind == "array"]
        pointers = [item for array in arrays if ffi.typeof(array).item.kind == "pointer" for item in array if item]
        for value in [result, *pointers]:
            kind = spelling(ffi.typeof(value)) if isinstance(value, ffi.CData) else None
            if kind in DELETERS and lib.PT_HandleIsLive(value) and (kind == "TFE_OpAttrs *" or value not in self.known):
                self.handles[kind].append(value)
                self.known.add(value)
        if name.endswith("PRunSetup") and arguments[-2] and arguments[-2][0] not in self.memory:
            lib.TF_DeletePRunHandle(arguments[-2][0])
        if name in DISPOSERS:
            DISPOSERS[name](result)
        return result

    def bad_handles(self, kind):
        other = self.handles["PT_Tape *" if kind != "PT_Tape *" else "TFE_Context *"][0]
        stale = int(ffi.cast("uintptr_t", self.handles[kind][0])) - lib.PT_MAX_HANDLES  # its slot's last generation
        return [ffi.cast(kind, value) for value in (0, stale, other, self.status, 2**64 - 1, self.rng.getrandbits(64))]

    def draw(self, ctype, name, mistakes):
        rng, kind = self.rng, spelling(ctype)
        if kind in DELETERS:
            return rng.choice(self.bad_handles(kind) if rng.random() < mistakes else self.handles[kind])
        if ctype.kind == "function" or (ctype.kind == "pointer" and rng.random() < mistakes):
            return ffi.NULL
        if kind == "TF_Status *":
            return self.status
        if kind == "TF_Buffer *":
            empty = ffi.gc(lib.TF_NewBuffer(), lib.TF_DeleteBuffer)
            return rng.choice([self.kept(empty), self.graph_def])
        if kind in ("TF_Input", "TF_Output"):
            return [self.draw(ctype.fields[0][1].type, name, mistakes), rng.choice([0] * 7 + [-1, 1, 2**31 - 1])]
        if kind == "char *":
            return self.kept(ffi.new("char[]", rng.choice(TEXTS).ljust(MEMORY_BYTES // 2, b"\0")))
        if kind == "void *":  # a negative stride reaches before it
            return self.kept(ffi.new("int64_t[]", MEMORY_BYTES // 8)) + MEMORY_BYTES // 16
        if kind == "int64_t *":
            return self.kept(ffi.new("int64_t[]", self.words(name, mistakes)))
        if ctype.kind == "pointer":
            return self.array(ctype, name, mistakes)
        if ctype.kind == "struct":
            return self.kept(ffi.new(ffi.getctype(ctype, "*")))[0]
        if kind == "_Bool":
            return rng.random() < 0.5
        if ctype.kind == "enum":
            return ffi.cast(ctype, rng.choice([-1, 99] if rng.random() < mistakes else list(ctype.elements)))
        unusual = [0, 4, 8, 16, 33] if kind == "size_t" else [-1, -(2**31), 3, 33]
        number = rng.choice(unusual if kind == "size_t" or rng.random() < 2 * mistakes else [0, 1, 1, 2, 2])
        return number if kind in ("float", "double") else int(ffi.cast(ctype, number))

    def words(self, name, mistakes):
        if "Execute" not in name:
            return [self.rng.choice([2, 2, 1, 0, -1]) for _ in range(2)] + [
                1
            ] * 3 * ARRAY_LENGTH  # PT_Index reads 3 an item
        handles = (self.draw(ffi.typeof("TFE_TensorHandle *"), name, mistakes) for _ in range(ARRAY_LENGTH))
        return [int(ffi.cast("int64_t", x)) if self.rng.random() < 0.8 else self.rng.randrange(4) for x in handles]

    def array(self, ctype, name, mistakes):
        try:
            array = self.kept(ffi.new(f"{ctype.item.cname}[]", ARRAY_LENGTH))
        except (ffi.error, TypeError, ValueError):  # of a server or a plug-in, which cannot be made
            return ffi.NULL
        if spelling(ctype.item) in (*DELETERS, "int", "TF_DataType", "TF_Output", "char *"):
            array[0:4] = [self.draw(ctype.item, name, mistakes) for _ in range(4)]
        return array

    def kept(self, memory):
        self.memory.append(memory)
        return memory

    def arguments(self, name, mistakes):
        return [self.draw(ctype, name, mistakes) for ctype in ffi.typeof(getattr(lib, name)).args]


def ignores(name, kind, handle):
    """Whether the function has no use for that handle, or takes NULL for "none"."""
    if name in ("TF_DeleteSession", "TF_DeleteDeprecatedSession") or (
        kind == "TF_SessionOptions *" and not handle and name != "TF_SetConfig"
    ):
        return True
    optional = name in ("PT_NewScheduledMode", "PT_SetThreadMode", "PT_Backward", "PT_SetGrad")
    optional |= name == "TF_GraphCopyFunction" and kind == "TF_Function *"
    return (optional and handle == ffi.NULL) or (name, kind) == ("TFE_HandleFromDLPack", "TFE_Context *")


@pytest.mark.parametrize("name", FUNCTIONS)
@leak_checked
def test_each_bad_handle_is_refused(name):
    kinds = [spelling(ctype) for ctype in ffi.typeof(getattr(lib, name)).args]
    with contextlib.closing(World(0)) as world:
        for position, kind in enumerate(kinds):
            for handle in world.bad_handles(kind) if kind in DELETERS else ():
                arguments = world.arguments(name, mistakes=0)
                arguments[position] = handle
                lib.TF_SetStatus(world.status, lib.TF_OK, b"")
                world.make(name, *arguments)
                if "TF_Status *" in kinds and not ignores(name, kind, handle):
                    assert lib.TF_GetCode(world.status) != lib.TF_OK, f"argument {position} was {handle}"
                    assert ffi.string(lib.TF_Message(world.status))


@pytest.mark.parametrize("name", FUNCTIONS)
@leak_checked
def test_each_pointer_may_be_null(name):
    types = ffi.typeof(getattr(lib, name)).args
    with contextlib.closing(World(0)) as world:
        for position in (i for i, ctype in enumerate(types) if ctype.kind == "pointer"):
            for _ in range(5):
                arguments = world.arguments(name, mistakes=0)
                arguments[position] = ffi.NULL
                world.make(name, *arguments)


@pytest.mark.parametrize("seed", range(24 * EFFORT))
@leak_checked
def test_random_sequences(seed):
    # Calls that do more are drawn more often, and deletions less.
    weights = [0.2 if "Delete" in name else 12 if any(word in name for word in BUSY) else 1 for name in FUNCTIONS]
    with capped(seconds=60, megabytes=1024), contextlib.closing(World(seed)) as world:
        for name in world.rng.choices(FUNCTIONS, weights, k=1500):
            arguments = world.arguments(name, mistakes=0.04)
            print(name, arguments, flush=True)
            with failing_allocations(world.rng.randrange(12) if seed % 2 else 0):
                world.make(name, *arguments)
    np.testing.assert_array_equal(pt.asarray([1, 2]) * 2, [2, 4])
