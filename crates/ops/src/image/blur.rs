use glam::{IVec2, UVec2, Vec2};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Gpu, RenderError, Texture, shader};

use crate::pass::{Filter, Wrap, output_size};

static PASS: Builtin = shader!("blur.wgsl");

/// Shrinking and enlarging blur too: as much as a kernel whose reach is the root of this, in the small picture's texels.
const RESIZING_REACH_SQUARED: f32 = 1.27;

/// Softens an image. A wide blur costs no more than a narrow one.
#[derive(Operator)]
#[output(TextureOutput, "The blurred picture.")]
pub struct Blur {
    /// The picture to blur.
    pub image: Texture,
    /// How far colours spread, as a share of the picture's height.
    #[input(default = 1.0, range = 0.0..=20.0, unit = "percent")]
    pub size: f32,
    /// More, up to 100, make a finer blur: it is computed on a picture small enough for this many samples to cover it.
    #[input(default = 8.0, range = 0.0..=100.0)]
    pub samples: f32,
    /// Is added to the colour after each of the two directions.
    pub offset: f32,
    /// Multiplies the colour after each of the two directions. Alpha is left alone.
    #[input(default = 1.0)]
    pub opacity: f32,
    /// The size. Zero follows the input image; negative follows the output.
    #[input(unit = "pixels")]
    pub resolution: IVec2,
    /// What lies beyond the image's edges.
    #[input(default = Wrap::MirrorOnce)]
    pub wrap: Wrap,
}

impl Eval for Blur {
    type Output = Texture;

    fn eval(self, cx: &mut Cx) -> Result<Texture> {
        let size = output_size(self.resolution, Some(&self.image), cx);
        Ok(self.spread(cx.gpu()?, size, true)?)
    }
}

impl Blur {
    /// Blurs each channel by itself, as light and other data need.
    pub fn render(&self, gpu: &Gpu, size: UVec2) -> Result<Texture, RenderError> {
        self.spread(gpu, size, false)
    }

    /// Halves the image until the kernel is short, blurs it across and down, and enlarges it to `size`.
    fn spread(&self, gpu: &Gpu, size: UVec2, by_alpha: bool) -> Result<Texture, RenderError> {
        let longest = (0.75 * self.samples.min(100.0)).max(2.0);
        let reach_in_uv =
            Vec2::new(size.y as f32 / size.x as f32, 1.0) * (self.size.abs() / 100.0).max(0.0);
        let reach_in = |image: &Texture| reach_in_uv * image.size().as_vec2();
        let is_first = |image: &Texture| by_alpha && *image == self.image;
        // The first pass reads single texels, since it has to weigh them before they are mixed.
        let filter = |image: &Texture| {
            if is_first(image) { Filter::MinMagMipPoint } else { Filter::default() }
        };
        let reading = |image: &Texture| {
            let bindings = Bindings::new().texture("source", image).value("gain", 1.0_f32);
            Wrap::Clamp.bind(filter(image), bindings.constant("IS_FIRST", is_first(image)))
        };

        let mut small = self.image.clone();
        while reach_in(&small).max_element() > longest && small.size() != UVec2::ONE {
            small = PASS.image(gpu, (small.size() + 1) / 2, &reading(&small))?;
        }
        let shrunk = small != self.image;
        let spent = if shrunk { RESIZING_REACH_SQUARED } else { 0.0 };
        let reach = (reach_in(&small).min(Vec2::splat(longest)).powf(2.0) - spent)
            .max(Vec2::splat(1e-12))
            .map(f32::sqrt);
        let along = |image: &Texture, axis: Vec2| {
            let bindings = reading(image)
                .value("step", axis / image.size().as_vec2())
                .value("reach", reach.dot(axis));
            self.wrap
                .bind(filter(image), bindings.constant("PAIRS", (reach.max_element() / 2.0).ceil()))
        };
        let graded = |bindings: Bindings| {
            bindings
                .constant("IS_LAST", by_alpha)
                .value("gain", self.opacity * self.opacity)
                .value("offset", self.offset * (self.opacity + 1.0))
        };

        let across = PASS.image(gpu, small.size(), &along(&small, Vec2::X))?;
        if !shrunk {
            return PASS.image(gpu, size, &graded(along(&across, Vec2::Y)));
        }
        let down = PASS.image(gpu, small.size(), &along(&across, Vec2::Y))?;
        PASS.image(
            gpu,
            size,
            &graded(reading(&down).sampler("image_sampler", Filter::default().sampling(self.wrap))),
        )
    }
}
