use std::f32::consts::TAU;

use glam::{IVec2, Vec2};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::Texture;
use tiller_render::shader::Bindings;

use super::passes::{MAX_TAPS, Smear};
use crate::pass::{Filter, Wrap, output_size};

const TAPS_IN_TENT: i32 = 3;
/// With fewer, a second pass costs more than it saves.
const FEWEST_TAPS_TO_SPLIT: i32 = 12;

/// Smears an image along one direction, like fast motion.
#[derive(Operator)]
#[output(TextureOutput, "The smeared picture.")]
pub struct DirectionalBlur {
    /// The picture to smear.
    image: Texture,
    /// How far colours spread each way, in picture widths.
    #[input(default = 0.1, range = 0.0..=2.0)]
    size: f32,
    /// How many steps the smear has on each side, up to 128. From 12 on, without FxTextures, they go up in threes.
    #[input(default = 16.0)]
    samples: f32,
    /// 0 is horizontal, and more turns it anticlockwise.
    #[input(range = -180.0..=180.0, unit = "degrees")]
    angle: f32,
    /// Its red turns the direction at each place, and its green lengthens the smear.
    fx_textures: Option<Texture>,
    /// How far full red turns it.
    #[input(default = 1.0, unit = "turns")]
    fx_angle_factor: f32,
    /// How much full green adds, as a share of Size.
    #[input(range = 0.0..=10.0)]
    fx_size_factor: f32,
    /// Smears a second time, to fill the gaps between samples.
    refinement_pass: bool,
    /// Samples on each side in the second pass, up to 128.
    #[input(default = 6)]
    refinement_samples: i32,
    /// How much farther than one gap the second pass reaches, as a share of Size.
    #[input(range = 0.0..=1.0)]
    refine_size_factor: f32,
    /// What lies beyond the image's edges.
    #[input(default = Wrap::Clamp)]
    wrap: Wrap,
    /// The size. Zero follows the input image; negative follows the output.
    #[input(unit = "pixels")]
    resolution: IVec2,
}

impl Eval for DirectionalBlur {
    type Output = Texture;

    fn eval(self, cx: &mut Cx) -> Result<Texture> {
        let (gpu, size) = (cx.gpu()?, output_size(self.resolution, Some(&self.image), cx));
        let mut extras = self.wrap.bind(Filter::default(), Bindings::new());
        if let Some(steering) = &self.fx_textures {
            extras = extras.constant("STEERED", true).texture("steering", steering).value(
                "steering_factors",
                Vec2::new(self.fx_angle_factor * TAU, self.fx_size_factor),
            );
        }
        let reach = Vec2::from_angle(-self.angle.to_radians()) * self.size;
        let taps = (self.samples as i32).clamp(0, MAX_TAPS);
        let mut main = Smear { reach, taps, last_weight: 0.1 };
        let mut image = self.image;
        // A short tent stands in for two of every three taps, where all pixels smear the same way.
        if taps >= FEWEST_TAPS_TO_SPLIT && self.fx_textures.is_none() {
            main.taps = taps / TAPS_IN_TENT;
            let gap = reach / (main.taps as f32 + 0.5);
            main.reach = gap * main.taps as f32;
            let tent = Smear { reach: gap, taps: TAPS_IN_TENT, last_weight: 0.0 };
            image = tent.render(gpu, &image, size, extras.clone())?;
        }
        let smeared = main.render(gpu, &image, size, extras.clone())?;
        if !self.refinement_pass {
            return Ok(smeared);
        }
        let reach = reach * (1.0 / taps.max(1) as f32 + self.refine_size_factor);
        Ok(Smear { reach, taps: self.refinement_samples, last_weight: 0.1 }
            .render(gpu, &smeared, size, extras)?)
    }
}
