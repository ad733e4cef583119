//! The C functions that the crate calls, and the owner of what they return.

use std::ffi::{c_char, c_int, c_void};

/// An opaque object. The library checks each one, so a stale or racing use is an error and never undefined.
pub type Raw = *mut c_void;
pub type Status = *mut c_void;

/// Deletes its object when it is dropped.
#[derive(Debug)]
pub struct Owned {
    pub raw: Raw,
    delete: unsafe extern "C" fn(Raw),
}

// SAFETY: any thread may use or delete any object. An op is built by one thread at a time, which `Op` ensures.
unsafe impl Send for Owned {}
unsafe impl Sync for Owned {}

impl Owned {
    pub fn new(raw: Raw, delete: unsafe extern "C" fn(Raw)) -> Self {
        Self { raw, delete }
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        unsafe { (self.delete)(self.raw) }
    }
}

/// A length as C takes it. One that does not fit is far beyond the library's limits, so the call fails.
pub fn count(length: usize) -> c_int {
    length.try_into().unwrap_or(c_int::MAX)
}

#[derive(Default)]
#[repr(C)]
pub struct MemoryStats {
    pub live_handles: i64,
    bytes: [i64; 3],
}

#[derive(Default)]
#[repr(C)]
pub struct FunctionInfo {
    pub arguments: c_int,
    pub results: c_int,
    other_counts: [c_int; 2],
    flags: [bool; 2],
}

#[derive(Default)]
#[repr(C)]
pub struct HandleData {
    pub dtype: c_int,
    pub rank: c_int,
    pub dims: [i64; 32],
}

#[rustfmt::skip]
extern "C" {
    pub fn TF_NewStatus() -> Status;
    pub fn TF_DeleteStatus(status: Status);
    pub fn TF_GetCode(status: Status) -> c_int;
    pub fn TF_Message(status: Status) -> *const c_char;
    pub fn PT_GetMemoryStats(stats: *mut MemoryStats);

    pub fn TFE_NewContextOptions() -> Raw;
    pub fn TFE_DeleteContextOptions(options: Raw);
    pub fn TFE_NewContext(options: Raw, status: Status) -> Raw;
    pub fn TFE_DeleteContext(context: Raw);
    pub fn PT_NewMode(context: Raw, device: *const c_char, tapes: *const Raw, count: c_int, record: bool,
                      status: Status) -> Raw;
    pub fn PT_DeleteMode(mode: Raw);
    pub fn PT_SetThreadMode(mode: Raw, status: Status);

    pub fn PT_NewTensorHandle(mode: Raw, dtype: c_int, dims: *const i64, rank: c_int, data: *const c_void,
                              bytes: usize, status: Status) -> Raw;
    pub fn TFE_DeleteTensorHandle(handle: Raw);
    pub fn TFE_TensorHandleCopySharingTensor(handle: Raw, status: Status) -> Raw;
    pub fn TFE_TensorHandleDataType(handle: Raw) -> c_int;
    pub fn TFE_TensorHandleNumDims(handle: Raw, status: Status) -> c_int;
    pub fn TFE_TensorHandleDim(handle: Raw, index: c_int, status: Status) -> i64;
    pub fn TFE_TensorHandleNumElements(handle: Raw, status: Status) -> i64;
    pub fn PT_TensorHandleRead(handle: Raw, data: *mut c_void, bytes: usize, status: Status);
    pub fn TFE_TensorHandleResolve(handle: Raw, status: Status) -> Raw;
    pub fn TF_DeleteTensor(tensor: Raw);
    pub fn PT_NewVariable(mode: Raw, initial: Raw, status: Status) -> Raw;
    pub fn PT_VariableValueHandle(resource: Raw, status: Status) -> Raw;

    pub fn TFE_NewOp(context: Raw, name: *const c_char, status: Status) -> Raw;
    pub fn TFE_DeleteOp(op: Raw);
    pub fn TFE_OpAddInput(op: Raw, input: Raw, status: Status);
    pub fn TFE_OpAddInputList(op: Raw, inputs: *const Raw, count: c_int, status: Status);
    pub fn TFE_OpGetOutputLength(op: Raw, name: *const c_char, status: Status) -> c_int;
    pub fn TFE_Execute(op: Raw, outputs: *mut Raw, count: *mut c_int, status: Status);
    pub fn TFE_OpSetAttrString(op: Raw, name: *const c_char, value: *const u8, length: usize);
    pub fn TFE_OpSetAttrInt(op: Raw, name: *const c_char, value: i64);
    pub fn PT_OpSetAttrDouble(op: Raw, name: *const c_char, value: f64);
    pub fn TFE_OpSetAttrBool(op: Raw, name: *const c_char, value: u8);
    pub fn TFE_OpSetAttrType(op: Raw, name: *const c_char, value: c_int);
    pub fn TFE_OpSetAttrTensor(op: Raw, name: *const c_char, tensor: Raw, status: Status);
    pub fn TFE_OpSetAttrShape(op: Raw, name: *const c_char, dims: *const i64, rank: c_int, status: Status);
    pub fn TFE_OpSetAttrShapeList(op: Raw, name: *const c_char, dims: *const *const i64, ranks: *const c_int,
        count: c_int, status: Status);
    pub fn TFE_OpSetAttrStringList(op: Raw, name: *const c_char, values: *const *const u8, lengths: *const usize,
                                   count: c_int);
    pub fn TFE_OpSetAttrIntList(op: Raw, name: *const c_char, values: *const i64, count: c_int);
    pub fn TFE_OpSetAttrFloatList(op: Raw, name: *const c_char, values: *const f32, count: c_int);
    pub fn TFE_OpSetAttrTypeList(op: Raw, name: *const c_char, values: *const c_int, count: c_int);

    pub fn PT_NewTape(persistent: bool, status: Status) -> Raw;
    pub fn PT_DeleteTape(tape: Raw);
    pub fn PT_TapeWatch(tape: Raw, value: Raw, status: Status);
    pub fn PT_TapeGradient(mode: Raw, tape: Raw, targets: *const Raw, target_grads: *const Raw, num_targets: c_int,
                           sources: *const Raw, gradients: *mut Raw, num_sources: c_int, status: Status);

    pub fn PT_LoadFunction(path: *const c_char, status: Status) -> Raw;
    pub fn PT_LoadFunctionFromMemory(data: *const u8, bytes: usize, status: Status) -> Raw;
    pub fn PT_DeleteFunction(function: Raw);
    pub fn PT_NextSignature(function: Raw, status: Status) -> Raw;
    pub fn PT_GetFunctionInfo(function: Raw, info: *mut FunctionInfo, status: Status);
    pub fn PT_GetFunctionArgument(function: Raw, index: c_int, data: *mut HandleData, status: Status);
    pub fn PT_RunFunction(mode: Raw, function: Raw, arguments: *const Raw, num_arguments: c_int, results: *mut Raw,
                          num_results: *mut c_int, status: Status);
}
