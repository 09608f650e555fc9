//! WGSL operators: how files declare them, and what the built-in models compute.

use glam::{IVec2, Quat, UVec2, Vec3, Vec4};
use tiller_graph::{Type, Usage, Value};
use tiller_render::Texture;

use crate::own_operators::errors;
use crate::rig::Rig;

fn image(declarations: &str, color: &str) -> String {
    format!(
        "{declarations}\n@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {{ return {color}; }}"
    )
}

#[test]
fn declarations_become_inputs_however_the_file_was_saved() {
    let declarations = "//! Shows things.\n//! @output(Picture) @resolution(8, 4)\n\nstruct P {
        /// How much. @default(0.25)
        // A note.
        /// @range(0, 2) @unit(px)
        amount: f32,
        _pad: f32, on: u32, /// @bool @default(true)
        /// @color @default(#ff0000)
        @align(16)
        tint: vec4f,
    }
    @group(0) @binding(0) var<uniform> p: P;
    /// @enum(A, B = 4, C)
    override mode = 5;
    /// @curve @default(0 1000, 1 1001)
    @group(1) @binding(0) var shape: texture_2d<f32>;
    @group(0) @binding(1) var source: texture_2d<f32>; /// @optional
    #import ramp";
    let text = image(
        declarations,
        "vec4f(p.amount * p.tint.r, f32(mode), sample_curve(shape, 0.3) - 1000.0, f32(p.on))",
    );
    for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
        let mut rig = Rig::with_files(&[("Größe.wgsl", &text)]);
        let child = rig.add("Größe", &[]);
        let signature = rig.signature(child);
        let inputs: Vec<_> =
            signature.inputs.iter().map(|input| (&*input.name, input.ty)).collect();
        use Type::*;
        let expected = [
            ("source", Texture),
            ("amount", Float),
            ("on", Bool),
            ("tint", Vector4),
            ("mode", Int),
            ("shape", Curve),
            ("Resolution", Int2),
        ];
        assert_eq!(inputs, expected);
        let amount = &signature.inputs[1];
        assert_eq!(
            (&*amount.help, amount.range, amount.unit.as_deref()),
            ("How much.", Some((0.0, 2.0)), Some("px"))
        );
        assert_eq!(
            (&*signature.description, &*signature.outputs[0].name),
            ("Shows things.", "Picture")
        );
        assert_eq!(signature.inputs[3].usage, Usage::Color);
        let row = rig.row(child);
        assert!(
            row.len() == 8 && row[0].abs_diff_eq(Vec4::new(0.25, 5.0, 0.3, 1.0), 2e-3),
            "{row:?}"
        );
    }
}

#[test]
fn every_wrong_declaration_is_reported_where_it_is() {
    let declarations = "struct P {\n /// @defualt(1)\n a: f32,\n /// Hm. @default(1, 2)\n b: vec3f,\n c: mat2x2f,\n}\n@group(0) @binding(0) var<uniform> p: P;";
    let found = errors("Op.wgsl", &image(declarations, "vec4f(p.a)"));
    let starts = [
        "2:6: `@defualt` means nothing here; this takes @range, @unit, @default",
        "4:10: `@default` is not valid",
        "6:2: `c` cannot be an input",
    ];
    assert!(
        found.len() == 3 && found.iter().zip(starts).all(|(error, start)| error.starts_with(start)),
        "{found:#?}"
    );
    assert!(errors("Op.wgsl", "")[0].contains("no @fragment or @compute"));
    assert!(
        errors("Op.wgsl", "@fragment fn main() -> @location(0) f32 { return 1.0; }")[0]
            .starts_with("1:11: expected")
    );
    assert_eq!(errors("Op.wgsl", &image("", &"(".repeat(100_000))).len(), 1);
}

#[test]
fn an_annotation_without_arguments_refuses_any() {
    for declaration in [
        "/// @color(#ff0000)\n@group(0) @binding(0) var<uniform> a: vec4f;",
        "/// @bool(true)\n@group(0) @binding(0) var<uniform> a: u32;",
        "/// @curve(0 0, 1 1)\n@group(0) @binding(0) var a: texture_2d<f32>;",
    ] {
        let found = errors("Op.wgsl", &image(declaration, "vec4f()"));
        assert!(found.len() == 1 && found[0].contains("takes no arguments"), "{found:?}");
    }
}

