use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};

/// Makes a colour from red, green, blue and alpha.
#[derive(Operator)]
#[output(Result, "The colour.")]
pub struct RgbaToColor {
    /// Red.
    #[input(default = 1.0, range = 0.0..=1.0)]
    r: f32,
    /// Green.
    #[input(default = 1.0, range = 0.0..=1.0)]
    g: f32,
    /// Blue.
    #[input(default = 1.0, range = 0.0..=1.0)]
    b: f32,
    /// Opacity.
    #[input(default = 1.0, range = 0.0..=1.0)]
    a: f32,
}

impl Eval for RgbaToColor {
    type Output = Vec4;

    fn eval(self, _: &mut Cx) -> Result<Vec4> {
        Ok(Vec4::new(self.r, self.g, self.b, self.a))
    }
}
