use glam::Vec4;
use tiller_eval::{Choice, Cx, Eval, Lazy, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{
    Command, Draw, Environment, Geometry, Setting, Surface, Texture, Topology, shader,
};

use super::panorama::{Room, prefiltered};

/// Lights what is inside it with a panorama, and can show that as the background.
#[derive(Operator)]
#[output(Output, "The command, in these surroundings.")]
pub struct SetEnvironment {
    /// What it lights.
    sub_tree: Lazy<Command>,
    /// An equirectangular panorama.
    texture: Option<Texture>,
    /// Multiplies the light.
    #[input(default = 0.5)]
    exposure: f32,
    /// Whether the panorama is drawn.
    #[input(default = true)]
    render_background: bool,
    /// How blurred it is drawn.
    #[input(default = 0.06, range = 0.0..=1.0)]
    background_blur: f32,
    /// Multiplies the background.
    #[input(default = Vec4::ONE, range = 0.0..=1.0, color)]
    background_color: Vec4,
    /// How far away the background is. It hides what is farther.
    #[input(default = 900.0)]
    background_distance: f32,
    /// Multiplies the samples taken to blur the panorama, by up to 8.
    #[input(default = 1.0, range = 0.25..=8.0)]
    quality_factor: f32,
    /// Turns the panorama about Y.
    #[input(unit = "turns")]
    orientation: f32,
    /// The surroundings when there is no Texture. The Studio lights from the sides and leaves floors dark.
    fallback: Fallback,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Fallback {
    Studio,
    Cathedral,
    Black,
}

impl Eval for SetEnvironment {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        let gpu = cx.gpu()?;
        let panorama = match (&self.texture, self.fallback) {
            (Some(panorama), _) => Some(panorama.clone()),
            (None, Fallback::Studio) => Some(Room::Studio.panorama(gpu)?),
            (None, Fallback::Cathedral) => Some(Room::Cathedral.panorama(gpu)?),
            (None, Fallback::Black) => None,
        };
        let map = panorama.map(|it| prefiltered(gpu, &it, self.quality_factor)).transpose()?;
        let exposure = if map.is_some() { self.exposure } else { 0.0 };
        let setting = Setting::Environment(Environment { map, exposure, turns: self.orientation });
        let background = if self.render_background {
            Command::with(setting.clone(), self.background())
        } else {
            Command::default()
        };
        Ok(Command::sequence(vec![background, cx.draw_with(&[setting], &[self.sub_tree])?]))
    }
}

impl SetEnvironment {
    fn background(&self) -> Command {
        static BACKGROUND: Builtin = shader!("background.wgsl");
        let bindings = Bindings::new()
            .value("color", self.background_color)
            .value("blur", self.background_blur)
            .value("distance", self.background_distance);
        let surface = Some(Surface { color: self.background_color, ..Surface::default() });
        Draw {
            surface,
            ..Draw::new(&BACKGROUND, bindings, Geometry::Generated(Topology::Triangles, 3))
        }
        .into()
    }
}
