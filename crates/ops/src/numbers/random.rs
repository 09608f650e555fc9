use tiller_eval::{Cx, Eval, Operator, Result};

use crate::math::unit_hash;

/// A random number that stays the same for a seed.
#[derive(Operator)]
#[output(Result, "The number.")]
pub struct Random {
    /// Picks the number.
    #[input(default = 3)]
    seed: i32,
    /// The lowest result.
    min: f32,
    /// The highest result.
    #[input(default = 1.0)]
    max: f32,
    /// Gives each use of this operator other numbers.
    #[input(default = true)]
    unique_for_child: bool,
}

impl Eval for Random {
    type Output = f32;

    fn eval(self, cx: &mut Cx) -> Result<f32> {
        let salt = if self.unique_for_child { cx.key().0 as u32 } else { 0 };
        Ok(self.min
            + (self.max - self.min) * unit_hash(self.seed.cast_unsigned().wrapping_add(salt)))
    }
}
