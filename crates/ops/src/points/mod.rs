//! Point operators that draw, or need more than one kernel can do. The others are WGSL files in `wgsl/points`.

mod combine_buffers;
mod draw_billboards;
mod draw_lines;
mod draw_points;
mod kernel;
mod list_to_buffer;
mod marks;
mod mesh_vertices_to_points;
mod point;
mod points_on_mesh;
mod visualize_points;

use tiller_eval::{Choice, Library, Object};
use tiller_graph::Type;
use tiller_render::Point;

pub(crate) use kernel::{compute_points, uniforms};
pub use marks::{Marks, plain_dots, with_picture};

const CATEGORY: &str = "points";

pub fn register(library: &mut Library) {
    library
        .add::<combine_buffers::CombineBuffers>(CATEGORY)
        .add::<draw_billboards::DrawBillboards>(CATEGORY)
        .add::<draw_lines::DrawLines>(CATEGORY)
        .add::<draw_points::DrawPoints>(CATEGORY)
        .add::<list_to_buffer::ListToBuffer>(CATEGORY)
        .add::<mesh_vertices_to_points::MeshVerticesToPoints>(CATEGORY)
        .add::<point::SinglePoint>(CATEGORY)
        .add::<points_on_mesh::PointsOnMesh>(CATEGORY)
        .add::<visualize_points::VisualizePoints>(CATEGORY);
}

/// An attribute of a point that multiplies something, as `point_factor` of `#import point` takes it.
#[derive(Choice, Clone, Copy, PartialEq)]
pub enum Factor {
    None,
    F1,
    F2,
}

/// Points that are not on the GPU yet.
pub struct PointList(Vec<Point>);

impl Object for PointList {
    const TYPE: Type = Type::PointList;
}
