use tiller_eval::{Cx, Eval, Operator, Result};

/// True when both conditions are.
#[derive(Operator)]
#[output(Result, "A and B.")]
pub struct And {
    /// The first condition.
    a: bool,
    /// The second condition.
    b: bool,
}

impl Eval for And {
    type Output = bool;

    fn eval(self, _: &mut Cx) -> Result<bool> {
        Ok(self.a && self.b)
    }
}
