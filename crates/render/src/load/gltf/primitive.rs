//! One primitive: its vertices, its indices in every mode, and what deforms it.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Accessor, Index};
use rustc_hash::FxHashMap;

use super::accessor::known;
use super::file::File;
use super::tangents;
use crate::load::invalid;
use crate::model::{Deformation, MorphTarget};
use crate::{Material, MaterialDesc, Mesh, MeshData, RenderError, Topology, Vertex, limits};

pub(super) struct Primitive {
    pub mesh: Mesh,
    pub material: Material,
    pub deformation: Option<Arc<Deformation>>,
}

/// Reads attributes in the order of the mesh's vertices.
struct Attributes<'a> {
    file: &'a File,
    source: &'a json::mesh::Primitive,
    /// For each vertex of the mesh, its place in the file's accessors.
    order: Vec<u32>,
}

/// Loads a primitive. One without positions is nothing, as the specification says.
pub(super) fn load(
    file: &File,
    source: &json::mesh::Primitive,
    mut material: Material,
) -> Result<Option<Primitive>, RenderError> {
    let mut attributes = Attributes { file, source, order: Vec::new() };
    let Some(positions) = attributes.accessor(Semantic::Positions) else { return Ok(None) };
    let count = file.vectors::<3>(positions)?.len();
    let listed =
        source.indices.map_or_else(|| Ok((0..count as u32).collect()), |it| file.integers(it))?;
    if let Some(index) = listed.iter().find(|&&index| index as usize >= count) {
        return Err(invalid(format!("a primitive names vertex {index} but has only {count}")));
    }
    limits::check_mesh(0, listed.len() as u64 / 3)?;
    let (topology, mut indices) = assemble(known(&source.mode, "primitive mode")?, listed);

    let [has_normals, has_tangents] =
        [Semantic::Normals, Semantic::Tangents].map(|it| attributes.accessor(it).is_some());
    let is_surface = topology == Topology::Triangles;
    let faceted = is_surface && !has_normals;
    let normal_map =
        material.normal_map.as_ref().filter(|_| is_surface && !(has_normals && has_tangents));
    attributes.order = renumber(&mut indices, faceted || normal_map.is_some());
    limits::check_mesh(attributes.order.len() as u64, indices.len() as u64 / 3)?;
    file.spend(attributes.order.len(), size_of::<Vertex>())?;

    let vertices = vec![Vertex::default(); attributes.order.len()];
    let mut data = MeshData { vertices, indices, topology, alphas: Vec::new() };
    attributes.fill(&mut data)?;
    if faceted {
        data.compute_normals();
    }
    match normal_map {
        Some(map) => tangents::generate(&mut data, map.second_uv),
        None if !has_tangents && attributes.accessor(Semantic::TexCoords(0)).is_some() => {
            data.compute_tangents()
        }
        None => {}
    }
    if !is_surface && !has_normals {
        material = MaterialDesc { unlit: true, ..(*material).clone() }.into();
    }
    Ok(Some(Primitive {
        mesh: Mesh::new(data)?,
        material,
        deformation: attributes.deformation(faceted)?,
    }))
}

/// Strips, fans and loops as plain lists.
fn assemble(mode: Mode, mut listed: Vec<u32>) -> (Topology, Vec<u32>) {
    if mode == Mode::LineLoop {
        listed.extend(listed.first().copied());
    }
    match mode {
        Mode::Points => (Topology::Points, listed),
        Mode::Lines => (Topology::Lines, listed),
        Mode::LineStrip | Mode::LineLoop => {
            (Topology::Lines, listed.windows(2).flatten().copied().collect())
        }
        Mode::Triangles => (Topology::Triangles, listed),
        Mode::TriangleStrip => {
            let triangles = listed
                .windows(3)
                .enumerate()
                .map(|(n, run)| [run[0], run[1 + n % 2], run[2 - n % 2]]);
            (Topology::Triangles, triangles.flatten().collect())
        }
        Mode::TriangleFan => (
            Topology::Triangles,
            listed.array_windows().skip(1).flat_map(|&[a, b]| [a, b, listed[0]]).collect(),
        ),
    }
}

