//! What TiXL's graphs look like here.

use std::path::Path;

use image::RgbaImage;
use serde_json::Value;

use crate::harness::{Editor, json, list, sample_data};
use crate::tixl::graphs_in;

fn open(samples: &Path, graph: &str) -> Editor {
    let mut editor = Editor::start();
    editor.call("openProject", json!({"name": samples.join(graph)}));
    editor
}

fn reference(samples: &Path, name: &str) -> RgbaImage {
    image::open(samples.join("pictures").join(name)).unwrap().into_rgba8()
}

fn warnings(shot: &Value) -> &[Value] {
    shot.get("warnings").map_or(&[], list)
}

#[test]
fn the_image_test_matches_its_reference_within_tixls_threshold() {
    let Some(samples) = sample_data("tixl-examples") else { return };
    let mut editor = open(&samples, "partial/IoTests.t3");
    let picture = editor.picture(json!({"childId": "8ca53254"}));
    let expected = reference(&samples, "tests/IoTests/NdiOutput_NYYqe_00.png");
    assert_eq!(picture.dimensions(), expected.dimensions());
    // TiXL's measure: the differences of all four channels, summed, and averaged over the pixels.
    let levels = picture.iter().zip(expected.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)));
    let deviation = levels.sum::<f64>() / 255.0 / picture.pixels().len() as f64;
    assert!(deviation < 0.005, "{deviation}");
}

#[test]
fn a_floor_in_the_studio_is_about_as_dark_as_in_tixl() {
    let Some(samples) = sample_data("tixl-examples") else { return };
    let mut editor = open(&samples, "covered/LookTest05.t3");
    let pictures = [editor.picture(json!({})), reference(&samples, "graphs/LookTest05.png")];
    for (place, height) in [("wall", 0.2), ("floor", 0.85)] {
        let [ours, tixls] = pictures.each_ref().map(|picture| {
            let (row, width) = ((height * picture.height() as f32) as u32, picture.width());
            let blues = (width * 8 / 10..width * 9 / 10).map(|x| picture.get_pixel(x, row)[2]);
            blues.clone().map(f32::from).sum::<f32>() / blues.len() as f32
        });
        assert!((ours - tixls).abs() < 16.0, "the {place} is {ours}, not {tixls}");
    }
}

#[test]
fn the_particle_test_runs_behind_placeholders_and_spreads_as_in_tixl() {
    let Some(samples) = sample_data("tixl-examples") else { return };
    let mut editor = open(&samples, "partial/ParticleTests.t3");
    // Without its HasTimeChanged, every chain with state in it ends in a placeholder.
    editor.call("deleteOp", json!({"childId": "4c53bf41"}));
    // Room for every particle of the test's 100 frames. The rest would only cost time.
    let room = json!({"childId": "10189b0c", "inputName": "MaxParticleCount", "value": 12000});
    editor.call("setInput", room);
    let pictures = [
        editor.picture(json!({"childId": "b27c8222", "timeInSecs": 100.0 / 60.0})),
        reference(&samples, "tests/ParticleTests/Particles_qZs3i_00.png"),
    ];
    // The noise differs, so only the amount can agree.
    let [ours, tixls] = pictures.map(|picture| picture.pixels().filter(|it| it[0] > 24).count());
    assert!((tixls / 2..tixls * 2).contains(&ours), "{ours} pixels are lit, not {tixls}");
}

/// It gives a vector.
const NO_PICTURE: &str = "DampExample";
/// Their millions of triangles take too long on a software device.
const HEAVY: [&str; 3] = ["DepthOfFieldPipelineExample", "IntoTheWhiteScene", "LookTest07"];
/// They draw in black, or are empty until a later keyframe or until their own inputs are set.
const BLACK: [&str; 4] =
    ["AscendingTogether", "CreditText", "SetCommandTimeExample", "_ParticleCollisionViz"];
const LEFT_OUT: [&str; 3] =
    ["CountDown ", "RepeatAtPoints.ApplyTargetScaleW ", "RepeatAtPoints.MultiplyTargetW "];

#[test]
fn the_covered_graphs_render_with_no_fault_of_ours() {
    let Some(samples) = sample_data("tixl-examples") else { return };
    let mut editor = Editor::start();
    let mut faults = Vec::new();
    for path in graphs_in(&samples.join("covered")) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name == NO_PICTURE || HEAVY.contains(&name) {
            continue;
        }
        editor.call("openProject", json!({"name": path}));
        let shot = editor.call("screenshot", json!({"timeInSecs": 0.03}));
        let ours = warnings(&shot).iter().filter(|warning| {
            let message = warning["message"].as_str().unwrap();
            warning["code"] != "MISSING_ASSET" && !LEFT_OUT.iter().any(|it| message.starts_with(it))
        });
        faults.extend(ours.map(|warning| format!("{name}: {}", warning["message"])));
        let is_black = list(&shot["stats"]["meanColor"])[..3].iter().all(|part| part == 0.0);
        if is_black != BLACK.contains(&name) || shot["stats"]["nanCount"] != 0 {
            faults.push(format!("{name}: {}", shot["stats"]));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
