//! Reading a graph.

use serde_json::Value;
use uuid::Uuid;

use crate::{Extrapolation, InputInfo, Keyframe, OutputInfo, SelectedChild, TimeClip};

params! {
    /// Reads a graph: its operators with their values, keyframes and statuses, and its wires.
    pub struct GetGraphState {
        /// The symbol to read. Default: the one in focus.
        pub composition_id: Option<String>,
        /// Child ids or names from the root, to read one use of a nested symbol.
        pub instance_path: Option<Vec<String>>,
        /// Also list the inputs that have their default value.
        #[optional]
        pub include_defaults: bool,
        /// Give each wire its slots' names as well as their ids.
        #[optional]
        pub include_slot_names: bool,
        /// How many levels of graphs to read; those below the first go in `nested`. Default: 1.
        pub depth: Option<u32>,
        /// Only these children, by id or name, and the wires that touch them.
        pub child_ids: Option<Vec<String>>,
    }
}

results! {
    /// The result of `getGraphState`.
    pub struct GraphState {
        /// The symbol.
        pub symbol_id: Uuid,
        /// Its name.
        pub symbol_name: String,
        /// Its operators.
        pub children: Vec<ChildState>,
        /// Its wires. Those into one multi-input are in that input's order.
        pub connections: Vec<Connection>,
        /// The selection, if this graph is in focus.
        pub selected_children: Vec<SelectedChild>,
        /// The symbol's own inputs.
        #[optional]
        pub inputs: Vec<InputInfo>,
        /// The symbol's own outputs.
        #[optional]
        pub outputs: Vec<OutputInfo>,
        /// Placeholders for operators that Tiller lacks.
        #[optional]
        pub missing_children: Vec<MissingChild>,
        /// Wires from or to a placeholder or a slot that does not exist.
        #[optional]
        pub missing_connections: Vec<Connection>,
        /// The graphs of the symbols used within `depth`, each once.
        #[optional]
        pub nested: Vec<GraphState>,
    }

    /// An operator in a graph.
    pub struct ChildState {
        /// Its id.
        pub child_id: Uuid,
        /// Its symbol.
        pub symbol_id: Uuid,
        /// That symbol's name.
        pub symbol_name: String,
        /// Its place on the canvas.
        pub pos_x: f32,
        /// Its place on the canvas; down is positive.
        pub pos_y: f32,
        /// Its inputs that are set or animated.
        pub inputs: Vec<InputState>,
        /// Its custom name.
        pub name: Option<String>,
        /// Whether it passes its first input through.
        #[optional]
        pub is_bypassed: bool,
        /// Whether it is switched off.
        #[optional]
        pub is_disabled: bool,
        /// When it runs, if it is a time clip.
        pub time_clip: Option<TimeClip>,
        /// `Notice` (the result is good), `Warning` (it is incomplete) or `Error` (there is none). Absent while there is
        /// nothing to say.
        pub status: Option<String>,
        /// What is wrong, or worth knowing.
        pub status_message: Option<String>,
    }

    /// An input of an operator.
    pub struct InputState {
        /// The slot's id.
        pub id: Uuid,
        /// The slot's name.
        pub name: String,
        /// Whether it was never set.
        pub is_default: bool,
        /// The stored value, even if a wire or keyframes override it.
        pub value: Value,
        /// Its keyframes, by component and then by time.
        #[optional]
        pub keyframes: Vec<Keyframe>,
        /// What its animation does before the first key.
        pub pre_curve: Option<Extrapolation>,
        /// What its animation does after the last key.
        pub post_curve: Option<Extrapolation>,
    }

    /// A wire.
    pub struct Connection {
        /// The child that it leaves. The all-zero id is the composition itself.
        pub source_parent_or_child_id: Uuid,
        /// The slot that it leaves.
        pub source_slot_id: Uuid,
        /// The child that it enters. The all-zero id is the composition itself.
        pub target_parent_or_child_id: Uuid,
        /// The slot that it enters.
        pub target_slot_id: Uuid,
        /// The source slot's name, with `includeSlotNames`.
        pub source_output: Option<String>,
        /// The target slot's name, with `includeSlotNames`.
        pub target_input: Option<String>,
        /// In `missingConnections`: its place among the wires into that slot.
        pub multi_input_index: Option<usize>,
    }

    /// A placeholder. It keeps its values and wires, and is saved back intact.
    pub struct MissingChild {
        /// Its id.
        pub child_id: Uuid,
        /// The symbol that is missing.
        pub symbol_id: Uuid,
        /// The best name known for it.
        pub display_name: String,
        /// Its place on the canvas.
        pub pos_x: f32,
        /// Its place on the canvas.
        pub pos_y: f32,
    }
}
