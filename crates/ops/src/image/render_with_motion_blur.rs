use tiller_eval::{Change, Cx, Eval, Lazy, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Texture, shader};

static FADE: Builtin = shader!("render_with_motion_blur.wgsl");

const MAX_PASSES: i32 = 20;

/// Blurs whatever moves, by making an image at several moments and averaging them.
#[derive(Operator)]
#[output(Output, "The average.")]
pub struct RenderWithMotionBlur {
    /// The moving picture. Simulations in it move once a frame, and so stay sharp.
    texture: Lazy<Texture>,
    /// How many moments, up to 20. Each costs as much as the picture alone.
    #[input(default = 5, range = 1.0..=20.0)]
    passes: i32,
    /// How far they reach before and after now, in sixtieths of a bar.
    #[input(default = 1.0, range = 0.1..=3.0)]
    strength: f32,
}

impl Eval for RenderWithMotionBlur {
    type Output = Option<Texture>;

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let (now, passes) = (cx.time(), self.passes.clamp(1, MAX_PASSES));
        let reach = if self.strength.is_finite() { f64::from(self.strength) / 60.0 } else { 0.0 };
        let moments = (0..passes).map(|pass| {
            now + reach * f64::from(2 * pass + 1 - passes) / f64::from((passes - 1).max(1))
        });
        let mut pictures = cx
            .pull_all(moments.map(|time| (&self.texture, [Change::Time(time)])))?
            .into_iter()
            .flatten();
        let Some(mut mean) = pictures.next() else { return Ok(None) };
        for (count, next) in (2_u8..).zip(pictures) {
            let bindings = Bindings::new()
                .texture("mean", &mean)
                .texture("next", &next)
                .value("share", f32::from(count).recip());
            mean = FADE.image(cx.gpu()?, mean.size(), &bindings)?;
        }
        Ok(Some(mean))
    }
}
