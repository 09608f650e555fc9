//! Making symbols and changing their own slots.

use serde_json::Value;
use uuid::Uuid;

params! {
    /// Moves operators into a new, reusable symbol and puts one use of it in their place. Wires that crossed the
    /// border become its inputs and outputs.
    pub struct CombineOps {
        /// The operators' ids or custom names.
        pub child_ids: Vec<String>,
        /// The new symbol's name.
        pub symbol_name: String,
        /// A custom name for the child that replaces them.
        pub name: Option<String>,
        /// What the symbol does.
        pub description: Option<String>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Gives a composition an input of its own. Wire it with `connect`, from the all-zero id.
    pub struct AddInput {
        /// The input's name.
        pub name: String,
        /// Its type: `Float`, `Int`, `Bool`, `String`, `Vector2`, `Vector3`, `Vector4`, `Int2`, `Int3`, `Matrix`,
        /// `FloatList`, `IntList`, `StringList`, `Vector4List`, `Gradient`, `Curve`, `Command`, `Texture`, `Mesh`,
        /// `Points`, `PointList`, `Scene`, `Material`, `Field`, `Force`, `Camera` or `TextureReference`. To feed an
        /// enum, use `Int`.
        pub r#type: String,
        /// Its default value.
        pub default: Option<Value>,
        /// Whether it takes any number of wires.
        #[optional]
        pub is_multi_input: bool,
        /// What it does.
        pub description: Option<String>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Gives a composition an output of its own. Wire it with `connect`, to the all-zero id.
    pub struct AddOutput {
        /// The output's name.
        pub name: String,
        /// Its type, one of those that `addInput` takes.
        pub r#type: String,
        /// What it gives.
        pub description: Option<String>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Removes one of a composition's own inputs, with its wires and values in every use.
    pub struct RemoveInput {
        /// The input's name or id.
        pub name: String,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Removes one of a composition's own outputs, with its wires in every use.
    pub struct RemoveOutput {
        /// The output's name or id.
        pub name: String,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }
}

results! {
    /// The result of `combineOps`.
    pub struct Combined {
        /// The new symbol.
        pub symbol_id: Uuid,
        /// The child that replaces the operators.
        pub child_id: Uuid,
    }

    /// The result of `addInput` and `addOutput`.
    pub struct AddedSlot {
        /// The new slot.
        pub slot_id: Uuid,
    }
}
