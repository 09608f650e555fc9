//! How costs grow with the graph: some in proportion, the others not at all.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use super::edits::edit;
use crate::bench::Bench;
use crate::graph::{chain_links, chain_wires, link, wire};
use crate::rig::{Rig, items};
use crate::timing::{median, medians};

pub fn run(bench: &mut Bench) -> Result<()> {
    let (small, large) = (measure(bench, 3000)?, measure(bench, 30_000)?);
    for ((name, small), (_, large)) in small.into_iter().zip(large) {
        bench.record_time(format!("{name}, 3,000"), small);
        bench.record_time(format!("{name}, 30,000"), large);
        bench.record(format!("{name}, growth"), large.div_duration_f64(small), "times");
    }
    Ok(())
}

fn measure(bench: &Bench, count: usize) -> Result<Vec<(&'static str, Duration)>> {
    let rig = &mut bench.editor()?;
    let (links, wires, last) = (chain_links(count), chain_wires(count), link(count - 1));
    let wires_backwards: Vec<_> = wires.iter().rev().cloned().collect();
    let [build, forwards, backwards] = medians(|_| {
        let mut build_with = |wires| {
            rig.clear()?;
            let times = [rig.pipeline(&links)?, rig.pipeline(wires)?];
            rig.expect_value(&last, count).map(|_| times)
        };
        let [build, forwards] = build_with(&wires)?;
        Ok([build, forwards, build_with(&wires_backwards)?[1]])
    })?;
    let dump = median(|_| dump(rig, count))?;

    let [evaluate, save, open] = medians(|round| {
        edit(rig, round)?;
        let evaluate = rig.expect_value(&last, count + round)?;
        let save = rig.expect(&json!({"method": "save"}), &json!({"saved": true}))?;
        rig.call(json!({"method": "openProject", "name": "_Tests"}))?;
        let open = json!({"method": "openProject", "name": "_agentTests"});
        let open = rig.expect(&open, &json!({"recoveredEdits": 0}))?;
        rig.expect_value(&last, count + round).map(|_| [evaluate, save, open])
    })?;

    edit(rig, 0)?;
    rig.call(json!({"method": "pin", "childId": last}))?;
    let frame = median(|_| Ok(rig.time(&json!({"method": "pumpFrames"}))?.1))?;
    let [change, undo] = medians(|round| {
        Ok([
            edit(rig, round + 1)?,
            rig.expect(&json!({"method": "undo"}), &json!({"canRedo": true}))?,
        ])
    })?;
    let (middle, next) = (link(count / 2), link(count / 2 + 1));
    let mend = median(|_| {
        rig.expect(
            &json!({"method": "disconnect", "targetChildId": next}),
            &json!({"removed": 1}),
        )?;
        Ok(rig.time(&wire(&middle, &next, "Input1"))?.1)
    })?;
    rig.expect_value(&last, count)?;
    Ok(vec![
        ("Add, pipelined", build),
        ("Wire from the start", forwards),
        ("Wire from the end", backwards),
        ("Evaluate", evaluate),
        ("Dump", dump),
        ("Save", save),
        ("Open", open),
        ("One edit", change),
        ("Its undo", undo),
        ("An idle frame", frame),
        ("A wire that joins two halves", mend),
    ])
}

/// Reads a graph that must have `count` operators.
pub fn dump(rig: &mut Rig, count: usize) -> Result<Duration> {
    let (graph, time) = rig.time(&json!({"method": "getGraphState"}))?;
    let listed = items(&graph["children"]).len();
    ensure!(listed == count, "the dump has {listed} operators, not {count}");
    Ok(time)
}
