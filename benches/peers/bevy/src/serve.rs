//! Answers each request as it arrives. Bevy's own loop would make it wait for a frame.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::remote::{BrpError, BrpReceiver, BrpResult, RemoteMethodSystemId, RemoteMethods};
use serde_json::Value;

use crate::snapshot;

pub fn run(mut app: App) -> AppExit {
    app.finish();
    app.cleanup();
    // The main world alone, which starts the server and draws nothing.
    app.world_mut().run_schedule(PreStartup);
    let requests = app.world_mut().remove_resource::<BrpReceiver>().expect("the plugin made it");
    app.world_mut().run_schedule(Startup);
    let mut order = app.world_mut().resource_mut::<bevy::app::MainScheduleOrder>();
    order
        .startup_labels
        .retain(|label| *label != PreStartup.intern() && *label != Startup.intern());

    while let Ok(request) = requests.recv_blocking() {
        _ = request.sender.force_send(answer(&mut app, &request.method, request.params));
    }
    AppExit::Success
}

fn answer(app: &mut App, method: &str, params: Option<Value>) -> BrpResult {
    if method == "cube.snapshot" {
        let path = params.unwrap_or_default();
        let path = path["png"].as_str().ok_or_else(|| BrpError::internal("`png` is missing"))?;
        return snapshot::save(app, path).map(|()| Value::Null).map_err(BrpError::internal);
    }
    match app.world().resource::<RemoteMethods>().get(method) {
        Some(&RemoteMethodSystemId::Instant(handler)) => {
            app.world_mut().run_system_with(handler, params).map_err(BrpError::internal)?
        }
        _ => Err(BrpError::internal(format!("{method} is not served"))),
    }
}
