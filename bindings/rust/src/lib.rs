//! Eager tensors and their gradients. Ops are methods of a [`Context`], and every object is freed when it is dropped.
//!
//! ```
//! use pytensor::{Context, Tape, Tensor};
//!
//! let context = Context::new()?;
//! let x = Tensor::new(&[3], &[1.0f32, 2.0, 3.0])?;
//! let tape = Tape::new(&context)?;
//! tape.watch(&x)?;
//! let squares = tape.mul(&x, &x)?;
//! let [slope] = tape.gradient(&squares, [&x])?;
//! assert_eq!(slope.unwrap().to_vec::<f32>()?, [2.0, 4.0, 6.0]);
//! # Ok::<(), pytensor::Error>(())
//! ```

/// An enum with the values of one in C, and a checked conversion from those.
macro_rules! c_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $value:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(i32)]
        pub enum $name { $($variant = $value),* }

        impl $name {
            pub(crate) fn from_c(value: i32) -> Option<Self> {
                match value {
                    $($value => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

mod context;
mod error;
mod function;
mod op;
mod sys;
mod tape;
mod tensor;
mod variable;

/// The optional attributes of each op.
#[allow(clippy::all)]
pub mod ops {
    use crate::{Context, DataType, PartialShape, Result, Tensor};

    include!("generated/ops.rs");
}

pub use context::Context;
pub use error::{Code, Error, Result};
pub use function::{Argument, Function};
pub use op::{Attr, Op, PartialShape};
pub use tape::Tape;
pub use tensor::{DataType, Element, Tensor};
pub use variable::Variable;

/// How many objects of the C library are open, in the whole process.
pub fn live_handles() -> i64 {
    let mut stats = sys::MemoryStats::default();
    unsafe { sys::PT_GetMemoryStats(&mut stats) };
    stats.live_handles
}
