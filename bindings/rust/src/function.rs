use std::{ffi::CString, os::unix::ffi::OsStrExt, path::Path, ptr};

use crate::error::{check, Result};
use crate::sys::{self, Owned, Raw};
use crate::{Context, DataType, Tensor};

/// What a function takes in one position. `None` means that any will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    pub dtype: Option<DataType>,
    pub shape: Option<Vec<i64>>,
}

/// A saved function, with weights and variables of its own. Any number of threads may call it at once.
#[derive(Debug)]
pub struct Function {
    handle: Owned,
    signatures: Vec<Vec<Argument>>,
    most_results: usize,
}

fn argument(function: Raw, index: i32) -> Result<Argument> {
    let mut data = sys::HandleData::default();
    check(|status| unsafe { sys::PT_GetFunctionArgument(function, index, &mut data, status) })?;
    let shape = usize::try_from(data.rank).ok().map(|rank| data.dims[..rank].to_vec());
    Ok(Argument { dtype: DataType::from_c(data.dtype), shape })
}

impl Function {
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = CString::new(path.as_ref().as_os_str().as_bytes())?;
        Self::adopt(check(|status| unsafe { sys::PT_LoadFunction(path.as_ptr(), status) })?)
    }

    /// Copies the contents of a file.
    pub fn from_bytes(data: &[u8]) -> Result<Self> {
        Self::adopt(check(|status| unsafe { sys::PT_LoadFunctionFromMemory(data.as_ptr(), data.len(), status) })?)
    }

    /// The lists of arguments that it takes.
    pub fn signatures(&self) -> &[Vec<Argument>] {
        &self.signatures
    }

    /// Runs the first signature that fits, in a context or on a tape.
    pub fn call(&self, context: &Context, arguments: &[&Tensor]) -> Result<Vec<Tensor>> {
        let arguments: Vec<Raw> = arguments.iter().map(|argument| argument.as_raw()).collect();
        let mut results = vec![ptr::null_mut(); self.most_results];
        let (given, mut made) = (sys::count(arguments.len()), sys::count(results.len()));
        let (mode, function) = (context.mode.raw, self.handle.raw);
        check(|status| unsafe {
            sys::PT_RunFunction(mode, function, arguments.as_ptr(), given, results.as_mut_ptr(), &mut made, status)
        })?;
        Ok(results[..made as usize].iter().map(|&raw| unsafe { Tensor::from_raw(raw) }).collect())
    }

    fn adopt(raw: Raw) -> Result<Self> {
        let mut function =
            Self { handle: Owned::new(raw, sys::PT_DeleteFunction), signatures: Vec::new(), most_results: 0 };
        let mut next = function.add_signature(raw)?;
        while !next.raw.is_null() {
            next = function.add_signature(next.raw)?;
        }
        Ok(function)
    }

    /// Gives the one after it.
    fn add_signature(&mut self, raw: Raw) -> Result<Owned> {
        let mut info = sys::FunctionInfo::default();
        check(|status| unsafe { sys::PT_GetFunctionInfo(raw, &mut info, status) })?;
        self.most_results = self.most_results.max(info.results as usize);
        self.signatures.push((0..info.arguments).map(|index| argument(raw, index)).collect::<Result<_>>()?);
        check(|status| Owned::new(unsafe { sys::PT_NextSignature(raw, status) }, sys::PT_DeleteFunction))
    }
}
