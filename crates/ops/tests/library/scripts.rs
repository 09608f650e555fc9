//! Luau operators: their types, errors and sandbox.

use glam::{Vec3, Vec4};
use tiller_eval::Slot;
use tiller_graph::Value;
use tiller_render::Mesh;

use crate::own_operators::errors;
use crate::rig::Rig;

fn script(inputs: &str, outputs: &str, body: &str) -> String {
    format!(
        "type Inputs = {{\n{inputs}\n}}\ntype Outputs = {{ {outputs} }}\nreturn function(input, context)\n{body}\nend\n"
    )
}

/// What a script with one output of type `ty` has to say.
fn complaint(ty: &str, body: &str) -> String {
    let mut rig = Rig::with_files(&[("Op.luau", &script("", &format!("Out: {ty}"), body))]);
    let child = rig.add("Op", &[]);
    rig.complaint(child).split_once("Op.luau").map_or_default(|(_, rest)| rest.to_owned())
}

#[test]
fn values_pass_in_and_out_however_the_file_was_saved() {
    let inputs = "--- @default(\"a, (b\")\nText: string,\nTint: Color, --- @default(#00ff00)\n--- @default(1, 2)\nList: { number };\nColors: Gradient";
    let body = "return { Out = `{input.Text} {input.Tint.g} {#input.List} {input.Colors(0.5).r} {context.resolution.x}` }";
    let text = script(inputs, "Out: string", body);
    for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
        let mut rig = Rig::with_files(&[("Op.luau", &text)]);
        let child = rig.add("Op", &[]);
        assert_eq!(&*rig.result::<std::sync::Arc<str>>(child), "a, (b 1 2 0.5 64");
    }
}

#[test]
fn points_and_meshes_pass_through_scripts() {
    let lift = script(
        "Points: {Point}",
        "Out: {Point}",
        "for _, p in input.Points do p.position += vector.one; p.color.g = 0 end\nreturn { Out = input.Points }",
    );
    let make = script(
        "",
        "Out: Mesh",
        "return { Out = { positions = { vector.zero, {0, 1, 0}, {0, 0, 1} } } }",
    );
    let keep = script(
        "Mesh: Mesh, Other: Mesh?",
        "Out: Mesh",
        "return { Out = input.Other or input.Mesh }",
    );
    let mut rig =
        Rig::with_files(&[("Lift.luau", &lift), ("Make.luau", &make), ("Keep.luau", &keep)]);
    let line = rig.add("LinePoints", &[("Count", "2"), ("AddSeparator", "true")]);
    let lifted = rig.then(line, "Lift", "Points", &[]);
    let points = rig.points(lifted);
    assert_eq!(
        (points[1].position, points[1].color),
        (Vec3::new(1.5, 1.0, 1.0), Vec4::new(1.0, 0.0, 1.0, 1.0))
    );
    assert!(points[2].is_separator());

    let made = rig.add("Make", &[]);
    let kept = rig.then(made, "Keep", "Mesh", &[]);
    let mesh: Mesh = rig.result(kept);
    assert_eq!((&*mesh.data().indices, mesh.data().vertices[0].normal), (&[0, 1, 2][..], Vec3::X));
}

#[test]
fn runs_share_nothing_and_repeat_exactly() {
    let text = format!(
        "local runs = 0\n{}",
        script("In: number", "Out: number", "runs += 1\nreturn { Out = runs + math.random() }")
    );
    let mut rig = Rig::with_files(&[("Op.luau", &text)]);
    let child = rig.add("Op", &[]);
    let first = f32::from_data(&rig.pull(rig.output(child, 0))).unwrap();
    rig.set(child, "In", Value::Float(1.0));
    assert_eq!(rig.result::<f32>(child), first);
}

#[test]
fn compile_errors_have_a_line_and_a_column() {
    assert!(
        errors("Op.luau", "local a = 1\n  local b = = 2")[0]
            .starts_with("2:13: Expected identifier")
    );
    assert_eq!(
        errors("Op.luau", "type Outputs = { Out: number }\n\n  error('early')"),
        ["3:3: early"]
    );
    assert!(errors("Op.luau", "return 1").concat().contains("return function"));
    let found = errors("Op.luau", &script("A: Texture,\n--- @range(2, 1)\nB: number", "", ""));
    assert_eq!(
        found.iter().map(|error| &error[..4]).collect::<Vec<_>>(),
        ["1:1:", "2:1:", "3:5:"],
        "{found:?}"
    );
}

#[test]
fn a_failed_run_says_where_and_why() {
    assert_eq!(complaint("number", "local t\nreturn t.x"), ":7: attempt to index nil with 'x'");
    assert_eq!(
        complaint("number", "return { Out = 'a' }"),
        ": the output Out should be a number, but is string"
    );
    assert_eq!(
        complaint("number", "return { out = 1 }"),
        ": the result has a `out`, which is none of Out"
    );
    assert!(
        complaint("number", "return { Out = context.time }")
            .starts_with(":6: the context has seconds")
    );
    let bad_index = complaint(
        "Mesh",
        "return { Out = { positions = { vector.zero }, indices = { 0, 1, 1 } } }",
    );
    assert!(bad_index.ends_with("is 0, but the positions run from 1 to 1"), "{bad_index}");
}

#[test]
fn the_sandbox_has_no_way_out_and_stops_runaways() {
    assert_eq!(
        complaint(
            "boolean",
            "assert(not (io or os or debug or require or loadstring))\nreturn { Out = true }"
        ),
        ""
    );
    assert!(
        complaint("number", "while true do pcall(function() while true do end end) end")
            .contains("ran for more than 1s")
    );
    assert!(complaint("number", "return buffer.create(200e6)").contains("128 MiB"));
    assert!(
        complaint("number", "local function f() return 1 + f() end\nreturn f()")
            .contains("stack overflow")
    );
    assert!(
        complaint("{string}", "return { Out = table.create(1000, string.rep('x', 1e6)) }")
            .contains("16 MiB")
    );
}

#[test]
fn of_several_keys_for_a_part_the_index_wins_and_then_xyzw() {
    let body = "return { Out = { r = 7, x = 8, 1, g = 7, y = 2, b = 3, w = 4, a = 7 } }";
    let mut rig = Rig::with_files(&[("Op.luau", &script("", "Out: Vector4", body))]);
    let child = rig.add("Op", &[]);
    assert_eq!(rig.result::<Vec4>(child), Vec4::new(1.0, 2.0, 3.0, 4.0));
}

#[test]
fn a_mesh_has_its_uvs_in_both_sets() {
    let body = "local corners = { {0, 0, 0}, {1, 0, 0}, {0, 1, 0} }\nreturn { Out = { positions = corners, uvs = corners } }";
    let mut rig = Rig::with_files(&[("Op.luau", &script("", "Out: Mesh", body))]);
    let child = rig.add("Op", &[]);
    assert_eq!(rig.result::<Mesh>(child).data().vertices[1].uv2, glam::Vec2::X);
}

#[test]
fn a_default_list_keeps_the_commas_and_parentheses_in_its_texts() {
    let inputs = r#"List: {string} --- @default("a, b", "(", "\",")"#;
    let text = script(inputs, "Out: string", "return { Out = table.concat(input.List, '|') }");
    let mut rig = Rig::with_files(&[("Op.luau", &text)]);
    let child = rig.add("Op", &[]);
    assert_eq!(&*rig.result::<std::sync::Arc<str>>(child), "a, b|(|\",");
}
