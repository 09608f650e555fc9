//! Reads an operator's slots from its script's `Inputs` and `Outputs` types.

use glam::Vec4;
use tiller_graph::{InputDef, Signature, Type, Usage, Value};
use tiller_render::shader::{Diagnostic, SourceFile};

use crate::source::Identity;
use crate::source::doc::{Doc, Parsed, Place};
use crate::source::slots::{Slots, annotated};

const MARKER: &str = "---";

const TYPES: &[(&str, Type)] = &[
    ("number", Type::Float),
    ("Int", Type::Int),
    ("boolean", Type::Bool),
    ("string", Type::String),
    ("Vector2", Type::Vector2),
    ("vector", Type::Vector3),
    ("Vector3", Type::Vector3),
    ("Vector4", Type::Vector4),
    ("Color", Type::Vector4),
    ("Int2", Type::Int2),
    ("Int3", Type::Int3),
    ("{number}", Type::FloatList),
    ("{Int}", Type::IntList),
    ("{string}", Type::StringList),
    ("Gradient", Type::Gradient),
    ("Curve", Type::Curve),
    ("{Point}", Type::Points),
    ("Mesh", Type::Mesh),
];

struct Field<'a> {
    name: String,
    ty: Type,
    is_color: bool,
    optional: bool,
    doc: Doc<'a>,
}

/// The signature, and for each input whether it may be `nil`.
pub(super) fn declare(
    identity: Identity,
    file: SourceFile,
) -> Result<(Signature, Vec<bool>), Vec<Diagnostic>> {
    let (mut slots, mut optional) = (Slots::new(identity), Vec::new());
    slots.signature.description =
        slots.check(Doc::of_file(file, MARKER).and_then(Doc::finish)).unwrap_or_default();
    for field in fields(file, "Inputs") {
        let added = field.and_then(|field| {
            let (mut input, place) = (InputDef::new(field.name, field.ty), field.doc.place);
            if field.is_color {
                (input.usage, input.default) = (Usage::Color, Value::Vector4(Vec4::ONE));
            }
            optional.push(field.optional);
            slots.add_input(annotated(input, field.doc)?, place)
        });
        slots.check(added);
    }
    let mut outputs = fields(file, "Outputs");
    if outputs.is_empty() {
        outputs.push(Err(Place { file, offset: 0 }
            .error("declare the outputs, as in `type Outputs = { Result: number }`")));
    }
    for field in outputs {
        let added = field.and_then(|field| {
            let is_taken = slots.signature.outputs.iter().any(|output| output.name == field.name);
            if is_taken || field.optional || matches!(field.ty, Type::Gradient | Type::Curve) {
                return Err(field.doc.place.error("an output needs a name of its own, and cannot be optional, a Gradient or a Curve"));
            }
            slots.add_output(&field.name, field.ty, field.doc.finish()?);
            Ok(())
        });
        slots.check(added);
    }
    Ok((slots.finish()?, optional))
}

/// The fields of `type <name> = { ... }`, which Luau has already found well-formed.
fn fields<'a>(file: SourceFile<'a>, name: &str) -> Vec<Parsed<Field<'a>>> {
    let code = without_comments(file.text);
    let declaration = code.match_indices(name).find(|&(at, _)| {
        code[..at].split_whitespace().next_back() == Some("type")
            && code[at + name.len()..].trim_start().starts_with('=')
    });
    let Some((at, _)) = declaration else { return Vec::new() };
    let Some(body) = code[at + name.len()..].trim_start()[1..].trim_start().strip_prefix('{')
    else {
        return vec![Err(Place { file, offset: at }
            .error(format!("write out the fields: `type {name} = {{ ... }}`")))];
    };
    let body_start = code.len() - body.len();
    let (mut start, mut depth, mut fields) = (body_start, 0, Vec::new());
    for (at, sign) in body.match_indices(['{', '}', ',', ';']) {
        depth += i32::from(sign == "{") - i32::from(sign == "}");
        if depth < 0 || (depth == 0 && sign != "}") {
            let (text, end) = (code[start..body_start + at].trim_start(), body_start + at);
            fields.extend(
                (!text.is_empty()).then(|| field(text, Place { file, offset: end - text.len() })),
            );
            start = end + 1;
        }
        if depth < 0 {
            break;
        }
    }
    fields
}

fn field<'a>(text: &str, place: Place<'a>) -> Parsed<Field<'a>> {
    let text: String = text.split_whitespace().collect();
    let (name, written) = text.split_once(':').unwrap_or(("", &text));
    let (written, optional) =
        written.strip_suffix('?').map_or((written, false), |written| (written, true));
    let ty = TYPES
        .iter()
        .find(|(known, _)| *known == written && !name.is_empty())
        .map(|(_, ty)| *ty)
        .ok_or_else(|| {
            let known: Vec<_> = TYPES.iter().map(|(name, _)| *name).collect();
            place.error(format!(
                "`{text}` cannot be a slot; write `Name: type` with one of {}",
                known.join(", ")
            ))
        })?;
    if optional && !matches!(ty, Type::Points | Type::Mesh) {
        return Err(
            place.error("only {Point} and Mesh can be optional; other inputs have a `@default`")
        );
    }
    Ok(Field {
        name: name.to_owned(),
        ty,
        is_color: written == "Color",
        optional,
        doc: Doc::of_declaration(place, MARKER)?,
    })
}

/// `text` with spaces in place of its comments. Strings are not told apart, since declarations have none.
fn without_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(start) = rest.find("--") {
        let closer = if rest[start..].starts_with("--[[") { "]]" } else { "\n" };
        let length = rest[start..].find(closer).map_or(rest.len() - start, |at| at + closer.len());
        code.extend([&rest[..start], &" ".repeat(length)]);
        rest = &rest[start + length..];
    }
    code + rest
}
