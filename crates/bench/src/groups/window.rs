//! What a window costs a client, and what the UI costs the editor.

use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde_json::json;

use super::edits::edit;
use super::main_loop::record_idle_cpu;
use crate::bench::Bench;
use crate::graph::{batch, chain, cube};
use crate::process::{self, Process, cpu_time, is_installed};
use crate::rig::{Rig, SHOWN};
use crate::timing::median;

const PASSES: u32 = 50;

pub fn run(bench: &mut Bench) -> Result<()> {
    ui_pass(bench)?;
    if !is_installed("Xvfb") || !is_installed("xdotool") {
        bench.skip("the window: it needs Xvfb and xdotool");
        return Ok(());
    }
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-terminate"]);
    let mut screen = Process::start(xvfb.stderr(Stdio::null()))?;
    let display = format!(":{}", screen.read_line()?);
    let xdotool =
        |words: &[&str]| process::run(Command::new("xdotool").env("DISPLAY", &display).args(words));

    let (mut headless, mut windowed) = (bench.editor()?, with_window(bench, &display)?);
    for rig in [&mut headless, &mut windowed] {
        rig.show(&cube())?;
        rig.call(batch(chain(1)))?;
    }
    // The title names the project once the first frame is there.
    let (window, _) = xdotool(&["search", "--sync", "--name", "_agentTests"])?;
    record_idle_cpu(bench, "Idle CPU with a window", &windowed);
    round_trips(bench, "headless", &mut headless)?;
    round_trips(bench, "window shown", &mut windowed)?;
    xdotool(&["windowunmap", "--sync", window.trim()])?;
    record_idle_cpu(bench, "Idle CPU with the window hidden", &windowed);
    round_trips(bench, "window hidden", &mut windowed)
}

fn with_window(bench: &Bench, display: &str) -> Result<Rig> {
    let folder = bench.folder()?;
    let mut command = Command::new(&bench.tiller);
    command
        .args(["_agentTests", "--debug-server", "0", "--exit-with-stdin", "--projects"])
        .arg(&folder);
    let mut editor = Process::start(command.env("DISPLAY", display).env_remove("WAYLAND_DISPLAY"))?;
    let port = editor.read_line()?.rsplit(':').next().context("no port")?.parse()?;
    Rig::new(port, editor.id(), folder, editor)
}

fn round_trips(bench: &mut Bench, state: &str, rig: &mut Rig) -> Result<()> {
    let read = json!({"method": "getContext"});
    bench.record_time(
        format!("One read, {state}"),
        median(|_| rig.expect(&read, &json!({"hasOpenProject": true})))?,
    );
    bench.record_time(format!("One edit, {state}"), median(|round| edit(rig, round))?);
    bench.record_time(
        format!("Edit, then a PNG, {state}"),
        median(|round| rig.recolour(SHOWN, round))?,
    );
    Ok(())
}

/// `getUiState` lays the whole UI out, whichever panel it is asked about.
fn ui_pass(bench: &mut Bench) -> Result<()> {
    let mut rig = bench.editor()?;
    rig.call(batch(chain(1000)))?;
    let request = json!({"method": "getUiState", "panel": "AppBar"});
    let views = [
        ("all in view", json!({"method": "focusGraphView", "all": true})),
        ("at full size", json!({"method": "setGraphView", "scale": 1})),
    ];
    for (name, view) in views {
        rig.call(view)?;
        rig.expect(&json!({"method": "getUiState"}), &json!({"widgets": [{"name": "n999"}]}))?;
        let before = cpu_time(rig.pid);
        (0..PASSES).try_for_each(|_| rig.expect(&request, &json!({"widgets": [{}]})).map(drop))?;
        match before.zip(cpu_time(rig.pid)) {
            Some((before, after)) => {
                let name = format!("CPU of a UI pass on 1,000 operators, {name}");
                bench.record_time(name, after.saturating_sub(before) / PASSES);
            }
            None => bench.skip("a UI pass: this system does not tell CPU time"),
        }
    }
    Ok(())
}
