use glam::{DVec3, IVec3, UVec2, Vec2, Vec3};
use tiller_eval::{Choice, Cx, Eval, Operator, Result};
use tiller_render::{Mesh, MeshData, Vertex};

use super::grid::{check_grids, grid};
use crate::drawing::placement;

/// A box, one unit wide by default.
#[derive(Operator)]
#[output(Data, "The mesh.")]
pub struct CubeMesh {
    /// The divisions along each axis.
    #[input(default = IVec3::ONE)]
    segments: IVec3,
    /// Its size along each axis.
    #[input(default = Vec3::ONE)]
    stretch: Vec3,
    /// Multiplies Stretch.
    #[input(default = 1.0)]
    scale: f32,
    /// Shifts it by this share of its size before it is turned.
    pivot: Vec3,
    /// Where it is.
    center: Vec3,
    /// Turns it about Z first, then X, then Y.
    #[input(unit = "degrees")]
    rotation: Vec3,
    /// How the faces share the texture: each shows all of it, one row of six, or its place in an unfolded cube that
    /// is 4 by 3 or 4 by 4.
    tex_coord: Layout,
    /// The share of each face's part of the texture that is left out around its edges.
    #[input(range = 0.0..=1.0)]
    margin: f32,
    /// As TexCoord, for the second set of coordinates.
    tex_coord2: Layout,
    /// As Margin, for the second set of coordinates.
    #[input(range = 0.0..=1.0)]
    margin2: f32,
}

impl Eval for CubeMesh {
    type Output = Mesh;

    fn eval(self, _: &mut Cx) -> Result<Mesh> {
        let segments = self.segments.max(IVec3::ONE).as_dvec3();
        let grid_of = |face: &Face| {
            UVec2::new(segments.dot(face.right.abs()) as u32, segments.dot(face.up.abs()) as u32)
        };
        check_grids(FACES.iter().map(grid_of))?;
        let mut data = MeshData::default();
        for (index, face) in FACES.iter().enumerate() {
            let normal = face.right.cross(face.up);
            data.append(&grid(grid_of(face), |at| Vertex {
                position: (face.right * (at.x - 0.5) + face.up * (at.y - 0.5) + normal / 2.0)
                    .as_vec3()
                    + self.pivot,
                normal: normal.as_vec3(),
                tangent: face.right.as_vec3(),
                bitangent: face.up.as_vec3(),
                uv: self.tex_coord.place(index, at.as_vec2(), self.margin),
                uv2: self.tex_coord2.place(index, at.as_vec2(), self.margin2),
                ..Vertex::default()
            })?);
        }
        data.transform(placement(
            self.center,
            self.rotation,
            self.stretch * self.scale,
            Vec3::ZERO,
        ));
        Ok(Mesh::new(data)?)
    }
}

struct Face {
    right: DVec3,
    up: DVec3,
    /// Its column and row in the unfolded cube, from the bottom left.
    cell: Vec2,
}

/// Front, right, back, left, top and bottom.
const FACES: [Face; 6] = [
    Face { right: DVec3::X, up: DVec3::Y, cell: Vec2::new(1.0, 1.0) },
    Face { right: DVec3::NEG_Z, up: DVec3::Y, cell: Vec2::new(2.0, 1.0) },
    Face { right: DVec3::NEG_X, up: DVec3::Y, cell: Vec2::new(3.0, 1.0) },
    Face { right: DVec3::Z, up: DVec3::Y, cell: Vec2::new(0.0, 1.0) },
    Face { right: DVec3::X, up: DVec3::NEG_Z, cell: Vec2::new(1.0, 2.0) },
    Face { right: DVec3::X, up: DVec3::Z, cell: Vec2::new(1.0, 0.0) },
];

#[derive(Choice, Clone, Copy, PartialEq)]
enum Layout {
    Default,
    Rows,
    CubeMap,
    CubeMapForSquare,
}

impl Layout {
    fn place(self, face: usize, at: Vec2, margin: f32) -> Vec2 {
        let (inset, cell) = (at + (0.5 - at) * margin, FACES[face].cell);
        match self {
            Self::Default => inset,
            Self::Rows => (inset + Vec2::Y * (5 - face) as f32) / Vec2::new(1.0, 6.0),
            Self::CubeMap => (inset + cell) / Vec2::new(4.0, 3.0),
            Self::CubeMapForSquare => (inset + cell + Vec2::Y / 2.0) / 4.0,
        }
    }
}
