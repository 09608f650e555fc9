//! The macros that declare what goes on the wire.
//!
//! Field names become camelCase. An `Option` is left out when `None`. A field marked `#[optional]`, after its doc
//! comment, is left out when it has its type's default.

/// Declares parameter structs: unknown keys are refused, and a field that cannot be left out is required.
macro_rules! params {
    ($($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* })*) => {
        $(wire_struct!({ $(#[$meta])* #[serde(deny_unknown_fields)] } $name [] $($fields)*);)*
    };
}

/// Declares result structs: unknown keys are skipped and missing ones default, so that replies of TiXL and of other
/// releases can be read.
macro_rules! results {
    ($($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* })*) => {
        $(wire_struct!({ $(#[$meta])* #[serde(default)] } $name [] $($fields)*);)*
    };
}

macro_rules! wire_struct {
    ({ $($head:tt)* } $name:ident [$($done:tt)*]) => {
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        $($head)*
        pub struct $name { $($done)* }
    };
    ($head:tt $name:ident [$($done:tt)*] $(#[doc = $doc:tt])* #[optional] pub $field:ident: $ty:ty, $($rest:tt)*) => {
        wire_struct!($head $name [
            $($done)* $(#[doc = $doc])*
            #[serde(default, skip_serializing_if = "crate::declare::is_default")]
            pub $field: $ty,
        ] $($rest)*);
    };
    ($head:tt $name:ident [$($done:tt)*] $(#[$meta:meta])* pub $field:ident: Option<$ty:ty>, $($rest:tt)*) => {
        wire_struct!($head $name [
            $($done)* $(#[$meta])*
            #[serde(skip_serializing_if = "Option::is_none")]
            pub $field: Option<$ty>,
        ] $($rest)*);
    };
    ($head:tt $name:ident [$($done:tt)*] $(#[$meta:meta])* pub $field:ident: $ty:ty, $($rest:tt)*) => {
        wire_struct!($head $name [$($done)* $(#[$meta])* pub $field: $ty,] $($rest)*);
    };
}

/// Declares enums that travel as a member's name. The first member is the default.
macro_rules! choices {
    ($($(#[$meta:meta])* pub enum $name:ident { $($members:tt)* })*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        pub enum $name { #[default] $($members)* }
    )*};
}

/// Implements [`Method`](crate::Method) for each line and lists them all in `METHODS`.
macro_rules! methods {
    ($($origin:ident $kind:ident $name:literal: $params:ident -> $reply:ty;)*) => {
        $(impl $crate::Method for $params {
            const NAME: &'static str = $name;
            const KIND: $crate::Kind = $crate::Kind::$kind;
            const ORIGIN: $crate::Origin = $crate::Origin::$origin;
            type Reply = $reply;
        })*

        /// Every method of the editor, in the order of the reference page.
        pub static METHODS: &[$crate::MethodInfo] = &[$($crate::MethodInfo::of::<$params>()),*];
    };
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
