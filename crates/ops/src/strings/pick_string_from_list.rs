use std::sync::Arc;

use tiller_eval::{Cx, Eval, Operator, Result};

use crate::math::pick;

/// Picks a text from a list.
#[derive(Operator)]
#[output(Selected, "The picked text, empty if there is none.")]
#[output(Count, "The length of the list.")]
pub struct PickStringFromList {
    /// The list.
    input: Arc<[Arc<str>]>,
    /// Which one, from 0. It wraps around.
    index: i32,
}

impl Eval for PickStringFromList {
    type Output = (Arc<str>, i32);

    fn eval(self, _: &mut Cx) -> Result<Self::Output> {
        Ok((pick(&self.input, self.index).cloned().unwrap_or_default(), self.input.len() as i32))
    }
}
