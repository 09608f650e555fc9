//! What flows along a wire.

use std::any::Any;
use std::sync::Arc;

use glam::{IVec2, IVec3, Mat4, Vec2, Vec3, Vec4};
use tiller_graph::{Choices, Curve, Gradient, Type, Value};
use tiller_render::{Camera, Command, Material, Mesh, Points, Scene, Texture};

/// A result of any type. It is immutable and cheap to clone.
#[derive(Clone, Default)]
pub enum Data {
    /// No result: the operator failed, is disabled, or had nothing to work on.
    #[default]
    None,
    /// Anything that can also be stored in an input.
    Value(Value),
    Command(Command),
    Texture(Texture),
    Mesh(Mesh),
    Points(Points),
    Scene(Scene),
    Material(Material),
    Camera(Arc<Camera>),
    /// A value that only operators look into.
    Object(Arc<dyn Any + Send + Sync>),
}

impl Data {
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    /// The GPU memory that this result keeps alive.
    pub fn gpu_bytes(&self) -> u64 {
        match self {
            Self::Texture(texture) => texture.bytes(),
            Self::Points(points) => points.bytes(),
            Self::Mesh(mesh) => mesh.gpu_bytes(),
            Self::Scene(scene) => scene.gpu_bytes(),
            _ => 0,
        }
    }
}

impl From<Value> for Data {
    fn from(value: Value) -> Self {
        match value {
            Value::None | Value::Opaque(_) => Self::None,
            value => Self::Value(value),
        }
    }
}

/// A Rust type that a slot can carry.
pub trait Slot: Sized {
    const TYPE: Type;

    fn from_data(data: &Data) -> Option<Self>;

    fn into_data(self) -> Data;

    /// What stands in when there is no data, and an input's default unless it declares one.
    /// Without it, an input of this type is required.
    fn zero() -> Option<Self> {
        None
    }

    fn choices() -> Option<Choices> {
        None
    }
}

macro_rules! value_slots {
    ($($variant:ident($rust:ty)),* $(,)?) => {$(
        impl Slot for $rust {
            const TYPE: Type = Type::$variant;

            fn from_data(data: &Data) -> Option<Self> {
                match data {
                    Data::Value(Value::$variant(value)) => Some(Clone::clone(value)),
                    _ => None,
                }
            }

            fn into_data(self) -> Data {
                Data::Value(Value::$variant(self))
            }

            fn zero() -> Option<Self> {
                Some(Self::default())
            }
        }
    )*};
}

value_slots! {
    Float(f32), Int(i32), Bool(bool), String(Arc<str>),
    Vector2(Vec2), Vector3(Vec3), Vector4(Vec4), Int2(IVec2), Int3(IVec3), Matrix(Arc<Mat4>),
    FloatList(Arc<[f32]>), IntList(Arc<[i32]>), StringList(Arc<[Arc<str>]>), Vector4List(Arc<[Vec4]>),
    Gradient(Arc<Gradient>), Curve(Arc<Curve>),
}

macro_rules! resource_slots {
    ($($variant:ident($rust:ty) $(or $zero:expr)?),* $(,)?) => {$(
        impl Slot for $rust {
            const TYPE: Type = Type::$variant;

            fn from_data(data: &Data) -> Option<Self> {
                match data {
                    Data::$variant(resource) => Some(resource.clone()),
                    _ => None,
                }
            }

            fn into_data(self) -> Data {
                Data::$variant(self)
            }

            $(fn zero() -> Option<Self> {
                Some($zero)
            })?
        }
    )*};
}

resource_slots! {
    Command(Command) or Command::default(),
    Texture(Texture), Mesh(Mesh), Points(Points), Scene(Scene), Material(Material), Camera(Arc<Camera>),
}

/// A type of the operator library's own, such as a particle force. A slot carries it as `Arc<Self>`.
pub trait Object: Any + Send + Sync {
    const TYPE: Type;
}

impl<T: Object> Slot for Arc<T> {
    const TYPE: Type = T::TYPE;

    fn from_data(data: &Data) -> Option<Self> {
        match data {
            Data::Object(object) => object.clone().downcast().ok(),
            _ => None,
        }
    }

    fn into_data(self) -> Data {
        Data::Object(self)
    }
}

/// An enum that an input offers by name. Derive it, along with `Clone`, `Copy` and `PartialEq`.
pub trait Choice: Copy + PartialEq + 'static {
    /// Each member with its name and number.
    const MEMBERS: &'static [(&'static str, i32, Self)];
    /// Whether TiXL sends it by name, as it does its graphics enums.
    const BY_NAME: bool;
}

impl<T: Choice> Slot for T {
    const TYPE: Type = Type::Int;

    fn from_data(data: &Data) -> Option<Self> {
        let wanted = i32::from_data(data)?;
        T::MEMBERS.iter().find(|(_, number, _)| *number == wanted).map(|(.., member)| *member)
    }

    fn into_data(self) -> Data {
        T::MEMBERS
            .iter()
            .find(|(.., member)| *member == self)
            .map_or(Data::None, |(_, number, _)| number.into_data())
    }

    fn zero() -> Option<Self> {
        T::MEMBERS.first().map(|(.., member)| *member)
    }

    fn choices() -> Option<Choices> {
        let members =
            T::MEMBERS.iter().map(|(name, number, _)| ((*name).to_owned(), *number)).collect();
        Some(Choices { members, by_name: T::BY_NAME })
    }
}
