//! Meshes: kept on the CPU, uploaded on first draw.

use std::sync::{Arc, Mutex, OnceLock, Weak};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use wgpu::BufferUsages;

use crate::device::lock;
use crate::resource::Ledger;
use crate::{Bounds, Buffer, Gpu, RenderError, limits};

/// One vertex: 20 tightly packed floats, the same on the CPU and in shaders.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// The surface's outward direction.
    pub normal: Vec3,
    /// The direction of growing u.
    pub tangent: Vec3,
    /// The direction of growing v.
    pub bitangent: Vec3,
    /// Texture coordinates, with v up.
    pub uv: Vec2,
    /// A second set of texture coordinates.
    pub uv2: Vec2,
    /// How strongly modifiers act on it.
    pub selection: f32,
    /// Multiplies the material's colour.
    pub color: Vec3,
}

impl Default for Vertex {
    fn default() -> Self {
        let (normal, tangent, bitangent) = (Vec3::Z, Vec3::X, Vec3::Y);
        Self { normal, tangent, bitangent, selection: 1.0, color: Vec3::ONE, ..Self::zeroed() }
    }
}

/// What a mesh's indices join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Three to a triangle, counter-clockwise seen from the front.
    #[default]
    Triangles,
    /// Two to a line.
    Lines,
    /// One to a point.
    Points,
}

impl Topology {
    /// The indices of one triangle, line or point.
    pub fn corners(self) -> usize {
        match self {
            Self::Triangles => 3,
            Self::Lines => 2,
            Self::Points => 1,
        }
    }
}

/// The content of a [`Mesh`], open to change.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshData {
    /// The vertices.
    pub vertices: Vec<Vertex>,
    /// Positions in `vertices`.
    pub indices: Vec<u32>,
    /// What the indices join.
    pub topology: Topology,
    /// The alpha of each vertex, or empty where all are opaque.
    pub alphas: Vec<f32>,
}

impl MeshData {
    /// The indices of each triangle. Lines and points have none.
    pub fn triangles(&self) -> &[[u32; 3]] {
        if self.topology == Topology::Triangles { self.indices.as_chunks().0 } else { &[] }
    }
}

/// An unchanging mesh whose indices are all valid. Two are equal when they are the same mesh.
#[derive(Clone, Default)]
pub struct Mesh(Arc<Inner>);

#[derive(Default)]
struct Inner {
    data: MeshData,
    bounds: Option<Bounds>,
    wireframe: OnceLock<Mesh>,
    /// The vertex and index buffers, with the ledger of the device that they are on.
    uploaded: Mutex<Option<(Weak<Ledger>, [Buffer; 2])>>,
}

impl Mesh {
    /// Checks `data` against the limits, and its indices against its vertices.
    pub fn new(mut data: MeshData) -> Result<Self, RenderError> {
        let count = data.vertices.len();
        limits::check_mesh(count as u64, data.indices.len() as u64 / 3)?;
        if let Some(index) = data.indices.iter().find(|&&index| index as usize >= count) {
            return Err(RenderError::Invalid(format!(
                "the mesh names vertex {index} but has only {count}"
            )));
        }
        data.indices.truncate(data.indices.len() - data.indices.len() % data.topology.corners());
        if !data.alphas.is_empty() {
            data.alphas.resize(count, 1.0);
        }
        Ok(Self::from_valid(data))
    }

    fn from_valid(data: MeshData) -> Self {
        let bounds = Bounds::around(data.vertices.iter().map(|vertex| vertex.position));
        Self(Arc::new(Inner { data, bounds, ..Inner::default() }))
    }

    /// The edges of its triangles as lines, made on first use.
    pub fn wireframe(&self) -> &Self {
        let data = self.data();
        if data.topology != Topology::Triangles {
            return self;
        }
        self.0.wireframe.get_or_init(|| {
            let edges = data.triangles().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
            let mut edges: Vec<_> = edges.map(|[from, to]| [from.min(to), from.max(to)]).collect();
            edges.sort_unstable();
            edges.dedup();
            let (vertices, alphas) = (data.vertices.clone(), data.alphas.clone());
            Self::from_valid(MeshData {
                vertices,
                indices: edges.into_flattened(),
                topology: Topology::Lines,
                alphas,
            })
        })
    }

    /// The GPU memory that it holds: none until it is drawn.
    pub fn gpu_bytes(&self) -> u64 {
        let own: u64 =
            lock(&self.0.uploaded).iter().flat_map(|(_, buffers)| buffers).map(Buffer::size).sum();
        own + self.0.wireframe.get().map_or(0, Self::gpu_bytes)
    }

    /// The same for clones, and for no other live mesh.
    pub(crate) fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// Where the alphas start in the vertex buffer. With none, a draw reads the vertices there and ignores them.
    pub(crate) fn alphas_offset(&self) -> u64 {
        if self.data().alphas.is_empty() {
            0
        } else {
            size_of_val(self.data().vertices.as_slice()) as u64
        }
    }

    /// Its vertices and indices.
    pub fn data(&self) -> &MeshData {
        &self.0.data
    }

    /// How many triangles it has.
    pub fn triangle_count(&self) -> u64 {
        self.data().triangles().len() as u64
    }

    /// The box around its finite vertices.
    pub fn bounds(&self) -> Option<Bounds> {
        self.0.bounds
    }

    /// Its vertex and index buffers, uploaded on first use. Shaders may also bind them as storage.
    pub fn buffers(&self, gpu: &Gpu) -> Result<[Buffer; 2], RenderError> {
        let device = Arc::downgrade(gpu.ledger());
        let mut uploaded = lock(&self.0.uploaded);
        if let Some((_, buffers)) = uploaded.as_ref().filter(|(owner, _)| owner.ptr_eq(&device)) {
            return Ok(buffers.clone());
        }
        let data = self.data();
        let [vertices, alphas]: [&[u8]; 2] =
            [bytemuck::cast_slice(&data.vertices), bytemuck::cast_slice(&data.alphas)];
        let buffers = [
            Buffer::zeroed(
                gpu,
                (vertices.len() + alphas.len()) as u64,
                Buffer::STORAGE | BufferUsages::VERTEX,
            )?,
            Buffer::with_data(
                gpu,
                bytemuck::cast_slice(&data.indices),
                Buffer::STORAGE | BufferUsages::INDEX,
            )?,
        ];
        buffers[0].write(gpu, 0, vertices)?;
        buffers[0].write(gpu, vertices.len() as u64, alphas)?;
        *uploaded = Some((device, buffers.clone()));
        Ok(buffers)
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Mesh {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Mesh({} vertices, {} triangles)",
            self.data().vertices.len(),
            self.triangle_count()
        )
    }
}
