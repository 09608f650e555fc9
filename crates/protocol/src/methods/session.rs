//! The editor as a whole.

use uuid::Uuid;

use crate::ProjectInfo;

params! {
    /// Checks that the editor answers.
    pub struct Ping {}

    /// Tells which editor this is and which methods it has.
    pub struct GetVersion {}

    /// Reads the counters that tell whether anything changed.
    pub struct GetStructureVersion {}

    /// Reads what is open, selected and shown, and the clock.
    pub struct GetContext {}

    /// Sets the agent's light in the app bar. Any later request but `ping` turns `ready` back to `busy`.
    pub struct SetAgentState {
        /// `busy`, `ready`, or the default, empty, to switch the light off.
        #[optional]
        pub state: AgentState,
        /// A few words for the person watching.
        #[optional]
        pub note: String,
    }

    /// Ends the editor. Unsaved edits stay in the recovery journal.
    pub struct Shutdown {}
}

choices! {
    /// What the agent says it is doing.
    #[serde(rename_all = "camelCase")]
    pub enum AgentState { #[serde(rename = "")] Off, Busy, Ready }
}

results! {
    /// Nothing.
    pub struct Empty {}

    /// The result of `ping`.
    pub struct Pong {
        /// The editor's version, as in `getVersion`.
        pub version: String,
        /// Frames so far.
        pub frame: u64,
        /// Moves with every edit.
        pub structure_version: u64,
    }

    /// The result of `getVersion`.
    pub struct Version {
        /// Always 1.
        pub protocol_version: u32,
        /// Four numbers, such as `0.1.0.0`.
        pub editor_version: String,
        /// The names of all methods.
        pub methods: Vec<String>,
        /// `tiller`, or the name of the program that embeds the bridge. TiXL sends none.
        pub product: Option<String>,
        /// Differs for every run of the editor, so a change means that it restarted.
        pub instance_id: Option<Uuid>,
        /// The editor's process id.
        pub process_id: Option<u32>,
    }

    /// The result of `getStructureVersion`.
    pub struct StructureVersion {
        /// Moves when the set of loaded symbols changes.
        pub symbol_structure_version: u64,
        /// Moves with every edit.
        pub structure_version: u64,
    }

    /// The result of `getContext`.
    pub struct Context {
        /// Whether a project is open.
        pub has_open_project: bool,
        /// The clock.
        pub time: Clock,
        /// The symbol whose graph is in focus.
        pub composition_symbol_id: Option<Uuid>,
        /// That symbol's name.
        pub composition_name: Option<String>,
        /// One label for each level below the root: the symbol's name, `#n` if siblings share it, and a custom name
        /// in brackets.
        pub composition_path: Option<Vec<String>>,
        /// The selection.
        pub selected_children: Option<Vec<SelectedChild>>,
        /// What the output view shows.
        pub output_view: Option<OutputView>,
        /// The open project.
        pub project: Option<ProjectInfo>,
        /// The agent's light.
        pub agent_state: AgentState,
        /// The note that came with it.
        pub agent_note: String,
        /// Whether `undo` would do anything.
        pub can_undo: bool,
        /// Whether `redo` would do anything.
        pub can_redo: bool,
    }

    /// The playback clock.
    pub struct Clock {
        /// The position in bars.
        pub time_in_bars: f64,
        /// The position in seconds: bars × 240 / bpm.
        pub time_in_secs: f64,
        /// 1 is normal, 0 paused, below 0 backwards.
        pub playback_speed: f64,
        /// Whether time moves.
        pub is_playing: bool,
        /// Beats per minute.
        pub bpm: f64,
    }

    /// A selected operator.
    pub struct SelectedChild {
        /// Its id.
        pub child_id: Uuid,
        /// Its custom name, or else its symbol's.
        pub name: String,
    }

    /// What the output view shows.
    pub struct OutputView {
        /// Whether it stays as the selection changes.
        pub is_pinned: bool,
        /// The operator shown.
        pub child_id: Option<Uuid>,
        /// Its symbol's name.
        pub symbol_name: Option<String>,
        /// Labels from the root down to it.
        pub path: Option<Vec<String>>,
    }

    /// The result of `setAgentState`.
    pub struct AgentStatus {
        /// The state now.
        pub state: AgentState,
    }
}
