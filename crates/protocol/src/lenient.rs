//! Reads parameters straight from JSON text, as forgivingly as TiXL does about spelling values and strictly about
//! everything else, keeping track of which field an error is about.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::value::StrDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor,
};
use serde_json::value::RawValue;

use crate::{Error, did_you_mean};

/// An object's keys, each with its value as JSON text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields<'a>(pub Vec<(Cow<'a, str>, &'a str)>);

impl<'a> Fields<'a> {
    pub fn split(json: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    /// Removes a field and returns its value.
    pub fn take(&mut self, key: &str) -> Option<&'a str> {
        let index = self.0.iter().position(|(name, _)| name == key)?;
        Some(self.0.remove(index).1)
    }
}

/// A string that is borrowed unless it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields(Vec::with_capacity(8)))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry::<_, &RawValue>()? {
            if self.0.len() == MAX_FIELDS {
                return Err(de::Error::custom(format_args!("more than {MAX_FIELDS} keys")));
            }
            self.0.push((key, value.get()));
        }
        Ok(self)
    }
}

const MAX_FIELDS: usize = 1024;

/// The content of a JSON string; `None` for any other value.
pub(crate) fn unquote(json: &str) -> Option<Cow<'_, str>> {
    json.starts_with('"').then(|| serde_json::from_str(json).ok().map(|Text(text)| text))?
}

pub(crate) fn read<T: DeserializeOwned>(fields: &Fields<'_>) -> Result<T, Error> {
    T::deserialize(de::value::MapAccessDeserializer::new(Entries::of(fields)))
        .map_err(Fault::into_error)
}

/// What went wrong, and the path to the field where it did.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Fault {
    path: String,
    message: Message,
}

#[derive(Debug, thiserror::Error)]
enum Message {
    #[error("is required")]
    Missing,
    #[error("{0}")]
    Invalid(String),
}

impl Fault {
    fn invalid(message: String) -> Self {
        Self { path: String::new(), message: Message::Invalid(message) }
    }

    fn within(mut self, step: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{step:.80}{dot}{}", self.path);
        self
    }

    fn into_error(self) -> Error {
        let detail = format!("'{}' {}", self.path, self.message);
        match self.message {
            // TiXL looks a child up before it checks that an id was given.
            Message::Missing if self.path == "childId" || self.path.ends_with("ChildId") => {
                Error::not_found(detail + ".")
            }
            Message::Missing => Error::missing_param(detail + "."),
            Message::Invalid(_) => Error::invalid_param(detail),
        }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        // The position is within the value, not the line, and would mislead.
        let text = error.to_string();
        de::Error::custom(text.rsplit_once(" at line ").map_or(&*text, |(message, _)| message))
    }
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::invalid(format!("is not valid: {:.200}.", message.to_string()))
    }

    fn missing_field(field: &'static str) -> Self {
        Self { path: field.to_owned(), message: Message::Missing }
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::invalid("is given twice.".to_owned()).within(field)
    }

    fn unknown_field(field: &str, expected: &'static [&'static str]) -> Self {
        let hint = match field {
            "params" => " Parameters go beside 'method', at the top level.".to_owned(),
            _ => did_you_mean(field, expected.iter().copied()),
        };
        let known = if expected.is_empty() { "none".to_owned() } else { expected.join(", ") };
        Self::invalid(format!("is not a parameter.{hint} Parameters: {known}.")).within(field)
    }

    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        let hint = did_you_mean(variant, expected.iter().copied());
        Self::invalid(format!(
            "cannot be '{variant:.80}'.{hint} Choices: '{}'.",
            expected.join("', '")
        ))
    }
}

/// The fields of a struct, without the null ones.
struct Entries<'f, 'de> {
    rest: std::slice::Iter<'f, (Cow<'de, str>, &'de str)>,
    current: (&'f str, &'de str),
}

impl<'f, 'de> Entries<'f, 'de> {
    fn of(fields: &'f Fields<'de>) -> Self {
        Self { rest: fields.0.iter(), current: ("", "null") }
    }
}

