//! Changing an operator's source and seeing the result.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::bench::Bench;
use crate::rig::{Rig, SHOWN};
use crate::timing::{median, timed};

/// Red tells the versions apart. Green has the weight of a real effect.
const SHADER: &str = "#import noise
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return vec4f(f32(VERSION) / 255.0, simplex(vec3f(8.0 * uv, f32(VERSION))), uv.y, 1.0);
}";
const SCRIPT: &str = "type Inputs = { Start: number }
type Outputs = { Result: number }
return function(input: Inputs): Outputs return { Result = input.Start + VERSION } end";

pub fn run(bench: &mut Bench) -> Result<()> {
    let mut rig = bench.editor_with(|launch| {
        launch.env("MESA_SHADER_CACHE_DISABLE", "true").env("__GL_SHADER_DISK_CACHE", "0")
    })?;
    rewrite(&mut rig, "Clouds.wgsl", SHADER, 0)?;
    rig.show(&json!({"op": "Clouds"}))?;
    let shader = median(|round| {
        let version = round % 200 + 1;
        let reload = rewrite(&mut rig, "Clouds.wgsl", SHADER, version)?;
        let ([red, ..], look) = rig.look(json!({"width": 320, "height": 180}))?;
        ensure!(
            (red * 255.0).round() == version as f64,
            "version {version} of the shader gives the red {red}"
        );
        Ok(reload + look)
    })?;
    bench.record_time("A shader, to a PNG at 320x180", shader);

    rig.clear()?;
    rewrite(&mut rig, "Count.luau", SCRIPT, 0)?;
    rig.show(&json!({"op": "Count"}))?;
    let script = median(|round| {
        Ok(rewrite(&mut rig, "Count.luau", SCRIPT, round + 1)?
            + rig.expect_value(SHOWN, round + 1)?)
    })?;
    bench.record_time("A script, to its value", script);
    Ok(())
}

fn rewrite(rig: &mut Rig, file: &str, source: &str, version: usize) -> Result<Duration> {
    let folder = rig.folder.join("_agentTests/operators");
    std::fs::create_dir_all(&folder)?;
    let (_, time) = timed(|| {
        std::fs::write(folder.join(file), source.replace("VERSION", &version.to_string()))?;
        rig.call(json!({"method": "reload", "project": "_agentTests"}))
    })?;
    Ok(time)
}
