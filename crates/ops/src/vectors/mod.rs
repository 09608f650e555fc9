//! Making, splitting and combining vectors.

mod add_vec3;
mod int2;
mod scale_vector3;
mod vector2;
mod vector2_components;
mod vector3;
mod vector3_components;
mod vector4;
mod vector4_components;

use tiller_eval::Library;

const CATEGORY: &str = "vectors";

pub fn register(library: &mut Library) {
    library
        .add::<add_vec3::AddVec3>(CATEGORY)
        .add::<int2::Int2>(CATEGORY)
        .add::<scale_vector3::ScaleVector3>(CATEGORY)
        .add::<vector2::Vector2>(CATEGORY)
        .add::<vector2_components::Vector2Components>(CATEGORY)
        .add::<vector3::Vector3>(CATEGORY)
        .add::<vector3_components::Vector3Components>(CATEGORY)
        .add::<vector4::Vector4>(CATEGORY)
        .add::<vector4_components::Vector4Components>(CATEGORY);
}
