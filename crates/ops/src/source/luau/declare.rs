//! Reads an operator's slots from its script's `Inputs` and `Outputs` types.

use glam::Vec4;
use tiller_graph::{InputDef, Signature, Type, Usage, Value};
use tiller_render::shader::{Diagnostic, SourceFile};

use super::tokens::{Token, tokens};
use crate::source::Identity;
use crate::source::doc::{Doc, Parsed, Place};
use crate::source::slots::{MAX_SLOTS, Slots, annotated, too_many_slots};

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

/// The signature, and for each input whether it may be `nil`. What follows from the syntax errors at the offsets
/// `unparsed` is no error here.
pub(super) fn declare(
    identity: Identity,
    file: SourceFile,
    unparsed: &[usize],
) -> Result<(Signature, Vec<bool>), Vec<Diagnostic>> {
    let (mut slots, mut optional) = (Slots::new(identity), Vec::new());
    slots.signature.description =
        slots.check(Doc::of_file(file, MARKER).and_then(Doc::finish)).unwrap_or_default();
    let tokens = tokens(file.text);
    let fields = |name| fields(file, &tokens, name, unparsed);
    for field in fields("Inputs") {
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
    let mut outputs = fields("Outputs");
    if outputs.is_empty() && unparsed.is_empty() {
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

/// The fields of `type <name> = { ... }`, as far as the first with a syntax error.
fn fields<'a>(
    file: SourceFile<'a>,
    tokens: &[Token],
    name: &str,
    unparsed: &[usize],
) -> Vec<Parsed<Field<'a>>> {
    let declares = |words: &[Token]| words.iter().map(|it| it.text).eq(["type", name, "="]);
    let Some(at) = tokens.windows(3).position(declares) else { return Vec::new() };
    let [Token { text: "{", .. }, body @ ..] = &tokens[at + 3..] else {
        return vec![Err(Place { file, offset: tokens[at + 1].offset }
            .error(format!("write out the fields: `type {name} = {{ ... }}`")))];
    };
    let (mut start, mut depth, mut fields) = (0, 0, Vec::new());
    for (at, token) in body.iter().enumerate() {
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
        if unparsed.contains(&token.offset) {
            break;
        }
        if depth < 0 || (depth == 0 && matches!(token.text, "," | ";")) {
            let text: String = body[start..at].iter().map(|it| it.text).collect();
            let place = Place { file, offset: body[start].offset };
            if fields.len() == MAX_SLOTS && !text.is_empty() {
                return vec![Err(too_many_slots(place))];
            }
            fields.extend((!text.is_empty()).then(|| field(&text, place)));
            start = at + 1;
        }
        if depth < 0 {
            break;
        }
    }
    fields
}

fn field<'a>(text: &str, place: Place<'a>) -> Parsed<Field<'a>> {
    let (name, written) = text.split_once(':').unwrap_or(("", text));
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
