use tiller_eval::{Cx, Eval, Operator, Result};

use super::clock::previous;

/// A pulse in the first frame, and again whenever it is triggered.
#[derive(Operator)]
#[op(stateful)]
#[output(OutputTrigger, "True for one frame.")]
pub struct Once {
    /// Gives another pulse when it turns true.
    #[input(trigger)]
    trigger: bool,
}

impl Eval for Once {
    type Output = bool;

    fn eval(self, cx: &mut Cx) -> Result<bool> {
        Ok(previous(cx, self.trigger).is_none_or(|was_true| self.trigger && !was_true))
    }
}
