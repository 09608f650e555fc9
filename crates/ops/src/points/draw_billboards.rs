use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec4};
use tiller_eval::{Choice, Cx, Eval, Operator, Result};
use tiller_graph::{Curve, Gradient, Interpolation, Key};
use tiller_render::shader::Builtin;
use tiller_render::{Command, Points, Texture, shader};

use super::marks::{Marks, with_picture};
use super::uniforms;
use crate::drawing::{BlendMode, CullMode, raster};
use crate::pass::{curve_texture, gradient, gradient_texture};

/// Draws a small picture at each point, whose colour, size and turn can vary from one to the next.
#[derive(Operator)]
#[output(Output, "The drawn boards.")]
pub struct DrawBillboards {
    /// The points.
    g_points: Points,
    /// Half a board's side, in hundredths of a unit.
    #[input(default = 1.0, range = 0.0..=100.0)]
    scale: f32,
    /// Scales its width and height.
    #[input(default = Vec2::ONE)]
    stretch: Vec2,
    /// Whether F1 multiplies the size.
    #[input(default = true)]
    use_w_for_scale: bool,
    /// Whether the point's scale applies.
    #[input(default = true)]
    use_point_scale: bool,
    /// Moves each board along its own axes, in half sides.
    offset: Vec3,
    /// Facing the camera upright, facing it and rolling with the point, or turned as the point is.
    #[input(default = Orientation::RotatedBillboard)]
    orientation: Orientation,
    /// Turns each board about RotationAxis.
    #[input(range = -180.0..=180.0, unit = "degrees")]
    rotate_z: f32,
    /// The axis of its own that a board turns about.
    #[input(default = Vec3::new(0.0, 0.0, 1.0))]
    rotation_axis: Vec3,
    /// Multiplies the three random amounts.
    #[input(range = 0.0..=1.0)]
    randomize: f32,
    /// Each whole number gives other random values.
    random_phase: f32,
    /// The most that a board moves along each axis.
    #[input(default = Vec3::splat(0.01))]
    random_position: Vec3,
    /// The most that it turns.
    #[input(default = 180.0, range = -180.0..=180.0, unit = "degrees")]
    random_rotate: f32,
    /// The largest share by which it grows or shrinks.
    #[input(default = 1.0)]
    random_scale: f32,
    /// Multiplies the point's colour.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// What picks from ColorVariations: chance with or without RandomPhase, the order, F1, or the depth in the fog.
    color_variation_mode: Distribution,
    /// Multiplies the colour.
    #[input(default = gradient(&[(0.0, [1.0; 4]), (1.0, [1.0; 4])]))]
    color_variations: Arc<Gradient>,
    /// What picks from Scales.
    scale_distribution: Distribution,
    /// Multiplies the size.
    #[input(default = Arc::new(Curve::new([0.0, 1.0].map(|time| Key::new(time, 1.0, Interpolation::Linear)))))]
    scales: Arc<Curve>,
    /// The share of the list over which Spread runs from 0 to 1.
    #[input(default = 1.0)]
    spread_length: f32,
    /// Slides Spread along.
    spread_phase: f32,
    /// Makes Spread run there and back.
    spread_ping_pong: bool,
    /// Starts Spread over past its ends.
    spread_repeat: bool,
    /// The picture. Without one, boards are plain.
    #[input(name = "Texture_")]
    texture: Option<Texture>,
    /// What picks a cell of the texture.
    atlas_mode: Distribution,
    /// The columns and rows of cells in the texture.
    #[input(default = IVec2::ONE)]
    atlas_size: IVec2,
    /// Is laid over the screen, and changes the boards that are under it.
    fx_texture: Option<Texture>,
    /// Whether it tints them, or turns by red, enlarges by green and randomises by blue.
    fx_texture_mode: Effect,
    /// Multiplies the effect of each channel.
    #[input(default = Vec4::ONE)]
    fx_texture_amount: Vec4,
    /// How it mixes with what is already drawn.
    blend_mode: BlendMode,
    /// Whether it hides what is drawn behind it later.
    #[input(default = true)]
    enable_depth_write: bool,
    /// Parts with no more alpha than this are left out.
    #[input(default = 0.01, range = 0.0..=1.0)]
    alpha_cut: f32,
    /// Fades a board that comes near enough to fill the view.
    too_close_fade_out: bool,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Orientation {
    Billboard,
    RotatedBillboard,
    PointRotation,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Distribution {
    RandomWithPhase,
    Scatter,
    Spread,
    UseW,
    UseFogDistance,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Effect {
    UseColor,
    #[choice(name = "UseAs_RotateScaleScatter")]
    UseAsRotateScaleScatter,
}

impl Eval for DrawBillboards {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        static BILLBOARDS: Builtin =
            shader!("draw_billboards.wgsl", "marks.wgsl", "../../wgsl/lib/scatter.wgsl");
        let (gpu, half_size) = (cx.gpu()?, 0.01 * self.scale * self.stretch);
        let inputs = uniforms!(self:
            use_w_for_scale as i32, use_point_scale as i32, offset, orientation as i32, rotate_z, rotation_axis,
            randomize, random_phase, random_position, random_rotate, random_scale,
            color, color_variation_mode as i32, scale_distribution as i32, atlas_mode as i32, atlas_size,
            spread_length, spread_phase, spread_ping_pong as i32, spread_repeat as i32,
            fx_texture_mode as i32, fx_texture_amount, too_close_fade_out as i32
        );
        let mut bindings = inputs
            .value("half_size", half_size)
            .value("alpha_cut_off", self.alpha_cut)
            .texture("colors", &gradient_texture(gpu, &self.color_variations)?)
            .texture("scales", &curve_texture(gpu, &self.scales)?);
        if let Some(effects) = &self.fx_texture {
            bindings = bindings.texture("effects", effects).constant("HAS_EFFECTS", true);
        }
        let raster = raster(self.blend_mode, CullMode::None, true, self.enable_depth_write);
        let marks = Marks {
            points: self.g_points,
            bindings: with_picture(bindings, self.texture.as_ref()),
            raster,
        };
        Ok(marks.quads(&BILLBOARDS, half_size.abs().max_element()).into())
    }
}
