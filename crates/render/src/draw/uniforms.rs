//! A draw's state, as view.wgsl and lighting.wgsl declare it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec2, Vec4};

use crate::shader::Bindings;
use crate::{AddressMode, DrawState, Fog, Lens, Sampling, Shading, limits, normal_matrix};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct View {
    object_to_clip: Mat4,
    object_to_world: Mat4,
    normal_to_world: Mat4,
    world_to_camera: Mat4,
    camera_to_world: Mat4,
    camera_to_clip: Mat4,
    clip_to_camera: Mat4,
    eye: Vec4,
    tint: Vec4,
    fog_color: Vec4,
    size: Vec2,
    fog_distance: f32,
    fog_bias: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lighting {
    places: [Vec4; limits::LIGHTS],
    colors: [Vec4; limits::LIGHTS],
    exposure: f32,
    turns: f32,
    spin: Vec2,
}

/// The bindings of view.wgsl, for a target of `size`.
pub(super) fn view(state: &DrawState, size: UVec2) -> Bindings {
    let (space, camera) = (&state.space, &state.space.camera);
    let (camera_to_clip, camera_to_world) =
        (camera.projection(space.aspect(size)), camera.view.inverse());
    let fog = state.shading.fog.unwrap_or(Fog { color: Vec4::ZERO, distance: 1.0, bias: 1.0 });
    let view = View {
        object_to_clip: space.object_to_clip(size),
        object_to_world: space.transform,
        normal_to_world: Mat4::from_mat3(normal_matrix(space.transform)),
        world_to_camera: camera.view,
        camera_to_world,
        camera_to_clip,
        clip_to_camera: camera_to_clip.inverse(),
        eye: match camera.lens {
            Lens::Perspective { .. } => camera_to_world.w_axis,
            Lens::Orthographic { .. } => camera_to_world.z_axis,
        },
        tint: space.tint,
        fog_color: fog.color,
        size: space.viewport.frame.size() * size.as_vec2(),
        fog_distance: fog.distance.max(1e-6),
        fog_bias: fog.bias,
    };
    Bindings::new()
        .bytes("view", bytemuck::bytes_of(&view))
        .constant("HAS_FOG", state.shading.fog.is_some())
}

/// The bindings of lighting.wgsl.
pub(super) fn lighting(shading: &Shading) -> Bindings {
    let environment = &shading.environment;
    let mut uniform = Lighting {
        exposure: environment.exposure,
        turns: environment.turns,
        spin: Vec2::from_angle(environment.turns * std::f32::consts::TAU),
        ..Lighting::zeroed()
    };
    for ((light, place), color) in
        shading.lights.iter().zip(&mut uniform.places).zip(&mut uniform.colors)
    {
        *place = light.position.extend(light.range.max(1e-6));
        *color = light.color.extend(light.decay);
    }
    let bindings = Bindings::new()
        .bytes("lighting", bytemuck::bytes_of(&uniform))
        .constant("LIGHT_COUNT", shading.lights.len().min(limits::LIGHTS) as u32);
    let Some(map) = &environment.map else { return bindings };
    let sampling = Sampling { wrap_u: AddressMode::Repeat, ..Sampling::CLAMP };
    bindings
        .texture("environment_map", map)
        .sampler("environment_sampler", sampling)
        .constant("HAS_ENVIRONMENT_MAP", true)
}
