//! The main job: launch, edit, look.

use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use crate::bench::Bench;
use crate::graph::cube;
use crate::process::{cpu_time, proportional_memory};
use crate::rig::{Rig, SHOWN};
use crate::timing::{median, medians, timed};

const IDLE_INTERVAL: Duration = Duration::from_secs(1);

pub fn run(bench: &mut Bench) -> Result<()> {
    let [reply, picture] = medians(|round| {
        let (mut rig, launch) = timed(|| bench.editor())?;
        let reply = launch + rig.time(&json!({"method": "ping"}))?.1;
        let ((), build) = timed(|| rig.show(&cube()))?;
        Ok([reply, reply + build + rig.recolour(SHOWN, round)?])
    })?;
    bench.record_time("Launch to first reply", reply);
    bench.record_time("Launch to first PNG", picture);

    let mut rig = bench.editor()?;
    rig.show(&cube())?;
    bench.record_time("Edit, then a PNG", median(|round| rig.recolour(SHOWN, round))?);
    match proportional_memory(rig.pid) {
        Some(memory) => bench.record("Memory (PSS)", memory, "MiB"),
        None => bench.skip("memory: this system has no /proc"),
    }
    record_idle_cpu(bench, "Idle CPU", &rig);
    Ok(())
}

/// Takes the quietest of a few intervals, since the first may still hold earlier work.
pub fn record_idle_cpu(bench: &mut Bench, name: &str, rig: &Rig) {
    let interval = |_| {
        let before = cpu_time(rig.pid)?;
        std::thread::sleep(IDLE_INTERVAL);
        Some(cpu_time(rig.pid)?.saturating_sub(before))
    };
    match (0..3).filter_map(interval).min() {
        Some(used) => {
            bench.record(name, 100.0 * used.div_duration_f64(IDLE_INTERVAL), "% of a core")
        }
        None => bench.skip("idle CPU: this system does not tell it"),
    }
}
