//! Meshes, transforms, blending and render targets, against values worked out from the conventions.

use std::f64::consts::PI;

use serde_json::Value;

use crate::harness::{Editor, centre, json};

/// The left, top, width and height of what `child` draws at 200x100, where one unit of the plane z = 0 is 50 pixels.
fn content(editor: &mut Editor, child: &str) -> [u64; 4] {
    let shot = editor.call("screenshot", json!({"childId": child, "width": 200, "height": 100}));
    ["x", "y", "width", "height"]
        .map(|key| shot["stats"]["contentBounds"][key].as_u64().unwrap_or(0))
}

fn colour(editor: &mut Editor, child: &str) -> [u8; 4] {
    centre(&editor.picture(json!({"childId": child})))
}

#[track_caller]
fn assert_near(actual: [u8; 4], expected: [u8; 4]) {
    assert!(
        actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
        "{actual:?} is not {expected:?}"
    );
}

/// Adds `symbol` under `name`, with `source` wired into its first input.
fn wrap(editor: &mut Editor, source: &str, symbol: &str, name: &str, inputs: Value) {
    editor.add(symbol, name, inputs);
    editor.wire(source, name);
}

#[test]
fn solids_are_closed_and_face_outwards() {
    let mut editor = Editor::start();
    let solids = [
        (
            "CubeMesh",
            json!({"Segments": [3, 7, 2], "Stretch": [1, 2, -3], "Rotation": [10, 20, 30]}),
            6.0,
        ),
        ("SphereMesh", json!({}), 4.0 / 3.0 * PI),
        ("SphereMesh", json!({"Radius": -1}), -4.0 / 3.0 * PI),
        ("TorusMesh", json!({"Spin": [13, 7]}), 2.0 * PI * PI * 0.25),
        ("CylinderMesh", json!({"Rows": 3, "CapSegments": 2, "Spin": 11}), PI * 0.25),
        ("CylinderMesh", json!({"RadiusOffset": -0.5}), PI * 0.25 / 3.0),
    ];
    for (index, (symbol, inputs, volume)) in solids.into_iter().enumerate() {
        let id = editor.add(symbol, &format!("solid{index}"), inputs);
        let summary = editor.output(&id);
        assert_eq!(summary["boundaryEdges"], 0, "{symbol}: {summary}");
        assert_eq!(summary["nonManifoldEdges"], 0, "{symbol}: {summary}");
        assert!(
            (summary["volume"].as_f64().unwrap() / volume - 1.0).abs() < 0.01,
            "{symbol}: {summary}"
        );
    }
    editor.add("QuadMesh", "sheet", json!({"Segments": [3, 2]}));
    assert_eq!(editor.output("sheet")["boundaryEdges"], 10);
}

#[test]
fn blurring_a_shape_on_transparency_leaves_no_dark_fringe() {
    let mut editor = Editor::start();
    editor.add("DrawQuad", "quad", json!({"Width": 0.3, "Height": 0.3, "Color": "#ff8000"}));
    wrap(&mut editor, "quad", "RenderTarget", "target", json!({"ClearColor": [0, 0, 0, 0]}));
    wrap(&mut editor, "target", "Blur", "blur", json!({}));
    for size in [3, 20] {
        editor.set("blur.Size", json!(size));
        let picture = editor.picture(json!({"childId": "blur"}));
        let edge: Vec<_> = picture.pixels().filter(|it| (40..200).contains(&it[3])).collect();
        assert!(edge.len() > 100, "{}", edge.len());
        assert!(edge.iter().all(|it| it[0] >= 252 && it[1].abs_diff(128) <= 2), "{edge:?}");
    }
}

#[test]
fn transforms_scale_then_turn_about_the_pivot_then_move() {
    let mut editor = Editor::start();
    editor.add("DrawQuad", "quad", json!({"Width": 0.2, "Height": 0.1}));
    assert_eq!(content(&mut editor, "quad"), [90, 45, 20, 10]);
    let inputs = json!({"Scale": [2, 1, 1], "Rotation": [0, 0, 90], "Pivot": [-0.2, 0, 0], "Translation": [1, 0, 0]});
    wrap(&mut editor, "quad", "Transform", "moved", inputs);
    assert_eq!(content(&mut editor, "moved"), [135, 10, 10, 40]);
    wrap(
        &mut editor,
        "moved",
        "SliceViewPort",
        "cell",
        json!({"CellCounts": [1, 1], "Stretch": [0.2, 0.2]}),
    );
    assert_eq!(content(&mut editor, "cell"), [107, 42, 2, 8]);
    wrap(
        &mut editor,
        "moved",
        "OrthographicCamera",
        "flat",
        json!({"Position": [1, 0, 5], "Target": [1, 0, 0], "Scale": 2}),
    );
    assert_eq!(content(&mut editor, "flat"), [85, 10, 10, 40]);
    editor.set("flat.NearFarClip", json!([0.1, 4.9]));
    assert_eq!(content(&mut editor, "flat"), [0; 4]);
}

