//! Reading scalars, vectors and lists.

use std::sync::Arc;

use glam::{Mat4, Vec4};
use serde_json::{Map, Value as Json};

use super::{Origin, ValueError, member};
use crate::{Choices, Type, Value, spelling};

pub(super) type Decoded<T> = Result<T, ValueError>;

#[derive(Clone, Copy)]
pub(super) struct Decoder {
    pub origin: Origin,
}

/// A JSON object whose keys have been checked.
pub(super) struct Fields<'a>(&'a Map<String, Json>);

impl<'a> Fields<'a> {
    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a Json) -> Decoded<T>,
    ) -> Decoded<Option<T>> {
        self.0
            .get(key)
            .filter(|json| !json.is_null())
            .map(read)
            .transpose()
            .map_err(|error| error.within(key))
    }

    pub fn required<T>(&self, key: &str, read: impl FnOnce(&'a Json) -> Decoded<T>) -> Decoded<T> {
        self.optional(key, read)?.ok_or_else(|| ValueError::new("is missing").within(key))
    }
}

impl Decoder {
    pub fn value(self, json: &Json, ty: Type) -> Decoded<Value> {
        Ok(match ty {
            Type::Float => Value::Float(float(json)?),
            Type::Int => Value::Int(int(json)?),
            Type::Bool => Value::Bool(boolean(json)?),
            Type::String => Value::String(text(json)?),
            Type::Vector2 => Value::Vector2(self.parts(json, ["X", "Y"], float)?.into()),
            Type::Vector3 if json.as_str().is_some_and(|hex| hex.len() == 7) => {
                Value::Vector3(self.vector4(json)?.truncate())
            }
            Type::Vector3 => Value::Vector3(self.parts(json, ["X", "Y", "Z"], float)?.into()),
            Type::Vector4 => Value::Vector4(self.vector4(json)?),
            Type::Int2 => Value::Int2(self.int2(json)?.into()),
            Type::Int3 => Value::Int3(self.parts(json, ["X", "Y", "Z"], int)?.into()),
            Type::Matrix => Value::Matrix(Arc::new(Mat4::from_cols_array(&exactly(json, float)?))),
            Type::FloatList => Value::FloatList(self.list(json, float)?),
            Type::IntList => Value::IntList(self.list(json, int)?),
            Type::StringList => Value::StringList(self.list(json, text)?),
            Type::Vector4List => Value::Vector4List(self.list(json, |item| self.vector4(item))?),
            Type::Gradient => Value::Gradient(Arc::new(self.gradient(json)?)),
            Type::Curve => Value::Curve(Arc::new(self.curve(json)?)),
            Type::Unknown if json.is_null() => Value::None,
            Type::Unknown => Value::Opaque(Arc::new(json.clone())),
            _ if self.origin == Origin::Tixl => Value::None,
            _ => {
                return Err(ValueError::new(format!(
                    "a {ty} input holds no value; connect an operator to it"
                )));
            }
        })
    }

    pub fn choice(self, json: &Json, choices: &Choices) -> Decoded<Value> {
        let number = match json.as_str() {
            Some(name) => {
                member("", &choices.members, name).or_else(|error| int(json).map_err(|_| error))?
            }
            None => int(json)?,
        };
        if self.origin == Origin::Request && choices.name(number).is_none() {
            let members: Vec<_> =
                choices.members.iter().map(|(name, number)| format!("{number} {name}")).collect();
            return Err(ValueError::new(format!(
                "{number} is not a choice; expected one of: {}",
                members.join(", ")
            )));
        }
        Ok(Value::Int(number))
    }

