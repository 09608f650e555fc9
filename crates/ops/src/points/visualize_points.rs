use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::Builtin;
use tiller_render::{Command, Draw, Geometry, Points, Raster, shader};

use super::marks::Marks;
use super::{compute_points, uniforms};
use crate::drawing::GizmoVisibility;

const MOST_MARKED: u32 = 10_000;
/// Three axes, a square and a circle of 24 sides, each with its separator.
const OUTLINE_POINTS: u32 = 3 * 3 + 6 + 26;

/// Shows where points are, how they are turned and what their indices are.
#[derive(Operator)]
#[output(Output, "The drawn marks.")]
pub struct VisualizePoints {
    /// The points.
    points: Points,
    /// Only On draws anything: pictures never depend on what is selected in the editor.
    #[input(default = GizmoVisibility::On)]
    visibility: GizmoVisibility,
    /// Draws a dot at each point.
    #[input(default = true)]
    show_center_points: bool,
    /// Draws each point's X, Y and Z in red, green and blue.
    #[input(default = true)]
    show_axis: bool,
    /// Writes each point's index beside it.
    #[input(default = true)]
    show_indices: bool,
    /// The length of the axes, and the circle's radius.
    #[input(default = 0.05, range = 0.0..=1.0)]
    size: f32,
    /// The width of lines, in tenths of the picture's height.
    #[input(default = 0.02)]
    line_thickness: f32,
    /// Multiplies every colour.
    #[input(default = Vec4::ONE, range = 0.0..=1.0, color)]
    color: Vec4,
    /// The radius of the dots.
    #[input(default = 0.003, range = 0.0..=1.0)]
    point_size: f32,
    /// Whether F1 scales the axes, square and circle.
    #[input(default = true)]
    use_w_for_size: bool,
    /// The first of up to 10,000 points that get more than a dot.
    start_index: i32,
    /// Outlines a square in each point's XY plane.
    show_sprite_plane: bool,
    /// Half that square's side, in hundredths of a unit.
    #[input(default = 10.0)]
    sprite_size: f32,
    /// Draws a circle in each point's XY plane.
    show_xy_radius: bool,
}

impl Eval for VisualizePoints {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        static OUTLINES: Builtin = shader!("point_outlines.wgsl", "kernel.wgsl");
        static NUMBERS: Builtin = shader!("point_numbers.wgsl", "marks.wgsl");
        if self.visibility != GizmoVisibility::On {
            return Ok(Command::default());
        }
        let first = self.start_index.max(0).unsigned_abs();
        let marked = self.points.count().saturating_sub(first).min(MOST_MARKED);
        let marks = |points: &Points| Marks {
            points: points.clone(),
            bindings: uniforms!(self: color).value("first", first),
            raster: Raster::default(),
        };

        let inputs = uniforms!(self:
            size, sprite_size, use_w_for_size as i32, show_axis as i32, show_sprite_plane as i32, show_xy_radius as i32
        );
        let bindings = inputs
            .value("first", first)
            .value("stride", OUTLINE_POINTS)
            .buffer("points", self.points.buffer());
        let outlines =
            compute_points(cx.gpu()?, &OUTLINES, (marked * OUTLINE_POINTS).into(), bindings)?;
        let mut commands = vec![marks(&outlines).lines(0.1 * self.line_thickness)];
        if self.show_center_points {
            commands.push(marks(&self.points).dots(self.point_size));
        }
        if self.show_indices {
            let instances = (first + marked).max(1).ilog10() + 1;
            commands.push(
                Draw {
                    geometry: Geometry::Quads(marked),
                    instances,
                    ..marks(&self.points).quads(&NUMBERS, self.size.abs())
                }
                .into(),
            );
        }
        Ok(Command::sequence(commands))
    }
}
