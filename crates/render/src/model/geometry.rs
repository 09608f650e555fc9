//! Changes to mesh data that generators, loaders and modifiers share.

use glam::{Mat3, Mat4, Vec3};

use crate::{MeshData, Vertex};

/// What turns normals under `transform`: its inverse transpose, up to a positive factor. A flattening one has it too.
pub fn normal_matrix(transform: Mat4) -> Mat3 {
    let linear = Mat3::from_mat4(transform);
    let largest = linear.abs().to_cols_array().into_iter().fold(f32::MIN_POSITIVE, f32::max);
    let scaled = linear / largest;
    let [x, y, z] = [scaled.x_axis, scaled.y_axis, scaled.z_axis];
    Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y))
        * if scaled.determinant() < 0.0 { -1.0 } else { 1.0 }
}

impl Vertex {
    /// The vertex after `transform`, whose [`normal_matrix`] is `normals`.
    pub fn transformed(self, transform: &Mat4, normals: &Mat3) -> Self {
        Self {
            position: transform.transform_point3(self.position),
            normal: (*normals * self.normal).normalize_or(self.normal),
            tangent: transform.transform_vector3(self.tangent).normalize_or(self.tangent),
            bitangent: transform.transform_vector3(self.bitangent).normalize_or(self.bitangent),
            ..self
        }
    }
}

impl MeshData {
    /// Moves every vertex. A mirroring transform keeps the outside out.
    pub fn transform(&mut self, transform: Mat4) {
        let normals = normal_matrix(transform);
        self.vertices
            .iter_mut()
            .for_each(|vertex| *vertex = vertex.transformed(&transform, &normals));
        if transform.determinant() < 0.0 {
            self.flip_faces();
        }
    }

    /// Swaps the front and the back of every triangle.
    pub fn flip_faces(&mut self) {
        if !self.triangles().is_empty() {
            self.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
    }

    /// Adds the vertices and indices of `other`, which has the same topology.
    pub fn append(&mut self, other: &Self) {
        let base = self.vertices.len();
        self.indices.extend(other.indices.iter().map(|index| index + base as u32));
        self.vertices.extend_from_slice(&other.vertices);
        if !(self.alphas.is_empty() && other.alphas.is_empty()) {
            self.alphas.resize(base, 1.0);
            self.alphas.extend_from_slice(&other.alphas);
            self.alphas.resize(self.vertices.len(), 1.0);
        }
    }

    /// Gives each vertex the mean normal of the triangles that use it, weighted by their area.
    pub fn compute_normals(&mut self) {
        let sums = self
            .sum_per_vertex(|[a, b, c]| (b.position - a.position).cross(c.position - a.position));
        for (vertex, sum) in self.vertices.iter_mut().zip(sums) {
            vertex.normal = (sum / sum.abs().max_element()).normalize_or(vertex.normal);
        }
    }

    /// Points each vertex's tangent along growing u and its bitangent along growing v, square to its normal.
    pub fn compute_tangents(&mut self) {
        let along = |axis: usize| {
            self.sum_per_vertex(|[a, b, c]| {
                let (first, second) = (b.uv - a.uv, c.uv - a.uv);
                let weights = if axis == 0 { [second.y, -first.y] } else { [-second.x, first.x] };
                let direction =
                    (b.position - a.position) * weights[0] + (c.position - a.position) * weights[1];
                (direction / first.perp_dot(second)).normalize_or_zero()
            })
        };
        let (along_u, along_v) = (along(0), along(1));
        for ((vertex, u), v) in self.vertices.iter_mut().zip(along_u).zip(along_v) {
            let normal = vertex.normal.normalize_or(Vec3::Z);
            vertex.tangent =
                u.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
            let bitangent = normal.cross(vertex.tangent);
            vertex.bitangent = if bitangent.dot(v) < 0.0 { -bitangent } else { bitangent };
        }
    }

    /// For each vertex, the sum of `value` over the triangles that use it.
    fn sum_per_vertex(&self, value: impl Fn([&Vertex; 3]) -> Vec3) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.vertices.len()];
        for triangle in self.triangles() {
            let [Some(a), Some(b), Some(c)] =
                triangle.map(|index| self.vertices.get(index as usize))
            else {
                continue;
            };
            let value = value([a, b, c]);
            triangle.iter().for_each(|&index| sums[index as usize] += value);
        }
        sums
    }
}