#[test]
fn blend_modes_follow_their_formulas() {
    let mut editor = Editor::start();
    editor.add("DrawScreenQuad", "under", json!({"Color": [0.8, 0.4, 0.2, 1]}));
    editor.add("DrawScreenQuad", "over", json!({"Color": [0.2, 0.6, 1, 0.5]}));
    wrap(&mut editor, "under", "Group", "both", json!({}));
    editor.wire("over", "both");
    let modes = [
        ("Normal", [128, 128, 153, 255]),
        ("Additive", [230, 179, 179, 255]),
        ("Multiply", [41, 61, 51, 255]),
        ("Invert", [173, 133, 204, 255]),
        ("None", [51, 153, 255, 128]),
    ];
    for (mode, expected) in modes {
        editor.set("over.BlendMode", json!(mode));
        assert_near(colour(&mut editor, "both"), expected);
    }
}

#[test]
fn a_see_through_background_keeps_alpha_straight() {
    let mut editor = Editor::start();
    editor.add(
        "DrawQuad",
        "quad",
        json!({"Color": [1, 0.6, 0.2, 0.5], "Width": 0.5, "Height": 0.5}),
    );
    wrap(&mut editor, "quad", "RenderTarget", "target", json!({"ClearColor": [0, 0, 0, 0]}));
    for mode in ["Normal", "None"] {
        editor.set("quad.BlendMode", json!(mode));
        for request in
            [json!({"childId": "target"}), json!({"childId": "quad", "transparent": true})]
        {
            let picture = editor.picture(request);
            assert_near(centre(&picture), [255, 153, 51, 128]);
            assert_eq!(picture.get_pixel(0, 0).0, [0; 4]);
            assert!(
                picture.pixels().all(|pixel| pixel[3] == 0 || pixel[0] > 250),
                "an edge is darkened"
            );
        }
    }
}

#[test]
fn a_bare_cube_is_lit_and_antialiased_and_a_mirror_does_not_hollow_it() {
    let mut editor = Editor::start();
    editor.show_cube();
    editor.set("cube.Rotation", json!([0, 0, 10]));
    let picture = editor.picture(json!({}));
    let face = centre(&picture)[0];
    assert!((150..250).contains(&face), "the face is {face}");
    assert!(picture.pixels().filter(|pixel| (30..face - 30).contains(&pixel[0])).count() > 100);
    wrap(&mut editor, "draw", "Transform", "mirror", json!({"Scale": [-1, 1, 1]}));
    assert_near(colour(&mut editor, "mirror"), centre(&picture));
}

#[test]
fn point_lights_and_fog_follow_their_formulas() {
    let mut editor = Editor::start();
    editor.add("QuadMesh", "sheet", json!({}));
    wrap(&mut editor, "sheet", "DrawMesh", "draw", json!({}));
    wrap(&mut editor, "draw", "SetMaterial", "matte", json!({"Specular": 0}));
    wrap(&mut editor, "matte", "SetEnvironment", "dark", json!({"Fallback": "Black"}));
    assert_eq!(colour(&mut editor, "dark"), [0, 0, 0, 255]);
    // A fifth of the light arrives, and 4% of that is reflected instead of scattered.
    wrap(
        &mut editor,
        "dark",
        "PointLight",
        "lit",
        json!({"Position": [0, 0, 2], "Color": [1, 0.5, 0, 1], "Intensity": 3}),
    );
    assert_near(colour(&mut editor, "lit"), [147, 73, 0, 255]);
    wrap(
        &mut editor,
        "dark",
        "SetFog",
        "foggy",
        json!({"Distance": 4.8284, "Color": [0, 0, 1, 0.8]}),
    );
    assert_near(colour(&mut editor, "foggy"), [0, 0, 51, 255]);
}

