use glam::Vec4;
use tiller_eval::{Choice, Cx, Eval, Operator, Result};

/// Combines two colours.
#[derive(Operator)]
#[output(Color, "The combined colour.")]
pub struct BlendColors {
    /// The colour underneath.
    #[input(default = Vec4::ONE, color)]
    color_a: Vec4,
    /// The colour on top.
    #[input(default = Vec4::ONE, color)]
    color_b: Vec4,
    /// How much ColorB counts.
    #[input(default = 1.0, range = 0.0..=1.0)]
    factor: f32,
    /// Blend lays ColorB over ColorA by its alpha.
    mode: Mode,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Mode {
    Mix,
    Multiply,
    Add,
    Blend,
}

impl Eval for BlendColors {
    type Output = Vec4;

    fn eval(self, _: &mut Cx) -> Result<Vec4> {
        let (under, over) = (self.color_a, self.color_b);
        let combined = match self.mode {
            Mode::Mix => over,
            Mode::Multiply => under * over,
            Mode::Add => under + over,
            Mode::Blend => under.lerp(over.with_w(1.0), over.w),
        };
        Ok(under.lerp(combined, self.factor))
    }
}