#[test]
fn an_input_may_be_called_time_or_resolution() {
    let text = "#import point
@group(0) @binding(0) var<uniform> resolution: f32; /// @default(3)
@group(0) @binding(1) var<uniform> time: f32; /// @default(4)
@group(0) @binding(2) var<storage, read_write> Output: array<Point>; /// @count(1)
@compute @workgroup_size(1) fn main() { Output[0] = point_at(vec3f(resolution, time, 0.0)); }";
    let mut rig = Rig::with_files(&[("Op.wgsl", text)]);
    let child = rig.add("Op", &[]);
    assert_eq!(rig.points(child)[0].position, Vec3::new(3.0, 4.0, 0.0));
    rig.take_updates();
    rig.step_to(1.0);
    rig.points(child);
    assert_eq!(rig.take_updates(), 0);
}

#[test]
fn blur_shows_no_clear_colour_at_an_edge_and_keeps_it_far_from_one() {
    let color = "select(vec4f(1.0, 0.0, 0.0, 1.0), vec4f(0.0, 1.0, 0.0, 0.0), uv.x > 0.5)";
    let mut rig = Rig::with_files(&[("Edge.wgsl", &image("", color))]);
    let edge = rig.add("Edge", &[]);
    let child = rig.then(edge, "Blur", "Image", &[("Size", "10")]);
    let row = rig.row(child);
    assert!(row[32].truncate().abs_diff_eq(Vec3::X, 0.01), "{row:?}");
    assert!(row[60].abs_diff_eq(Vec4::Y, 0.01), "{row:?}");
}

#[test]
fn the_colour_of_clear_pixels_changes_nothing_that_shows() {
    let edge = |hidden: &str| {
        image(
            "//! @mips(true)",
            &format!("select(vec4f(0.8, 0.2, 0.4, 1.0), vec4f({hidden}, 0.0), uv.x > 0.8)"),
        )
    };
    let (black, cyan) = (edge("0.0, 0.0, 0.0"), edge("0.0, 1.0, 1.0"));
    let mut rig = Rig::with_files(&[("OnBlack.wgsl", &black), ("OnCyan.wgsl", &cyan)]);
    let cases: [(&str, &[(&str, &str)]); 7] = [
        ("Displace", &[("RGSS_4xAA", "true"), ("TextureFiltering", "\"MinMagMipLinear\"")]),
        ("ChromaticAbberation", &[("Size", "20")]),
        ("Sharpen", &[("SampleRadius", "1.5")]),
        ("TransformImage", &[("Scale", "1.3")]),
        ("TransformImage", &[("Scale", "0.77")]),
        ("TransformImage", &[("Scale", "0.3")]),
        ("MirrorRepeat", &[("Offsetimage", "[0.01, 0]")]),
    ];
    for (operator, inputs) in cases {
        let [one, other] = ["OnBlack", "OnCyan"].map(|source| {
            let source = rig.add(source, &[]);
            let child = rig.then(source, operator, "Image", inputs);
            if operator == "Displace" {
                rig.wire(source, child, "DisplaceMap");
            }
            rig.row(child).into_iter().map(|it| it.with_w(1.0) * it.w).collect::<Vec<_>>()
        });
        assert!(one.iter().any(|it| it.w == 0.0) && one.iter().any(|it| it.w > 0.99), "{operator}");
        let differing = one.iter().zip(&other).find(|(a, b)| !a.abs_diff_eq(**b, 0.005));
        assert_eq!(differing, None, "{operator}");
    }
}

#[test]
fn only_a_shader_that_reads_the_time_runs_again_when_it_moves() {
    let (still, moving) = (
        image("#import time", "vec4f(1.0)"),
        image("#import time", "vec4f(time.seconds, time.bars, 0.0, 1.0)"),
    );
    let mut rig = Rig::with_files(&[("Still.wgsl", &still), ("Moving.wgsl", &moving)]);
    let (still, moving) = (rig.add("Still", &[]), rig.add("Moving", &[]));
    let before: Texture = rig.result(still);
    rig.row(moving);
    rig.step_to(1.5);
    assert_eq!(rig.result::<Texture>(still), before);
    assert_eq!(rig.row(moving)[0], Vec4::new(3.0, 1.5, 0.0, 1.0));
}

#[test]
fn wrap_modes_and_sizes_follow_the_header() {
    let header = "//! @wrap(Edges = Clamp) @size(width / 2, height + 1) @mips(true)\n#import image\n@group(0) @binding(0) var source: texture_2d<f32>;";
    let (ramp, shift) = (
        image("", "vec4f(uv.x)"),
        image(header, "sample_image(source, vec2f(select(-0.25, 1.25, uv.x > 0.5), 0.5))"),
    );
    let mut rig = Rig::with_files(&[("Across.wgsl", &ramp), ("Beyond.wgsl", &shift)]);
    let ramp = rig.add("Across", &[]);
    let modes = [
        ("Wrap", 0.75, 0.25),
        ("Mirror", 0.25, 0.75),
        ("Clamp", 0.0, 1.0),
        ("Border", 0.0, 0.0),
        ("MirrorOnce", 0.25, 1.0),
    ];
    for (mode, left, right) in modes {
        let child = rig.then(ramp, "Beyond", "source", &[("Edges", &format!("{mode:?}"))]);
        let row = rig.row(child);
        assert!(
            (row[0].x - left).abs() < 0.01 && (row[31].x - right).abs() < 0.01,
            "{mode}: {row:?}"
        );
        let desc = *rig.result::<Texture>(child).desc();
        assert_eq!((desc.size, desc.levels()), (UVec2::new(32, 41), 6));
    }
    let unwired = rig.add("Beyond", &[]);
    assert_eq!(rig.complaint(unwired), "source needs a wire");
}