#[test]
fn a_plain_environment_lights_evenly_and_hides_what_is_behind_it() {
    let mut editor = Editor::start();
    editor.show_cube();
    editor.set("draw.Color", json!([1, 0, 1, 1]));
    editor.add(
        "RenderTarget",
        "sky",
        json!({"ClearColor": [0.8, 0.8, 0.4, 1], "Resolution": [8, 4]}),
    );
    wrap(&mut editor, "draw", "SetEnvironment", "outside", json!({"QualityFactor": 0.25}));
    editor.wire("sky", "outside.Texture");
    assert_near(colour(&mut editor, "outside"), [102, 0, 51, 255]);
    editor.set("outside.BackgroundDistance", json!(1));
    assert_near(colour(&mut editor, "outside"), [102, 102, 51, 255]);
}

#[test]
fn a_picture_keeps_its_brightness_when_it_is_drawn_small() {
    let mut editor = Editor::start();
    let mut random = fastrand::Rng::with_seed(1);
    let noise = image::GrayImage::from_fn(256, 256, |_, _| [random.u8(..)].into());
    noise.save(editor.path("noise.png")).unwrap();
    editor.add("LoadImage", "noise", json!({"Path": editor.path("noise.png")}));
    wrap(&mut editor, "noise", "DrawScreenQuad", "small", json!({}));
    let small = editor.picture(json!({"childId": "small", "width": 16, "height": 16}));
    let drawn = small.pixels().map(|pixel| f64::from(pixel[0])).sum::<f64>() / 256.0;
    let stored = noise.iter().copied().map(f64::from).sum::<f64>() / 65536.0;
    assert!((drawn - stored).abs() < 0.75, "{drawn} is not {stored}");
}

#[test]
fn a_draw_picks_an_outer_material_by_name() {
    let mut editor = Editor::start();
    editor.show_cube();
    let glowing = |name: &str, color: &str| json!({"MaterialId": name, "BaseColor": "#000000", "EmissiveColor": color});
    wrap(&mut editor, "draw", "SetMaterial", "inner", glowing("", "#ff0000"));
    wrap(&mut editor, "inner", "SetMaterial", "outer", glowing("sky", "#0000ff"));
    assert_eq!(colour(&mut editor, "outer"), [255, 0, 0, 255]);
    editor.set("draw.UseMaterialId", json!("sky"));
    assert_eq!(colour(&mut editor, "outer"), [0, 0, 255, 255]);
}

#[test]
fn the_last_mip_level_is_the_mean_of_a_picture() {
    let mut editor = Editor::start();
    editor.add("DrawScreenQuad", "spot", json!({"Width": 0.5, "Height": 0.5}));
    wrap(
        &mut editor,
        "spot",
        "RenderTarget",
        "target",
        json!({"Resolution": [16, 16], "GenerateMips": true}),
    );
    editor.add("QuadMesh", "sheet", json!({}));
    wrap(&mut editor, "sheet", "DrawMeshUnlit", "draw", json!({}));
    editor.wire("target", "draw.Texture");
    assert_eq!(colour(&mut editor, "draw"), [255; 4]);
    editor.set("draw.BlurLevel", json!(1));
    assert_near(colour(&mut editor, "draw"), [64, 64, 64, 255]);
}

#[test]
fn a_render_target_gives_depth_and_normals() {
    let mut editor = Editor::start();
    editor.show_cube();
    wrap(
        &mut editor,
        "draw",
        "Camera",
        "camera",
        json!({"Position": [2.5, 0, 0], "ClipPlanes": [1, 5]}),
    );
    wrap(&mut editor, "camera", "RenderTarget", "target", json!({"WithNormalBuffer": true}));
    editor.add("DrawScreenQuad", "show", json!({}));
    editor.wire("target.DepthBuffer", "show.Texture");
    // At a distance of 2, depth is 5 (2 - 1) / (2 (5 - 1)).
    assert_near(colour(&mut editor, "show"), [159, 0, 0, 255]);
    editor.wire("target.NormalBuffer", "show.Texture");
    assert_near(colour(&mut editor, "show"), [255, 0, 0, 255]);
}

