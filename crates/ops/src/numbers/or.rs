use tiller_eval::{Cx, Eval, Operator, Result};

/// True when either condition is.
#[derive(Operator)]
#[output(Result, "A or B.")]
pub struct Or {
    /// The first condition.
    a: bool,
    /// The second condition.
    b: bool,
}

impl Eval for Or {
    type Output = bool;

    fn eval(self, _: &mut Cx) -> Result<bool> {
        Ok(self.a || self.b)
    }
}
