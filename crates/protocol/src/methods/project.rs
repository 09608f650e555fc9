//! Projects and their files.

use uuid::Uuid;

params! {
    /// Lists the projects that can be opened by name.
    pub struct ListProjects {}

    /// Tells which folders the editor uses.
    pub struct GetPaths {}

    /// Makes a project in the projects folder. It does not open it.
    pub struct NewProject {
        /// A name, or a dotted namespace whose last part becomes the name.
        pub name: String,
    }

    /// Opens a project, with the unsaved edits from its recovery journal, and resets the view.
    pub struct OpenProject {
        /// A project's name, display name or a unique prefix; or the path of a project's folder, a TiXL project's
        /// folder or a `.t3` file.
        pub name: Option<String>,
        /// A symbol to open as the root, in place of a name.
        pub symbol_id: Option<String>,
        /// Whether to pin the root's output. Default: true.
        pub pin_output: Option<bool>,
    }

    /// Moves the focus to another graph of the open project. Edits and reads apply to it by default.
    pub struct OpenComposition {
        /// The symbol to enter. Default: the root.
        pub symbol_id: Option<String>,
        /// Child ids or names from the root, to enter one particular use of a symbol.
        pub instance_path: Option<Vec<String>>,
    }

    /// Writes the open project's files, atomically. An imported TiXL project becomes a new Tiller project.
    ///
    /// Fails with `CONFLICT` if the files also changed on disk.
    pub struct Save {
        /// Save as a new project of this name, with a copy of the other files in its folder, and go on working in that.
        pub name: Option<String>,
    }

    /// Drops the unsaved edits and reads the project from its files again.
    pub struct Revert {}
}

results! {
    /// The result of `listProjects`.
    pub struct ProjectList {
        /// The projects, by name.
        pub projects: Vec<ProjectInfo>,
    }

    /// A project.
    pub struct ProjectInfo {
        /// Its short name.
        pub name: String,
        /// Its short name with its namespace.
        pub display_name: String,
        /// Its folder, unless it is built in.
        pub path: Option<String>,
        /// Whether it is the open one.
        pub is_open: bool,
        /// Whether it has edits that are not in its files.
        pub has_unsaved_edits: bool,
        /// How many unsaved edits of other editors this one left out, because it runs without a journal.
        #[optional]
        pub ignored_edits: usize,
    }

    /// The result of `getPaths`.
    pub struct Paths {
        /// The folder that holds the projects.
        pub projects: String,
        /// The folder for temporary files.
        pub temp: String,
        /// The open project's folder.
        pub project: Option<String>,
    }

    /// The result of `newProject`.
    pub struct CreatedProject {
        /// The name to open it by.
        pub display_name: String,
        /// Its root symbol.
        pub home_symbol_id: Uuid,
        /// Its folder.
        pub path: Option<String>,
    }

    /// The result of `openProject`.
    pub struct OpenedProject {
        /// The root symbol.
        pub root_symbol_id: Uuid,
        /// Its name.
        pub root_symbol_name: String,
        /// Whether its output is pinned.
        pub pinned_output: bool,
        /// How many unsaved edits came back from the journal.
        pub recovered_edits: usize,
        /// What was wrong in the files but did not stop them from loading.
        #[optional]
        pub warnings: Vec<String>,
        /// For a TiXL project: how much of it works here.
        pub import: Option<ImportReport>,
    }

    /// What a TiXL project holds, and what of it Tiller lacks.
    pub struct ImportReport {
        /// Graphs read.
        pub symbols: usize,
        /// Operators in them, placeholders included.
        pub children: usize,
        /// Wires in them.
        pub connections: usize,
        /// The operators that work, most used first.
        pub supported: Vec<UseCount>,
        /// The operators that became placeholders, most used first.
        pub missing: Vec<UseCount>,
        /// Inputs that are set or wired but that the operator lacks here, as `Operator.Input`.
        pub missing_inputs: Vec<UseCount>,
        /// Stale slots, dangling wires, repeated ids and unreadable files.
        pub problems: Vec<String>,
    }

    /// How often something is used.
    pub struct UseCount {
        /// Its name.
        pub name: String,
        /// The number of uses.
        pub count: usize,
    }

    /// The result of `openComposition`.
    pub struct OpenedComposition {
        /// The symbol now in focus.
        pub symbol_id: Uuid,
        /// Its name.
        pub symbol_name: String,
    }

    /// The result of `save`.
    pub struct Saved {
        /// Always true: the files now match the editor.
        pub saved: bool,
        /// The project's name.
        pub name: String,
        /// The project's folder.
        pub path: String,
    }

    /// The result of `revert`.
    pub struct Reverted {
        /// How many edits were dropped.
        pub dropped_edits: usize,
    }
}
