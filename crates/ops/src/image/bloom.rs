use std::sync::Arc;

use glam::{Vec2, Vec4};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_graph::{Gradient, GradientStep};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Texture, shader};

use super::passes::{Lighting, halved};
use crate::math::gain_and_bias;

static PASS: Builtin = shader!("bloom.wgsl");

const MAX_LEVELS: i32 = 12;
/// Levels count from the pixels of a picture this high, so that a small preview blooms like a large export.
const REFERENCE_HEIGHT: f32 = 1080.0;

/// Lets the bright parts of an image bleed light, near and far, which also shows on transparency. How far it reaches
/// hardly changes the cost.
#[derive(Operator)]
#[output(Result, "The picture with its bloom.")]
pub struct Bloom {
    /// The picture that blooms.
    image: Texture,
    /// Multiplies the light.
    #[input(default = 6.0, range = 0.0..=100.0)]
    intensity: f32,
    /// How much red, green and blue count towards a pixel's brightness. Alpha multiplies all three.
    #[input(default = Vec4::new(0.299, 0.587, 0.114, 1.0), range = 0.0..=1.0)]
    color_weights: Vec4,
    /// Darker pixels give no light.
    #[input(default = 0.25, range = 0.0..=5.0)]
    threshold: f32,
    /// Tints the light, from the nearest to the farthest.
    #[input(default = Arc::new(white()))]
    glow_gradient: Arc<Gradient>,
    /// Shifts the light between near and far. A higher bias keeps it nearer.
    #[input(default = Vec2::splat(0.5), range = 0.0..=1.0)]
    gain_and_bias: Vec2,
    /// Each level, up to 12, reaches twice as far as the one before. The tenth spans the picture.
    #[input(default = 10)]
    max_levels: i32,
    /// Multiplies the blur within each level.
    #[input(default = 1.0)]
    blur: f32,
    /// Counts what is brighter than white as white, which calms flickering highlights.
    clamp: bool,
}

impl Eval for Bloom {
    type Output = Texture;

    fn eval(self, cx: &mut Cx) -> Result<Texture> {
        let gpu = cx.gpu()?;
        let reading =
            |source: &Texture| Bindings::new().texture("source", source).value("spread", self.blur);
        let bright = reading(&self.image)
            .constant("TAKES_BRIGHT", true)
            .value("weights", self.color_weights.truncate() * self.color_weights.w)
            .value("threshold", self.threshold)
            .value("ceiling", if self.clamp { 1.0_f32 } else { 1000.0 });

        let mut smallest = PASS.image(gpu, halved(self.image.size(), 1), &bright)?;
        let mut larger = Vec::new();
        for _ in 1..(self.levels() - self.unseen_levels()).ceil() as i32 {
            let next = PASS.image(gpu, halved(smallest.size(), 1), &reading(&smallest))?;
            larger.push(std::mem::replace(&mut smallest, next));
        }

        let (mut light, mut tint) = (smallest, self.tint(larger.len()));
        for (level, own) in larger.iter().enumerate().rev() {
            let sum = reading(&light)
                .constant("ADDS", true)
                .value("source_tint", tint)
                .texture("own", own)
                .value("own_tint", self.tint(level));
            (light, tint) = (PASS.image(gpu, own.size(), &sum)?, Vec4::ONE);
        }
        let light_color = tint.with_w(self.intensity);
        Ok(Lighting { light_color, ..Lighting::additive(&self.image, &light) }.render(gpu)?)
    }
}

impl Bloom {
    fn levels(&self) -> f32 {
        self.max_levels.clamp(1, MAX_LEVELS) as f32
    }

    /// How many of the first levels are finer than this picture's pixels. Negative for a large picture.
    fn unseen_levels(&self) -> f32 {
        (REFERENCE_HEIGHT / self.image.size().y as f32).log2()
    }

    /// The colour of one step of the pyramid, times its share of the light. The shares sum to 1.
    fn tint(&self, step: usize) -> Vec4 {
        let level = step as f32 + self.unseen_levels();
        let up_to = |level: f32| gain_and_bias(level / self.levels(), self.gain_and_bias);
        let share = up_to(level + 1.0) - if step == 0 { 0.0 } else { up_to(level) };
        let color = self.glow_gradient.sample(level / (self.levels() - 1.0).max(1.0));
        color * color.w * share
    }
}

fn white() -> Gradient {
    Gradient::new(Default::default(), vec![GradientStep { position: 0.0, color: Vec4::ONE }])
}
