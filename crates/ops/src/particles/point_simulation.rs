use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::Builtin;
use tiller_render::{Points, shader};

use super::state::{Controls, with_history};
use crate::points::{compute_points, uniforms};

/// Remembers points from frame to frame, as the Sim operators wired straight after it leave them.
#[derive(Operator)]
#[op(stateful)]
#[output(OutBuffer, "The points as the last frame left them.")]
pub struct PointSimulation {
    /// Where the points start. They start over when their number changes or time runs backwards.
    g_points: Points,
    /// The share of the way back to GPoints that they go in each frame.
    #[input(default = 0.005, range = 0.0..=1.0)]
    mix_original: f32,
    /// Starts over when it turns on.
    #[input(trigger)]
    reset: bool,
    /// Off, they are not pulled back.
    #[input(default = true)]
    update: bool,
    /// Fills the list up to this length with separators.
    min_capacity: i32,
}

impl Eval for PointSimulation {
    type Output = Points;

    fn eval(self, cx: &mut Cx) -> Result<Points> {
        static PULL_BACK: Builtin = shader!("point_simulation.wgsl", "../points/kernel.wgsl");
        let gpu = cx.gpu()?;
        let count = self.g_points.count().max(self.min_capacity.max(0).unsigned_abs());
        let controls = Controls { running: self.update, reset: self.reset };
        controls.advance_points(cx, count.into(), |last, seconds| {
            let bindings = uniforms!(self: mix_original).value("count", self.g_points.count());
            let bindings = with_history(bindings, &self.g_points, last.filter(|_| seconds > 0.0));
            compute_points(gpu, &PULL_BACK, count.into(), bindings)
        })
    }
}
