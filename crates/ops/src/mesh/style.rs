//! The inputs that the operators which draw lit meshes have in common.

use tiller_eval::Choice;

#[derive(Choice, Clone, Copy, PartialEq)]
pub enum Shading {
    Default,
    Flat,
}

/// The `MeshStyle` that an operator's inputs describe. They are read by name, apart from the three that not all have.
macro_rules! lit_style {
    ($inputs:ident, $culling:expr, $sampling:expr, $material_name:expr) => {
        tiller_render::MeshStyle {
            raster: $crate::drawing::raster(
                $inputs.blend_mode,
                $culling,
                $inputs.enable_z_test,
                $inputs.enable_z_write,
            ),
            wireframe: $inputs.fill_mode == $crate::drawing::FillMode::Wireframe,
            surface: tiller_render::Surface {
                color: $inputs.color,
                alpha_cutoff: $inputs.alpha_cut_off,
                flat: $inputs.shading == $crate::mesh::style::Shading::Flat,
                specular_aa: $inputs.specular_aa,
                sampling: $sampling,
                material: tiller_render::MaterialChoice::Enclosing($material_name),
                vertex_alpha: false,
            },
        }
    };
}

pub(super) use lit_style;
