use glam::Mat4;
use tiller_eval::{Cx, Eval, Operator, Result, Severity, Status, StatusCode};
use tiller_render::{Mesh, MeshData, limits};

/// Joins meshes into one.
#[derive(Operator)]
#[output(CombinedMesh, "All of them together.")]
pub struct CombineMeshes {
    /// The meshes, in order.
    meshes: Vec<Mesh>,
    /// Off, only the first mesh passes.
    #[input(default = true)]
    is_enabled: bool,
}

impl Eval for CombineMeshes {
    type Output = Mesh;

    fn eval(self, cx: &mut Cx) -> Result<Mesh> {
        match self.meshes.as_slice() {
            [first, rest @ ..] if rest.is_empty() || !self.is_enabled => Ok(first.clone()),
            meshes => {
                combined(&meshes.iter().map(|mesh| (mesh, Mat4::IDENTITY)).collect::<Vec<_>>(), cx)
            }
        }
    }
}

/// One mesh of several, each moved by its transform. If any has triangles, lines and points are left out.
pub fn combined(meshes: &[(&Mesh, Mat4)], cx: &mut Cx) -> Result<Mesh> {
    let topologies = meshes.iter().map(|(mesh, _)| mesh.data().topology);
    let topology = topologies.max_by_key(|topology| topology.corners()).unwrap_or_default();
    let kept = || meshes.iter().filter(|(mesh, _)| mesh.data().topology == topology);
    if kept().count() < meshes.len() {
        cx.report(Status::new(Severity::Notice, StatusCode::InvalidInput, "one mesh holds only one of triangles, lines and points, so the simpler ones are left out"));
    }
    let vertices = kept().map(|(mesh, _)| mesh.data().vertices.len() as u64).sum();
    limits::check_mesh(
        vertices,
        kept().map(|(mesh, _)| mesh.data().indices.len() as u64 / 3).sum(),
    )?;
    let mut all = MeshData { topology, ..MeshData::default() };
    for (mesh, transform) in kept() {
        let mut data = mesh.data().clone();
        data.transform(*transform);
        all.append(&data);
    }
    Ok(Mesh::new(all)?)
}
