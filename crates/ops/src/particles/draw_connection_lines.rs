use std::sync::Arc;

use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_graph::Gradient;
use tiller_render::shader::Builtin;
use tiller_render::{Command, Gpu, Points, limits, shader};

use super::state::{Controls, stands_still, with_history};
use crate::drawing::{BlendMode, CullMode, raster};
use crate::pass::{gradient, gradient_texture};
use crate::points::{Factor, Marks, compute_points, uniforms, with_picture};

const MOST_LINES_PER_STEP: u64 = 10_000;

/// Keeps linking points to their neighbours, with lines that follow them and fade.
#[derive(Operator)]
#[op(stateful)]
#[output(Output, "The drawn lines.")]
pub struct DrawConnectionLines {
    /// The points.
    #[input(name = "PointsA_")]
    points_a: Points,
    /// The furthest that a neighbour may be. Up to 4096 points are tried for each line.
    #[input(default = 0.5, range = 0.001..=100.0)]
    cell_size: f32,
    /// Starts every line at the point with this index. Below 0, any point will do.
    #[input(default = -1)]
    test_index: i32,
    /// Off, lines neither appear nor age.
    #[input(default = true)]
    is_enabled: bool,
    /// How many frames a line lasts.
    #[input(default = 200, range = 1..=1000)]
    step_count: i32,
    /// How many lines appear in each frame, up to 10,000.
    #[input(default = 10, range = 1..=100)]
    lines_per_step: i32,
    /// A line's colour as it ages.
    #[input(default = fading_in_and_out())]
    color_over_lifetime: Arc<Gradient>,
    /// Multiplies the colour.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// The width, in thousandths of the picture's height.
    #[input(default = 3.0)]
    line_width: f32,
    /// From always the nearest neighbour to any one.
    #[input(default = 1.0, range = 0.0..=1.0)]
    scatter_look_up: f32,
    /// The colour from a line's start to its end.
    #[input(default = spark())]
    line_gradient: Arc<Gradient>,
    /// How it mixes with what is already drawn.
    #[input(default = BlendMode::Additive)]
    blend_mode: BlendMode,
    /// Whether it hides what is drawn behind it later.
    enable_z_write: bool,
    /// Removes the lines when it turns on.
    #[input(trigger)]
    reset: bool,
}

impl Eval for DrawConnectionLines {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        let gpu = cx.gpu()?;
        let per_step = self.lines_per_step.max(0).unsigned_abs();
        limits::check("the number of lines in each step", per_step.into(), MOST_LINES_PER_STEP)?;
        if self.points_a.count() == 0 {
            return Ok(Command::default());
        }
        let controls = Controls { running: self.is_enabled, reset: self.reset };
        let links = controls.advance(cx, |_| true, |last, _| self.link(gpu, last, per_step))?;
        // Lines that stand still in time must still follow their points, and an edit to their colours.
        let links = if self.is_enabled && !stands_still::<Links>(cx) {
            links
        } else {
            self.link(gpu, Some(&links), 0)?
        };

        let bindings = uniforms!(self: color)
            .value("uv_scale", 1.0f32)
            .value("uv_scale_fx", Factor::F1 as i32);
        let bindings = with_picture(bindings, Some(&gradient_texture(gpu, &self.line_gradient)?));
        let raster = raster(self.blend_mode, CullMode::None, true, self.enable_z_write);
        Ok(Marks { points: links.ends, bindings, raster }.lines(self.line_width / 1000.0))
    }
}

#[derive(Clone)]
struct Links {
    ends: Points,
    steps: u32,
}

impl DrawConnectionLines {
    /// The `last` lines at their points' present places, after `added` new ones.
    fn link(&self, gpu: &Gpu, last: Option<&Links>, added: u32) -> Result<Links> {
        static LINK: Builtin = shader!("draw_connection_lines.wgsl", "../points/kernel.wgsl");
        let steps = last.map_or(0, |last| last.steps.wrapping_add(1));
        let bindings = uniforms!(self: test_index, cell_size, scatter_look_up)
            .value("added", added)
            .value("steps", steps)
            .texture("colors", &gradient_texture(gpu, &self.color_over_lifetime)?);
        let bindings = with_history(bindings, &self.points_a, last.map(|last| &last.ends));
        let count = 3 * self.step_count.max(0) as u64 * self.lines_per_step.max(0) as u64;
        Ok(Links { ends: compute_points(gpu, &LINK, count, bindings)?, steps })
    }
}

fn fading_in_and_out() -> Arc<Gradient> {
    gradient(&[(0.0, [1.0, 1.0, 1.0, 0.0]), (0.224, [1.0; 4]), (1.0, [0.325, 0.325, 0.507, 0.0])])
}

fn spark() -> Arc<Gradient> {
    gradient(&[
        (0.0, [1.0, 0.01, 0.0, 0.0]),
        (0.111, [1.0, 0.939, 0.606, 1.0]),
        (0.528, [0.589, 0.589, 0.589, 1.0]),
        (1.0, [0.105, 0.105, 0.105, 0.0]),
    ])
}
