use std::ops::Deref;

use crate::error::{check, Result};
use crate::{ops, sys, Context, Tensor};

/// A value that can be replaced. It stands for its current value wherever a tensor is accepted. Each update is atomic.
#[derive(Debug)]
pub struct Variable {
    context: Context,
    resource: Tensor,
    value: Tensor,
}

impl Variable {
    pub fn new(context: &Context, initial: &Tensor) -> Result<Self> {
        let resource = check(|status| unsafe {
            Tensor::from_raw(sys::PT_NewVariable(context.mode.raw, initial.as_raw(), status))
        })?;
        let value =
            check(|status| unsafe { Tensor::from_raw(sys::PT_VariableValueHandle(resource.as_raw(), status)) })?;
        Ok(Self { context: context.clone(), resource, value })
    }

    /// What the `resource_apply_*` ops take.
    pub fn resource(&self) -> &Tensor {
        &self.resource
    }

    /// The current value, which later updates leave alone.
    pub fn read(&self) -> Result<Tensor> {
        self.context.read_variable_op(&self.resource, self.dtype()?)
    }

    /// `value` must have the variable's dtype and shape.
    pub fn assign(&self, value: &Tensor) -> Result<()> {
        self.context.assign_variable_op_with(&self.resource, value, ops::AssignVariableOp { validate_shape: true })
    }

    pub fn assign_add(&self, value: &Tensor) -> Result<()> {
        self.context.assign_add_variable_op(&self.resource, value)
    }

    pub fn assign_sub(&self, value: &Tensor) -> Result<()> {
        self.context.assign_sub_variable_op(&self.resource, value)
    }
}

impl Deref for Variable {
    type Target = Tensor;

    fn deref(&self) -> &Tensor {
        &self.value
    }
}
