//! Slot types, and the values that an input can store.

use std::{fmt, sync::Arc};

use glam::{IVec2, IVec3, Mat4, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Curve, Gradient};

macro_rules! types {
    ($($variant:ident $source:literal $dotnet:literal,)*) => {
        /// What a slot carries. `Unknown` is a slot of an imported graph whose type Tiller lacks.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Type { $($variant,)* }

        impl Type {
            /// Every type.
            pub const ALL: &[Type] = &[$(Type::$variant,)*];

            /// Tiller's name, such as `Float`.
            pub fn name(self) -> &'static str {
                match self { $(Type::$variant => stringify!($variant),)* }
            }

            /// The name in TiXL's source code, such as `float` or `List<float>`.
            pub fn tixl_name(self) -> &'static str {
                match self { $(Type::$variant => $source,)* }
            }

            /// The .NET name that TiXL sends as `valueType`, such as `Single`.
            pub fn dotnet_name(self) -> &'static str {
                match self { $(Type::$variant => $dotnet,)* }
            }
        }
    };
}

types! {
    Float "float" "Single",
    Int "int" "Int32",
    Bool "bool" "Boolean",
    String "string" "String",
    Vector2 "Vector2" "Vector2",
    Vector3 "Vector3" "Vector3",
    Vector4 "Vector4" "Vector4",
    Int2 "Int2" "Int2",
    Int3 "Int3" "Int3",
    Matrix "Matrix4x4" "Matrix4x4",
    FloatList "List<float>" "List`1",
    IntList "List<int>" "List`1",
    StringList "List<string>" "List`1",
    Vector4List "List<Vector4>" "List`1",
    Gradient "Gradient" "Gradient",
    Curve "Curve" "Curve",
    Command "Command" "Command",
    Texture "Texture2D" "Texture2D",
    Mesh "MeshBuffers" "MeshBuffers",
    Points "BufferWithViews" "BufferWithViews",
    PointList "StructuredList" "StructuredList",
    Scene "SceneSetup" "SceneSetup",
    Material "PbrMaterial" "PbrMaterial",
    Field "ShaderGraphNode" "ShaderGraphNode",
    Force "ParticleSystem" "ParticleSystem",
    Camera "object" "Object",
    TextureReference "RenderTargetReference" "RenderTargetReference",
    Unknown "Unknown" "Unknown",
}

impl Type {
    /// The type with this Tiller, TiXL or .NET name, in any case.
    pub fn from_name(name: &str) -> Option<Type> {
        let names = |ty: &Type| [ty.name(), ty.tixl_name(), ty.dotnet_name()];
        let matches = |known: &&str| known.eq_ignore_ascii_case(name) && !known.contains('`');
        Type::ALL.iter().copied().find(|ty| names(ty).iter().any(matches))
    }

    /// The value of a slot that states no default. Types that only a wire can supply give [`Value::None`].
    pub fn default_value(self) -> Value {
        match self {
            Type::Float => Value::Float(0.0),
            Type::Int => Value::Int(0),
            Type::Bool => Value::Bool(false),
            Type::String => Value::String(Arc::default()),
            Type::Vector2 => Value::Vector2(Vec2::ZERO),
            Type::Vector3 => Value::Vector3(Vec3::ZERO),
            Type::Vector4 => Value::Vector4(Vec4::ZERO),
            Type::Int2 => Value::Int2(IVec2::ZERO),
            Type::Int3 => Value::Int3(IVec3::ZERO),
            Type::Matrix => Value::Matrix(Arc::new(Mat4::IDENTITY)),
            Type::FloatList => Value::FloatList(Arc::default()),
            Type::IntList => Value::IntList(Arc::default()),
            Type::StringList => Value::StringList(Arc::default()),
            Type::Vector4List => Value::Vector4List(Arc::default()),
            Type::Gradient => Value::Gradient(Arc::default()),
            Type::Curve => Value::Curve(Arc::new(Curve::ramp())),
            _ => Value::None,
        }
    }

