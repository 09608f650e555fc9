use glam::{Vec3, Vec4};
use tiller_eval::{Cx, Eval, Operator, Result};

/// Makes a colour from hue, saturation and lightness.
#[derive(Operator)]
#[op(name = "HSLToColor")]
#[output(Color, "The colour.")]
pub struct HslToColor {
    /// Around the wheel from red: green is 1/3 and blue 2/3.
    #[input(range = 0.0..=1.0, unit = "turns")]
    hue: f32,
    /// From grey to pure.
    #[input(range = 0.0..=1.0)]
    saturation: f32,
    /// From black through the pure colour to white.
    #[input(default = 0.5000001, range = 0.0..=1.0)]
    lightness: f32,
    /// Opacity.
    #[input(default = 1.0, range = 0.0..=1.0)]
    alpha: f32,
}

impl Eval for HslToColor {
    type Output = Vec4;

    fn eval(self, _: &mut Cx) -> Result<Vec4> {
        let reach = self.saturation * self.lightness.min(1.0 - self.lightness);
        let twelfths =
            Vec3::new(0.0, 8.0, 4.0).map(|start| (start + self.hue * 12.0).rem_euclid(12.0));
        let rgb =
            twelfths.map(|at| self.lightness - reach * (at - 3.0).min(9.0 - at).clamp(-1.0, 1.0));
        Ok(rgb.extend(self.alpha))
    }
}
