//! Points, particles and simulations, against values worked out by hand.

use serde_json::{Value, json};

use crate::harness::{Editor, list};

fn elements(editor: &mut Editor, child: &str) -> Vec<Value> {
    let output = editor.call("getOutput", json!({"childId": child, "readCount": 1000}));
    list(&output["value"]["elements"]).to_vec()
}

/// The positions to four decimals, with `None` for a separator.
fn positions(editor: &mut Editor, child: &str) -> Vec<Option<[f64; 3]>> {
    let position = |point: &Value| {
        let part = |axis: usize| (point["position"][axis].as_f64().unwrap() * 1e4).round() / 1e4;
        point["scale"][0].is_number().then(|| [0, 1, 2].map(part))
    };
    elements(editor, child).iter().map(position).collect()
}

fn play(editor: &mut Editor, frames: u32) {
    editor.call("setPlayback", json!({"playing": true}));
    editor.pump(frames);
    editor.call("setPlayback", json!({"playing": false}));
}

fn seek(editor: &mut Editor, frame: u32) {
    editor.call("setTime", json!({"timeInSecs": f64::from(frame) / 60.0}));
}

#[test]
fn every_point_of_a_long_list_is_drawn_in_its_place_on_vulkan_and_gl() {
    for backend in ["vulkan", "gl"] {
        let mut editor = Editor::start_with(|launch| launch.env("WGPU_BACKEND", backend));
        let line =
            json!({"Count": 40_000, "Length": 3.2, "ColorA": "#ff0000", "ColorB": "#0000ff"});
        editor.add("LinePoints", "line", line);
        editor.add("DrawPoints", "dots", json!({"PointSize": 0.5}));
        editor.wire("line", "dots");
        let picture = editor.picture(json!({"childId": "dots"}));
        let blues = [20, 60, 100, 140].map(|x| picture.get_pixel(x, 45)[2]);
        let expected = [21, 92, 163, 234];
        assert!(blues.iter().zip(expected).all(|(a, b)| a.abs_diff(b) < 8), "{backend}: {blues:?}");
    }
}

#[test]
fn a_closed_circle_starts_on_minus_x_and_runs_anticlockwise() {
    let mut editor = Editor::start();
    editor.add("RadialPoints", "ring", json!({"Count": 6, "Radius": 2, "CloseCircleLine": true}));
    let corners = [[-2.0, 0.0], [0.0, -2.0], [2.0, 0.0], [0.0, 2.0], [-2.0, 0.0]];
    let expected: Vec<_> =
        corners.map(|[x, y]| Some([x, y, 0.0])).into_iter().chain([None]).collect();
    assert_eq!(positions(&mut editor, "ring"), expected);
}

#[test]
fn copies_are_turned_scaled_and_ordered_by_their_targets() {
    let mut editor = Editor::start();
    editor.add("GridPoints", "pair", json!({"CountX": 2, "CountY": 1, "CountZ": 1, "Scale": 1}));
    let place =
        json!({"Position": [0, 0, 5], "Scale": 2, "RotationAxis": [0, 0, 1], "RotationAngle": 90});
    editor.add("Point", "place", place);
    editor.add("RepeatAtPoints", "copies", json!({}));
    editor.wire("pair", "copies.GPoints");
    editor.wire("place", "copies.GTargets");
    let [low, high] = [Some([0.0, -1.0, 5.0]), Some([0.0, 1.0, 5.0])];
    assert_eq!(positions(&mut editor, "copies"), [low, high, None]);
    editor.set("copies.CombineMode", json!("Interwoven"));
    assert_eq!(positions(&mut editor, "copies"), [low, None, high, None]);
}

#[test]
fn particles_move_by_their_velocity_and_forces_until_they_die() {
    let mut editor = Editor::start();
    editor.add("Point", "source", json!({}));
    editor.add("DirectionalForce", "gravity", json!({"Amount": 1}));
    let settings = json!({"MaxParticleCount": 5, "Drag": 0.5, "EmitVelocity": 4, "LifeTime": 0.04});
    editor.add("ParticleSystem", "particles", settings);
    editor.wire("source", "particles.EmitPoints");
    editor.wire("gravity", "particles.ParticleForces");
    seek(&mut editor, 3);
    // Velocities are (0, -0.5, 2) in the first step and (0, -0.75, 1) in the second. The third ends at 0.05 s.
    let living = [[0.0, -0.0125, 0.03], [0.0, -0.005, 0.02], [0.0; 3]].map(Some);
    assert_eq!(positions(&mut editor, "particles"), [&[None], &living[..], &[None]].concat());
}

