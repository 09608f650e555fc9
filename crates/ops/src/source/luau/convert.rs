//! Slot values to and from Luau. Errors complete a sentence about the value.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use mlua::{Lua, Value as LuaValue, Vector};
use tiller_graph::{Type, Usage, Value};

use crate::source::slots::{numbers, width};

const MAX_TEXT_BYTES: usize = 16 << 20;
const MAX_LIST_LENGTH: u64 = 1 << 22;
pub const XYZW: [&str; 4] = ["x", "y", "z", "w"];
pub const RGBA: [&str; 4] = ["r", "g", "b", "a"];

pub type Read<T> = Result<T, String>;

pub fn vector(v: Vec3) -> LuaValue {
    LuaValue::Vector(Vector::new(v.x, v.y, v.z))
}

/// Luau's vectors stop at three parts, so four are a table.
pub fn four(lua: &Lua, keys: [&str; 4], v: Vec4) -> mlua::Result<LuaValue> {
    lua.create_table_from(keys.into_iter().zip(v.to_array())).map(LuaValue::Table)
}

pub fn to_lua(lua: &Lua, value: &Value, usage: Usage) -> mlua::Result<LuaValue> {
    match value.clone() {
        Value::Float(number) => lua.pack(tiller_graph::widen(number)),
        Value::Int(number) => lua.pack(number),
        Value::Bool(flag) => lua.pack(flag),
        Value::String(text) => lua.pack(&*text),
        Value::Vector4(v) => four(lua, if usage == Usage::Color { RGBA } else { XYZW }, v),
        Value::FloatList(list) => lua.pack(&*list),
        Value::IntList(list) => lua.pack(&*list),
        Value::StringList(list) => {
            lua.pack(lua.create_sequence_from(list.iter().map(|text| &**text))?)
        }
        Value::Gradient(gradient) => {
            lua.pack(lua.create_function(move |lua, at| four(lua, RGBA, gradient.sample(at)))?)
        }
        Value::Curve(curve) => lua.pack(lua.create_function(move |_, at| Ok(curve.sample(at)))?),
        _ => Ok(vector(numbers(value).as_vec4().truncate())),
    }
}

/// Reads the outputs of one run. A script can list one long string many times, so their text is counted.
#[derive(Default)]
pub struct Reader {
    text_bytes: usize,
}

impl Reader {
    pub fn value(&mut self, value: &LuaValue, ty: Type) -> Read<Value> {
        Ok(match ty {
            Type::Float => Value::Float(number(value)? as f32),
            Type::Int => Value::Int(whole(value)?),
            Type::Bool => {
                Value::Bool(value.as_boolean().ok_or_else(|| expected("a boolean", value))?)
            }
            Type::String => Value::String(self.text(value)?),
            Type::FloatList => Value::FloatList(
                list(value, MAX_LIST_LENGTH, |item| Ok(number(item)? as f32))?.into(),
            ),
            Type::IntList => Value::IntList(list(value, MAX_LIST_LENGTH, whole)?.into()),
            Type::StringList => {
                Value::StringList(list(value, MAX_LIST_LENGTH, |item| self.text(item))?.into())
            }
            _ => {
                let width = width(ty).unwrap_or(0);
                let parts = parts(value, width)?.as_dvec4().to_array();
                Value::from_components(ty, &parts[..width])
                    .ok_or_else(|| expected(ty.name(), value))?
            }
        })
    }

    fn text(&mut self, value: &LuaValue) -> Read<Arc<str>> {
        let text = value.as_string().ok_or_else(|| expected("a string", value))?;
        self.text_bytes += text.as_bytes().len();
        if self.text_bytes > MAX_TEXT_BYTES {
            return Err(format!("is more than {} MiB of text", MAX_TEXT_BYTES >> 20));
        }
        Ok(text.to_string_lossy().into())
    }
}

fn expected(what: &str, value: &LuaValue) -> String {
    format!(
        "should be {what}, but is {}",
        if value.is_integer() { "number" } else { value.type_name() }
    )
}

