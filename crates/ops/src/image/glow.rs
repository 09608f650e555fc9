use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Command, DrawState, Gpu, RenderError, Target, Texture, TextureDesc, shader};

use super::blur::Blur;
use super::passes::{Lighting, blur, halved};
use crate::drawing::{BlendMode, Quad};
use crate::pass::RgbBlendMode;

static PASS: Builtin = shader!("glow.wgsl");

/// Each blur of the chain: its name in the shader, how often its picture is halved, and its share of Radius and Intensity.
const LAYERS: [(&str, u32, f32, f32); 4] =
    [("core", 1, 1.0, 1.0), ("near", 2, 3.0, 2.0), ("middle", 2, 3.0, 2.0), ("far", 3, 3.0, 2.0)];

/// Surrounds everything in an image with soft light, which also shows on transparency. A wide glow costs no more than
/// a narrow one.
#[derive(Operator)]
#[output(ImgOutput, "The picture with its glow.")]
#[output(Output, "The same, drawn over the whole screen.")]
pub struct Glow {
    /// The picture that glows.
    texture: Texture,
    /// The reach of the innermost glow, as a share of the picture's height. The outermost reaches ten times as far.
    #[input(default = 0.5, range = 0.0..=5.0, unit = "percent")]
    radius: f32,
    /// How bright it is. Above 0.5 the outer glows outshine the inner ones.
    #[input(default = 0.5, range = 0.1..=1.0)]
    intensity: f32,
    /// Adds the innermost glow this many more times.
    #[input(range = 0.0..=10.0)]
    amplify_core: f32,
    /// Is added to the glow. Below 0, dark things stop glowing.
    #[input(range = -0.2..=0.2)]
    threshold: f32,
    /// Multiplies the glow.
    #[input(default = Vec4::ONE, color, range = 0.0..=1.0)]
    color: Vec4,
    /// The higher this is, the finer the blurs.
    #[input(default = 12.0, range = 1.0..=64.0)]
    samples: f32,
    /// How the glow combines with the picture.
    #[input(default = BlendMode::Additive)]
    blend_mode: BlendMode,
}

impl Eval for Glow {
    type Output = (Texture, Command);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let (gpu, size) = (cx.gpu()?, self.texture.size());
        let light = self.light(gpu)?;
        let lighting =
            Lighting { light_color: self.color, ..Lighting::additive(&self.texture, &light) };
        let picture = match self.blend_mode {
            BlendMode::Additive => lighting.render(gpu)?,
            BlendMode::Normal => Lighting { mode: RgbBlendMode::Normal, ..lighting }.render(gpu)?,
            mode => {
                let layers = vec![
                    Quad::flat(self.texture, BlendMode::None).filling_screen(),
                    Quad { color: self.color, ..Quad::flat(light, mode) }.filling_screen(),
                ];
                let desc = TextureDesc::new(size, Texture::WORKING_FORMAT);
                Target { desc, clear: Vec4::ZERO, depth: false }.render(
                    gpu,
                    &Command::sequence(layers),
                    &DrawState::default(),
                )?
            }
        };
        Ok((picture.clone(), Quad::flat(picture, BlendMode::Normal).filling_screen()))
    }
}

impl Glow {
    /// The sum of the four blurs, at half size.
    fn light(&self, gpu: &Gpu) -> Result<Texture, RenderError> {
        let size = self.texture.size();
        let mut layer =
            PASS.image(gpu, halved(size, 1), &Bindings::new().texture("core", &self.texture))?;
        let mut sum =
            Bindings::new().constant("SUMS", true).value("core_weight", 1.0 + self.amplify_core);
        for (name, halvings, reach, strength) in LAYERS {
            let blur = Blur {
                samples: self.samples / 2.0,
                opacity: strength * self.intensity,
                offset: if name == "core" { self.threshold } else { 0.0 },
                ..blur(layer, reach * self.radius)
            };
            layer = blur.render(gpu, halved(size, halvings))?;
            sum = sum.texture(name, &layer);
        }
        PASS.image(gpu, halved(size, 1), &sum)
    }
}