#[test]
fn the_noise_helpers_stay_in_range_and_have_true_gradients() {
    let color = "vec4f(simplex(at(uv)), simplex_with_gradient(at(uv)).x, 500.0 * (simplex(at(uv) + vec3f(1e-3, 0.0, 0.0)) - simplex(at(uv) - vec3f(1e-3, 0.0, 0.0))), 1.0)";
    let text = image(
        "//! @resolution(8192, 1)\n#import noise\nfn at(uv: vec2f) -> vec3f { return sin(uv.x * vec3f(171.0, 233.0, 97.0)) * 9.0; }",
        color,
    );
    let mut rig = Rig::with_files(&[("Probe.wgsl", &text)]);
    let child = rig.add("Probe", &[]);
    let row = rig.row(child);
    let peak = row.iter().map(|pixel| pixel.x.abs()).fold(0.0, f32::max);
    assert!((0.8..=1.0).contains(&peak), "{peak}");
    assert!(row.iter().all(|pixel| (pixel.y - pixel.z).abs() < 0.02));
}

#[test]
fn linear_gradient_spans_the_height_from_left_to_right() {
    let mut rig = Rig::new();
    let child = rig.add("LinearGradient", &[]);
    for (x, pixel) in rig.row(child).into_iter().enumerate() {
        let expected = ((x as f32 + 0.5 - 32.0) / 40.0 + 0.5).clamp(0.0, 1.0);
        assert!(pixel.abs_diff_eq(Vec3::splat(expected).extend(1.0), 2e-3), "{x}: {pixel}");
    }
}

#[test]
fn blur_spreads_an_edge_as_far_as_its_kernel_at_every_size() {
    let mut rig = Rig::with_files(&[(
        "Edge.wgsl",
        &image("//! @resolution", "vec4f(vec3f(step(0.5, uv.x)), 1.0)"),
    )]);
    let edge = rig.add("Edge", &[]);
    rig.set(edge, "Resolution", Value::Int2(IVec2::new(512, 128)));
    for percent in [4.0_f32, 8.0, 20.0, 60.0] {
        let child = rig.then(edge, "Blur", "Image", &[("Size", &percent.to_string())]);
        let row = rig.row(child);
        let variance: f32 = row
            .windows(2)
            .zip(-255..)
            .map(|(pair, x)| (pair[1].x - pair[0].x) * (x * x) as f32)
            .sum();
        // Weights that fall from 1 to 0.1 over the reach have a deviation of 0.444 of it.
        let ratio = variance.sqrt() / (0.444 * percent * 1.28);
        assert!((0.9..1.1).contains(&ratio), "{percent}: {ratio}");
    }
}

#[test]
fn line_points_are_transformed_and_keep_their_separator() {
    let mut rig = Rig::new();
    let line = rig.add("LinePoints", &[("Count", "3"), ("Length", "2"), ("AddSeparator", "true")]);
    let moved = rig.then(
        line,
        "TransformPoints",
        "Points",
        &[("Rotation", "[0, 90, 90]"), ("Translation", "[5, 0, 0]")],
    );
    let points = rig.points(moved);
    let turn =
        Quat::from_rotation_y(90_f32.to_radians()) * Quat::from_rotation_z(90_f32.to_radians());
    for (point, y) in points.iter().zip([-1.0, 0.0, 1.0]) {
        assert!(
            point.position.abs_diff_eq(Vec3::new(5.0, y, 0.0), 1e-3)
                && point.orientation.abs_diff_eq(turn, 1e-3),
            "{point:?}"
        );
    }
    assert!(points.len() == 4 && points[3].is_separator());

    let aimed = rig.add("LinePoints", &[("Direction", "[1, 2, -3]"), ("Orientation", "0")]);
    assert!(
        (rig.points(aimed)[0].orientation * Vec3::Z)
            .abs_diff_eq(Vec3::new(1.0, 2.0, -3.0).normalize(), 1e-3)
    );
    rig.set(line, "Count", Value::Int(i32::MAX));
    assert!(rig.complaint(line).contains("over the limit"));
}
