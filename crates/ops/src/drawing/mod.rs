//! Placing, grouping and drawing flat things, and the render target. Also what every drawing operator shares.

mod draw_quad;
mod draw_screen_quad;
mod feedback;
mod gizmo;
mod group;
mod layer2d;
mod locator;
mod placement;
mod quad;
mod render_target;
mod slice_view_port;
mod spread_layout;
mod states;
mod transform;
mod use_texture_reference;

use tiller_eval::Library;

pub use feedback::{Frame, Frames};
pub use gizmo::GizmoVisibility;
pub use placement::{euler, placement};
pub use quad::{Quad, picture};
pub use states::{BlendMode, CullMode, FillMode, mesh_sampling, raster};

const CATEGORY: &str = "drawing";

pub fn register(library: &mut Library) {
    library
        .add::<draw_quad::DrawQuad>(CATEGORY)
        .add::<draw_screen_quad::DrawScreenQuad>(CATEGORY)
        .add::<group::Group>(CATEGORY)
        .add::<layer2d::Layer2d>(CATEGORY)
        .add::<locator::Locator>(CATEGORY)
        .add::<render_target::RenderTarget>(CATEGORY)
        .add::<slice_view_port::SliceViewPort>(CATEGORY)
        .add::<spread_layout::SpreadLayout>(CATEGORY)
        .add::<transform::Transform>(CATEGORY)
        .add::<use_texture_reference::UseTextureReference>(CATEGORY);
}
