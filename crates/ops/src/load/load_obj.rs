use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};
use tiller_eval::{Asset, AssetSource, Choice, Cx, Eval, Operator, Result};
use tiller_render::{Mesh, MeshData, Vertex, limits};

use super::stand_ins;
use crate::mesh::faceted;

/// Loads the faces of a Wavefront OBJ file as one mesh, with vertex colours and without materials.
#[derive(Operator)]
#[output(Data, "The mesh.")]
pub struct LoadObj {
    /// The file, absolute or within the project's assets.
    #[input(default = "Examples:meshes/marblePlayer.obj", file)]
    path: Arc<str>,
    /// Reads the file again. A file that changes is read again without this.
    #[input(name = "ClearGPUCache", trigger)]
    clear_gpu_cache: bool,
    /// Orders the vertices and faces along an axis, which is the order they are drawn in.
    #[input(default = Order::Ignore)]
    sort_vertices: Order,
    /// Scales the mesh.
    #[input(default = 1.0, range = 0.001..=1000.0)]
    scale_factor: f32,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Order {
    XForward,
    XBackwards,
    YForward,
    YBackwards,
    ZForward,
    ZBackwards,
    Ignore,
}

impl Eval for LoadObj {
    type Output = Mesh;

    fn eval(self, cx: &mut Cx) -> Result<Mesh> {
        cx.reload_on(self.clear_gpu_cache);
        let mesh = cx.load::<Obj>(&self.path)?.0.clone();
        if self.scale_factor == 1.0 && self.sort_vertices == Order::Ignore {
            return Ok(mesh);
        }
        let mut data = mesh.data().clone();
        data.transform(Mat4::from_scale(Vec3::splat(self.scale_factor)));
        let axes = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
        if let Some(axis) = axes.get(self.sort_vertices as usize) {
            sort_along(&mut data, *axis);
        }
        Ok(Mesh::new(data)?)
    }
}

fn sort_along(data: &mut MeshData, axis: Vec3) {
    let mut sorted: Vec<_> = data.vertices.iter().copied().enumerate().collect();
    sorted.sort_by(|a, b| a.1.position.dot(axis).total_cmp(&b.1.position.dot(axis)));
    let mut ranks = vec![0; sorted.len()];
    for (rank, (old, vertex)) in sorted.into_iter().enumerate() {
        (ranks[old], data.vertices[rank]) = (rank as u32, vertex);
    }
    data.indices.iter_mut().for_each(|index| *index = ranks[*index as usize]);
    data.indices.as_chunks_mut::<3>().0.sort_by_key(|triangle| triangle.iter().sum::<u32>());
}

struct Obj(Mesh);

impl Asset for Obj {
    fn load(source: &mut AssetSource) -> Result<Self> {
        if let Some(mesh) = stand_ins::mesh(source)? {
            return Ok(Self(mesh));
        }
        let bytes = source.read()?;
        // CRLF becomes a blank line, which means nothing.
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace('\r', "\n");
        let no_materials = |_: &_| Ok(Default::default());
        let (objects, _) =
            tobj::load_obj_buf(&mut text.as_bytes(), &tobj::GPU_LOAD_OPTIONS, no_materials)
                .map_err(|error| source.broken(error))?;
        let mut all = MeshData::default();
        for object in objects {
            limits::check_mesh((all.vertices.len() + object.mesh.positions.len() / 3) as u64, 0)?;
            all.append(&convert(object.mesh)?);
        }
        if all.indices.is_empty() {
            return Err(source.broken("it has no faces"));
        }
        all.compute_tangents();
        Ok(Self(Mesh::new(all)?))
    }
}

/// An object whose faces do not all have normals is shaded flat.
fn convert(object: tobj::Mesh) -> Result<MeshData> {
    let has_normals = object.normals.len() == object.positions.len();
    let triple = |values: &[f32], index: usize| {
        values.as_chunks().0.get(index).copied().map(Vec3::from_array)
    };
    let vertices = object.positions.as_chunks().0.iter().enumerate().map(|(index, &position)| {
        let uv =
            object.texcoords.as_chunks().0.get(index).copied().map_or(Vec2::ZERO, Vec2::from_array);
        let normal = triple(&object.normals, index).unwrap_or_default().normalize_or(Vec3::Z);
        let color = triple(&object.vertex_color, index).unwrap_or(Vec3::ONE);
        Vertex {
            position: Vec3::from_array(position),
            normal,
            uv,
            uv2: uv,
            color,
            ..Vertex::default()
        }
    });
    let data =
        MeshData { vertices: vertices.collect(), indices: object.indices, ..MeshData::default() };
    if has_normals { Ok(data) } else { faceted(&data) }
}
