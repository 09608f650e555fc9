//! Making, changing and drawing meshes.

mod combine_meshes;
mod cube_mesh;
mod cylinder_mesh;
mod displace_mesh;
mod draw_mesh;
mod draw_mesh_at_points;
mod draw_mesh_unlit;
mod draw_scene;
mod grid;
mod quad_mesh;
mod sphere_mesh;
mod style;
mod torus_mesh;
mod transform_mesh;
mod transform_mesh_uvs;

use tiller_eval::Library;

pub use combine_meshes::combined;
pub use grid::faceted;
pub use sphere_mesh::sphere;
pub use torus_mesh::torus;

const CATEGORY: &str = "mesh";

pub fn register(library: &mut Library) {
    library
        .add::<combine_meshes::CombineMeshes>(CATEGORY)
        .add::<cube_mesh::CubeMesh>(CATEGORY)
        .add::<cylinder_mesh::CylinderMesh>(CATEGORY)
        .add::<displace_mesh::DisplaceMesh>(CATEGORY)
        .add::<draw_mesh::DrawMesh>(CATEGORY)
        .add::<draw_mesh_at_points::DrawMeshAtPoints>(CATEGORY)
        .add::<draw_mesh_unlit::DrawMeshUnlit>(CATEGORY)
        .add::<draw_scene::DrawScene>(CATEGORY)
        .add::<quad_mesh::QuadMesh>(CATEGORY)
        .add::<sphere_mesh::SphereMesh>(CATEGORY)
        .add::<torus_mesh::TorusMesh>(CATEGORY)
        .add::<transform_mesh::TransformMesh>(CATEGORY)
        .add::<transform_mesh_uvs::TransformMeshUvs>(CATEGORY);
}