/// Numbers the vertices that are in use, or with `unshare` every corner, and returns their old numbers.
fn renumber(indices: &mut [u32], unshare: bool) -> Vec<u32> {
    let (mut order, mut numbers) = (Vec::new(), FxHashMap::default());
    for index in indices {
        let old = *index;
        let mut add = || {
            order.push(old);
            order.len() as u32 - 1
        };
        *index = if unshare { add() } else { *numbers.entry(old).or_insert_with(add) };
    }
    order
}

impl Attributes<'_> {
    fn accessor(&self, semantic: Semantic) -> Option<Index<Accessor>> {
        self.source.attributes.get(&Checked::Valid(semantic)).copied()
    }

    /// One value for each vertex, or none at all.
    fn read<const N: usize, T: From<[f32; N]>>(
        &self,
        from: Option<Index<Accessor>>,
    ) -> Result<Vec<T>, RenderError> {
        let Some(from) = from else { return Ok(Vec::new()) };
        let values = self.file.vectors(from)?;
        self.file.spend(self.order.len(), size_of::<T>())?;
        let gathered: Option<_> = self
            .order
            .iter()
            .map(|&index| values.get(index as usize).copied().map(T::from))
            .collect();
        gathered.ok_or_else(|| invalid("a primitive's attributes differ in length"))
    }

    fn set<const N: usize, T: From<[f32; N]>>(
        &self,
        data: &mut MeshData,
        semantic: Semantic,
        set: impl Fn(&mut Vertex, T),
    ) -> Result<(), RenderError> {
        let values = self.read(self.accessor(semantic))?;
        data.vertices.iter_mut().zip(values).for_each(|(vertex, value)| set(vertex, value));
        Ok(())
    }

    fn fill(&self, data: &mut MeshData) -> Result<(), RenderError> {
        let v_up = |uv: Vec2| uv.with_y(1.0 - uv.y);
        self.set(data, Semantic::Positions, |vertex, position| vertex.position = position)?;
        self.set(data, Semantic::Normals, |vertex, normal: Vec3| {
            vertex.normal = normal.normalize_or(Vec3::Z)
        })?;
        self.set(data, Semantic::TexCoords(0), |vertex, uv: Vec2| {
            [vertex.uv, vertex.uv2] = [v_up(uv); 2]
        })?;
        self.set(data, Semantic::TexCoords(1), |vertex, uv: Vec2| vertex.uv2 = v_up(uv))?;
        self.set(data, Semantic::Tangents, tangents::set)?;
        let Some(colors) = self.accessor(Semantic::Colors(0)) else { return Ok(()) };
        if self.file.floats(colors)?.1 == 3 {
            return self.set(data, Semantic::Colors(0), |vertex, color| vertex.color = color);
        }
        let colors: Vec<Vec4> = self.read(Some(colors))?;
        data.vertices
            .iter_mut()
            .zip(&colors)
            .for_each(|(vertex, color)| vertex.color = color.xyz());
        if colors.iter().any(|color| color.w < 1.0) {
            data.alphas = colors.iter().map(|color| color.w).collect();
        }
        Ok(())
    }

    fn deformation(&self, faceted: bool) -> Result<Option<Arc<Deformation>>, RenderError> {
        let mut deformation = Deformation { faceted, influences: Vec::new(), targets: Vec::new() };
        let sets = (0..).map_while(|set| {
            self.accessor(Semantic::Joints(set)).zip(self.accessor(Semantic::Weights(set)))
        });
        for (joints, weights) in sets {
            let (joints, weights) =
                (self.read::<4, [f32; 4]>(Some(joints))?, self.read::<4, _>(Some(weights))?);
            let joints = joints.into_iter().map(|four| four.map(|joint| joint as u32));
            deformation.influences.push(joints.zip(weights).collect());
        }
        for target in self.source.targets.iter().flatten() {
            let (positions, normals) = (self.read(target.positions)?, self.read(target.normals)?);
            deformation.targets.push(MorphTarget {
                positions,
                normals,
                tangents: self.read(target.tangents)?,
            });
        }
        let deforms = !(deformation.influences.is_empty() && deformation.targets.is_empty());
        Ok(deforms.then(|| Arc::new(deformation)))
    }
}
