use tiller_eval::{Cx, Eval, Operator, Result};

use super::clock::previous;

/// Tells whether a number has risen since the last frame. It starts from 0.
#[derive(Operator)]
#[op(stateful)]
#[output(HasIncreased, "Whether it rose.")]
pub struct HasValueIncreased {
    /// The number to watch.
    #[input(default = 1.0)]
    value: f32,
    /// Smaller rises do not count.
    threshold: f32,
}

impl Eval for HasValueIncreased {
    type Output = bool;

    fn eval(self, cx: &mut Cx) -> Result<bool> {
        Ok(self.value > previous(cx, self.value).unwrap_or(0.0) + self.threshold)
    }
}
