//! The scene, shaded as in `scene.html`. On a software renderer Bevy's own material is several times slower.

use bevy::asset::embedded_asset;
use bevy::camera::{CompositingSpace, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, TextureFormat};
use bevy::render::view::NoIndirectDrawing;
use bevy::shader::ShaderRef;

/// The colour that clients set. The protocol reaches components, but not materials.
#[derive(Component, Reflect)]
#[reflect(Component)]
#[require(Transform)]
struct Tint(Vec3);

#[derive(Asset, AsBindGroup, Clone, Default, TypePath)]
struct Plastic {
    #[uniform(0)]
    tint: Vec4,
}

impl Material for Plastic {
    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_cube/plastic.wesl".into()
    }
}

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "plastic.wesl");
    app.add_plugins(MaterialPlugin::<Plastic>::default())
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, (add_cube, add_camera))
        .add_systems(Update, paint);
}

fn add_cube(world: &mut World) {
    let (mesh, plastic) = (world.add_asset(Cuboid::default()), world.add_asset(Plastic::default()));
    world.spawn((Tint(Vec3::ONE), Mesh3d(mesh), MeshMaterial3d::<Plastic>(plastic)));
}

/// It draws into 8 bits with 4 samples, and leaves out every pass that the other programs do not have.
fn add_camera(world: &mut World) {
    world.resource_mut::<GlobalClusterSettings>().gpu_clustering = None;
    let canvas = Image::new_target_texture(1280, 720, TextureFormat::Rgba8Unorm, None);
    let canvas = RenderTarget::Image(world.add_asset::<Image>(canvas).into());
    let place = Transform::from_xyz(0.0, 0.0, 2.4142);
    let plain = (Tonemapping::None, DebandDither::Disabled, ClusterConfig::None, NoIndirectDrawing);
    world.spawn((Camera3d::default(), place, canvas, Msaa::Sample4, CompositingSpace::Srgb, plain));
}

fn paint(
    repainted: Query<(&Tint, &MeshMaterial3d<Plastic>), Changed<Tint>>,
    mut plastics: ResMut<Assets<Plastic>>,
) -> Result {
    for (tint, plastic) in &repainted {
        plastics.insert(plastic, Plastic { tint: tint.0.extend(1.0) })?;
    }
    Ok(())
}
