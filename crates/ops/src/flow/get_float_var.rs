use std::sync::Arc;

use tiller_eval::{Cx, Eval, Operator, Result};

/// Reads a float variable that a Loop or SetFloatVar downstream has set.
#[derive(Operator)]
#[output(Result, "Its value.")]
pub struct GetFloatVar {
    /// Its name.
    #[input(default = "f")]
    variable_name: Arc<str>,
    /// The result where it is not set.
    fallback_default: f32,
}

impl Eval for GetFloatVar {
    type Output = f32;

    fn eval(self, cx: &mut Cx) -> Result<f32> {
        Ok(cx.float_variable(&self.variable_name).unwrap_or(self.fallback_default))
    }
}
