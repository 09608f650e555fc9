//! Exports in every format, and of the example projects.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::files_in;
use crate::bench::Bench;
use crate::graph::cube;
use crate::process::{self, is_installed};
use crate::rig::{SHOWN, items};

const FPS: u32 = 50;

pub fn run(bench: &mut Bench) -> Result<()> {
    let has_ffmpeg = is_installed("ffmpeg") && is_installed("ffprobe");
    if !has_ffmpeg {
        bench.skip("GIF and video: they are checked with ffprobe, and video needs ffmpeg");
    }
    let formats: &[_] = if has_ffmpeg { &["png", "mp4", "gif", "webm", "mov"] } else { &["png"] };
    let mut rig = bench.editor()?;
    rig.show(&cube())?;
    for seconds in [0, 10] {
        let (child, rotation) = (format!("{SHOWN}/Mesh"), [20, 90 * seconds, 0]);
        rig.call(json!({"method": "setKeyframe", "childId": child, "inputName": "Rotation", "timeInSecs": seconds, "value": rotation}))?;
    }
    rig.call(json!({"method": "save"}))?;
    for format in formats {
        export(bench, "A turning cube", &rig.folder.join("_agentTests"), format)?;
    }

    let (listing, _) = process::run(bench.tixlctl(&rig.folder).args(["example", "--json"]))?;
    let listing: Value = serde_json::from_str(&listing)?;
    for name in items(&listing["examples"]).iter().filter_map(|example| example["name"].as_str()) {
        process::run(bench.tixlctl(&rig.folder).args(["example", name, "--projects", "."]))?;
        export(bench, name, &rig.folder.join(name), if has_ffmpeg { "mp4" } else { "png" })?;
    }
    Ok(())
}

/// Runs once, since an export is long enough to be its own average.
fn export(bench: &mut Bench, name: &str, project: &Path, format: &str) -> Result<()> {
    let (folder, frames) = (bench.folder()?, bench.args.frames);
    let file = folder.join(format!("out.{format}"));
    let duration = f64::from(frames) / f64::from(FPS);
    let options =
        format!("--projects . --size 1920x1080 --start 1 --fps {FPS} --duration {duration}");
    let mut command = bench.tixlctl(&folder);
    let (_, time) = process::run(
        command.arg("render").arg(project).arg("-o").arg(&file).args(options.split(' ')),
    )?;
    let written =
        if format == "png" { files_in(&folder, &[".png"])?.len() } else { frames_in(&file)? };
    ensure!(written == frames as usize, "{name} as {format} has {written} frames, not {frames}");

    let rate = |time: Duration| f64::from(frames) / time.as_secs_f64();
    bench.record(format!("{name}, {format}"), rate(time), "frames a second");
    if format == "mp4" {
        bench.record(
            format!("{name}, the encoder alone"),
            rate(encode_again(&folder)?),
            "frames a second",
        );
    }
    Ok(std::fs::remove_dir_all(folder)?)
}

fn frames_in(video: &Path) -> Result<usize> {
    let options =
        "-v error -count_packets -show_entries stream=nb_read_packets -of default=nw=1:nk=1";
    Ok(process::run(Command::new("ffprobe").args(options.split(' ')).arg(video))?
        .0
        .trim()
        .parse()?)
}

/// The time that H.264 takes for the frames of `out.mp4` when they are ready in a file.
fn encode_again(folder: &Path) -> Result<Duration> {
    let ffmpeg = |words: &str| {
        process::run(Command::new("ffmpeg").current_dir(folder).args(words.split(' ')))
    };
    ffmpeg("-i out.mp4 frames.y4m")?;
    Ok(ffmpeg("-i frames.y4m -c:v libx264 -preset fast -crf 16 again.mp4")?.1)
}
