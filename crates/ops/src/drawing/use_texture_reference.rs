use std::sync::Arc;

use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::{Command, DrawState, Target, Texture};

use super::feedback::{Frames, TextureReference};

/// Gives what a RenderTarget drew one frame ago, so that a picture can feed itself without a cycle in the graph.
#[derive(Operator)]
#[op(stateful)]
#[output(Reference, "Wire this to the RenderTarget's TextureReference.")]
#[output(Texture, "Its last picture. It is transparent before there is one.")]
#[output(DepthTexture, "The depth of its last picture.")]
pub struct UseTextureReference {}

impl Eval for UseTextureReference {
    type Output = (Arc<TextureReference>, Option<Texture>, Option<Texture>);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let shown = Frames::previous(cx);
        let (color, depth) = shown.clone().map(|frame| (frame.color, frame.depth)).unzip();
        let color = match color {
            None if cx.wants(1) => {
                let target = Target {
                    clear: Vec4::ZERO,
                    ..Target::new(cx.resolution(), Texture::WORKING_FORMAT)
                };
                Some(target.render(cx.gpu()?, &Command::default(), &DrawState::default())?)
            }
            color => color,
        };
        let reference = TextureReference { key: cx.key(), shown, wants_depth: cx.wants(2) };
        Ok((Arc::new(reference), color, depth.flatten()))
    }
}
