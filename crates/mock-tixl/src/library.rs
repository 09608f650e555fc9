//! The few operators that the mock has.

use serde_json::{Value, json};
use uuid::{Uuid, uuid};

use crate::params::{flag, number};

/// A slot's type, by its .NET name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Single,
    Boolean,
    String,
    Vector3,
    Vector4,
    Command,
    MeshBuffers,
    SceneSetup,
}

pub struct Slot {
    pub name: &'static str,
    pub ty: Type,
    /// The default of a number, or of each part of a vector.
    default: f64,
}

pub struct Symbol {
    pub id: Uuid,
    pub name: &'static str,
    pub inputs: &'static [Slot],
    pub output: Slot,
}

const fn slot(name: &'static str, ty: Type, default: f64) -> Slot {
    Slot { name, ty, default }
}

macro_rules! symbols {
    ($($id:literal $name:ident($($input:ident: $ty:ident = $default:literal),*) -> $output:ident: $gives:ident;)*) => {
        &[$(Symbol {
            id: uuid!($id),
            name: stringify!($name),
            inputs: &[$(slot(stringify!($input), Type::$ty, $default)),*],
            output: slot(stringify!($output), Type::$gives, 0.0),
        }),*]
    };
}

pub static SYMBOLS: &[Symbol] = symbols! {
    "5d7d61ae-0a41-4ffa-a51d-93bab665e7fe" Value(Float: Single = 0.0) -> Result: Single;
    "c160f925-0a66-4505-a569-cadd878dbb6f" Add(Input1: Single = 0.0, Input2: Single = 0.0) -> Result: Single;
    "15ac7153-69af-45f8-bcdd-50cdef0c9ae1" AddVec3(Input1: Vector3 = 0.0, Input2: Vector3 = 0.0) -> Result: Vector3;
    "5880cbc3-a541-4484-a06a-0e6f77cdbe8e" String(InputString: String = 0.0) -> Result: String;
    "c47ab830-aae7-4f8f-b67c-9119bcbaf7df" CubeMesh(Stretch: Vector3 = 1.0, Scale: Single = 1.0) -> Data: MeshBuffers;
    "a3c5471e-079b-4d4b-886a-ec02d6428ff6" DrawMesh(Mesh: MeshBuffers = 0.0, Color: Vector4 = 1.0) -> Output: Command;
    "a3f64d34-1fab-4230-86b3-1c3deba3f90b" Group(Commands: Command = 0.0, Translation: Vector3 = 0.0) -> Output: Command;
    "00618c91-f39a-44ea-b9d8-175c996460dc" LoadGltfScene(Path: String = 0.0, TriggerUpdate: Boolean = 0.0) -> ResultSetup: SceneSetup;
    "2fcdea21-18f1-4006-a2fe-aab40893fed8" DrawScene(Scene: SceneSetup = 0.0, Color: Vector4 = 1.0) -> Output: Command;
    "00000000-0000-4000-8000-000000000001" Twin() -> Result: Single;
    "00000000-0000-4000-8000-000000000002" Twin() -> Result: Single;
};

impl Symbol {
    /// Slot ids are made up, but stable.
    pub fn slot_id(&self, slot: &Slot) -> Uuid {
        Uuid::new_v5(&self.id, slot.name.as_bytes())
    }

    pub fn is_called(&self, slot: &Slot, name_or_id: &str) -> bool {
        slot.name.eq_ignore_ascii_case(name_or_id) || name_or_id.parse() == Ok(self.slot_id(slot))
    }

    pub fn input(&self, name_or_id: &str) -> Option<usize> {
        self.inputs.iter().position(|slot| self.is_called(slot, name_or_id))
    }
}

impl Slot {
    pub fn default_value(&self) -> Value {
        match self.ty {
            Type::Single => json!(self.default),
            Type::Boolean => json!(false),
            Type::String => json!(""),
            _ => self.ty.vector(|_| self.default),
        }
    }
}

impl Type {
    pub fn parts(self) -> &'static [&'static str] {
        match self {
            Self::Vector3 => &["X", "Y", "Z"],
            Self::Vector4 => &["X", "Y", "Z", "W"],
            _ => &[],
        }
    }

    /// Null for a type that is no vector.
    pub fn vector(self, part: impl Fn(&str) -> f64) -> Value {
        let parts = self.parts();
        if parts.is_empty() {
            Value::Null
        } else {
            parts.iter().map(|key| (*key, json!(part(key)))).collect()
        }
    }

    pub fn decode(self, value: &Value) -> Option<Value> {
        match self {
            Self::Single => value.as_f64().map(Value::from),
            Self::Boolean => flag(value).map(Value::from),
            Self::String => Some(value.as_str().unwrap_or_default().into()),
            Self::Vector3 | Self::Vector4 if !value.is_object() && !value.is_array() => None,
            _ => Some(self.vector(|key| number(&value[key]).unwrap_or(0.0))),
        }
    }
}
