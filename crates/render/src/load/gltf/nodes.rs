//! The tree of nodes, and the skins that hang on it.

use glam::{Mat4, Quat, Vec3};
use gltf::json::{self, Index, Root};

use super::file::{File, get};
use crate::RenderError;
use crate::load::invalid;
use crate::model::{Joint, Node, Skin};

/// Every node with its parent and its pose at rest.
pub(super) fn hierarchy(root: &Root) -> Result<Vec<Node>, RenderError> {
    let mut nodes: Vec<_> = root.nodes.iter().map(|node| at_rest(root, node)).collect();
    for (parent, node) in root.nodes.iter().enumerate() {
        for &child in node.children.iter().flatten() {
            get(&root.nodes, child, "node")?;
            if nodes[child.value()].parent.replace(parent).is_some() {
                return Err(invalid(format!("node {child} has two parents")));
            }
        }
    }
    Ok(nodes)
}

fn at_rest(root: &Root, node: &json::Node) -> Node {
    let mesh_weights = || root.get(node.mesh?)?.weights.clone();
    Node {
        parent: None,
        matrix: node.matrix.as_ref().map(Mat4::from_cols_array),
        translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: node.rotation.map_or(Quat::IDENTITY, |it| Quat::from_array(it.0)),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        weights: node.weights.clone().or_else(mesh_weights).unwrap_or_default(),
    }
}

/// The nodes of the default scene, depth first. A file that names none shows its first, or with no scene, everything.
pub(super) fn shown(root: &Root) -> Result<Vec<usize>, RenderError> {
    if root.scenes.is_empty() {
        return Ok((0..root.nodes.len()).collect());
    }
    let scene = get(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?;
    let mut pending: Vec<_> = scene.nodes.iter().rev().copied().collect();
    let (mut shown, mut seen) = (Vec::new(), vec![false; root.nodes.len()]);
    while let Some(index) = pending.pop() {
        pending.extend(get(&root.nodes, index, "node")?.children.iter().flatten().rev());
        if std::mem::replace(&mut seen[index.value()], true) {
            return Err(invalid(format!("node {index} contains itself, or is in the scene twice")));
        }
        shown.push(index.value());
    }
    Ok(shown)
}

pub(super) fn skins(file: &File) -> Result<Vec<Skin>, RenderError> {
    let load = |skin: &json::Skin| {
        let matrices =
            skin.inverse_bind_matrices.map_or(Ok(&[][..]), |index| file.vectors(index))?;
        let joints = skin.joints.iter().enumerate().map(|(position, &node)| {
            get(&file.root.nodes, node, "node")?;
            let inverse_bind = matrices.get(position).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
            Ok(Joint { node: node.value(), inverse_bind })
        });
        joints.collect()
    };
    file.root.skins.iter().map(load).collect()
}
