//! Tangents as glTF defines them, which normal maps are baked against.

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Vec3, Vec4};

use crate::{MeshData, Vertex};

/// Sets a vertex's tangent and bitangent from a direction with a handedness in w.
pub(super) fn set(vertex: &mut Vertex, tangent: Vec4) {
    vertex.tangent = tangent.truncate().normalize_or(Vec3::X);
    vertex.bitangent = vertex.normal.cross(vertex.tangent) * tangent.w.signum();
}

/// Gives MikkTSpace tangents to triangles that share no vertices and are listed in order.
pub(super) fn generate(data: &mut MeshData, second_uv: bool) {
    let triangles = data.vertices.as_chunks_mut().0;
    if !triangles.is_empty() {
        // Its error type has no members.
        _ = bevy_mikktspace::generate_tangents(&mut Triangles { triangles, second_uv });
    }
}

struct Triangles<'a> {
    triangles: &'a mut [[Vertex; 3]],
    second_uv: bool,
}

impl Geometry for Triangles<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.triangles[face][corner].position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.triangles[face][corner].normal.into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let vertex = &self.triangles[face][corner];
        if self.second_uv { vertex.uv2 } else { vertex.uv }.into()
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        set(
            &mut self.triangles[face][corner],
            space.map_or(Vec4::X, |space| space.tangent_encoded().into()),
        );
    }
}