pub fn number(value: &LuaValue) -> Read<f64> {
    match *value {
        LuaValue::Number(number) => Ok(number),
        LuaValue::Integer(number) => Ok(number as f64),
        _ => Err(expected("a number", value)),
    }
}

pub fn whole(value: &LuaValue) -> Read<i32> {
    let number = number(value)?;
    let fits = f64::from(number as i32) == number;
    fits.then_some(number as i32)
        .ok_or_else(|| format!("should be a whole number of 32 bits, but is {number}"))
}

/// `count` numbers from a vector, an array, or a table keyed `x y z w` or `r g b a`. A missing fourth is 1.
/// Of several keys for one part, `[1]` comes before `x`, and that before `r`.
pub fn parts(value: &LuaValue, count: usize) -> Read<Vec4> {
    let table = match value {
        LuaValue::Vector(v) => return Ok(Vec4::new(v.x(), v.y(), v.z(), 1.0)),
        LuaValue::Table(table) => table,
        _ => return Err(expected(&format!("a vector or a table of {count} numbers"), value)),
    };
    // One walk is much quicker than up to three lookups for each part.
    let mut found = [const { (usize::MAX, LuaValue::Nil) }; 4];
    _ = table.for_each(|key: LuaValue, part| {
        let place = key.as_integer().filter(|index| (1..=4).contains(index));
        let ranked = (place.map(|index| (0, index as usize - 1)))
            .or_else(|| Some((1, position(&key, &XYZW)?)))
            .or_else(|| Some((2, position(&key, &RGBA)?)));
        if let Some((rank, index)) = ranked.filter(|(rank, index)| *rank < found[*index].0) {
            found[index] = (rank, part);
        }
        Ok(())
    });
    let mut parts = Vec4::W;
    for (index, (_, part)) in found.iter().enumerate().take(count) {
        if index < 3 || !part.is_nil() {
            parts[index] = field(XYZW[index], number(part))? as f32;
        }
    }
    Ok(parts)
}

fn position(key: &LuaValue, names: &[&str]) -> Option<usize> {
    let key = key.as_string()?.as_bytes();
    names.iter().position(|name| name.as_bytes() == &*key)
}

/// Says which field a complaint is about.
pub fn field<T>(name: &str, read: Read<T>) -> Read<T> {
    read.map_err(|complaint| format!("has a `{name}` that {complaint}"))
}

pub fn list<T>(
    value: &LuaValue,
    limit: u64,
    mut read: impl FnMut(&LuaValue) -> Read<T>,
) -> Read<Vec<T>> {
    let table = value.as_table().filter(|table| table.raw_len() > 0 || table.is_empty());
    let table = table.ok_or_else(|| expected("an array", value))?;
    if table.raw_len() as u64 > limit {
        return Err(format!("has {} items, over the limit of {limit}", table.raw_len()));
    }
    let item = |index: usize| {
        read(&table.raw_get(index).unwrap_or_default())
            .map_err(|complaint| format!("has an item {index} that {complaint}"))
    };
    (1..=table.raw_len()).map(item).collect()
}

/// Fills `values` from a table that has no keys but `names`. One walk is much quicker than a lookup for each.
pub fn read_fields(value: &LuaValue, names: &[&str], values: &mut [LuaValue]) -> Read<()> {
    let table = value
        .as_table()
        .ok_or_else(|| expected(&format!("a table of {}", names.join(", ")), value))?;
    let mut stranger = None;
    _ = table.for_each(|key: LuaValue, value| {
        match position(&key, names) {
            Some(index) => values[index] = value,
            None => _ = stranger.get_or_insert(key),
        }
        Ok(())
    });
    match stranger {
        None => Ok(()),
        Some(LuaValue::String(key)) => Err(format!(
            "has a `{:.40}`, which is none of {}",
            key.to_string_lossy(),
            names.join(", ")
        )),
        Some(_) => Err(format!("should name its fields: {}", names.join(", "))),
    }
}
