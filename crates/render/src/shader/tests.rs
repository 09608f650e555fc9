use glam::UVec2;

use super::*;
use crate::{Capture, Gpu, Subject};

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

/// A valid shader. A line with `|` may also take any of the faulty forms after it.
const LINES: &str = "\
#import math
alias Real = f32; | alias Real = f23; | alias Real f32;
const SCALE = 2.0; | const SCALE = 2.0 +; | const SCALE: i32 = 2.5; | const SCALE = nope;
struct Params {
    first: f32, | first: float, | first f32, | first: f32;
    second: array<vec4f, 2>, | second: array<vec4f, nope>,
}
@group(0) @binding(0) var<uniform> params: Params; | @group(0) @binding(0) var<unifrom> params: Params;
fn a(x: f32, y: Real) -> f32 { | fn a(x: f32, y: real) -> f32 { | fn a(x: f32 y: Real) -> f32 { | fn a(x: f32, y: Real) f32 {
    let lost = x * SCALE; | let lost = nope; | let lost = 1 + ; | float lost = x;
    var sum = lost * params.first + y;
    if 1.0 > 0.0 { | if nope > 0.0 { | if 1.0 > { | if 1.0 {
        let mixed = vec2f(1.0); | let mixed = vec2f(1.0) + vec3f(1.0);
    } else if true { | } else if nope { | } else if (true {
        sum += 1.0; | sum += nope;
    } else {
        _ = sin(1.0); | _ = sin(1.0, 2.0);
    }
    for (var i = 0; i < 3; i++) { | for (var i = 0; i < nope; i++) { | for (var i = 0, i < 3; i++) {
        if i > 1 { break; }
        _ = 1; | _ = 1 1;
    }
    switch 1 { | switch nope {
        case 1: { sum = 0.0; } | case nope: { sum = 0.0; }
        default: { _ = 2; } | default: { _ = nope; }
    }
    return sum;
}
fn b() -> f32 {
    while false { continue; } | while nope { continue; }
    return 1.0; | return vec2f(1.0); | return nope;
}
@fragment fn main() -> @location(0) vec4f { | @fragment fn main() -> vec4f { | @fragmnet fn main() -> @location(0) vec4f {
    _ = cos(PI); | _ = cosine(PI);
    return vec4f(a(b(), 1.0));
}";

fn error_lines(text: &str) -> (Vec<usize>, Vec<String>) {
    let errors = compile(text, "").err().unwrap_or_default();
    let lines = errors.iter().map(|error| error.split(':').nth(1).unwrap().parse().unwrap());
    (lines.collect(), errors)
}

#[test]
fn every_faulty_line_is_listed_and_none_that_only_follows_from_one() {
    let forms: Vec<Vec<_>> = LINES.lines().map(|line| line.split(" | ").collect()).collect();
    let mut rng = fastrand::Rng::with_seed(4);
    for round in 0..400 {
        let mut pick =
            |forms: &Vec<_>| if rng.u32(..40) < round % 20 { rng.usize(..forms.len()) } else { 0 };
        let picks: Vec<_> = forms.iter().map(&mut pick).collect();
        let text: Vec<_> = forms.iter().zip(&picks).map(|(forms, &pick)| forms[pick]).collect();
        let faulty: Vec<_> =
            (1..).zip(&picks).filter(|(_, pick)| **pick > 0).map(|(line, _)| line).collect();
        let (lines, errors) = error_lines(&text.join("\n"));
        assert_eq!(lines, faulty, "{}\n{errors:#?}", text.join("\n"));
    }
}

#[test]
fn a_forgotten_separator_or_brace_is_one_error() {
    for (text, lines) in [
        ("const A = 1\nfn a(x: i32) {\nlet y = x\nlet z = y + A + nope; }", &[1, 3, 4][..]),
        ("struct S { a: f32\nb: f32 }\nfn a(s: S) { _ = s.a + s.b;\n_ = s.c; }", &[1, 4]),
        ("fn a() { if true {\nreturn; }\nfn b() { a();\nnope(); }", &[3, 4]),
        ("fn a() { if true { } }\nreturn; }\nfn b() { a();\nnope(); }", &[2, 4]),
        ("fn b() { nope(); }\nfn a() {", &[1, 2]),
        ("#import math\nfn a() { loop { nope();\nif true { return; }", &[2, 3]),
        ("fn a() { if true { nope();\nelse { }\nnada(); }", &[1, 2, 3]),
        ("fn a() { nope(); } }\nconst A = 1", &[1, 1, 2]),
        ("fn a() -> f32 { }\nfn b() { nope(); }", &[1, 2]),
        ("#define A 1\n#include <b>\nfn a() {\n_ = A; }", &[1, 2, 4]),
        ("fn a() {}\nfloat f(vec2 p) {\nreturn length(p);\n}\nfn b() { nope(); }", &[2, 5]),
        (
            "struct S {\na: f32,\n@group(0) @binding(0) var<uniform> s: S;\n@fragment\nfn a() { _ = s.a + nope; }",
            &[3, 5],
        ),
        ("#import nope\nfn a() { imported();\n_ = 1 +; }", &[1, 3]),
        ("fn a() { _ = nope * vec3f(1.f).x *\nnada(1e-3); }", &[1, 2]),
        ("fn a() {}\nfn a() {\nnope(); }", &[2, 3]),
    ] {
        let (found, errors) = error_lines(text);
        assert_eq!(found, lines, "{text}\n{errors:#?}");
    }
}

#[test]
fn what_a_file_leaves_open_is_not_blamed_on_what_it_imports() {
    let errors = compile("#import mine\nconst A = 1\n", "const B = 2;").unwrap_err();
    assert_eq!(errors, ["Main.wgsl:2:12: expected `;`, found the end of the file"]);
    let errors = compile("#import mine\nfn a() {\n", "@fragment fn b() {}").unwrap_err();
    assert_eq!(errors, ["Main.wgsl:2:9: a `}` is missing here or earlier"]);
}

#[test]
fn a_type_error_is_at_the_statement_and_names_the_types() {
    let head = "fn f(x: f32) -> f32 { return x; }\nfn a(uv: vec2f, n: i32) -> vec4f {\nvar k = 2.0;\nlet p = uv * k;\n";
    for (statement, column, message) in [
        ("if true { return p; }", 11, "this returns vec2<f32>, but `a` must return vec4<f32>"),
        ("if k { }", 1, "a condition must be a bool, but this is f32"),
        ("loop { k = p; }", 8, "this assigns vec2<f32> to f32"),
        ("k = f(uv);", 5, "argument 1 of `f` must be f32, but is vec2<f32>"),
        ("_ = k * n;", 5, "Multiply cannot take f32 and i32"),
        ("_ = vec4f(p, k);", 5, "vec4<f32> cannot be made of vec2<f32>, f32"),
    ] {
        let errors = compile(&format!("{head}{statement}\nreturn vec4f(); }}"), "").unwrap_err();
        assert_eq!(errors, [format!("Main.wgsl:5:{column}: {message}")]);
    }
    let errors = compile("\nfn a() -> f32 { }", "").unwrap_err();
    assert_eq!(errors, ["Main.wgsl:2:1: `a` must return f32, but can end without doing so"]);
    let text = "struct S {\nsize: f32,\non: bool }\n@group(0) @binding(0) var<uniform> s: S;";
    assert!(compile(text, "").unwrap_err()[0].starts_with("Main.wgsl:3:1: `on` is a bool"));
}

#[test]
fn the_search_for_errors_ends_and_says_so() {
    let (lines, errors) = error_lines(&format!("fn a() {{{}}}", "nope();\n".repeat(500)));
    assert_eq!(lines.len(), 101);
    assert!(errors[100].ends_with(ErrorSearch::GIVEN_UP), "{}", errors[100]);
    let tangled = "struct S { a: f32, b(2) var c: f32;\n@compute\nfn a(x: u32) {\nf(;\n@compute\nfn a(x: u32) { f(x:); }";
    assert!(!error_lines(tangled).1.concat().contains(ErrorSearch::GIVEN_UP));
}

#[test]
fn a_constant_may_be_made_of_empty_vectors() {
    let gpu = Gpu::open().unwrap();
    let text = "const NONE = vec2<i32>( ); @fragment fn main() -> @location(0) vec4f {
        let unused = array<vec3<f32>, 2>();
        return vec4f(vec3f(), 1.0) + vec4f(vec2f(), vec2()) + vec4f(vec4i(1, NONE, 0)) + vec4f(vec4(vec3<bool>(), false)); }";
    let image = compile(text, "").unwrap().image(&gpu, UVec2::ONE, &Bindings::new()).unwrap();
    let picture =
        Capture::new(UVec2::ONE).start(&gpu, &Subject::Texture(image)).unwrap().wait().unwrap();
    assert_eq!(picture.pixel(UVec2::ZERO), Some(glam::vec4(1.0, 0.0, 0.0, 1.0)));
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