#[test]
fn seeking_equals_stepping_and_looking_moves_nothing() {
    let mut editor = Editor::start();
    editor.add("RadialPoints", "ring", json!({"Count": 10}));
    editor.add("TurbulenceForce", "swirl", json!({"Amount": 10}));
    editor.add("ParticleSystem", "particles", json!({"MaxParticleCount": 200}));
    editor.add("DrawPoints", "draw", json!({}));
    editor.wire("ring", "particles.EmitPoints");
    editor.wire("swirl", "particles.ParticleForces");
    editor.wire("particles", "draw.GPoints");
    editor.pin("draw");

    play(&mut editor, 70);
    let stepped = elements(&mut editor, "particles");
    editor.picture(json!({"width": 64, "height": 36}));
    editor.picture(json!({"width": 64, "height": 36, "timeInSecs": 0.2}));
    editor.pump(3);
    assert_eq!(elements(&mut editor, "particles"), stepped);

    seek(&mut editor, 65);
    assert_ne!(elements(&mut editor, "particles"), stepped);
    seek(&mut editor, 70);
    assert_eq!(elements(&mut editor, "particles"), stepped);
}

#[test]
fn sim_operators_add_up_in_their_simulation_and_leave_its_source_alone() {
    let mut editor = Editor::start();
    editor.add("Point", "source", json!({}));
    editor.add("PointSimulation", "memory", json!({"MixOriginal": 0}));
    editor.add("SimForceOffset", "right", json!({"Gravity": [1, 0, 0]}));
    editor.add("SimForceOffset", "up", json!({"Gravity": [0, 2, 0]}));
    editor.add("PointTrailFast", "trail", json!({"TrailLength": 2}));
    for [from, to] in [["source", "memory"], ["memory", "right"], ["right", "up"], ["up", "trail"]]
    {
        editor.wire(from, &format!("{to}.GPoints"));
    }
    let after_ten_steps = [Some([0.1, 0.2, 0.0]), Some([0.09, 0.18, 0.0]), None];
    play(&mut editor, 9);
    editor.pump(3);
    assert_eq!(positions(&mut editor, "up"), after_ten_steps[..1]);
    assert_eq!(positions(&mut editor, "trail"), after_ten_steps);
    assert_eq!(positions(&mut editor, "source"), [Some([0.0; 3])]);
    seek(&mut editor, 2);
    seek(&mut editor, 9);
    assert_eq!(positions(&mut editor, "trail"), after_ten_steps);
}

#[test]
fn without_a_simulation_points_drift_until_they_change_upstream() {
    let mut editor = Editor::start();
    editor.add("Point", "source", json!({}));
    editor.add("SimForceOffset", "right", json!({"Gravity": [1, 0, 0]}));
    editor.add("SimForceOffset", "up", json!({"Gravity": [0, 2, 0]}));
    editor.wire("source", "right.GPoints");
    editor.wire("right", "up.GPoints");
    play(&mut editor, 9);
    editor.pump(1);
    assert_eq!(positions(&mut editor, "up"), [Some([0.1, 0.2, 0.0])]);
    editor.set("source.Position", json!([0, 0, 1]));
    assert_eq!(positions(&mut editor, "up"), [Some([0.0, 0.0, 1.0])]);
}

#[test]
fn reset_acts_once_when_it_turns_true() {
    let mut editor = Editor::start();
    editor.add("Point", "source", json!({}));
    editor.add("ParticleSystem", "particles", json!({"MaxParticleCount": 50}));
    editor.wire("source", "particles.EmitPoints");
    play(&mut editor, 9);
    assert_eq!(editor.output("particles")["liveCount"], 10);
    editor.set("particles.Reset", json!(true));
    assert_eq!(editor.output("particles")["liveCount"], 1);
    play(&mut editor, 3);
    assert_eq!(editor.output("particles")["liveCount"], 4);
}

#[test]
fn a_simulation_is_filled_up_to_its_capacity() {
    let mut editor = Editor::start();
    editor.add("Point", "source", json!({}));
    editor.add("PointSimulation", "memory", json!({"MinCapacity": 3}));
    editor.wire("source", "memory.GPoints");
    assert_eq!(positions(&mut editor, "memory"), [Some([0.0; 3]), None, None]);
}

#[test]
fn particles_outside_the_view_are_pushed_back() {
    let mut editor = Editor::start();
    editor.add("Point", "source", json!({"Position": [0, 1.9, 0]}));
    editor.add("LinearGradient", "map", json!({}));
    editor.add(
        "TextureMapForce",
        "force",
        json!({"Amount": 0, "ViewConfinement": 2, "DepthConcentration": 0}),
    );
    editor.add(
        "ParticleSystem",
        "particles",
        json!({"MaxParticleCount": 5, "Drag": 0, "EmitVelocity": 0}),
    );
    editor.wire("map", "force.SignedNormalMap");
    editor.wire("source", "particles.EmitPoints");
    editor.wire("force", "particles.ParticleForces");
    seek(&mut editor, 1);
    assert_eq!(positions(&mut editor, "particles")[0], Some([0.0, 1.88, 0.0]));
}
