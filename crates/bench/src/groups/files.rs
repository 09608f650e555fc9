//! Other people's files, from the folder that `--data` names.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use super::files_in;
use crate::bench::Bench;
use crate::graph::cube;
use crate::rig::items;
use crate::timing::middle;

const ROUNDS: usize = 3;

pub fn models(bench: &mut Bench) -> Result<()> {
    for (name, file) in find(bench, &[".glb", ".gltf"])? {
        // An editor of its own, so that nothing of the model is loaded yet.
        let mut rig = bench.editor()?;
        // A first picture, so that the driver is loaded.
        rig.show(&cube())?;
        rig.look(json!({}))?;
        rig.clear()?;
        rig.show(&json!({"op": "DrawScene", "Scene": {"op": "LoadGltfScene", "Path": file}}))?;
        let (picture, first) = rig.shoot(json!({"fit": true, "transparent": true}))?;
        if let Some(warning) = items(&picture["warnings"]).first() {
            bench.skip(format!("{name}: {}", warning["message"]));
            continue;
        }
        let again = (0..ROUNDS).map(|_| Ok(rig.look(json!({"fit": true, "transparent": true}))?.1));
        let again = middle(again.collect::<Result<_>>()?);
        bench.record_time(format!("{name}, first"), first);
        bench.record_time(format!("{name}, again"), again);
    }
    Ok(())
}

pub fn tixl_graphs(bench: &mut Bench) -> Result<()> {
    let mut rig = bench.editor()?;
    for (name, file) in find(bench, &[".t3"])? {
        let (mut times, mut operators) = (Vec::new(), 0);
        for _ in 0..ROUNDS {
            rig.call(json!({"method": "openProject", "name": "_agentTests"}))?;
            let (opened, time) =
                rig.time(&json!({"method": "openProject", "name": file, "pinOutput": false}))?;
            let graph = rig.call(json!({"method": "getGraphState", "depth": 100}))?;
            let graphs = items(&graph["nested"]).iter().chain([&graph]);
            operators = graphs
                .map(|it| items(&it["children"]).len() + items(&it["missingChildren"]).len())
                .sum();
            ensure!(
                opened["import"]["children"] == operators,
                "{name} has {operators} operators after {opened}"
            );
            times.push(time);
        }
        bench.record_time(format!("{name}, {operators} operators"), middle(times));
    }
    Ok(())
}

/// Each file with its path from the data folder.
fn find(bench: &mut Bench, endings: &[&str]) -> Result<Vec<(String, PathBuf)>> {
    let Some(folder) = &bench.args.data else {
        bench.skip("all: give --data");
        return Ok(Vec::new());
    };
    let (files, folder) = (files_in(folder, endings)?, std::path::absolute(folder)?);
    if files.is_empty() {
        bench.skip(format!("all: no {} file under {}", endings.join(" or "), folder.display()));
    }
    files
        .into_iter()
        .map(|file| Ok((file.strip_prefix(&folder)?.display().to_string(), file)))
        .collect()
}
