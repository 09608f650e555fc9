use glam::IVec2;
use tiller_eval::{Cx, Eval, Operator, Result};

/// Makes a size or a pair of counts from two whole numbers.
#[derive(Operator)]
#[output(Result, "The pair.")]
#[output(Capacity, "X times Y.")]
pub struct Int2 {
    /// The first part.
    x: i32,
    /// The second part.
    y: i32,
}

impl Eval for Int2 {
    type Output = (IVec2, i32);

    fn eval(self, _: &mut Cx) -> Result<(IVec2, i32)> {
        Ok((IVec2::new(self.x, self.y), self.x.saturating_mul(self.y)))
    }
}
