use tiller_eval::{Cx, Eval, Lazy, Operator, Result};

use crate::math::pick;

/// Picks one of several numbers, and evaluates only that one.
#[derive(Operator)]
#[output(Selected, "The picked number, or 0 if there is none.")]
pub struct PickFloat {
    /// The numbers to pick from.
    float_values: Vec<Lazy<f32>>,
    /// Which one, from 0. It wraps around.
    index: i32,
}

impl Eval for PickFloat {
    type Output = f32;

    fn eval(self, cx: &mut Cx) -> Result<f32> {
        let Some(picked) = pick(&self.float_values, self.index) else { return Ok(0.0) };
        Ok(cx.pull(picked, [])?.unwrap_or_default())
    }
}
