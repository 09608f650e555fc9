//! A mesh described in numbers, and as text.

use std::io::{self, Write};

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::{Mesh, Topology, Vertex};

/// Whether a mesh is a sound solid. Vertices in the same place count as one, so seams are not holes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MeshSummary {
    /// Edges with one triangle.
    pub open_edges: u64,
    /// Edges with more than two triangles.
    pub non_manifold_edges: u64,
    /// The enclosed volume, negative if the mesh is inside out. It has a meaning only with no open edges.
    pub volume: f64,
    /// The area of all triangles.
    pub area: f64,
}

/// Places closer than this share of the mesh's size are the same.
const WELD_TOLERANCE: f32 = 1e-6;

impl Mesh {
    /// Examines every triangle.
    pub fn summary(&self) -> MeshSummary {
        let (data, mut summary) = (self.data(), MeshSummary::default());
        let center = self.bounds().map_or(DVec3::ZERO, |bounds| bounds.center().as_dvec3());
        let (places, mut edges) = (self.places(), Vec::with_capacity(data.indices.len()));
        for triangle in data.triangles() {
            let [a, b, c] =
                triangle.map(|index| data.vertices[index as usize].position.as_dvec3() - center);
            summary.volume += a.dot(b.cross(c)) / 6.0;
            summary.area += (b - a).cross(c - a).length() / 2.0;
            let [a, b, c] = triangle.map(|index| u64::from(places[index as usize]));
            if a != b && b != c && c != a {
                edges.extend(
                    [(a, b), (b, c), (c, a)].map(|(from, to)| from.min(to) << 32 | from.max(to)),
                );
            }
        }
        edges.sort_unstable();
        for uses in edges.chunk_by(u64::eq) {
            summary.open_edges += u64::from(uses.len() == 1);
            summary.non_manifold_edges += u64::from(uses.len() > 2);
        }
        summary
    }

    /// For each vertex, the first one in the same place.
    pub fn places(&self) -> Vec<u32> {
        let (origin, size) =
            self.bounds().map_or((Vec3::ZERO, 0.0), |it| (it.center(), it.size().max_element()));
        let cell = (size * WELD_TOLERANCE).max(f32::MIN_POSITIVE);
        let mut firsts = FxHashMap::default();
        let place = |(vertex, index): (&Vertex, u32)| {
            *firsts.entry(((vertex.position - origin) / cell).round().as_ivec3()).or_insert(index)
        };
        self.data().vertices.iter().zip(0..).map(place).collect()
    }

    /// Writes it as a Wavefront OBJ file.
    pub fn write_obj(&self, out: &mut impl Write) -> io::Result<()> {
        let data = self.data();
        let colored = data.vertices.iter().any(|vertex| vertex.color != Vec3::ONE);
        for Vertex { position: p, normal: n, uv, color: c, .. } in &data.vertices {
            write!(out, "v {} {} {}", p.x, p.y, p.z)?;
            if colored {
                write!(out, " {} {} {}", c.x, c.y, c.z)?;
            }
            writeln!(out, "\nvt {} {}\nvn {} {} {}", uv.x, uv.y, n.x, n.y, n.z)?;
        }
        for corners in data.indices.chunks_exact(data.topology.corners()) {
            let number = |corner: usize| corners[corner] + 1;
            match data.topology {
                Topology::Triangles => {
                    writeln!(
                        out,
                        "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}",
                        number(0),
                        number(1),
                        number(2)
                    )?;
                }
                Topology::Lines => writeln!(out, "l {} {}", number(0), number(1))?,
                Topology::Points => writeln!(out, "p {}", number(0))?,
            }
        }
        Ok(())
    }
}