impl<'de> MapAccess<'de> for Entries<'_, 'de> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        // A null `value` is for the slot to judge: TiXL stores it in a string input as "".
        let Some((key, json)) = self.rest.find(|(key, json)| *json != "null" || key == "value")
        else {
            return Ok(None);
        };
        self.current = (key, json);
        seed.deserialize(StrDeserializer::new(key)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        seed.deserialize(Json(self.current.1)).map_err(|fault| fault.within(self.current.0))
    }
}

struct Elements<'de>(std::iter::Enumerate<std::vec::IntoIter<&'de RawValue>>);

impl<'de> SeqAccess<'de> for Elements<'de> {
    type Error = Fault;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Fault> {
        let Some((index, json)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Json(json.get()))
            .map(Some)
            .map_err(|fault| fault.within(&format!("[{index}]")))
    }
}

/// One value, as valid JSON text.
struct Json<'de>(&'de str);

impl<'de> Json<'de> {
    fn strict(&self) -> serde_json::Deserializer<serde_json::de::StrRead<'de>> {
        serde_json::Deserializer::from_str(self.0)
    }

    fn mismatch(&self, expected: &str) -> Fault {
        Fault::invalid(format!("must be {expected}, not {:.80}.", self.0))
    }

    /// The text of a scalar, without quotes if it has them.
    fn word(&self) -> &str {
        self.0.trim_matches('"').trim()
    }

    fn number(&self) -> Option<f64> {
        self.word().parse().ok().filter(|number: &f64| number.is_finite())
    }

    fn integer<T: TryFrom<i128> + fmt::Display>(&self, min: T, max: T) -> Result<T, Fault> {
        let whole =
            || self.number().filter(|number| number.fract() == 0.0).map(|number| number as i128);
        let value = self
            .word()
            .parse()
            .ok()
            .or_else(whole)
            .ok_or_else(|| self.mismatch("a whole number"))?;
        T::try_from(value).map_err(|_| self.mismatch(&format!("from {min} to {max}")))
    }

    fn elements(&self) -> Result<Elements<'de>, Fault> {
        let all: Vec<&RawValue> =
            serde_json::from_str(self.0).map_err(|_| self.mismatch("an array"))?;
        Ok(Elements(all.into_iter().enumerate()))
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $ty:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit(self.integer($ty::MIN, $ty::MAX)?)
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for Json<'de> {
    type Error = Fault;

    serde::forward_to_deserialize_any!(i128 u128 char bytes byte_buf unit unit_struct tuple_struct identifier ignored_any);

    integers!(deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32);
    integers!(deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32);
    integers!(deserialize_i64 visit_i64 i64, deserialize_u64 visit_u64 u64);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        Ok(self.strict().deserialize_any(visitor)?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.word() {
            word if word == "1" || word.eq_ignore_ascii_case("true") => visitor.visit_bool(true),
            word if word == "0" || word.eq_ignore_ascii_case("false") => visitor.visit_bool(false),
            _ => Err(self.mismatch("true or false")),
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let number = self.number().map(|number| number as f32).filter(|number| number.is_finite());
        visitor.visit_f32(number.ok_or_else(|| self.mismatch("a number within ±3.4e38"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(self.number().ok_or_else(|| self.mismatch("a finite number"))?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(&unquote(self.0).ok_or_else(|| self.mismatch("a string"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.0 == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        Ok(self.strict().deserialize_newtype_struct(name, visitor)?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_seq(self.elements()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        let elements = self.elements()?;
        if elements.0.len() != len {
            return Err(self.mismatch(&format!("an array of {len}")));
        }
        visitor.visit_seq(elements)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.0.starts_with('{') {
            self.deserialize_any(visitor)
        } else {
            Err(self.mismatch("an object"))
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor
            .visit_map(Entries::of(&Fields::split(self.0).map_err(|_| self.mismatch("an object"))?))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        all: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let Some(word) = unquote(self.0) else {
            return Ok(self.strict().deserialize_enum(name, all, visitor)?);
        };
        // Members' names (`Linear`) match in any case. Keywords (`busy`) are exact, as in TiXL.
        let member = all.iter().find(|member| {
            member.starts_with(char::is_uppercase) && member.eq_ignore_ascii_case(&word)
        });
        visitor.visit_enum(StrDeserializer::new(member.map_or(&*word, |member| member)))
    }
}
