//! Surfaces made from a grid of vertices.

use std::f64::consts::TAU;

use glam::{DVec2, UVec2, Vec2, Vec3};
use tiller_eval::Result;
use tiller_render::{MeshData, Vertex, limits};

/// Refuses grids that together would be too large a mesh.
pub fn check_grids(grids: impl IntoIterator<Item = UVec2>) -> Result<()> {
    let vertices = grids.into_iter().map(|segments| (segments.as_u64vec2() + 1).element_product());
    // A grid has fewer than two triangles to a vertex, so this limit is the one that it meets first.
    Ok(limits::check_mesh(vertices.fold(0, u64::saturating_add), 0)?)
}

/// A sheet of quads. `vertex` is given places from 0 to 1, with x to the right and y up as seen from the front.
///
/// Places are doubles so that two sheets that meet arrive at the very same floats.
pub fn grid(segments: UVec2, vertex: impl Fn(DVec2) -> Vertex) -> Result<MeshData> {
    check_grids([segments])?;
    let cells =
        |size: UVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)));
    let vertices =
        cells(segments + 1).map(|corner| vertex(corner.as_dvec2() / segments.as_dvec2())).collect();
    let row = segments.x + 1;
    let quads = cells(segments)
        .flat_map(|cell| [0, 1, row + 1, 0, row + 1, row].map(|step| cell.y * row + cell.x + step));
    Ok(MeshData { vertices, indices: quads.collect(), ..MeshData::default() })
}

/// A vertex with the same coordinates in both sets.
pub fn vertex(position: Vec3, normal: Vec3, tangent: Vec3, uv: DVec2) -> Vertex {
    let (bitangent, uv) = (normal.cross(tangent), uv.as_vec2());
    Vertex { position, normal, tangent, bitangent, uv, uv2: uv, ..Vertex::default() }
}

/// The cosine and sine of an angle in turns. They are exactly 0 on the axes, so that poles and seams close.
pub fn turn(turns: f64) -> Vec2 {
    DVec2::from_angle(turns * TAU).map(|part| if part.abs() < 1e-12 { 0.0 } else { part }).as_vec2()
}

/// Removes the triangles that have two corners in one place, as at a pole.
pub fn drop_slivers(data: &mut MeshData) {
    let is_whole = |triangle: &&[u32; 3]| {
        let [a, b, c] = triangle.map(|index| data.vertices[index as usize].position);
        a != b && b != c && c != a
    };
    data.indices = data.triangles().iter().filter(is_whole).flatten().copied().collect();
}

/// The same triangles with vertices and normals of their own.
pub fn faceted(data: &MeshData) -> Result<MeshData> {
    limits::check_mesh(data.indices.len() as u64, 0)?;
    let vertices: Vec<_> = data
        .indices
        .iter()
        .filter_map(|&index| data.vertices.get(index as usize))
        .copied()
        .collect();
    let mut faceted =
        MeshData { indices: (0..vertices.len() as u32).collect(), vertices, ..MeshData::default() };
    faceted.compute_normals();
    Ok(faceted)
}
