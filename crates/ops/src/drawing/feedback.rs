//! What render targets remember from frame to frame.

use tiller_eval::{Cx, Object, StateKey};
use tiller_graph::Type;
use tiller_render::Texture;

/// What a render target made in one frame.
#[derive(Clone)]
pub struct Frame {
    pub color: Texture,
    pub depth: Option<Texture>,
    pub normals: Option<Texture>,
}

/// The latest frame, with the one that it was made from: while time stands still, an edit makes it again from that.
#[derive(Clone)]
pub struct Frames {
    pub before: Option<Frame>,
    pub now: Frame,
}

impl Frames {
    /// The frame before the one that is being made.
    pub fn previous(cx: &mut Cx) -> Option<Frame> {
        let (frames, elapsed) = cx.recall::<Self>()?;
        if elapsed == 0.0 { frames.before.clone() } else { Some(frames.now.clone()) }
    }
}

/// Tells a render target where to leave its frames for a `UseTextureReference`.
pub struct TextureReference {
    pub key: StateKey,
    /// What that operator gives in this frame.
    pub shown: Option<Frame>,
    pub wants_depth: bool,
}

impl Object for TextureReference {
    const TYPE: Type = Type::TextureReference;
}
