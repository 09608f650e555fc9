use tiller_eval::{Cx, Eval, Operator, Result};

/// True or false.
#[derive(Operator)]
#[output(Result, "The value.")]
pub struct Boolean {
    /// The value.
    bool_value: bool,
}

impl Eval for Boolean {
    type Output = bool;

    fn eval(self, _: &mut Cx) -> Result<bool> {
        Ok(self.bool_value)
    }
}
