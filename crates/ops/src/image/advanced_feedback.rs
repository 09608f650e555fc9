use glam::{Vec2, Vec3};
use tiller_eval::{Change, Cx, Eval, Lazy, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Command, DrawState, Gpu, RenderError, Space, Target, Texture, shader};

use super::passes::{blur, halved};
use crate::drawing::{BlendMode, Frame, Frames, Quad};

static FLOW: Builtin = shader!("advanced_feedback.wgsl", "../../wgsl/lib/neighbours.wgsl");

/// Draws commands over its own last frame, which flows along its contours and drifts in colour, like ink in water.
/// Every amount is per frame.
#[derive(Operator)]
#[op(stateful)]
#[output(ColorBuffer, "The picture.")]
pub struct AdvancedFeedback {
    /// What to draw on top, under the default camera.
    command: Vec<Lazy<Command>>,
    /// How fast the picture flows, in proportion to the slope of its brightness.
    #[input(default = 15.0)]
    displacement: f32,
    /// Darkens the slopes.
    #[input(default = 0.4, range = -1.0..=1.0)]
    shade: f32,
    /// Smooths the slopes, which makes wider swirls.
    #[input(default = 4.0, range = 0.0..=10.0, unit = "percent")]
    blur_radius: f32,
    /// How far apart brightness is compared for the slope.
    #[input(default = 0.2, unit = "pixels")]
    sample_distance: f32,
    /// How far apart colours are compared for AmplifyEdges.
    #[input(default = 1.263, range = 0.0..=300.0, unit = "pixels")]
    sample_radius: f32,
    /// Turns the flow. At 90 it follows the contours.
    #[input(default = -15.0, range = -180.0..=180.0, unit = "degrees")]
    twist: f32,
    /// Above 1 the picture grows.
    #[input(default = 1.0, range = 0.9..=1.1)]
    zoom: f32,
    /// Turns the picture anticlockwise.
    #[input(range = -1.0..=1.0, unit = "degrees")]
    rotate: f32,
    /// Moves the picture, in picture heights with y pointing up.
    #[input(range = -0.1..=0.1)]
    offset: Vec2,
    /// A flow the other way, as fast on any slope.
    #[input(range = -0.1..=0.1)]
    displace_offset: f32,
    /// Turns the hues.
    #[input(default = 0.3, unit = "degrees")]
    shift_hue: f32,
    /// Is added to the saturation.
    #[input(range = -0.01..=0.01)]
    shift_saturation: f32,
    /// Is added to the brightness. Below 0, trails fade.
    #[input(range = -0.01..=0.01)]
    shift_brightness: f32,
    /// Dims large bright areas, so that the picture does not burn out.
    #[input(default = 1.0, range = 0.0..=20.0)]
    limit_brights: f32,
    /// Brightens edges.
    #[input(default = 0.141, range = -1.0..=1.0)]
    amplify_edges: f32,
    /// Forgets the last frame while it is on.
    #[input(trigger)]
    reset: bool,
    /// Off, the last picture is kept.
    #[input(default = true)]
    is_enabled: bool,
}

impl Eval for AdvancedFeedback {
    type Output = Texture;

    fn eval(self, cx: &mut Cx) -> Result<Texture> {
        let before = Frames::previous(cx).filter(|_| !self.reset);
        let color = match &before {
            Some(last) if !self.is_enabled => last.color.clone(),
            last => self.draw(cx, last.as_ref())?,
        };
        cx.keep(Frames { before, now: Frame { color: color.clone(), depth: None, normals: None } });
        Ok(color)
    }
}

impl AdvancedFeedback {
    fn draw(&self, cx: &mut Cx, last: Option<&Frame>) -> Result<Texture> {
        let fresh = cx.pull_all(
            self.command.iter().map(|command| (command, [Change::Space(Space::default())])),
        )?;
        let gpu = cx.gpu()?;
        let flowed = last.map(|last| self.flow(gpu, &last.color)).transpose()?;
        let backdrop = flowed.map(|flowed| Quad::flat(flowed, BlendMode::None).filling_screen());
        let command =
            Command::sequence(backdrop.into_iter().chain(fresh.into_iter().flatten()).collect());
        let state = DrawState { shading: cx.shading().clone(), space: Space::default() };
        Ok(Target::new(cx.resolution(), Texture::WORKING_FORMAT).render(gpu, &command, &state)?)
    }

    fn flow(&self, gpu: &Gpu, last: &Texture) -> Result<Texture, RenderError> {
        let blurred = blur(last.clone(), self.blur_radius).render(gpu, halved(last.size(), 1))?;
        let bindings = Bindings::new()
            .texture("last", last)
            .texture("blurred", &blurred)
            .value(
                "shift",
                Vec3::new(self.shift_hue / 360.0, self.shift_saturation, self.shift_brightness),
            )
            .value("offset", self.offset * Vec2::new(1.0, -1.0))
            .value("amount", self.displacement / 100.0)
            .value("drift", self.displace_offset / 100.0)
            .value("shade", self.shade)
            .value("slope_radius", self.sample_distance / 2.0)
            .value("edge_radius", self.sample_radius)
            .value("twist", self.twist)
            .value("zoom", self.zoom)
            .value("turn", self.rotate.to_radians())
            .value("dimming", self.limit_brights / 10.0)
            .value("edge_gain", self.amplify_edges / 100.0);
        FLOW.image(gpu, last.size(), &bindings)
    }
}
