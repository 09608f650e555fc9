//! Slots from their doc comments. WGSL and Luau operators describe theirs in the same words.

use glam::{DVec4, Vec4};
use serde_json::{Value as Json, json};
use tiller_eval::{Ids, Slot};
use tiller_graph::{
    Choices, Curve, Gradient, GradientStep, InputDef, Interpolation, Key, OutputDef, Signature,
    Type, Usage, Value,
};
use tiller_render::shader::Diagnostic;

use super::Identity;
use super::doc::{Annotation, Doc, Parsed, Place};
use crate::pass::RgbBlendMode;

/// Of each kind. Reading one takes time in proportion to the file.
pub const MAX_SLOTS: usize = 1000;

pub fn too_many_slots(place: Place) -> Diagnostic {
    place.error(format!("an operator has at most {MAX_SLOTS} inputs, and as many outputs"))
}

/// Collects an operator's slots, and every error in them.
pub struct Slots {
    pub ids: Ids,
    pub signature: Signature,
    errors: Vec<Diagnostic>,
}

impl Slots {
    pub fn new(identity: Identity) -> Self {
        let (package, category) = (identity.package.to_owned(), identity.category.to_owned());
        let signature =
            Signature { package, category, ..Signature::new(identity.ids.symbol, identity.name) };
        Self { ids: identity.ids, signature, errors: Vec::new() }
    }

    /// Keeps the error for later, so that one pass reports them all.
    pub fn check<T>(&mut self, result: Parsed<T>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }

    pub fn add_input(&mut self, input: InputDef, place: Place) -> Parsed<()> {
        if self.signature.inputs.iter().any(|other| other.name == input.name) {
            return Err(place.error(format!("there is already an input named `{}`", input.name)));
        }
        self.signature.inputs.push(InputDef { id: self.ids.input(&input.name), ..input });
        Ok(())
    }

    pub fn add_output(&mut self, name: &str, ty: Type, help: String) {
        self.signature.outputs.push(OutputDef {
            id: self.ids.output(name),
            help,
            ..OutputDef::new(name, ty)
        });
    }

    pub fn finish(mut self) -> Result<Signature, Vec<Diagnostic>> {
        self.errors.sort_by_key(|error| (error.line, error.column));
        if self.errors.is_empty() { Ok(self.signature) } else { Err(self.errors) }
    }
}

/// Completes `input` from the annotations that apply to its type.
pub fn annotated(mut input: InputDef, mut doc: Doc) -> Parsed<InputDef> {
    match input.ty {
        Type::Int => {
            if doc.flag("bool")? {
                (input.ty, input.default) =
                    (Type::Bool, Value::Bool(input.default != Value::Int(0)));
            } else if doc.flag("blend")? {
                input.choices = RgbBlendMode::choices();
            } else if let Some(members) = doc.take("enum") {
                input.choices = Some(choices(members)?);
            }
        }
        Type::Vector4 if doc.flag("color")? => {
            (input.usage, input.default) = (Usage::Color, Value::Vector4(Vec4::ONE));
        }
        Type::String if doc.flag("multiline")? => input.usage = Usage::Multiline,
        _ => {}
    }
    if let (Some(choices), Value::Int(number)) = (&input.choices, &mut input.default)
        && !choices.members.iter().any(|member| member.1 == *number)
    {
        *number = choices.members.first().map_or(0, |member| member.1);
    }
    if width(input.ty).is_some() {
        if let Some(range) = doc.take("range") {
            let [min, max]: [f32; 2] = range.numbers()?;
            let ordered = min < max && (max - min).is_finite();
            input.range = Some(
                ordered
                    .then_some((min, max))
                    .ok_or_else(|| range.error("takes the smaller number first"))?,
            );
        }
        input.unit = doc.take("unit").map(|unit| unit.text.to_owned());
    }
    if input.default != Value::None
        && let Some(default) = doc.take("default")
    {
        input.default = default_value(&input, default)?;
    }
    Ok(InputDef { help: doc.finish()?, ..input })
}

