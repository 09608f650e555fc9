use glam::IVec2;
use tiller_eval::{Cx, Eval, Operator, Result};

/// The size of the picture that is being made.
#[derive(Operator)]
#[output(Size, "In pixels.")]
#[output(Width, "In pixels.")]
#[output(Height, "In pixels.")]
#[output(AspectRatio, "Width over height.")]
pub struct RequestedResolution {}

impl Eval for RequestedResolution {
    type Output = (IVec2, i32, i32, f32);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let size = cx.resolution().as_ivec2();
        Ok((size, size.x, size.y, size.x as f32 / size.y.max(1) as f32))
    }
}
