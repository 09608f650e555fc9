//! Bevy as a peer: a lit cube with no window, behind the Bevy Remote Protocol on the port that is its one argument.

mod cube;
mod serve;
mod snapshot;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::remote::RemotePlugin;
use bevy::remote::http::{HostPort, RemoteHttpPlugin};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::{Backends, InstanceFlags, WgpuSettings};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::ExitCondition;

fn main() -> Result<AppExit> {
    let port = std::env::args().nth(1).ok_or("give a port")?.parse()?;
    let vulkan_unchecked = WgpuSettings {
        backends: Some(Backends::VULKAN),
        instance_flags: InstanceFlags::empty(),
        ..default()
    };
    let renderer = RenderPlugin {
        synchronous_pipeline_compilation: true,
        render_creation: vulkan_unchecked.into(),
        ..default()
    };
    let no_window =
        WindowPlugin { exit_condition: ExitCondition::DontExit, primary_window: None, ..default() };

    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins.set(renderer).set(no_window).disable::<PipelinedRenderingPlugin>(),
    )
    .add_plugins((RemotePlugin::default(), RemoteHttpPlugin::default().with_port(port)))
    .add_plugins((cube::plugin, snapshot::plugin));
    // The render world listens too, and its default port may be taken.
    app.sub_app_mut(RenderApp).insert_resource(HostPort(0));
    for part in app.sub_apps_mut().iter_mut() {
        keep_on_one_thread(&mut part.world_mut().resource_mut());
    }
    Ok(app.set_runner(serve::run).run())
}

/// On two cores, waking other threads takes longer than this scene's systems do.
fn keep_on_one_thread(schedules: &mut Schedules) {
    // That one is set up in a way that a new executor would lose.
    let extraction = ExtractSchedule.intern();
    for (_, schedule) in schedules.iter_mut().filter(|(_, it)| it.label() != extraction) {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
