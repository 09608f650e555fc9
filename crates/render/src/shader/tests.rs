use glam::UVec2;

use super::*;
use crate::Gpu;

fn compile(text: &str, helper: &str) -> Result<Shader, Vec<String>> {
    let local =
        |name: &str| (name == "mine").then_some(SourceFile { name: "mine.wgsl", text: helper });
    let result = Shader::compile(SourceFile { name: "Main.wgsl", text }, &local);
    result.map_err(|errors| errors.iter().map(Diagnostic::to_string).collect())
}

#[test]
fn the_shared_helpers_compile_alone_and_together() {
    let lines: Vec<_> = library().map(|(name, _)| format!("#import {name}\n")).collect();
    for text in &lines {
        compile(text, "").unwrap();
    }
    let for_operators =
        ["blend", "color", "gain", "image", "noise", "point", "ramp", "sdf", "time"];
    compile(&for_operators.map(|name| format!("#import {name}\n")).concat(), "").unwrap();
}

#[test]
fn errors_name_the_authors_file_line_and_column() {
    let text = "\u{feff}#import mine // größe\r\n#import noise\r\nfn a() { /* é */ let x = nope; }\r\nfn b() { let y = 1 }\r\n";
    let errors = compile(text, "\n\nfn c() -> f32 { return luma(vec3f()); }").unwrap_err();
    let places: Vec<_> = errors.iter().map(|error| error.split(": ").next().unwrap()).collect();
    assert_eq!(places, ["Main.wgsl:3:26", "Main.wgsl:4:20", "mine.wgsl:3:24"], "{errors:?}");
    assert!(errors[2].ends_with("add `#import color`"), "{errors:?}");
}

#[test]
fn every_faulty_statement_is_listed_and_none_that_only_follows_from_one() {
    let text = "\
fn a(x: f32) -> f32 {
    let lost = nope;
    let follows = lost * 2.0;
    let unparsable = 1 + ;
    if x > 0.0 { let mixed = vec2f() + vec3f(x); }
    return follows + unparsable;
}
fn b(x: f32) -> f32 {
    if x > 0.0 { return vec2f(x); } else { return a(x, x); }
}
fn c() -> f32 {
    for (var i = 0; i < missing; i++) { _ = i; }
    return a(1.0) + b(2.0);
}";
    let errors = compile(text, "").unwrap_err();
    let lines: Vec<_> = errors.iter().map(|error| error.split(':').nth(1).unwrap()).collect();
    assert_eq!(lines, ["2", "4", "5", "9", "9", "12"], "{errors:#?}");
}

#[test]
fn a_clash_with_a_shared_helper_is_placed_in_the_authors_file() {
    let errors = compile("#import color\nfn luma() {}", "").unwrap_err();
    assert!(errors[0].starts_with("Main.wgsl:2:4: redefinition of `luma`"), "{errors:?}");
    let text = "#import time\n@group(3) @binding(0) var<uniform> a: f32;\n@fragment fn main() { _ = a + time.bars; }";
    assert_eq!(
        compile(text, "").unwrap_err(),
        ["Main.wgsl:2:23: `a` and `time` have the same @group and @binding"]
    );
}

#[test]
fn unknown_imports_are_listed_and_commented_ones_ignored() {
    let errors =
        compile("// #import a\n/* /* */\n#import b */\n  #import c\n#import mine", "#import d")
            .unwrap_err();
    assert!(errors[0].starts_with("Main.wgsl:4:3: cannot import `c`"), "{errors:?}");
    assert!(errors[1].starts_with("mine.wgsl:1:1: cannot import `d`"), "{errors:?}");
    assert_eq!(errors.len(), 2);
}

#[test]
fn pipelines_are_cached_by_constants_and_freed_with_their_shader() {
    let gpu = Gpu::open().unwrap();
    let text = "#import image\noverride RED = 0.5; @fragment fn main() -> @location(0) vec4f { return vec4f(RED * aspect()); }";
    let shader = compile(text, "").unwrap();
    for red in [0.0, 1.0, 0.0] {
        shader.image(&gpu, UVec2::splat(4), &Bindings::new().constant("RED", red)).unwrap();
    }
    assert_eq!(gpu.resources().pipelines, 2);
    drop(shader);
    assert_eq!(gpu.resources().pipelines, 0);
}
