use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::Texture;

use crate::math::pick;

/// Picks one of several images, and evaluates only that one.
#[derive(Operator)]
#[output(Selected, "The picked image.")]
pub struct PickTexture {
    /// The images to pick from.
    input: Vec<Lazy<Texture>>,
    /// Which one, from 0. It wraps around.
    index: i32,
}

impl Eval for PickTexture {
    type Output = Option<Texture>;

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        pick(&self.input, self.index).map_or(Ok(None), |picked| cx.pull(picked, []))
    }
}
