use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Points, limits, shader};

use super::state::{Controls, with_history};
use crate::points::compute_points;

/// Gives each point a trail of where it was in the last frames, for DrawLines.
#[derive(Operator)]
#[op(stateful)]
#[output(OutBuffer, "Each trail from newest to oldest, and a separator.")]
pub struct PointTrailFast {
    /// The points to follow. The trails start over when their number changes.
    g_points: Points,
    /// How many frames a trail holds. Trails that would pass the limit of points are shortened.
    #[input(default = 100, range = 1..=1000)]
    trail_length: i32,
    /// Off, the trails stay as they are.
    #[input(default = true)]
    is_enabled: bool,
    /// Starts the trails over when it turns on.
    #[input(trigger)]
    reset: bool,
    /// Breaks a trail where its point jumps further than this in one frame. 0 never does.
    add_seperator_threshold: f32,
}

impl Eval for PointTrailFast {
    type Output = Points;

    fn eval(self, cx: &mut Cx) -> Result<Points> {
        static TRAILS: Builtin = shader!("point_trail_fast.wgsl", "../points/kernel.wgsl");
        let (gpu, length) = (cx.gpu()?, self.length_that_fits(cx));
        let count = u64::from(self.g_points.count()) * u64::from(length + 1);
        let controls = Controls { running: self.is_enabled, reset: self.reset };
        controls.advance_points(cx, count, |last, _| {
            let bindings = Bindings::new()
                .value("trail_length", length)
                .value("longest_jump", self.add_seperator_threshold);
            compute_points(gpu, &TRAILS, count, with_history(bindings, &self.g_points, last))
        })
    }
}

impl PointTrailFast {
    fn length_that_fits(&self, cx: &mut Cx) -> u32 {
        let (wanted, trails) = (self.trail_length.max(1).unsigned_abs(), self.g_points.count());
        let longest = (limits::POINTS as u32 / trails.max(1)).max(2) - 1;
        if wanted > longest {
            let limit = limits::POINTS;
            let message = format!(
                "{trails} trails hold {longest} frames each, not {wanted}: a list has at most {limit} points"
            );
            cx.warn("TrailLength", message);
        }
        wanted.min(longest)
    }
}
