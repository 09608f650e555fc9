//! One frame, straight from the texture that it was drawn in to a PNG. Bevy's `Screenshot` takes several frames.

use bevy::camera::CameraOutputMode;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_resource::{
    Buffer, BufferDescriptor, BufferUsages, MapMode, PipelineCache, PollType, TexelCopyBufferInfo,
    TexelCopyBufferLayout,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ViewTarget;
use bevy::render::{Render, RenderApp, RenderSystems};

/// Kept between snapshots.
#[derive(Resource)]
struct Staging(Buffer);

pub fn plugin(app: &mut App) {
    let leave_output_alone = |mut cameras: Query<&mut ExtractedCamera>| {
        cameras.iter_mut().for_each(|mut camera| camera.output_mode = CameraOutputMode::Skip);
    };
    let render = app.sub_app_mut(RenderApp);
    render.add_systems(Render, leave_output_alone.in_set(RenderSystems::PrepareBindGroups));
}

pub fn save(app: &mut App, path: &str) -> Result {
    app.update();
    while is_loading(app) {
        app.update();
    }
    let world = app.sub_app_mut(RenderApp).world_mut();
    let drawn = world.query::<&ViewTarget>().single(world)?.main_texture().clone();
    let (device, row_bytes) = (world.resource::<RenderDevice>().clone(), 4 * drawn.width());
    let staging = world.get_resource_or_insert_with(|| {
        Staging(device.create_buffer(&BufferDescriptor {
            label: None,
            size: (row_bytes * drawn.height()).into(),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        }))
    });
    let staging = staging.0.clone();

    let layout = TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..default() };
    let mut commands = device.create_command_encoder(&default());
    let destination = TexelCopyBufferInfo { buffer: &staging, layout };
    commands.copy_texture_to_buffer(drawn.as_image_copy(), destination, drawn.size());
    commands.map_buffer_on_submit(&staging, MapMode::Read, .., drop);
    world.resource::<RenderQueue>().submit([commands.finish()]);
    device.poll(PollType::wait_indefinitely())?;

    let mut file = Vec::new();
    let mut png = png::Encoder::new(&mut file, drawn.width(), drawn.height());
    png.set_compression(png::Compression::Fastest);
    png.set_color(png::ColorType::Rgba);
    png.write_header()?.write_image_data(&staging.get_mapped_range(..)?)?;
    staging.unmap();
    Ok(std::fs::write(path, file)?)
}

/// Whether the frame that was just drawn lacked a shader.
fn is_loading(app: &App) -> bool {
    let pipelines = app.sub_app(RenderApp).world().resource::<PipelineCache>();
    pipelines.waiting_pipelines().next().is_some()
}
