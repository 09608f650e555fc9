use tiller_eval::{Cx, Eval, Operator, Result};

use glam::FloatExt;

/// Mixes two numbers.
#[derive(Operator)]
#[output(Result, "The mix.")]
pub struct Lerp {
    /// The result where F is 0.
    a: f32,
    /// The result where F is 1.
    #[input(default = 1.0)]
    b: f32,
    /// How far to go from A to B.
    #[input(range = 0.0..=1.0)]
    f: f32,
    /// Stops at A and B, instead of going on past them.
    clamp: bool,
}

impl Eval for Lerp {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        let share = if self.clamp { self.f.clamp(0.0, 1.0) } else { self.f };
        Ok(self.a.lerp(self.b, share))
    }
}
