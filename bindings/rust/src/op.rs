use std::ffi::{c_char, CString};
use std::ptr;

use crate::error::{check, Error, Result};
use crate::sys::{self, count, Owned, Raw};
use crate::{Context, DataType, Tensor};

/// One call of an op in the making. Each step consumes it, so only one thread can be building it.
#[derive(Debug)]
pub struct Op<'a> {
    context: &'a Context,
    handle: Owned,
}

impl<'a> Op<'a> {
    pub(crate) fn new(context: &'a Context, name: &str) -> Result<Self> {
        let name = CString::new(name)?;
        let raw = check(|status| unsafe { sys::TFE_NewOp(context.handle.raw, name.as_ptr(), status) })?;
        Ok(Self { context, handle: Owned::new(raw, sys::TFE_DeleteOp) })
    }

    pub fn input(self, input: &Tensor) -> Result<Self> {
        check(|status| unsafe { sys::TFE_OpAddInput(self.handle.raw, input.as_raw(), status) })?;
        Ok(self)
    }

    pub fn input_list(self, inputs: &[&Tensor]) -> Result<Self> {
        let raw: Vec<Raw> = inputs.iter().map(|input| input.as_raw()).collect();
        check(|status| unsafe { sys::TFE_OpAddInputList(self.handle.raw, raw.as_ptr(), count(raw.len()), status) })?;
        Ok(self)
    }

    pub fn attr(self, name: &str, value: impl Attr) -> Result<Self> {
        unsafe { value.set(self.handle.raw, CString::new(name)?.as_ptr()) }?;
        Ok(self)
    }

    /// Runs an op that has `N` outputs.
    pub fn run<const N: usize>(self) -> Result<[Tensor; N]> {
        let wrong = |outputs: Vec<_>| Error::invalid(format!("the op gives {} outputs, not {N}", outputs.len()));
        self.execute(N)?.try_into().map_err(wrong)
    }

    /// Runs an op whose outputs, which have these names, include a list.
    pub fn run_list(self, outputs: &[&str]) -> Result<Vec<Tensor>> {
        let mut total = 0;
        for &name in outputs {
            let name = CString::new(name)?;
            total +=
                check(|status| unsafe { sys::TFE_OpGetOutputLength(self.handle.raw, name.as_ptr(), status) })? as usize;
        }
        self.execute(total)
    }

    fn execute(self, capacity: usize) -> Result<Vec<Tensor>> {
        let (mut outputs, mut length) = (vec![ptr::null_mut(); capacity], count(capacity));
        check(|status| unsafe { sys::PT_SetThreadMode(self.context.mode.raw, status) })?;
        let ran =
            check(|status| unsafe { sys::TFE_Execute(self.handle.raw, outputs.as_mut_ptr(), &mut length, status) });
        unsafe { sys::PT_SetThreadMode(ptr::null_mut(), ptr::null_mut()) };
        ran.map(|()| outputs[..length as usize].iter().map(|&raw| unsafe { Tensor::from_raw(raw) }).collect())
    }
}

/// The value of a shape attribute: `None` if the rank is unknown, and -1 for a size that is.
#[derive(Clone, Copy, Debug)]
pub struct PartialShape<'a>(pub Option<&'a [i64]>);

/// A type that an op's attribute can have.
pub trait Attr {
    #[doc(hidden)]
    unsafe fn set(self, op: Raw, name: *const c_char) -> Result<()>;
}

/// These setters leave their errors for `TFE_Execute` to report.
macro_rules! attrs {
    ($($type:ty, $value:ident => $setter:ident($($argument:expr),*);)*) => {$(
        impl Attr for $type {
            unsafe fn set(self, op: Raw, name: *const c_char) -> Result<()> {
                let $value = self;
                sys::$setter(op, name, $($argument),*);
                Ok(())
            }
        }
    )*};
}
attrs! {
    &str, x => TFE_OpSetAttrString(x.as_ptr(), x.len());
    i64, x => TFE_OpSetAttrInt(x);
    f64, x => PT_OpSetAttrDouble(x);
    bool, x => TFE_OpSetAttrBool(x.into());
    DataType, x => TFE_OpSetAttrType(x as i32);
    &[i64], x => TFE_OpSetAttrIntList(x.as_ptr(), count(x.len()));
    &[DataType], x => TFE_OpSetAttrTypeList(x.as_ptr().cast(), count(x.len()));
    &[f64], x => TFE_OpSetAttrFloatList(each(x, |x| x as f32).as_ptr(), count(x.len()));
    &[&str], x => TFE_OpSetAttrStringList(each(x, str::as_ptr).as_ptr(), each(x, str::len).as_ptr(), count(x.len()));
}

fn each<T: Copy, U>(values: &[T], convert: fn(T) -> U) -> Vec<U> {
    values.iter().copied().map(convert).collect()
}

impl Attr for PartialShape<'_> {
    unsafe fn set(self, op: Raw, name: *const c_char) -> Result<()> {
        let (dims, rank) = self.0.map_or((ptr::null(), -1), |dims| (dims.as_ptr(), count(dims.len())));
        check(|status| sys::TFE_OpSetAttrShape(op, name, dims, rank, status))
    }
}

impl Attr for &[PartialShape<'_>] {
    unsafe fn set(self, op: Raw, name: *const c_char) -> Result<()> {
        let dims: Vec<_> = self.iter().map(|shape| shape.0.map_or(ptr::null(), <[i64]>::as_ptr)).collect();
        let ranks: Vec<_> = self.iter().map(|shape| shape.0.map_or(-1, |dims| count(dims.len()))).collect();
        check(|status| sys::TFE_OpSetAttrShapeList(op, name, dims.as_ptr(), ranks.as_ptr(), count(self.len()), status))
    }
}

impl Attr for &Tensor {
    unsafe fn set(self, op: Raw, name: *const c_char) -> Result<()> {
        let host =
            Owned::new(check(|status| sys::TFE_TensorHandleResolve(self.as_raw(), status))?, sys::TF_DeleteTensor);
        check(|status| sys::TFE_OpSetAttrTensor(op, name, host.raw, status))
    }
}
