//! What moves a scene: its tree of nodes, skins and morph targets.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3, Vec4};
use rustc_hash::FxHashSet;

use super::Clip;
use crate::{Mesh, MeshData, Part, RenderError, normal_matrix};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub parent: Option<usize>,
    /// Takes the place of the three parts that follow.
    pub matrix: Option<Mat4>,
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    /// Of its mesh's morph targets.
    pub weights: Vec<f32>,
}

#[derive(Debug)]
pub(crate) struct Joint {
    pub node: usize,
    pub inverse_bind: Mat4,
}

pub(crate) type Skin = Vec<Joint>;

/// What is added to each vertex at a weight of 1. A list is empty where nothing is.
#[derive(Debug)]
pub(crate) struct MorphTarget {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec3>,
}

/// How one mesh changes shape.
#[derive(Debug)]
pub(crate) struct Deformation {
    /// Whether its normals are those of its triangles.
    pub faceted: bool,
    /// Sets of four joints with their weights, for each vertex.
    pub influences: Vec<Vec<([u32; 4], [f32; 4])>>,
    pub targets: Vec<MorphTarget>,
}

/// What one part of the scene hangs on.
#[derive(Debug)]
pub(crate) struct Attachment {
    pub node: usize,
    pub skin: Option<usize>,
    pub deformation: Option<Arc<Deformation>>,
}

#[derive(Debug)]
pub(crate) struct Rig {
    nodes: Vec<Node>,
    /// The nodes, parents first.
    order: Vec<usize>,
    skins: Vec<Skin>,
    /// One for each part.
    pub attachments: Vec<Attachment>,
    pub clips: Vec<Clip>,
}

impl Rig {
    pub fn new(nodes: Vec<Node>, skins: Vec<Skin>) -> Self {
        let (mut order, mut listed) = (Vec::new(), vec![false; nodes.len()]);
        for start in 0..nodes.len() {
            let ancestors = std::iter::successors(Some(start), |&node| nodes[node].parent);
            let unlisted: Vec<_> =
                ancestors.take_while(|&node| !std::mem::replace(&mut listed[node], true)).collect();
            order.extend(unlisted.into_iter().rev());
        }
        Self { nodes, order, skins, attachments: Vec::new(), clips: Vec::new() }
    }

    /// Whether posing can change nothing.
    pub fn is_rigid(&self) -> bool {
        self.clips.is_empty()
            && self.attachments.iter().all(|attachment| attachment.deformation.is_none())
    }

    /// From each node's space to the scene's, at rest.
    pub fn rest_transforms(&self) -> Vec<Mat4> {
        self.transforms(&self.nodes)
    }

    /// The first clip, and each later one that moves nothing that an earlier one does.
    pub fn compatible_clips(&self) -> Vec<usize> {
        let mut taken = FxHashSet::default();
        let fits = |&index: &usize| {
            let is_free = self.clips[index].targets().all(|target| !taken.contains(&target));
            taken.extend(self.clips[index].targets());
            is_free
        };
        (0..self.clips.len()).filter(fits).collect()
    }

    /// `parts` as they are `seconds` into `clips`.
    pub fn pose(
        &self,
        parts: &[Part],
        clips: &[usize],
        seconds: f64,
    ) -> Result<Vec<Part>, RenderError> {
        let mut nodes = self.nodes.clone();
        clips
            .iter()
            .filter_map(|&index| self.clips.get(index))
            .for_each(|clip| clip.apply(&mut nodes, seconds));
        let transforms = self.transforms(&nodes);
        let posed = parts.iter().zip(&self.attachments).map(|(part, attachment)| {
            let mut part = Part { transform: transforms[attachment.node], ..part.clone() };
            let Some(deformation) = &attachment.deformation else { return Ok(part) };
            let mut data = part.mesh.data().clone();
            deformation.morph(&mut data, &nodes[attachment.node].weights);
            if let Some(skin) = attachment
                .skin
                .and_then(|it| self.skins.get(it))
                .filter(|_| !deformation.influences.is_empty())
            {
                // Joints place a skinned mesh; its own node does not.
                part.transform = Mat4::IDENTITY;
                let joints: Vec<_> =
                    skin.iter().map(|joint| transforms[joint.node] * joint.inverse_bind).collect();
                deformation.skin(&mut data, &joints);
            }
            if deformation.faceted {
                data.compute_normals();
            }
            Ok(Part { mesh: Mesh::new(data)?, ..part })
        });
        posed.collect()
    }

    fn transforms(&self, nodes: &[Node]) -> Vec<Mat4> {
        let mut transforms = vec![Mat4::IDENTITY; nodes.len()];
        for &index in &self.order {
            let node = &nodes[index];
            let rotation = Quat::from_vec4(Vec4::from(node.rotation).normalize_or(Vec4::W));
            let own = node.matrix.unwrap_or_else(|| {
                Mat4::from_scale_rotation_translation(node.scale, rotation, node.translation)
            });
            transforms[index] = node.parent.map_or(own, |parent| transforms[parent] * own);
        }
        transforms
    }
}

impl Deformation {
    fn morph(&self, data: &mut MeshData, weights: &[f32]) {
        for (target, &weight) in
            self.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0)
        {
            for (index, vertex) in data.vertices.iter_mut().enumerate() {
                let offset = |offsets: &[Vec3]| {
                    offsets.get(index).map_or(Vec3::ZERO, |offset| offset * weight)
                };
                vertex.position += offset(&target.positions);
                vertex.normal += offset(&target.normals);
                vertex.tangent += offset(&target.tangents);
            }
        }
    }

    fn skin(&self, data: &mut MeshData, joints: &[Mat4]) {
        for (index, vertex) in data.vertices.iter_mut().enumerate() {
            let pulls =
                self.influences.iter().flat_map(|set| set[index].0.into_iter().zip(set[index].1));
            let sum: Mat4 = pulls
                .filter_map(|(joint, weight)| Some(*joints.get(joint as usize)? * weight))
                .sum();
            // The last element is the sum of the weights, which rounding keeps from being exactly 1.
            if sum.w_axis.w > 0.0 {
                let transform = sum / sum.w_axis.w;
                *vertex = vertex.transformed(&transform, &normal_matrix(transform));
            }
        }
    }
}
