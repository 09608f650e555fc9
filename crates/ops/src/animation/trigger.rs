use tiller_eval::{Cx, Eval, Operator, Result};

use super::clock::previous;

/// Turns a condition into a pulse of one frame.
#[derive(Operator)]
#[op(stateful)]
#[output(Result, "True in the frame in which the condition turned true.")]
pub struct Trigger {
    /// The condition.
    #[input(trigger)]
    bool_value: bool,
    /// Off, the condition passes through as it is.
    #[input(default = true)]
    only_on_down: bool,
}

impl Eval for Trigger {
    type Output = bool;

    fn eval(self, cx: &mut Cx) -> Result<bool> {
        let was_true = previous(cx, self.bool_value).unwrap_or(false);
        Ok(self.bool_value && !(self.only_on_down && was_true))
    }
}
