//! Operators one at a time.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::bench::Bench;
use crate::graph::set;
use crate::rig::{Rig, SHOWN, items};
use crate::specimen::{self, Specimen};
use crate::timing::{median, middle};

/// Few, because there are hundreds of operators. The first also compiles, which the median leaves out.
const ROUNDS: usize = 3;

pub fn each(bench: &mut Bench) -> Result<()> {
    let mut rig = bench.editor()?;
    let mut times = Vec::new();
    for specimen in specimen::all(&mut rig)? {
        times.push((measure(&mut rig, &specimen).context(specimen.name.clone())?, specimen.name));
    }
    times.sort_by_key(|(time, _)| Reverse(*time));
    times.into_iter().for_each(|(time, name)| bench.record_time(name, time));
    Ok(())
}

fn measure(rig: &mut Rig, specimen: &Specimen) -> Result<Duration> {
    rig.clear()?;
    rig.show(&specimen.tree)?;
    // An operator that draws only describes its drawing, which then runs in the screenshot.
    let round =
        |_| if specimen.output == "Command" { Ok(rig.shoot(json!({}))?.1) } else { rig.profile() };
    let times = (0..ROUNDS).map(round).collect::<Result<_>>()?;
    let graph = rig.call(json!({"method": "getGraphState"}))?;
    for child in items(&graph["children"]) {
        ensure!(child["status"] != "Error", "{}", child["statusMessage"]);
    }
    Ok(middle(times))
}

pub fn radii(bench: &mut Bench) -> Result<()> {
    let mut rig = bench.editor()?;
    let effects = [
        ("Blur", "Image", "Size", [0.5, 4.0, 32.0, 256.0]),
        ("Glow", "Texture", "Radius", [0.05, 0.5, 2.0, 8.0]),
        ("Bloom", "Image", "Blur", [0.25, 1.0, 4.0, 16.0]),
    ];
    for (effect, image, input, radii) in effects {
        rig.clear()?;
        rig.show(&json!({"op": effect, image: {"op": "Blob"}}))?;
        let mut previous = Vec::new();
        for radius in radii {
            rig.call(set(SHOWN, input, radius))?;
            bench.record_time(format!("{effect}, {input} {radius}"), median(|_| rig.profile())?);
            rig.look(json!({}))?;
            let picture = std::fs::read(rig.folder.join("look.png"))?;
            ensure!(picture != previous, "{effect} is no different with {input} {radius}");
            previous = picture;
        }
    }
    Ok(())
}