    /// Whether a wire may join slots of these two types.
    pub fn connects_to(self, other: Type) -> bool {
        self == other || self == Type::Unknown || other == Type::Unknown
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What an input can store. Cheap to clone. Enums are `Int`s.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    None,
    Float(f32),
    Int(i32),
    Bool(bool),
    String(Arc<str>),
    Vector2(Vec2),
    Vector3(Vec3),
    Vector4(Vec4),
    Int2(IVec2),
    Int3(IVec3),
    Matrix(Arc<Mat4>),
    FloatList(Arc<[f32]>),
    IntList(Arc<[i32]>),
    StringList(Arc<[Arc<str>]>),
    Vector4List(Arc<[Vec4]>),
    Gradient(Arc<Gradient>),
    Curve(Arc<Curve>),
    /// JSON that no known slot could read. It is saved back as it came, and read when its slot appears.
    Opaque(Arc<serde_json::Value>),
}

impl Value {
    /// The value's type: `Unknown` for `None` and `Opaque`.
    pub fn ty(&self) -> Type {
        match self {
            Value::None | Value::Opaque(_) => Type::Unknown,
            Value::Float(_) => Type::Float,
            Value::Int(_) => Type::Int,
            Value::Bool(_) => Type::Bool,
            Value::String(_) => Type::String,
            Value::Vector2(_) => Type::Vector2,
            Value::Vector3(_) => Type::Vector3,
            Value::Vector4(_) => Type::Vector4,
            Value::Int2(_) => Type::Int2,
            Value::Int3(_) => Type::Int3,
            Value::Matrix(_) => Type::Matrix,
            Value::FloatList(_) => Type::FloatList,
            Value::IntList(_) => Type::IntList,
            Value::StringList(_) => Type::StringList,
            Value::Vector4List(_) => Type::Vector4List,
            Value::Gradient(_) => Type::Gradient,
            Value::Curve(_) => Type::Curve,
        }
    }

    /// The numbers that keyframes animate, one per curve. Empty for a value that cannot be animated.
    pub fn components(&self) -> SmallVec<f64, 4> {
        let floats = |parts: &[f32]| parts.iter().copied().map(widen).collect();
        let ints = |parts: &[i32]| parts.iter().copied().map(f64::from).collect();
        match self {
            Value::Float(v) => floats(&[*v]),
            Value::Int(v) => ints(&[*v]),
            Value::Bool(v) => ints(&[i32::from(*v)]),
            Value::Vector2(v) => floats(&v.to_array()),
            Value::Vector3(v) => floats(&v.to_array()),
            Value::Vector4(v) => floats(&v.to_array()),
            Value::Int2(v) => ints(&v.to_array()),
            Value::Int3(v) => ints(&v.to_array()),
            _ => SmallVec::new(),
        }
    }

    /// The inverse of [`components`](Self::components): ints truncate, and a bool is true above 0.5.
    pub fn from_components(ty: Type, parts: &[f64]) -> Option<Value> {
        Some(match (ty, parts) {
            (Type::Float, &[x]) => Value::Float(x as f32),
            (Type::Int, &[x]) => Value::Int(x as i32),
            (Type::Bool, &[x]) => Value::Bool(x > 0.5),
            (Type::Vector2, &[x, y]) => Value::Vector2([x, y].map(|v| v as f32).into()),
            (Type::Vector3, &[x, y, z]) => Value::Vector3([x, y, z].map(|v| v as f32).into()),
            (Type::Vector4, &[x, y, z, w]) => Value::Vector4([x, y, z, w].map(|v| v as f32).into()),
            (Type::Int2, &[x, y]) => Value::Int2([x, y].map(|v| v as i32).into()),
            (Type::Int3, &[x, y, z]) => Value::Int3([x, y, z].map(|v| v as i32).into()),
            _ => return None,
        })
    }
}

/// The `f64` that prints as `value` does: 0.1 stays 0.1 and does not become 0.10000000149.
pub fn widen(value: f32) -> f64 {
    if value.fract() == 0.0 && value.abs() < 1e7 {
        return value.into();
    }
    value
        .to_string()
        .parse()
        .ok()
        .filter(|&wide: &f64| wide as f32 == value)
        .unwrap_or(value.into())
}
