//! Tiller's project folders, recovery journal and TiXL import. It knows no GPU or sockets.
//!
//! [`Projects`] is the folder that holds projects, and opens them. An open [`Project`] holds the document, journals
//! the edits made to it, and saves it without ever overwriting somebody else's work.

mod assets;
mod copy;
mod error;
mod files;
pub mod format;
mod home;
mod journal;
mod loops;
mod name;
mod project;
mod projects;
mod recovery;
mod sources;
mod tixl;

pub use assets::AssetResolver;
pub use error::ProjectError;
pub use project::{Access, Project, Refresh};
pub use projects::{Listing, PLAYGROUND, Projects, TESTS};
pub use sources::Sources;
pub use tixl::ImportReport;

/// The file in a project's folder that holds its graphs.
pub const PROJECT_FILE: &str = "project.json";
/// The folder in a project that holds its own operators.
pub const OPERATORS_FOLDER: &str = "operators";
/// The folder in a project that holds its media.
pub const ASSETS_FOLDER: &str = "assets";
/// The folder in a project that holds journals and conflict copies. Git ignores it.
pub const STATE_FOLDER: &str = ".tiller";
