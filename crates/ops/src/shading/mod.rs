//! Materials, lights, fog and surroundings.

mod panorama;
mod point_light;
mod set_environment;
mod set_fog;
mod set_material;
mod texture_to_cube_map;

use tiller_eval::Library;

const CATEGORY: &str = "shading";

pub fn register(library: &mut Library) {
    library
        .add::<point_light::PointLight>(CATEGORY)
        .add::<set_environment::SetEnvironment>(CATEGORY)
        .add::<set_fog::SetFog>(CATEGORY)
        .add::<set_material::SetMaterial>(CATEGORY)
        .add::<texture_to_cube_map::TextureToCubeMap>(CATEGORY);
}
