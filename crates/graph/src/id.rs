//! The identities of symbols, children and slots.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// Saved projects rely on ids derived from this, so it never changes.
const NAMESPACE: Uuid = Uuid::from_u128(0x7d1f_0c52_93b4_4e6a_8c27_5a90_e3d1_46fb);

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub Uuid);

        impl $name {
            /// A new, unique id.
            pub fn random() -> Self {
                Self(Uuid::new_v4())
            }

            /// The id of something that has only a name, such as a user's operator or one of its slots.
            pub fn named(name: &str) -> Self {
                Self(Uuid::new_v5(&NAMESPACE, name.as_bytes()))
            }

            /// Reads a GUID in any case and any of .NET's spellings.
            pub fn parse(text: &str) -> Option<Self> {
                tiller_spelling::parse_guid(text).map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id!(
    /// Identifies an operator definition.
    SymbolId
);
id!(
    /// Identifies one use of a symbol inside another.
    ChildId
);
id!(
    /// Identifies an input or output. It is unique only among one symbol's inputs, or its outputs.
    SlotId
);

impl ChildId {
    /// The enclosing symbol. A wire from it starts at one of its inputs; a wire to it ends at one of its outputs.
    pub const PARENT: Self = Self(Uuid::nil());
    pub(crate) const MIN: Self = Self(Uuid::nil());
    pub(crate) const MAX: Self = Self(Uuid::max());
}
