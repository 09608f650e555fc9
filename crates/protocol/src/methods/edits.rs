//! Edits of operators, values and wires.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use uuid::Uuid;

use crate::Empty;

/// The result of an edit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Edited<T = Empty> {
    /// What is particular to the method.
    #[serde(flatten)]
    pub result: T,
    /// Identifies this edit in the log: `getLogTail` returns what it caused. TiXL sends none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command_id: Option<u64>,
}

impl<T> Edited<T> {
    /// The result of the edit with this id.
    pub fn new(result: T, command_id: u64) -> Self {
        Self { result, command_id: Some(command_id) }
    }
}

impl<T> std::ops::Deref for Edited<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.result
    }
}

params! {
    /// Adds an operator. Without a position it goes where it overlaps nothing.
    pub struct AddOp {
        /// The operator's name, in any case.
        pub symbol_name: Option<String>,
        /// The operator's symbol id, in place of its name.
        pub symbol_id: Option<String>,
        /// A custom name, which later requests can use in place of the child's id.
        pub name: Option<String>,
        /// Values to set, by input name.
        #[optional]
        pub inputs: Map<String, Value>,
        /// Its place on the canvas.
        pub pos_x: Option<f32>,
        /// Its place on the canvas; down is positive.
        pub pos_y: Option<f32>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Deletes an operator and its wires.
    pub struct DeleteOp {
        /// The operator's id or custom name.
        pub child_id: String,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Copies operators with their values, keyframes, the wires among them and the wires into them.
    pub struct DuplicateOps {
        /// The operators' ids or custom names.
        pub child_ids: Vec<String>,
        /// Where the copies' top left corner goes. Default: where they overlap nothing.
        pub pos_x: Option<f32>,
        /// Where the copies' top left corner goes.
        pub pos_y: Option<f32>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Adds copies of operators that the window put on the clipboard, with the wires among them.
    pub struct PasteOps {
        /// The clipboard's JSON.
        pub operators: Map<String, Value>,
        /// Where their top left corner goes. Default: where they overlap nothing.
        pub pos_x: Option<f32>,
        /// Where their top left corner goes.
        pub pos_y: Option<f32>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Moves an operator on the canvas.
    pub struct MoveOp {
        /// The operator's id or custom name.
        pub child_id: String,
        /// Its new place. Default: unchanged.
        pub pos_x: Option<f32>,
        /// Its new place; down is positive. Default: unchanged.
        pub pos_y: Option<f32>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Gives an operator a custom name.
    pub struct RenameOp {
        /// The operator's id or custom name.
        pub child_id: String,
        /// The new name; empty removes it.
        pub name: String,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Wires an output to an input of the same type, replacing the wire that a single input had.
    ///
    /// The all-zero id stands for the composition: as the source it offers its own inputs, as the target its outputs.
    pub struct Connect {
        /// The id or custom name of the operator that the wire leaves.
        pub source_child_id: String,
        /// The id or custom name of the operator that the wire enters.
        pub target_child_id: String,
        /// The output's name or id. Default: the first.
        pub source_output: Option<String>,
        /// The input's name or id. Default: the first.
        pub target_input: Option<String>,
        /// Its place on a multi-input; -1 is last. Default: last in `batch` and `dispatch`, else first, as in TiXL.
        pub multi_input_index: Option<i32>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Removes wires from an input.
    pub struct Disconnect {
        /// The id or custom name of the operator that the wire enters. The all-zero id is the composition.
        pub target_child_id: String,
        /// The input's name or id. Default: the first.
        pub target_input: Option<String>,
        /// Which wire of a multi-input; -1 is the last. Default: all.
        pub multi_input_index: Option<i32>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Sets an input's value. On an animated input it writes a key at the current time.
    pub struct SetInput {
        /// The operator's id or custom name.
        pub child_id: String,
        /// The input's name, in any case.
        pub input_name: Option<String>,
        /// The input's id, in place of its name.
        pub input_id: Option<String>,
        /// The value. Vectors and lists may be arrays, colours `#rrggbb[aa]`, enums a member's name.
        pub value: Value,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Returns an input to its default and removes its keyframes.
    pub struct ResetInput {
        /// The operator's id or custom name.
        pub child_id: String,
        /// The input's name, in any case.
        pub input_name: Option<String>,
        /// The input's id, in place of its name.
        pub input_id: Option<String>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Pulses a boolean input once, as a button does. It leaves the graph as it is, so it is no undo step.
    pub struct Trigger {
        /// The operator's id or custom name.
        pub child_id: String,
        /// The input's name, in any case.
        pub input_name: Option<String>,
        /// The input's id, in place of its name.
        pub input_id: Option<String>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Makes an operator pass its first input straight to its first output.
    pub struct SetBypass {
        /// The operator's id or custom name.
        pub child_id: String,
        /// Default: true.
        pub bypassed: Option<bool>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Switches an operator off or on.
    pub struct SetDisabled {
        /// The operator's id or custom name.
        pub child_id: String,
        /// Default: true.
        pub disabled: Option<bool>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }

    /// Tidies a graph, so that wires run from left to right and no operators overlap.
    pub struct Layout {
        /// Move only these operators, by id or custom name. Default: all.
        pub child_ids: Option<Vec<String>>,
        /// The symbol to edit. Default: the one in focus.
        pub composition_id: Option<String>,
    }
}

results! {
    /// The result of `addOp`.
    pub struct AddedOp {
        /// The new operator.
        pub child_id: Uuid,
        /// Its symbol.
        pub symbol_id: Uuid,
    }

    /// The result of `duplicateOps` and `pasteOps`.
    pub struct Duplicates {
        /// The copies, in the order of the originals.
        pub child_ids: Vec<Uuid>,
    }

    /// The result of `disconnect`.
    pub struct Disconnected {
        /// How many wires were removed.
        pub removed: usize,
    }

    /// An input after an edit.
    pub struct StoredInput {
        /// The input's name as declared.
        pub input: String,
        /// Its value as stored.
        pub value: Value,
    }

    /// The result of `setBypass`.
    pub struct BypassState {
        /// The state now.
        pub bypassed: bool,
    }

    /// The result of `setDisabled`.
    pub struct DisabledState {
        /// The state now.
        pub disabled: bool,
    }

    /// The result of `layout`.
    pub struct LaidOut {
        /// How many operators moved.
        pub moved: usize,
    }
}