    pub fn fields<'a>(self, json: &'a Json, known: &[&str]) -> Decoded<Fields<'a>> {
        let object = json
            .as_object()
            .ok_or_else(|| expected(&format!("an object with {}", known.join(", ")), json))?;
        match object
            .keys()
            .find(|key| self.origin != Origin::Tixl && !known.contains(&key.as_str()))
        {
            Some(key) => Err(ValueError::new(format!(
                "unknown key '{key}'{}",
                spelling::hint(key, known.iter().copied())
            ))),
            None => Ok(Fields(object)),
        }
    }

    fn parts<T: Copy + Default, const N: usize>(
        self,
        json: &Json,
        keys: [&str; N],
        read: fn(&Json) -> Decoded<T>,
    ) -> Decoded<[T; N]> {
        match json {
            Json::Array(_) => exactly(json, read),
            Json::Object(_) => {
                let fields = self.fields(json, &keys)?;
                let mut parts = [T::default(); N];
                for (part, key) in parts.iter_mut().zip(keys) {
                    *part = fields.required(key, read)?;
                }
                Ok(parts)
            }
            _ => Err(expected(
                &format!("an array of {N} numbers or an object with {}", keys.join(", ")),
                json,
            )),
        }
    }

    pub fn vector4(self, json: &Json) -> Decoded<Vec4> {
        match json {
            Json::String(hex) => {
                color(hex).ok_or_else(|| expected("a colour as #rrggbb or #rrggbbaa", json))
            }
            _ if json.get("R").is_some() => {
                self.parts(json, ["R", "G", "B", "A"], float).map(Vec4::from)
            }
            _ => self.parts(json, ["X", "Y", "Z", "W"], float).map(Vec4::from),
        }
    }

    fn int2(self, json: &Json) -> Decoded<[i32; 2]> {
        if json.get("Width").is_none() && json.get("Height").is_none() {
            return self.parts(json, ["X", "Y"], int);
        }
        let fields = self.fields(json, &["Width", "Height", "X", "Y"])?;
        Ok([fields.required("Width", int)?, fields.required("Height", int)?])
    }

    fn list<T>(self, json: &Json, read: impl Fn(&Json) -> Decoded<T>) -> Decoded<Arc<[T]>> {
        let list = match json {
            Json::Object(_) => {
                self.fields(json, &["Values"])?.required("Values", |values| items(values, read))
            }
            _ => items(json, read),
        };
        list.map(Arc::from)
    }
}

pub(super) fn expected(wanted: &str, json: &Json) -> ValueError {
    let got: String = json.to_string().chars().take(60).collect();
    ValueError::new(format!("expected {wanted}, got {got}"))
}

pub(super) fn items<T>(json: &Json, read: impl Fn(&Json) -> Decoded<T>) -> Decoded<Vec<T>> {
    let array = json.as_array().ok_or_else(|| expected("an array", json))?;
    array
        .iter()
        .enumerate()
        .map(|(i, item)| read(item).map_err(|error| error.within(&format!("[{i}]"))))
        .collect()
}

fn exactly<T, const N: usize>(json: &Json, read: fn(&Json) -> Decoded<T>) -> Decoded<[T; N]> {
    items(json, read)?.try_into().map_err(|_| expected(&format!("{N} numbers"), json))
}

pub(super) fn double(json: &Json) -> Decoded<f64> {
    json.as_f64().ok_or_else(|| expected("a number", json))
}

pub(super) fn float(json: &Json) -> Decoded<f32> {
    match json.as_str() {
        Some("NaN") => Ok(f32::NAN),
        Some("Infinity") => Ok(f32::INFINITY),
        Some("-Infinity") => Ok(f32::NEG_INFINITY),
        _ => (Some(double(json)? as f32).filter(|number| number.is_finite()))
            .ok_or_else(|| expected("a number that fits a 32-bit float", json)),
    }
}

fn int(json: &Json) -> Decoded<i32> {
    let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok());
    let whole = number.filter(|&number| f64::from(number as i32) == number);
    whole
        .map(|number| number as i32)
        .ok_or_else(|| expected("a whole number that fits 32 bits", json))
}

pub(super) fn boolean(json: &Json) -> Decoded<bool> {
    let flag = match json {
        Json::Number(number) => number.as_f64().map(|number| number != 0.0),
        Json::String(text) => text.trim().to_ascii_lowercase().parse().ok(),
        _ => json.as_bool(),
    };
    flag.ok_or_else(|| expected("true or false", json))
}

fn text(json: &Json) -> Decoded<Arc<str>> {
    json.as_str()
        .or(json.is_null().then_some(""))
        .map(Arc::from)
        .ok_or_else(|| expected("a string", json))
}

fn color(text: &str) -> Option<Vec4> {
    let digits = text
        .strip_prefix('#')
        .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let number = u32::from_str_radix(digits, 16).ok()?;
    let rgba = match digits.len() {
        6 => number << 8 | 0xff,
        8 => number,
        _ => return None,
    };
    Some(rgba.to_be_bytes().map(|channel| f32::from(channel) / 255.0).into())
}
