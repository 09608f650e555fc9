//! Image operators that need more than one pass, or more than a shader. The others are files in `wgsl/image`.

mod advanced_feedback;
mod ascii_render;
mod bloom;
mod blur;
mod directional_blur;
mod glow;
mod glyph_atlas;
mod god_rays;
mod passes;
mod pick_texture;
mod render_with_motion_blur;
mod ssao;
mod star_glow_streaks;

use tiller_eval::Library;

const CATEGORY: &str = "image";

pub fn register(library: &mut Library) {
    library
        .add::<advanced_feedback::AdvancedFeedback>(CATEGORY)
        .add::<ascii_render::AsciiRender>(CATEGORY)
        .add::<bloom::Bloom>(CATEGORY)
        .add::<blur::Blur>(CATEGORY)
        .add::<directional_blur::DirectionalBlur>(CATEGORY)
        .add::<glow::Glow>(CATEGORY)
        .add::<god_rays::GodRays>(CATEGORY)
        .add::<pick_texture::PickTexture>(CATEGORY)
        .add::<render_with_motion_blur::RenderWithMotionBlur>(CATEGORY)
        .add::<ssao::Ssao>(CATEGORY)
        .add::<star_glow_streaks::StarGlowStreaks>(CATEGORY);
}
