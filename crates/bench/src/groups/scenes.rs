//! Typical pictures that cost more than a cube.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::bench::Bench;
use crate::graph::set;
use crate::rig::SHOWN;
use crate::timing::median;

/// Each with its image input.
const EFFECTS: [(&str, &str); 4] =
    [("Blur", "Image"), ("ChromaticAbberation", "Image"), ("Sharpen", "Image"), ("Grain", "Image")];

pub fn effects(bench: &mut Bench) -> Result<()> {
    let mut rig = bench.editor()?;
    for length in [0, 1, 4, 16] {
        let (mut tree, mut source) =
            (json!({"op": "Blob", "Background": "#000000"}), String::new());
        for &(effect, input) in EFFECTS.iter().cycle().take(length) {
            (tree, source) = (json!({"op": effect, input: tree}), format!("/{input}{source}"));
        }
        rig.clear()?;
        rig.show(&tree)?;
        let source = format!("{SHOWN}{source}");
        bench.record_time(
            format!("{length} effects"),
            median(|round| rig.recolour(&source, round))?,
        );
    }
    Ok(())
}

pub fn text(bench: &mut Bench) -> Result<()> {
    let mut rig = bench.editor()?;
    let page = "Sphinx of black quartz, judge my vow. Pack my box with five dozen liquor jugs.\n"
        .repeat(40);
    for (name, text, size) in [("A title", "Tiller", 400), ("A page of 3,000 letters", &page, 30)] {
        rig.clear()?;
        rig.show(&json!({"op": "Text", "Size": size}))?;
        let time = median(|round| {
            let (_, edit) = rig.time(&set(SHOWN, "InputText", format!("{text} {round}")))?;
            Ok(edit + rig.recolour(SHOWN, round)?)
        })?;
        bench.record_time(name, time);
    }
    Ok(())
}

pub fn particles(bench: &mut Bench) -> Result<()> {
    let mut rig = bench.editor_with(|launch| launch.window(1920, 1080))?;
    for (name, count) in [("10,000", 10_000), ("A million", 1_000_000)] {
        rig.clear()?;
        rig.call(json!({"method": "setTime", "timeInSecs": 0}))?;
        rig.show(&swarm(count))?;
        rig.call(json!({"method": "setPlayback", "playing": true}))?;
        rig.call(json!({"method": "pumpFrames", "count": FILLING_FRAMES}))?;
        let system = format!("{SHOWN}/GPoints");
        rig.call(set(&system, "Emit", false))?;
        let (before, _) = rig.look(json!({}))?;
        // Reading a pixel waits until the frame is drawn, and spares it the PNG encoder.
        let frame =
            [json!({"method": "pumpFrames"}), json!({"method": "readPixels", "x": 0, "y": 0})];
        let time = median(|_| rig.pipeline(&frame))?;
        ensure!(rig.look(json!({}))?.0 != before, "the particles stand still");
        let read = json!({"method": "getOutput", "childId": system});
        rig.expect(&read, &json!({"value": {"liveCount": count}}))?;
        bench.record(format!("{name} particles"), time.as_secs_f64().recip(), "frames a second");
    }
    Ok(())
}

/// After this many frames every particle of a swarm is alive.
const FILLING_FRAMES: usize = 4;

fn swarm(count: usize) -> Value {
    let emitter = json!({"op": "RadialPoints", "Count": count / FILLING_FRAMES, "Radius": 0.1, "OffsetRadius": 0.8, "Rotations": 97});
    let system = json!({
        "op": "ParticleSystem",
        "MaxParticleCount": count,
        "EmitPoints": emitter,
        "EmitMode": "Sequential",
        "LifeTime": 1000,
        "ParticleForces": {"op": "TurbulenceForce", "Amount": 10},
    });
    json!({"op": "DrawPoints", "GPoints": system, "PointSize": 0.02})
}
