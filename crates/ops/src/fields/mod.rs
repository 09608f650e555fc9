//! Shapes as signed distances, combined into one shader and drawn by marching rays.

mod box_sdf;
mod combine_sdf;
mod field;
mod raymarch_field;
mod set_sdf_material;
mod sphere_sdf;
mod torus_sdf;
mod transform_field;

use tiller_eval::Library;

const CATEGORY: &str = "fields";

pub fn register(library: &mut Library) {
    library
        .add::<box_sdf::BoxSdf>(CATEGORY)
        .add::<combine_sdf::CombineSdf>(CATEGORY)
        .add::<raymarch_field::RaymarchField>(CATEGORY)
        .add::<set_sdf_material::SetSdfMaterial>(CATEGORY)
        .add::<sphere_sdf::SphereSdf>(CATEGORY)
        .add::<torus_sdf::TorusSdf>(CATEGORY)
        .add::<transform_field::TransformField>(CATEGORY);
}
