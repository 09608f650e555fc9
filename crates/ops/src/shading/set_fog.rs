use glam::Vec4;
use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Command, Fog, Setting};

/// Fades what is inside it towards a colour with distance. The background is left alone.
#[derive(Operator)]
#[output(Output, "The command, in fog.")]
pub struct SetFog {
    /// What is in the fog.
    command: Lazy<Command>,
    /// The depth at which the fog is densest.
    #[input(default = 10.0, range = 0.0..=100.0)]
    distance: f32,
    /// Above 1 the fog starts later, below 1 sooner.
    #[input(default = 2.0)]
    bias: f32,
    /// The fog's colour. Alpha is its strength.
    #[input(default = Vec4::new(0.0, 0.0, 0.0, 1.0), color)]
    color: Vec4,
}

impl Eval for SetFog {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        cx.draw_with(
            &[Setting::Fog(Fog { color: self.color, distance: self.distance, bias: self.bias })],
            &[self.command],
        )
    }
}
