use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};

/// A colour. Its parts may go past 1.
#[derive(Operator)]
#[output(Output, "The colour.")]
pub struct Color {
    /// The colour.
    #[input(name = "RGBA", default = Vec4::ONE, color)]
    rgba: Vec4,
}

impl Eval for Color {
    type Output = Vec4;

    fn eval(self, _: &mut Cx) -> Result<Vec4> {
        Ok(self.rgba)
    }
}
