use tiller_eval::{Cx, Eval, Operator, Result};

/// Turns true into false, and false into true.
#[derive(Operator)]
#[output(Result, "Its opposite.")]
pub struct Not {
    /// The condition.
    bool_value: bool,
}

impl Eval for Not {
    type Output = bool;

    fn eval(self, _: &mut Cx) -> Result<bool> {
        Ok(!self.bool_value)
    }
}
