//! Gives each of the software renderer's threads a core of its own.
//!
//! They wake together for a few milliseconds. Linux often starts them on one core, above all in a virtual machine,
//! and the picture is finished before it has moved one of them.

use std::fs;

use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_setaffinity};

/// Does nothing unless there is a thread for every core, as several editors would otherwise crowd the same few.
pub(super) fn spread_rasterisers() {
    let Ok(allowed) = sched_getaffinity(None) else { return };
    let cores: Vec<_> = (0..CpuSet::MAX_CPU).filter(|core| allowed.is_set(*core)).collect();
    let threads = rasterisers();
    if threads.iter().map(|(number, _)| number + 1).max() != Some(cores.len()) {
        return;
    }
    for (number, thread) in threads {
        let mut own = CpuSet::new();
        own.set(cores[number]);
        // A refusal costs only speed.
        _ = sched_setaffinity(Some(thread), &own);
    }
}

/// The threads that Mesa names `llvmpipe-N`, each with its N.
fn rasterisers() -> Vec<(usize, Pid)> {
    let identify = |task: fs::DirEntry| {
        let name = fs::read_to_string(task.path().join("comm")).ok()?;
        let number = name.trim().strip_prefix("llvmpipe-")?.parse().ok()?;
        Some((number, Pid::from_raw(task.file_name().to_str()?.parse().ok()?)?))
    };
    fs::read_dir("/proc/self/task").into_iter().flatten().flatten().filter_map(identify).collect()
}
