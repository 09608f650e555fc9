use tiller_eval::{Cx, Eval, Operator, Result};

use super::clock::previous;

/// Tells whether a number has fallen since the last frame. It starts from 0.
#[derive(Operator)]
#[op(stateful)]
#[output(HasDecreased, "Whether it fell.")]
pub struct HasValueDecreased {
    /// The number to watch.
    #[input(default = 1.0)]
    value: f32,
    /// Smaller falls do not count.
    threshold: f32,
}

impl Eval for HasValueDecreased {
    type Output = bool;

    fn eval(self, cx: &mut Cx) -> Result<bool> {
        Ok(self.value < previous(cx, self.value).unwrap_or(0.0) - self.threshold)
    }
}