#[test]
fn feedback_moves_on_with_frames_and_not_with_looks() {
    for through_reference in [false, true] {
        let mut editor = Editor::start();
        editor.add("Group", "layers", json!({}));
        wrap(&mut editor, "layers", "RenderTarget", "target", json!({"Clear": through_reference}));
        if through_reference {
            editor.add("UseTextureReference", "last", json!({}));
            editor.wire("last.Reference", "target.TextureReference");
            editor.add("DrawScreenQuad", "again", json!({}));
            editor.wire("last.Texture", "again.Texture");
            editor.wire("again", "layers");
        }
        editor.add(
            "DrawScreenQuad",
            "step",
            json!({"Color": [0.0625, 0, 0, 1], "BlendMode": "Additive"}),
        );
        editor.wire("step", "layers");
        editor.pin("target");
        editor.call("setTime", json!({"seconds": 4.0 / 60.0}));
        assert_near(colour(&mut editor, "target"), [80, 0, 0, 255]);
        editor.set("step.Color", json!([0, 0.5, 0, 1]));
        for _ in 0..2 {
            assert_near(colour(&mut editor, "target"), [64, 128, 0, 255]);
        }
    }
}

#[test]
fn a_target_that_stops_updating_keeps_its_latest_picture() {
    let mut editor = Editor::start();
    editor.add("DrawScreenQuad", "quad", json!({}));
    wrap(&mut editor, "quad", "RenderTarget", "target", json!({}));
    editor.add("Boolean", "running", json!({}));
    editor.wire("running", "target.EnableUpdate");
    editor.pin("target");
    for shade in [0.2, 0.8] {
        editor.set("running.BoolValue", json!(true));
        editor.set("quad.Color", json!([shade, 0, 0, 1]));
        editor.pump(2);
        editor.set("running.BoolValue", json!(false));
        editor.set("quad.Color", json!([0, 1, 0, 1]));
        editor.pump(2);
        assert_near(colour(&mut editor, "target"), [(shade * 255.0) as u8, 0, 0, 255]);
    }
}

#[test]
fn an_svg_follows_the_picture_that_it_links_to() {
    let mut editor = Editor::start();
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><image href='linked.png' width='2' height='2'/></svg>";
    let path = editor.write("drawing.svg", svg);
    editor.add("LoadSvgAsTexture2D", "drawing", json!({"Path": path}));
    editor.pin("drawing");
    assert_eq!(centre(&editor.picture(json!({})))[3], 0);
    for (side, color) in [(2, [255, 0, 0, 255]), (40, [0, 0, 255, 255])] {
        let picture = image::RgbaImage::from_pixel(side, side, color.into());
        picture.save(editor.path("linked.png")).unwrap();
        assert_eq!(centre(&editor.picture(json!({}))), color);
    }
}

#[test]
fn a_squashed_or_sheared_field_has_no_holes() {
    let mut editor = Editor::start();
    editor.add("SphereSDF", "ball", json!({}));
    wrap(&mut editor, "ball", "TransformField", "shaped", json!({}));
    wrap(&mut editor, "shaped", "RaymarchField", "marched", json!({}));
    editor.add("SphereMesh", "mesh", json!({"Radius": 0.5}));
    wrap(&mut editor, "mesh", "DrawMesh", "draw", json!({}));
    wrap(&mut editor, "draw", "Transform", "meshed", json!({}));
    let coverage = |editor: &mut Editor, child: &str| {
        let shot =
            editor.call("screenshot", json!({"childId": child, "width": 320, "height": 320}));
        shot["stats"]["coverage"].as_f64().unwrap()
    };
    // The last is a shear of X by Z, as the ellipsoid that it gives.
    let cases = [
        (json!({"Scale": [1, 1, 0.1]}), json!([1, 1, 0.1]), 0.0),
        (json!({"Scale": [0.3, 1, -0.2]}), json!([0.3, 1, 0.2]), 0.0),
        (json!({"Scale": [3, 1, 1]}), json!([3, 1, 1]), 0.0),
        (json!({"Scale": [1, 1, 1], "Shear": [0, 1.5, 0]}), json!([2, 1, 0.5]), -26.565),
    ];
    for (inputs, scale, turn) in cases {
        for (input, value) in inputs.as_object().unwrap() {
            editor.set(&format!("shaped.{input}"), value.clone());
        }
        editor.set("meshed.Scale", scale);
        editor.set("meshed.Rotation", json!([0, turn, 0]));
        let share = coverage(&mut editor, "marched") / coverage(&mut editor, "meshed");
        assert!((0.93..1.07).contains(&share), "{inputs} covers {share} of its mesh");
    }
}

#[test]
fn the_largest_cube_map_keeps_more_of_a_panorama_than_the_next() {
    let mut editor = Editor::start();
    editor.add("CheckerBoard", "wide", json!({"Resolution": [8196, 2]}));
    wrap(&mut editor, "wide", "TextureToCubeMap", "cube", json!({"Resolution": "_4096"}));
    assert_eq!(editor.output("cube")["width"], 8196);
}
