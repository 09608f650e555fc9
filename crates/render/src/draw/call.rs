//! One draw, whatever it draws.

use wgpu::{BlendState, CompareFunction, Face};

use crate::shader::{Bindings, Shader};
use crate::{Bounds, Mesh, Points, Surface, Topology};

/// What a vertex shader runs over.
#[derive(Clone, Debug)]
pub enum Geometry {
    /// A mesh, whose vertices arrive as the `Vertex` of `#import vertex`.
    Mesh(Mesh),
    /// This many vertices with no attributes, which the shader makes from their index.
    Generated(Topology, u32),
    /// This many pairs of generated triangles. Of each six vertices, the fourth must equal the third and the fifth the
    /// second, so that the shader need not run for them.
    Quads(u32),
}

impl Geometry {
    /// Two triangles.
    pub const QUAD: Self = Self::Generated(Topology::Triangles, 6);

    /// What the vertices form.
    pub fn topology(&self) -> Topology {
        match self {
            Self::Mesh(mesh) => mesh.data().topology,
            Self::Generated(topology, _) => *topology,
            Self::Quads(_) => Topology::Triangles,
        }
    }

    /// The corners of all its triangles, lines or points.
    pub fn corners(&self) -> u32 {
        match self {
            Self::Mesh(mesh) => mesh.data().indices.len() as u32,
            Self::Generated(_, count) => *count,
            Self::Quads(count) => count.saturating_mul(6),
        }
    }
}

/// Where a draw can leave a mark, in object space.
#[derive(Clone, Debug)]
pub enum Extent {
    /// Anywhere, as a backdrop does. It is left out when content is framed.
    Unbounded,
    /// Strictly inside this box. Only the pixels that the box covers are drawn.
    Within(Bounds),
    /// Roughly this box, which frames the draw but does not confine it.
    Near(Bounds),
    /// Around each of these points, by this radius times the point's scale. Framing reads the points back.
    AtPoints(Points, f32),
}

/// How a draw's fragments meet what is already there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Raster {
    /// `None` overwrites.
    pub blend: Option<BlendState>,
    /// The faces that are left out. A mirroring transform does not swap them.
    pub cull: Option<Face>,
    /// The test of a fragment's depth against the stored one.
    pub depth_test: CompareFunction,
    /// Whether it hides what is drawn behind it later.
    pub depth_write: bool,
}

impl Raster {
    /// Whether it would draw differently with no depth buffer than with one that nothing has written to.
    pub(super) fn needs_depth(&self) -> bool {
        self.depth_write
            || !matches!(self.depth_test, CompareFunction::Always | CompareFunction::LessEqual)
    }
}

impl Default for Raster {
    /// Blended by alpha, both faces, tested against depth and writing it.
    fn default() -> Self {
        Self {
            blend: Some(BlendState::ALPHA_BLENDING),
            cull: None,
            depth_test: CompareFunction::LessEqual,
            depth_write: true,
        }
    }
}

/// A shader with what it runs over. The render target adds whatever it imports from `view`, `lighting` and `material`.
#[derive(Clone)]
pub struct Draw {
    /// Has one vertex and one fragment function.
    pub shader: Shader,
    /// The shader's own values.
    pub bindings: Bindings,
    /// The vertices.
    pub geometry: Geometry,
    /// How many times the vertices run.
    pub instances: u32,
    /// Blending, culling and depth.
    pub raster: Raster,
    /// Where it can leave a mark.
    pub extent: Extent,
    /// For a shader that imports `material` or `lighting`.
    pub surface: Option<Surface>,
}

impl Draw {
    /// One unlit, unbounded instance, with the default [`Raster`].
    pub fn new(shader: &Shader, bindings: Bindings, geometry: Geometry) -> Self {
        let (raster, extent) = (Raster::default(), Extent::Unbounded);
        Self {
            shader: shader.clone(),
            bindings,
            geometry,
            instances: 1,
            raster,
            extent,
            surface: None,
        }
    }

    /// The vertices of all instances.
    pub fn vertex_count(&self) -> u64 {
        u64::from(self.geometry.corners()) * u64::from(self.instances)
    }

    /// The triangles of all instances.
    pub fn triangle_count(&self) -> u64 {
        if self.geometry.topology() == Topology::Triangles { self.vertex_count() / 3 } else { 0 }
    }
}