/// How many numbers a numeric type has.
pub fn width(ty: Type) -> Option<usize> {
    match ty {
        Type::Float | Type::Int => Some(1),
        Type::Vector2 | Type::Int2 => Some(2),
        Type::Vector3 | Type::Int3 => Some(3),
        Type::Vector4 => Some(4),
        _ => None,
    }
}

/// The numbers in a value, followed by zeros.
pub fn numbers(value: &Value) -> DVec4 {
    let parts = value.components();
    DVec4::from_array(std::array::from_fn(|index| parts.get(index).copied().unwrap_or_default()))
}

/// `A, B = 4, C`, numbered as in C.
fn choices(annotation: Annotation) -> Parsed<Choices> {
    let mut members: Vec<(String, i32)> = Vec::new();
    for member in annotation.arguments() {
        let (name, number) = match member.split_once('=') {
            Some((name, number)) => (name.trim(), number.trim().parse().ok()),
            None => (member, members.last().map_or(Some(0), |last| last.1.checked_add(1))),
        };
        members.push((
            name.to_owned(),
            number.ok_or_else(|| annotation.error(format!("needs a whole number for `{name}`")))?,
        ));
    }
    if members.is_empty() {
        return Err(annotation.error("needs members, as in `@enum(Near, Far)`"));
    }
    Ok(Choices { members, by_name: false })
}

/// Reads `annotation` as the protocol would read a value sent to `input`.
pub fn default_value(input: &InputDef, annotation: Annotation) -> Parsed<Value> {
    let literal = |text: &str| match text.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => json!(number as i64),
        Ok(number) => json!(number),
        Err(_) => serde_json::from_str(text).unwrap_or_else(|_| json!(text)),
    };
    let decode = |input: &InputDef, json: Json| {
        input.decode(&json).map_err(|error| annotation.error(format!("is not valid: {error}")))
    };
    let value = |input: &InputDef, parts: &[&str]| match (width(input.ty), parts) {
        (Some(width @ 2..), [one]) if !one.starts_with('#') => {
            decode(input, json!(vec![literal(one); width]))
        }
        (_, [one]) => decode(input, literal(one)),
        _ => decode(input, parts.iter().map(|part| literal(part)).collect()),
    };
    // Gradients and curves list `position value` pairs.
    let stops = |ty: Type| -> Parsed<Vec<(f32, Vec4)>> {
        let stop = |text: &&str| {
            let words: Vec<_> = text.split_whitespace().collect();
            let position =
                words.first().and_then(|word| word.parse().ok()).filter(|it: &f32| it.is_finite());
            let position = position
                .ok_or_else(|| annotation.error(format!("needs a position before `{text}`")))?;
            Ok((position, numbers(&value(&InputDef::new(&input.name, ty), &words[1..])?).as_vec4()))
        };
        annotation.arguments().iter().map(stop).collect()
    };
    match input.ty {
        Type::String => Ok(Value::String(
            serde_json::from_str(annotation.text).unwrap_or_else(|_| annotation.text.into()),
        )),
        Type::FloatList | Type::IntList | Type::StringList => {
            decode(input, annotation.arguments().into_iter().map(literal).collect())
        }
        Type::Gradient => {
            let steps = stops(Type::Vector4)?
                .into_iter()
                .map(|(position, color)| GradientStep { position, color });
            Ok(Value::Gradient(Gradient::new(Default::default(), steps.collect()).into()))
        }
        Type::Curve => {
            let key = |(position, value): (f32, Vec4)| {
                Key::new(position.into(), value.x.into(), Interpolation::Linear)
            };
            Ok(Value::Curve(Curve::new(stops(Type::Float)?.into_iter().map(key)).into()))
        }
        _ => value(input, &annotation.arguments()),
    }
}
