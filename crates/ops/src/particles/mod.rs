//! Points that remember earlier frames: particles with their forces, simulations and trails.

mod directional_force;
mod draw_connection_lines;
mod particle_system;
mod point_simulation;
mod point_trail_fast;
mod sim_displace_points2d;
mod sim_force_offset;
mod sim_noise_offset;
mod state;
mod texture_map_force;
mod turbulence_force;

use tiller_eval::{Library, Object};
use tiller_graph::Type;
use tiller_render::shader::{Bindings, Builtin};

const CATEGORY: &str = "particles";

pub fn register(library: &mut Library) {
    library
        .add::<directional_force::DirectionalForce>(CATEGORY)
        .add::<draw_connection_lines::DrawConnectionLines>(CATEGORY)
        .add::<particle_system::ParticleSystem>(CATEGORY)
        .add::<point_simulation::PointSimulation>(CATEGORY)
        .add::<point_trail_fast::PointTrailFast>(CATEGORY)
        .add::<sim_displace_points2d::SimDisplacePoints2d>(CATEGORY)
        .add::<sim_force_offset::SimForceOffset>(CATEGORY)
        .add::<sim_noise_offset::SimNoiseOffset>(CATEGORY)
        .add::<texture_map_force::TextureMapForce>(CATEGORY)
        .add::<turbulence_force::TurbulenceForce>(CATEGORY);
}

/// A kernel that imports `force.wgsl`, for a particle system to run over its particles.
pub struct Force {
    shader: &'static Builtin,
    bindings: Bindings,
}

impl Object for Force {
    const TYPE: Type = Type::Force;
}
