use std::{any::type_name, ffi::c_void, fmt, mem::size_of_val, ptr};

use crate::error::{check, Error, Result};
use crate::sys::{self, Owned};

include!("generated/dtypes.rs");

/// A Rust type that a tensor can hold.
///
/// # Safety
/// The type must have the layout of `DTYPE`, and, but for `bool`, any bits must be a value of it.
pub unsafe trait Element: Copy {
    const DTYPE: DataType;
}

macro_rules! elements {
    ($($rust:ty => $dtype:ident),*) => {
        $(unsafe impl Element for $rust { const DTYPE: DataType = DataType::$dtype; })*
    };
}
elements!(f32 => Float32, f64 => Float64, i8 => Int8, i16 => Int16, i32 => Int32, i64 => Int64, u8 => Uint8,
          u16 => Uint16, u32 => Uint32, u64 => Uint64, bool => Bool);

/// An n-dimensional array. It needs no context to exist, and works in any.
pub struct Tensor(pub(crate) Owned);

impl Tensor {
    /// Copies `values`, which are in row-major order.
    pub fn new<T: Element>(shape: &[i64], values: &[T]) -> Result<Self> {
        let (rank, data, bytes) = (sys::count(shape.len()), values.as_ptr().cast(), size_of_val(values));
        check(|status| unsafe {
            Self::from_raw(sys::PT_NewTensorHandle(
                ptr::null_mut(),
                T::DTYPE as i32,
                shape.as_ptr(),
                rank,
                data,
                bytes,
                status,
            ))
        })
    }

    pub fn scalar<T: Element>(value: T) -> Result<Self> {
        Self::new(&[], &[value])
    }

    pub fn vector<T: Element>(values: &[T]) -> Result<Self> {
        Self::new(&[values.len() as i64], values)
    }

    /// Takes over a `TFE_TensorHandle*` that other code made.
    ///
    /// # Safety
    /// Memory that the handle borrows must outlive the tensor, and every tensor that comes to share it.
    pub unsafe fn from_raw(handle: *mut c_void) -> Self {
        Self(Owned::new(handle, sys::TFE_DeleteTensorHandle))
    }

    /// The `TFE_TensorHandle*`, which this tensor still owns.
    pub fn as_raw(&self) -> *mut c_void {
        self.0.raw
    }

    /// A second handle to the same value. Nothing is copied.
    pub fn try_clone(&self) -> Result<Self> {
        check(|status| unsafe { Self::from_raw(sys::TFE_TensorHandleCopySharingTensor(self.0.raw, status)) })
    }

    pub fn dtype(&self) -> Result<DataType> {
        let dtype = unsafe { sys::TFE_TensorHandleDataType(self.0.raw) };
        DataType::from_c(dtype).ok_or_else(|| Error::invalid(format!("no op computes with the dtype {dtype}")))
    }

    pub fn shape(&self) -> Result<Vec<i64>> {
        let rank = check(|status| unsafe { sys::TFE_TensorHandleNumDims(self.0.raw, status) })?;
        (0..rank).map(|axis| check(|status| unsafe { sys::TFE_TensorHandleDim(self.0.raw, axis, status) })).collect()
    }

    /// Copies the elements out, in row-major order. `T` must be their type.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        let length = check(|status| unsafe { sys::TFE_TensorHandleNumElements(self.0.raw, status) })? as usize;
        let dtype = self.dtype()?;
        if dtype != T::DTYPE {
            return Err(Error::invalid(format!("cannot read a tensor of {dtype:?} as {}", type_name::<T>())));
        }
        let mut values = Vec::<T>::with_capacity(length);
        let room = &mut values.spare_capacity_mut()[..length];
        let (bytes, data) = (size_of_val(room), room.as_mut_ptr().cast::<u8>());
        check(|status| unsafe { sys::PT_TensorHandleRead(self.0.raw, data.cast(), bytes, status) })?;
        if dtype == DataType::Bool {
            // C code can put any byte in one, and a Rust bool must be 0 or 1.
            unsafe { std::slice::from_raw_parts_mut(data, bytes) }.iter_mut().for_each(|byte| *byte = (*byte).min(1));
        }
        unsafe { values.set_len(length) };
        Ok(values)
    }

    /// The only element.
    pub fn item<T: Element>(&self) -> Result<T> {
        match self.to_vec()?[..] {
            [value] => Ok(value),
            _ => Err(Error::invalid(format!("item needs one element, and the shape is {:?}", self.shape()?))),
        }
    }
}

impl fmt::Debug for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.dtype(), self.shape()) {
            (Ok(dtype), Ok(shape)) => write!(f, "Tensor({dtype:?}, {shape:?})"),
            (_, Err(error)) | (Err(error), _) => write!(f, "Tensor({error})"),
        }
    }
}
