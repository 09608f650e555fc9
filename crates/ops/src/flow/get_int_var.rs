use std::sync::Arc;

use tiller_eval::{Cx, Eval, Operator, Result};

/// Reads an int variable that a Loop or SetIntVar downstream has set.
#[derive(Operator)]
#[output(Result, "Its value.")]
pub struct GetIntVar {
    /// Its name.
    #[input(default = "i")]
    variable_name: Arc<str>,
    /// The result where it is not set.
    fallback_value: i32,
}

impl Eval for GetIntVar {
    type Output = i32;

    fn eval(self, cx: &mut Cx) -> Result<i32> {
        Ok(cx.int_variable(&self.variable_name).unwrap_or(self.fallback_value))
    }
}
